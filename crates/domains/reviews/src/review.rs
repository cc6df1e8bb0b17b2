use std::fmt::Display;

use areaway_core::__private::inventory;
use areaway_core::host::QuotedColumn;
use areaway_documents::{Document, DocumentVersion};
use areaway_lists::prelude::*;

/// A review is one member's reading of one version of a document.
#[derive(List)]
#[list(managed, query = Role::Viewer, visible_with = document)]
#[list(query_note = "`comments` has the remarks. Start one with `review_request`.")]
pub(crate) struct Review {
    #[relation(inverse = "reviews", on_delete = cascade)]
    pub document: Ref<Document>,
    #[field(via = "document.title")]
    pub document_title: Option<String>,
    #[relation(on_delete = cascade)]
    pub version: Ref<DocumentVersion>,
    /// The version to give to `document_read`.
    #[field(via = "version.number")]
    pub version_number: Option<i64>,
    #[field(index)]
    pub reviewer_id: UserId,
    #[field(author)]
    pub requester_id: UserId,
    /// The requester's words to the reviewer.
    #[field(unfiltered)]
    pub note: Option<String>,
    #[field(default = ReviewStatus::Requested)]
    pub status: ReviewStatus,
    /// The reviewer's closing words.
    #[field(unfiltered)]
    pub comment: Option<String>,
    pub ended_at: Option<Timestamp>,
}

/// A review comment is a remark in a review, maybe on a passage.
#[derive(List)]
#[list(managed, query = Role::Viewer, visible_with = review)]
#[list(query_note = "Add one with `review_comment`.")]
pub(crate) struct ReviewComment {
    #[relation(inverse = "comments", on_delete = cascade)]
    pub review: Ref<Review>,
    #[field(author)]
    pub author_id: UserId,
    pub text: String,
    /// The passage that it is about.
    #[field(untrusted, unfiltered)]
    pub quote: Option<String>,
    pub page: Option<i64>,
}

inventory::submit!(QuotedColumn { table: "review_comments", column: "quote" });

#[choice]
pub(crate) enum ReviewStatus {
    Requested,
    Accepted,
    ChangesRequested,
    Cancelled,
}

/// The path of a review's page.
pub(crate) fn path(area: impl Display, review: Id<Review>) -> String {
    format!("/areas/{area}/reviews/{review}")
}

/// What the caller is to a review.
#[derive(Clone, Copy, Debug)]
enum Part {
    Reviewer,
    RequesterOrAdmin,
    Bystander,
}

/// Whether someone may take a review from one status to another, or why not.
fn may_end(from: ReviewStatus, to: ReviewStatus, part: Part) -> Result<(), &'static str> {
    match (from, to, part) {
        (ReviewStatus::Requested, ReviewStatus::Cancelled, Part::Bystander) => {
            Err("Only its requester, its reviewer or an admin may cancel a review.")
        }
        (ReviewStatus::Requested, ReviewStatus::Cancelled, _)
        | (ReviewStatus::Requested, _, Part::Reviewer) => Ok(()),
        (ReviewStatus::Requested, ..) => {
            Err("Only its reviewer completes a review. You can use `review_comment`.")
        }
        _ => Err("That is final; ask for another with `review_request`."),
    }
}

/// Ends a review, if the caller may.
pub(crate) async fn end(
    area: &mut Area<Write>,
    review: &Record<Review>,
    status: ReviewStatus,
    comment: Option<String>,
) -> Result<Record<Review>> {
    let part = match area.caller() {
        caller if caller.id() == review.reviewer_id => Part::Reviewer,
        caller if caller.id() == review.requester_id || caller.is(Role::Admin) => {
            Part::RequesterOrAdmin
        }
        _ => Part::Bystander,
    };
    if let Err(why) = may_end(review.status, status, part) {
        refuse!("This review's status is {}. {why}", review.status);
    }
    let ended = Review::STATUS.to(status).set(Review::ENDED_AT, area.now());
    area.update(review.id, ended.set(Review::COMMENT, comment)).await
}

impl Review {
    /// What is under review, as in `version 2 of "Lease"`.
    pub(crate) fn subject(&self) -> String {
        format!("version {} of \"{}\"", self.version_number.unwrap_or_default(), self.title())
    }

    pub(crate) fn title(&self) -> &str {
        self.document_title.as_deref().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::Part::*;
    use super::ReviewStatus::*;

    #[test]
    fn only_the_reviewer_completes_and_every_end_is_final() {
        for (from, to, part, allowed) in [
            (Requested, Accepted, Reviewer, true),
            (Requested, ChangesRequested, Reviewer, true),
            (Requested, Cancelled, Reviewer, true),
            (Requested, Cancelled, RequesterOrAdmin, true),
            (Requested, Accepted, RequesterOrAdmin, false),
            (Requested, ChangesRequested, Bystander, false),
            (Requested, Cancelled, Bystander, false),
            (Accepted, Cancelled, RequesterOrAdmin, false),
            (ChangesRequested, Accepted, Reviewer, false),
            (Cancelled, Accepted, Reviewer, false),
        ] {
            assert_eq!(super::may_end(from, to, part).is_ok(), allowed, "{from} {to} {part:?}");
        }
    }
}
