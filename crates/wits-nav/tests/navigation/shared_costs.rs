//! Areas that multiply, areas of one size, and one search for many goals.

use wits_core::stored::{pack, unpack};
use wits_core::{Random, Vec2};
use wits_nav::{Area, BakeSettings, Filter, Link, NavMeshSet, Obstacle};

use crate::scenes::{assert_near, at, bake, blob, block, floor, level};

fn square(low: f32, high: f32, cost: f32) -> Area {
    Area::rectangle(Vec2::splat(low), Vec2::splat(high), cost)
}

#[test]
fn mud_under_an_area_that_multiplies_is_still_mud() {
    let mut mesh = bake([floor([0.0, 0.0], [40.0, 40.0], 0.0)]);
    mesh.add_all([square(5.0, 30.0, 4.0).multiplying(), square(20.0, 25.0, 2.0).multiplying()])
        .unwrap();
    mesh.add(square(10.0, 35.0, 3.0).kind("mud")).unwrap();
    let ground = |place: f32| {
        let ground = mesh.ground(mesh.nearest(at(place, place)).unwrap()).unwrap();
        (ground.kind(), ground.cost())
    };
    let mud = Some("mud");
    let expected = [(None, 1.0), (None, 4.0), (mud, 12.0), (mud, 6.0), (mud, 3.0)];
    assert_eq!([2.0, 7.0, 15.0, 22.0, 33.0].map(ground), expected);
    assert!(square(0.0, 1.0, 2.0).kind("fire").multiplying().check().is_err());
}

#[test]
fn areas_of_one_size_leave_the_others_as_they_were() {
    let level = level([floor([0.0, 0.0], [40.0, 40.0], 0.0)]);
    let mut set = NavMeshSet::bake(&level, &[0.4, 1.5].map(BakeSettings::for_radius)).unwrap();
    set.build_index();
    let revision = set.meshes()[0].revision();
    let old = set.replace_own_areas(1, &[], [square(5.0, 15.0, 9.0)]).unwrap();
    let new = set.replace_own_areas(1, &old, [square(2.0, 38.0, 2.0)]).unwrap();
    assert!(set.meshes()[0].has_index() && set.meshes()[0].revision() == revision);
    assert!(set.get(old[0]).is_none() && set.get(new[0]).is_some());
    assert!(set.replace_own_areas(2, &new, []).is_err());

    let mut set: NavMeshSet = unpack(&pack(&set).unwrap()).unwrap();
    let costs = |set: &NavMeshSet| {
        [0, 1].map(|size| set.meshes()[size].path(at(8.0, 9.0), at(12.0, 9.0)).cost())
    };
    assert_eq!(costs(&set), [4.0, 8.0]);
    let rock = set.add(Obstacle::cylinder(at(30.0, 30.0), 1.0, 2.0)).unwrap();
    assert!(set.meshes().iter().all(|mesh| mesh.get(rock).is_some()));
    set.remove(new[0]).unwrap();
    assert_eq!(costs(&set), [4.0, 4.0]);
}

#[test]
fn one_search_gives_the_costs_that_a_search_for_each_goal_does() {
    let mut random = Random::new(3);
    let mut mesh =
        bake([floor([0.0, 0.0], [80.0, 80.0], 0.0), block([30.0, 0.0, 10.0], [34.0, 3.0, 70.0])]);
    let mut place = || Vec2::new(random.unit(), random.unit()) * 76.0 + 2.0;
    let (centers, goals) = ([(); 6].map(|()| place()), [(); 60].map(|()| place()));
    for (center, cost) in centers.into_iter().zip([4.0, 2.0, 0.7, 8.0, 2.0, 4.0]) {
        mesh.add(Area::new(blob(&mut random, center, 14.0), cost)).unwrap();
    }
    let goals: Vec<_> = goals.iter().filter_map(|goal| mesh.nearest(at(goal.x, goal.y))).collect();
    let from = mesh.nearest(at(5.0, 5.0)).unwrap();
    for (goal, cost) in goals.iter().zip(mesh.costs_to(from, &goals, &Filter::new())) {
        let path = mesh.path(from.position(), goal.position());
        assert_near(cost.unwrap_or(0.0), path.cost(), 0.05 * path.cost());
    }
}

#[test]
fn costs_to_many_goals_follow_a_one_way_link() {
    let mut mesh =
        bake([floor([0.0, 0.0], [10.0, 10.0], 0.0), floor([14.0, 0.0], [24.0, 10.0], 0.0)]);
    mesh.add(Link::new(at(9.0, 5.0), at(15.0, 5.0)).one_way()).unwrap();
    let [west, east] = [5.0, 20.0].map(|x| mesh.nearest(at(x, 5.0)).unwrap());
    assert_eq!(mesh.costs_to(west, &[east], &Filter::new()), [Some(15.0)]);
    assert_eq!(mesh.costs_to(east, &[west, east], &Filter::new()), [None, Some(0.0)]);
}
