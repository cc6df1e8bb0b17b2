//! Random sequences of the shipped tools, by several members and a signer. After each call that
//! succeeds, a judge that knows only the rules, and none of the server's code, looks at the result.

mod actions;
mod judge;
mod world;

use areaway_testkit::json;
use fastrand::Rng;

use self::judge::Judge;
use self::world::World;
use super::{Office, create};

const STEPS: usize = 160;

/// `AREAWAY_TEST_SEED` moves every seed on, to try other sequences.
async fn play(seed: u64) {
    let offset = std::env::var("AREAWAY_TEST_SEED").map_or(0, |it| it.parse::<u64>().unwrap());
    let seed = seed + offset;
    let office = Office::open().await;
    for workflow in [&office.contract, &office.contract, &office.casual] {
        office.file("Agreement", &office.card_in(workflow).await).await;
    }
    create(&office.bo, "contact", json!({ "name": "Southwind" })).await;

    let mut random = Rng::with_seed(seed);
    let mut world = World::of(&office).await;
    let mut judge = Judge::default();
    let mut story = Vec::new();
    for _ in 0..STEPS {
        let Some(call) = actions::try_one(&office, &world, &mut random).await else { continue };
        story.push(format!("{}: {} {}", call.by.email(), call.tool, call.arguments));
        let before = std::mem::replace(&mut world, World::of(&office).await);
        if let Err(fault) = judge.look(&call, &before, &world) {
            panic!(
                "{}\n\nWith seed {seed}, after the last of these calls: {fault}",
                story.join("\n")
            );
        }
    }
    // Or a server that refused everything would pass.
    let tally = judge.tally;
    println!("{} calls succeeded: {tally:?}", story.len());
    assert!(tally.approved_sendings > 0 && tally.signatures > 0, "{tally:?}");
    assert!(tally.guarded_moves > 0 && tally.sights_by_request > 0, "{tally:?}");
}

macro_rules! seeds {
    ($($name:ident = $seed:literal),*) => {$(
        #[tokio::test(flavor = "multi_thread")]
        async fn $name() {
            play($seed).await;
        }
    )*};
}

seeds!(seed_1 = 1, seed_2 = 2, seed_3 = 3);
