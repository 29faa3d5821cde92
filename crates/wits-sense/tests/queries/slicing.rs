use serde_json::json;
use wits_core::{ErrorKind, Random, Vec2, Vec3, state_hash};
use wits_nav::{Area, Link, NavMesh, Obstacle};
use wits_sense::*;

use crate::scene::*;

/// Uses every phase: its first query finds nothing, and its fallback searches and draws lots.
pub(crate) const BUSY: &str = r#"{
    "generate": {"navmesh": 5, "count": 6},
    "tests": [{"cover": [12, 0, 15]}],
    "fallback": {
        "generate": {"donut": 24, "rings": 4, "count": 10, "project": true},
        "tests": [{"path_cost": "self", "at_most": 45, "prefer": "high"}, "path_exists", "free",
                  {"path_cost": [30, 0, 10], "back": true}, {"line_of_sight": "self", "is": false}],
        "pick": "random", "claim": 1,
    },
}"#;

pub(crate) fn meshes() -> [NavMesh; 4] {
    let (mut indexed, mut muddy, mut linked) = (yard(), yard(), yard());
    indexed.build_index();
    muddy.add(Area::rectangle(Vec2::new(12.0, 0.0), Vec2::new(16.0, 25.0), 2.0)).unwrap();
    linked.add(Link::new(at(17.0, 15.0), at(23.0, 15.0)).one_way()).unwrap();
    [yard(), indexed, muddy, linked]
}

/// Runs in slices with `between` after each. Returns the result, and the hash after each slice.
fn sliced(
    mesh: &NavMesh,
    budget: u32,
    between: impl Fn(QueryRun) -> QueryRun,
) -> (String, Vec<u64>) {
    let (query, mut run, mut claims) = (query(BUSY), QueryRun::new(), Claims::new());
    let world = Surroundings::new().mesh(mesh).geometry(&Solid(WALL));
    run.start(&query, &asker(10.0, 15.0), Random::new(5)).unwrap();
    let mut hashes = Vec::new();
    while !run.advance(&query, &world, &mut claims, &mut { budget }, None).unwrap() {
        run = between(run);
        hashes.push(state_hash(&run));
    }
    assert!(run.fallback() == 1 && run.answer().is_some());
    let values: Vec<_> = run.spots().iter().map(|spot| run.values(spot)).collect();
    (json!([run.spots(), values, claims]).to_string(), hashes)
}

#[test]
fn any_size_of_slice_gives_the_unsliced_result() {
    for mesh in meshes() {
        let (whole, slices) = sliced(&mesh, u32::MAX, |run| run);
        assert!(slices.is_empty());
        for (budget, fewest) in [(1, 100), (37, 30), (500, 3)] {
            let (result, slices) = sliced(&mesh, budget, |run| run);
            assert!(result == whole && slices.len() >= fewest, "{budget}: {}", slices.len());
        }
    }
}

#[test]
fn a_run_restored_after_every_slice_goes_on_exactly() {
    for mesh in meshes() {
        let straight = sliced(&mesh, 60, |run| run);
        assert!(sliced(&mesh, 60, |run| run.clone()) == straight);
        assert!(sliced(&mesh, 60, |run| serde_json::from_value(json!(run)).unwrap()) == straight);
    }
}

#[test]
fn many_points_share_one_search() {
    let mut mesh = yard();
    let places = (0..36).map(|n| at((n % 6 * 6 + 3) as f32, (n / 6 * 6 + 6) as f32));
    mesh.add_all(places.map(|place| Obstacle::cuboid(place, Vec3::ONE))).unwrap();
    let work = |points: &str| {
        let query =
            query(&format!(r#"{{"generate": {{"points": [{points}]}}, "tests": ["path_cost"]}}"#));
        let (mut run, mut left) = (QueryRun::new(), u32::MAX);
        run.start(&query, &asker(10.0, 15.0), Random::new(1)).unwrap();
        run.advance(&query, &Surroundings::new().mesh(&mesh), &mut Claims::new(), &mut left, None)
            .unwrap();
        u32::MAX - left
    };
    let points: Vec<_> = (0..20).map(|z| format!("[25, 0, {}]", 8 + z)).collect();
    let apart: u32 = points.iter().map(|point| work(point)).sum();
    assert!(2 * work(&points.join(",")) < apart, "{} of {apart}", work(&points.join(",")));
}

#[test]
fn a_run_refuses_another_query_and_a_damaged_save() {
    let mesh = yard();
    let (busy, world) = (query(BUSY), Surroundings::new().mesh(&mesh).geometry(&Solid(WALL)));
    let mut run = QueryRun::new();
    run.start(&busy, &asker(10.0, 15.0), Random::new(5)).unwrap();
    run.advance(&busy, &world, &mut Claims::new(), &mut 100, None).unwrap();
    let resume = |mut run: QueryRun, query: &Query| {
        let result = run.advance(query, &world, &mut Claims::new(), &mut { u32::MAX }, None);
        assert!(run.is_done());
        result.map_err(|error| error.kind())
    };
    assert_eq!(resume(run.clone(), &query(BUSY)), Ok(true));
    assert_eq!(resume(run.clone(), &query(&BUSY.replace("45", "46"))), Err(ErrorKind::StaleHandle));
    for (key, value) in [("stage", json!(7)), ("values", json!([1]))] {
        let mut saved = json!(run);
        saved[key] = value;
        assert_eq!(resume(serde_json::from_value(saved).unwrap(), &busy), Err(ErrorKind::Damaged));
    }
}
