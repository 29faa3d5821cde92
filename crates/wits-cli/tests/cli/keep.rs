//! The default scenario.

use std::path::Path;

use wits::scenario::{Run, Scenario};
use wits::{Event, Geometry, LevelGeometry, SenseEvent, Vec3};

use crate::folder::Folder;

fn keep() -> Scenario {
    Scenario::load(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../wits-games/assets/keep/scenario.json"),
    )
    .unwrap()
}

fn play(scenario: &Scenario, seed: u64, mut watch: impl FnMut(&Run)) -> Run {
    let mut run = scenario.start(seed).unwrap();
    while !run.is_finished() {
        run.step().unwrap();
        watch(&run);
    }
    run
}

#[test]
fn its_expectations_hold_on_every_seed_and_the_seed_matters() {
    let (scenario, mut distances) = (keep(), Vec::new());
    for seed in 0..=50 {
        let run = play(&scenario, seed, |_| {});
        assert_eq!(
            run.outcome(),
            "passed",
            "seed {seed}: {:#?}",
            run.expectations().collect::<Vec<_>>()
        );
        distances.push(run.metrics()["distance_walked"]);
    }
    distances.dedup();
    assert!(distances.len() > 40, "{distances:?}");
}

#[test]
fn nobody_sees_through_a_wall_or_dithers() {
    let scenario = keep();
    let walls = LevelGeometry::new(scenario.level().unwrap());
    for seed in 0..5 {
        let (mut eyes, mut activities) = (Vec::<Vec3>::new(), vec![Vec::<String>::new(); 4]);
        let mut sightings = 0;
        play(&scenario, seed, |run| {
            let world = run.world();
            let place = |id| world.agents().position(|agent| agent.id() == id).unwrap();
            for event in world.events() {
                // Senses go by the poses that a tick starts with.
                if let Event::Sensed(SenseEvent::Saw { agent, other, .. }) = *event {
                    assert!(
                        walls.is_clear(eyes[place(agent)], eyes[place(other)]),
                        "tick {}",
                        world.tick()
                    );
                    sightings += 1;
                }
            }
            eyes = world.agents().map(|agent| agent.position() + Vec3::Y * 1.6).collect();
            for (agent, begun) in world.agents().zip(&mut activities) {
                begun.extend(world.brain(agent.id()).unwrap().doing().next().map(str::to_owned));
                begun.dedup();
            }
        });
        assert!(
            sightings >= 2 && activities.iter().all(|begun| begun.len() <= 8),
            "{activities:?}"
        );
        assert_eq!(activities[1], ["rounds", "investigate", "chase", "search", "rounds"]);
    }
}

#[test]
fn the_guard_takes_under_fifty_lines() {
    assert!(include_str!("../../../wits-games/assets/keep/guard.json").lines().count() < 50);
}

#[test]
fn the_summary_tells_the_story_in_order() {
    let text = Folder::new().text("run keep");
    let mut rest = &*text;
    for words in [
        "guard begins rounds",
        "guard hears thud, begins investigate",
        "guard sees intruder, begins chase, sends alarm",
        "guard loses sight of intruder",
        "guard begins search",
        "guard begins rounds",
        "met at",
    ] {
        rest =
            rest.split_once(words).unwrap_or_else(|| panic!("{words:?} is not next in:\n{text}")).1;
    }
    assert!(text.lines().count() < 55, "{text}");
}
