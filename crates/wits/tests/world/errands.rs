//! Built-in actions that are interrupted, repeated, or up against others who move.

use wits::prelude::*;

use crate::builtins::{SPOT_ENEMY, finish, guard, once, passes};
use crate::scene::{DIVIDED, at, gap, run, seen_yard, spawn, view};

fn raider(x: f32, z: f32) -> Agent {
    Agent::at(at(x, z)).team("raiders")
}

fn trail_of(world: &mut World, id: AgentId, ticks: u32) -> Vec<Vec3> {
    let step = |_| {
        world.step();
        view(world, id).position()
    };
    (0..ticks).map(step).collect()
}

fn faults(node: &str) -> Vec<Error> {
    let mut library = Library::new(Registry::<()>::with_builtins());
    library.add("spot.json", r#"{"parameters": {"reach": 3}, "generate": {"rign": "$reach"}}"#);
    library.add("first.json", r#"{"generate": {"ring": 3}, "fallback": "foes.json"}"#);
    library.add("foes.json", r#"{"generate": {"agents": 9, "group": "enemies"}}"#);
    library.parse("test.json", once(node)).unwrap_err().faults().collect()
}

#[test]
fn patrol_that_is_interrupted_often_still_goes_round() {
    let square = vec![at(5.0, 5.0), at(30.0, 5.0), at(30.0, 30.0), at(5.0, 30.0)];
    let beat = vec![at(5.0, 5.0), at(30.0, 5.0)];
    // The wall sends it so far off its first leg that another is nearer.
    let detour = (vec![[17.0, 0.0, 18.0, 27.0]], square.clone());
    for (walls, points) in [(vec![], square), (vec![], beat), detour] {
        let route = serde_json::to_string(&points).unwrap();
        let json = format!(
            r#"{{"do": {{"selector": [{{"patrol": {route}, "pace": 1, "pause": 3, "timeout": 2}},
                {{"look_at": [0, 0, 0], "for": 0.5}}]}}}}"#
        );
        let mut world = seen_yard(&walls);
        let id = spawn(&mut world, guard(5.0, 5.0), &json);
        let trail = trail_of(&mut world, id, 6000);
        let mut rest = &trail[..];
        for &point in points.iter().chain(&points[..2]) {
            rest = &rest[passes(rest, point).unwrap_or_else(|| panic!("{point} of {route}"))..];
        }
    }
}

#[test]
fn patrol_joins_its_round_toward_the_end_of_the_nearest_leg() {
    let mut world = seen_yard(&[]);
    let json = r#"{"do": {"patrol": [[5, 0, 5], [30, 0, 5], [30, 0, 30]]}}"#;
    let id = spawn(&mut world, guard(9.0, 3.0), json);
    world.step();
    assert_eq!(view(&world, id).goal_position(), Some(at(30.0, 5.0)));
}

#[test]
fn patrol_with_no_points_does_not_load() {
    let faults = faults(r#"{"patrol": []}"#);
    assert!(faults.len() == 1 && faults[0].message().contains("point"), "{faults:?}");
}

#[test]
fn agents_that_take_cover_over_and_over_stand_still_and_a_body_apart() {
    for radius in [0.3, 0.4] {
        let mut world = seen_yard(&[[17.0, 19.0, 23.0, 20.0]]);
        let json = r#"{"do": {"take_cover": [20, 0, 5]}}"#;
        // The first two start hidden, and on each other's toes.
        let starts = [(20.0, 21.0), (20.3, 21.0), (12.0, 24.0), (12.0, 24.5)];
        let ids = starts.map(|(x, z)| spawn(&mut world, guard(x, z).radius(radius), json));
        run(&mut world, 400);
        let spots = ids.map(|id| view(&world, id).position());
        // The first was hidden already, and has only made room.
        assert!(gap(spots[0], at(20.0, 21.0)) < 1.5, "{spots:?}");
        for _ in 0..300 {
            world.step();
            assert_eq!(
                (ids.map(|id| view(&world, id).position()), world.events()),
                (spots, &[][..])
            );
        }
        for (index, &spot) in spots.iter().enumerate() {
            assert!(!world.geometry().is_clear(Vec3::new(20.0, 1.0, 5.0), spot + Vec3::Y));
            assert!(
                spots[..index].iter().all(|&other| gap(other, spot) > 2.0 * radius),
                "{spots:?}"
            );
        }
    }
}

#[test]
fn looking_around_finds_anyone_in_plain_view_and_gets_a_good_look() {
    let nodes = [r#""look_around""#, r#"{"look_around": 1}"#, r#"{"search": "self", "spots": 0}"#];
    let yard = seen_yard(&[]);
    for (node, think_every) in nodes.into_iter().flat_map(|node| [(node, 0.0), (node, 0.1)]) {
        for (turn, meters) in (0..12).flat_map(|turn| [4.0, 12.0, 19.0].map(|far| (turn, far))) {
            let mut world = yard.clone();
            let id = spawn(&mut world, guard(20.0, 20.0).think_every(think_every), &once(node));
            let offset = Quat::from_rotation_y(turn as f32 * 0.52) * Vec3::X * meters;
            let thief = world.spawn(raider(20.0 + offset.x, 20.0 + offset.z)).unwrap();
            let mut seen = 0;
            for _ in 0..400 {
                world.step();
                seen += u32::from(view(&world, id).contact(thief).is_some_and(|it| it.is_visible));
            }
            assert!(seen >= 3 && finish(&mut world, id).0, "{node} at {offset}: {seen} ticks");
        }
    }
}

fn plain() -> World {
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(160.0), 0.0)).unwrap();
    World::new(NavMesh::bake(&level, &BakeSettings::for_radius(0.4)).unwrap())
}

#[test]
fn flee_does_not_succeed_while_it_is_pursued() {
    let (plain, json) = (plain(), once(&format!(r#"{SPOT_ENEMY}, "flee""#)));
    for (speed, gets_away) in [(3.5, false), (1.5, true)] {
        let mut world = plain.clone();
        let id = spawn(&mut world, guard(80.0, 20.0), &json);
        let wolf = world.spawn(raider(80.0, 16.0).speed(speed)).unwrap();
        // It sets off only once the agent's back is turned.
        run(&mut world, 70);
        world.set_goal(wolf, id).unwrap();
        let has_succeeded = (0..1200).any(|_| {
            world.step();
            world.brain(id).unwrap().get("ended").unwrap().name().is_some_and(|it| it == "well")
        });
        let lead = gap(view(&world, id).position(), view(&world, wolf).position());
        assert_eq!((has_succeeded, lead >= 14.5), (gets_away, gets_away), "{lead} m");
    }
}

#[test]
fn flee_runs_straight_out_from_between_two_enemies() {
    let plain = plain();
    for number in 0..8 {
        let mut world = plain.clone();
        let wolves = [at(75.0, 80.0), at(85.5, 80.0)];
        // Its id seeds its random stream.
        for _ in 0..number {
            world.spawn(Agent::at(at(1.0, 1.0))).unwrap();
        }
        let mut senses = Senses::default();
        senses.field_of_view = 360.0;
        let json = once(r#"{"wait": 1.5}, {"flee": "enemy"}"#);
        let id = spawn(&mut world, guard(80.0, 80.0).senses(senses), &json);
        for wolf in wolves {
            world.spawn(raider(wolf.x, wolf.z)).unwrap();
        }
        let (has_succeeded, trail) = finish(&mut world, id);
        let nearest = |place: Vec3| gap(place, wolves[0]).min(gap(place, wolves[1]));
        let (end, walked) = (trail[trail.len() - 1], trail.windows(2).map(|it| gap(it[0], it[1])));
        assert!(has_succeeded && nearest(end) >= 14.9 && trail.iter().all(|&it| nearest(it) > 4.0));
        assert!(walked.sum::<f32>() < 1.15 * gap(end, trail[0]));
    }
}

#[test]
fn walks_that_end_over_and_over_at_one_place_are_one_event() {
    let chase = format!(r#"[{SPOT_ENEMY}, {{"retry": true, "do": "chase"}}]"#);
    let nodes = [
        (r#"{"go_to": [30, 0, 5]}"#, false),
        (r#"{"go_to": [12, 0, 5]}"#, false),
        (r#"{"selector": [{"go_to": [30, 0, 5]}, {"go_to": [35, 0, 5]}]}"#, false),
        (r#"{"selector": [{"go_to": [30, 0, 5]}, {"wait": 0.05}]}"#, false),
        (&chase, true),
    ];
    for (node, has_thief) in nodes {
        let mut world = seen_yard(&DIVIDED);
        let json = format!(r#"{{"blackboard": {{"target": "agent"}}, "do": {node}}}"#);
        spawn(&mut world, guard(15.0, 9.0), &json);
        let thief = has_thief.then(|| world.spawn(raider(15.0, 2.0)).unwrap());
        let mut events = run(&mut world, 60);
        thief.into_iter().for_each(|thief| world.despawn(thief).unwrap());
        events.extend(run(&mut world, 500));
        events.retain(|event| !matches!(event, Event::Sensed(_)));
        assert!(events.len() <= 1 && (has_thief || !events.is_empty()), "{node}: {events:?}");
    }
}

#[test]
fn a_walk_that_fails_under_a_loop_is_searched_once_and_each_return_is_an_arrival() {
    let mut world = seen_yard(&DIVIDED);
    let stuck = spawn(&mut world, guard(15.0, 9.0), r#"{"do": {"go_to": [30, 0, 5]}}"#);
    let json =
        r#"{"do": [{"go_to": [5, 0, 5]}, {"go_to": [15, 0, 5], "within": 5, "timeout": 0.8}]}"#;
    let pacer = spawn(&mut world, guard(5.0, 6.0), json);
    let events = run(&mut world, 600);
    let arrivals =
        events.iter().filter(|it| matches!(it, Event::Arrived { agent, .. } if *agent == pacer));
    assert!(arrivals.count() >= 4);
    assert_eq!(view(&world, stuck).searches(), 1);
}

#[test]
fn follow_keeps_up_with_a_teammate_that_it_cannot_see() {
    let mut world = seen_yard(&[[10.0, 0.0, 11.0, 30.0]]);
    let id = spawn(&mut world, guard(5.0, 5.0), r#"{"do": {"follow": "ally"}}"#);
    let leader = world.spawn(guard(15.0, 5.0).speed(1.0).goal(at(35.0, 35.0))).unwrap();
    let mut events = run(&mut world, 1300);
    for _ in 0..1200 {
        events.extend(run(&mut world, 1));
        let apart = gap(view(&world, id).position(), view(&world, leader).position());
        assert!((1.5..3.0).contains(&apart), "{apart}");
    }
    assert!(events.len() <= 3 && view(&world, id).contacts().is_empty(), "{events:?}");
}

#[test]
fn only_friends_within_range_are_known_without_being_sensed() {
    let mut world = seen_yard(&DIVIDED);
    world.set_relation("keep", "town", Relation::Friendly);
    let mut senses = Senses::default();
    senses.friend_range = 15.0;
    let list = r#"{"find": {"generate": {"host": "friends"}, "tests": [{"distance": "self", "prefer": "high"}]},
        "agent_into": "$target"}, {"distance": "ally", "above": 6.9, "below": 7.1}, "knows""#;
    let id = spawn(&mut world, guard(15.0, 5.0).senses(senses), &once(list));
    let others =
        [raider(21.5, 5.0), guard(22.0, 5.0), guard(29.0, 5.0).team("town"), guard(31.0, 5.0)];
    let others = others.map(|other| world.spawn(other).unwrap());
    assert!(finish(&mut world, id).0);
    assert_eq!(world.brain(id).unwrap().get("target"), Some(&others[2].into()));
    assert_eq!(others.map(|it| view(&world, id).friend(it).is_some()), [false, true, true, false]);

    let follower = guard(2.0, 5.0).senses(senses).key("target", others[3]);
    spawn(&mut world, follower, &once(r#""follow""#));
    world.set_tracing(true);
    world.step();
    let records = format!("{:?}", world.trace().unwrap().records());
    assert!(records.contains("friend_range") && records.contains("notices_friends"));
}

#[test]
fn an_inline_query_that_uses_a_key_is_pointed_to_with() {
    let faults =
        faults(r#"{"find": {"generate": {"ring": 3, "around": "$spot"}, "pick": "bets"}}"#);
    assert_eq!(faults.len(), 2, "{faults:?}");
    assert!(faults[0].help().unwrap().contains(r#""with": {"spot": "$spot"}"#), "{faults:?}");
}

#[test]
fn a_typo_under_with_is_reported_beside_the_faults_of_the_query() {
    let faults = faults(r#"{"find": "spot.json", "with": {"raech": 4}}"#);
    let has = |word| faults.iter().any(|fault| fault.message().contains(word));
    assert!(faults.len() == 2 && has("rign") && has("raech"), "{faults:?}");
}

#[test]
fn a_group_that_a_world_does_not_have_is_refused_also_in_a_fallback() {
    for query in [r#"{"generate": {"agents": 9, "group": "enemies"}}"#, r#""first.json""#] {
        let faults = faults(&format!(r#"{{"find": {query}}}"#));
        assert!(faults.len() == 1 && faults[0].message().contains("enemies"), "{faults:?}");
        assert!(faults[0].help().unwrap().contains("hostile"));
    }
    assert_eq!(faults(r#"{"find": "missing.json"}"#).len(), 1);
}

#[test]
fn find_refuses_to_pick_all_and_meters_need_a_range() {
    let all = faults(r#"{"find": {"generate": {"ring": 3}, "pick": "all"}}"#);
    assert!(all[0].message().contains("nowhere to go"), "{all:?}");
    let meters = faults(r#"{"utility": [{"do": "idle", "consider": [{"distance": "self"}]}]}"#);
    assert!(meters[0].message().contains("is in meters"), "{meters:?}");
}
