//! A guard who patrols, and chases a thief. With `DefaultPlugins` and a camera, it is a game.

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_mesh::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_wits::prelude::*;

fn setup(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, assets: Res<AssetServer>) {
    let (yard, wall) = (Cuboid::new(60.0, 0.1, 40.0), Cuboid::new(1.0, 6.0, 14.0));
    commands.spawn((Mesh3d(meshes.add(yard)), NavSource));
    commands.spawn((Mesh3d(meshes.add(wall)), NavSource));

    let route = [Vec3::new(-9.0, 0.0, 0.0), Vec3::new(9.0, 0.0, 0.0)];
    commands.spawn((
        Transform::from_translation(route[0]),
        AiAgent::default().team("keep").moves_transform(),
        AiBehavior::new(assets.load("guard.json")).points("route", route),
    ));
    commands.spawn((Transform::from_xyz(17.0, 0.0, -3.0), AiAgent::default().team("thieves")));
}

fn main() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, AssetPlugin::default()))
        .add_plugins(WitsPlugin::default().bake_ticks(0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, setup);

    let mut guards = app.world_mut().query_filtered::<&Transform, With<AiBehavior>>();
    let has_caught = (0..100_000).any(|_| {
        app.update();
        let guard = guards.single(app.world()).map(|guard| guard.translation);
        guard.is_ok_and(|at| at.distance(Vec3::new(17.0, 0.0, -3.0)) < 2.0)
    });
    assert!(has_caught);
    println!("The guard has caught the thief.");
}
