use wits_core::{Bounds, Vec2, Vec3};
use wits_nav::{Area, BakeSettings, Filter, Level, NavMesh, Obstacle, Part};
use wits_sense::{Falloff, InfluenceMap, Region, Spread, Stamp};

use crate::{assert_near, at, map, sample};

/// A floor of 40 by 40 with walls 0.2 thick along `x`, each between two values of Z.
fn rooms(x: f32, walls: &[[f32; 2]]) -> NavMesh {
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(40.0), 0.0)).unwrap();
    for &[from, to] in walls {
        let wall = Part::cuboid(at(x - 0.1, from), Vec3::new(x + 0.1, 3.0, to));
        level.add(&format!("wall {from}"), wall).unwrap();
    }
    NavMesh::bake(&level, &BakeSettings::for_radius(0.3)).unwrap()
}

fn surveyed(mesh: &NavMesh, filter: &Filter, cell_size: f32) -> InfluenceMap {
    let mut map = map(40.0, 40.0, cell_size);
    map.take_walls(mesh, filter, Region::Everywhere);
    map
}

/// What arrives on the right from a source on the left.
fn arriving(map: &InfluenceMap) -> f32 {
    let mut map = map.clone();
    map.stamp("a", &Stamp::new(at(10.0, 6.0), 0.0, 1.0)).unwrap();
    (0..200).for_each(|_| map.spread("a", Spread::Flow(20.0)).unwrap());
    sample(&map, 30.0, 6.0)
}

#[test]
fn a_wall_thinner_than_a_cell_stops_a_flow_and_a_door_as_thin_lets_it_through() {
    for (x, cell_size) in [(20.0, 4.0), (21.0, 4.0), (22.0, 4.0), (20.3, 2.0), (20.0, 0.5)] {
        let survey = |walls| surveyed(&rooms(x, walls), &Filter::new(), cell_size);
        assert_eq!(arriving(&survey(&[[0.0, 40.0]])), 0.0, "{x}, {cell_size}");

        let way = 2.0 * at(10.0, 26.0).length();
        let found = -20.0 * libm::log2f(arriving(&survey(&[[0.0, 31.3], [32.7, 40.0]])));
        assert!((found / way - 1.0).abs() < 0.15, "{found} m, not {way}, at {x}, {cell_size}");
    }
}

#[test]
fn updating_the_region_of_a_change_equals_a_fresh_survey() {
    let (mut mesh, filter) = (rooms(20.0, &[[0.0, 30.0], [33.0, 40.0]]), Filter::new());
    let open = surveyed(&mesh, &filter, 1.0);
    let (mut map, center, size) =
        (open.clone(), Vec3::new(20.0, 1.0, 31.5), Vec3::new(1.0, 2.0, 4.0));
    let changed = Region::Box(Bounds::new(center - size / 2.0, center + size / 2.0));

    let gate = mesh.add(Obstacle::cuboid(center, size)).unwrap();
    map.take_walls(&mesh, &filter, changed);
    assert!(map == surveyed(&mesh, &filter, 1.0));
    assert_eq!(arriving(&map), 0.0);

    mesh.remove(gate).unwrap();
    map.take_walls(&mesh, &filter, changed);
    assert!(map == open && arriving(&map) > 0.0);
}

#[test]
fn forbidden_ground_is_a_wall() {
    let mut mesh = rooms(0.0, &[]);
    let river = Area::rectangle(Vec2::new(19.0, -1.0), Vec2::new(21.0, 41.0), 2.0).kind("water");
    mesh.add(river).unwrap();
    assert_near(arriving(&surveyed(&mesh, &Filter::new(), 4.0)), 0.5);
    assert_eq!(arriving(&surveyed(&mesh, &Filter::new().forbid("water"), 4.0)), 0.0);
}

#[test]
fn a_slope_has_no_walls() {
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 40.0], [40.0, 25.0, 40.0], [40.0, 25.0, 0.0]];
    let mut level = Level::new();
    level.add("hill", Part::quad(corners.map(Vec3::from))).unwrap();
    let mesh = NavMesh::bake(&level, &BakeSettings::for_radius(0.3)).unwrap();
    assert!(surveyed(&mesh, &Filter::new(), 2.0) == map(40.0, 40.0, 2.0));
}

#[test]
fn neither_a_sample_nor_a_stopped_stamp_reaches_through_a_wall() {
    let mut map = map(10.0, 10.0, 1.0);
    (0..6).for_each(|z| map.set_wall([4, z].into(), [5, z].into(), true).unwrap());
    let stamp = Stamp::new(at(2.5, 2.5), 30.0, 1.0).falloff(Falloff::Constant);
    map.stamp("a", &stamp.stopped_by_walls()).unwrap();
    assert_eq!([sample(&map, 4.99, 2.5), sample(&map, 5.01, 2.5)], [1.0, 0.0]);
    assert_eq!([sample(&map, 5.5, 9.5), sample(&map, 9.5, 7.5)], [1.0, 0.0]);
    map.stamp("a", &stamp).unwrap();
    assert_eq!(sample(&map, 5.01, 2.5), 1.0);
}
