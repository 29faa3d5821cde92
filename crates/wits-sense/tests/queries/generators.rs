use wits_core::trace::Fate;
use wits_core::{ErrorKind, Random, Vec3};
use wits_sense::*;

use crate::scene::*;

fn spots(generator: &str, asker: Asker<'_>, world: Surroundings<'_>) -> Vec<Spot> {
    ask(&format!(r#"{{"generate": {generator}}}"#), asker, world).spots().to_vec()
}

fn shape(generator: &str) -> Vec<Spot> {
    spots(generator, asker(0.0, 0.0), Surroundings::new())
}

#[test]
fn a_ring_starts_ahead_and_goes_clockwise() {
    let ring = spots(
        r#"{"ring": 2}"#,
        asker(5.0, 5.0).facing(Vec3::new(3.0, 1.0, 0.0)),
        Surroundings::new(),
    );
    let d = 2.0f32.sqrt();
    let offsets =
        [(2.0, 0.0), (d, d), (0.0, 2.0), (-d, d), (-2.0, 0.0), (-d, -d), (0.0, -2.0), (d, -d)];
    assert_points(&ring, &offsets.map(|(x, z)| at(5.0 + x, 5.0 + z)));
    assert!(ring.iter().map(|spot| spot.index).eq(0..8));
}

#[test]
fn a_ring_can_stand_around_one_place_and_face_another() {
    let ring = shape(r#"{"ring": 5, "count": 2, "around": [10, 1, 0], "toward": [13, 9, 4]}"#);
    assert_points(&ring, &[Vec3::new(13.0, 1.0, 4.0), Vec3::new(7.0, 1.0, -4.0)]);
}

#[test]
fn a_donut_spaces_its_rings_evenly() {
    let ahead = |radii: [f32; 3]| radii.map(|radius| at(0.0, -radius));
    assert_points(&shape(r#"{"donut": 9, "count": 1}"#), &ahead([3.0, 6.0, 9.0]));
    assert_points(&shape(r#"{"donut": 9, "inner": 7, "count": 1}"#), &ahead([7.0, 8.0, 9.0]));
    assert_eq!(shape(r#"{"donut": 9, "rings": 4, "count": 5}"#).len(), 20);
}

#[test]
fn a_grid_fills_its_square() {
    let rows = (-3..=3).flat_map(|row| (-3..=3).map(move |x| at(x as f32, -row as f32) * 0.3));
    assert_points(&shape(r#"{"grid": 0.9, "spacing": 0.3}"#), &rows.collect::<Vec<_>>());
}

#[test]
fn a_cone_spans_its_angle() {
    let arc =
        |radius: f32| [at(-0.5, -0.866), at(0.0, -1.0), at(0.5, -0.866)].map(|way| way * radius);
    let cone = shape(r#"{"cone": 8, "angle": 60, "rings": 2, "count": 3}"#);
    assert_points(&cone, &[arc(4.0), arc(8.0)].concat());
    assert_points(&shape(r#"{"cone": 8, "rings": 1, "count": 1}"#), &[at(0.0, -8.0)]);
}

#[test]
fn a_sphere_is_covered_evenly_whichever_way_the_asker_faces() {
    for facing in [Vec3::NEG_Z, Vec3::Y, Vec3::new(1.0, -2.0, 3.0).normalize()] {
        let generator = r#"{"sphere": 10, "shells": 2, "count": 400}"#;
        let sphere = spots(generator, asker(0.0, 0.0).facing(facing), Surroundings::new());
        let radius = |spot: &Spot| if spot.index < 400 { 5.0 } else { 10.0 };
        assert!(sphere.iter().all(|spot| (spot.position.length() - radius(spot)).abs() < 1e-4));
        assert!(sphere[0].position.dot(facing) > 4.95);
        // A cap half a radius high is a quarter of a sphere.
        for axis in Vec3::AXES {
            let cap = sphere[400..].iter().filter(|spot| spot.position.dot(axis) > 5.0).count();
            assert!((95..=105).contains(&cap), "{cap}");
        }
    }
}

#[test]
fn points_on_the_navmesh_are_spread_over_the_askers_side_of_a_wall() {
    let mesh = yard();
    let found = spots(
        r#"{"navmesh": 6, "count": 400}"#,
        asker(18.5, 17.0),
        Surroundings::new().mesh(&mesh),
    );
    for spot in &found {
        assert!(spot.position.distance(at(18.5, 17.0)) <= 6.001 && spot.position.x < 19.0);
        assert!(mesh.height(spot.position).is_some() && spot.fate != Fate::OffMesh);
    }
    let inner = found.iter().filter(|spot| spot.position.distance(at(18.5, 17.0)) < 3.0).count();
    assert!(found.len() == 400 && (70..=130).contains(&inner), "{inner}");
}

#[test]
fn projection_drops_points_to_the_ground_and_marks_those_with_none() {
    let mesh = yard();
    let project = |how: &str| {
        let points = "[[5, 2, 5], [19.1, 0, 15], [-9, 0, 5]]";
        let generator = format!(r#"{{"points": {points}, "project": {how}}}"#);
        spots(&generator, asker(5.0, 5.0), Surroundings::new().mesh(&mesh))
    };
    let fates = |spots: &[Spot]| spots.iter().map(|spot| spot.fate).collect::<Vec<_>>();
    let near = project("true");
    assert_points(&near[..1], &[at(5.0, 5.0)]);
    assert!(near[1].position.distance(at(18.6, 15.0)) < 0.25);
    assert_eq!(fates(&near), [Fate::Chosen, Fate::Passed, Fate::OffMesh]);
    assert_eq!(fates(&project("0")), [Fate::Chosen, Fate::OffMesh, Fate::OffMesh]);
}

#[test]
fn nearby_agents_come_nearest_first_and_never_include_the_asker() {
    let body =
        |number, x, group: &str| KnownBody::new(id(number), at(x, 0.0), 0.4).group(group.into());
    let bodies = [
        body(1, 0.0, "ally"),
        body(5, 4.0, "foe"),
        body(4, -4.0, "foe"),
        body(3, 2.0, "ally"),
        body(2, 11.0, "foe"),
    ];
    let agents = |generator| {
        let spots = spots(generator, asker(0.0, 0.0), Surroundings::new().bodies(&bodies));
        spots.iter().map(|spot| spot.agent.unwrap().to_bits()).collect::<Vec<_>>()
    };
    assert_eq!(agents(r#"{"agents": 10}"#), [3, 4, 5]);
    assert_eq!(agents(r#"{"agents": 20, "group": "foe", "count": 2}"#), [4, 5]);
}

#[test]
fn the_host_and_an_argument_can_supply_points() {
    let game = Game { posts: 2, ..Game::default() };
    let posts = spots(r#"{"host": "posts"}"#, asker(3.0, 4.0), Surroundings::new().host(&game));
    assert_points(&posts, &[at(3.0, 4.0), at(4.0, 4.0)]);
    assert_eq!(posts[0].agent, Some(id(9)));

    let route = [("route".into(), vec![Vec3::X, Vec3::Y].into())];
    let text = r#"{"parameters": {"route": "points"}, "generate": {"points": "$route"}}"#;
    let run = ask(text, asker(0.0, 0.0).arguments(&route), Surroundings::new());
    assert_points(run.spots(), &[Vec3::X, Vec3::Y]);
}

#[test]
fn too_many_points_from_an_argument_or_the_host_are_an_error() {
    let game = Game { posts: 4097, ..Game::default() };
    for generator in [
        r#"{"grid": "$n", "spacing": 0.001}"#,
        r#"{"donut": 1, "rings": "$n", "count": "$n"}"#,
        r#"{"host": "posts"}"#,
    ] {
        let query = query(&format!(r#"{{"parameters": {{"n": 1e30}}, "generate": {generator}}}"#));
        let world = Surroundings::new().host(&game);
        let run = query.run(&asker(0.0, 0.0), Random::new(1), &world, &mut Claims::new());
        assert_eq!(run.unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
