//! Finds the outside programs that `[reader]` names, and says what was found.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use areaway_reader::{Error, Reader};

/// The program of a setting, which is `auto`, `off` or a path.
pub(crate) fn find(
    key: &str,
    setting: Option<&str>,
    names: &[&str],
) -> Result<Option<PathBuf>, String> {
    match setting.unwrap_or("auto") {
        "off" => Ok(None),
        "auto" => Ok(names.iter().find_map(|name| on_path(name))),
        path if Path::new(path).is_absolute() && Path::new(path).is_file() => Ok(Some(path.into())),
        other => Err(format!(
            "`{key}` must be \"auto\", \"off\" or the absolute path of a program, not {other:?}"
        )),
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    let mut places = std::env::split_paths(&path).map(|it| it.join(format!("{name}{EXE_SUFFIX}")));
    places.find(|place| place.is_absolute() && place.is_file())
}

/// Runs each program that was found.
pub(crate) async fn describe(reader: &Reader) -> Result<String, Error> {
    let converter = match reader.converter().await? {
        Some(found) => found,
        None => "no LibreOffice, so Word files cannot be sent for signature".to_owned(),
    };
    let recogniser = if reader.recognises() {
        reader.recogniser().await?
    } else {
        "no Tesseract, so scans get no text".to_owned()
    };
    Ok(format!("{converter}; {recogniser}"))
}
