//! Where the slots are, and how attackers get to them.

use wits_core::{Vec2, Vec3};
use wits_group::{Footprint, Standing, TurnRules};
use wits_nav::Obstacle;

use crate::yard::{MIDDLE, TARGET, Yard, at, id};

fn wall_piece() -> Footprint {
    Footprint::rectangle(Vec2::new(26.0, 29.0), Vec2::new(34.0, 31.0), 0.0)
}

#[test]
fn a_walls_attackers_stay_on_their_side_of_it_also_after_a_breach() {
    for end in [60.0, 50.0] {
        let mut yard = Yard::new(wall_piece());
        yard.wall(0.0, end);
        yard.send(30, at(30.0, 15.0), TurnRules::default());
        yard.run(8);
        assert_eq!(yard.those(Standing::Attacking), (0..8).collect::<Vec<_>>());
        assert!(yard.posts().iter().all(|post| post.position.z < 28.21 && post.aim.z == 29.0));
        assert!(yard.closest_pair() >= 0.999);

        yard.send(2, at(30.0, 40.0), TurnRules::default());
        yard.run(5);
        assert!(
            yard.those(Standing::Attacking).ends_with(&[30, 31]) && yard.bodies[&id(30)].z > 31.0
        );
    }
}

#[test]
fn a_tower_in_a_wall_is_attacked_only_from_the_outside() {
    let mut yard = Yard::new(Footprint::circle(MIDDLE, 3.0));
    yard.wall(0.0, 50.0);
    yard.mesh.add(Obstacle::cylinder(MIDDLE + Vec3::Y, 3.0, 4.0)).unwrap();
    yard.send(30, at(30.0, 15.0), TurnRules::default());
    yard.run(8);
    assert!((7..=11).contains(&yard.those(Standing::Attacking).len()), "{:?}", yard.posts());
    for post in yard.posts() {
        let ground = yard.mesh.nearest(post.position).unwrap().position();
        assert!(post.position.z < 29.0 && ground.distance(post.position) < 1e-3);
    }
}

#[test]
fn nobody_attacks_through_a_fence_unless_it_shoots_across_gaps() {
    let mut yard = Yard::new(Footprint::circle(at(30.0, 31.5), 0.4));
    yard.wall(0.0, 60.0);
    yard.send(1, at(30.0, 20.0), TurnRules::default().distance(4.0));
    yard.send(1, at(30.0, 20.0), TurnRules::default().distance(4.0).ring("archers").across_gaps());
    yard.run(4);
    assert_eq!([Standing::Blocked, Standing::Attacking].map(|it| yard.those(it)), [[0], [1]]);
    assert_eq!(yard.bodies[&id(0)], at(28.0, 20.0));
}

#[test]
fn one_who_is_blocked_steps_in_when_the_way_opens() {
    let mut yard = Yard::new(Footprint::circle(at(30.0, 40.0), 0.4));
    let wall = yard.wall(0.0, 60.0);
    yard.send(1, at(30.0, 20.0), TurnRules::default());
    yard.run(1);
    assert_eq!(yard.those(Standing::Blocked), [0]);
    yard.mesh.remove(wall).unwrap();
    yard.run(6);
    assert_eq!(yard.those(Standing::Attacking), [0]);
}

#[test]
fn each_gets_a_slot_on_the_side_that_it_comes_from() {
    let mut yard = Yard::with_hero();
    let sides = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z];
    sides.iter().for_each(|side| yard.send(1, MIDDLE + side * 10.0, TurnRules::default()));
    yard.step();
    for (post, side) in yard.posts().iter().zip(sides) {
        assert!((post.position - MIDDLE).normalize().dot(side) > 0.75);
    }
}

#[test]
fn a_crowd_from_one_side_surrounds_its_target_and_nobody_walks_through_it() {
    let mut yard = Yard::with_hero();
    yard.send(20, at(30.0, 20.0), TurnRules::default().turn(2.0));
    let mut most = 0;
    for _ in 0..1200 {
        yard.step();
        most = most.max(yard.those(Standing::Attacking).len());
        assert!(yard.bodies.values().all(|body| body.distance(MIDDLE) > 0.9));
    }
    assert_eq!(most, 7);
}

#[test]
fn those_who_set_out_together_do_not_cross_each_others_ways() {
    let mut yard = Yard::new(wall_piece());
    yard.wall(0.0, 60.0);
    for (attacker, x) in (0..).zip([20.0, 25.0, 21.0, 23.0, 24.0, 22.0]) {
        yard.bodies.insert(id(attacker), at(x, 20.0));
        yard.turns.join(id(attacker), TARGET, &TurnRules::default()).unwrap();
    }
    yard.run(5);
    assert!([0, 2, 5, 3, 4, 1].map(|attacker| yard.bodies[&id(attacker)].x).is_sorted());
}

#[test]
fn slots_go_with_a_target_that_moves_and_stay_on_the_mesh_when_it_backs_into_a_corner() {
    let mut yard = Yard::with_hero();
    yard.send(7, at(30.0, 25.0), TurnRules::default());
    let (mut hero, corner) = (MIDDLE, at(0.8, 0.8));
    for tick in 0..1800 {
        hero = hero.move_towards(corner, 2.0 / 60.0);
        yard.turns.move_target(TARGET, hero).unwrap();
        yard.step();
        assert!(tick != 600 || yard.those(Standing::Attacking).len() == 7);
    }
    assert!((2..=3).contains(&yard.those(Standing::Attacking).len()));
    for post in yard.posts() {
        assert!(
            yard.mesh.nearest(post.position).unwrap().position().distance(post.position) < 0.21
        );
    }
    assert!(yard.closest_pair() > 0.7);
}

#[test]
fn a_target_that_grows_pushes_its_slots_out() {
    let mut yard = Yard::with_hero();
    yard.send(2, at(30.0, 25.0), TurnRules::default());
    yard.run(2);
    yard.turns.set_target(TARGET, Footprint::circle(MIDDLE, 2.0)).unwrap();
    yard.run(2);
    assert!(yard.bodies.values().all(|body| (body.distance(MIDDLE) - 2.8).abs() < 1e-3));
}

#[test]
fn those_who_come_at_the_tip_of_a_wall_spread_along_it() {
    let mut yard =
        Yard::new(Footprint::rectangle(Vec2::new(26.0, 29.5), Vec2::new(34.0, 30.5), 0.0));
    for number in 0..8 {
        yard.send(1, at(20.0 - number as f32, 30.0), TurnRules::default());
    }
    yard.run(10);
    assert_eq!(yard.those(Standing::Attacking).len(), 8);
}
