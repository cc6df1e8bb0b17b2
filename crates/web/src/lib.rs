//! The layout, headers and route registry that Areaway's pages share.
//!
//! A page is an askama template for what goes between the header and the footer, answered as a
//! [`Page`]. It has no style of its own. Plain headings, lists, tables, quotations, labels, inputs,
//! buttons, `del` and `ins` look right as they are, and these classes cover the rest:
//!
//! | Class | On | For |
//! |---|---|---|
//! | `lead`, `hint` | `p` | the sentence under the heading; small print |
//! | `empty` | `p` | what stands in place of a list with no rows |
//! | `spoken` | `span` | words only for screen readers |
//! | `over` | `p` | a line above the heading, which says where one is |
//! | `notice`, with `good` or `bad` | `p` | a message that must be seen |
//! | `badge`, with `open`, `good` or `bad` | `span` | a status; [`Badge`] writes one |
//! | `actions`, with `even` | `div` | a row of buttons; all of one width |
//! | `secondary`, `danger` | `button` | any but the main action |
//! | `button` | `a` | a link that looks like one |
//! | `facts` | `dl` | labels and values |
//! | `rows` | `ul` | records, each with an action or a status at its end; [`Rows`] writes one |
//! | `ticks` | `ul` | things that are agreed to |
//! | `check` | `label` | a checkbox or radio button and its sentence |
//! | `error` | `p` | what is wrong with the input below it |
//! | `written` | `p` | what a person typed, with its line breaks kept |
//! | `stages` | `ol` | steps, with `aria-current` on the present one |
//! | `document` | `div` | a long text, with its line breaks kept |
//! | `narrow-only` | any | what is needed only while the columns are stacked |
//! | `scroll` | `div` | a table that may be wider than the screen |
//! | `columns`, and in it `side` and `body` | `div` | two columns of [panels](Page::panels); one on a phone |
//! | `tabs` | `nav` | links to a page's siblings, with `aria-current` on its own |
//! | `filters` | `form` | a row of `div`s, each with a label and an input, and a button |
//! | `charts`, and in it `chart` | `div`, `svg` | small bar charts, each in a `figure` |
//! | `figures`, and in it `share` | `table`, `svg` | names and numbers; a bar under a name |
//! | `difference` | `table` | lines of code, side by side |
//! | `single` | `div` | one column of panels |

mod branding;
mod dead_ends;
mod exports;
mod home;
mod menu;
mod page;
mod panels;
mod routes;
mod rows;
mod show;
mod staff;
mod visitor;

pub use areaway_core::host::Confirmation;
pub use branding::{Branding, Help, Logo};
pub use page::Page;
pub use panels::Panels;
pub use rows::{Row, Rows};
pub use show::{Badge, Time, amount, day, label};
pub use staff::{FormGuard, Found, Refused, Staff, StaffArea, Submission, fingerprint};
pub use visitor::Visitor;

/// For Areaway's own server, provider and command line. Not a stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::branding::branded;
    pub use crate::dead_ends::{is_from_browser, without_dead_ends};
    pub use crate::home::home;
    pub use crate::routes::linked_routes;
    pub use crate::staff::share::{share_to_read, share_to_write};
    pub use crate::staff::{SIGN_IN_PATH, Sessions, local_path, sign_in_path, with_sessions};
    pub use crate::visitor::{Network, Proxies};
}

/// For the code that the macros write.
#[doc(hidden)]
pub mod __private {
    pub use inventory;

    pub use crate::menu::MenuItem;
    pub use crate::panels::PanelSource;
    pub use crate::routes::Routes;
}
