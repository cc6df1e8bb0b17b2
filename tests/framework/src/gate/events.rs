use areaway_lists::prelude::*;
use areaway_testkit::json;

use crate::fixture::lists::{Item, NewTeam, Part, Team};
use crate::fixture::{World, change, column, create, item};

#[subscribe]
async fn react(area: &mut Area<Destroy>, change: &Changed<Part>) -> Result<()> {
    match change.after.name.as_str() {
        "vetoed" => refuse!("A subscriber says no."),
        "founding" => area.create(NewTeam { name: "founded".into() }).await.map(drop),
        "deleting" => area.delete(change.after.item).await,
        "echoing" => area
            .update(change.after.id, Part::WITHDRAWN.to(!change.after.withdrawn))
            .await
            .map(drop),
        _ => Ok(()),
    }
}

#[subscribe]
async fn guard(area: &mut Area<Read>, deleting: &Deleting<Team>) -> Result<()> {
    let keeps = Item::TEAM.equals(deleting.record.id).and(Item::LABEL.equals("keeper"));
    if area.unrestricted().query(keeps).exists().await? {
        refuse!("A keeper is on this team.");
    }
    Ok(())
}

#[tokio::test]
async fn a_subscriber_acts_or_vetoes_within_the_same_transaction() {
    let World { ada, .. } = World::new().await;
    let id = item(&ada, "keeper").await;
    let part = |name| json!({ "data": { "itemId": id, "name": name } });

    assert_eq!(ada.fail("list_part_create", part("vetoed")).await, "A subscriber says no.");
    ada.call("list_part_create", part("founding")).await;

    assert_eq!(column(&ada, "part", "name", json!({})).await, json!(["founding"]));
    let team =
        column(&ada, "team", "id", json!({ "where": { "name": "founded" } })).await[0].clone();
    ada.call("list_item_update", change(&id, json!({ "teamId": team }))).await;
    assert_eq!(
        ada.fail("list_team_delete", json!({ "where": { "id": team } })).await,
        "A keeper is on this team."
    );
}

#[tokio::test]
async fn a_subscriber_can_neither_outdo_the_tools_annotations_nor_go_round_for_good() {
    let World { ada, .. } = World::new().await;
    let id = create(&ada, "item", json!({ "label": "a" })).await;

    for name in ["deleting", "echoing"] {
        let told =
            ada.fail("list_part_create", json!({ "data": { "itemId": id, "name": name } })).await;
        assert!(told.starts_with("Internal error"), "{told}");
    }
    assert_eq!(column(&ada, "item", "id", json!({})).await, json!([id]));
}
