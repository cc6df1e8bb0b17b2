//! The rules, stated apart from the code that enforces them.

use areaway_testkit::{Value, json};

use super::actions::Call;
use super::world::World;

#[derive(Default)]
pub(super) struct Judge {
    /// What each approval's card was like when it was requested.
    requests: Vec<Request>,
    /// The cards that have been wholly signed, and those that were so under an approval.
    signed: Vec<Value>,
    signed_as_approved: Vec<Value>,
    invitations: Vec<Invitation>,
    pub(super) tally: Tally,
}

struct Request {
    approval: Value,
    card: Value,
    terms: Value,
    texts: Vec<(Value, bool)>,
}

/// An approval step or a review, as a reason to see a card.
struct Invitation {
    id: Value,
    user: Value,
    card: Value,
    holds: Holds,
}

#[derive(PartialEq)]
enum Holds {
    WhileOpen,
    UntilRevoked,
    NoLonger,
}

/// How often each rule had something to allow.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) approved_sendings: usize,
    pub(super) signatures: usize,
    pub(super) guarded_moves: usize,
    pub(super) sights_by_request: usize,
}

type Finding = Result<(), String>;

impl Judge {
    pub(super) fn look(&mut self, call: &Call, before: &World, now: &World) -> Finding {
        self.note_approvals(now);
        self.note_invitations(call, now);
        self.check_sendings(call, before, now)?;
        self.check_envelopes_out(before, now)?;
        self.check_cards(call, before, now)?;
        self.check_sights(now)
    }

    fn note_approvals(&mut self, now: &World) {
        for approval in now.all("approval") {
            if self.requests.iter().all(|request| request.approval != approval["id"]) {
                let card = approval["cardId"].clone();
                self.requests.push(Request {
                    approval: approval["id"].clone(),
                    terms: now.terms(&card),
                    texts: now.texts(&card),
                    card,
                });
            }
        }
        for card in now.all("card").iter().map(|card| &card["id"]) {
            if now.is_all_signed(card) {
                self.signed.push(card.clone());
                if self.is_approved(now, card) {
                    self.signed_as_approved.push(card.clone());
                }
            }
        }
    }

    /// The granted approvals of a card for the terms that it has now.
    fn granted(&self, now: &World, card: &Value) -> Vec<&Request> {
        let own = self.requests.iter().filter(|request| request.card == *card);
        own.filter(|it| now.is_granted(&it.approval) && it.terms == now.terms(card)).collect()
    }

    fn is_approved(&self, now: &World, card: &Value) -> bool {
        self.granted(now, card).iter().any(|request| request.texts == now.texts(card))
    }

    fn check_sendings(&mut self, call: &Call, before: &World, now: &World) -> Finding {
        for envelope in now.with("envelope", "status", &json!("pending")) {
            if !before.get("envelope", &envelope["id"]).is_null() {
                continue;
            }
            let card = now.get("card", &envelope["cardId"]);
            if card["confidential"] == true && !call.is_in_charge_of(card) {
                return Err("someone who is not in charge sent a confidential document".into());
            }
            let sent = (envelope["versionId"].clone(), false);
            if self.granted(now, &card["id"]).iter().any(|request| request.texts.contains(&sent)) {
                self.tally.approved_sendings += 1;
                continue;
            }
            let is_exempt = now.get("workflow", &card["workflowId"])["approvalExempt"] == true;
            if card["workflowName"] == "Contract" || !(call.is_by_admin || is_exempt) {
                return Err("a document was sent without the approval that it needed".into());
            }
        }
        Ok(())
    }

    fn check_envelopes_out(&mut self, before: &World, now: &World) -> Finding {
        for envelope in before.with("envelope", "status", &json!("pending")) {
            let card = &envelope["cardId"];
            let document = &envelope["documentId"];
            if now.text(document) != envelope["versionId"]
                || now.get("document", document)["cardId"] != *card
                || now.terms(card) != before.terms(card)
            {
                return Err("a document or its card's terms changed while it was out".into());
            }
            if now.get("envelope", &envelope["id"])["status"] == "completed" {
                self.tally.signatures += 1;
            }
        }
        Ok(())
    }

    fn check_cards(&mut self, call: &Call, before: &World, now: &World) -> Finding {
        for card in now.all("card") {
            let id = &card["id"];
            let old = before.get("card", id);
            if old["confidential"] == true
                && old["assigneeId"] != card["assigneeId"]
                && !call.is_in_charge_of(old)
            {
                return Err("someone who is not in charge reassigned a confidential card".into());
            }
            let envelopes = before.with("envelope", "cardId", id);
            let is_replaced = |term: &str| !old[term].is_null() && old[term] != card[term];
            if envelopes.iter().any(|envelope| envelope["status"] == "completed")
                && ["value", "term", "counterpartyName"].into_iter().any(is_replaced)
                && !call.is_by_admin
            {
                return Err("a member changed the terms of a signed contract".into());
            }
            let stage = card["stageName"].as_str().unwrap();
            if old.is_null() || old["stageName"] == stage || stage == "Draft" {
                continue;
            }
            if !self.is_approved(now, id) && !self.signed_as_approved.contains(id) {
                return Err(format!("a card reached {stage} without a standing approval"));
            }
            if stage != "Approved" && !self.signed.contains(id) {
                return Err(format!("a card reached {stage} unsigned"));
            }
            self.tally.guarded_moves += 1;
        }
        Ok(())
    }

    fn note_invitations(&mut self, call: &Call, now: &World) {
        for step in now.all("approvalStep") {
            let card = &now.get("approval", &step["approvalId"])["cardId"];
            self.note_invitation(step, &step["approverId"], card);
        }
        for review in now.all("review") {
            let card = &now.get("document", &review["documentId"])["cardId"];
            self.note_invitation(review, &review["reviewerId"], card);
        }
        for invitation in &mut self.invitations {
            let step = now.get("approvalStep", &invitation.id);
            let request = if step.is_null() { now.get("review", &invitation.id) } else { step };
            if invitation.holds == Holds::WhileOpen {
                invitation.holds = match request["status"].as_str() {
                    Some("waiting" | "pending" | "requested") => Holds::WhileOpen,
                    Some("approved" | "rejected" | "accepted") => Holds::UntilRevoked,
                    _ => Holds::NoLonger,
                };
            }
            let is_named = call.arguments["userId"] == invitation.user;
            let is_ended = match call.tool {
                "area_member_remove" => is_named,
                "card_revoke_access" => is_named && call.arguments["cardId"] == invitation.card,
                _ => false,
            };
            if is_ended {
                invitation.holds = Holds::NoLonger;
            }
        }
    }

    fn note_invitation(&mut self, request: &Value, user: &Value, card: &Value) {
        if self.invitations.iter().all(|known| known.id != request["id"]) {
            self.invitations.push(Invitation {
                id: request["id"].clone(),
                user: user.clone(),
                card: card.clone(),
                holds: Holds::WhileOpen,
            });
        }
    }

    fn check_sights(&mut self, now: &World) -> Finding {
        for (user, id) in &now.sights {
            let card = now.get("card", id);
            if card["authorId"] == *user || card["assigneeId"] == *user {
                continue;
            }
            let mut theirs =
                self.invitations.iter().filter(|it| it.user == *user && it.card == *id);
            if !theirs.any(|invitation| invitation.holds != Holds::NoLonger) {
                return Err(format!("{user} sees a confidential card without a present reason"));
            }
            self.tally.sights_by_request += 1;
        }
        Ok(())
    }
}
