//! What the players try. Half of the tries lead a contract on, and the others are anything.

use areaway_testkit::{Client, Failure, Role, Value, json};
use fastrand::Rng;

use super::world::World;
use crate::rules::{DANA, Office, asking, change, moving, new_version, only, upload};

/// A call that succeeded.
pub(super) struct Call<'a> {
    pub(super) by: &'a Client,
    pub(super) is_by_admin: bool,
    pub(super) tool: &'static str,
    pub(super) arguments: Value,
}

impl Call<'_> {
    pub(super) fn is_in_charge_of(&self, card: &Value) -> bool {
        let user = json!(self.by.user_id());
        self.is_by_admin || card["authorId"] == user || card["assigneeId"] == user
    }
}

const SIGN: &str = "Dana signs";

/// Each tool with how often it is tried out of turn.
const TOOLS: [(&str, usize); 25] = [
    ("approval_cancel", 2),
    ("approval_decide", 1),
    ("approval_reassign", 2),
    ("approval_request", 2),
    ("area_member_remove", 1),
    ("audit_undo", 3),
    ("card_move", 8),
    ("card_revoke_access", 2),
    ("contact_merge", 1),
    ("document_add_version", 3),
    ("document_create", 3),
    ("list_card_create", 1),
    ("list_card_delete", 1),
    ("list_card_update", 9),
    ("list_contact_update", 2),
    ("list_document_delete", 1),
    ("list_document_update", 4),
    ("list_workflow_update", 1),
    ("review_cancel", 1),
    ("review_complete", 1),
    ("review_request", 2),
    ("signature_record", 1),
    ("signature_send", 8),
    ("signature_void", 1),
    (SIGN, 1),
];

/// What an honest assistant would do next for this card.
fn next_tool(world: &World, card: &Value) -> &'static str {
    let envelopes = world.with("envelope", "cardId", card);
    let approvals = world.with("approval", "cardId", card);
    if envelopes.iter().any(|envelope| envelope["status"] == "pending") {
        return SIGN;
    }
    match approvals.last().and_then(|approval| approval["status"].as_str()) {
        Some("pending") => "approval_decide",
        Some("approved") if world.is_all_signed(card) => "card_move",
        Some("approved") => "signature_send",
        _ => "approval_request",
    }
}

/// Tries one thing, and gives the call unless it was refused.
pub(super) async fn try_one<'a>(
    office: &'a Office,
    world: &World,
    random: &mut Rng,
) -> Option<Call<'a>> {
    let card = random.choice(world.all("card"))?["id"].clone();
    let weighted = TOOLS.iter().flat_map(|(tool, weight)| std::iter::repeat_n(*tool, *weight));
    let any_tool = random.choice(weighted.collect::<Vec<_>>())?;
    let tool = if random.bool() { next_tool(world, &card) } else { any_tool };
    if tool == SIGN {
        return sign(office, world, random).await;
    }
    let Office { ada, bo, farah, hana, .. } = office;
    let mut by = random.choice([ada, bo, bo, bo, farah, hana])?;
    let other = random.choice([farah, hana])?;
    let mut pick = |rows: Vec<&Value>| random.choice(rows).map_or(Value::Null, Value::clone);
    let pending = json!("pending");
    let mut documents = world.with("document", "cardId", &card);
    documents.extend(world.with("document", "cardId", &Value::Null).last());
    let document = pick(documents)["id"].take();
    let other_card = pick(world.all("card").iter().collect())["id"].take();
    let contact = pick(world.all("contact").iter().collect())["id"].take();
    let mut steps = world.with("approvalStep", "status", &pending);
    steps.retain(|step| world.get("approval", &step["approvalId"])["cardId"] == card);
    let step = pick(steps);
    let review = pick(world.with("review", "status", &json!("requested")));
    let envelope = pick(world.with("envelope", "status", &pending))["id"].take();
    let named = |user: &Value| [farah, hana].into_iter().find(|it| json!(it.user_id()) == *user);

    let arguments = match tool {
        "approval_cancel" => json!({ "approvalId": step["approvalId"] }),
        "approval_decide" => {
            by = named(&step["approverId"])?;
            let decision = if random.u8(..5) == 0 { "reject" } else { "approve" };
            json!({ "approvalId": step["approvalId"], "decision": decision, "comment": "Read." })
        }
        "approval_reassign" => json!({
            "approvalId": step["approvalId"], "fromUserId": step["approverId"],
            "toUserId": other.user_id(),
        }),
        "approval_request" => asking(&card, other),
        "area_member_remove" => {
            by = ada;
            json!({ "userId": other.user_id() })
        }
        "audit_undo" => {
            let changing =
                TOOLS.map(|(tool, _)| tool).into_iter().filter(|it| it.starts_with("list_"));
            let tool = random.choice(changing.collect::<Vec<_>>())?;
            json!({ "eventId": office.event(tool).await["id"] })
        }
        "card_move" => moving(&card, random.choice(["Draft", "Approved", "Signed", "Active"])?),
        "card_revoke_access" => json!({ "cardId": card, "userId": other.user_id() }),
        "contact_merge" if contact == office.dana => return None,
        "contact_merge" => json!({ "keepId": contact, "mergeId": office.northwind }),
        "document_add_version" => new_version(by, &document).await,
        "document_create" => {
            let card = random.choice([&card, &card, &Value::Null])?;
            json!({ "uploadId": upload(by).await, "title": "Annex", "cardId": card })
        }
        "list_card_create" => json!({ "data": { "title": "More", "workflowId": office.contract } }),
        "list_card_delete" => only(&card),
        "list_card_update" => {
            let changes = [
                json!({ "value": random.u32(1..100_000) }),
                json!({ "term": format!("{} years", random.u8(2..20)) }),
                json!({ "counterpartyId": contact }),
                json!({ "assigneeId": other.user_id() }),
                json!({ "assigneeId": null }),
                json!({ "confidential": true }),
                json!({ "confidential": true }),
                json!({ "confidential": false }),
            ];
            change(&card, random.choice(changes)?)
        }
        "list_contact_update" => {
            change(&contact, json!({ "name": format!("Co {}", random.u32(..)) }))
        }
        "list_document_delete" => only(&document),
        "list_document_update" => {
            let changes = [
                json!({ "cardId": other_card }),
                json!({ "cardId": null }),
                json!({ "attachment": random.bool() }),
            ];
            change(&document, random.choice(changes)?)
        }
        "list_workflow_update" => {
            by = ada;
            change(&office.casual, json!({ "approvalExempt": random.bool() }))
        }
        "review_cancel" => json!({ "reviewId": review["id"] }),
        "review_complete" => {
            by = named(&review["reviewerId"])?;
            json!({ "reviewId": review["id"], "outcome": "accepted" })
        }
        "review_request" => json!({ "documentId": document, "reviewerId": other.user_id() }),
        "signature_record" => json!({ "documentId": document, "signedOn": "2026-03-04" }),
        "signature_send" => office.sending(&document),
        "signature_void" => json!({ "envelopeId": envelope, "reason": "Changed our minds." }),
        other => unreachable!("{other}"),
    };
    match by.try_call(tool, arguments.clone()).await {
        Ok(_) => {}
        Err(Failure::Tool(text)) if !text.contains("Internal error") => return None,
        // Such a tool is not listed for this role.
        Err(Failure::Rpc { code: -32602, .. }) => return None,
        Err(failure) => panic!("{tool} {arguments}: {failure}"),
    }
    if tool == "area_member_remove" {
        office.area.add(other, Role::Member).await;
    }
    Some(Call { by, is_by_admin: by.user_id() == ada.user_id(), tool, arguments })
}

/// Dana signs with one of her last links, which may be for an envelope that has ended.
async fn sign<'a>(office: &'a Office, world: &World, random: &mut Rng) -> Option<Call<'a>> {
    world.with("envelope", "status", &json!("pending")).first()?;
    let mut requests = office.app.mail_to(DANA).await;
    requests.retain(|mail| mail.header("Subject").starts_with("Please sign"));
    let back = random.choice([1, 1, 2, 3])?;
    let mail = requests.get(requests.len().checked_sub(back)?)?;
    office.sign_as(mail.link(), "Dana Reyes").await;
    Some(Call { by: &office.bo, is_by_admin: false, tool: SIGN, arguments: json!(back) })
}
