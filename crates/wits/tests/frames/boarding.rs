use wits::prelude::*;

use crate::scene::*;

/// The second ship closes in from starboard, and is alongside from second 8 on. Both sail and roll.
fn closing(frame: FrameId, tick: u64) -> Placement {
    let mut placement = tossed(Vec3::splat(5_000.0), tick);
    let gap = 6.5 + (480.0 - tick as f32).max(0.0) * 0.05;
    placement.position += placement.rotation * Vec3::X * gap * frame.number() as f32;
    placement
}

fn two_ships(gangway: impl Fn([FrameId; 2]) -> Gangway) -> (World, [FrameId; 2]) {
    let (mut world, deck) = (World::new(NavMesh::empty()), barge());
    let ships =
        [0, 1].map(|it| world.add_frame("barge", &deck, closing(FrameId::new(it), 0)).unwrap());
    world.add_gangway(gangway(ships)).unwrap();
    (world, ships)
}

fn plank([own, prize]: [FrameId; 2]) -> Gangway {
    Gangway::between(own.at(STARBOARD), prize.at(PORT), 3.0).kind("plank")
}

#[test]
fn a_party_waits_at_the_plank_and_boards_when_the_other_ship_is_alongside() {
    let (mut world, [own, prize]) = two_ships(plank);
    let boarder =
        |x: f32| Agent::at(BOW + Vec3::X * x).aboard(own).goal(prize.at(BOW + Vec3::X * x));
    let party = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|x| world.spawn(boarder(x)).unwrap());
    sail(&mut world, 440, closing);
    let statuses = party.map(|it| world.agent(it).unwrap().status());
    assert!(statuses.contains(&AgentStatus::WaitingForLink), "{statuses:?}");
    assert!(party.iter().all(|&it| frame_of(&world, it) == Some(own)));

    let (mut last, mut landings) = (party.map(|it| world.agent(it).unwrap().position()), 0);
    for _ in 0..1500 {
        let events = sail(&mut world, 1, closing);
        landings += events.iter().filter(|it| matches!(it, Event::Landed { .. })).count();
        for (boarder, last) in party.iter().zip(&mut last) {
            let now = world.agent(*boarder).unwrap().position();
            assert!(std::mem::replace(last, now).distance(now) < 0.4, "nobody jumps");
        }
    }
    assert_eq!(landings, 5);
    for boarder in party.map(|it| world.agent(it).unwrap()) {
        assert_eq!((boarder.place().frame, boarder.status()), (Some(prize), AgentStatus::Arrived));
        // One on each ship, and one more for whoever was jostled off his way.
        assert!(boarder.searches() <= 3);
    }
}

#[test]
fn an_open_ended_gangway_leads_to_whatever_comes_near_and_back() {
    let (mut world, [own, prize]) =
        two_ships(|[own, _]| Gangway::open_ended(own.at(STARBOARD), 3.0));
    let boarder = world.spawn(Agent::at(STERN).aboard(own).goal(prize.at(BOW))).unwrap();
    sail(&mut world, 300, closing);
    assert_eq!(world.agent(boarder).unwrap().status(), AgentStatus::WaitingForLink);
    assert!(world.agent(boarder).unwrap().local_pose().position.distance(STARBOARD) < 0.6);
    assert!(world.agent(boarder).unwrap().spans().is_empty());
    sail(&mut world, 900, closing);
    assert_eq!(
        (frame_of(&world, boarder), world.agent(boarder).unwrap().status()),
        (Some(prize), AgentStatus::Arrived)
    );
    world.set_goal(boarder, own.at(STERN)).unwrap();
    sail(&mut world, 900, closing);
    assert_eq!(
        (frame_of(&world, boarder), world.agent(boarder).unwrap().status()),
        (Some(own), AgentStatus::Arrived)
    );
}

#[test]
fn a_filter_or_a_one_way_gangway_keeps_an_agent_aboard() {
    let (mut world, [own, prize]) = two_ships(|ships| plank(ships).one_way());
    let timid =
        Agent::at(STERN).aboard(own).filter(Filter::new().forbid("plank")).goal(prize.at(BOW));
    let stay = [timid, Agent::at(STERN).aboard(prize).goal(own.at(BOW))]
        .map(|it| world.spawn(it).unwrap());
    sail(&mut world, 900, closing);
    assert_eq!(stay.map(|it| frame_of(&world, it)), [Some(own), Some(prize)]);
    assert_eq!(stay.map(|it| world.agent(it).unwrap().status()), [AgentStatus::Unreachable; 2]);
}

#[test]
fn the_cheaper_of_two_gangways_is_taken_by_the_true_length_of_the_walk() {
    // The one behind the cabin is nearer in a straight line.
    let (mut world, [own, prize]) = two_ships(|[own, prize]| {
        Gangway::between(own.at(Vec3::new(-2.4, 1.0, -2.0)), prize.at(STERN), 30.0).timed(1.0)
    });
    let clear =
        Gangway::between(own.at(Vec3::new(-2.4, 1.0, 8.0)), prize.at(STERN), 30.0).timed(1.0);
    let clear = world.add_gangway(clear).unwrap();
    sail(&mut world, 500, closing);
    world.spawn(Agent::at(Vec3::new(-2.4, 1.0, 1.8)).aboard(own).goal(prize.at(STERN))).unwrap();
    let events = sail(&mut world, 400, closing);
    assert!(
        events
            .iter()
            .any(|it| matches!(it, Event::EnteredGangway { gangway, .. } if *gangway == clear))
    );
}

#[test]
fn a_lift_takes_an_agent_to_a_floor_that_cannot_be_walked_to() {
    let (mut house, mut cabin) = (Level::new(), Level::new());
    for (name, y) in [("hall", 0.0), ("loft", 12.0)] {
        house.add(name, Part::floor(Vec2::new(2.0, -5.0), Vec2::new(14.0, 5.0), y)).unwrap();
    }
    cabin.add("floor", Part::floor(Vec2::splat(-2.0), Vec2::splat(2.0), 0.0)).unwrap();
    let settings = BakeSettings::for_radius(0.4);
    let mut world = World::new(NavMesh::bake(&house, &settings).unwrap());
    let lift =
        world.add_frame("lift", &Deck::bake(&cabin, &settings).unwrap(), Vec3::Y * 12.0).unwrap();
    for y in [0.0, 12.0] {
        world
            .add_gangway(Gangway::between(lift.at(Vec3::X * 1.3), Vec3::new(2.7, y, 0.0), 1.5))
            .unwrap();
    }
    let attic = Vec3::new(12.0, 12.0, 3.0);
    let guest = world.spawn(Agent::at(Vec3::new(12.0, 0.0, 0.0)).goal(attic)).unwrap();
    let height = |tick| (6.0 + 9.0 * libm::cosf(tick as f32 / 150.0)).clamp(0.0, 12.0);
    let events = sail(&mut world, 1400, |_, tick| (Vec3::Y * height(tick)).into());
    let landings = events.iter().filter_map(|event| match event {
        Event::Landed { frame, .. } => Some(*frame),
        Event::Unreachable { .. } => panic!("it was never out of reach"),
        _ => None,
    });
    assert_eq!(landings.collect::<Vec<_>>(), [Some(lift), None]);
    assert!(world.agent(guest).unwrap().position().distance(attic) < 0.3);
}

#[test]
fn the_host_takes_its_own_agents_across() {
    let (mut world, [own, prize]) = two_ships(plank);
    let boarder = Agent::at(STERN).aboard(own).hands_over_links().goal(prize.at(STERN));
    let boarder = world.spawn(boarder).unwrap();
    let events = sail(&mut world, 600, closing);
    let is_handed = |it: &&Event| matches!(it, Event::HandedOverAtGangway { to, .. } if to.frame == Some(prize));
    assert_eq!(events.iter().filter(is_handed).count(), 1);
    assert_eq!(
        (frame_of(&world, boarder), world.agent(boarder).unwrap().status()),
        (Some(own), AgentStatus::WaitingForHost)
    );
    world.finish_link(boarder).unwrap();
    sail(&mut world, 300, closing);
    assert_eq!(
        (frame_of(&world, boarder), world.agent(boarder).unwrap().status()),
        (Some(prize), AgentStatus::Arrived)
    );
}

#[test]
fn a_save_from_any_moment_of_a_boarding_goes_on_the_same() {
    let (mut world, [own, prize]) = two_ships(plank);
    let lookout = |frame, at| Agent::at(at).aboard(frame).senses(Senses::default());
    let quarry = world.spawn(lookout(prize, BOW).team("b")).unwrap();
    world.spawn(lookout(own, STERN).team("a").goal(quarry)).unwrap();
    for _ in 0..50 {
        let mut loaded = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
        [&mut world, &mut loaded].into_iter().for_each(|world| drop(sail(world, 20, closing)));
        assert_eq!(loaded.state_hash(), world.state_hash());
    }
    assert!(world.agents().all(|agent| agent.place().frame == Some(prize)));
}

#[test]
fn one_whose_goal_has_the_open_end_waits_on_the_side_that_faces_it() {
    let (mut world, [own, prize]) =
        two_ships(|[own, _]| Gangway::open_ended(own.at(STARBOARD), 3.0));
    let boarder = world.spawn(Agent::at(STERN).aboard(prize).goal(own.at(BOW))).unwrap();
    sail(&mut world, 300, closing);
    let waiting = world.agent(boarder).unwrap();
    assert_eq!(waiting.status(), AgentStatus::WaitingForLink);
    assert!(waiting.local_pose().position.x < -1.5);
    sail(&mut world, 900, closing);
    assert_eq!(frame_of(&world, boarder), Some(own));
}
