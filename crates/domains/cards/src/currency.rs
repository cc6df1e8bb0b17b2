/// The code of a currency that is written as three letters in any case, or as a sign that only one
/// currency has. It is not looked up in a list, since that list keeps changing.
pub fn currency_code(written: &str) -> Option<String> {
    match written.trim() {
        "€" => Some("EUR".into()),
        "£" => Some("GBP".into()),
        code if code.len() == 3 && code.bytes().all(|it| it.is_ascii_alphabetic()) => {
            Some(code.to_ascii_uppercase())
        }
        _ => None,
    }
}
