use wits::prelude::*;
use wits::{ErrorKind, Formation};

use crate::scene::*;

fn crew(origin: Vec3) -> (World, FrameId, [AgentId; 2]) {
    let mut world = World::new(NavMesh::empty());
    let ship = world.add_frame("barge", &barge(), origin).unwrap();
    let hands = [(STERN, BOW), (BOW, STERN)];
    let hands = hands.map(|(from, to)| world.spawn(Agent::at(from).aboard(ship).goal(to)).unwrap());
    (world, ship, hands)
}

#[test]
fn a_deck_path_is_the_same_at_rest_and_under_way_also_far_from_the_origin() {
    for origin in [Vec3::ZERO, Vec3::new(10_000.0, 0.0, -10_000.0)] {
        let ((mut resting, _, hands), (mut moving, ship, _)) = (crew(Vec3::ZERO), crew(origin));
        for _ in 0..600 {
            resting.step();
            sail(&mut moving, 1, |_, tick| tossed(origin, tick));
            let placement = moving.frame(ship).unwrap().placement();
            for hand in hands {
                let [calm, tossed] = [&resting, &moving].map(|world| world.agent(hand).unwrap());
                assert_eq!(tossed.local_pose(), calm.local_pose());
                assert!(placement.to_local(tossed.position()).distance(calm.position()) < 0.01);
            }
        }
        for hand in hands.map(|hand| moving.agent(hand).unwrap()) {
            assert_eq!((hand.status(), hand.searches()), (AgentStatus::Arrived, 1));
        }
    }
}

#[test]
fn one_who_stands_has_the_velocity_and_the_tilt_of_the_deck() {
    let (mut world, ship, [hand, _]) = crew(Vec3::ZERO);
    sail(&mut world, 600, |_, tick| tossed(Vec3::ZERO, tick));
    let before = world.agent(hand).unwrap().position();
    sail(&mut world, 1, |_, tick| tossed(Vec3::ZERO, tick));
    let (agent, placement) = (world.agent(hand).unwrap(), world.frame(ship).unwrap().placement());
    assert!(agent.velocity().distance((agent.position() - before) * 60.0) < 0.01);
    assert!((agent.rotation() * Vec3::Y).distance(placement.rotation * Vec3::Y) < 1e-4);
    assert!(agent.goal_position().unwrap().distance(placement.to_world(BOW)) < 1e-3);
}

#[test]
fn those_on_two_ships_of_one_type_do_not_meet_and_a_save_holds_the_deck_once() {
    let (mut world, _, [hand, other]) = crew(Vec3::ZERO);
    world.despawn(other).unwrap();
    let (mut alone, one_ship) = (world.clone(), world.to_bytes().unwrap().len());
    let sister = world.add_frame("sister", &barge(), Vec3::X * 50.0).unwrap();
    assert!(world.to_bytes().unwrap().len() < one_ship + 300);
    world.spawn(Agent::at(BOW).aboard(sister).goal(STERN)).unwrap();
    for _ in 0..400 {
        [&mut world, &mut alone].into_iter().for_each(World::step);
        assert_eq!(world.agent(hand).unwrap().position(), alone.agent(hand).unwrap().position());
    }
}

#[test]
fn a_players_stick_is_in_the_axes_of_the_world() {
    let mut world = World::new(NavMesh::empty());
    let athwart = Placement::new(Vec3::ZERO, Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let ship = world.add_frame("barge", &barge(), athwart).unwrap();
    let player = world.spawn(Agent::at(PORT).aboard(ship)).unwrap();
    let start = world.agent(player).unwrap().position();
    world.set_controls(player, Controls::moving(Vec3::X)).unwrap();
    (0..60).for_each(|_| world.step());
    let moved = world.agent(player).unwrap().position() - start;
    assert!(moved.x > 2.5 && moved.z.abs() < 0.01, "{moved}");
}

#[test]
fn another_deck_is_walked_from_where_one_stands() {
    let (mut world, ship, [hand, _]) = crew(Vec3::ZERO);
    let mut blocked = barge().navigation().clone();
    blocked.add(Obstacle::cuboid(Vec3::new(2.0, 2.0, 0.0), Vec3::splat(3.0))).unwrap();
    (0..30).for_each(|_| world.step());
    world.set_deck(ship, &Deck::new(blocked, &Level::new())).unwrap();
    (0..300).for_each(|_| world.step());
    assert_eq!(world.agent(hand).unwrap().status(), AgentStatus::Unreachable);
    world.set_deck(ship, &barge()).unwrap();
    (0..600).for_each(|_| world.step());
    assert_eq!(world.agent(hand).unwrap().status(), AgentStatus::Arrived);
}

#[test]
fn what_cannot_be_done_with_a_frame_is_an_error() {
    let (mut world, ship, [hand, other]) = crew(Vec3::ZERO);
    assert!(world.place_frame(ship, Vec3::NAN).is_err());
    assert!(
        world
            .place_frame(ship, Placement::new(Vec3::ZERO, Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)))
            .is_err()
    );
    assert!(world.spawn(Agent::at(BOW).aboard(ship).radius(2.0)).is_err());
    assert!(world.add_gangway(Gangway::between(ship.at(BOW), ship.at(STERN), 2.0)).is_err());
    assert_eq!(
        world.form(hand, &[other], &Formation::line()).unwrap_err().kind(),
        ErrorKind::Unsupported
    );

    world.remove_frame(ship).unwrap();
    world.step();
    assert_eq!(world.agent(hand).unwrap().status(), AgentStatus::OffMesh);
    assert!(world.events().iter().any(|event| matches!(event, Event::GoalLost { .. })));
    let stale = [
        world.place_frame(ship, Vec3::ZERO),
        world.set_goal(hand, ship.at(BOW)),
        world.warp_to(hand, ship.at(BOW)),
        world.spawn(Agent::at(BOW).aboard(ship)).map(drop),
    ];
    assert!(
        stale.iter().all(|it| it.as_ref().is_err_and(|it| it.kind() == ErrorKind::StaleHandle))
    );
}
