use wits_core::{Bounds, Vec2, Vec3};
use wits_nav::{Area, Filter, Link, PathRequest, PathStatus};
use wits_sense::*;

use crate::scene::*;

/// What a test measures at some points, for an asker at (10, 15) who faces -Z.
fn values(test: &str, points: &[Vec3], world: Surroundings<'_>) -> Vec<Option<f32>> {
    let points: Vec<_> = points.iter().map(Vec3::to_array).collect();
    let text = format!(r#"{{"generate": {{"points": {points:?}}}, "tests": [{test}]}}"#);
    let run = ask(&text, asker(10.0, 15.0), world);
    run.spots().iter().map(|spot| run.values(spot)[0]).collect()
}

fn answers(test: &str, points: &[Vec3], world: Surroundings<'_>) -> String {
    values(test, points, world).iter().map(|value| ['n', 'y'][value.unwrap() as usize]).collect()
}

#[test]
fn distance_is_straight_or_seen_from_above() {
    let (point, world) = ([Vec3::new(13.0, 12.0, 19.0)], Surroundings::new());
    assert_eq!(values(r#""distance""#, &point, world), [Some(13.0)]);
    assert_eq!(values(r#"{"distance": "self", "flat": true}"#, &point, world), [Some(5.0)]);
    assert_eq!(values(r#"{"distance": [13, 2, 19]}"#, &point, world), [Some(10.0)]);
}

#[test]
fn direction_is_the_angle_from_the_facing_or_from_the_way_to_a_place() {
    let points = [at(10.0, 5.0), at(12.0, 13.0), at(0.0, 15.0), at(10.0, 16.0), at(10.0, 15.0)];
    let degrees = |test| {
        let values = values(test, &points, Surroundings::new());
        values.into_iter().map(|value| value.map_or(-1, |it| it.round() as i32)).collect::<Vec<_>>()
    };
    assert_eq!(degrees(r#""direction""#), [0, 45, 90, 180, -1]);
    assert_eq!(degrees(r#"{"direction": [30, 9, 15], "flat": true}"#), [90, 45, 180, 90, -1]);
}

#[test]
fn a_wall_blocks_sight_below_its_top_and_leaves_no_room_beside_it() {
    let world = Surroundings::new().geometry(&Solid(WALL));
    let points = [at(18.8, 15.0), at(30.0, 15.0), at(22.0, 39.0)];
    assert_eq!(answers(r#""line_of_sight""#, &points, world), "yny");
    assert_eq!(answers(r#"{"line_of_sight": "self", "height": 30}"#, &points, world), "yyy");
    assert_eq!(answers(r#""room""#, &points, world), "nyy");
    assert_eq!(answers(r#"{"room": 9.02}"#, &points, world), "nny");
}

#[test]
fn cover_must_be_near_and_hide_the_whole_body() {
    let world = Surroundings::new().geometry(&Solid(WALL));
    // Behind the wall, far behind it, on the threat's side, and with a shoulder past its end.
    let points = [at(18.0, 20.0), at(10.0, 20.0), at(22.0, 20.0), at(18.0, 29.9)];
    assert_eq!(answers(r#"{"cover": [35, 0, 30]}"#, &points, world), "ynnn");
    assert_eq!(answers(r#"{"cover": [35, 0, 30], "within": 12}"#, &points, world), "yynn");
    assert_eq!(answers(r#"{"cover": [35, 0, 30], "threat_height": 200}"#, &points, world), "nnnn");
}

#[test]
fn the_mesh_tests_tell_ground_a_straight_walk_and_a_path_apart() {
    let mut mesh = yard();
    mesh.add(Area::rectangle(Vec2::new(-1.0, 33.0), Vec2::new(41.0, 35.0), 2.0).kind("moat"))
        .unwrap();
    // In the open, behind the wall, in the wall, on the island, over the moat, and in the moat.
    let points = [
        at(5.0, 5.0),
        at(30.0, 15.0),
        at(19.2, 15.0),
        at(50.0, 15.0),
        at(10.0, 38.0),
        at(9.0, 34.0),
    ];
    let world = Surroundings::new().mesh(&mesh);
    assert_eq!(answers(r#""on_mesh""#, &points, world), "yynyyy");
    assert_eq!(answers(r#"{"on_mesh": 1}"#, &points, world), "yyyyyy");
    assert_eq!(answers(r#""walkable""#, &points, world), "ynnnyy");
    assert_eq!(answers(r#""path_exists""#, &points, world), "yynnyy");
    assert_eq!(answers(r#"{"path_exists": [50, 0, 30]}"#, &points, world), "nnnynn");
    let dry = Filter::new().forbid("moat");
    assert_eq!(answers(r#""on_mesh""#, &points, world.filter(&dry)), "yynyyn");
    assert_eq!(answers(r#""walkable""#, &points, world.filter(&dry)), "ynnnnn");
    assert_eq!(answers(r#""path_exists""#, &points, world.filter(&dry)), "yynnnn");
}

#[test]
fn path_costs_equal_those_of_a_search_for_each_point() {
    let points: Vec<_> =
        (0..140).map(|n| at((n % 14 * 4) as f32 + 0.9, (n / 14 * 4 + 2) as f32)).collect();
    let (plain, mut indexed, mut muddy, mut linked) = (yard(), yard(), yard(), yard());
    indexed.build_index();
    muddy.add(Area::rectangle(Vec2::new(12.0, 0.0), Vec2::new(16.0, 25.0), 4.0)).unwrap();
    linked.add(Link::new(at(17.0, 15.0), at(23.0, 15.0)).one_way()).unwrap();
    linked.add(Link::new(at(46.0, 9.0), at(38.0, 9.0)).one_way()).unwrap();
    for (mesh, tolerance) in [(plain, 1e-5), (indexed, 1e-5), (muddy, 0.02), (linked, 1e-5)] {
        for back in [false, true] {
            let test = format!(r#"{{"path_cost": "self", "back": {back}}}"#);
            let found = values(&test, &points, Surroundings::new().mesh(&mesh));
            for (&point, found) in points.iter().zip(found) {
                let (from, to) =
                    if back { (point, at(10.0, 15.0)) } else { (at(10.0, 15.0), point) };
                let path = mesh.find_path(&PathRequest::new(from, to));
                let has_ground = mesh.height(point).is_some_and(|height| height < 1.0);
                assert_eq!(
                    found.is_some(),
                    has_ground && path.status() == PathStatus::Complete,
                    "{point}"
                );
                assert!(
                    found.is_none_or(|cost| (cost / path.cost() - 1.0).abs() < tolerance),
                    "{point}"
                );
            }
        }
    }
}

#[test]
fn a_spot_is_free_if_the_asker_would_touch_no_one() {
    let body = |number, x| KnownBody::new(id(number), at(x, 15.0), 0.6);
    let bodies = [body(1, 10.0), body(2, 14.0), body(3, 10.5)];
    let (all, apart) =
        (Surroundings::new().bodies(&bodies), Surroundings::new().bodies(&bodies[..2]));
    let points = [at(10.0, 15.0), at(13.1, 15.0), at(12.9, 15.0), at(18.0, 15.0), at(6.0, 15.0)];
    assert_eq!(answers(r#""free""#, &points, apart), "ynyyy");
    assert_eq!(answers(r#"{"free": 0.5}"#, &points, apart), "ynnyy");
    assert_eq!(answers(r#"{"free": 0, "on_the_way": true}"#, &points, apart), "ynyny");
    assert_eq!(answers(r#"{"free": 0, "on_the_way": true}"#, &points, all), "nnnny");
}

#[test]
fn influence_is_sampled_or_summed() {
    let mut map = InfluenceMap::new(Bounds::new(Vec3::ZERO, at(20.0, 20.0)), 1.0).unwrap();
    map.add_layer("danger", LayerSettings::default()).unwrap();
    map.stamp("danger", &Stamp::new(at(5.5, 5.5), 4.0, 8.0)).unwrap();
    let (points, world) = ([at(5.5, 5.5), at(15.5, 5.5)], Surroundings::new().influence(&map));
    assert_eq!(values(r#"{"influence": "danger"}"#, &points, world), [Some(8.0), Some(0.0)]);
    let summed = values(r#"{"influence": "danger", "radius": 1.1}"#, &points, world);
    assert_eq!(summed, [Some(8.0 + 4.0 * 6.0), Some(0.0)]);
}

#[test]
fn a_host_test_gives_its_number_and_a_broken_one_no_value() {
    let game = Game::default();
    let (points, world) = ([at(7.0, 0.0), at(2.0, 0.0)], Surroundings::new().host(&game));
    assert_eq!(values(r#"{"host": "east"}"#, &points, world), [Some(7.0), Some(2.0)]);
    assert_eq!(values(r#"{"host": "broken"}"#, &points, world), [None, None]);
}

#[test]
fn compass_keeps_the_allowed_directions_from_the_facing_and_runs_last() {
    let text = r#"{"parameters": {"ways": "name"}, "generate": {"ring": 3},
        "tests": [{"compass": "$ways"}, {"distance": [13, 0, 15], "at_least": 1}], "pick": "all"}"#;
    let arguments = [("ways".into(), "n, SW se".into())];
    let run =
        ask(text, asker(10.0, 15.0).facing(Vec3::X).arguments(&arguments), Surroundings::new());
    assert_eq!(run.answers().map(|it| it.index).collect::<Vec<_>>(), [3, 5]);
    assert_eq!(run.spots()[0].fate, wits_core::trace::Fate::Rejected(1));

    let wrong = [("ways".into(), "back".into())];
    let asker = asker(10.0, 15.0).arguments(&wrong);
    let at_run = QueryRun::default().start(&query(text), &asker, wits_core::Random::new(0));
    let at_load = Query::from_json(&text.replace("\"$ways\"", "\"back\""));
    for error in [at_run.unwrap_err(), at_load.unwrap_err()] {
        assert_eq!(error.message(), "unknown direction \"back\"");
    }
}
