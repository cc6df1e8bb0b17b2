//! The numbers and bullets that Word puts before paragraphs. The file holds only the rules.

use std::collections::{HashMap, HashSet};

use super::numerals::numeral;
use super::styles::Styles;
use super::xml::Element;

const LEVELS: usize = 9;

pub(super) struct Numbering<'a> {
    lists: HashMap<i64, List<'a>>,
    /// The last number at each level. Lists with one definition count on from each other.
    counters: HashMap<i64, [Option<i64>; LEVELS]>,
    /// The lists and levels that have been used, and so have had their own start.
    begun: HashSet<(i64, usize)>,
}

struct List<'a> {
    definition: i64,
    levels: [Option<Element<'a>>; LEVELS],
    own_starts: [Option<i64>; LEVELS],
}

pub(super) struct Label<'a> {
    pub(super) text: String,
    /// Its `rPr`.
    pub(super) properties: Option<Element<'a>>,
    pub(super) is_bullet: bool,
    /// Its number is in digits, where the page has signs that are not known.
    pub(super) is_approximate: bool,
}

impl<'a> Numbering<'a> {
    pub(super) fn read(numbering: Element<'a>, styles: &Styles) -> Self {
        let by_id = |name, id| -> HashMap<i64, Element<'a>> {
            numbering.all(name).filter_map(|it| Some((it.number(id)?, it))).collect()
        };
        let definitions = by_id("abstractNum", "abstractNumId");
        let instances = by_id("num", "numId");
        let definition_of = |list: &Element| definitions.get(&list.integer("abstractNumId")?);
        let read_list = |instance: &Element<'a>| {
            let own = definition_of(instance)?;
            // A definition may only point, through a style, to the one that has the levels.
            let linked = styles.get(own.value("numStyleLink")).list;
            let definition = linked.and_then(|id| definition_of(instances.get(&id)?));
            List::read(*instance, *definition.unwrap_or(own))
        };
        let lists = instances.iter().filter_map(|(id, list)| Some((*id, read_list(list)?)));
        Self { lists: lists.collect(), counters: HashMap::new(), begun: HashSet::new() }
    }

    /// The level of a list that names this paragraph style as its own.
    pub(super) fn level_of(&self, list: i64, style: Option<&str>) -> Option<i64> {
        let mut levels = self.lists.get(&list)?.levels.iter().flatten();
        levels.find(|level| style.is_some() && level.value("pStyle") == style)?.number("ilvl")
    }

    /// Counts one more paragraph, and gives what stands before it.
    pub(super) fn next(&mut self, id: i64, depth: i64) -> Option<Label<'a>> {
        let list = self.lists.get(&id)?;
        let depth = usize::try_from(depth).ok()?;
        let level = (*list.levels.get(depth)?)?;
        let counters = self.counters.entry(list.definition).or_default();
        for (above, counter) in counters.iter_mut().enumerate().take(depth + 1) {
            let starts_afresh = self.begun.insert((id, above)) && list.own_starts[above].is_some();
            *counter = Some(match *counter {
                Some(last) if !starts_afresh => last.saturating_add((above == depth).into()),
                _ => list.start(above),
            });
        }
        for (below, counter) in counters.iter_mut().enumerate().skip(depth + 1) {
            // It names, from 1, the deepest level after which this one starts again.
            let restart = list.levels[below].and_then(|level| level.integer("lvlRestart"));
            if restart.is_none_or(|deepest| (depth as i64) < deepest) {
                *counter = None;
            }
        }
        Some(list.label(level, counters))
    }
}

impl<'a> List<'a> {
    fn read(instance: Element<'a>, definition: Element<'a>) -> Option<Self> {
        let mut levels = [None; LEVELS];
        let mut own_starts = [None; LEVELS];
        for depth in 0..LEVELS {
            let is_here = |element: &Element| element.number("ilvl") == Some(depth as i64);
            let change = instance.all("lvlOverride").find(is_here);
            let own = change.and_then(|change| change.child("lvl"));
            levels[depth] = own.or(definition.all("lvl").find(is_here));
            own_starts[depth] = change.and_then(|change| change.integer("startOverride"));
        }
        Some(Self { definition: definition.number("abstractNumId")?, levels, own_starts })
    }

    fn start(&self, depth: usize) -> i64 {
        let defined = self.levels[depth].and_then(|level| level.integer("start"));
        self.own_starts[depth].or(defined).unwrap_or(0)
    }

    fn label(&self, level: Element<'a>, counters: &[Option<i64>; LEVELS]) -> Label<'a> {
        let mut label = Label {
            text: level.value("lvlText").unwrap_or_default().into(),
            properties: level.child("rPr"),
            is_bullet: format_of(level) == "bullet",
            is_approximate: false,
        };
        let is_legal = level.flag("isLgl") == Some(true);
        for (depth, counter) in counters.iter().enumerate() {
            let slot = format!("%{}", depth + 1);
            if !label.text.contains(&slot) {
                continue;
            }
            let number = counter.unwrap_or_else(|| self.start(depth));
            let format = match self.levels[depth].map_or("decimal", format_of) {
                format if is_legal && format != "decimalZero" => "decimal",
                format => format,
            };
            let written = numeral(number, format);
            label.is_approximate |= written.is_none();
            label.text = label.text.replace(&slot, &written.unwrap_or_else(|| number.to_string()));
        }
        label
    }
}

/// A custom format comes wrapped with a plain one.
fn format_of(level: Element<'_>) -> &str {
    let holder = level.at(&["AlternateContent", "Fallback"]).unwrap_or(level);
    holder.value("numFmt").unwrap_or("decimal")
}
