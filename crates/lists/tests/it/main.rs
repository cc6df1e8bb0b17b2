//! What must not compile, and what the author is told. The tests that run a server are in
//! `tests/framework`.

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/compile-fail/*.rs");
}
