//! What the data looks like. All of it follows from a row's number, for the seed and the calls alike.

use fastrand::Rng;
use uuid::Uuid;

pub(crate) const USERS: u64 = 1_000;
/// The first users share the cards, so that each has a full inbox at either size.
pub(crate) const ASSIGNEES: u64 = 200;
/// How many documents of an area share one reference.
pub(crate) const PER_REFERENCE: u64 = 20;
/// A word in every fifth document.
pub(crate) const COMMON_WORD: &str = "indemnity";

const CONSONANTS: &[u8] = b"bcdfghjklmnprstv";
const VOWELS: &[u8] = b"aeiou";

/// A database's size, by its number of contacts.
#[derive(Clone, Copy)]
pub(crate) struct Size(pub(crate) u64);

impl Size {
    pub(crate) fn areas(self) -> u64 {
        self.0 / 100
    }

    pub(crate) fn cards(self) -> u64 {
        self.0 / 5
    }

    pub(crate) fn documents(self) -> u64 {
        self.0 / 10
    }

    /// Even rows are in area 0, which everyone is in. The others are spread evenly.
    pub(crate) fn area_of(self, row: u64) -> u64 {
        if row.is_multiple_of(2) { 0 } else { 1 + row / 2 % (self.areas() - 1) }
    }
}

/// The one member of an area other than 0.
pub(crate) fn member_of(area: u64) -> u64 {
    area % USERS
}

/// Ids rise with the row's number, as those that the server makes do with time.
pub(crate) fn id(table: u8, row: u64) -> Uuid {
    let mut counter = [0; 10];
    counter[9] = table;
    uuid::Builder::from_unix_timestamp_millis(1_700_000_000_000 + row, &counter).into_uuid()
}

pub(crate) fn user(number: u64) -> Uuid {
    id(b'u', number)
}

pub(crate) fn area(number: u64) -> Uuid {
    id(b'a', number)
}

/// One of 80 syllables, which come round again.
fn nth_syllable(number: u64) -> String {
    let number = number as usize % (CONSONANTS.len() * VOWELS.len());
    [CONSONANTS[number / VOWELS.len()], VOWELS[number % VOWELS.len()]]
        .map(char::from)
        .iter()
        .collect()
}

pub(crate) fn syllable(random: &mut Rng) -> String {
    nth_syllable(random.u64(..))
}

pub(crate) fn word(random: &mut Rng) -> String {
    (0..3).map(|_| syllable(random)).collect()
}

/// Area 0's rows start with each syllable in turn, so that no prefix finds nothing at a small size.
pub(crate) fn name(row: u64) -> String {
    let mut random = Rng::with_seed(row);
    let first = nth_syllable(row / 2) + &syllable(&mut random) + &syllable(&mut random);
    [first, word(&mut random)].map(|word| word[..1].to_uppercase() + &word[1..]).join(" ")
}

/// A word that is rare at any size.
pub(crate) fn reference(document: u64) -> String {
    format!("ref{}", document / 2 / PER_REFERENCE)
}
