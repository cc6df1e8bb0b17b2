//! Forms: how anyone in an area, viewers too, asks for work and so opens a card.

mod answer;
mod contact;
mod custom;
mod examples;
mod form;
mod mapping;
mod page;
mod prompts;
mod question;
mod submission;
mod submit;
mod upgrade;

areaway_core::domain! {
    name: "forms",
    uses: [areaway_areas, areaway_cards, areaway_contacts, areaway_workflows],
    migrations: ["0001_forms", "0002_column_contents", "0003_answers_to_custom_fields"],
}
