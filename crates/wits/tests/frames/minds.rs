use wits::asset::Files;
use wits::prelude::*;

use crate::scene::*;

fn behavior(json: &str) -> Behavior {
    let files = Files::new().with_file("mind.json", json);
    Library::with_files(Registry::with_builtins(), files).load("mind.json").unwrap()
}

fn far(_: FrameId, tick: u64) -> Placement {
    tossed(Vec3::X * 10_000.0, tick)
}

fn keen() -> Senses {
    let mut senses = Senses::default();
    (senses.field_of_view, senses.sight_range, senses.notice_time) = (360.0, 40.0, 0.1);
    senses
}

#[test]
fn a_behavior_does_on_a_tossing_deck_what_it_does_on_one_at_rest() {
    let mind = behavior(
        r#"{"do": [{"patrol": [[0, 1, 8], [2, 1, -8]], "loop": false, "pace": 1}, {"wander": 5}, {"go_to": [0, 1, 6]}]}"#,
    );
    let [mut resting, mut moving] = [Vec3::ZERO.into(), far(FrameId::new(0), 0)].map(|placement| {
        let mut world = World::new(NavMesh::empty());
        let ship = world.add_frame("barge", &barge(), placement).unwrap();
        world.spawn(Agent::at(PORT).aboard(ship).behavior(&mind)).unwrap();
        world
    });
    let mut farthest = 0.0f32;
    for _ in 0..1500 {
        resting.step();
        sail(&mut moving, 1, far);
        let [calm, tossed] = [&resting, &moving].map(|it| it.agents().next().unwrap().local_pose());
        assert_eq!(calm, tossed);
        farthest = farthest.min(calm.position.z);
    }
    assert!(farthest < -7.0);
}

#[test]
fn a_cabin_blocks_sight_and_what_was_seen_on_deck_is_remembered_there() {
    let mut world = World::new(NavMesh::empty());
    let ship = world.add_frame("barge", &barge(), far(FrameId::new(0), 0)).unwrap();
    let watch = world.spawn(Agent::at(PORT).aboard(ship).team("a").senses(keen())).unwrap();
    let thief = world.spawn(Agent::at(STERN).aboard(ship).team("b")).unwrap();
    sail(&mut world, 60, far);
    assert!(world.agent(watch).unwrap().contact(thief).unwrap().is_visible);

    world.warp(thief, Vec3::new(-2.0, 1.0, -4.0)).unwrap();
    sail(&mut world, 300, far);
    let memory = *world.agent(watch).unwrap().contact(thief).unwrap();
    assert!(!memory.is_visible);
    assert!(world.frame(ship).unwrap().placement().to_local(memory.position).distance(STERN) < 0.2);
}

#[test]
fn one_who_is_seen_on_another_ship_is_hidden_from_and_then_chased_across() {
    let abeam = |frame: FrameId, tick| {
        let ship = far(frame, tick);
        Placement::new(ship.to_world(Vec3::X * 7.0 * frame.number() as f32), ship.rotation)
    };
    let mut world = World::new(NavMesh::empty());
    let [own, other] =
        [0, 1].map(|it| world.add_frame("barge", &barge(), abeam(FrameId::new(it), 0)).unwrap());
    let foe = world.spawn(Agent::at(STERN).aboard(other).team("b")).unwrap();
    let hide = behavior(
        r#"{"do": {"if": {"knows": "$foe"}, "take_cover": "$foe"}, "parameters": {"foe": "agent"}}"#,
    );
    let hand =
        Agent::at(STARBOARD).aboard(own).team("a").senses(keen()).behavior(&hide).key("foe", foe);
    let hand = world.spawn(hand).unwrap();
    sail(&mut world, 500, abeam);
    let eye = |id| world.agent(id).map(|it| it.position() + it.rotation() * Vec3::Y).unwrap();
    assert!(!world.geometry().is_clear(eye(hand), eye(foe)));
    assert_eq!(world.claims().of(hand).map_or(Some(own), |claim| claim.frame), Some(own));

    world.add_gangway(Gangway::between(own.at(STARBOARD), other.at(PORT), 3.0)).unwrap();
    let chase = behavior(r#"{"do": {"chase": "$foe"}, "parameters": {"foe": "agent"}}"#);
    world.warp(hand, STERN).unwrap();
    world.set_behavior(hand, &chase, &[("foe", foe.into())]).unwrap();
    sail(&mut world, 500, abeam);
    let hand = world.agent(hand).unwrap();
    assert_eq!(hand.place().frame, Some(other));
    assert!(hand.local_pose().position.distance(STERN) < 1.7);
}
