use std::cmp::Reverse;
use std::collections::HashMap;

use areaway_contacts::Contact;
use areaway_core::FieldType;
use areaway_lists::Field;
use areaway_lists::prelude::*;
use areaway_workflows::{Stage, Workflow};

use crate::Card;

#[choice]
enum GroupBy {
    Stage,
    Workflow,
    Assignee,
    Counterparty,
}

#[input]
struct Summarise {
    /// What the cards of a group share.
    group_by: GroupBy,
    /// Which cards, as in `list_card_query`. Default: all, closed ones too.
    r#where: Option<Where<Card>>,
    /// How many groups. Default 50.
    #[garde(range(min = 1, max = 100))]
    take: Option<u32>,
}

#[output]
struct Summary {
    items: Vec<Group>,
    /// Whether smaller groups were left out.
    has_more: bool,
    /// The cards in all groups.
    count: i64,
}

#[output]
struct Group {
    /// Absent for the cards that have no assignee or counterparty.
    id: Option<Id<()>>,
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
/// workflow, assignee or counterparty that has any. It converts no currency. Stages come in
/// workflow order, other groups largest first. For the cards themselves use `list_card_query`.
#[tool(title = "Summarise cards", role = Viewer, list = Card,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn card_summary(area: &mut Area<Read>, input: Summarise) -> Result<Summary> {
    let (filter, take) = (area.filter(input.r#where)?, input.take.unwrap_or(50) as usize);
    let mut summary = match input.group_by {
        GroupBy::Stage => grouped(area, filter, Card::STAGE, take).await?,
        GroupBy::Workflow => grouped(area, filter, Card::WORKFLOW, take).await?,
        GroupBy::Assignee => grouped(area, filter, Card::ASSIGNEE_ID, take).await?,
        GroupBy::Counterparty => grouped(area, filter, Card::COUNTERPARTY, take).await?,
    };
    name(area, input.group_by, &mut summary.items).await?;
    summary.items.sort_by_key(|group| (group.workflow_name.clone(), group.position));
    Ok(summary)
}

/// The `take` largest groups, without their names.
async fn grouped<K: 'static, T: FieldType<Present = Id<K>>>(
    area: &mut Area<Read>,
    filter: Filter<Card>,
    key: Field<Card, T>,
    take: usize,
) -> Result<Summary> {
    let query = area.query(filter).order_by(key.asc()).order_by(Card::CURRENCY.asc());
    let totals = query.totals(Card::VALUE).await?;
    let groups = totals.chunk_by(|one, other| one.get(key) == other.get(key)).map(|totals| Group {
        id: totals[0].get(key).map(|id| Id::from_uuid(id.uuid())),
        name: None,
        workflow_name: None,
        count: totals.iter().map(|total| total.count).sum(),
        values: totals
            .iter()
            .filter_map(|it| Some(Amount { currency: it.get(Card::CURRENCY), total: it.sum? }))
            .collect(),
        position: None,
    });
    let mut items: Vec<_> = groups.collect();
    let (count, has_more) = (items.iter().map(|group| group.count).sum(), items.len() > take);
    items.sort_by_key(|group| Reverse(group.count));
    items.truncate(take);
    Ok(Summary { items, has_more, count })
}

async fn name(area: &mut Area<Read>, by: GroupBy, groups: &mut [Group]) -> Result<()> {
    match by {
        GroupBy::Stage => {
            for (group, stage) in subjects::<Stage>(area, groups).await? {
                (group.name, group.position) = (Some(stage.name), Some(stage.position));
                group.workflow_name = stage.workflow_name;
            }
        }
        GroupBy::Workflow => {
            for (group, workflow) in subjects::<Workflow>(area, groups).await? {
                group.name = Some(workflow.name);
            }
        }
        GroupBy::Counterparty => {
            for (group, contact) in subjects::<Contact>(area, groups).await? {
                group.name = Some(contact.name);
            }
        }
        GroupBy::Assignee => {
            for group in groups {
                let Some(id) = group.id else { continue };
                group.name = area.person(Id::from_uuid(id.uuid())).await?.map(|it| it.name);
            }
        }
    }
    Ok(())
}

/// Each group with the record that its cards share.
async fn subjects<'a, L: List>(
    area: &mut Area<Read>,
    groups: &'a mut [Group],
) -> Result<Vec<(&'a mut Group, L)>> {
    let id = |group: &Group| group.id.map(|id| Id::<L>::from_uuid(id.uuid()));
    let records = area.query(L::ID.is_in(groups.iter().filter_map(id))).all().await?;
    let mut records: HashMap<_, _> =
        records.into_iter().map(|it| (it.id, it.into_inner())).collect();
    Ok(groups
        .iter_mut()
        .filter_map(|it| records.remove(&id(it)?).map(|record| (it, record)))
        .collect())
}
