//! Groups cards by a custom field.

use std::collections::HashMap;

use areaway_core::fold;
use areaway_lists::prelude::*;
use areaway_lists::{custom_key, same_key};

use super::{Amount, Group, GroupBy};
use crate::Card;

impl GroupBy {
    /// The argument is no choice, since each area has custom fields of its own.
    pub(super) fn read(written: &str) -> Result<Self> {
        if custom_key(written.trim()).is_some() {
            return Ok(Self::Custom);
        }
        let mut all = Self::ALL.iter().filter(|by| **by != Self::Custom);
        if let Some(by) = all.find(|by| same_key(by.name(), written)) {
            return Ok(*by);
        }
        if let Some(key) = written.trim().strip_prefix("answers.") {
            let key: String = key.chars().take(60).collect();
            refuse!(InvalidArguments, "`groupBy` cannot read `answers`; write `custom.{key}`.");
        }
        let names: Vec<_> = Self::ALL.iter().map(|by| by.name()).collect();
        refuse!(InvalidArguments, "`groupBy` must be one of: {}.", names.join(", "))
    }
}

/// Texts that differ only in letter case are one group, as they are one value to a filter.
pub(super) async fn by_custom(
    area: &mut Area<Read>,
    filter: Filter<Card>,
    written: &str,
) -> Result<Vec<Group>> {
    let key = custom_key(written.trim()).unwrap_or_default();
    let query = area.query(filter).order_by(Card::CUSTOM.by_key(key));
    let totals = query.order_by(Card::CURRENCY.asc()).totals(Card::VALUE).await?;

    let mut groups: Vec<Group> = Vec::new();
    let mut places = HashMap::new();
    for total in totals {
        let place = *places.entry(total.custom.as_deref().map(fold)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Group { name: total.custom.clone(), ..Group::default() });
        }
        let group = &mut groups[place];
        group.count += total.count;
        let Some(sum) = total.sum else { continue };
        let currency = total.get(Card::CURRENCY);
        match group.values.iter().position(|amount| amount.currency == currency) {
            Some(at) => group.values[at].total += sum,
            None => group.values.push(Amount { currency, total: sum }),
        }
    }
    for group in &mut groups {
        group.values.sort_by_key(|amount| (amount.currency.is_none(), amount.currency.clone()));
    }
    Ok(groups)
}
