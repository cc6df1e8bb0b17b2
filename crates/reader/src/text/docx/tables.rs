//! Tables. A row is one line, in which each cell stays under its heading.

use std::collections::BTreeSet;

use super::flow::{Flow, Mark};
use super::stories::Shown;
use super::styles::{FLAT, Style};
use super::walk::{Setting, Walk};
use super::xml::Element;
use crate::text::NoteKind;

const BETWEEN_CELLS: &str = " | ";

struct Row<'a> {
    element: Element<'a>,
    /// Each with the column of the grid at which it starts.
    cells: Vec<(i64, Element<'a>)>,
}

struct Table<'a> {
    properties: Option<Element<'a>>,
    rows: Vec<Row<'a>>,
    /// Where cells start, if one row has them all. A form's rows each have columns of their own.
    columns: Option<BTreeSet<i64>>,
}

impl Walk<'_> {
    pub(super) fn table(&mut self, table: Element, setting: Setting) {
        let table = Table::read(table);
        let table_start = self.flow.text.len();
        for (number, row) in table.rows.iter().enumerate() {
            let change = |name| row.element.at(&["trPr", name]);
            let read = |walk: &mut Self, setting| walk.row(&table, number, setting);
            if let Some(change) = change("del") {
                self.deletion(change, setting, read);
                continue;
            }
            let start = self.flow.text.len();
            let marks = self.flow.marks.len();
            read(self, setting);
            if row.element.child("trPr").and_then(|it| it.flag("tblHeader")) == Some(true) {
                self.repeat_from(start);
            }
            // Word marks the runs of a new row as well, but other programs may not.
            if let Some(change) = change("ins")
                && !self.flow.marks[marks..].iter().any(|(_, it)| matches!(it, Mark::Change { .. }))
            {
                let text = self.flow.text[start..].to_owned();
                self.flow.note_change(start, NoteKind::Insertion, change.attribute("author"), text);
            }
        }
        if table.properties.is_some_and(|properties| properties.child("tblpPr").is_some()) {
            self.set_aside_from(table_start, Shown::at(setting.place));
        }
    }

    fn row(&mut self, table: &Table, number: usize, setting: Setting) {
        let row = &table.rows[number];
        if let [(0, _)] = row.cells[..] {
            // It is only a frame around its paragraphs.
            self.cell(table, number, 0, setting);
            return self.flow.end_line();
        }
        let mut line = Flow::default();
        let mut has_text = false;
        let mut position = 0;
        for (index, (column, _)) in row.cells.iter().enumerate() {
            let own_position = match &table.columns {
                Some(columns) => columns.range(..column).count(),
                None => index + usize::from(row.cells[0].0 > 0),
            };
            line.text += &BETWEEN_CELLS.repeat(own_position.saturating_sub(position));
            position = own_position;
            let mut cell = self.apart(|walk| walk.cell(table, number, index, setting.inset()));
            if row.cells[index].1.at(&["tcPr", "textDirection"]).is_some() {
                self.set_aside(&mut cell, Shown::at(setting.place));
            }
            has_text |= !cell.is_blank();
            // The bars of a table in a cell would pass for this one's.
            let cell = cell.on_one_line();
            let is_nested = row.cells[index].1.child("tbl").is_some() && !cell.is_blank();
            line.text += if is_nested { "[" } else { "" };
            line.append(cell);
            line.text += if is_nested { "]" } else { "" };
        }
        if has_text {
            line.end_line();
        } else {
            line.take_from(0);
        }
        // Word marks the break in each cell of the row.
        self.page_ends &= !self.page_starts;
        self.start_page(setting);
        self.flow.append(line);
        self.end_page(setting);
    }

    fn cell(&mut self, table: &Table, row: usize, index: usize, mut setting: Setting) {
        let (_, cell) = table.rows[row].cells[index];
        let theme = &self.styles.theme;
        let id = table.properties.and_then(|properties| properties.value("tblStyle"));
        let regions = table.regions(row, index).map(|region| self.styles.region(id, region));
        let style = regions.fold(Style::default(), Style::over);
        let shaded =
            [cell.child("tcPr"), table.rows[row].element.child("tblPrEx"), table.properties];
        let own_fill = shaded.into_iter().flatten().find_map(|it| theme.shading(it));
        setting.look = style.look;
        setting.ground = setting.ground.under(own_fill.or(style.fill));
        setting.doubtful |= table.rows[row].element.at(&["trPr", "trHeight"]).is_some_and(|it| {
            it.attribute("hRule") == Some("exact")
                && it.number("val").is_some_and(|it| (1..=FLAT).contains(&it))
        });
        // A cell that is merged into the one before or above it is not drawn.
        setting.hidden |= ["vMerge", "hMerge"].into_iter().any(|name| {
            cell.at(&["tcPr", name]).is_some_and(|merge| merge.attribute("val") != Some("restart"))
        });
        match cell.at(&["tcPr", "cellDel"]) {
            Some(change) => self.deletion(change, setting, |walk, it| walk.children(cell, it)),
            None => self.children(cell, setting),
        }
    }
}

impl<'a> Table<'a> {
    fn read(table: Element<'a>) -> Self {
        let rows: Vec<_> = unwrapped(table, "tr").into_iter().map(Row::read).collect();
        let starts = rows.iter().flat_map(|row| &row.cells).map(|(column, _)| *column);
        let columns: BTreeSet<_> = starts.collect();
        let is_regular = rows.iter().any(|row| row.cells.len() == columns.len());
        Self { properties: table.child("tblPr"), rows, columns: is_regular.then_some(columns) }
    }

    /// The regions of the table's style that a cell lies in, the strongest first.
    fn regions(&self, row: usize, index: usize) -> impl Iterator<Item = &'static str> {
        let options = self.properties.and_then(|properties| properties.child("tblLook"));
        // Older files have only the bits, and with neither Word takes these.
        let bits = options.and_then(|it| u16::from_str_radix(it.attribute("val")?, 16).ok());
        let is_on = |name, bit: u16| match options.filter(|it| it.attribute(name).is_some()) {
            Some(options) => options.is(name),
            None => bits.unwrap_or(0x04a0) & bit != 0,
        };
        let has_heading = is_on("firstRow", 0x20);
        let has_first_column = is_on("firstColumn", 0x80);
        let is_odd_row = row.is_multiple_of(2) != has_heading;
        let is_odd_column = index.is_multiple_of(2) != has_first_column;
        let is_top = has_heading && row == 0;
        let is_bottom = is_on("lastRow", 0x40) && row + 1 == self.rows.len();
        let is_left = has_first_column && index == 0;
        let is_right = is_on("lastColumn", 0x100) && index + 1 == self.rows[row].cells.len();
        let regions = [
            ("nwCell", is_top && is_left),
            ("neCell", is_top && is_right),
            ("swCell", is_bottom && is_left),
            ("seCell", is_bottom && is_right),
            ("firstRow", is_top),
            ("lastRow", is_bottom),
            ("firstCol", is_left),
            ("lastCol", is_right),
            (if is_odd_row { "band1Horz" } else { "band2Horz" }, !is_on("noHBand", 0x200)),
            (if is_odd_column { "band1Vert" } else { "band2Vert" }, !is_on("noVBand", 0x400)),
            ("wholeTable", true),
            ("", true),
        ];
        regions.into_iter().filter(|(_, applies)| *applies).map(|(region, _)| region)
    }
}

impl<'a> Row<'a> {
    fn read(element: Element<'a>) -> Self {
        let count = |element: Element, path| element.at(path).and_then(|it| it.number("val"));
        let mut column = count(element, &["trPr", "gridBefore"]).unwrap_or(0).max(0);
        let mut cells = Vec::new();
        for cell in unwrapped(element, "tc") {
            cells.push((column, cell));
            column = column.saturating_add(count(cell, &["tcPr", "gridSpan"]).unwrap_or(1).max(1));
        }
        Self { element, cells }
    }
}

/// The children of one name, with those in content controls and the like.
fn unwrapped<'a>(parent: Element<'a>, name: &str) -> Vec<Element<'a>> {
    let open = |child: Element<'a>| {
        if child.name() == name { vec![child] } else { unwrapped(child, name) }
    };
    parent.children().flat_map(open).collect()
}
