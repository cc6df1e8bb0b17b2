//! The blog's binary, which has every command of `areaway`.

fn main() -> std::process::ExitCode {
    areaway_cli::App::new("areaway-blog").demo(areaway_blog::demo).run()
}
