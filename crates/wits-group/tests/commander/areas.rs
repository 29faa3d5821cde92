//! From heat to cost areas.

use wits_core::{Random, Vec2, Vec3};
use wits_group::{Doctrine, Report};
use wits_nav::Area;

use crate::field::{Field, at, id, post};

fn field() -> Field {
    Field::new(&Doctrine::default(), [post(id(1), at(60.0, 100.0))])
}

#[test]
fn after_an_assault_ground_is_dear_where_troops_died_and_cheap_where_they_did_well() {
    let mut field = field();
    field.meshes.build_index();
    let troops_mesh = field.meshes.meshes()[0].revision();
    field.launch();
    field.strike(id(1), 80.0);
    field.kill(29, None, at(30.0, 40.0));
    assert!(field.commander.areas().is_empty(), "the assault goes on");

    field.kill(1, None, at(30.0, 40.0));
    let costs =
        [at(30.0, 40.0), at(35.0, 40.0), at(90.0, 40.0), at(60.0, 96.0)].map(|it| field.cost(it));
    assert_eq!(costs, [4.0, 2.0, 1.0, 0.7]);
    let mesh = &field.meshes.meshes()[0];
    assert!(
        mesh.has_index() && mesh.revision() == troops_mesh && mesh.features::<Area>().count() == 0
    );

    field.commander.clone().retire(&mut field.bus, &mut field.meshes).unwrap();
    assert_eq!(field.cost(at(30.0, 40.0)), 1.0);
}

#[test]
fn a_ring_of_deaths_leaves_its_middle_as_it_was() {
    let mut field = field();
    field.meshes.add(Area::rectangle(Vec2::ZERO, Vec2::splat(120.0), 3.0).kind("mud")).unwrap();
    for _ in 0..4 {
        field.launch();
        for step in 0..30 {
            let ring = Vec2::from_angle(step as f32 * std::f32::consts::TAU / 30.0) * 22.0;
            field.kill(1, None, at(60.0 + ring.x, 50.0 + ring.y));
        }
    }
    assert_eq!([60.0, 82.0, 100.0].map(|x| field.cost(at(x, 50.0))), [3.0, 6.0, 3.0]);
}

#[test]
fn deaths_at_the_edge_of_the_field_leave_no_cheap_lane_along_it() {
    let mut field = field();
    field.launch();
    field.kill(30, None, at(1.0, 60.0));
    assert!(field.cost(at(0.0, 60.0)) >= 4.0);
}

#[test]
fn scattered_deaths_make_few_simple_areas_that_follow_the_heat() {
    for seed in 0..6 {
        let (mut field, mut random) = (field(), Random::new(seed));
        let mut place = || Vec3::new(random.unit(), 0.0, random.unit()) * 110.0 + at(5.0, 5.0);
        for _ in 0..8 {
            field.launch();
            for spot in [place(), place()] {
                for troop in field.troops.by_ref().take(15) {
                    field.bus.send(Report::death(id(troop), None, spot));
                }
            }
            field.wait(1);
        }
        let areas = field.commander.areas();
        let corners: usize = areas.iter().map(|area| area.polygon.len()).sum();
        assert!((1..=24).contains(&areas.len()) && corners <= 200, "{corners}");
        let heat = field.commander.influence().layer("heat").unwrap();
        for spot in (0..300).map(|_| place()) {
            let ratio = field.cost(spot) / (1.0 + heat.sample(spot));
            assert!((0.5..2.0).contains(&ratio), "seed {seed} at {spot}: {ratio}");
        }
    }
}
