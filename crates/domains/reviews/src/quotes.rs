//! Keeps each remark on its passage when a version's file is read again.

use areaway_documents::host::{Place, Reread};
use areaway_lists::prelude::*;

use crate::review::{Review, ReviewComment};

#[subscribe]
async fn follow(area: &mut Area<Write>, event: &Reread) -> Result<()> {
    let on_version = ReviewComment::REVIEW.matches(Review::VERSION.equals(event.version));
    let placed = on_version.and(ReviewComment::PAGE.gte(1_i64));
    let comments = area.query(placed).order_by(ReviewComment::ID.asc()).all().await?;
    let place = |comment: &Record<ReviewComment>| Place {
        page: comment.page.unwrap_or(1) as usize,
        quote: comment.quote.clone(),
    };
    let places: Vec<_> = comments.iter().map(place).collect();
    if places.is_empty() {
        return Ok(());
    }
    let places = area.outside(format!("follow {places:?}"), event.follow(places))?;
    for (comment, Place { page, quote }) in comments.iter().zip(places) {
        let moved = ReviewComment::PAGE.to(i64::try_from(page)?).set(ReviewComment::QUOTE, quote);
        area.update(comment.id, moved).await?;
    }
    Ok(())
}
