//! The HTTP headers of a download.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// The headers with which a browser saves a file, and never renders it, whatever it holds.
pub fn download_headers(file_name: &str, size: u64) -> [(&'static str, String); 6] {
    [
        ("content-type", "application/octet-stream".to_owned()),
        ("content-length", size.to_string()),
        ("content-disposition", disposition(file_name)),
        ("x-content-type-options", "nosniff".to_owned()),
        ("content-security-policy", "default-src 'none'; sandbox".to_owned()),
        ("cache-control", "no-store".to_owned()),
    ]
}

/// RFC 6266: the exact name, and a plain one for clients such as curl that know no other.
fn disposition(file_name: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || " .-()".contains(c) { c } else { '_' };
    let plain: String = file_name.chars().map(plain).collect();
    let exact = utf8_percent_encode(file_name, ESCAPED);
    format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{exact}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_stays_inside_its_header() {
        assert_eq!(
            super::disposition("é\";\r\n.pdf"),
            "attachment; filename=\"_____.pdf\"; filename*=UTF-8''%C3%A9%22%3B%0D%0A.pdf"
        );
    }
}
