use areaway_core::Entrance;
use axum::Router;

/// What [`routes!`](crate::routes) registers.
pub struct Routes(pub fn(Entrance) -> Router);

inventory::collect!(Routes);

/// Adds a crate's pages to any server that links it.
///
/// The routes get no bearer token. The [`Entrance`] turns a link's token into a handle.
///
/// ```
/// use areaway_core::Entrance;
/// use areaway_web::Page;
/// use axum::{Router, routing::get};
///
/// fn pages(_entrance: Entrance) -> Router {
///     Router::new().route("/thanks", get(async || Page::done("Thank you", "That is all.")))
/// }
///
/// areaway_web::routes!(pages);
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! routes {
    ($function:path) => {
        $crate::__private::inventory::submit! { $crate::__private::Routes($function) }
    };
}

/// The routes of every linked crate, and the one for exports.
pub fn linked_routes(entrance: Entrance) -> Router {
    let own = crate::exports::routes(entrance.clone());
    inventory::iter::<Routes>().fold(own, |all, more| all.merge(more.0(entrance.clone())))
}
