//! A table on its way to a CSV or XLSX file.
//!
//! The keys of a JSON object become columns, so the header is known only after the last row. Until
//! then the rows wait in a temporary file, where they cost no memory.

mod xlsx;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Seek, Write};

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncWriteExt;

use crate::csv::{csv_cell, line_of};
use crate::{Result, refuse};

const MAX_COLUMNS: usize = 2000;
const MAX_MEGABYTES: usize = 256;
/// Without it, Excel reads a CSV file in the computer's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Comma-separated UTF-8.
    Csv,
    /// An Excel workbook.
    Xlsx,
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
        }
    }
}

/// One value. Only its variant decides what a spreadsheet takes it for, never its text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Cell {
    /// Never a formula.
    Text(String),
    /// The digits as JSON would have them, so that none is lost on the way.
    Number(String),
    /// True or false.
    Boolean(bool),
    /// A day.
    Date(Date),
    /// A moment, which is shown in UTC.
    Time(Timestamp),
}

impl Cell {
    /// The value as a tool's result would spell it.
    pub fn into_text(self) -> String {
        match self {
            Self::Text(text) | Self::Number(text) => text,
            Self::Boolean(flag) => flag.to_string(),
            Self::Date(date) => date.to_string(),
            Self::Time(moment) => moment.to_string(),
        }
    }
}

/// A cell, and where in its row it belongs.
pub struct Placed {
    /// The position of its field among those of the sheet.
    pub field: usize,
    /// Its key, if the field is an object.
    pub key: Option<String>,
    /// The value.
    pub cell: Cell,
}

/// Columns are written in this type's order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Column {
    field: usize,
    key: Option<String>,
    /// Text that is too long for one cell has further parts.
    part: usize,
}

/// The rows of an export.
pub struct Sheet {
    pub(crate) name: String,
    pub(crate) format: Format,
    pub(crate) rows: usize,
    fields: Vec<String>,
    /// Each column's number in the spool, which is the order of first use.
    columns: BTreeMap<Column, usize>,
    /// A line of JSON for each row.
    spool: tokio::io::BufWriter<tokio::fs::File>,
    bytes: usize,
}

impl Sheet {
    /// A sheet with no rows yet. Each field gets at least one column.
    pub fn new(name: &str, format: Format, fields: Vec<String>) -> Result<Self> {
        let spool = tokio::fs::File::from_std(tempfile::tempfile()?);
        Ok(Self {
            name: name.to_owned(),
            format,
            rows: 0,
            fields,
            columns: BTreeMap::new(),
            spool: tokio::io::BufWriter::new(spool),
            bytes: 0,
        })
    }

    /// Adds a row, whose other cells are empty.
    pub async fn add(&mut self, row: Vec<Placed>) -> Result<()> {
        let mut numbered = Vec::new();
        for Placed { field, key, cell } in row {
            let parts = match cell {
                Cell::Text(text) if self.format == Format::Xlsx => xlsx::cells_for(&text),
                whole => vec![whole],
            };
            for (part, cell) in parts.into_iter().enumerate() {
                numbered.push((self.number_of(Column { field, key: key.clone(), part }), cell));
            }
        }
        if self.columns.len() > MAX_COLUMNS {
            refuse!(Limit, "An export has at most {MAX_COLUMNS} columns. Ask for fewer `fields`.");
        }
        let mut line = serde_json::to_vec(&numbered)?;
        line.push(b'\n');
        self.bytes += line.len();
        if self.bytes > MAX_MEGABYTES << 20 {
            refuse!(
                Limit,
                "An export has at most {MAX_MEGABYTES} MiB of data. Ask for fewer records or `fields`."
            );
        }
        self.spool.write_all(&line).await?;
        self.rows += 1;
        Ok(())
    }

    /// Gives a key of a field its column, whether or not any row has a value for it.
    pub fn reserve(&mut self, field: usize, key: String) {
        self.number_of(Column { field, key: Some(key), part: 0 });
    }

    fn number_of(&mut self, column: Column) -> usize {
        let next = self.columns.len();
        *self.columns.entry(column).or_insert(next)
    }

    fn heading(&self, column: &Column) -> String {
        let mut heading = self.fields[column.field].clone();
        if let Some(key) = &column.key {
            heading += &format!(".{key}");
        }
        if column.part > 0 {
            heading += &format!(" (part {})", column.part + 1);
        }
        heading
    }

    /// Settles the columns.
    pub(crate) async fn close(mut self) -> Result<ClosedSheet> {
        for field in 0..self.fields.len() {
            if self.columns.keys().all(|column| column.field != field) {
                self.number_of(Column { field, key: None, part: 0 });
            }
        }
        let mut header = Row::new();
        let mut places = vec![0; self.columns.len()];
        for (column, number) in &self.columns {
            places[*number] = header.len();
            header.push(Some(Cell::Text(self.heading(column))));
        }
        self.spool.flush().await?;
        let spool = self.spool.into_inner().into_std().await;
        Ok(ClosedSheet { format: self.format, header, places, spool })
    }
}

/// A cell or none for each column.
type Row = Vec<Option<Cell>>;

pub(crate) struct ClosedSheet {
    format: Format,
    header: Row,
    /// For each column's number in the spool, its place in the file.
    places: Vec<usize>,
    spool: File,
}

impl ClosedSheet {
    /// Writes a temporary file that has no name, and rewinds it. This blocks.
    pub(crate) fn write(self) -> Result<File> {
        let Self { format, header, places, mut spool } = self;
        spool.rewind()?;
        let records = BufReader::new(spool).lines().map(|line| read_row(&line?, &places));
        let rows = std::iter::once(Ok(header)).chain(records);

        let mut file = tempfile::tempfile()?;
        match format {
            Format::Csv => write_csv(&mut file, rows)?,
            Format::Xlsx => xlsx::write(&mut file, rows)?,
        }
        file.rewind()?;
        Ok(file)
    }
}

fn read_row(line: &str, places: &[usize]) -> Result<Row> {
    let numbered: Vec<(usize, Cell)> = serde_json::from_str(line)?;
    let mut row = vec![None; places.len()];
    for (number, cell) in numbered {
        row[places[number]] = Some(cell);
    }
    Ok(row)
}

fn write_csv(file: &mut File, rows: impl Iterator<Item = Result<Row>>) -> Result<()> {
    let written = |cell: Option<Cell>| match cell {
        None => String::new(),
        Some(Cell::Text(text)) => csv_cell(&text),
        Some(typed) => typed.into_text(),
    };
    let mut out = BufWriter::new(file);
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    for row in rows {
        out.write_all(line_of(row?.into_iter().map(written)).as_bytes())?;
    }
    Ok(out.flush()?)
}
