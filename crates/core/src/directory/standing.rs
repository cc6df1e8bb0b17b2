//! The one read that every request needs: who a token's user is, where they stand, and whether the
//! token has been revoked.
//!
//! [`Standings`](super::standings::Standings) keeps the answers. So each table and column that is
//! read here needs a trigger that raises the access epoch, as in the migration `0011_access_epoch`.

use std::sync::{Arc, OnceLock};

use areaway_store::{self as store, Statement, Store, Tx, Value, sql};
use areaway_tokens::Claims;
use serde_json::Value as Json;
use uuid::Uuid;

use super::{BuiltInProvider, User, attributes, operator_roles};
use crate::schema::json_size;
use crate::settings::OperatorGroup;
use crate::values::time;
use crate::{Attributes, Choice, OperatorRole, Result, Role};

/// The table behind the access epoch.
pub(crate) const ACCESS_STAMPS: &str = "access_stamps";

pub(super) const MOST_AT_ONCE: usize = 64;
const SHAPES: usize = MOST_AT_ONCE.ilog2() as usize + 1;
/// About what a question and its answer take without their texts.
const FIXED_BYTES: usize = 600;

const COLUMNS: [&str; 8] =
    ["user_id", "issuer", "subject", "reach", "area", "session_id", "key_id", "client_id"];
const SELECT: &str = "SELECT q.place, u.id, u.email, u.name, u.disabled,
    (SELECT max(CASE role WHEN 'viewer' THEN 0 WHEN 'member' THEN 1 ELSE 2 END) FROM members
     WHERE user_id = u.id AND status = 'active' AND (q.reach IS NULL OR area_id = q.reach)),
    (SELECT role FROM members WHERE area_id = q.area AND user_id = u.id AND status = 'active'),
    EXISTS (SELECT 1 FROM members WHERE user_id = u.id AND status = 'invited' AND expires_at > $1),
    i.claims_digest, i.issued_at, u.tokens_from, u.attributes";
/// What operators can change while the server runs.
const SET_BY_OPERATORS: &str = "u.operator_role, u.operator_groups,
    EXISTS (SELECT 1 FROM blocked_clients b WHERE b.client_id = q.client_id),
    (SELECT stamp FROM tool_switch_stamps WHERE id = 1)";
const FROM: &str = "FROM q LEFT JOIN identities i ON i.issuer = q.issuer AND i.subject = q.subject
    JOIN users u ON u.id = coalesce(q.user_id, i.user_id)";

type Text = Option<String>;
type Number = Option<i64>;
type Row = (
    i64,
    Uuid,
    Text,
    Text,
    bool,
    Number,
    Text,
    bool,
    Text,
    Number,
    Number,
    Option<Json>,
    bool,
    Text,
    Text,
    bool,
    Option<Uuid>,
    Text,
);

/// Whose standing is wanted. It has a field for each of [`COLUMNS`].
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Question {
    user: Option<Uuid>,
    issuer: Text,
    subject: Text,
    reach: Option<Uuid>,
    area: Option<Uuid>,
    session: Option<Uuid>,
    key: Text,
    client: Text,
}

pub(crate) struct Standing {
    pub(crate) user: User,
    /// Their highest role in any area within reach.
    pub(crate) highest: Option<Role>,
    /// Their role in the area that was asked about.
    pub(crate) in_area: Option<Role>,
    /// Those that the operator has set.
    pub(crate) attributes: Attributes,
    pub(crate) operator_role: Option<OperatorRole>,
    pub(crate) is_client_blocked: bool,
    /// Stands for the tool switches as they are now.
    pub(crate) switch_stamp: Option<Uuid>,
    pub(super) invited: bool,
    /// The digest of the newest token that was seen, and when that was issued.
    pub(super) last_token: Option<(String, i64)>,
    /// The second from which an external provider's tokens count, if the user was ever disabled.
    tokens_from: Option<i64>,
    /// Whether the built-in provider still stands behind the token.
    live: bool,
    /// The access epoch in which all this was true.
    pub(super) epoch: Text,
}

impl Standing {
    /// Whether the token that this standing was read for has been ended.
    pub(crate) fn is_revoked(&self, claims: &Claims) -> bool {
        // Its claims were read from its row, a moment ago.
        if claims.is_service_token() {
            return false;
        }
        if claims.built_in {
            return !self.live;
        }
        self.tokens_from.is_some_and(|from| claims.issued_at().is_some_and(|issued| issued < from))
    }
}

impl Question {
    /// `reach` is the one area that the connection is narrowed to.
    pub(super) fn new(claims: &Claims, reach: Option<Uuid>, area: Option<Uuid>) -> Self {
        let common = Self { reach, area, client: claims.client.clone(), ..Self::default() };
        if !claims.built_in {
            let issuer = Some(claims.issuer.clone());
            return Self { issuer, subject: Some(claims.subject.clone()), ..common };
        }
        Self {
            user: Some(claims.subject.parse().unwrap_or_default()),
            session: claims.raw.get("sid").and_then(|id| id.as_str()?.parse().ok()),
            key: claims.key_id.clone(),
            ..common
        }
    }

    /// Whether this answer is sure to hold until the access epoch changes.
    pub(super) fn is_settled_by(&self, standing: &Standing) -> bool {
        // An invitation expires by the clock, and the row of a new token raises no epoch.
        let may_come_alive = self.key.is_some() && !standing.live;
        !standing.invited && !may_come_alive
    }

    /// About how much memory it takes to keep this answer.
    pub(super) fn bytes_with(&self, standing: &Standing) -> usize {
        let User { email, name, .. } = &standing.user;
        let texts = [&self.issuer, &self.subject, &self.key, &self.client, email, name];
        let text_bytes: usize = texts.into_iter().flatten().map(String::len).sum();
        FIXED_BYTES + text_bytes + json_size(&standing.attributes)
    }

    fn values(&self) -> [Value; COLUMNS.len()] {
        [
            self.user.into(),
            self.issuer.as_deref().into(),
            self.subject.as_deref().into(),
            self.reach.into(),
            self.area.into(),
            self.session.into(),
            self.key.as_deref().into(),
            self.client.as_deref().into(),
        ]
    }
}

/// Reads standings from the database.
pub(super) struct Reader {
    store: Store,
    operator_groups: Arc<[OperatorGroup]>,
    select_epoch: String,
    /// The statement's text for 1, 2, 4 and more questions.
    texts: [OnceLock<String>; SHAPES],
}

impl Reader {
    pub(super) fn new(store: Store, operator_groups: Arc<[OperatorGroup]>) -> Self {
        let select_epoch = format!("SELECT {}", store.epoch_of(ACCESS_STAMPS));
        Self { store, operator_groups, select_epoch, texts: Default::default() }
    }

    /// The access epoch as it is now.
    pub(super) async fn epoch(&self) -> store::Result<Text> {
        let mut rows: Vec<(Text,)> = self.store.look_up(sql!(&self.select_epoch)).await?;
        Ok(rows.pop().and_then(|(epoch,)| epoch))
    }

    /// An answer for each question, from one statement. There is none for an unknown user.
    pub(super) async fn all(&self, asked: &[&Question]) -> store::Result<Vec<Option<Standing>>> {
        let rows: Vec<Row> = self.store.look_up(self.statement(asked)).await?;
        let mut found: Vec<_> = asked.iter().map(|_| None).collect();
        for row in rows {
            let (place, standing) = standing(row, &self.operator_groups);
            found[place] = Some(standing);
        }
        Ok(found)
    }

    /// The answer as a transaction sees it.
    pub(super) async fn one(&self, tx: &mut Tx, question: &Question) -> Result<Option<Standing>> {
        // Without the epoch, or the transaction would conflict with every change of access.
        let text = text(1, "CAST(NULL AS TEXT)");
        let values = [time::now().into()].into_iter().chain(question.values());
        let statement = Statement::new(text, values);
        let row: Option<Row> = tx.one(statement).await?;
        Ok(row.map(|row| standing(row, &self.operator_groups).1))
    }

    fn statement(&self, asked: &[&Question]) -> Statement {
        // Padded with questions about nobody, so that there are few shapes to prepare.
        let count = asked.len().next_power_of_two();
        let nobody = Question::default();
        let padded = asked.iter().copied().chain(std::iter::repeat(&nobody)).take(count);
        let values = [time::now().into()].into_iter().chain(padded.flat_map(Question::values));
        let text = self.texts[count.ilog2() as usize]
            .get_or_init(|| text(count, &self.store.epoch_of(ACCESS_STAMPS)));
        Statement::new(text, values)
    }
}

/// The statement's text for this many questions. `epoch` is its last column.
fn text(questions: usize, epoch: &str) -> String {
    let row = |place: usize| {
        let first = 2 + place * COLUMNS.len();
        let values: Vec<_> = (first..first + COLUMNS.len()).map(|n| format!("${n}")).collect();
        format!("({place}, {})", values.join(", "))
    };
    let rows = (0..questions).map(row).collect::<Vec<_>>().join(", ");
    let names = COLUMNS.join(", ");
    let live = BuiltInProvider::linked().map_or("FALSE", |provider| provider.token_is_live);
    let select = format!("{SELECT}, ({live}), {SET_BY_OPERATORS}, {epoch}");
    format!("WITH q (place, {names}) AS (VALUES {rows}) {select} {FROM}")
}

fn standing(row: Row, operator_groups: &[OperatorGroup]) -> (usize, Standing) {
    let (
        place,
        id,
        email,
        name,
        disabled,
        rank,
        role,
        invited,
        digest,
        issued_at,
        from,
        set,
        live,
        given_role,
        held_groups,
        is_client_blocked,
        switch_stamp,
        epoch,
    ) = row;
    let operator_role =
        operator_roles::in_force(operator_groups, given_role.as_deref(), held_groups.as_deref());
    let standing = Standing {
        user: User { id, email, name, disabled },
        highest: rank.map(|rank| Role::ALL[rank as usize]),
        in_area: role.and_then(|role| Role::named(&role)),
        attributes: attributes::from_column(set),
        operator_role,
        is_client_blocked,
        switch_stamp,
        invited,
        last_token: digest.zip(issued_at),
        tokens_from: from,
        live,
        epoch,
    };
    (place as usize, standing)
}
