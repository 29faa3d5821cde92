//! Obstacles, rebakes and streaming.

use wits_core::{ErrorKind, Vec2, Vec3};
use wits_nav::*;

use crate::scenes::*;

#[test]
fn a_crate_moves_across_a_tile_seam_and_leaves_no_trace() {
    let mut mesh = plain();
    let (stats, from, to) = (mesh.stats(), at(19.0, 5.0), at(19.0, 35.0));
    let crate_at = |x| Obstacle::cuboid(Vec3::new(x, 1.0, 19.0), Vec3::splat(2.0));
    let id = mesh.add(crate_at(15.0)).unwrap();
    for x in (0..80).map(|step| 15.03 + 0.1 * step as f32) {
        mesh.set(id, crate_at(x)).unwrap();
        // The hole is the crate grown by the radius, with corners cut like an octagon's.
        assert_near(
            stats.area - mesh.stats().area,
            4.0 + 8.0 * 0.6 + 8.0 * 0.36 * (2_f32.sqrt() - 1.0),
            0.01,
        );
        assert_eq!(
            [-1.7, -1.5, 1.5, 1.7].map(|side| mesh.height(at(x + side, 19.0)).is_some()),
            [true, false, false, true]
        );
        let path = mesh.path(from, to);
        assert_walkable(&mesh, &path, &Filter::new());
        assert_eq!(path.points().len() > 2, (x - 19.0).abs() < 1.6);
    }
    mesh.remove(id).unwrap();
    mesh.build_index();
    assert_eq!((mesh.stats(), mesh.path(from, to)), (stats, plain().path(from, to)));
    assert_eq!(mesh.remove(id).unwrap_err().kind(), ErrorKind::StaleHandle);
}

#[test]
fn cylinders_turned_boxes_and_concave_outlines_all_block() {
    let mut mesh = plain();
    let cup = [[60, 60], [80, 60], [80, 80], [60, 80], [60, 76], [76, 76], [76, 64], [60, 64]]
        .map(|[x, z]| Vec2::new(x as f32, z as f32));
    let plank = Obstacle::turned_cuboid(at(20.0, 70.0), Vec3::new(20.0, 2.0, 1.0), 45.0);
    mesh.add_all([Obstacle::cylinder(at(20.0, 20.0), 5.0, 2.0), plank, Obstacle::outline(cup)])
        .unwrap();
    let open = |x, z| mesh.height(at(x, z)).is_some();
    assert_eq!([open(25.5, 20.0), open(25.9, 20.0), open(24.3, 24.3)], [false, true, true]);
    assert_eq!([open(25.0, 65.0), open(25.0, 75.0)], [false, true]);
    assert_eq!([open(70.0, 70.0), open(75.5, 70.0), open(78.0, 70.0)], [true, false, false]);
    assert!(mesh.path(at(72.0, 70.0), at(85.0, 70.0)).length() > 50.0);
}

#[test]
fn an_obstacle_blocks_only_the_story_that_it_stands_on() {
    for (y, expected) in [(1.0, 4.0), (5.0, 0.0)] {
        let mut mesh = bridge();
        mesh.add(Obstacle::cuboid(Vec3::new(30.0, y, 20.0), Vec3::splat(2.0))).unwrap();
        assert_eq!([0.0, 4.0].map(|y| mesh.height(Vec3::new(30.0, y, 20.0))), [Some(expected); 2]);
    }
}

#[test]
fn a_point_under_an_obstacle_finds_no_ground_through_a_floor_or_a_wall() {
    let mut mesh = bake([floor([0.0; 2], [20.0; 2], 0.0), floor([0.0; 2], [20.0; 2], 3.2)]);
    let upstairs = Vec3::new(10.0, 3.2, 10.0);
    mesh.add(Obstacle::cuboid(upstairs + Vec3::Y, Vec3::new(4.0, 2.0, 4.0))).unwrap();
    assert!(mesh.nearest(upstairs).is_none() && mesh.is_on_baked_ground(upstairs));

    let walled =
        level([floor([0.0; 2], [20.0; 2], 0.0), block([10.0, 0.0, 0.0], [10.1, 3.0, 20.0])]);
    let mut mesh = NavMesh::bake(&walled, &BakeSettings::for_radius(0.4)).unwrap();
    mesh.add(Obstacle::cuboid(at(9.0, 10.0), Vec3::splat(1.8))).unwrap();
    assert!(mesh.nearest(at(9.5, 10.0)).unwrap().position().x < 10.0);
}

#[test]
fn a_barricade_splits_an_island_at_once() {
    let mut mesh = plain();
    let [west, east] = [at(10.0, 50.0), at(90.0, 50.0)].map(|point| mesh.nearest(point).unwrap());
    let barricade = mesh.add(Obstacle::cuboid(at(50.0, 50.0), Vec3::new(1.0, 2.0, 120.0))).unwrap();
    assert!(!mesh.same_island(west, east) && mesh.stats().islands == 2);
    mesh.remove(barricade).unwrap();
    assert!(mesh.same_island(west, east));
}

#[test]
fn a_fallen_wall_rebakes_only_its_own_tiles() {
    let mut level = level([floor([0.0; 2], [100.0; 2], 0.0)]);
    level.add("wall", block([28.0, 0.0, 25.0], [29.0, 4.0, 45.0])).unwrap();
    let mut mesh = NavMesh::bake(&level, &BakeSettings::default()).unwrap();
    let fallen = level.replace("wall", block([27.0, 0.0, 25.0], [30.0, 0.5, 45.0])).unwrap();
    assert_eq!(mesh.rebake(&level, fallen).unwrap(), 2);
    assert_eq!(mesh.path(at(20.0, 35.0), at(40.0, 35.0)).points().len(), 2);
    assert_eq!(mesh.height(at(28.5, 35.0)), Some(0.5));
}

#[test]
fn a_change_touches_only_the_routes_through_it() {
    let mut mesh = bridge();
    let routes = [
        [at(3.0, 20.0), at(57.0, 20.0)],
        [at(30.0, 3.0), at(30.0, 37.0)],
        [at(3.0, 3.0), at(57.0, 3.0)],
    ];
    let before = mesh.revision();
    mesh.add(Area::rectangle(Vec2::new(27.0, 18.0), Vec2::new(33.0, 22.0), 5.0).between(-1.0, 1.0))
        .unwrap();
    assert_eq!(routes.map(|route| mesh.changed_along(before, &route)), [false, true, false]);

    let before = mesh.revision();
    mesh.add(Obstacle::cuboid(Vec3::new(30.0, 5.0, 20.0), Vec3::splat(2.0))).unwrap();
    assert_eq!(routes.map(|route| mesh.changed_along(before, &route)), [true, false, false]);
    assert!(!mesh.changed_along(mesh.revision(), &routes[0]));
}

#[test]
fn tiles_stream_out_and_in_through_bytes() {
    let mut mesh = plain();
    mesh.add(Obstacle::cylinder(at(48.0, 48.0), 3.0, 2.0)).unwrap();
    let (from, to) = (at(5.0, 48.0), at(95.0, 48.0));
    let whole = mesh.path(from, to);
    let column: Vec<_> = mesh.tiles().map(|tile| tile.id()).filter(|id| id.x == 2).collect();
    let files: Vec<_> =
        mesh.drop_tiles(column).iter().map(|tile| tile.to_bytes().unwrap()).collect();
    assert_eq!(mesh.path(from, to).status(), PathStatus::Unreachable);

    mesh.load_tiles(files.iter().rev().map(|bytes| NavTile::from_bytes(bytes).unwrap())).unwrap();
    assert_eq!(mesh.path(from, to), whole);
}

#[test]
fn regions_baked_apart_join_when_they_share_an_origin() {
    let mut settings = BakeSettings::default();
    let region = |x: f32, settings: &BakeSettings| {
        NavMesh::bake(&level([floor([x - 5.0, 0.0], [x + 43.4, 30.0], 0.0)]), settings).unwrap()
    };
    assert!(
        region(0.0, &settings)
            .load_tiles(region(38.4, &settings).tiles())
            .unwrap_err()
            .help()
            .unwrap()
            .contains("origin")
    );

    settings.origin = Some(Vec3::ZERO);
    let mut world = region(0.0, &settings);
    world.load_tiles(region(38.4, &settings).tiles().filter(|tile| tile.id().x >= 2)).unwrap();
    assert_eq!(world.path(at(2.0, 9.0), at(75.0, 25.0)).points().len(), 2);
}

#[test]
fn a_bad_feature_is_refused_and_changes_nothing() {
    let mut mesh = plain();
    let hash = mesh.state_hash();
    let square = |cost| Area::rectangle(Vec2::ZERO, Vec2::ONE, cost);
    let areas = [
        square(0.0),
        square(f32::NAN),
        square(1.0).between(2.0, 1.0),
        Area::new([Vec2::ZERO, Vec2::ONE, Vec2::splat(2.0)], 2.0),
        Area::new([], 2.0),
    ];
    assert!(areas.into_iter().all(|area| mesh.add_all([square(2.0), area]).is_err()));
    let obstacles = [
        Obstacle::cuboid(Vec3::NAN, Vec3::ONE),
        Obstacle::cylinder(Vec3::ZERO, -1.0, 1.0),
        Obstacle::turned_cuboid(Vec3::ZERO, Vec3::ONE, f32::NAN),
    ];
    assert!(obstacles.into_iter().all(|obstacle| mesh.add(obstacle).is_err()));
    assert!(
        mesh.add(Link::new(Vec3::ZERO, Vec3::INFINITY)).is_err()
            && mesh.add(Link::new(Vec3::ZERO, Vec3::X).cost(-1.0)).is_err()
    );
    assert_eq!(mesh.state_hash(), hash);
}
