use areaway_areas::{HandOver, HandedOver, OpenWork, WorkWanted};
use areaway_lists::prelude::*;
use areaway_workflows::Workflow;

use crate::question::{Question, settle};

/// Keeps a form well within the size of one result.
const MAX_QUESTION_BYTES: usize = 30_000;

/// A form is the questions to answer when asking for work, such as an NDA.
#[derive(List)]
#[list(query = Role::Viewer, create = Role::Admin, update = Role::Admin, delete = Role::Admin)]
#[list(before_write = check)]
#[list(query_note = "Answer one with `form_submit`.")]
#[list(delete_note = "Its submissions and their cards are not deleted.")]
pub(crate) struct Form {
    /// No two forms share one.
    #[field(unique)]
    #[garde(length(chars, min = 1, max = 200))]
    pub(crate) name: String,
    /// When to use it.
    #[garde(length(chars, max = 2000))]
    description: Option<String>,
    /// The workflow of the cards that it opens.
    #[relation(inverse = "forms")]
    pub(crate) workflow: Ref<Workflow>,
    /// The userId that its cards are assigned to.
    pub(crate) assignee_id: Option<UserId>,
    /// All of them, in order.
    #[garde(length(min = 1, max = 50))]
    pub(crate) questions: Json<Vec<Question>>,
}

async fn check(_: &mut Area<Write>, draft: &mut Draft<Form>) -> Result<()> {
    if let Some(Json(mut questions)) = draft.get(Form::QUESTIONS) {
        if serde_json::to_vec(&questions)?.len() > MAX_QUESTION_BYTES {
            refuse!(
                InvalidArguments,
                "`questions` may hold {MAX_QUESTION_BYTES} bytes in all. Split the form."
            );
        }
        settle(&mut questions)?;
        draft.set(Form::QUESTIONS, Json(questions));
    }
    Ok(())
}

#[subscribe]
async fn left_behind(area: &mut Area<Read>, wanted: &WorkWanted) -> Result<OpenWork> {
    let theirs = Form::ASSIGNEE_ID.equals(wanted.user);
    let forms = area.query(theirs.clone()).take(WorkWanted::NAMED).all().await?;
    Ok(OpenWork {
        kind: "forms whose cards go to them",
        count: area.query(theirs).count().await?,
        titles: forms.iter().map(|form| form.name.clone()).collect(),
        advice: "Change their assigneeId with `list_form_update`.",
    })
}

#[subscribe]
async fn assigned_forms(area: &mut Area<Write>, hand_over: &HandOver) -> Result<HandedOver> {
    let mut handed = HandedOver::new("forms");
    let theirs = Form::ASSIGNEE_ID.equals(hand_over.from.id);
    for form in area.query(theirs).take(HandOver::AT_ONCE + 1).all().await? {
        if !handed.take_one() {
            break;
        }
        area.update(form.id, Form::ASSIGNEE_ID.to(hand_over.to.id)).await?;
    }
    Ok(handed)
}
