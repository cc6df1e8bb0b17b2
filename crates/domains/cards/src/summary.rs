mod custom;

use std::cmp::Reverse;

use areaway_contacts::Contact;
use areaway_lists::prelude::*;
use areaway_lists::report::prelude::*;
use areaway_workflows::{Stage, Workflow};

use crate::Card;
use crate::durations::{Durations, durations};

#[choice]
enum GroupBy {
    Stage,
    Workflow,
    Assignee,
    Counterparty,
    #[name = "custom.KEY"]
    Custom,
}

#[input]
struct Summarise {
    /// What the cards of a group share: stage, workflow, assignee, counterparty or custom.KEY.
    group_by: String,
    /// Which cards, as in `list_card_query`. Default: all, closed ones too.
    r#where: Option<Where<Card>>,
    /// How many groups. Default 50.
    #[garde(range(min = 1, max = 100))]
    take: Option<u32>,
    /// Adds the days in each stage and from request to signature, by month.
    durations: Option<bool>,
}

#[output]
struct Summary {
    items: Vec<Group>,
    /// Whether smaller groups were left out.
    has_more: bool,
    /// The cards in all groups.
    count: i64,
    durations: Option<Durations>,
}

#[output]
#[derive(Default)]
struct Group {
    /// Absent for the cards that have no assignee or counterparty.
    id: Option<Id<()>>,
    /// Or the value of the custom field.
    name: Option<String>,
    /// Of a stage.
    workflow_name: Option<String>,
    count: i64,
    values: Vec<Amount>,
    #[serde(skip)]
    position: Option<i64>,
}

#[output]
struct Amount {
    /// Absent for values that were given without one.
    currency: Option<String>,
    total: Decimal,
}

/// Counts the cards that you may see and adds up their values per currency, for each stage,
/// workflow, assignee, counterparty or value of a custom field. It converts no currency. Stages come
/// in workflow order, other groups largest first. For the cards themselves use `list_card_query`.
#[tool(title = "Summarise cards", role = Viewer, list = Card,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn card_summary(area: &mut Area<Read>, input: Summarise) -> Result<Summary> {
    let filter = area.filter(input.r#where)?;
    let durations = match input.durations {
        Some(true) => Some(durations(area, filter.clone()).await?),
        _ => None,
    };
    let take = input.take.unwrap_or(50) as usize;
    let group_by = GroupBy::read(&input.group_by)?;
    let mut groups = match group_by {
        GroupBy::Stage => by_stage(area, filter).await?,
        GroupBy::Workflow => by_workflow(area, filter).await?,
        GroupBy::Assignee => by_assignee(area, filter).await?,
        GroupBy::Counterparty => by_counterparty(area, filter).await?,
        GroupBy::Custom => custom::by_custom(area, filter, &input.group_by).await?,
    };
    let count = groups.iter().map(|group| group.count).sum();
    let has_more = groups.len() > take;
    groups.sort_by_key(|group| Reverse(group.count));
    groups.truncate(take);

    match group_by {
        GroupBy::Stage => groups.sort_by_key(|group| (group.workflow_name.clone(), group.position)),
        GroupBy::Assignee => name_people(area, &mut groups).await?,
        GroupBy::Workflow | GroupBy::Counterparty | GroupBy::Custom => {}
    }
    Ok(Summary { items: groups, has_more, count, durations })
}

/// A currency, how many of a group's cards have it, and the sum of their values.
type Subtotal = (Option<String>, i64, Option<Decimal>);

/// The id and the name of what a group's cards point to, if they do.
type Subject<L> = Option<(Id<L>, String)>;

async fn by_stage(area: &mut Area<Read>, filter: Filter<Card>) -> Result<Vec<Group>> {
    let cards = Card::table();
    let stages = Stage::table();
    let workflows = Workflow::table();
    let select = cards
        .left_join(stages)
        .left_join(workflows)
        .group_by((stages.id, stages.name, stages.position, workflows.name, cards.currency))
        .select((
            (stages.id, stages.name).nullable(),
            stages.position.nullable(),
            workflows.name.nullable(),
            (cards.currency, count_star(), sum(cards.value)),
        ))
        .order_by((stages.id, cards.currency));
    type Row = (Subject<Stage>, Option<i64>, Option<String>, Subtotal);
    let rows: Vec<Row> = area.report(select).matching(filter).await?;

    let mut groups = Vec::new();
    for (stage, position, workflow_name, subtotal) in rows {
        add(&mut groups, Group { position, workflow_name, ..Group::of(stage) }, subtotal);
    }
    Ok(groups)
}

async fn by_workflow(area: &mut Area<Read>, filter: Filter<Card>) -> Result<Vec<Group>> {
    let cards = Card::table();
    let workflows = Workflow::table();
    let workflow = (workflows.id, workflows.name);
    let select = cards
        .left_join(workflows)
        .group_by((workflow, cards.currency))
        .select((workflow.nullable(), (cards.currency, count_star(), sum(cards.value))))
        .order_by((workflows.id, cards.currency));
    Ok(groups_of::<Workflow>(area.report(select).matching(filter).await?))
}

async fn by_counterparty(area: &mut Area<Read>, filter: Filter<Card>) -> Result<Vec<Group>> {
    let cards = Card::table();
    let contacts = Contact::table();
    let contact = (contacts.id, contacts.name);
    let select = cards
        .left_join(contacts)
        .group_by((contact, cards.currency))
        .select((contact.nullable(), (cards.currency, count_star(), sum(cards.value))))
        .order_by((contacts.id, cards.currency));
    Ok(groups_of::<Contact>(area.report(select).matching(filter).await?))
}

/// People are no list to join, so their groups come without names.
async fn by_assignee(area: &mut Area<Read>, filter: Filter<Card>) -> Result<Vec<Group>> {
    let cards = Card::table();
    let select = cards
        .group_by((cards.assignee_id, cards.currency))
        .select((cards.assignee_id, (cards.currency, count_star(), sum(cards.value))))
        .order_by((cards.assignee_id, cards.currency));
    let rows: Vec<(Option<UserId>, Subtotal)> = area.report(select).matching(filter).await?;

    let mut groups = Vec::new();
    for (assignee, subtotal) in rows {
        let id = assignee.map(|id| Id::from_uuid(id.uuid()));
        add(&mut groups, Group { id, ..Group::default() }, subtotal);
    }
    Ok(groups)
}

async fn name_people(area: &mut Area<Read>, groups: &mut [Group]) -> Result<()> {
    for group in groups {
        let Some(id) = group.id else { continue };
        group.name = area.person(Id::from_uuid(id.uuid())).await?.map(|person| person.name);
    }
    Ok(())
}

impl Group {
    fn of<L>(subject: Subject<L>) -> Self {
        let Some((id, name)) = subject else { return Self::default() };
        Self { id: Some(Id::from_uuid(id.uuid())), name: Some(name), ..Self::default() }
    }
}

fn groups_of<L>(rows: Vec<(Subject<L>, Subtotal)>) -> Vec<Group> {
    let mut groups = Vec::new();
    for (subject, subtotal) in rows {
        add(&mut groups, Group::of(subject), subtotal);
    }
    groups
}

/// Adds one row of a report. The rows of one group come together, one for each currency.
fn add(groups: &mut Vec<Group>, group: Group, (currency, count, total): Subtotal) {
    let mut group = groups.pop_if(|last| last.id == group.id).unwrap_or(group);
    group.count += count;
    if let Some(total) = total {
        group.values.push(Amount { currency, total });
    }
    groups.push(group);
}
