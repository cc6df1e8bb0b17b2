//! The typed API, through hand-written tools.

use areaway_lists::prelude::*;
use areaway_testkit::json;

use crate::fixture::lists::{Colour, Item, NewItem, NewLoan, NewPart, NewTeam, Part, Team};
use crate::fixture::{World, create};

#[input]
struct Seed {
    /// How many.
    count: u32,
}

#[output]
struct Count {
    count: i64,
}

/// Makes items, each with a team, a part and a loan.
#[tool(title = "Seed", role = Member, read_only = false, destructive = false, idempotent = false, open_world = false)]
async fn items_seed(area: &mut Area<Write>, input: Seed) -> Result<Count> {
    for number in 0..input.count {
        let team = area.create(NewTeam { name: number.to_string() }).await?;
        let item =
            area.create(NewItem { label: "seeded".into() }.with(Item::TEAM, team.id)).await?.id;
        area.create(NewPart { item, name: "lid".into() }).await?;
        area.create(NewLoan { item }).await?;
    }
    Ok(Count { count: input.count.into() })
}

/// Counts teams.
#[tool(title = "Count", role = Viewer, list = Team, read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn team_count(area: &mut Area<Read>) -> Result<Count> {
    Ok(Count { count: area.query(Filter::<Team>::everything()).count().await? })
}

#[input]
struct Pin {
    item_id: Id<Item>,
    text: String,
}

#[output]
struct Checked {
    ok: bool,
}

/// Checks an item's pin.
#[tool(title = "Check", role = Viewer, read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn pin_check(area: &mut Area<Read>, input: Pin) -> Result<Checked> {
    let pin = area.get(input.item_id).await?.into_inner().pin;
    Ok(Checked { ok: pin.expect("the test sets one").matches(input.text).await? })
}

#[input]
struct Look {
    item_id: Id<Item>,
    /// Whether to lift the rules.
    lifted: bool,
}

#[output]
struct Looked {
    item: Record<Item>,
    salary_in_code: Option<i64>,
}

/// Loads an item with its parts.
#[tool(title = "Look", role = Viewer, read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn item_look(area: &mut Area<Read>, input: Look) -> Result<Looked> {
    let item = match input.lifted {
        true => area.unrestricted().get(input.item_id).await?,
        false => area.get(input.item_id).await?,
    };
    let parts = area.unrestricted().query(Part::ITEM.equals(item.id)).all().await?;
    Ok(Looked { salary_in_code: item.salary, item: item.with(Part::ITEM, &parts) })
}

#[input]
struct Summed {
    /// Which items.
    r#where: Option<Where<Item>>,
}

#[output]
struct Sums {
    groups: Vec<Sum>,
}

#[output]
struct Sum {
    team: Option<String>,
    colour: Option<Colour>,
    count: i64,
    price: Option<Decimal>,
}

/// Sums prices by team and colour.
#[tool(title = "Sum", role = Viewer, read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn item_sums(area: &mut Area<Read>, input: Summed) -> Result<Sums> {
    let filter = area.filter(input.r#where)?;
    let grouped = area.query(filter).order_by(Item::TEAM_NAME.asc()).order_by(Item::COLOUR.asc());
    let groups = grouped.totals(Item::PRICE).await?.into_iter().map(|total| Sum {
        team: total.get(Item::TEAM_NAME),
        colour: total.get(Item::COLOUR),
        count: total.count,
        price: total.sum,
    });
    Ok(Sums { groups: groups.collect() })
}

#[tokio::test]
async fn the_callers_rules_apply_unless_lifted_and_a_result_obeys_them_either_way() {
    let World { app, ada, bo, .. } = World::new().await;
    let open = create(&ada, "item", json!({ "label": "a", "salary": 5 })).await;
    let private = create(&ada, "item", json!({ "label": "b", "private": true })).await;
    create(&ada, "part", json!({ "itemId": open, "name": "old", "withdrawn": true })).await;
    create(&ada, "part", json!({ "itemId": open, "name": "new", "cost": 3 })).await;
    let look = |id, lifted| json!({ "itemId": id, "lifted": lifted });

    let ruled = bo.call("item_look", look(&open, false)).await;
    let lifted = bo.call("item_look", look(&open, true)).await;

    assert_eq!((ruled.get("salaryInCode"), &lifted["salaryInCode"]), (None, &json!(5)));
    assert_eq!(ruled["item"], lifted["item"]);
    let shown = lifted["item"].to_string();
    assert!(
        shown.contains("new") && !["salary", "old", "cost"].iter().any(|word| shown.contains(word))
    );
    assert!(bo.fail("item_look", look(&private, false)).await.contains("`list_item_query`"));
    assert_eq!(bo.call("item_look", look(&private, true)).await["item"], json!({ "id": private }));
    app.area("Beta").await.admin().fail("item_look", look(&open, true)).await;
}

#[tokio::test]
async fn totals_count_only_what_the_caller_sees() {
    let World { ada, bo, .. } = World::new().await;
    let team = create(&ada, "team", json!({ "name": "Ops" })).await;
    for (price, private) in [("0.1", false), ("0.2", false), ("100", true)] {
        create(&ada, "item", json!({ "label": "a", "price": price, "private": private, "teamId": team, "colour": "red" })).await;
    }
    create(&ada, "item", json!({ "label": "b" })).await;

    let groups =
        json!([{ "team": "Ops", "colour": "red", "count": 2, "price": "0.30" }, { "count": 1 }]);
    assert_eq!(bo.call("item_sums", json!({})).await["groups"], groups);
    assert_eq!(
        bo.call("item_sums", json!({ "where": { "label": "b" } })).await["groups"],
        json!([{ "count": 1 }])
    );
    assert!(
        bo.fail("item_sums", json!({ "where": { "salary": 1 } })).await.contains("unknown key")
    );
}
