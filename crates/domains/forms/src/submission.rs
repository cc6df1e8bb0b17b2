use areaway_cards::{Answers, Card};
use areaway_lists::prelude::*;

use crate::form::Form;

/// A submission is a form's answers as they were sent, with the card that they opened.
#[derive(List)]
#[list(managed, query = Role::Viewer, visible_with = card)]
pub(crate) struct Submission {
    #[relation(inverse = "submissions", on_delete = clear)]
    pub(crate) form: Option<Ref<Form>>,
    /// A copy, which outlives the form.
    form_name: String,
    #[relation(inverse = "submissions", on_delete = cascade)]
    pub(crate) card: Ref<Card>,
    #[field(author, index)]
    submitter_id: UserId,
    pub(crate) answers: Json<Answers>,
}
