//! The requester's tools.

use areaway_cards::host::{self, ask};
use areaway_documents::{Document, version_of};
use areaway_lists::prelude::*;
use areaway_mail::Mail;

use crate::review::{NewReview, Review, ReviewStatus, end, path};
use crate::sight::audience;

#[input]
struct Request {
    document_id: Id<Document>,
    /// A userId from `list_member_query`.
    reviewer_id: UserId,
    /// What to look at.
    #[garde(length(chars, max = 2000))]
    note: Option<String>,
}

/// Asks another member to review a document's latest version, and emails them. It replaces their
/// open review of an older version. A review is advice: it approves nothing and moves no card. They
/// answer with `review_comment` and `review_complete`.
#[tool(title = "Request review", role = Member, list = Review,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn review_request(area: &mut Area<Write>, input: Request) -> Result<Record<Review>> {
    let Request { document_id, reviewer_id, note } = input;
    let document = area.get(document_id).await?;
    let version = version_of(area, &document, None).await?;
    match area.person(reviewer_id).await?.and_then(|person| person.role) {
        _ if reviewer_id == area.caller().id() => {
            refuse!(InvalidArguments, "Name a reviewer other than yourself.")
        }
        None => {
            refuse!(InvalidArguments, "`reviewerId` must be the userId of a member of this area.")
        }
        Some(Role::Viewer) => refuse!("That person is a viewer, and cannot review. Name a member."),
        Some(_) => {}
    }
    let theirs = Review::DOCUMENT.equals(document.id).and(Review::REVIEWER_ID.equals(reviewer_id));
    let open = theirs.and(Review::STATUS.equals(ReviewStatus::Requested));
    if let Some(open) = area.query(open).first().await? {
        if open.version == version.id {
            refuse!(
                "They have this version to review already ({}). See `review_comment`.",
                open.id
            );
        }
        let replaced = Review::STATUS.to(ReviewStatus::Cancelled).set(Review::ENDED_AT, area.now());
        area.update(open.id, replaced).await?;
    }
    let new = NewReview { document: document.id, version: version.id, reviewer_id };
    let note = note.filter(|note| !note.trim().is_empty());
    let review = area.create(new.with(Review::NOTE, note)).await?;
    if let Some(card) = document.card {
        ask(area, host::Request { id: review.id, card, user: reviewer_id }).await?;
    }
    let mail = Mail::new(format!("Please review: {}", review.title()))
        .paragraph(format!("{} asks you to review {}.", area.caller().name(), review.subject()))
        .quote(review.note.as_deref())
        .button("Read and comment", path(area.id(), review.id));
    mail.notify(area, reviewer_id).await?;
    Ok(review)
}

#[input]
struct Cancel {
    review_id: Id<Review>,
}

/// Cancels an open review permanently; its comments are not deleted. Its requester, its reviewer or
/// an admin may. To ask someone else, use `review_request`.
#[tool(title = "Cancel review", role = Member, list = Review, confirm = false,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn review_cancel(area: &mut Area<Write>, input: Cancel) -> Result<Record<Review>> {
    let review = area.get(input.review_id).await?;
    // Before the review ends, and with it the reviewer's sight of a confidential card.
    let told = audience(area, &review).await?;
    let review = end(area, &review, ReviewStatus::Cancelled, None).await?;
    let news = Mail::new(format!("Review cancelled: {}", review.title()))
        .paragraph(format!(
            "{} cancelled the review of {}.",
            area.caller().name(),
            review.subject()
        ))
        .button("Open the review", path(area.id(), review.id));
    for member in told {
        news.clone().notify(area, member).await?;
    }
    Ok(review)
}
