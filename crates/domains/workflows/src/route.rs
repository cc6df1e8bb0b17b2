//! Whose requirements a piece of work must meet. Each function takes a workflow's stages in order.

use crate::Stage;

/// The stages whose requirements guard a move: its target and all before it, unless the target is
/// an exit or the workflow names this jump.
pub fn to_enter<'a>(stages: &[&'a Stage], from: &Stage, to: &'a Stage) -> Vec<&'a Stage> {
    if !from.names(to) {
        return to_reach(stages, to);
    }
    let successor = stages.iter().find(|stage| stage.position > from.position && !stage.exit);
    if successor.is_some_and(|successor| successor.position == to.position) {
        // One step on is no jump, or naming every step would let a lapsed approval pass.
        return to_stay(stages, to);
    }
    vec![to]
}

/// The stages whose requirements guard a move that the workflow does not name.
pub fn to_reach<'a>(stages: &[&'a Stage], to: &'a Stage) -> Vec<&'a Stage> {
    let on_the_way = |stage: &&Stage| !to.exit && !stage.exit && stage.position < to.position;
    stages.iter().copied().filter(on_the_way).chain([to]).collect()
}

/// The stages whose requirements should hold for work that is in `at`: those on the way there,
/// less any that a named jump leads round.
pub fn to_stay<'a>(stages: &[&'a Stage], at: &'a Stage) -> Vec<&'a Stage> {
    let mut needed = to_reach(stages, at);
    for from in stages.iter().filter(|stage| !stage.exit) {
        let landings = stages.iter().filter(|to| !to.exit && to.position <= at.position);
        for to in landings.filter(|to| from.names(to)) {
            needed.retain(|stage| stage.position <= from.position || stage.position >= to.position);
        }
    }
    needed
}

#[cfg(test)]
mod tests {
    use areaway_lists::prelude::*;

    use super::*;

    /// Each word is a stage: its letter, `!` if it is an exit, and after `>` those that it names.
    fn workflow(written: &str) -> Vec<Stage> {
        let stage = |(position, word): (i64, &str)| Stage {
            workflow: Id::from_uuid(Default::default()),
            workflow_name: None,
            name: word[..1].into(),
            position,
            next: word
                .split_once('>')
                .map(|(_, next)| Json(next.chars().map(Into::into).collect())),
            requires: Json::default(),
            closed: false,
            exit: word.contains('!'),
        };
        (1..).zip(written.split(' ')).map(stage).collect()
    }

    #[test]
    fn a_move_meets_every_earlier_stage_unless_it_is_a_named_jump_or_an_exit() {
        for (written, from, to, expected) in [
            ("a b c d", "a", "d", "abcd"),
            ("a b c d", "c", "d", "abcd"),
            ("a b c d", "d", "b", "ab"),
            ("a b c d!", "a", "d", "d"),
            ("a b! c d", "b", "d", "acd"),
            ("a>bd b c d", "a", "d", "d"),
            ("a>bd b c d", "c", "d", "abcd"),
            ("a>b b>c c>d d", "c", "d", "abcd"),
            ("a b>d c! d", "b", "d", "abd"),
            ("a>bc b c>d d", "c", "d", "acd"),
            ("a>bd b>c c>e d! e", "c", "e", "abce"),
            ("a b c>a d", "c", "a", "a"),
        ] {
            let stages = workflow(written);
            let stages: Vec<_> = stages.iter().collect();
            let named = |name| *stages.iter().find(|stage| stage.name == name).unwrap();
            let needed = to_enter(&stages, named(from), named(to));
            let needed: String = needed.iter().map(|stage| stage.name.as_str()).collect();
            assert_eq!(needed, expected, "{written}: {from} to {to}");
        }
    }
}
