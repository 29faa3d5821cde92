//! What games do to entities at awkward moments.

use crate::yard::*;

#[test]
fn a_mesh_that_is_made_later_is_baked_then() {
    let mut yard = Yard::bare(WitsPlugin::default().bake_ticks(2));
    let handle = yard.app.world().resource::<Assets<Mesh>>().reserve_handle();
    yard.spawn((Mesh3d(handle.clone()), NavSource));
    let runner = yard.walker(WEST, ());
    yard.run(10);
    let floor = Plane3d::new(Vec3::Y, Vec2::splat(10.0)).into();
    yard.app.world_mut().resource_mut::<Assets<Mesh>>().insert(&handle, floor).unwrap();
    yard.walk(runner, EAST);
    assert_eq!(yard.told().errors, [""; 0]);
}

#[test]
fn an_agent_of_the_next_level_waits_for_its_ground() {
    let (mut yard, up) = (Yard::bare(WitsPlugin::default().bake_ticks(10)), Vec3::Y * 5.0);
    let floor = yard.floor(20.0);
    let old = yard.spawn((floor.clone(), NavSource));
    yard.run(15);
    yard.edit(old).despawn();
    yard.spawn((floor, NavSource, Transform::from_translation(up)));
    let runner = yard.walker(WEST + up, ());
    assert!(yard.walk(runner, EAST + up) < 16.5);
}

#[test]
fn obstacles_and_ignored_meshes_in_a_scene_are_not_baked() {
    let mut yard = Yard::new();
    let (mesh, scene) = (yard.mesh(Cuboid::new(1.0, 6.0, 10.0)), yard.spawn(NavSource));
    let hedge =
        yard.spawn((ChildOf(scene), NavIgnore, Transform::default(), children![mesh.clone()]));
    let cart = yard.spawn((
        ChildOf(scene),
        mesh,
        NavObstacle::Cuboid(Vec3::ONE),
        Transform::from_xyz(0.0, 0.0, 8.0),
    ));
    let runner = yard.walker(WEST, ());
    assert!(yard.walk(runner, EAST) < 16.5);
    yard.edit(cart).insert(Transform::from_xyz(3.0, 0.0, 8.0));
    yard.run(5);
    assert_eq!(yard.told().bakes.len(), 1);
    yard.edit(hedge).remove::<NavIgnore>();
    assert!(yard.walk(runner, WEST) > 19.0);
}

#[test]
fn a_frame_that_is_scaled_is_baked_again() {
    let mut yard = Yard::bare(WitsPlugin::default().bake_ticks(0));
    let deck = yard.floor(10.0);
    let raft = yard.spawn((NavFrame, NavSource, deck));
    let runner = yard.walker(Vec3::ZERO, AiGoal::on(raft, Vec3::X * 4.0));
    yard.run(20);
    yard.edit(raft).insert(Transform::from_scale(Vec3::splat(3.0)));
    yard.until(|yard| yard.at(runner).distance(Vec3::X * 12.0) < 0.3);
}

#[test]
fn a_turn_and_a_parents_move_are_taken_up() {
    let mut yard = Yard::new();
    let group = yard.spawn(Transform::default());
    let runner = yard.walker(WEST, ChildOf(group));
    yard.run(10);
    yard.edit(group).insert(Transform::from_xyz(10.0, 0.0, 0.0));
    yard.edit(runner).get_mut::<Transform>().unwrap().look_to(Vec3::X, Vec3::Y);
    yard.run(5);
    let agent = yard.ai().agent_of(runner).unwrap();
    assert!(agent.position().to_bevy().distance(Vec3::X * 2.0) < 0.3);
    assert!((agent.rotation().to_bevy() * Vec3::NEG_Z).distance(Vec3::X) < 1e-3);
    yard.edit(group).insert(Transform::from_scale(Vec3::ZERO));
    yard.run(5);
    assert!(yard.at(runner).is_finite());
}

#[test]
fn one_who_is_moved_once_a_frame_has_a_steady_velocity_and_a_teleport_has_none() {
    let mut yard = Yard::new();
    let hero = yard.spawn((AiAgent::default(), Transform::from_translation(WEST)));
    let speed = |yard: &Yard| yard.ai().agent_of(hero).unwrap().velocity().length();
    yard.run(10);
    for tick in 0..40 {
        yard.edit(hero).get_mut::<Transform>().unwrap().translation.x += [0.16, 0.0][tick % 2];
        yard.run(1);
        assert!(tick < 2 || (speed(&yard) - 4.0).abs() < 0.01, "{tick}: {}", speed(&yard));
    }
    yard.edit(hero).insert(Transform::from_translation(EAST));
    yard.run(1);
    assert_eq!(speed(&yard), 0.0);
}

#[test]
fn one_that_is_no_agent_any_more_wants_nothing() {
    let mut yard = Yard::new();
    let runner = yard.spawn((AiAgent::default(), AiGoal::point(EAST)));
    yard.run(20);
    assert_ne!(yard.app.world().get(runner), Some(&AiIntent::default()));
    yard.edit(runner).remove::<AiAgent>();
    yard.run(1);
    assert_eq!(yard.app.world().get(runner), Some(&AiIntent::default()));
}

#[test]
fn another_timestep_is_reported() {
    let mut yard = Yard::new();
    yard.run(3);
    yard.app.world_mut().resource_mut::<bevy_time::Time<bevy_time::Fixed>>().set_timestep_hz(30.0);
    yard.run(9);
    assert!(matches!(&yard.told().errors[..], [error] if error.contains("from 50 to 30 Hz")));
}
