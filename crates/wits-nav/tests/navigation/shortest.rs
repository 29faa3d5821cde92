//! On uniform ground a path is exactly the shortest, with the index and without.

use proptest::prelude::*;
use wits_core::{Random, Vec3};
use wits_nav::*;

use crate::scenes::*;
use crate::solvers::Cells;

#[test]
fn an_open_floor_of_many_tiles_is_crossed_in_one_straight_segment() {
    let mesh = plain();
    assert!(mesh.stats().tiles > 25);
    let mut random = Random::new(1);
    for _ in 0..200 {
        let [from, to] = [(); 2].map(|()| mesh.random_point(&mut random).unwrap());
        assert_eq!(mesh.path(from, to).points(), [from, to]);
    }
}

#[test]
fn a_goal_straight_overhead_is_reached_by_the_ramp() {
    let mesh = bridge();
    let path = mesh.path(at(28.0, 20.0), Vec3::new(28.0, 4.0, 20.0));
    assert_walkable(&mesh, &path, &Filter::new());
    // The ramp is low enough to step onto only west of x = 12.5.
    assert!(path.points().iter().all(|point| point.x <= 28.0));
    assert!((31.0..40.0).contains(&plan_length(&path)), "{path:?}");
    assert_near(path.points().last().unwrap().y, 4.0, 0.01);
}

#[test]
fn paths_over_and_under_a_bridge_cross_without_meeting() {
    let mesh = bridge();
    assert_eq!(mesh.path(at(30.0, 3.0), at(30.0, 37.0)).points().len(), 2);
    let over = mesh.path(at(3.0, 20.0), at(57.0, 20.0));
    assert_eq!(over.cost(), 54.0);
    assert_near(mesh.drape(&over).iter().map(|point| point.y).fold(0.0, f32::max), 4.0, 0.05);
}

#[test]
fn a_goal_on_another_island_is_refused_without_a_search() {
    let mesh = bake([floor([0.0; 2], [40.0; 2], 0.0), floor([45.0, 0.0], [60.0, 40.0], 0.0)]);
    let request = PathRequest::new(at(5.0, 5.0), at(50.0, 30.0));
    let mut search = PathSearch::new(request.clone());
    assert_eq!(search.advance(&mesh, &mut 1).map(Path::status), Some(PathStatus::Unreachable));

    let partial = mesh.find_path(&request.or_nearest());
    assert_eq!(partial.status(), PathStatus::Partial);
    assert!(partial.points().last().unwrap().distance(at(39.3, 30.0)) < 0.3, "{partial:?}");
}

#[test]
fn ends_with_no_ground_are_off_the_mesh() {
    let mesh = plain();
    for bad in [at(-50.0, 5.0), Vec3::new(5.0, 30.0, 5.0), Vec3::NAN, Vec3::INFINITY, Vec3::MAX] {
        assert_eq!(mesh.path(bad, at(5.0, 5.0)).status(), PathStatus::OffMesh);
        assert_eq!(mesh.path(at(5.0, 5.0), bad).status(), PathStatus::OffMesh);
    }
    assert_eq!(
        mesh.find_path(&PathRequest::new(at(5.0, 5.0), at(-50.0, 5.0)).or_nearest()).status(),
        PathStatus::Partial
    );
    assert_eq!(mesh.path(at(5.0, 5.0), at(5.0, 5.0)).points(), [at(5.0, 5.0); 2]);
}

#[test]
fn a_rat_takes_the_narrow_gap_and_an_ogre_goes_around() {
    let walls =
        [block([19.0, 0.0, 0.0], [21.0, 4.0, 9.5]), block([19.0, 0.0, 10.5], [21.0, 4.0, 32.0])];
    let level = level(walls.into_iter().chain([floor([0.0; 2], [40.0; 2], 0.0)]));
    let sizes = NavMeshSet::bake(&level, &[1.2, 0.2].map(BakeSettings::for_radius)).unwrap();
    let length = |radius| {
        sizes.meshes()[sizes.size_for(radius).unwrap()]
            .path(at(10.0, 10.0), at(30.0, 10.0))
            .length()
    };
    assert_near(length(0.15), 20.0, 0.01);
    assert!(length(1.0) > 50.0);
    assert_eq!(sizes.size_for(1.3), None);
}

#[test]
fn a_field_of_thin_posts_does_without_an_index_rather_than_grow_quadratically() {
    let mut mesh =
        NavMesh::bake(&level([floor([0.0; 2], [2000.0; 2], 0.0)]), &BakeSettings::authored())
            .unwrap();
    let mut random = Random::new(3);
    let posts = (0..1500).map(|_| {
        Obstacle::cuboid(at(random.range(9.0, 1990.0), random.range(9.0, 1990.0)), Vec3::splat(0.1))
    });
    mesh.add_all(posts).unwrap();
    mesh.build_index();
    assert!(mesh.has_index());
    assert_eq!(mesh.stats().index_bytes, 0);
    assert_near(mesh.path(at(1.0, 1.0), at(1999.0, 1999.0)).cost(), 1998.0 * 2_f32.sqrt(), 0.01);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    // Grids are full of collinear corners and of cells that touch only at a corner.
    #[test]
    fn paths_on_a_tile_map_match_a_full_visibility_graph(seed: u64, blocked in 0.05..0.4_f32) {
        let mut random = Random::new(seed);
        let cells = Cells((0..14).map(|_| (0..18).map(|_| random.unit() > blocked).collect()).collect());
        let rows: Vec<String> = cells.0.iter().map(|row| row.iter().map(|&open| if open { '.' } else { '@' }).collect()).collect();
        let mut settings = BakeSettings::default();
        settings.tile_cells = 8;
        let indexed = NavMesh::bake(&tile_map(&rows.iter().map(String::as_str).collect::<Vec<_>>()), &settings).unwrap();
        let live = without_index(&indexed);

        let mut open_cell = || std::iter::repeat_with(|| [18, 14].map(|size| random.below(size) as i32)).find(|&[x, z]| cells.0[z as usize][x as usize]).unwrap();
        for _ in 0..5 {
            let ends = [open_cell(), open_cell()];
            let expected = cells.distance(ends[0], ends[1]) as f32;
            let [from, to] = ends.map(|[x, z]| at(x as f32 + 0.5, z as f32 + 0.5));
            for mesh in [&indexed, &live] {
                for path in [&mesh.path(from, to), GoalField::new(to, Filter::new()).path_from(mesh, from)] {
                    prop_assert_eq!(path.status() == PathStatus::Complete, expected.is_finite());
                    prop_assert!(expected.is_infinite() || (path.length() - expected).abs() < 1e-3, "{:?} is not {}", path, expected);
                }
            }
        }
    }
}
