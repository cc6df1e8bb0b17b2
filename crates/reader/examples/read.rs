//! Prints what is read from a file as JSON: `cargo run -p areaway-reader --example read -- FILE`.

use std::process::ExitCode;

use areaway_reader::{Limits, Reader, Source};

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let path = std::env::args().nth(1).unwrap_or_default();
    match Reader::new(Limits::default()).read(Source::Path(path.as_ref()), &path).await {
        Ok(text) => println!("{:#}", serde_json::json!(text)),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
