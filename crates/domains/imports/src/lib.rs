//! Imports: a spreadsheet and ZIP archives of contracts become cards, contacts and documents.
//!
//! The call reads the files once, into a plan of rows (`plan`), and queues those in batches
//! (`job`). Each row is then written whole or not at all (`apply`). A dry run writes the same rows
//! and takes them back. What an import wrote to a card is remembered (`origin`), so that the next
//! one finds the card and can tell people's edits from its own.

mod apply;
mod examples;
mod job;
mod origin;
mod parts;
mod plan;
mod report;
mod row;
mod tools;

areaway_core::domain! {
    name: "imports",
    uses: [
        areaway_areas,
        areaway_cards,
        areaway_contacts,
        areaway_documents,
        areaway_signatures,
        areaway_uploads,
        areaway_workflows,
    ],
    migrations: ["0001_imports"],
}
