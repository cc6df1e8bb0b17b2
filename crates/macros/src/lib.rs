//! The attributes and derives of Areaway. Use them through `areaway-core` and `areaway-lists`:
//! their options are promised, and the code that they write is not.

mod boxed;
mod handler;
mod job;
mod list;
mod primitive;
mod reaction;
mod shape;
mod tool;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Registers an async function as a tool. Its doc comment is the description.
///
/// The function takes a handle and, unless the tool has no arguments, one [`macro@input`] type.
///
/// | Option | Meaning |
/// |---|---|
/// | `title = "…"` | Required. The name that people see. |
/// | `read_only`, `destructive`, `idempotent`, `open_world` | Required, each `true` or `false`. |
/// | `role = Member` | The lowest role that may call it. Required unless the tool is global. |
/// | `global = "…"` | Why the tool belongs to no area. Its handle is then `Global`. |
/// | `scopes = ["…"]` | In place of `mcp:read` or `mcp:write`. `[]` opens it to any token. |
/// | `confirm = true`, `false` or `"required"` | Whether to ask first. Defaults to `destructive`. With `true`, a call that can be undone asks only a client that has forms. |
/// | `list = Post` | Takes that list's scopes, and vanishes with it. |
/// | `undoable = true` | Its audit events can be undone. |
/// | `audit = [invoice_id]` | For a write to an upstream: the fields of the input that its audit events record. |
/// | `self_service = true` | Offered only where people may create areas. |
/// | `name = "…"` | In place of the function's name. |
#[proc_macro_attribute]
pub fn tool(options: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as syn::ItemFn);
    beside(&function, tool::expand(options.into(), &function))
}

/// Registers an async function as a resource template. Its doc comment is the description.
///
/// The function takes a `Read` handle and an [`macro@input`] type with a field for each of the URI's
/// variables but `areaId`. It returns a record or an [`macro@output`] type, which is sent as JSON.
///
/// | Option | Meaning |
/// |---|---|
/// | `uri = "areaway://{areaId}/orders/{orderId}"` | Required. A variable stands for one segment. |
/// | `mime_type = "text/plain"` | The function then returns a `String` or a `Vec<u8>`. |
/// | `tools = ["list_order_query"]` | The tools that give the same data. It exists only for a caller who is offered them all, and needs their scopes too. |
/// | `complete(order_id = f)` | `async fn(handle, Completion) -> Result<Vec<String>>` suggests values for a field. |
/// | `title`, `role`, `global`, `scopes`, `name` | As for a [`macro@tool`]. |
#[proc_macro_attribute]
pub fn resource(options: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as syn::ItemFn);
    beside(&function, primitive::expand(primitive::Kind::Resource, options.into(), &function))
}

/// Registers an async function as a prompt, which clients offer as a command. Its doc comment is
/// the description.
///
/// The function takes a `Read` handle and perhaps an [`macro@input`] type, and returns a `String` or
/// a `Vec<Content>`. A model takes that as the person's own words, so put no text from records or
/// documents in it: name the tools that give them, and list those under `tools`.
///
/// The options are those of a [`macro@resource`], without `uri` and `mime_type`.
#[proc_macro_attribute]
pub fn prompt(options: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as syn::ItemFn);
    beside(&function, primitive::expand(primitive::Kind::Prompt, options.into(), &function))
}

/// Makes a struct a tool's arguments: one type gives the schema and the validation.
///
/// Doc comments become descriptions, names become camelCase, and `#[garde(…)]` states the rules.
/// Null counts as absent, except in an `Option<Option<T>>`, where it is `Some(None)`.
#[proc_macro_attribute]
pub fn input(_: TokenStream, item: TokenStream) -> TokenStream {
    or_error(shape::input(parse_macro_input!(item as syn::ItemStruct)))
}

/// Makes a struct a tool's result. Names become camelCase, and `None` is left out.
#[proc_macro_attribute]
pub fn output(_: TokenStream, item: TokenStream) -> TokenStream {
    or_error(shape::output(parse_macro_input!(item as syn::ItemStruct)))
}

/// Makes an enum of unit variants usable in arguments, in results and as a list's select field.
///
/// A variant is written in camelCase, unless it has a `#[name = "…"]`.
#[proc_macro_attribute]
pub fn choice(_: TokenStream, item: TokenStream) -> TokenStream {
    or_error(shape::choice(parse_macro_input!(item as syn::ItemEnum)))
}

/// Runs `async fn(handle, &Event) -> Result<Answer>` in the transaction that emits the event.
///
/// An error vetoes the whole call.
#[proc_macro_attribute]
pub fn subscribe(_: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as syn::ItemFn);
    beside(&function, reaction::subscriber(&function))
}

/// Runs `async fn(handle, Payload) -> Result<()>` for each queued `Payload`.
///
/// With `every` or `cron` it is `async fn(handle) -> Result<()>`, and runs in each area, once across
/// all replicas. Runs that were missed while no server was up become one.
///
/// | Option | Meaning |
/// |---|---|
/// | `name = "…"` | Required. It is stored with each queued job, so it never changes. |
/// | `queue = "…"` | Jobs of one queue share its workers. By default a job has a queue to itself; one that sends mail belongs in `"mail"`. |
/// | `attempts = 10` | How often to try before the job has failed for good. |
/// | `failed = f` | `async fn(handle, Payload) -> Result<()>`, run once it has. |
/// | `upgrade` | A migration queues it, so the audit log names the upgrade as its actor and no member. |
/// | `every = "15m"` | Recurs at this interval, in `s`, `m` or `h`. Intervals are counted from the Unix epoch, so `"1h"` is on the hour. |
/// | `cron = "0 2 * * *"` | Recurs by this cron line: minute, hour, day, month, weekday. |
/// | `time_zone = "UTC"` | The IANA time zone of `cron`. |
/// | `due_in = f` | `fn(&Occasion) -> Result<DueIn>`, which says in which areas a recurring job has work. By default it runs in all. |
/// | `open_world` | Lets a recurring job mail outsiders. Any other job may if the tool that queued it may. |
#[proc_macro_attribute]
pub fn job(options: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as syn::ItemFn);
    beside(&function, job::expand(options.into(), &function))
}

/// Adds to the caller's attributes with `async fn(&mut Global<Read>) -> Result<Attributes>`.
///
/// It runs on every request, before any access rule.
#[proc_macro_attribute]
pub fn attributes(_: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as syn::ItemFn);
    beside(&function, Ok(reaction::attributes(&function)))
}

/// Declares a list. The `areaway_lists` crate documents the options.
#[proc_macro_derive(List, attributes(list, field, relation, garde))]
pub fn list(item: TokenStream) -> TokenStream {
    or_error(list::expand(&parse_macro_input!(item as syn::ItemStruct)))
}

/// Makes an `async fn` return a boxed future, so that it is compiled only once. It is for Areaway's
/// own crates, and is not promised.
///
/// The compiler treats the body of every `async fn` as generic code: it compiles it again in each
/// crate that awaits it, together with all that it awaits in turn. Behind a `dyn Future`, that code
/// stays in the crate that defines it. The price is one allocation for each call.
///
/// The function cannot be generic, its future must be `Send`, and its result cannot borrow.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn boxed(_: TokenStream, item: TokenStream) -> TokenStream {
    or_error(boxed::expand(parse_macro_input!(item as syn::ImplItemFn)))
}

fn or_error(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Keeps the function even when its registration fails, so that one mistake gives one error.
fn beside(function: &syn::ItemFn, added: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    let added = added.unwrap_or_else(syn::Error::into_compile_error);
    quote::quote!(#function #added).into()
}
