//! What a tool's author writes: which upstream, and which request.

use std::marker::PhantomData;

use areaway_core::{Destroy, Error, Handle, Read, Remote, Result, Write};
use reqwest::Method;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::parts::Parts;
use crate::service::Upstreams;
use crate::{Reply, exchange};

/// An HTTP API that the operator configures under `[upstreams.NAME]`.
///
/// Each method takes a path such as `/invoices/{id}`, which is added to the base URL.
#[derive(Clone, Copy, Debug)]
pub struct Upstream(&'static str);

impl Upstream {
    /// The upstream that has this name in the configuration.
    pub const fn named(name: &'static str) -> Self {
        Self(name)
    }

    /// The upstream's own id for the call's area, which only the operator can set.
    pub fn tenant<M>(self, remote: &Remote<M>) -> Result<String> {
        let area = remote.session().area().unwrap_or_default();
        Ok(remote.service::<Upstreams>()?.find(self.0, area)?.1.to_owned())
    }

    /// A GET, which is sent even in a dry run and may be retried.
    pub fn get(self, path: &'static str) -> Request<Read> {
        self.request(Method::GET, path)
    }

    /// A POST, which is never retried. A read-only tool cannot send one:
    ///
    /// ```compile_fail,E0308
    /// # use areaway_upstream::prelude::*;
    /// async fn pay(remote: &mut Remote<Read>) -> Result<Reply> {
    ///     Upstream::named("billing").post("/payments").send(remote).await
    /// }
    /// ```
    pub fn post(self, path: &'static str) -> Request<Write> {
        self.request(Method::POST, path)
    }

    /// A PUT, which may be retried.
    pub fn put(self, path: &'static str) -> Request<Write> {
        self.request(Method::PUT, path)
    }

    /// A PATCH, which is never retried.
    pub fn patch(self, path: &'static str) -> Request<Write> {
        self.request(Method::PATCH, path)
    }

    /// A DELETE, which may be retried. Only a destructive tool can send one:
    ///
    /// ```compile_fail,E0308
    /// # use areaway_upstream::prelude::*;
    /// async fn purge(remote: &mut Remote<Write>) -> Result<Reply> {
    ///     Upstream::named("billing").delete("/invoices").send(remote).await
    /// }
    /// ```
    pub fn delete(self, path: &'static str) -> Request<Destroy> {
        self.request(Method::DELETE, path)
    }

    /// A POST that changes nothing, such as a search. It is treated as a GET is.
    pub fn post_to_read(self, path: &'static str) -> Request<Read> {
        let mut request = self.request(Method::POST, path);
        request.0.changes = false;
        request
    }

    fn request<M>(self, method: Method, template: &'static str) -> Request<M> {
        Request(Parts::new(self.0, method, template), PhantomData)
    }
}

/// A request that takes a `Remote<M>`, or a stronger handle, to send.
///
/// Names are fixed in the code and values are encoded, so an argument cannot change where it
/// goes. A value of `None` is left out.
#[must_use = "a request does nothing until it is sent"]
pub struct Request<M>(Parts, PhantomData<fn() -> M>);

impl<M> Request<M> {
    /// Fills in the path's `{name}`. A value that would leave its segment is refused.
    pub fn path(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.0.add_path(name, value);
        self
    }

    /// Adds a query parameter, once for each item of a list.
    pub fn query(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.0.add_query(name, value);
        self
    }

    /// Adds a list as one query parameter, with `between` between its items.
    pub fn query_joined(
        mut self,
        name: &'static str,
        values: impl Serialize,
        between: &'static str,
    ) -> Self {
        self.0.add_joined_query(name, values, between);
        self
    }

    /// Adds a header. It cannot replace the credentials, or one that the operator has set.
    pub fn header(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.0.add_header(name, value);
        self
    }

    /// Sets the whole body.
    pub fn body(mut self, value: impl Serialize) -> Self {
        self.0.set_body(value);
        self
    }

    /// Sets one property of the body, which is an object.
    pub fn field(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.0.add_field(name, value);
        self
    }

    /// Sets one property of a JSON body that can be cleared: `Some(None)` is sent as null.
    pub fn nullable_field<T: Serialize>(
        mut self,
        name: &'static str,
        value: Option<Option<T>>,
    ) -> Self {
        self.0.add_nullable_field(name, value);
        self
    }

    /// Sends the body as another type than `application/json`: a kind of JSON, or
    /// `application/x-www-form-urlencoded`.
    pub fn media_type(mut self, media_type: &'static str) -> Self {
        self.0.media_type = Some(media_type.into());
        self
    }

    /// Sends it, and gives the answer in a form that a tool can return.
    ///
    /// Any status but 2xx is an error that tells a model what to do. So is a changing request in
    /// a dry run, which the gate then shows: pass errors on with `?`.
    pub async fn send(self, remote: &mut Remote<M>) -> Result<Reply> {
        let limit = remote.limits().result_bytes;
        exchange::run(self.0, remote).await?.into_reply(limit)
    }

    /// Sends it as [`send`](Self::send) does, and reads the answer as a `T`.
    pub async fn fetch<T: DeserializeOwned>(self, remote: &mut Remote<M>) -> Result<T> {
        let body = exchange::run(self.0, remote).await?.into_body()?;
        // serde's own message would put the upstream's data into the log.
        serde_json::from_str(&body).map_err(|error| {
            let wanted = std::any::type_name::<T>();
            let line = error.line();
            let column = error.column();
            Error::internal(format!("an upstream's answer is no {wanted}, at {line}:{column}"))
        })
    }
}
