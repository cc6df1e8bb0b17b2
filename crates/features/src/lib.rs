//! Has no code. Its manifest makes the demo, the tests and `cargo xtask` share one build.
//!
//! Cargo picks a dependency's features by the packages that a command names, so
//! `cargo run`, `cargo test --workspace` and `cargo test --package NAME` would each compile
//! their own copy of it and of everything above it. They all depend on this crate, which asks for
//! every feature that any of them needs. `cargo xtask check-features` keeps the list complete.
