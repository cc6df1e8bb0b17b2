//! Gives a leaver's work to someone else. Each domain hands over its own, by its own rules.

use areaway_core::__private::{HandOverTool, inventory};
use areaway_core::Person;
use areaway_lists::prelude::*;
use areaway_mail::Mail;

use crate::Member;
use crate::leaving::{OpenWork, open_work};

/// Keeps the result well within its size limit.
const MAX_EXPLAINED: usize = 30;

inventory::submit!(HandOverTool("area_member_hand_over"));

/// The request to give one person's open work to another. Subscribe to it to move a domain's own,
/// and answer [`WorkWanted`](crate::WorkWanted) too, so that what stays behind is reported.
#[non_exhaustive]
pub struct HandOver {
    /// Whose work it is. They may be disabled, or no longer in the area.
    pub from: Person,
    /// Who takes it over. They are a person, and an active member or admin.
    pub to: Person,
}

impl HandOver {
    /// How many records of one kind a call hands over at most.
    pub const AT_ONCE: u32 = 200;
}

impl Event for HandOver {
    type Answer = HandedOver;
}

/// What became of one kind of work in a [`HandOver`].
pub struct HandedOver {
    kind: &'static str,
    count: u32,
    kept: Vec<Kept>,
    has_more: bool,
}

impl HandedOver {
    /// `kind` is what the work is, in the plural, such as "open cards".
    pub fn new(kind: &'static str) -> Self {
        Self { kind, count: 0, kept: Vec::new(), has_more: false }
    }

    /// Counts a record that is about to be handed over. If this is false the call has done its
    /// share: stop, and the caller is told to call again.
    #[must_use]
    pub fn take_one(&mut self) -> bool {
        if self.count == HandOver::AT_ONCE {
            self.has_more = true;
            return false;
        }
        self.count += 1;
        true
    }

    /// Notes a record that a rule keeps from the successor, with a sentence that says why.
    pub fn keep<T>(&mut self, id: Id<T>, title: &str, reason: impl Into<String>) {
        self.kept.push(Kept {
            kind: self.kind,
            id: Id::from_uuid(id.uuid()),
            title: title.into(),
            reason: reason.into(),
        });
    }
}

#[input]
struct Succession {
    from_user_id: UserId,
    to_user_id: UserId,
}

#[output]
#[derive(Default)]
struct Report {
    handed_over: Vec<Tally>,
    /// The first 30 records that the successor is not allowed to take over.
    not_handed_over: Vec<Kept>,
    /// The work that is still assigned to the person.
    remaining: Vec<Tally>,
    /// True if there was too much for one call. Call again.
    has_more: bool,
}

#[output]
struct Tally {
    kind: &'static str,
    count: i64,
}

#[output]
struct Kept {
    kind: &'static str,
    id: Id<()>,
    title: String,
    reason: String,
}

/// Gives all of a person's open work in the area to another member, even after they were disabled
/// or removed. Work that this member may not take over is not moved, and is listed with the reason:
/// call again with someone else. Past decisions remain valid.
// It is open-world because a turn to sign comes with a link that needs no sign-in.
#[tool(title = "Hand over work", role = Admin, list = Member, confirm = false,
       read_only = false, destructive = true, idempotent = true, open_world = true)]
async fn area_member_hand_over(area: &mut Area<Write>, input: Succession) -> Result<Report> {
    if input.from_user_id == input.to_user_id {
        refuse!(InvalidArguments, "`fromUserId` and `toUserId` are the same. Name two people.");
    }
    let Some(from) = area.person(input.from_user_id).await? else {
        refuse!(NotFound, "No user has this `fromUserId`. See `list_member_query`.");
    };
    // Before the successor is judged, who need not be in the areas where the leaver holds nothing.
    if open_work(area, from.id).await?.is_empty() {
        area.forewarn("They have no open work in this area.");
        return Ok(Report::default());
    }
    let to = successor(area, input.to_user_id).await?;

    let hand_over = HandOver { from, to };
    let mut report = Report::default();
    for HandedOver { kind, count, kept, has_more } in area.emit(&hand_over).await? {
        if count > 0 {
            report.handed_over.push(Tally { kind, count: count.into() });
        }
        report.not_handed_over.extend(kept);
        report.has_more |= has_more;
    }
    report.not_handed_over.truncate(MAX_EXPLAINED);
    let remaining = open_work(area, hand_over.from.id).await?;
    let tally = |work: &OpenWork| Tally { kind: work.kind, count: work.count };
    report.remaining = remaining.iter().map(tally).collect();

    if report.handed_over.is_empty() {
        for work in &remaining {
            area.forewarn_and_advise(work.sentence(&hand_over.from.name), work.advice);
        }
        for sentence in sentences(&hand_over, &report, &[]) {
            area.forewarn(sentence);
        }
        return Ok(report);
    }
    // The yes is also to what stays behind, so the question must not cut that off.
    for sentence in sentences(&hand_over, &report, &remaining) {
        area.require_consent(sentence);
    }
    tell_successor(area, &hand_over, &report.handed_over).await?;
    Ok(report)
}

async fn successor(area: &mut Area<Read>, id: UserId) -> Result<Person> {
    let Some(person) = area.person(id).await?.filter(|person| person.role.is_some()) else {
        refuse!(NotFound, "The successor is not in this area, or is disabled. Name a member.");
    };
    let name = &person.name;
    if person.is_service_user() {
        refuse!("{name:?} cannot take over a person's work. Name a person.");
    }
    if person.invited {
        refuse!("{name:?} has not accepted their invitation yet. Wait, or name someone else.");
    }
    if person.role == Some(Role::Viewer) {
        refuse!("{name:?} is a viewer, and cannot take over work. Name a member or an admin.");
    }
    Ok(person)
}

fn sentences(hand_over: &HandOver, report: &Report, remaining: &[OpenWork]) -> Vec<String> {
    let HandOver { from, to } = hand_over;
    let mut sentences = Vec::new();
    if !report.handed_over.is_empty() {
        let kinds: Vec<_> =
            report.handed_over.iter().map(|it| format!("{} ({})", it.kind, it.count)).collect();
        sentences.push(format!(
            "{:?} takes over from {:?}: {}.",
            to.name,
            from.name,
            kinds.join(", ")
        ));
    }
    if report.has_more {
        sentences.push("There is more than one call hands over. Call again for the rest.".into());
    }
    for work in remaining {
        sentences.push(work.sentence(&from.name));
    }
    for Kept { title, reason, .. } in &report.not_handed_over {
        sentences.push(format!("{title:?} is not handed over. {reason}"));
    }
    sentences
}

async fn tell_successor(
    area: &mut Area<Write>,
    hand_over: &HandOver,
    handed_over: &[Tally],
) -> Result<()> {
    let HandOver { from, to } = hand_over;
    let place = area.name().await?;
    let mut mail = Mail::new(format!("You take over from {}", from.name)).paragraph(format!(
        "{} has handed you the open work of {} in {place}.",
        area.caller().name(),
        from.name
    ));
    for tally in handed_over {
        mail = mail.fact(areaway_web::label(tally.kind), tally.count.to_string());
    }
    mail.button("Open your inbox", "/inbox").notify(area, to.id).await
}
