//! Authored meshes and tile maps are taken as they are.

use wits_core::Vec3;
use wits_nav::*;

use crate::scenes::*;

fn authored(parts: impl IntoIterator<Item = Part>) -> NavMesh {
    NavMesh::bake(&level(parts), &BakeSettings::authored()).unwrap()
}

#[test]
fn split_vertices_are_welded_and_nothing_is_shrunk() {
    let facing_down = Part::quad([at(10.0, 10.0), at(20.0, 10.0), at(20.0, 20.0), at(10.0, 20.0)]);
    let mesh = authored([
        floor([0.0; 2], [10.0; 2], 0.0),
        floor([10.0003, 0.0], [20.0, 10.0], 0.01),
        facing_down,
    ]);
    assert_eq!(mesh.stats().islands, 1);
    assert_near(mesh.stats().area, 300.0, 0.01);
    assert_near(
        mesh.path(at(0.0, 5.0), at(12.0, 20.0)).cost(),
        125_f32.sqrt() + 104_f32.sqrt(),
        0.001,
    );
}

#[test]
fn a_corridor_that_meets_the_middle_of_a_rooms_edge_is_joined() {
    let mesh = authored([floor([0.0; 2], [10.0; 2], 0.0), floor([10.0, 4.0], [20.0, 6.0], 0.0)]);
    assert_eq!(
        mesh.path(at(5.0, 9.0), at(19.0, 5.0)).points(),
        [at(5.0, 9.0), at(10.0, 6.0), at(19.0, 5.0)]
    );
}

#[test]
fn stories_stay_apart_and_slopes_keep_their_height() {
    let mesh = authored([
        floor([0.0; 2], [10.0; 2], 0.0),
        floor([0.0; 2], [10.0; 2], 3.0),
        ramp([10.0, 20.0], [0.0, 10.0], [3.0, 8.0]),
    ]);
    assert_eq!(mesh.stats().islands, 2);
    assert_near(mesh.height(at(14.0, 3.0)).unwrap(), 5.0, 1e-4);
}

#[test]
fn an_upright_riser_joins_two_treads() {
    let riser = Part::quad(
        [[5.0, 0.0, 0.0], [5.0, 0.0, 4.0], [5.0, 0.5, 4.0], [5.0, 0.5, 0.0]].map(Vec3::from),
    );
    let treads = [floor([0.0; 2], [5.0, 4.0], 0.0), floor([5.0, 0.0], [9.0, 4.0], 0.5)];
    assert_eq!(authored(treads.clone()).stats().islands, 2);
    assert_eq!(authored(treads.into_iter().chain([riser])).stats().islands, 1);
}

#[test]
fn a_wall_of_no_thickness_is_walked_around() {
    // The two halves differ too much in height to be welded along z = 5, except at its east end.
    let half = |z: f32, y: f32| {
        Part::new(
            vec![at(0.0, z), Vec3::new(0.0, y, 5.0), at(10.0, 5.0), at(10.0, z)],
            vec![[0, 1, 2], [0, 2, 3]],
        )
        .unwrap()
    };
    let indexed =
        authored([half(0.0, 0.0), half(10.0, 2.0), floor([10.0, 0.0], [15.0, 10.0], 0.0)]);
    for mesh in [&without_index(&indexed), &indexed] {
        assert_near(mesh.path(at(6.0, 2.0), at(6.0, 8.0)).cost(), 10.0, 1e-4);
    }
}

#[test]
fn cells_that_touch_only_at_a_corner_have_no_passage() {
    let mesh = NavMesh::bake(&tile_map(&["..@", "..@", "@@."]), &BakeSettings::default()).unwrap();
    assert_eq!((mesh.stats().area, mesh.stats().islands), (5.0, 2));
    assert_eq!(mesh.path(at(0.5, 0.5), at(2.5, 2.5)).status(), PathStatus::Unreachable);
    assert_eq!(mesh.path(at(0.5, 0.5), at(2.5, 0.5)).status(), PathStatus::OffMesh);
}

#[test]
fn a_radius_that_is_asked_for_shrinks_a_tile_map() {
    let map = tile_map(&["...@...", ".......", "...@...", "...@...", ".......", "......."]);
    let length = |radius| {
        NavMesh::bake(&map, &BakeSettings::for_radius(radius))
            .unwrap()
            .path(at(1.5, 1.5), at(5.5, 1.5))
            .length()
    };
    assert_eq!(length(0.5), 4.0);
    assert!(length(0.6) > 8.0);
    let mesh = NavMesh::bake(&map, &BakeSettings::for_radius(0.4)).unwrap();
    assert_near(
        mesh.nearest_wall(mesh.nearest(at(3.5, 1.5)).unwrap(), 9.0).unwrap().distance,
        0.1,
        0.002,
    );
}

#[test]
fn swamp_cells_can_be_given_a_cost() {
    let mut settings = BakeSettings::default();
    settings.materials.insert("swamp".into(), Material::costing(4.0));
    assert_near(
        NavMesh::bake(&tile_map(&[".SS."]), &settings)
            .unwrap()
            .path(at(0.5, 0.5), at(3.5, 0.5))
            .cost(),
        9.0,
        1e-4,
    );
}
