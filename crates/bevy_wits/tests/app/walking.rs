use bevy_wits::DebugLine;
use wits::Event;

use crate::yard::*;

/// Around the end of something that reaches 5 m to each side of the straight way, 1 m thick.
const AROUND: std::ops::Range<f32> = 19.0..20.6;
const STRAIGHT: std::ops::Range<f32> = 15.7..16.5;

#[test]
fn an_agent_waits_for_the_bake_walks_at_its_speed_and_reports_its_arrival() {
    let mut yard = Yard::bare(WitsPlugin::default());
    let runner = yard.walker(WEST, AiGoal::point(EAST));
    yard.run(5);
    assert_eq!((yard.status(runner), yard.ai().id(runner)), (AgentStatus::OffMesh, None));
    let floor = yard.floor(20.0);
    yard.spawn((NavSource, children![(Transform::default(), children![floor])]));
    yard.until(|yard| yard.at(runner).x > 0.0);
    let from = yard.at(runner).x;
    yard.run(50);
    assert!((yard.at(runner).x - from - 3.5).abs() < 0.01);
    yard.until(|yard| yard.status(runner) == AgentStatus::Arrived);
    let told = yard.told();
    assert!(
        told.events
            .iter()
            .any(|it| it.entity == runner && matches!(it.event, Event::Arrived { .. }))
    );
    assert_eq!((&told.bakes[..], &told.errors[..]), (&[None][..], &[][..]));
}

#[test]
fn a_wall_that_comes_moves_is_edited_and_goes_is_baked_each_time() {
    let mut yard = Yard::new();
    let (runner, mesh) = (yard.walker(WEST, ()), yard.mesh(Cuboid::new(1.0, 6.0, 10.0)));
    assert!(STRAIGHT.contains(&yard.walk(runner, EAST)));
    // Mirrored, as art often is.
    let wall =
        yard.spawn((mesh.clone(), NavSource, Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0))));
    assert!(AROUND.contains(&yard.walk(runner, WEST)));
    yard.edit(wall).insert(Transform::from_xyz(0.0, 0.0, 6.0));
    yard.run(4);
    assert!(STRAIGHT.contains(&yard.walk(runner, EAST)));
    let longer = Cuboid::new(1.0, 6.0, 22.0).into();
    yard.app.world_mut().resource_mut::<Assets<Mesh>>().insert(&mesh.0, longer).unwrap();
    assert!(AROUND.contains(&yard.walk(runner, WEST)));
    yard.edit(wall).despawn();
    yard.run(4);
    assert!(STRAIGHT.contains(&yard.walk(runner, EAST)));
    assert_eq!(yard.told().bakes.len(), 5);
}

#[test]
fn obstacles_and_areas_follow_their_entities_with_no_bake_and_outlast_one() {
    let mut yard = Yard::new();
    let runner = yard.walker(WEST, ());
    let cart = yard.spawn(NavObstacle::Cuboid(Vec3::new(10.0, 2.0, 1.0)));
    yard.edit(cart).insert(Transform::default().looking_to(Vec3::X, Vec3::Y));
    assert!(AROUND.contains(&yard.walk(runner, EAST)));
    yard.edit(cart).insert(Transform::from_xyz(0.0, 0.0, 7.0));
    assert!(STRAIGHT.contains(&yard.walk(runner, WEST)));
    yard.edit(cart)
        .insert((Transform::default(), NavArea::rectangle(Vec2::new(1.0, 11.0), 50.0)))
        .remove::<NavObstacle>();
    assert!(AROUND.contains(&yard.walk(runner, EAST)));
    assert_eq!(yard.told().bakes.len(), 1);

    let annex = yard.floor(4.0);
    yard.spawn((annex, NavSource, Transform::from_xyz(0.0, 0.0, 11.0)));
    yard.run(4);
    assert!(AROUND.contains(&yard.walk(runner, WEST)));
    yard.edit(cart).despawn();
    assert!(STRAIGHT.contains(&yard.walk(runner, EAST)));
    assert_eq!(yard.told().errors, [""; 0]);
}

#[test]
fn a_link_leads_up_to_a_ledge() {
    let (mut yard, top) = (Yard::new(), Vec3::new(14.0, 4.0, 0.0));
    let (runner, ledge) = (yard.walker(WEST, AiGoal::point(top)), yard.floor(6.0));
    yard.spawn((ledge, NavSource, Transform::from_translation(top)));
    yard.until(|yard| yard.status(runner) == AgentStatus::Unreachable);
    yard.spawn((NavLink::to(Vec3::new(4.0, 4.0, 0.0)), Transform::from_translation(EAST)));
    yard.until(|yard| yard.at(runner).distance(top) < 0.4);
}

#[test]
fn the_game_moves_an_agent_by_its_intent_and_it_follows_an_entity() {
    fn drive(mut bodies: Query<(&mut Transform, &AiIntent)>) {
        bodies.iter_mut().for_each(|(mut body, intent)| body.translation += intent.velocity / 50.0);
    }
    let mut yard = Yard::new();
    let flag = yard.spawn(Transform::from_translation(EAST));
    let capsule = Transform::from_translation(WEST + Vec3::Y).looking_to(Vec3::X, Vec3::Y);
    let runner = yard.spawn((capsule, AiAgent::default().lift(1.0), AiGoal::entity(flag)));
    yard.run(60);
    assert_eq!((yard.at(runner), yard.status(runner)), (WEST + Vec3::Y, AgentStatus::Moving));
    let facing = yard.ai().agent_of(runner).unwrap().rotation().to_bevy() * Vec3::NEG_Z;
    assert!(facing.distance(Vec3::X) < 1e-3);

    let mut yard = Yard::new();
    yard.app.add_systems(FixedUpdate, drive.after(AiSystems::Write));
    let flag = yard.spawn(Transform::from_translation(EAST));
    let runner = yard.spawn((capsule, AiAgent::default().lift(1.0), AiGoal::entity(flag)));
    yard.run(100);
    yard.edit(flag).insert(Transform::from_xyz(0.0, 0.0, 8.0));
    yard.until(|yard| yard.status(runner) == AgentStatus::Arrived);
    assert!(yard.at(runner).distance(Vec3::new(0.0, 1.0, 8.0)) < 0.3);
}

#[test]
fn changes_to_components_take_effect_and_a_despawn_leaves_nothing() {
    let mut yard = Yard::new();
    let runner = yard.walker(WEST, AiGoal::point(EAST));
    let dog = yard.walker(WEST + Vec3::Z * 3.0, AiGoal::entity(runner));
    yard.run(30);
    yard.edit(runner).get_mut::<AiAgent>().unwrap().limits.speed = 1.0;
    yard.run(50);
    assert!(
        (yard.app.world().get::<AiIntent>(runner).unwrap().velocity.length() - 1.0).abs() < 0.01
    );
    yard.edit(runner).remove::<AiGoal>().insert(Transform::from_xyz(5.0, 0.0, 5.0));
    yard.run(20);
    assert!(yard.at(runner).distance(Vec3::new(5.0, 0.0, 5.0)) < 0.3);
    assert_eq!(yard.status(runner), AgentStatus::Idle);

    let id = yard.ai().id(runner).unwrap();
    yard.edit(runner).despawn();
    yard.run(40);
    assert_eq!((yard.ai().entity(id), yard.ai().agents().count()), (None, 1));
    assert_eq!(yard.status(dog), AgentStatus::Idle);
    yard.edit(dog).remove::<AiAgent>();
    yard.run(1);
    assert_eq!((yard.ai().agents().count(), yard.told().errors.len()), (0, 0));
}

#[test]
fn what_is_refused_is_told_once_and_can_be_mended() {
    let mut yard = Yard::new();
    let ogre = yard.spawn(AiAgent::default().radius(3.0));
    yard.spawn(NavObstacle::Cylinder { radius: -1.0, height: 2.0 });
    yard.run(30);
    assert_eq!(yard.told().errors.len(), 2, "{:?}", yard.told().errors);
    yard.edit(ogre).insert(AiAgent::default());
    yard.run(2);
    assert_eq!(yard.status(ogre), AgentStatus::Idle);
}

#[test]
fn a_recording_opens_changes_nothing_and_two_runs_agree() {
    let play = |is_recorded: bool| {
        let mut yard = Yard::new();
        let path = yard.assets.path().join("run.trace");
        yard.walker(WEST, (AiGoal::point(EAST), Name::new("ann")));
        yard.walker(EAST, AiGoal::point(WEST));
        yard.run(20);
        is_recorded.then(|| yard.app.insert_resource(AiRecorder::new(&path)));
        yard.run(150);
        yard.app.world_mut().remove_resource::<AiRecorder>();
        yard.run(1);
        assert!(yard.ai().trace().is_none());
        (yard.ai().state_hash(), std::fs::read(path).unwrap_or_default())
    };
    let ((plain, _), (recorded, bytes)) = (play(false), play(true));
    assert_eq!(plain, recorded);
    let mut reader = wits::trace::Reader::from_bytes(bytes).unwrap();
    assert!(!reader.is_cut_off() && reader.ticks().unwrap().count() == 150);
    let state = reader.state_at(100).unwrap();
    assert!(
        state
            .records()
            .any(|(_, it)| matches!(it, wits::trace::Record::Identity(it) if it.name == "ann"))
    );
}

#[test]
fn debug_lines_show_the_border_and_the_route() {
    let mut yard = Yard::new();
    let runner = yard.walker(WEST, AiGoal::point(EAST));
    yard.run(30);
    let length = |sort| {
        let mut sum = 0.0;
        yard.ai().debug_lines(&[sort], |_, [from, to]| sum += from.distance(to));
        sum
    };
    assert!((length(DebugLine::Border) - 4.0 * 19.0).abs() < 3.0);
    assert!((length(DebugLine::Route) - yard.at(runner).distance(EAST)).abs() < 0.1);
}

#[cfg(feature = "gizmos")]
#[test]
fn gizmos_get_those_lines() {
    use bevy_gizmos::GizmoAsset;

    let mut yard = Yard::new();
    yard.app.init_asset::<GizmoAsset>().add_plugins(bevy_wits::WitsGizmosPlugin);
    yard.run(9);
    let drawn = yard.app.world().resource::<Assets<GizmoAsset>>().iter().next().unwrap().1;
    assert!(drawn.buffer().list_positions.len() >= 8);
}
