//! Who may be asked to approve, and in what order.

use areaway_lists::prelude::*;

use crate::approval::name;

pub(crate) type Tiers = Vec<Vec<UserId>>;

/// A tier of the workflow that the card needs.
pub(crate) struct Needed {
    /// Its place among all the workflow's tiers, from 1.
    pub number: usize,
    pub approver_ids: Vec<UserId>,
}

/// The tiers to use: those asked for, if they hold the workflow's, or else the workflow's.
pub(crate) async fn settle(
    area: &mut Area<Read>,
    asked: Tiers,
    needed: &[Needed],
) -> Result<Tiers> {
    let minimum: Tiers = needed.iter().map(|tier| tier.approver_ids.clone()).collect();
    if let Some(at) = first_missing(&minimum, &asked).filter(|_| !asked.is_empty()) {
        let mut names = Vec::new();
        for &id in &minimum[at] {
            names.push(format!("{} ({id})", name(area, id).await?));
        }
        refuse!(
            InvalidArguments,
            "`tiers` must keep the workflow's approvalTiers, in their order, and lacks its tier {}: \
             {}. Add to them, or leave `tiers` out.",
            needed[at].number,
            names.join(" and ")
        );
    }
    let tiers = if asked.is_empty() { minimum.clone() } else { asked };
    if tiers.is_empty() {
        refuse!(
            InvalidArguments,
            "The card's workflow has no approvalTiers that apply to it, so give `tiers`: \
             [{{\"approverIds\": [userId]}}]. Find people with `list_member_query`."
        );
    }
    let everyone = tiers.concat();
    let requester = area.caller().id();
    for (at, &id) in everyone.iter().enumerate() {
        let is_named = minimum.iter().any(|tier| tier.contains(&id));
        // A requester whom the workflow names keeps their step, so that they too decide in person.
        let is_named_requester = is_named && id == requester;
        if !is_named_requester && let Some(objection) = objection(area, id, requester).await? {
            let way_forward = if is_named {
                "An admin must change the workflow's approvalTiers."
            } else {
                "Name someone else."
            };
            refuse!("{objection} {way_forward}");
        }
        if everyone[..at].contains(&id) {
            refuse!(
                InvalidArguments,
                "{} is named twice in `tiers`. Name each person once.",
                name(area, id).await?
            );
        }
    }
    if everyone == [requester] {
        refuse!(
            "You are this card's only approver, and someone else must also approve your own \
             request. Give `tiers` with yourself ({requester}) and another member."
        );
    }
    Ok(tiers)
}

/// Why this person could not decide on a request.
pub(crate) async fn objection(
    area: &mut Area<Read>,
    approver: UserId,
    requester: UserId,
) -> Result<Option<String>> {
    let Some(person) = area.person(approver).await?.filter(|person| person.role.is_some()) else {
        return Ok(Some(format!("The user {approver} is not in this area.")));
    };
    if person.is_service_user() {
        return Ok(Some(format!("{} cannot approve, since only people do.", person.name)));
    }
    let requesters_owner = area.person(requester).await?.and_then(|requester| requester.owner);
    Ok(match person.role {
        // They hold its tokens, so its request may well be theirs.
        _ if requesters_owner == Some(approver) => Some(format!(
            "{} owns the service user that asks, and cannot approve its request.",
            person.name
        )),
        _ if approver == requester => {
            Some(format!("{} cannot approve their own request.", person.name))
        }
        Some(Role::Viewer) => Some(format!("{} is a viewer, and cannot approve.", person.name)),
        _ => None,
    })
}

/// The first of the minimum's tiers that is not wholly within a tier of its own, in order.
fn first_missing<T: PartialEq>(minimum: &[Vec<T>], asked: &[Vec<T>]) -> Option<usize> {
    let mut rest = asked.iter();
    minimum.iter().position(|needed| !rest.any(|tier| needed.iter().all(|id| tier.contains(id))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn tiers_may_add_to_the_minimum_but_not_thin_merge_or_reorder_it() {
        let tiers = |text: &str| -> Vec<Vec<char>> {
            text.split_whitespace().map(|tier| tier.chars().collect()).collect()
        };
        for (minimum, asked, missing) in [
            ("", "a", None),
            ("a bc", "a cb", None),
            ("a bc", "x ay z bcd e", None),
            ("a bc", "a", Some(1)),
            ("a bc", "a b", Some(1)),
            ("a bc", "a b c", Some(1)),
            ("a bc", "abc", Some(1)),
            ("a bc", "bc a", Some(1)),
            ("a bc", "x bc", Some(0)),
        ] {
            assert_eq!(super::first_missing(&tiers(minimum), &tiers(asked)), missing, "{asked}");
        }
    }
}
