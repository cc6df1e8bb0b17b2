use areaway_cli::{Demo, Person, Result};
use serde_json::{Value, json};

async fn create(person: &Person, list: &str, data: Value) -> Result<Value> {
    let mut created = person.call(&format!("list_{list}_create"), json!({ "data": data })).await?;
    Ok(created["item"]["id"].take())
}

/// Seeds two made-up authors, each with a draft, a published post and two comments on it.
pub async fn demo(demo: Demo) -> Result<()> {
    let mut authors = Vec::new();
    for (name, email) in [("Ada Okafor", "ada@blog.example"), ("Bo Lindqvist", "bo@blog.example")] {
        let person = demo.person(name, email).await?;
        create(&person, "user", json!({ "name": name, "email": email })).await?;
        authors.push(person);
    }
    let craft = create(&authors[0], "category", json!({ "name": "Craft" })).await?;
    for (at, topic) in ["bread", "bicycles"].into_iter().enumerate() {
        let (author, reader) = (&authors[at], &authors[1 - at]);
        create(author, "category", json!({ "name": topic, "parentId": craft })).await?;
        let draft = json!({ "title": format!("More on {topic}"), "slug": format!("more-{topic}") });
        create(author, "post", draft).await?;
        let post = json!({
            "title": format!("A year of {topic}"),
            "slug": topic,
            "content": format!("Twelve months ago I knew nothing of {topic}. Here is what stuck."),
            "internalNotes": "Ask for the photos.",
        });
        let post = create(author, "post", post).await?;
        author.call("publishPost", json!({ "postId": post })).await?;
        create(reader, "comment", json!({ "text": "Too short.", "postId": post })).await?;
        let kind = create(reader, "comment", json!({ "text": "Thanks!", "postId": post })).await?;
        let approval = json!({ "where": { "id": kind }, "data": { "approved": true } });
        author.call("list_comment_update", approval).await?;
    }
    demo.show(&authors[0], "list_post_query", json!({ "fields": { "title": true, "author": {} } }));
    Ok(())
}
