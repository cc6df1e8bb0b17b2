//! The cells of a CSV or XLSX file. What they mean is for the caller to say.

mod delimited;
mod workbook;

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::child::Task;
use crate::limits::MIB;
use crate::text::docx::OLE_MAGIC;
use crate::{Error, Limits, Reader, Source};

const MOST_COLUMNS: usize = 200;
/// In all the sheets that are read, with the blank cells between filled ones.
const MOST_CELLS: usize = 1_000_000;
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

/// How to read a spreadsheet.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TableOptions {
    /// The one sheet to read, in any letter case. Otherwise all visible ones are.
    pub sheet: Option<String>,
    /// The encoding of a CSV file that has no byte order mark. Otherwise it is UTF-8.
    pub encoding: Option<String>,
}

/// One sheet of a workbook, or a CSV file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sheet {
    /// A CSV file has none.
    pub name: Option<String>,
    /// Those that are not blank.
    pub rows: Vec<SheetRow>,
}

/// One row of a [`Sheet`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SheetRow {
    /// As a spreadsheet program shows it.
    pub number: u32,
    /// From the first column on.
    pub cells: Vec<Cell>,
}

/// What a cell holds. For a formula, that is its saved result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    /// Nothing, or only spaces.
    Blank,
    /// Trimmed text. Every filled cell of a CSV file is this.
    Text(String),
    /// A number, and the sign or word that it is shown with, such as its currency.
    Number(f64, Option<String>),
    /// A date, without its time.
    Date(Date),
    /// TRUE or FALSE.
    Bool(bool),
    /// No value can be read, for this reason. It completes "The cell …".
    Error(String),
}

impl Cell {
    fn text(text: &str) -> Self {
        let text = text.replace(['\0', '\u{200b}', '\u{feff}'], "").replace("\r\n", "\n");
        match text.trim() {
            "" => Self::Blank,
            text => Self::Text(text.into()),
        }
    }
}

impl Reader {
    /// The sheets of a CSV or XLSX file. The inner error says what is wrong with the file, and may
    /// quote the names of its sheets.
    pub async fn read_table(
        &self,
        file: Source<'_>,
        options: TableOptions,
    ) -> Result<Result<Vec<Sheet>, String>, Error> {
        Ok(self.run(Task::Table(options), file).await?.0)
    }
}

pub(crate) fn read(
    file: &[u8],
    options: &TableOptions,
    limits: Limits,
) -> Result<Vec<Sheet>, String> {
    let mut grid = Grid { rows: BTreeMap::new(), cells: 0, text_bytes: 0, limits };
    if file.starts_with(OLE_MAGIC) {
        return Err("It is in the old .xls format, or has a password. Save it as .xlsx, with no \
                    password."
            .into());
    }
    if file.starts_with(ZIP_MAGIC) {
        return workbook::read(file, options.sheet.as_deref(), &mut grid);
    }
    delimited::read(file, options.encoding.as_deref(), &mut grid)?;
    Ok(vec![grid.take_sheet(None)])
}

/// Collects cells within bounds, since the server has to hold them all.
struct Grid {
    /// By their number.
    rows: BTreeMap<u32, Vec<Cell>>,
    cells: usize,
    text_bytes: u64,
    limits: Limits,
}

impl Grid {
    fn get(&self, row: u32, column: usize) -> Option<&Cell> {
        self.rows.get(&row)?.get(column).filter(|cell| **cell != Cell::Blank)
    }

    fn put(&mut self, row: u32, column: usize, cell: Cell) -> Result<(), String> {
        if column >= MOST_COLUMNS {
            if cell == Cell::Blank {
                return Ok(());
            }
            return Err(format!("Row {row} has more than {MOST_COLUMNS} columns. Remove some."));
        }
        if let Cell::Text(text) | Cell::Error(text) | Cell::Number(_, Some(text)) = &cell {
            self.text_bytes += text.len() as u64;
        }
        let cells = self.rows.entry(row).or_default();
        if cells.len() <= column {
            self.cells += column + 1 - cells.len();
            cells.resize(column + 1, Cell::Blank);
        }
        cells[column] = cell;
        let text_mib = self.limits.text_mib;
        if self.cells > MOST_CELLS || self.text_bytes > text_mib.saturating_mul(MIB) {
            return Err(format!(
                "It holds more than {MOST_CELLS} cells or {text_mib} MiB of text. Split it."
            ));
        }
        Ok(())
    }

    fn take_sheet(&mut self, name: Option<String>) -> Sheet {
        let rows = std::mem::take(&mut self.rows).into_iter();
        Sheet { name, rows: rows.map(|(number, cells)| SheetRow { number, cells }).collect() }
    }
}
