//! Stragglers, and who gives way to whom.

use wits::prelude::*;
use wits::trace::Record;
use wits::{Hold, Limits};

use crate::scene::{GATE, Scene, at, field, gap};

fn marching(walls: &[[f32; 4]]) -> Scene {
    let mut scene = Scene::new(field(walls, &[0.4]), &Formation::square(), at(40.0, 70.0), 9);
    scene.world.set_goal(scene.leader, at(40.0, 5.0)).unwrap();
    scene.run(120);
    scene
}

fn is_halted(scene: &Scene) -> bool {
    scene.world.agent(scene.leader).unwrap().velocity() == Vec3::ZERO
}

fn root(scene: &mut Scene, member: AgentId) {
    let mut limits = Limits::default();
    limits.speed = 0.0;
    scene.world.set_limits(member, limits).unwrap();
}

#[test]
fn the_leader_waits_for_a_straggler_and_goes_on_when_it_has_caught_up() {
    let mut scene = marching(&[]);
    let late = scene.members[4];
    scene.world.warp(late, scene.position(late) + at(16.0, 6.0)).unwrap();
    assert!(scene.until(is_halted) < 0.5);
    assert!(
        matches!(scene.company().pace().hold, Some(Hold::Straggler { member, .. }) if member == late)
    );
    // It has 13 m to go at 3.5 m/s before it is within 4 m.
    assert!((3.0..4.5).contains(&scene.until(|scene| !is_halted(scene))));
    scene.run(300);
    assert!(scene.company().is_formed() && scene.company().pace().hold.is_none());
}

#[test]
fn the_leader_gives_up_a_member_that_is_stuck_and_the_trace_says_so() {
    let mut scene = marching(&[]);
    let stuck = scene.members[1];
    root(&mut scene, stuck);
    scene.world.set_tracing(true);
    let mut told = Vec::new();
    let seconds = scene.until(|scene| {
        for record in scene.world.trace().unwrap().records() {
            if let Record::Event(event) = record
                && event.other == Some(stuck)
            {
                told.push(event.kind.as_str());
            }
        }
        gap(scene.position(scene.leader), scene.position(stuck)) > 10.0
    });
    assert!((5.0..10.0).contains(&seconds), "{seconds}");
    assert_eq!(told, ["slows_for", "waits_for", "left_behind"]);
    let records = scene.world.trace().unwrap().records();
    let ranks = records
        .iter()
        .find_map(|it| if let Record::Ranks(it) = it { Some(it) } else { None })
        .unwrap();
    for (id, slot) in scene.company().slots() {
        let mark = ranks.slots.iter().find(|mark| mark.agent == id).unwrap();
        assert_eq!((mark.position, mark.is_lost), (slot.position, id == stuck));
    }
    assert_eq!(scene.company().members().skip(6).filter(|&id| id == stuck).count(), 1);
}

#[test]
fn the_leader_does_not_wait_for_a_member_that_is_cut_off() {
    let walls = [[60.0, 0.0, 61.0, 80.0]];
    let (mut whole, mut scene) = (marching(&walls), marching(&walls));
    scene.world.warp(scene.members[0], at(70.0, 70.0)).unwrap();
    let [usual, seconds] = [&mut whole, &mut scene].map(|scene| scene.march(at(40.0, 5.0), |_| {}));
    assert!(seconds < usual + 1.0, "{seconds} {usual}");
}

#[test]
fn the_march_goes_at_the_pace_of_the_slowest() {
    let dress = |index, agent: Agent| agent.speed(if index == 3 { 2.0 } else { 5.0 });
    let mut scene = Scene::of(field(&[], &[0.4]), &Formation::wedge(), at(40.0, 70.0), 9, dress);
    let seconds = scene.march(at(40.0, 38.0), |scene| assert!(scene.disorder() < 0.5));
    assert!((seconds - 32.0 / (0.8 * 2.0)).abs() < 0.6, "{seconds}");
}

#[test]
fn nobody_is_waited_for_in_a_fight() {
    let mut scene = marching(&[]);
    scene.world.set_phase(scene.id, Phase::Fight).unwrap();
    let stuck = scene.members[8];
    root(&mut scene, stuck);
    assert!(scene.march(at(40.0, 36.0), |_| {}) < 11.0);
}

/// How near two members come who are sent through each other.
fn meeting(formation: &Formation, phase: Phase) -> f32 {
    let mut scene = Scene::new(field(&[], &[0.4]), formation, at(40.0, 40.0), 2);
    scene.world.set_phase(scene.id, phase).unwrap();
    for (&id, x) in scene.members.iter().zip([10.0, 20.0]) {
        scene.world.warp(id, at(x, 10.0)).unwrap();
        scene.world.set_goal(id, at(30.0 - x, 10.0)).unwrap();
    }
    let mut nearest = f32::MAX;
    scene.until(|scene| {
        nearest = nearest.min(scene.closest());
        scene.position(scene.members[0]).x > 19.0
    });
    nearest
}

#[test]
fn members_avoid_each_other_in_a_fight_and_not_on_the_march_unless_that_is_set() {
    let usual = Formation::line();
    assert!(meeting(&usual, Phase::March) < 0.1 && meeting(&usual, Phase::Fight) > 0.6);
    let other =
        Formation::builder("line").avoidance(Phase::March, true).avoidance(Phase::Fight, false);
    let other = other.build().unwrap();
    assert!(meeting(&other, Phase::March) > 0.6 && meeting(&other, Phase::Fight) < 0.1);
}

#[test]
fn the_leader_is_never_pushed_about_by_its_own_members() {
    for phase in [Phase::March, Phase::Fight] {
        let mut scene = Scene::new(field(&[], &[0.4]), &Formation::square(), at(40.0, 40.0), 16);
        scene.world.set_phase(scene.id, phase).unwrap();
        let post = scene.position(scene.leader);
        for &id in &scene.members {
            scene.world.set_goal(id, 2.0 * post - scene.position(id)).unwrap();
        }
        for _ in 0..600 {
            scene.world.step();
            assert_eq!(scene.position(scene.leader), post);
        }
        // Nor on its way through them.
        scene.march(at(40.0, 20.0), |scene| {
            assert!((scene.position(scene.leader).x - 40.0).abs() < 1e-3)
        });
    }
}

#[test]
fn two_companies_that_meet_head_on_pass_and_form_again() {
    let mut scene = Scene::new(field(&[], &[0.4]), &Formation::square(), at(40.0, 65.0), 16);
    let (first, members) = (scene.id, scene.members.clone());
    scene = Scene::new(scene.world, &Formation::square(), at(40.0, 15.0), 16);
    scene.world.set_goal(scene.world.company(first).unwrap().leader(), at(40.0, 10.0)).unwrap();
    let seconds = scene.march(at(40.0, 70.0), |scene| {
        let others = members.iter().map(|&id| scene.position(id));
        assert!(
            others
                .flat_map(|a| scene.positions().into_iter().map(move |b| gap(a, b)))
                .all(|gap| gap > 0.55)
        );
    });
    assert!(seconds < 45.0, "{seconds}");
    scene.run(600);
    assert!(scene.world.companies().all(|company| company.is_formed()));
    assert!(members.iter().all(|&id| scene.position(id).z < 17.0));
}

#[test]
fn two_companies_bound_for_one_gate_take_it_one_after_the_other() {
    let mut scene = Scene::new(field(&GATE, &[0.4]), &Formation::square(), at(32.0, 65.0), 16);
    let (first, leader) = (scene.members.clone(), scene.leader);
    scene = Scene::new(scene.world, &Formation::square(), at(48.0, 66.0), 16);
    scene.world.set_goal(leader, at(34.0, 8.0)).unwrap();
    let mut order = Vec::new();
    let seconds = scene.march(at(46.0, 8.0), |scene| {
        let through = first.iter().chain(&scene.members).filter(|&&id| scene.position(id).z < 45.0);
        order.extend(through.filter(|id| !order.contains(*id)).collect::<Vec<_>>());
    });
    assert!(order.len() == 32 && order[..16].iter().all(|id| first.contains(id)), "{order:?}");
    assert!(seconds < 45.0, "{seconds}");
}

#[test]
fn two_companies_march_abreast_where_there_is_room() {
    let mut scene = Scene::new(field(&[], &[0.4]), &Formation::square(), at(36.0, 65.0), 16);
    let leader = scene.leader;
    scene = Scene::new(scene.world, &Formation::square(), at(43.0, 66.0), 16);
    scene.world.set_goal(leader, at(36.0, 8.0)).unwrap();
    scene.march(at(43.0, 9.0), |scene| {
        assert!((scene.position(scene.leader).z - scene.position(leader).z - 1.0).abs() < 0.1);
    });
}

#[test]
fn two_companies_sent_to_one_place_come_to_rest_there() {
    let mut scene = Scene::new(field(&[], &[0.4]), &Formation::square(), at(36.0, 65.0), 16);
    scene.world.set_goal(scene.leader, at(40.0, 30.0)).unwrap();
    scene = Scene::new(scene.world, &Formation::square(), at(46.0, 72.0), 16);
    scene.march(at(40.0, 30.0), |_| {});
    let seconds = scene.until(|scene| scene.world.agents().all(|it| it.velocity() == Vec3::ZERO));
    assert!(seconds < 30.0, "{seconds}");
}
