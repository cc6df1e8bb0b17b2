//! The full-text index: FTS5 on SQLite, a tsvector on PostgreSQL.
//!
//! Neither database splits, folds or ranks anything here. They are handed finished tokens, so both
//! give the same answers. Each token is stored behind a tag of its area, so that a search reads
//! that area's part of the index and no other. The tables belong to `areaway-search`.

use aws_lc_rs::digest::{SHA256, digest};
use uuid::Uuid;

use crate::dialect::Dialect;
use crate::{Error, Reach, Result, Tx, sql};

/// What one subject's tokens may [`cost`] together. PostgreSQL refuses a tsvector over 1 MiB.
pub const BUDGET: usize = 1_000_000;
const TAG_LENGTH: usize = 8;

/// The `CROSS JOIN` makes the planner start from the tokens, not from the area's entries. A word
/// seems common if it has over 250 matches.
///
/// Entries are numbered nearly, but not exactly, in the order of their subjects. So the least entry
/// of the newest subjects only says where in the index to start, and the subjects are still sorted.
/// The `+` keeps SQLite from searching the index once for each of those entries.
const SQLITE_SEARCH: &str = "
    WITH newest AS MATERIALIZED
        (SELECT entry FROM search_entries WHERE area_id = $1 AND subject < $3
         ORDER BY subject DESC LIMIT 250)
    SELECT subject FROM search_tokens CROSS JOIN search_entries ON entry = search_tokens.rowid
    WHERE search_tokens MATCH $2 AND area_id = $1 AND subject < $3
      AND search_tokens.rowid >= CASE
        WHEN (SELECT 1 FROM search_tokens WHERE search_tokens MATCH $2 LIMIT 1 OFFSET 250) IS NULL
        THEN 0
        WHEN (SELECT count(*) FROM search_tokens WHERE search_tokens MATCH $2
              AND rowid >= (SELECT min(entry) FROM newest) AND +rowid IN newest) < $4
        THEN 0
        ELSE (SELECT min(entry) FROM newest) END
    ORDER BY subject DESC LIMIT $4";

/// `found` makes the planner start from the tokens, and is not read if `tried` has the answer. A
/// word seems common if it is in the `sample`.
///
/// Trying a subject means reading all its tokens, so the newest are not tried if their texts are
/// long: the index is quicker then. Their limit is a subquery because, given a number, the planner
/// expects fewer entries than that, and sorts the whole area.
const POSTGRES_SEARCH: &str = "
    WITH found AS MATERIALIZED
        (SELECT area_id, subject FROM search_entries WHERE tokens @@ (SELECT $2::tsquery)),
    newest AS MATERIALIZED
        (SELECT subject, tokens FROM search_entries WHERE area_id = $1 AND subject < $3
         ORDER BY subject DESC LIMIT (SELECT 250)),
    sample AS MATERIALIZED
        (SELECT tokens FROM (SELECT tokens FROM newest LIMIT 20) AS few
         WHERE pg_column_size(tokens) <= 2000),
    tried AS MATERIALIZED
        (SELECT subject FROM newest
         WHERE CASE WHEN EXISTS (SELECT 1 FROM sample WHERE tokens @@ (SELECT $2::tsquery))
                    THEN (SELECT sum(pg_column_size(tokens)) FROM newest) <= 500000 END
           AND tokens @@ (SELECT $2::tsquery))
    SELECT subject FROM tried WHERE (SELECT count(*) FROM tried) >= $4
    UNION ALL
    SELECT subject FROM found
    WHERE (SELECT count(*) FROM tried) < $4 AND area_id = $1 AND subject < $3
    ORDER BY subject DESC LIMIT $4";

/// What a token takes of the [`BUDGET`].
pub fn cost(token: &str) -> usize {
    TAG_LENGTH + token.len() + 4
}

/// The tokens that a subject must have. No list is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// This one.
    Token(String),
    /// One that starts like this.
    Prefix(String),
    /// Each of these.
    All(Vec<Wanted>),
    /// At least one of these.
    Any(Vec<Wanted>),
}

struct Syntax {
    quote: char,
    /// Follows a prefix.
    star: &'static str,
    and: &'static str,
    or: &'static str,
}

const FTS5: Syntax = Syntax { quote: '"', star: "*", and: " AND ", or: " OR " };
const TSQUERY: Syntax = Syntax { quote: '\'', star: ":*", and: " & ", or: " | " };

impl Wanted {
    /// As an FTS5 query or a tsquery.
    fn to_query(&self, dialect: Dialect, tag: &str) -> Result<String> {
        let Syntax { quote, star, and, or } = match dialect {
            Dialect::Sqlite => FTS5,
            Dialect::Postgres => TSQUERY,
        };
        let joined = |parts: &[Self], operator| {
            let parts = parts.iter().map(|part| part.to_query(dialect, tag));
            Ok(format!("({})", parts.collect::<Result<Vec<_>>>()?.join(operator)))
        };
        match self {
            Self::Token(token) => Ok(format!("{quote}{}{quote}", tagged(tag, token)?)),
            Self::Prefix(start) => Ok(format!("{quote}{}{quote}{star}", tagged(tag, start)?)),
            Self::All(parts) => joined(parts, and),
            Self::Any(parts) => joined(parts, or),
        }
    }
}

impl Tx {
    /// Makes these a subject's tokens, in place of any that it had.
    pub async fn index(&mut self, subject: Uuid, tokens: &[String]) -> Result<()> {
        let (area, tag) = self.tagged_area()?;
        let tokens = tokens.iter().map(|token| tagged(&tag, token)).collect::<Result<Vec<_>>>()?;
        let tokens = tokens.join(" ");
        if self.dialect() == Dialect::Postgres {
            let upsert = "INSERT INTO search_entries (area_id, subject, tokens)
                          VALUES ($1, $2, array_to_tsvector(string_to_array($3, ' ')))
                          ON CONFLICT (area_id, subject) DO UPDATE SET tokens = excluded.tokens";
            return self.execute(sql!(upsert, area, subject, tokens)).await.map(drop);
        }
        let entry =
            "INSERT INTO search_entries (area_id, subject) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.execute(sql!(entry, area, subject)).await?;
        let replace = "INSERT OR REPLACE INTO search_tokens (rowid, tokens)
                       SELECT entry, $3 FROM search_entries WHERE area_id = $1 AND subject = $2";
        self.execute(sql!(replace, area, subject, tokens)).await.map(drop)
    }

    /// Takes a subject out of the index.
    pub async fn unindex(&mut self, subject: Uuid) -> Result<()> {
        let (area, _) = self.tagged_area()?;
        let entry = "FROM search_entries WHERE area_id = $1 AND subject = $2";
        if self.dialect() == Dialect::Sqlite {
            let tokens = format!("DELETE FROM search_tokens WHERE rowid = (SELECT entry {entry})");
            self.execute(sql!(tokens, area, subject)).await?;
        }
        self.execute(sql!(format!("DELETE {entry}"), area, subject)).await.map(drop)
    }

    /// The greatest `limit` subjects below `below` that have the wanted tokens.
    ///
    /// Sorting every match of a common word takes as long as the area is large. So if a word
    /// seems common, the 250 newest subjects are tried first, and suffice if `limit` of them match.
    pub async fn search(&mut self, wanted: &Wanted, below: Uuid, limit: i64) -> Result<Vec<Uuid>> {
        let (area, tag) = self.tagged_area()?;
        let select = match self.dialect() {
            Dialect::Sqlite => SQLITE_SEARCH,
            Dialect::Postgres => POSTGRES_SEARCH,
        };
        let query = wanted.to_query(self.dialect(), &tag)?;
        let rows: Vec<(Uuid,)> = self.all(sql!(select, area, query, below, limit)).await?;
        Ok(rows.into_iter().map(|(subject,)| subject).collect())
    }

    /// Two areas with one tag would only share some work: entries carry the area itself.
    fn tagged_area(&self) -> Result<(Uuid, String)> {
        let Reach::Area(area) = self.reach() else {
            return Err(Error::Statement("the search index needs an area".into()));
        };
        let hash = digest(&SHA256, area.as_bytes());
        let letters = hash.as_ref()[..TAG_LENGTH].iter().map(|byte| char::from(b'a' + byte % 26));
        Ok((area, letters.collect()))
    }
}

/// Either database would take other ASCII for syntax, or for the end of the token.
fn tagged(tag: &str, token: &str) -> Result<String> {
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | 0x80..);
    if !token.bytes().all(is_plain) {
        return Err(Error::Statement("a search token is not a folded word".into()));
    }
    Ok(format!("{tag}{token}"))
}
