//! What must hold on any level.

use proptest::prelude::*;
use wits_core::{Random, Vec2, Vec3};
use wits_nav::*;

use crate::scenes::*;
use crate::solvers::{is_inside, rate_at, segment_cost_by};

fn random_settings(random: &mut Random) -> BakeSettings {
    let mut settings = BakeSettings::default();
    settings.radius = Some([0.0, 0.3, 0.6, 1.0][random.below(4) as usize]);
    settings.tile_cells = [16, 37, 64][random.below(3) as usize];
    settings.fill_solids = random.below(2) == 0;
    settings.origin = Some(Vec3::ZERO);
    settings
}

/// Half of the outlines lie on whole meters, so that they share edges and corners with each other.
fn random_outline(random: &mut Random) -> Vec<Vec2> {
    let center = Vec2::new(random.range(0.0, 40.0), random.range(0.0, 40.0));
    let size = random.range(1.5, 8.0);
    match random.below(4) {
        0 => {
            Area::rectangle(
                (center / 3.0).round() * 3.0,
                (center / 3.0).round() * 3.0 + size.round(),
                1.0,
            )
            .polygon
        }
        1 => [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|corner| center.round() + corner * size.round())
            .to_vec(),
        _ => blob(random, center, size),
    }
}

fn random_area(random: &mut Random) -> Area {
    Area::new(random_outline(random), [0.5, 2.0, 6.0][random.below(3) as usize])
        .kind(["mud", "fire"][random.below(2) as usize])
}

fn random_obstacle(random: &mut Random) -> Obstacle {
    let center =
        Vec3::new(random.range(0.0, 40.0), random.range(0.0, 3.0), random.range(0.0, 40.0));
    match random.below(3) {
        0 => Obstacle::cylinder(center, random.range(0.1, 3.0), 2.0),
        1 => Obstacle::turned_cuboid(
            center,
            Vec3::new(random.range(0.1, 9.0), 2.0, 1.0),
            random.range(0.0, 360.0),
        ),
        _ => Obstacle::prism(random_outline(random), -1.0, 2.0),
    }
}

fn random_trip(mesh: &NavMesh, random: &mut Random) -> PathRequest {
    PathRequest::new(mesh.random_point(random).unwrap(), mesh.random_point(random).unwrap())
}

/// Asserts that the walls form closed rings and that none has ground on both sides.
fn assert_watertight(mesh: &NavMesh) {
    let walls: Vec<_> = mesh.polygons().flat_map(|polygon| polygon.walls()).collect();
    let ends = |end: usize| {
        let mut points: Vec<_> =
            walls.iter().map(|wall| flat(wall[end]).to_array().map(f32::to_bits)).collect();
        points.sort_unstable();
        points
    };
    assert!(ends(0) == ends(1), "the walls do not close");
    // With no radius, two cells side by side may each have headroom but share too little.
    for &[a, b] in walls.iter().filter(|[a, b]| a.distance(*b) > 0.01 && mesh.radius() > 0.0) {
        let is_opposite = |[c, d]: &[Vec3; 2]| {
            flat(*c) == flat(b)
                && flat(*d) == flat(a)
                && (c.y - b.y).abs().max((d.y - a.y).abs()) < 0.1
        };
        assert!(!walls.iter().any(is_opposite), "a crack from {a} to {b}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn every_level_bakes_and_paths_stay_on_its_mesh(seed: u64) {
        let mut random = Random::new(seed);
        let level = random_level(&mut random);
        let mesh = NavMesh::bake(&level, &random_settings(&mut random)).unwrap();
        assert_watertight(&mesh);
        prop_assert_eq!(NavMesh::from_bytes(&mesh.to_bytes().unwrap()).unwrap().stats(), mesh.stats());
        let live = without_index(&mesh);
        for _ in 0..40 {
            let trip = random_trip(&mesh, &mut random).or_nearest();
            let path = mesh.find_path(&trip);
            assert_walkable(&mesh, &path, &Filter::new());
            prop_assert_eq!(path.status() == PathStatus::Complete, mesh.same_island(mesh.nearest(trip.from).unwrap(), mesh.nearest(trip.to).unwrap()));
            assert_near(live.find_path(&trip).cost(), path.cost(), 0.001);
            assert_near(mesh.path(*path.points().last().unwrap(), trip.from).cost(), path.cost(), 0.001);
        }
    }

    #[test]
    fn slides_never_leave_the_mesh_or_their_island(seed: u64) {
        let mut random = Random::new(seed);
        let mut mesh = NavMesh::bake(&random_level(&mut random), &random_settings(&mut random)).unwrap();
        mesh.add_all((0..8).map(|_| random_obstacle(&mut random))).unwrap();
        let start = mesh.nearest(mesh.random_point(&mut random).unwrap()).unwrap();
        let mut here = start;
        for _ in 0..400 {
            let by = at(random.range(-3.0, 3.0), random.range(-3.0, 3.0));
            let next = mesh.slide(here, by, &Filter::new());
            prop_assert!(flat(here.offset_to(next.position()) - by).length() <= by.length() + 1e-4);
            prop_assert!(mesh.refresh(next) == Some(next) && mesh.same_island(start, next));
            here = next;
        }
    }

    #[test]
    fn polygons_are_cut_along_every_outline(seed: u64) {
        let mut random = Random::new(seed);
        let whole = NavMesh::bake(&random_level(&mut random), &random_settings(&mut random)).unwrap();
        let areas: Vec<_> = (0..20).map(|_| random_area(&mut random)).collect();
        let mut mesh = whole.clone();
        mesh.add_all(areas.clone()).unwrap();
        assert_watertight(&mesh);
        assert_near(mesh.stats().area, whole.stats().area, 0.01);
        prop_assert_eq!(mesh.stats().islands, whole.stats().islands);
        for point in (0..400).map(|_| mesh.random_point(&mut random).unwrap()) {
            let cost = mesh.ground(mesh.nearest(point).unwrap()).unwrap().cost();
            let nudges = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
            prop_assert!(nudges.iter().any(|nudge| rate_at(&areas, flat(point) + *nudge * 1e-3) == cost), "{} costs {}", point, cost);
        }
        let filter = Filter::new().forbid("fire");
        for _ in 0..12 {
            let trip = random_trip(&mesh, &mut random);
            let (path, shortest) = (mesh.find_path(&trip), whole.find_path(&trip));
            prop_assert_eq!(path.status(), shortest.status());
            if path.status() == PathStatus::Complete {
                assert_walkable(&mesh, &path, &Filter::new());
                // Within 2 mm of an outline, rounding decides which side a path is on.
                let priced = |path: &Path, choose| path.points().windows(2).map(|pair| segment_cost_by(&areas, flat(pair[0]), flat(pair[1]), 2e-3, choose) as f32).sum::<f32>();
                let (low, high) = (priced(&path, f32::min), priced(&path, f32::max));
                prop_assert!((0.99 * low - 0.02..=1.01 * high + 0.02).contains(&path.cost()), "{:?} is not from {} to {}", path, low, high);
                prop_assert!(path.cost() <= 1.02 * priced(&shortest, f32::max) + 0.02);
            }
            let careful = mesh.find_path(&trip.filter(filter.clone()).or_nearest());
            if careful.status() != PathStatus::OffMesh {
                assert_walkable(&mesh, &careful, &filter);
            }
        }
    }

    #[test]
    fn forbidden_ground_is_skirted_exactly_as_an_obstacle_is(seed: u64) {
        let mut random = Random::new(seed);
        let mut settings = random_settings(&mut random);
        settings.radius = Some(0.0);
        let mut blocked = NavMesh::bake(&random_level(&mut random), &settings).unwrap();
        let mut marked = blocked.clone();
        let outlines: Vec<_> = (0..12).map(|_| random_outline(&mut random)).collect();
        blocked.add_all(outlines.iter().cloned().map(Obstacle::outline)).unwrap();
        marked.add_all(outlines.iter().map(|outline| Area::new(outline.clone(), 1.0).kind("fire"))).unwrap();
        assert_watertight(&blocked);
        blocked.build_index();
        for _ in 0..20 {
            let trip = random_trip(&blocked, &mut random);
            prop_assert!(outlines.iter().all(|outline| !is_inside(outline, flat(trip.from))));
            let (around, skirting) = (blocked.find_path(&trip), marked.find_path(&trip.filter(Filter::new().forbid("fire"))));
            prop_assert_eq!(around.status(), skirting.status());
            assert_near(skirting.cost(), around.cost(), 0.002);
        }
    }

    #[test]
    fn a_mesh_changed_at_run_time_answers_as_a_fresh_bake_does(seed: u64) {
        let mut random = Random::new(seed);
        let (mut level, settings) = (random_level(&mut random), random_settings(&mut random));
        let mut mesh = NavMesh::bake(&level, &settings).unwrap();
        for _ in 0..16 {
            let obstacle = mesh.features::<Obstacle>().map(|(id, _)| id).nth(random.below(2) as usize);
            let area = mesh.features::<Area>().map(|(id, _)| id).next();
            match (random.below(9), obstacle, area) {
                (0, Some(id), _) => drop(mesh.remove(id).unwrap()),
                (1, Some(id), _) => mesh.set(id, random_obstacle(&mut random)).unwrap(),
                (2, _, Some(id)) => mesh.set(id, random_area(&mut random)).unwrap(),
                (3, ..) => drop(mesh.add(random_area(&mut random)).unwrap()),
                (4, ..) => {
                    let corner = at(random.range(-5.0, 45.0), random.range(-5.0, 45.0));
                    let changed = level.add("built", Part::cuboid(corner, corner + Vec3::new(7.0, random.range(0.1, 4.0), 6.0))).unwrap();
                    mesh.rebake(&level, changed).unwrap();
                }
                (5, ..) => if let Ok(changed) = level.remove(&format!("part {}", 1 + random.below(8))) {
                    mesh.rebake(&level, changed).unwrap();
                },
                (6, ..) => {
                    let ids: Vec<_> = mesh.tiles().map(|tile| tile.id()).filter(|_| random.below(3) == 0).collect();
                    let tiles = mesh.drop_tiles(ids);
                    mesh.load_tiles(tiles).unwrap();
                }
                _ => drop(mesh.add(random_obstacle(&mut random)).unwrap()),
            }
        }
        let mut fresh = NavMesh::bake(&level, &settings).unwrap();
        fresh.add_all(mesh.features::<Area>().map(|(_, area)| area.clone())).unwrap();
        fresh.add_all(mesh.features::<Obstacle>().map(|(_, obstacle)| obstacle.clone())).unwrap();
        fresh.build_index();
        let loaded = NavMesh::from_bytes(&mesh.to_bytes().unwrap()).unwrap();

        assert_watertight(&mesh);
        prop_assert_eq!((mesh.stats().polygons, mesh.stats().islands), (fresh.stats().polygons, fresh.stats().islands));
        for _ in 0..20 {
            let trip = random_trip(&fresh, &mut random);
            let (path, expected) = (mesh.find_path(&trip), fresh.find_path(&trip));
            prop_assert_eq!(path.status(), expected.status());
            assert_near(path.cost(), expected.cost(), 0.001 * expected.cost() + 0.001);
            prop_assert_eq!(path, loaded.find_path(&trip));
        }
    }
}
