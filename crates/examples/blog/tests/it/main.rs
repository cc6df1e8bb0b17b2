//! The blog, through an MCP client.

use areaway_blog as _;
use areaway_testkit::{Client, TestApp, Value, json};

async fn create(client: &Client, list: &str, data: Value) -> Value {
    client.call(&format!("list_{list}_create"), json!({ "data": data })).await["item"]["id"].clone()
}

async fn author(app: &TestApp, name: &str) -> Client {
    let client = app.user(name).await;
    create(&client, "user", json!({ "name": name, "email": client.email() })).await;
    client
}

#[tokio::test]
async fn sweep() {
    let app = TestApp::builder().sweep().start().await;
    let ada = author(&app, "Ada").await;
    let me = ada.call("list_user_query", json!({})).await["items"][0]["id"].clone();
    ada.call("list_user_update", json!({ "where": { "id": me }, "data": { "name": "A" } })).await;
    let post = create(&ada, "post", json!({ "title": "Bread", "slug": "bread" })).await;
    ada.call("publishPost", json!({ "postId": post })).await;
    let comment = create(&ada, "comment", json!({ "text": "Hi", "postId": post })).await;
    let category = create(&ada, "category", json!({ "name": "Food" })).await;
    for (list, id, data) in [
        ("comment", comment, json!({ "approved": true })),
        ("post", post, json!({ "title": "Rye" })),
        ("category", category, json!({ "name": "Baking" })),
    ] {
        ada.call(&format!("list_{list}_query"), json!({})).await;
        ada.call(&format!("list_{list}_update"), json!({ "where": { "id": id }, "data": data }))
            .await;
        ada.call(&format!("list_{list}_delete"), json!({ "where": { "id": id } })).await;
    }
    app.assert_swept("blog");
    app.assert_annotations();
}

#[tokio::test]
async fn others_see_a_post_once_it_is_published_and_never_its_notes() {
    let app = TestApp::start().await;
    let (ada, bo) = (author(&app, "Ada").await, author(&app, "Bo").await);
    let data =
        json!({ "title": "Bread", "slug": "bread", "content": "Flour", "internalNotes": "Hm" });
    let post = create(&ada, "post", data).await;
    assert_eq!(bo.call("list_post_query", json!({})).await["items"], json!([]));

    let published = ada.call("publishPost", json!({ "postId": post })).await;

    assert_eq!(published["item"]["internalNotes"], "Hm");
    let seen = &bo.call("list_post_query", json!({})).await["items"][0];
    assert_eq!((&seen["excerpt"], seen.get("internalNotes")), (&json!("Flour"), None));
    assert!(seen["publishedAt"].is_string());
    let edit = json!({ "where": { "id": post }, "data": { "title": "Mine" } });
    assert!(bo.fail("list_post_update", edit).await.contains("Access denied"));
}

#[tokio::test]
async fn bare_curl_reads_posts_with_their_authors_and_approved_comments() {
    let app = TestApp::start().await;
    let (ada, bo) = (author(&app, "Ada").await, app.user("Bo").await);
    let post =
        create(&ada, "post", json!({ "title": "Bread", "slug": "b", "status": "published" })).await;
    create(&bo, "comment", json!({ "text": "Spam", "postId": post })).await;
    let kind =
        create(&bo, "comment", json!({ "text": "Nice", "post": { "connect": { "id": post } } }))
            .await;
    ada.call(
        "list_comment_update",
        json!({ "where": { "id": kind }, "data": { "approved": true } }),
    )
    .await;
    let body = json!({ "method": "tools/call", "params": { "name": "list_post_query", "arguments": {
        "where": { "status": { "equals": "published" } },
        "orderBy": { "createdAt": "desc" },
        "take": 10,
        "fields": {
            "title": true,
            "author": { "fields": { "name": true, "email": true } },
            "comments": {
                "fields": { "text": true },
                "where": { "approved": { "equals": true } },
                "take": 5,
                "count": true,
            },
        },
    } } });

    let answer: Value = bo.post().json(&body).send().await.unwrap().json().await.unwrap();

    let item = &answer["result"]["structuredContent"]["items"][0];
    assert_eq!((&item["title"], &item["author"]["email"]), (&json!("Bread"), &json!(ada.email())));
    assert_eq!(item["comments"], json!({ "items": [{ "id": kind, "text": "Nice" }], "count": 1 }));
}
