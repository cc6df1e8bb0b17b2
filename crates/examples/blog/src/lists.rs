use areaway_core::Attributes;
use areaway_lists::prelude::*;

/// A user is an author. Create your own, with your sign-in email address, before you post.
#[derive(List)]
#[list(global = "one blog for everyone", table = "blog_users", before_write = own_address)]
#[list(query = Anyone, create = Anyone, update = oneself)]
pub(crate) struct User {
    name: String,
    #[field(unique, fixed)]
    email: Email,
}

/// A post is an article. Until it is published only its author sees it.
#[derive(List)]
#[list(global = "one blog for everyone", before_write = sign)]
#[list(query = published_or_own, create = Anyone, update = own_posts, delete = own_posts)]
pub(crate) struct Post {
    #[garde(length(chars, min = 1, max = 200))]
    title: String,
    /// The post's name in URLs.
    #[field(unique)]
    #[garde(pattern("^[a-z0-9-]+$"))]
    slug: String,
    content: Option<String>,
    #[field(default = Status::Draft)]
    status: Status,
    #[field(managed)]
    published_at: Option<Timestamp>,
    /// You, which is also the default.
    #[field(fixed)]
    #[relation(inverse = "posts")]
    author: Option<Ref<User>>,
    #[field(computed = excerpt)]
    excerpt: Option<String>,
    /// Only the author reads these.
    #[field(read = is_author)]
    internal_notes: Option<String>,
}

#[choice]
pub(crate) enum Status {
    Draft,
    Published,
}

/// A comment is a reader's remark on a post, which the post's author can approve.
#[derive(List)]
#[list(global = "one blog for everyone", visible_with = post)]
#[list(query = Anyone, create = Anyone, update = on_own_posts, delete = on_own_posts)]
struct Comment {
    #[field(fixed)]
    #[garde(length(chars, min = 1, max = 2000))]
    text: String,
    #[field(default = false, create = |_: &Caller| false)]
    approved: bool,
    #[field(fixed)]
    #[relation(inverse = "comments", on_delete = cascade)]
    post: Ref<Post>,
}

/// A category is a topic, which may lie within another.
#[derive(List)]
#[list(global = "one blog for everyone")]
#[list(query = Anyone, create = Anyone, update = Anyone, delete = Anyone)]
struct Category {
    #[field(unique_among = parent)]
    name: String,
    #[relation(inverse = "children", on_delete = clear)]
    parent: Option<Ref<Category>>,
}

/// Gives the rules below the caller's own `User`, if they have one.
#[attributes]
async fn as_author(global: &mut Global<Read>) -> Result<Attributes> {
    let email = global.caller().email().unwrap_or_default().to_owned();
    let user = global.query(User::EMAIL.is_like(&email)).first().await?;
    Ok(user.into_iter().map(|user| ("author".into(), user.id.to_string().into())).collect())
}

fn author_id(caller: &Caller) -> Option<Id<User>> {
    caller.attribute("author")?.as_str()?.parse().ok()
}

fn oneself(caller: &Caller) -> Filter<User> {
    User::ID.is_in(author_id(caller))
}

fn own_posts(caller: &Caller) -> Filter<Post> {
    Post::AUTHOR.is_in(author_id(caller))
}

fn published_or_own(caller: &Caller) -> Filter<Post> {
    Post::STATUS.equals(Status::Published).or(own_posts(caller))
}

fn on_own_posts(caller: &Caller) -> Filter<Comment> {
    Comment::POST.matches(own_posts(caller))
}

fn is_author(caller: &Caller, post: &Record<Post>) -> bool {
    post.author.is_some() && post.author == author_id(caller)
}

fn excerpt(post: &Record<Post>) -> Option<String> {
    Some(post.content.as_ref()?.chars().take(100).collect())
}

async fn own_address(global: &mut Global<Write>, user: &mut Draft<User>) -> Result<()> {
    if user.get(User::EMAIL).as_ref().map(Email::as_str) != global.caller().email() {
        refuse!(Denied, "The email must be the one that you are signed in with.");
    }
    Ok(())
}

async fn sign(global: &mut Global<Write>, post: &mut Draft<Post>) -> Result<()> {
    let Some(me) = author_id(global.caller()) else {
        refuse!("You are not an author yet. Call `list_user_create` first.");
    };
    if post.get(Post::AUTHOR).is_some_and(|author| author != me) {
        refuse!(Denied, "You can post only as yourself. Leave the author out.");
    }
    post.set(Post::AUTHOR, me);
    if post.changes(Post::STATUS) {
        let published = post.get(Post::STATUS) == Some(Status::Published);
        post.set(Post::PUBLISHED_AT, published.then(|| global.now()));
    }
    Ok(())
}
