//! One axum handler that knows one shape of `list_contact_query`, and no MCP library.

use anyhow::Result;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::database::{Contact, Pool, as_member, contacts};

#[derive(Deserialize)]
struct Message {
    id: u64,
    params: Params,
}

#[derive(Deserialize)]
struct Params {
    arguments: Arguments,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    area_id: Uuid,
    r#where: Filter,
    take: u8,
}

#[derive(Deserialize)]
struct Filter {
    name: Prefix,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Prefix {
    starts_with: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    items: Vec<Contact>,
    has_more: bool,
}

pub(crate) fn router(pool: Pool) -> Router {
    Router::new().route("/api/mcp", post(answer)).with_state(pool)
}

async fn answer(
    State(pool): State<Pool>,
    headers: HeaderMap,
    Json(call): Json<Message>,
) -> Response {
    match query(&pool, &headers, call).await {
        Ok(body) => ([(CONTENT_TYPE, "application/json")], body).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

async fn query(pool: &Pool, headers: &HeaderMap, call: Message) -> Result<String> {
    let (id, Arguments { area_id, r#where, take }) = (call.id, call.params.arguments);
    let mut connection = as_member(pool, headers, area_id).await?;
    let prefix = r#where.name.starts_with;
    let mut items = contacts(&mut connection, area_id, &prefix, i64::from(take) + 1).await?;
    let has_more = items.len() > take.into();
    items.truncate(take.into());
    let page = serde_json::to_string(&Page { items, has_more })?;
    let text = serde_json::to_string(&page)?;
    let result =
        format!(r#"{{"content":[{{"type":"text","text":{text}}}],"structuredContent":{page}}}"#);
    Ok(format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#))
}
