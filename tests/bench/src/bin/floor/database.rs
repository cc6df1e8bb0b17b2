//! The floors' queries, in plain diesel.

use anyhow::{Context, Result};
use axum::http::HeaderMap;
use diesel::prelude::*;
use diesel_async::pooled_connection::deadpool::{self, Object};
use diesel_async::pooled_connection::{
    AsyncDieselConnectionManager, ManagerConfig, RecyclingMethod,
};
use diesel_async::{AsyncPgConnection, RunQueryDsl, SimpleAsyncConnection};
use jiff::Timestamp;
use serde::Serialize;
use uuid::Uuid;

pub(crate) type Pool = deadpool::Pool<AsyncPgConnection>;

diesel::table! {
    members (area_id, user_id) {
        area_id -> Uuid,
        user_id -> Uuid,
        role -> Text,
        status -> Text,
    }
}

diesel::table! {
    contacts (area_id, id) {
        area_id -> Uuid,
        id -> Uuid,
        name -> Text,
        name_fold -> Text,
        email -> Nullable<Text>,
        kind -> Text,
        phone -> Nullable<Text>,
        notes -> Nullable<Text>,
        created_at -> Timestamptz,
        updated_at -> Timestamptz,
    }
}

#[derive(Queryable, Selectable, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Contact {
    id: Uuid,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    email: Option<String>,
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    phone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<String>,
    created_at: Timestamp,
    updated_at: Timestamp,
}

pub(crate) fn pool(url: &str) -> Result<Pool> {
    let mut config = ManagerConfig::default();
    config.recycling_method = RecyclingMethod::Fast;
    let manager = AsyncDieselConnectionManager::new_with_config(url, config);
    Ok(Pool::builder(manager).max_size(16).build()?)
}

/// A connection, once the user is known to be a member of the area.
pub(crate) async fn as_member(
    pool: &Pool,
    headers: &HeaderMap,
    area: Uuid,
) -> Result<Object<AsyncPgConnection>> {
    let user: Uuid = headers.get("x-bench-user").context("no user")?.to_str()?.parse()?;
    let mut connection = pool.get().await?;
    let member = members::table.find((area, user)).filter(members::status.eq("active"));
    member.select(members::role).get_result::<String>(&mut connection).await?;
    Ok(connection)
}

pub(crate) async fn contacts(
    connection: &mut AsyncPgConnection,
    area: Uuid,
    prefix: &str,
    limit: i64,
) -> Result<Vec<Contact>> {
    let from = prefix.to_lowercase();
    let until = format!("{from}{}", char::MAX);
    let select = contacts::table
        .filter(contacts::area_id.eq(area))
        .filter(contacts::name_fold.ge(from).and(contacts::name_fold.lt(until)))
        .order((contacts::name_fold, contacts::id))
        .limit(limit)
        .select(Contact::as_select());
    connection.batch_execute(&format!("BEGIN; SET LOCAL areaway.area = '{area}'")).await?;
    let found = select.load(connection).await;
    connection.batch_execute("COMMIT").await?;
    Ok(found?)
}
