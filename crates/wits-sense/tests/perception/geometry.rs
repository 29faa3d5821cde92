//! Rays and spheres, against formulas for boxes.

use wits_core::{Geometry, Random, Vec2, Vec3};
use wits_nav::{BakeSettings, ImportSettings, Level, NavMesh, Obstacle, Part};
use wits_sense::{LevelGeometry, MeshGeometry};

/// Where a ray first crosses a box's surface, in meters.
fn box_hit(from: Vec3, to: Vec3, (min, max): (Vec3, Vec3)) -> Option<f32> {
    let (low, high) = ((min - from) / (to - from), (max - from) / (to - from));
    let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
    let share = [enters, leaves].into_iter().find(|share| (0.0..=1.0).contains(share))?;
    (enters <= leaves).then(|| share * from.distance(to))
}

#[test]
fn parts_and_obstacles_answer_as_testing_every_box_does() {
    // A heap, and a level so wide that short rays start in the middle of its tree.
    for (count, spread, reach) in
        [(100, Vec3::splat(40.0), 44.0), (900, Vec3::new(250.0, 4.0, 250.0), 30.0)]
    {
        compare_with_boxes(count, spread, reach);
    }
}

fn compare_with_boxes(count: usize, spread: Vec3, reach: f32) {
    let mut random = Random::stream(3, 0);
    let mut point = |scale: f32| Vec3::from([(); 3].map(|()| random.unit() * scale));
    let boxes: Vec<_> = (0..count + count / 2).map(|_| point(1.0) * spread).collect();
    let boxes: Vec<_> = boxes.into_iter().map(|min| (min, min + 0.2 + point(4.0))).collect();
    let mut level = Level::new();
    for &(min, max) in &boxes[..count] {
        level.add("box", Part::cuboid(min, max)).unwrap();
    }
    let crates =
        boxes[count..].iter().map(|&(min, max)| Obstacle::cuboid((min + max) / 2.0, max - min));
    let crates: Vec<_> = crates.collect();
    let mut geometry = LevelGeometry::new(&level);
    geometry.set_obstacles(&crates);
    let loaded: LevelGeometry =
        serde_json::from_str(&serde_json::to_string(&geometry).unwrap()).unwrap();
    assert_eq!(loaded.state_hash(), geometry.state_hash());

    let (mut hits, mut touches) = (0, 0);
    for index in 0..4000 {
        let from = point(1.1) * spread;
        let mut to = from + (point(2.0) - 1.0) * spread.min(Vec3::splat(reach));
        if index % 4 == 0 {
            to = from.with_x(to.x);
        }
        let expected = boxes.iter().filter_map(|&one| box_hit(from, to, one)).reduce(f32::min);
        if expected.is_some_and(|at| at < 2e-3 || at > from.distance(to) - 2e-3) {
            continue;
        }
        let found = loaded.cast_ray(from, to);
        assert!((found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 0.01, "{from} to {to}");
        assert_eq!(geometry.is_clear(from, to), expected.is_none());
        hits += u32::from(expected.is_some());

        let gaps = boxes.iter().map(|&(min, max)| from.clamp(min, max).distance(from));
        let gap = gaps.fold(f32::MAX, f32::min);
        if gap > 0.01 {
            assert!(geometry.overlaps_sphere(from, gap + 0.005));
            assert!(!geometry.overlaps_sphere(from, gap - 0.005));
            touches += 1;
        }
    }
    assert!((600..3000).contains(&hits) && touches > 3000, "{hits} hits");
}

#[test]
fn no_ray_slips_between_two_triangles_from_either_side() {
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::splat(-7.3), Vec2::splat(9.1), 0.7)).unwrap();
    let (geometry, mut random) = (LevelGeometry::new(&level), Random::stream(5, 0));
    for _ in 0..20_000 {
        let on_seam = Vec3::splat(-7.0 + 16.0 * random.unit()).with_y(0.7);
        let way = Vec3::new(random.unit() - 0.5, 1.0, random.unit() - 0.5);
        assert!(!geometry.is_clear(on_seam + way, on_seam - way));
        assert!(!geometry.is_clear(on_seam - way, on_seam + way));
        assert!(geometry.is_clear(on_seam + way, on_seam));
    }
    assert!(geometry.is_clear(Vec3::NAN, Vec3::ZERO) && !geometry.overlaps_sphere(Vec3::NAN, 1.0));
}

#[test]
fn an_outline_blocks_by_its_true_shape_and_only_with_a_height() {
    let ell =
        [[0.0, 0.0], [4.0, 0.0], [4.0, 1.0], [1.0, 1.0], [1.0, 4.0], [0.0, 4.0]].map(Vec2::from);
    let mut geometry = LevelGeometry::new(&Level::new());
    let down = |geometry: &LevelGeometry, x, z| {
        geometry.cast_ray(Vec3::new(x, 4.0, z), Vec3::new(x, 0.0, z))
    };
    let (prism, outline) = (Obstacle::prism(ell, 0.0, 2.0), Obstacle::outline(ell));
    geometry.set_obstacles([&prism]);
    assert_eq!((down(&geometry, 0.5, 3.0), down(&geometry, 2.0, 2.0)), (Some(2.0), None));
    geometry.set_obstacles([&outline]);
    assert!(geometry.is_clear(Vec3::new(-2.0, 1.0, 2.0), Vec3::new(2.0, 1.0, 2.0)));
}

#[test]
fn a_tile_maps_edges_block_as_its_cells_do() {
    let mut random = Random::stream(9, 0);
    let cells: Vec<bool> = (0..400).map(|_| random.unit() < 0.12).collect();
    let row = |row: &[bool]| row.iter().map(|&is_wall| if is_wall { '@' } else { '.' }).collect();
    let rows: Vec<String> = cells.chunks(20).map(row).collect();
    let text = format!("type octile\nheight 20\nwidth 20\nmap\n{}\n", rows.join("\n"));
    let level = Level::from_tile_map(text.as_bytes(), &ImportSettings::default()).unwrap();
    let mesh = NavMesh::bake(&level, &BakeSettings::default()).unwrap();
    let corner = |index: usize| Vec3::new((index % 20) as f32, 0.0, (index / 20) as f32);
    let walls: Vec<_> = (0..400).filter(|&index| cells[index]).map(corner).collect();

    let mut clear = 0;
    for _ in 0..3000 {
        let [from, to] =
            [(); 2].map(|()| Vec3::new(random.unit() * 20.0, 1.6, random.unit() * 20.0));
        if mesh.height(from).is_none() || mesh.height(to).is_none() {
            continue;
        }
        let first = |grown: f32| {
            let solid = |&min: &Vec3| (min - grown, min + Vec3::new(1.0, 9.0, 1.0) + grown);
            walls.iter().filter_map(|wall| box_hit(from, to, solid(wall))).reduce(f32::min)
        };
        let found = MeshGeometry::new(&mesh).cast_ray(from, to).unwrap_or(99.0);
        let exact = first(0.0).unwrap_or(99.0);
        let is_grazing = (first(-2e-3).unwrap_or(99.0) - exact).abs() > 0.05;
        assert!(is_grazing || (found - exact).abs() < 0.06, "{from} to {to}: {found}, {exact}");
        clear += u32::from(found == 99.0);
    }
    assert!((300..2000).contains(&clear), "{clear}");
}

#[test]
fn a_meshs_floors_block_and_the_strip_along_its_walls_does_not() {
    let mut level = Level::new();
    for y in [0.0, 3.0] {
        level.add("story", Part::floor(Vec2::ZERO, Vec2::splat(20.0), y)).unwrap();
    }
    level.add("wall", Part::cuboid(Vec3::new(15.0, 0.0, 0.0), Vec3::new(16.0, 3.0, 20.0))).unwrap();
    let mesh = NavMesh::bake(&level, &BakeSettings::for_radius(0.4)).unwrap();
    let (geometry, eye) = (MeshGeometry::new(&mesh), Vec3::new(5.0, 1.6, 5.0));
    for (to, is_clear) in [
        (Vec3::new(14.9, 1.6, 18.0), true),
        (Vec3::new(16.1, 1.6, 5.0), false),
        (Vec3::new(9.0, 0.0, 5.0), true),
        (Vec3::new(9.0, 4.6, 5.0), false),
    ] {
        assert_eq!([geometry.is_clear(eye, to), geometry.is_clear(to, eye)], [is_clear; 2], "{to}");
    }
    assert!(!geometry.overlaps_sphere(eye, 1.0) && geometry.overlaps_sphere(eye, 2.0));
    assert!(geometry.overlaps_sphere(eye.with_x(14.3), 1.0));
}
