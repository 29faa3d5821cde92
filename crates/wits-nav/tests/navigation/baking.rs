//! What the baker makes of level geometry.

use wits_core::{ErrorKind, Random, Vec3};
use wits_nav::*;

use crate::scenes::*;

fn failure(level: &Level, settings: &BakeSettings) -> String {
    let error = NavMesh::bake(level, settings).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoGround);
    error.to_string()
}

#[test]
fn floor_pieces_that_touch_edge_to_edge_leave_no_hole_or_spike() {
    let pieces = (0..100).map(|i| [(i % 10) as f32 * 3.0, (i / 10) as f32 * 2.5]);
    let mesh = bake(pieces.map(|[x, z]| floor([x, z], [x + 3.0, z + 2.5], 1.37)));
    assert_eq!(mesh.stats().islands, 1);
    for wall in mesh.polygons().flat_map(|polygon| polygon.walls()).flatten() {
        assert!(wall.x < 1.0 || wall.x > 29.0 || wall.z < 1.0 || wall.z > 24.0, "a wall at {wall}");
    }
    let mut random = Random::new(0);
    (0..500).for_each(|_| assert_near(mesh.random_point(&mut random).unwrap().y, 1.37, 0.001));
}

#[test]
fn stairs_join_two_stories_and_rise_steadily() {
    let steps = (0..15).map(|step| step as f32).map(|step| {
        block([16.0 + 0.4 * step, 0.0, 0.0], [16.4 + 0.4 * step, 0.2 * step + 0.2, 4.0])
    });
    let mesh = bake(
        steps.chain([floor([0.0; 2], [35.0, 12.0], 0.0), floor([22.0, 0.0], [35.0, 12.0], 3.0)]),
    );
    assert_walkable(&mesh, &mesh.path(at(30.0, 8.0), Vec3::new(30.0, 3.0, 8.0)), &Filter::new());
    let mut here = mesh.nearest(at(15.0, 2.0)).unwrap();
    for _ in 0..160 {
        let next = mesh.slide(here, 0.05 * Vec3::X, &Filter::new());
        assert!(
            (-0.001..0.08).contains(&(next.position().y - here.position().y)),
            "{here:?} to {next:?}"
        );
        here = next;
    }
    assert!(here.position().distance(Vec3::new(23.0, 3.0, 2.0)) < 0.001);
}

#[test]
fn a_spiral_ramp_is_walked_to_the_top() {
    let point = |step: u32, radius: f32| {
        let angle = step as f32 * std::f32::consts::TAU / 24.0;
        Vec3::new(radius * libm::cosf(angle), step as f32 / 6.0, radius * libm::sinf(angle))
    };
    let mesh = bake((0..72).map(|step| {
        Part::quad([point(step, 2.0), point(step + 1, 2.0), point(step + 1, 8.0), point(step, 8.0)])
    }));
    assert_eq!(mesh.stats().islands, 1);
    let path = mesh.path(point(3, 5.0), point(69, 5.0));
    assert_walkable(&mesh, &path, &Filter::new());
    // Nearly three turns, hugging a well of 2 m plus the agent's radius.
    assert!((44.0..58.0).contains(&plan_length(&path)), "{path:?}");
}

#[test]
fn heights_follow_rolling_terrain_far_from_the_origin() {
    let height = |x: f32, z: f32| 2.0 * libm::sinf(x / 5.0) * libm::cosf(z / 7.0);
    let point = |x: u32, z: u32| {
        Vec3::new(9000.0 + x as f32, height(x as f32, z as f32), z as f32 - 9000.0)
    };
    let mesh = bake((0..2500).map(|i| (i % 50, i / 50)).map(|(x, z)| {
        Part::quad([point(x, z), point(x, z + 1), point(x + 1, z + 1), point(x + 1, z)])
    }));
    let mut random = Random::new(0);
    for point in (0..1000).map(|_| mesh.random_point(&mut random).unwrap()) {
        assert_near(point.y, height(point.x - 9000.0, point.z + 9000.0), 0.08);
    }
    assert_eq!(mesh.path(point(2, 2), point(48, 45)).points().len(), 2);
}

#[test]
fn slope_climb_and_height_each_decide_what_is_passable() {
    let passes = |middle: Vec<Part>, far_height: f32| {
        let mesh = bake(middle.into_iter().chain([
            floor([0.0; 2], [10.0; 2], 0.0),
            floor([14.0, 0.0], [24.0, 10.0], far_height),
        ]));
        mesh.path(at(5.0, 5.0), Vec3::new(19.0, far_height, 5.0)).status() == PathStatus::Complete
    };
    let slope = |rise| passes(vec![ramp([10.0, 14.0], [0.0, 10.0], [0.0, rise])], rise);
    let step = |rise| passes(vec![block([10.0, 0.0, 0.0], [14.0, rise, 10.0])], rise);
    let beam = |gap| {
        passes(
            vec![floor([10.0, 0.0], [14.0, 10.0], 0.0), block([11.0, gap, 0.0], [13.0, 5.0, 10.0])],
            0.0,
        )
    };
    assert_eq!(
        [slope(3.5), slope(4.6), step(0.7), step(1.2), beam(2.3), beam(1.8)],
        [true, false, true, false, true, false]
    );
}

#[test]
fn the_mesh_keeps_its_distance_from_pillars_wherever_they_stand() {
    let mut random = Random::new(5);
    for radius in [0.0, 0.3, 0.4, 0.6, 1.0].repeat(8) {
        let corners: Vec<_> =
            (0..4).map(|_| at(random.range(3.0, 21.0), random.range(3.0, 21.0))).collect();
        let pillars =
            corners.iter().map(|&corner| Part::cuboid(corner, corner + Vec3::new(0.5, 3.0, 0.5)));
        let mut settings = BakeSettings::default();
        settings.radius = Some(radius);
        let mesh =
            NavMesh::bake(&level(pillars.chain([floor([0.0; 2], [25.0; 2], 0.0)])), &settings)
                .unwrap();
        for corner in corners.iter().flat_map(|&corner| {
            [at(0.0, 0.0), at(0.5, 0.0), at(0.0, 0.5), at(0.5, 0.5)].map(|offset| corner + offset)
        }) {
            let nearest = mesh
                .nearest_within(corner, SnapRange::ANYWHERE, &Filter::new())
                .unwrap()
                .position();
            assert!(
                nearest.distance(corner) >= 0.5 * radius,
                "radius {radius}: ground at {nearest}, a pillar at {corner}"
            );
        }
        assert!(corners.iter().all(|&corner| mesh.height(corner + at(0.25, 0.25)).is_none()));
    }
}

#[test]
fn a_setting_leaves_no_mesh_inside_a_closed_box() {
    let closed = block([5.0, 0.0, 5.0], [15.0, 6.0, 15.0]);
    let walls_and_lid = closed
        .triangles()
        .iter()
        .filter(|corners| corners.iter().any(|&i| closed.vertices()[i as usize].y > 0.0));
    let bottomless = |offset: Vec3| {
        Part::new(
            closed.vertices().iter().map(|point| point + offset).collect(),
            walls_and_lid.clone().copied().collect(),
        )
        .unwrap()
    };
    let overhead = [
        floor([35.0, 5.0], [43.0, 15.0], 6.0),
        block([46.0, 4.0, 5.0], [56.0, 6.0, 15.0]),
        bottomless(Vec3::new(55.0, 4.0, 0.0)),
    ];
    let level = level(
        [floor([0.0; 2], [75.0, 20.0], 0.0), bottomless(at(15.0, 0.0)), closed.clone()]
            .into_iter()
            .chain(overhead),
    );
    let mut settings = BakeSettings::default();
    for (fill_solids, inside) in [(false, 0.0), (true, 6.0)] {
        settings.fill_solids = fill_solids;
        let mesh = NavMesh::bake(&level, &settings).unwrap();
        // Only the two boxes on the floor enclose it; a canopy, a slab and a hood above it do not.
        assert_eq!(
            [10.0, 25.0, 39.0, 51.0, 65.0].map(|x| mesh.height(at(x, 10.0)).unwrap()),
            [inside, inside, 0.0, 0.0, 0.0]
        );
    }
}

#[test]
fn a_table_top_is_no_island_even_across_a_tile_seam() {
    let mesh = bake([floor([0.0; 2], [40.0; 2], 0.0), block([17.5, 0.0, 17.5], [21.0, 1.5, 21.0])]);
    assert_eq!((mesh.stats().islands, mesh.height(Vec3::new(19.2, 1.5, 19.2))), (1, None));
}

#[test]
fn a_bake_with_no_ground_says_why_and_what_to_try() {
    let defaults = BakeSettings::default();
    let upside_down = Part::quad([at(0.0, 0.0), at(20.0, 0.0), at(20.0, 20.0), at(0.0, 20.0)]);
    let z_up = Part::quad(
        [[0.0, 0.0, 0.0], [20.0, 0.0, 0.0], [20.0, 20.0, 0.0], [0.0, 20.0, 0.0]].map(Vec3::from),
    );
    let cases = [
        (vec![upside_down.clone()], "winding"),
        (vec![z_up], "Z-up"),
        (vec![floor([0.0; 2], [1.5, 30.0], 0.0)], "wide enough for an agent of radius 0.6"),
        (vec![floor([0.0; 2], [3.0; 2], 0.0)], "min_island_area"),
        (vec![floor([0.0, 0.0], [20.0, 20.0], -1.0), upside_down], "headroom"),
        (vec![], "empty"),
    ];
    for (parts, cause) in cases {
        let message = failure(&level(parts), &defaults);
        assert!(message.contains(cause) && message.contains("help:"), "{message}");
    }
}

#[test]
fn bad_settings_and_huge_levels_are_refused() {
    let yard = level([floor([0.0; 2], [20.0; 2], 0.0)]);
    for bad in [f32::NAN, -1.0, 0.0, f32::INFINITY] {
        let mut settings = BakeSettings::default();
        settings.cell_size = bad;
        assert!(NavMesh::bake(&yard, &settings).unwrap_err().message().starts_with("cell_size is"));
    }
    for size in [5e4, 1e30] {
        assert_eq!(
            NavMesh::bake(&level([floor([0.0; 2], [size; 2], 0.0)]), &BakeSettings::default())
                .unwrap_err()
                .kind(),
            ErrorKind::TooLarge
        );
    }
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_bakes_the_same_bytes() {
    let level = random_level(&mut Random::new(9));
    let bytes = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            NavMesh::bake(&level, &BakeSettings::for_radius(0.3)).unwrap().to_bytes().unwrap()
        })
    };
    assert!(bytes(1) == bytes(4));
}
