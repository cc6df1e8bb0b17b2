//! The reviewer's tools, and their inbox.

use areaway_areas::{InboxItem, InboxWanted, OpenWork, WorkWanted};
use areaway_cards::{Card, inbox_item};
use areaway_documents::host::find_passage;
use areaway_documents::{Document, page_texts};
use areaway_lists::prelude::*;
use areaway_mail::Mail;

use crate::review::{NewReviewComment, Review, ReviewComment, ReviewStatus, end, path};
use crate::sight::audience;

/// Keeps the mail short.
const MAILED_COMMENTS: u32 = 20;

#[input]
struct Remark {
    review_id: Id<Review>,
    #[garde(length(chars, min = 1, max = 10_000))]
    text: String,
    /// The passage that it is about, word for word from `document_read`.
    #[garde(length(chars, max = 2000))]
    quote: Option<String>,
    /// Default: the first page that has the quote.
    #[garde(range(min = 1))]
    page: Option<u32>,
}

/// Adds a remark or a reply to a review, on a quoted passage if you like. Any member who sees the
/// review may. It changes no text, and sends no email: `review_complete` does.
#[tool(title = "Comment in review", role = Member, list = ReviewComment,
       read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn review_comment(area: &mut Area<Write>, input: Remark) -> Result<Record<ReviewComment>> {
    let review = area.get(input.review_id).await?;
    if review.status == ReviewStatus::Cancelled {
        refuse!("This review is cancelled. Ask for another with `review_request`.");
    }
    if input.text.trim().is_empty() {
        refuse!(InvalidArguments, "`text` must hold the remark.");
    }
    let quote = input.quote.filter(|quote| !quote.trim().is_empty());
    let page = locate(area, &review, quote.as_deref(), input.page).await?;
    let new = NewReviewComment { review: review.id, text: input.text };
    area.create(new.with(ReviewComment::QUOTE, quote).with(ReviewComment::PAGE, page)).await
}

/// The page of a remark. A quote must really be in the version, and on the page if one is given.
async fn locate(
    area: &mut Area<Read>,
    review: &Review,
    quote: Option<&str>,
    page: Option<u32>,
) -> Result<Option<i64>> {
    let version = area.get(review.version).await?;
    let number = version.number;
    let count = version.page_count;
    // A scan has pages, but they were not counted.
    if count > 0 && page.is_some_and(|page| i64::from(page) > count) {
        refuse!(InvalidArguments, "`page` is past the end: version {number} ends on page {count}.");
    }
    let Some(quote) = quote else { return Ok(page.map(i64::from)) };
    let pages = page_texts(area, &version).await?;
    let from_here = |page: &u32| pages.get(*page as usize - 1..).unwrap_or_default();
    if let Some(page) = page.filter(|page| find_passage(from_here(page), quote) == Some(1)) {
        return Ok(Some(page.into()));
    }
    match (find_passage(&pages, quote), page) {
        (Some(found), None) => Ok(Some(found.try_into()?)),
        (Some(found), Some(page)) => {
            refuse!(InvalidArguments, "`quote` starts on page {found}, not on page {page}.")
        }
        (None, _) => refuse!(
            InvalidArguments,
            "`quote` is not in version {number}, which this review is of. Copy it from \
             `document_read` with that version, or leave it out."
        ),
    }
}

#[choice]
enum Outcome {
    Accepted,
    ChangesRequested,
}

#[input]
struct Complete {
    /// The id of a review in `area_inbox`.
    review_id: Id<Review>,
    /// To ask for changes, say which in `comment` or in earlier remarks.
    outcome: Outcome,
    /// Closing words.
    #[garde(length(chars, max = 10_000))]
    comment: Option<String>,
}

/// Ends a review that you were asked for, and emails the requester your outcome and the comments.
/// It is final, so add remarks with `review_comment` first. `list_review_query` gives the document
/// and version to read.
#[tool(title = "Complete review", role = Member, list = Review, confirm = false,
       read_only = false, destructive = true, idempotent = true, open_world = false)]
async fn review_complete(area: &mut Area<Write>, input: Complete) -> Result<Record<Review>> {
    let (status, heading, verb) = match input.outcome {
        Outcome::Accepted => (ReviewStatus::Accepted, "Accepted", "accepts"),
        Outcome::ChangesRequested => {
            (ReviewStatus::ChangesRequested, "Changes requested", "asks for changes to")
        }
    };
    let review = area.get(input.review_id).await?;
    let comment = input.comment.filter(|comment| !comment.trim().is_empty());
    let review = end(area, &review, status, comment).await?;
    let theirs = ReviewComment::AUTHOR_ID.equals(review.reviewer_id);
    let theirs = theirs.and(ReviewComment::REVIEW.equals(review.id));
    let remarks = area.query(theirs).page(MAILED_COMMENTS).await?;
    if status == ReviewStatus::ChangesRequested
        && review.comment.is_none()
        && remarks.items.is_empty()
    {
        refuse!(
            InvalidArguments,
            "Say which changes you want, in `comment` or with `review_comment`."
        );
    }
    let mut mail = Mail::new(format!("{heading}: {}", review.title()))
        .paragraph(format!("{} {verb} {}.", area.caller().name(), review.subject()))
        .quote(review.comment.as_deref());
    for remark in &remarks.items {
        let place = match (&remark.quote, remark.page) {
            (Some(quote), Some(page)) => format!("On \"{quote}\", page {page}:"),
            (_, Some(page)) => format!("On page {page}:"),
            (_, None) => "On the whole:".into(),
        };
        mail = mail.paragraph(place).quote(Some(&remark.text));
    }
    if remarks.has_more {
        mail = mail.paragraph("There are more comments on the review's page.");
    }
    let mail = mail.button("Open the review", path(area.id(), review.id));
    for member in audience(area, &review).await? {
        mail.clone().notify(area, member).await?;
    }
    Ok(review)
}

#[subscribe]
async fn to_review(area: &mut Area<Read>, wanted: &InboxWanted) -> Result<Vec<InboxItem>> {
    let mine = Review::REVIEWER_ID.equals(area.caller().id());
    let open = mine.and(Review::STATUS.equals(ReviewStatus::Requested));
    let reviews = area.query(open).take(wanted.limit).all().await?;
    let ids = reviews.iter().map(|review| review.document);
    let documents = area.query(Document::ID.is_in(ids)).all().await?;
    let ids = documents.iter().filter_map(|document| document.card);
    let cards = area.query(Card::ID.is_in(ids)).all().await?;
    let item = |review: &Record<Review>| {
        let document = documents.iter().find(|document| document.id == review.document);
        let card = cards.iter().find(|card| document.is_some_and(|it| it.card == Some(card.id)));
        let id = review.id;
        let since = review.created_at;
        let tool = "review_complete";
        let mut item = match card {
            Some(card) => inbox_item(card, "review", id, since, tool),
            None => InboxItem::new("review", id, "", since, tool),
        };
        item.title = review.title().into();
        item.with_page(path(area.id(), id))
    };
    Ok(reviews.iter().map(item).collect())
}

#[subscribe]
async fn left_behind(area: &mut Area<Read>, wanted: &WorkWanted) -> Result<OpenWork> {
    let theirs = Review::REVIEWER_ID.equals(wanted.user);
    let open = theirs.and(Review::STATUS.equals(ReviewStatus::Requested));
    let reviews = area.query(open.clone()).take(WorkWanted::NAMED).all().await?;
    Ok(OpenWork {
        kind: "open reviews",
        count: area.query(open).count().await?,
        titles: reviews.iter().map(|review| review.title().into()).collect(),
        advice: "End them with `review_cancel`.",
    })
}
