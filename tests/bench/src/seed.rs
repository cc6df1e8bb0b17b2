//! Fills a migrated database by SQL, since the tools would take an hour.

use anyhow::Result;
use areaway_store::{Reach, Statement, Store, Tx, Value, sql};
use fastrand::Rng;
use jiff::{SignedDuration, Timestamp, ToSpan, civil::date};
use serde_json::json;

use crate::data::{self, ASSIGNEES, COMMON_WORD, Size, USERS, area, id, name, user};

const ROWS_PER_STATEMENT: usize = 100;

/// The area of [`heavy_records`], and their rows, which come after all others.
pub(crate) const HEAVY_AREA: u64 = 2;
pub(crate) const HEAVY_CARD: u64 = 10_000_000;
pub(crate) const LIGHTER_CARD: u64 = 20_000_000;
pub(crate) const HEAVY_COMPANY: u64 = 30_000_000;
pub(crate) const OTHER_COMPANY: u64 = 40_000_000;
const FIRST_WORDY_CARD: u64 = 50_000_000;
pub(crate) const WORDY_TITLE: &str = "Much discussed";

type Row = Vec<(&'static str, Value)>;

macro_rules! row {
    ($($column:ident: $value:expr),* $(,)?) => {
        vec![$((stringify!($column), Value::from($value))),*]
    };
}

pub(crate) async fn seed(url: &str, size: Size, issuer: &str) -> Result<()> {
    let store = Store::open(url, 1).await?;
    let mut tx = store.write_unisolated(Reach::AllAreas).await?;
    people(&mut tx, size, issuer).await?;
    contacts(&mut tx, size).await?;
    cards(&mut tx, size).await?;
    documents(&mut tx, size).await?;
    // PostgreSQL would do this by itself within a minute. SQLite gets no such help in service.
    if store.is_postgres() {
        tx.execute(sql!("ANALYZE")).await?;
    }
    Ok(tx.commit().await?)
}

/// At the usual scale: cards with 50,000 and 9,000 comments, 100 cards with 50 comments of 10,000
/// characters, and a company of 50,000 people. The area's one member becomes its admin.
pub(crate) async fn heavy_records(url: &str, scale: Size) -> Result<()> {
    let store = Store::open(url, 1).await?;
    let mut tx = store.write_unisolated(Reach::AllAreas).await?;
    let (place, many) = (HEAVY_AREA, scale.0 / 2);
    let author = user(data::member_of(place));
    tx.execute(sql!("UPDATE members SET role = 'admin' WHERE area_id = $1", area(place))).await?;

    let mut cards = vec![
        (HEAVY_CARD, "Heavy", many, "Agreed.".to_owned()),
        (LIGHTER_CARD, "Lighter", many * 9 / 50, "Agreed.".to_owned()),
    ];
    let long_text = "word ".repeat(scale.0.min(100_000) as usize / 50);
    cards.extend((0..100).map(|n| (FIRST_WORDY_CARD + n * 50, WORDY_TITLE, 50, long_text.clone())));
    for (card, title, comments, text) in cards {
        let own = row![workflow_id: id(b'w', place), stage_id: id(b's', place * 4),
                       stage_entered_at: moment(card), author_id: author, confidential: false];
        let row = [record(b'k', card, place), own, folded(["title", "title_fold"], title.into())];
        insert(&mut tx, "cards", std::iter::once(row.concat())).await?;
        let comment = |n| {
            let own = row![card_id: id(b'k', card), author_id: author];
            [record(b'r', n, place), own, folded(["text", "text_fold"], text.clone())].concat()
        };
        insert(&mut tx, "comments", (card..card + comments).map(comment)).await?;
    }

    let contact =
        |n, own| [record(b'c', n, place), own, folded(["name", "name_fold"], name(n))].concat();
    let companies = [HEAVY_COMPANY, OTHER_COMPANY].map(|n| contact(n, row![kind: "company"]));
    insert(&mut tx, "contacts", companies.into_iter()).await?;
    let person = |n| contact(n, row![kind: "person", company_id: id(b'c', HEAVY_COMPANY)]);
    insert(&mut tx, "contacts", (1..=many).map(|n| person(HEAVY_COMPANY + n))).await?;
    if store.is_postgres() {
        tx.execute(sql!("ANALYZE")).await?;
    }
    Ok(tx.commit().await?)
}

async fn people(tx: &mut Tx, size: Size, issuer: &str) -> Result<()> {
    let users = |n| row![id: user(n), name: name(n), disabled: false, created_at: moment(n)];
    insert(tx, "users", (0..USERS).map(users)).await?;
    let identity = |n| {
        let subject = user(n).to_string();
        row![issuer: issuer, subject: subject, user_id: user(n), claims_digest: "", issued_at: 0_i64]
    };
    insert(tx, "identities", (0..USERS).map(identity)).await?;
    insert(tx, "areas", (0..size.areas()).map(|n| row![id: area(n), name: name(n)])).await?;
    let others = (1..size.areas()).map(|place| (place, data::member_of(place)));
    let members = (0..USERS).map(|n| (0, n)).chain(others).map(|(place, n)| {
        let own = row![user_id: user(n), role: "member", status: "active"];
        [record(b'm', n, place), own, folded(["name", "name_fold"], name(n))].concat()
    });
    insert(tx, "members", members).await
}

async fn contacts(tx: &mut Tx, size: Size) -> Result<()> {
    let contact = |n| {
        let email = format!("{}.{n}@example.com", name(n).to_lowercase().replace(' ', "."));
        let parts = [
            record(b'c', n, size.area_of(n)),
            row![kind: "person"],
            folded(["name", "name_fold"], name(n)),
            folded(["email", "email_fold"], email),
            folded(["phone", "phone_fold"], format!("+44 20 7946 {:04}", n % 10_000)),
        ];
        parts.concat()
    };
    insert(tx, "contacts", (0..size.0).map(contact)).await
}

/// Each area has one workflow of four stages, the last closed. A card has up to six comments.
async fn cards(tx: &mut Tx, size: Size) -> Result<()> {
    let named = |text: &str| folded(["name", "name_fold"], text.into());
    let workflow = |place| [record(b'w', place, place), named("Contracts")].concat();
    insert(tx, "workflows", (0..size.areas()).map(workflow)).await?;
    let stage = |n| {
        let (place, position) = (n / 4, n % 4);
        let own = row![workflow_id: id(b'w', place), position: position as i64,
                       requires: json!([]), closed: position == 3];
        let title = ["Draft", "Review", "Signing", "Done"][position as usize];
        [record(b's', n, place), own, named(title)].concat()
    };
    insert(tx, "stages", (0..size.areas() * 4).map(stage)).await?;
    let card = |n| {
        let (place, mut random) = (size.area_of(n), Rng::with_seed(!n));
        let person = if place == 0 { n / 2 % ASSIGNEES } else { data::member_of(place) };
        // Each person's first card is open, so that no inbox is empty.
        let stage = if n / 2 < ASSIGNEES { 0 } else { random.u64(..4) };
        let own = row![
            workflow_id: id(b'w', place), stage_id: id(b's', place * 4 + stage),
            stage_entered_at: moment(n), counterparty_id: id(b'c', n),
            assignee_id: user(person), author_id: user(person),
            value: random.i64(1..100_000) * 10_000, currency: "EUR", currency_fold: "eur",
            due_date: date(2027, 1, 1).saturating_add(random.i64(0..365).days()),
            confidential: random.u8(..20) == 0,
        ];
        let title = folded(["title", "title_fold"], format!("{} agreement", name(!n)));
        [record(b'k', n, place), own, title].concat()
    };
    insert(tx, "cards", (0..size.cards()).map(card)).await?;
    let comments = (0..size.cards()).flat_map(|card| {
        (0..card / 2 % 7).map(move |nth| {
            let (n, own) = (card * 7 + nth, row![card_id: id(b'k', card), author_id: user(nth)]);
            let text = folded(["text", "text_fold"], format!("{} has read the draft.", name(n)));
            [record(b'r', n, size.area_of(card)), own, text].concat()
        })
    });
    insert(tx, "comments", comments).await
}

/// Each document has one version of one page.
async fn documents(tx: &mut Tx, size: Size) -> Result<()> {
    let all = || (0..size.documents()).map(|n| (n, size.area_of(n)));
    let document = |(n, place)| {
        let title = folded(["title", "title_fold"], name(n));
        [record(b'd', n, place), row![latest_version: 1_i64], title].concat()
    };
    insert(tx, "documents", all().map(document)).await?;
    let version = |(n, place)| {
        let own = row![document_id: id(b'd', n), number: 1_i64, format: "text", size: 200_i64,
                       page_count: 1_i64, signed_copy: false, sha256: "", sha256_fold: ""];
        let file = folded(["file_name", "file_name_fold"], format!("{n}.txt"));
        [record(b'v', n, place), own, file].concat()
    };
    insert(tx, "document_versions", all().map(version)).await?;
    let page = |(n, place)| row![area_id: area(place), text_id: id(b'v', n), page: 1_i64, body: words(n).join(" ")];
    insert(tx, "search_pages", all().map(page)).await?;
    for (n, place) in all() {
        // As `areaway-search` spells the token of a word in the text.
        let tokens: Vec<_> = words(n).iter().map(|word| format!("w{word}")).collect();
        tx.enter_area(area(place)).await?;
        tx.index(id(b'd', n), &tokens).await?;
    }
    Ok(())
}

fn words(document: u64) -> Vec<String> {
    let mut random = Rng::with_seed(document);
    let common = (document / 2).is_multiple_of(5).then(|| COMMON_WORD.to_owned());
    let any = (0..20).map(|_| data::word(&mut random));
    any.chain(common).chain([data::reference(document)]).collect()
}

fn moment(row: u64) -> Timestamp {
    Timestamp::constant(1_700_000_000, 0) + SignedDuration::from_micros(row as i64 * 1_234_567)
}

/// The columns that every list has.
fn record(table: u8, n: u64, place: u64) -> Row {
    row![area_id: area(place), id: id(table, n), created_at: moment(n), updated_at: moment(n)]
}

fn folded([plain, fold]: [&'static str; 2], text: String) -> Row {
    vec![(fold, text.to_lowercase().into()), (plain, text.into())]
}

async fn insert(tx: &mut Tx, table: &str, mut rows: impl Iterator<Item = Row>) -> Result<()> {
    loop {
        let batch: Vec<_> = rows.by_ref().take(ROWS_PER_STATEMENT).collect();
        let Some(first) = batch.first() else { return Ok(()) };
        let columns: Vec<_> = first.iter().map(|(column, _)| *column).collect();
        let tuple = |row: usize| {
            let places = (1..=columns.len()).map(|at| format!("${}", row * columns.len() + at));
            format!("({})", places.collect::<Vec<_>>().join(", "))
        };
        let tuples = (0..batch.len()).map(tuple).collect::<Vec<_>>().join(", ");
        let text = format!("INSERT INTO {table} ({}) VALUES {tuples}", columns.join(", "));
        let values = batch.into_iter().flatten().map(|(_, value)| value);
        tx.execute(Statement::new(text, values)).await?;
    }
}
