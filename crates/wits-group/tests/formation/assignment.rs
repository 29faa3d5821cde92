//! Who gets which slot.

use proptest::prelude::*;
use wits_core::{AgentId, Random, Vec2};
use wits_group::Formation;

use crate::scene::{LEADER, Scene, at, mesh, pairs};

fn least_sum(members: &[Vec2], slots: &[Vec2]) -> f32 {
    let Some((member, others)) = members.split_first() else { return 0.0 };
    let taking = |slot: usize| {
        let rest = [&slots[..slot], &slots[slot + 1..]].concat();
        member.distance_squared(slots[slot]) + least_sum(others, &rest)
    };
    (0..slots.len()).map(taking).fold(f32::MAX, f32::min)
}

/// Whether each of two walks has its ends on both sides of the other.
fn cross(a: [Vec2; 2], b: [Vec2; 2]) -> bool {
    let parts = |[from, to]: [Vec2; 2], ends: [Vec2; 2]| {
        let [first, second] = ends.map(|end| (to - from).perp_dot(end - from));
        first * second < -1e-4
    };
    parts(a, b) && parts(b, a)
}

/// How near two come who walk straight and arrive together.
fn nearest(a: [Vec2; 2], b: [Vec2; 2]) -> f32 {
    let apart = |share: f32| a[0].lerp(a[1], share).distance(b[0].lerp(b[1], share));
    (0..=50).map(|step| apart(step as f32 / 50.0)).fold(f32::MAX, f32::min)
}

#[test]
fn the_sum_of_squared_distances_is_the_least_of_all_pairings() {
    let field = mesh(40.0, &[]);
    let shapes = prop::sample::select(vec!["line", "column", "wedge", "square"]);
    let points = prop::collection::vec((5.0f32..35.0, 5.0f32..35.0), 1..8);
    proptest!(|(shape in shapes, points in points)| {
        let members = points.iter().map(|&(x, z)| (at(x, z), None));
        let formation = Formation::builder(shape).build().unwrap();
        let mut scene = Scene::new(&field, &formation, at(20.0, 15.0), members);
        scene.look();
        let (members, slots): (Vec<_>, Vec<_>) = scene.walks().into_iter().map(|[a, b]| (a, b)).unzip();
        let sum: f32 = members.iter().zip(&slots).map(|(a, b)| a.distance_squared(*b)).sum();
        prop_assert!(sum <= least_sum(&members, &slots) + 0.01);
    });
}

#[test]
fn five_hundred_who_walk_to_their_slots_neither_meet_nor_change_sides() {
    let (field, mut random) = (mesh(100.0, &[]), Random::new(5));
    let mut jitter = || random.range(-0.5, 0.5);
    let members = (0..500).map(|id| {
        (
            at(12.0 + (id % 38) as f32 * 2.0 + jitter(), 30.0 + (id / 38) as f32 * 2.0 + jitter()),
            None,
        )
    });
    let mut scene = Scene::new(&field, &Formation::wedge(), at(50.0, 20.0), members);
    scene.look();
    for (a, b) in pairs(&scene.walks()) {
        assert!((a[0] - b[0]).dot(a[1] - b[1]) > -1e-3);
        // They begin at least 1 m apart, and end 1.2 m apart.
        assert!(nearest(a, b) > 0.7);
    }
}

#[test]
fn a_shuffled_rank_walks_to_a_line_on_ways_that_do_not_cross() {
    let field = mesh(60.0, &[]);
    let members = (0..20).map(|id| (at(10.0 + (id * 7 % 20) as f32 * 2.0, 30.0), None));
    let mut scene = Scene::new(&field, &Formation::line(), at(30.0, 10.0), members);
    scene.look();
    assert!(pairs(&scene.walks()).all(|(a, b)| !cross(a, b)));
}

#[test]
fn ranks_close_after_any_loss_with_one_step_each_and_no_crossing() {
    let field = mesh(40.0, &[]);
    for formation in
        [Formation::square(), Formation::column(), Formation::wedge(), Formation::line()]
    {
        let full = Scene::formed(&field, &formation, at(20.0, 5.0), 24).company;
        let fewer = Scene::formed(&field, &formation, at(20.0, 5.0), 23).offsets();
        for lost in full.members() {
            let mut scene = Scene::formed(&field, &formation, at(20.0, 5.0), 24);
            assert!(scene.company.leave(lost));
            (0..31).for_each(|_| scene.look());
            assert_eq!(scene.offsets(), fewer);
            let walks = scene.walks();
            assert!(walks.iter().all(|[from, to]| from.distance(*to) < 1.9), "{formation:?}");
            assert!(pairs(&walks).all(|(a, b)| !cross(a, b)), "{formation:?}");
        }
    }
}

#[test]
fn a_loss_in_the_front_rank_of_a_square_moves_few() {
    let field = mesh(40.0, &[]);
    let mut scene = Scene::formed(&field, &Formation::square(), at(20.0, 5.0), 26);
    let first = scene.company.members().next().unwrap();
    scene.company.leave(first);
    (0..31).for_each(|_| scene.look());
    // 25 would make a perfect square, but that would move them all.
    assert!(scene.walks().iter().filter(|[from, to]| from.distance(*to) > 0.01).count() <= 7);
}

#[test]
fn turning_about_makes_the_last_rank_the_first_and_nobody_crosses() {
    let field = mesh(60.0, &[]);
    let mut scene = Scene::formed(&field, &Formation::square(), at(30.0, 10.0), 30);
    let last_rank: Vec<_> = scene.company.members().skip(24).collect();
    (0..60).for_each(|_| scene.step());
    scene.route = vec![at(30.0, 55.0)];
    scene.look();
    assert!(scene.walks().iter().all(|[from, to]| from.distance(*to) < 0.05));
    assert!(scene.company.members().take(6).all(|id| last_rank.contains(&id)));
    while !scene.route.is_empty() {
        scene.step();
        assert!(pairs(&scene.members).all(|(a, b)| a.distance(b) > 1.1));
    }
    assert!(scene.members.iter().all(|member| (47.0..54.0).contains(&member.z)));
}

#[test]
fn the_nearest_member_takes_over_from_a_leader_that_is_gone() {
    let field = mesh(40.0, &[]);
    let members = [at(20.0, 18.0), at(21.0, 11.0), at(15.0, 10.0)].map(|it| (it, None));
    let mut scene = Scene::new(&field, &Formation::line(), at(20.0, 10.0), members);
    scene.look();
    let mut leader = LEADER;
    for heir in [1, 2, 0].map(AgentId::from_bits) {
        assert!(scene.company.leave(leader));
        assert_eq!((scene.company.leader(), scene.company.slot(heir)), (Some(heir), None));
        leader = heir;
    }
    assert!(scene.company.leave(leader) && !scene.company.leave(leader));
    assert_eq!(scene.company.leader(), None);
}
