//! CSV that is safe to open in a spreadsheet.

/// What a spreadsheet takes for the start of a formula. The last four are the full-width forms.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Where a spreadsheet may begin a cell within ours. In many locales it splits lines at semicolons,
/// and then pays no heed to our quotes.
const OTHER_SEPARATORS: [char; 4] = [';', '\t', '\r', '\n'];

/// One line of CSV with its CRLF. Text that would be run as a formula gets an apostrophe before it.
pub fn csv_line<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    line_of(cells.into_iter().map(csv_cell))
}

/// The same for cells that are already safe.
pub(crate) fn line_of(cells: impl Iterator<Item = String>) -> String {
    let cells: Vec<String> = cells.collect();
    cells.join(",") + "\r\n"
}

pub(crate) fn csv_cell(text: &str) -> String {
    let mut cell = String::with_capacity(text.len());
    let mut at_start = true;
    for letter in text.chars() {
        if at_start && FORMULA_STARTS.contains(&letter) {
            cell.push('\'');
        }
        cell.push(letter);
        let is_skipped = letter.is_whitespace() || letter.is_control() || letter == '"';
        at_start = OTHER_SEPARATORS.contains(&letter) || (at_start && is_skipped);
    }
    if cell.contains([',', '"']) || cell.contains(OTHER_SEPARATORS) {
        return format!("\"{}\"", cell.replace('"', "\"\""));
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::csv_line;

    #[test]
    fn text_stays_text() {
        for (text, cell) in [
            ("Ada Okafor", "Ada Okafor"),
            ("ada@acme.example", "ada@acme.example"),
            ("2026-03-04", "2026-03-04"),
            ("=1+1", "'=1+1"),
            ("@SUM(A1)", "'@SUM(A1)"),
            (" -2", " '-2"),
            ("＝1", "'＝1"),
            ("\t+1", "\"\t'+1\""),
            ("a;=1", "\"a;'=1\""),
            ("a\n=1", "\"a\n'=1\""),
            ("say \"a, b\"", "\"say \"\"a, b\"\"\""),
        ] {
            assert_eq!(csv_line(["", text]), format!(",{cell}\r\n"));
        }
    }
}
