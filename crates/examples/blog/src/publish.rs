use areaway_lists::prelude::*;

use crate::lists::{Post, Status};

#[input]
struct Publish {
    post_id: Id<Post>,
}

/// Publishes one of your drafts, so that everyone sees it. It does not change the text: use
/// `list_post_update` for that.
#[tool(name = "publishPost", title = "Publish post", global = "one blog for everyone", list = Post,
       read_only = false, destructive = false, idempotent = true, open_world = false)]
async fn publish_post(global: &mut Global<Write>, input: Publish) -> Result<Record<Post>> {
    global.update(input.post_id, Post::STATUS.to(Status::Published)).await
}
