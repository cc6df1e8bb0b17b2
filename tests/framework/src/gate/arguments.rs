//! Arguments as models send them.

use areaway_lists::prelude::*;
use areaway_testkit::{TestApp, Value, json};

use crate::fixture::lists::Colour;

#[input]
#[derive(serde::Serialize)]
struct Everything {
    #[garde(length(chars, max = 5))]
    text: Option<String>,
    /// A test.
    flag: Option<bool>,
    /// A test.
    whole: Option<i64>,
    /// A test.
    money: Option<Decimal>,
    /// A test.
    day: Option<Date>,
    /// A test.
    moment: Option<Timestamp>,
    /// A test.
    colour: Option<Colour>,
    some_id: Option<Id<()>>,
    email: Option<Email>,
    /// A test.
    #[garde(dive)]
    inner: Option<Vec<Inner>>,
}

#[input]
#[derive(serde::Serialize)]
struct Inner {
    #[garde(custom(is_even))]
    even_number: i64,
}

fn is_even(number: &i64, (): &()) -> garde::Result {
    if number % 2 == 0 { Ok(()) } else { Err(garde::Error::new("must be even")) }
}

/// Returns its arguments.
#[tool(
    title = "Echo",
    global = "a test",
    read_only = true,
    destructive = false,
    idempotent = true,
    open_world = false
)]
async fn echo(_: &mut Global<Read>, input: Everything) -> Result<Everything> {
    Ok(input)
}

#[tokio::test]
async fn imperfect_arguments_mean_what_clean_ones_do() {
    let client = TestApp::start().await.user("Ada").await;
    let id = "0195f2a1-7b3c-7def-8123-456789abcdef";
    let inner = json!({ "inner": [{ "evenNumber": 2 }] });

    for (sent, clean) in [
        (Value::Null, json!({})),
        (json!({ "inner": "[{\"evenNumber\": \"2\"}]" }), inner.clone()),
        (json!({ "inner": ["{\"evenNumber\": 2.0}"] }), inner),
        (json!({ "flag": "true", "whole": "10" }), json!({ "flag": true, "whole": 10 })),
        (json!({ "whole": 10.0, "money": 1200.5 }), json!({ "whole": 10, "money": "1200.50" })),
        (json!({ "text": "[1]" }), json!({ "text": "[1]" })),
        (json!({ "text": 12345 }), json!({ "text": "12345" })),
        (json!({ "text": "ééééé" }), json!({ "text": "ééééé" })),
        (json!({ "text": null, "flag": null, "inner": null }), json!({})),
        (json!({ "someId": "00000000-0000-0000-0000-000000000000" }), json!({})),
        (
            json!({ "flag": "", "whole": "", "money": "", "day": "", "colour": "", "someId": "", "inner": "" }),
            json!({}),
        ),
        (json!({ "text": "" }), json!({ "text": "" })),
        (json!({ "colour": "DARK_BLUE" }), json!({ "colour": "darkBlue" })),
        (json!({ "someId": format!(" {} ", id.to_uppercase()) }), json!({ "someId": id })),
        (json!({ "email": " Ada@Example.COM" }), json!({ "email": "ada@example.com" })),
        (json!({ "moment": "2026-03-04" }), json!({ "moment": "2026-03-04T00:00:00Z" })),
        (json!({ "moment": "2026-03-04T09:30" }), json!({ "moment": "2026-03-04T09:30:00Z" })),
        (
            json!({ "moment": "2026-03-04T09:30:00+02:00" }),
            json!({ "moment": "2026-03-04T07:30:00Z" }),
        ),
        (json!({ "day": "2026-03-04T00:00:00Z" }), json!({ "day": "2026-03-04" })),
    ] {
        assert_eq!(client.call("echo", sent.clone()).await, clean, "{sent}");
    }
    let bare = client.rpc("tools/call", json!({ "name": "echo" })).await.unwrap();
    assert_eq!(bare["structuredContent"], json!({}));
}

#[tokio::test]
async fn what_is_ambiguous_or_would_be_lost_is_refused_with_the_form_wanted() {
    let client = TestApp::start().await.user("Ada").await;
    let deep = format!("{}{}", "[".repeat(40), "]".repeat(40));

    for (sent, cause) in [
        (json!({ "day": "03/04/2026" }), "day: must be a date in the form YYYY-MM-DD"),
        (json!({ "day": "2026-03-04T19:00:00-05:00" }), "YYYY-MM-DD"),
        (json!({ "day": "2026-02-30" }), "YYYY-MM-DD"),
        (json!({ "day": "2026-03-04T09:30:00Z" }), "YYYY-MM-DD"),
        (json!({ "moment": "03/04/2026" }), "moment: must be a timestamp such as"),
        (json!({ "whole": "1,200" }), "whole: must be a whole number such as 1200"),
        (json!({ "whole": 10.5 }), "whole number"),
        (json!({ "whole": 1e19 }), "whole number"),
        (json!({ "money": "1,200" }), "money: must be a decimal such as \"1200.50\""),
        (json!({ "money": 0.1 + 0.2 }), "in a string"),
        (json!({ "flag": "yes" }), "true or false"),
        (json!({ "text": "a\0" }), "NUL"),
        (json!({ "text": "abcdef" }), "at most 5 characters"),
        (json!({ "inner": "[{" }), "not valid JSON"),
        (json!({ "inner": deep }), "json_depth = 32"),
        (json!({ "inner": [{}] }), "inner[0].evenNumber: is required"),
        (json!({ "inner": [{ "evenNumber": 2, "odd": 1 }] }), "inner[0].odd: unknown key"),
    ] {
        let told = client.fail("echo", sent.clone()).await;
        assert!(told.contains(cause), "{sent}: {told}");
    }
}

#[tokio::test]
async fn every_problem_is_told_at_once() {
    let client = TestApp::start().await.user("Ada").await;
    let sent = json!({ "some_id": 1, "flag": 3, "inner": [{ "evenNumber": 3 }] });

    insta::assert_snapshot!(client.fail("echo", sent).await, @"
    Invalid arguments; correct these and call again:
    - some_id: unknown key; the nearest is `someId`. Valid keys: text, flag, whole, money, day, moment, colour, someId, email, inner
    - flag: must be true or false
    - inner[0].evenNumber: must be even
    ");
}
