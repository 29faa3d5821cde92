//! The small questions.

use wits_core::{Random, Vec2, Vec3};
use wits_nav::*;

use crate::scenes::*;

/// Exact walls: a room of 10 by 10 with a block from 4 to 6 on both axes, and a shed apart from it.
fn room() -> NavMesh {
    let mut rows = ["..........@.."; 10];
    rows[4..6].fill("....@@....@..");
    NavMesh::bake(&tile_map(&rows), &BakeSettings::default()).unwrap()
}

#[test]
fn the_nearest_point_is_on_the_nearest_story_or_edge() {
    let mesh = bridge();
    assert_eq!(
        [1.0, 3.0].map(|y| mesh.nearest(Vec3::new(30.0, y, 20.0)).unwrap().position().y),
        [0.0, 4.0]
    );
    assert_eq!(
        [-50.0, 50.0].map(|y| mesh.height(Vec3::new(30.0, y, 20.0))),
        [Some(0.0), Some(4.0)]
    );
    assert_eq!(mesh.height(at(-5.0, 5.0)), None);
    assert_eq!(room().nearest(at(4.2, 5.0)).unwrap().position(), at(4.0, 5.0));
    assert_eq!(room().nearest(at(-30.0, 5.0)), None);
    assert_eq!(
        room()
            .nearest_within(at(-30.0, 5.0), SnapRange::ANYWHERE, &Filter::new())
            .unwrap()
            .position(),
        at(0.0, 5.0)
    );
}

#[test]
fn a_walk_ray_stops_at_a_wall_and_passes_a_grazed_corner() {
    let mesh = room();
    let ray = |from, to| mesh.walk_ray(mesh.nearest(from).unwrap(), to, &Filter::new());
    let blocked = ray(at(1.0, 5.0), at(9.0, 5.0));
    assert_eq!(
        (blocked.end.position(), blocked.hit, blocked.cost),
        (at(4.0, 5.0), Some(Vec3::NEG_X), 3.0)
    );
    assert_eq!(ray(at(1.0, 7.0), at(7.0, 1.0)).hit, None);
    assert_eq!(ray(at(1.0, 4.0), at(9.0, 4.0)).hit, None);
    assert!(ray(at(1.0, 1.0), at(9.0, 9.0)).hit.is_some());
    assert!(ray(at(1.0, 1.0), Vec3::NAN).hit.is_some());
}

#[test]
fn a_slide_follows_walls_and_stops_in_a_corner() {
    let mesh = room();
    let slide = |from, by| mesh.slide(mesh.nearest(from).unwrap(), by, &Filter::new()).position();
    assert!(slide(at(1.0, 1.0), at(6.0, -3.0)).distance(at(7.0, 0.0)) < 1e-5);
    assert!(slide(at(1.0, 2.0), at(-6.0, -30.0)).distance(at(0.0, 0.0)) < 1e-5);
    assert!(slide(at(3.0, 4.5), at(2.0, 1.0)).distance(at(4.0, 5.5)) < 1e-5);
    assert_eq!(slide(at(1.0, 1.0), Vec3::NAN), at(1.0, 1.0));
}

#[test]
fn a_slide_stays_out_of_forbidden_ground_but_may_leave_it() {
    let mut mesh = plain();
    mesh.add(Area::rectangle(Vec2::splat(10.0), Vec2::splat(30.0), 1.0).kind("fire")).unwrap();
    let slide = |from, by| {
        mesh.slide(mesh.nearest(from).unwrap(), by, &Filter::new().forbid("fire")).position()
    };
    assert!(slide(at(8.0, 15.0), at(5.0, 1.0)).distance(at(10.0, 16.0)) < 1e-5);
    assert_eq!(slide(at(25.0, 15.0), at(-20.0, 0.0)), at(5.0, 15.0));
}

#[test]
fn the_nearest_wall_is_found_with_its_direction() {
    let mesh = room();
    let wall = |point, max| mesh.nearest_wall(mesh.nearest(point).unwrap(), max);
    let corner = wall(at(3.4, 3.2), 9.0).unwrap();
    assert_near(corner.distance, 1.0, 1e-5);
    assert!(corner.point == at(4.0, 4.0) && corner.normal.distance(at(-0.6, -0.8)) < 1e-5);
    assert_eq!(wall(at(3.4, 3.2), 0.9), None);
    assert_eq!(wall(at(0.0, 3.0), 1.0).unwrap().normal, Vec3::X);
}

#[test]
fn random_points_are_spread_by_area() {
    let (mesh, mut random) = (room(), Random::new(2));
    let points: Vec<_> = (0..11_600).map(|_| mesh.random_point(&mut random).unwrap()).collect();
    assert!(points.iter().all(|&point| mesh.height(point).is_some()));
    assert_near(points.iter().filter(|point| point.x > 11.0).count() as f32, 2000.0, 150.0);
    assert_near(
        points.iter().filter(|point| point.x < 2.0 && point.z < 2.0).count() as f32,
        400.0,
        70.0,
    );

    let center = at(9.5, 5.0);
    let near: Vec<_> = (0..500)
        .map(|_| mesh.random_point_near(mesh.nearest(center).unwrap(), 3.0, &mut random).unwrap())
        .collect();
    assert!(
        near.iter().all(|point| point.distance(center) <= 3.001 && point.x <= 10.0),
        "none is in the shed"
    );
    assert!(near.iter().filter(|point| point.distance(center) > 2.0).count() > 200);
}

#[test]
fn what_lies_within_a_budget_is_a_disc_on_open_ground() {
    let mesh = plain();
    let reach = mesh.reachable(mesh.nearest(at(50.0, 50.0)).unwrap(), 25.0, &Filter::new());
    assert_near(reach.area(), std::f32::consts::PI * 625.0, 4.0);
    for (point, cost) in reach
        .triangles()
        .iter()
        .flat_map(|triangle| triangle.points.into_iter().zip(triangle.costs))
    {
        assert_near(cost, point.distance(at(50.0, 50.0)), 0.001);
    }
    assert_near(
        mesh.reachable(mesh.nearest(at(9.0, 9.0)).unwrap(), f32::INFINITY, &Filter::new()).area(),
        mesh.stats().area,
        0.1,
    );
}

#[test]
fn what_lies_within_a_budget_heeds_walls_costs_and_links() {
    let mut mesh = plain();
    mesh.add(Obstacle::cuboid(at(45.0, 50.0), Vec3::new(1.0, 4.0, 20.0))).unwrap();
    mesh.add(Area::rectangle(Vec2::new(55.0, 30.0), Vec2::new(70.0, 70.0), 4.0)).unwrap();
    mesh.add(Link::new(at(50.0, 60.0), at(10.0, 10.0)).cost(5.0)).unwrap();
    let (start, mut random) = (at(50.0, 50.0), Random::new(4));
    let reach = mesh.reachable(mesh.nearest(start).unwrap(), 25.0, &Filter::new());
    let mut within = 0;
    for point in (0..4000).map(|_| mesh.random_point(&mut random).unwrap()) {
        let cost = mesh.path(start, point).cost();
        match reach.cost_to(point) {
            Some(found) => assert_near(found, cost, 0.7),
            None => assert!(cost > 24.5, "{point} costs only {cost}"),
        }
        within += u16::from(cost <= 25.0);
    }
    assert_near(reach.area(), mesh.stats().area * f32::from(within) / 4000.0, 0.1 * reach.area());
    assert_near(reach.cost_to(at(13.0, 14.0)).unwrap(), 20.0, 0.001);
}

#[test]
fn a_location_outlives_changes_to_the_mesh() {
    let mut mesh = plain();
    let [kept, covered, buried] =
        [at(14.0, 14.0), at(10.0, 11.2), at(50.0, 50.0)].map(|point| mesh.nearest(point).unwrap());
    mesh.add_all([
        Obstacle::cuboid(at(10.0, 10.0), Vec3::splat(2.0)),
        Obstacle::cylinder(at(50.0, 50.0), 9.0, 2.0),
    ])
    .unwrap();
    assert_eq!(mesh.refresh(kept).unwrap().position(), at(14.0, 14.0));
    assert!(mesh.refresh(covered).unwrap().position().distance(at(10.0, 11.6)) < 0.001);
    assert_eq!(mesh.refresh(buried), None);
    assert!(!mesh.same_island(kept, buried));
    assert_eq!(room().slide(buried, Vec3::X, &Filter::new()), buried);
}
