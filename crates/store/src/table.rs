//! Tables as their owners declare them.

use unicode_normalization::UnicodeNormalization;

use crate::Kind;

/// A table of records. The first column is the id; `area_id` is implied by `in_area`.
#[derive(Debug)]
pub struct Table {
    /// The name in SQL.
    pub name: String,
    /// Whether every row belongs to an area.
    pub in_area: bool,
    /// The columns, without the area and the folded copies.
    pub columns: Vec<Column>,
}

/// One column of a [`Table`].
#[derive(Clone, Debug)]
pub struct Column {
    /// The name in SQL.
    pub name: String,
    /// Its type.
    pub kind: Kind,
    /// Whether it may be null.
    pub nullable: bool,
    /// Whether `<name>_fold` holds a [`fold`]ed copy, which is what is sorted, matched and indexed.
    pub folded: bool,
    /// Whether it must stay out of audit events.
    pub secret: bool,
    /// How it is indexed.
    pub index: Index,
    /// The table whose id it holds, and whether that table is in an area.
    pub references: Option<(String, bool)>,
    /// The `T` of the `Id<T>` that it holds.
    pub id_of: Option<std::any::TypeId>,
}

/// The index on a [`Column`]. In an area table it starts with the area.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Index {
    /// No index.
    None,
    /// An index for lookups and sorting.
    Plain,
    /// Unique, among the rows that agree in the named column if there is one.
    Unique(Option<String>),
}

impl Column {
    /// A required, unindexed column.
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
            nullable: false,
            folded: false,
            secret: false,
            index: Index::None,
            references: None,
            id_of: None,
        }
    }

    /// The column that sorts and indexes stand on.
    pub(crate) fn key_name(&self) -> String {
        if self.folded { format!("{}_fold", self.name) } else { self.name.clone() }
    }
}

/// Text without its letter case, in one Unicode form.
///
/// Folding happens here and not in SQL, because the databases disagree beyond ASCII and
/// row-level security keeps PostgreSQL from using an index on `lower(x)`.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    caseless::default_case_fold_str(&text.nfd().collect::<String>()).nfc().collect()
}

/// Text as someone types it on an English keyboard: [`fold`]ed, and without accents or strokes.
pub fn unaccent(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::with_capacity(text.len());
    for c in fold(&text.nfkc().collect::<String>()).nfd() {
        match c {
            // Only the accents of alphabets: elsewhere a mark is a vowel or makes another letter.
            '\u{300}'..='\u{36f}' => {}
            // Unicode does not take these apart.
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'đ' | 'ð' => plain.push('d'),
            'ħ' => plain.push('h'),
            'ı' => plain.push('i'),
            'ŧ' => plain.push('t'),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            c => plain.push(c),
        }
    }
    plain.nfc().collect()
}
