//! Prints the notices, for the image's build.

fn main() -> anyhow::Result<()> {
    print!("{}", areaway_notices::gather()?);
    Ok(())
}
