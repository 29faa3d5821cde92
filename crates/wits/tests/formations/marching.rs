//! The leader's way, and the shape along it.

use wits::prelude::*;

use crate::scene::{GATE, Scene, at, field, gap};

/// The gate, and a way round the wall's east end that is 16 m wide.
const TWO_WAYS: [[f32; 4]; 2] = [GATE[0], [41.5, 44.0, 64.0, 46.0]];

/// Where the leader passes the wall, and the longest step that it takes.
fn crossing(scene: &mut Scene, goal: Vec3) -> (f32, f32) {
    let (mut x, mut step, mut last) = (f32::NAN, 0.0_f32, scene.position(scene.leader));
    scene.march(goal, |scene| {
        let here = scene.position(scene.leader);
        step = step.max(gap(here, std::mem::replace(&mut last, here)));
        x = if (here.z - 45.0).abs() < 0.5 { here.x } else { x };
    });
    (x, step)
}

#[test]
fn the_leader_takes_a_way_that_is_wide_enough_and_members_walk_the_ordinary_mesh() {
    let world = field(&TWO_WAYS, &[0.4, 1.0, 3.6]);
    let mut square = Scene::new(world.clone(), &Formation::square(), at(40.0, 65.0), 30);
    assert!(crossing(&mut square, at(40.0, 15.0)).0 > 64.0 + 3.4);
    assert!(
        square.members.iter().all(|&id| square.world.agent(id).unwrap().mesh().radius() == 0.4)
    );

    let mut column = Scene::new(world, &Formation::column(), at(40.0, 60.0), 20);
    assert!((39.4..40.6).contains(&crossing(&mut column, at(40.0, 15.0)).0));
}

#[test]
fn the_leader_falls_back_to_a_narrower_mesh_when_the_wide_one_has_no_way() {
    let mut scene =
        Scene::new(field(&GATE, &[0.4, 1.0, 3.6]), &Formation::square(), at(25.0, 65.0), 30);
    assert!((39.4..40.6).contains(&crossing(&mut scene, at(25.0, 15.0)).0));
}

#[test]
fn the_leader_walks_from_beside_a_wall_to_beside_a_wall_with_no_jump() {
    let mut scene =
        Scene::new(field(&TWO_WAYS, &[0.4, 3.6]), &Formation::square(), at(30.0, 47.0), 30);
    let (x, step) = crossing(&mut scene, at(30.0, 43.2));
    assert!(x > 64.0 + 3.4 && step < 3.6 / 60.0, "{x} {step}");
    assert!(gap(scene.position(scene.leader), at(30.0, 43.2)) < 0.25);
}

#[test]
fn the_shape_narrows_at_a_gap_and_forms_again_with_everyone_in_his_old_place() {
    for formation in [Formation::square(), Formation::line(), Formation::wedge()] {
        let mut scene = Scene::new(field(&GATE, &[0.4, 1.0]), &formation, at(40.0, 68.0), 20);
        let offsets = |scene: &Scene| -> Vec<_> {
            scene
                .members
                .iter()
                .map(|&id| scene.position(id) - scene.position(scene.leader))
                .collect()
        };
        let (before, mut longest) = (offsets(&scene), 0.0_f32);
        scene.march(at(40.0, 5.0), |scene| {
            let (disorder, closest) = (scene.disorder(), scene.closest());
            assert!(disorder < 1.0 && closest > 0.6, "{disorder} {closest} {formation:?}");
            longest = offsets(scene).iter().map(|offset| offset.z).fold(longest, f32::max);
        });
        assert!(longest > before.iter().map(|offset| offset.z).fold(0.0, f32::max) + 2.5);
        scene.settle();
        assert!(before.iter().zip(offsets(&scene)).all(|(&a, b)| gap(a, b) < 0.2), "{formation:?}");
        assert!(scene.members.iter().all(|&id| scene.world.agent(id).unwrap().searches() == 0));
    }
}

#[test]
fn the_leader_goes_slowly_enough_for_the_outer_file_to_keep_up_in_a_turn() {
    let hasty = Formation::builder("line").files(10).pace(1.0).straggle(1000.0).build().unwrap();
    let mut scene =
        Scene::new(field(&[[35.0, 35.0, 80.0, 80.0]], &[0.4, 6.0]), &hasty, at(28.0, 70.0), 20);
    let mut slowest = f32::MAX;
    scene.march(at(72.0, 28.0), |scene| {
        assert!(scene.disorder() < 1.2, "{}", scene.disorder());
        slowest = slowest.min(scene.company().pace().speed);
    });
    assert!(slowest < 2.9);
}

#[test]
fn a_member_behind_a_wall_takes_a_path_to_its_slot() {
    let mut scene = Scene::new(field(&GATE, &[0.4]), &Formation::line(), at(30.0, 40.0), 4);
    let late = scene.world.spawn(Agent::at(at(30.0, 48.0))).unwrap();
    scene.world.join(scene.id, late).unwrap();
    scene.until(|scene| {
        scene.world.agent(late).unwrap().slot().is_some() && scene.disorder() < 0.05
    });
    let late = scene.world.agent(late).unwrap();
    assert!(late.position().z < 44.0 && late.searches() > 0 && late.goal_position().is_none());
}

#[test]
fn a_company_changes_shape_and_faces_as_it_is_told() {
    let mut scene = Scene::new(field(&[], &[0.4]), &Formation::column(), at(40.0, 50.0), 8);
    scene.world.set_formation(scene.id, &Formation::line()).unwrap();
    scene.world.set_goal(scene.leader, at(40.0, 30.0)).unwrap();
    scene.world.face(scene.id, Vec3::X).unwrap();
    scene.run(900);
    assert!(scene.positions().iter().all(|member| (member.x - 38.6).abs() < 0.1));
    assert!(scene.world.agents().all(|agent| (agent.rotation() * Vec3::NEG_Z).x > 0.99));
}

#[test]
fn members_follow_a_leader_that_the_host_moves() {
    let dress = |index, agent: Agent| if index == 9 { agent.moved_by_host() } else { agent };
    let mut scene = Scene::of(field(&[], &[0.4]), &Formation::square(), at(20.0, 60.0), 9, dress);
    let mut position = at(20.0, 60.0);
    for velocity in [Vec3::NEG_Z, Vec3::X, Vec3::Z].map(|way| way * 2.0) {
        for _ in 0..600 {
            position += velocity / 60.0;
            scene.world.set_pose(scene.leader, Pose::at(position).velocity(velocity)).unwrap();
            scene.world.step();
        }
        let middle = scene.positions().iter().sum::<Vec3>() / 9.0;
        assert!(gap(middle, position - velocity * 1.4) < 0.6, "{middle} {position}");
    }
}

#[test]
fn a_company_gets_across_a_link() {
    let mut world = field(&[[0.0, 44.0, 80.0, 46.0]], &[0.4]);
    world.navigation_mut().add(Link::new(at(40.0, 47.0), at(40.0, 43.0))).unwrap();
    let mut scene = Scene::new(world, &Formation::square(), at(40.0, 60.0), 9);
    scene.march(at(40.0, 20.0), |_| {});
    scene.settle();
    assert!(scene.positions().iter().all(|member| member.z < 25.0));
}
