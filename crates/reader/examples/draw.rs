//! Draws a page as a signer sees it: `cargo run -p areaway-reader --example draw -- PDF PAGE PNG`.

use std::error::Error;

use areaway_reader::{Limits, Reader, Source};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [pdf, page, png] = &arguments[..] else {
        return Err("give the PDF, the page's number and the image to write".into());
    };
    let reader = Reader::new(Limits::default());
    let image = reader.draw(Source::Path(pdf.as_ref()), page.parse()?).await?;
    Ok(std::fs::write(png, image)?)
}
