//! Sets it all up.

use bevy_app::{App, FixedUpdate, Plugin, PreStartup};
use bevy_asset::{AssetApp, AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh;
use bevy_time::{Fixed, Time};
use wits::{BakeSettings, Error, TickRate, WorldSettings};

use crate::behaviors::{BehaviorLoader, Shelf};
use crate::host::Names;
use crate::{Ai, AiError, AiEvent, AiMessage, BehaviorFile, NavBaked};
use crate::{agents, baking, behaviors, frames, host, messages, props, recording};

/// Runs Wits in `FixedUpdate`. Add it after Bevy's `AssetPlugin` and `TimePlugin`.
///
/// ```
/// use bevy_wits::prelude::*;
///
/// let for_two_sizes = WitsPlugin::default().sizes([0.4, 1.5].map(BakeSettings::for_radius));
/// ```
#[derive(Clone, Debug, Resource)]
#[non_exhaustive]
#[must_use]
pub struct WitsPlugin {
    /// A mesh is baked for each. By default there is one, for a radius of 0.4 m.
    pub sizes: Vec<BakeSettings>,
    /// The seed and the budgets. The tick rate is that of `Time<Fixed>`, which must be set before `Startup`.
    pub world: WorldSettings,
    /// A bake takes effect so many ticks after it began, and if it is late, the app waits. That gives the
    /// same run on every machine. With `None`, the default, it does as soon as it is done.
    pub bake_ticks: Option<u32>,
}

/// The steps of a tick, in `FixedUpdate` and in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SystemSet)]
#[non_exhaustive]
pub enum AiSystems {
    /// Reads components and transforms. Move frames and give goals before it.
    Read,
    /// Senses, thinks and steers. Changes to [`Ai`] that are to win over components go just before it.
    Think,
    /// Writes intents, statuses, transforms and messages. Move characters and run actions after it.
    Write,
}

impl Default for WitsPlugin {
    fn default() -> Self {
        let sizes = vec![BakeSettings::for_radius(0.4)];
        Self { sizes, world: WorldSettings::default(), bake_ticks: None }
    }
}

impl WitsPlugin {
    /// With a mesh for each of these.
    pub fn sizes(self, sizes: impl IntoIterator<Item = BakeSettings>) -> Self {
        Self { sizes: sizes.into_iter().collect(), ..self }
    }

    /// With bakes that take so many ticks.
    pub fn bake_ticks(self, ticks: u32) -> Self {
        Self { bake_ticks: Some(ticks), ..self }
    }
}

impl Plugin for WitsPlugin {
    fn build(&self, app: &mut App) {
        assert!(
            app.world().contains_resource::<AssetServer>(),
            "WitsPlugin loads behaviors as assets, so add it after AssetPlugin or DefaultPlugins"
        );
        if !app.world().contains_resource::<Assets<Mesh>>() {
            app.init_asset::<Mesh>();
        }
        let read = (
            check_rate,
            frames::read_frames,
            baking::start_bakes,
            baking::finish_bakes,
            props::read_props,
            frames::read_gangways,
            agents::read_agents,
            behaviors::read_files,
            behaviors::read_behaviors,
            agents::read_goals,
        );
        let write = (agents::write_agents, messages::write_messages);
        app.insert_resource(self.clone())
            .init_resource::<Names>()
            .register_type::<crate::NavSource>()
            .register_type::<crate::NavIgnore>()
            .register_type::<crate::NavFrame>()
            .register_type::<crate::NavGangway>()
            .register_type::<crate::NavObstacle>()
            .register_type::<crate::NavArea>()
            .register_type::<crate::NavLink>()
            .register_type::<crate::AiGoal>()
            .register_type::<crate::AiIntent>()
            .init_asset::<BehaviorFile>()
            .register_asset_loader(BehaviorLoader)
            .add_message::<AiEvent>()
            .add_message::<AiMessage>()
            .add_message::<AiError>()
            .add_message::<NavBaked>()
            .add_systems(PreStartup, start)
            .configure_sets(
                FixedUpdate,
                (AiSystems::Read, AiSystems::Think, AiSystems::Write).chain(),
            )
            .add_systems(
                FixedUpdate,
                (
                    read.chain().in_set(AiSystems::Read),
                    (recording::prepare, host::think, recording::record)
                        .chain()
                        .in_set(AiSystems::Think),
                    write.chain().in_set(AiSystems::Write),
                ),
            );
    }
}

/// Not before, since the app may set its timestep and name its inputs after it has added the plugin.
fn start(world: &mut World) -> Result {
    let mut settings = world.resource::<WitsPlugin>().world.clone();
    let time = world.get_resource::<Time<Fixed>>();
    let time = time.ok_or_else(|| Error::invalid("WitsPlugin needs Bevy's TimePlugin"))?;
    settings.tick_rate = TickRate::new(rate_of(time))?;
    let names = world.remove_resource::<Names>().unwrap_or_default();
    world.insert_resource(Shelf::new(names.0));
    world.insert_resource(Ai::new(&settings)?);
    Ok(())
}

fn rate_of(time: &Time<Fixed>) -> u32 {
    (1.0 / time.timestep().as_secs_f64()).round() as u32
}

fn check_rate(mut ai: ResMut<Ai>, time: Res<Time<Fixed>>) {
    let (own, now) = (ai.tick_rate().per_second(), rate_of(&time));
    if own != now {
        let message =
            format!("Time<Fixed> has gone from {own} to {now} Hz, so all speeds and times are off");
        let help =
            "set it while the app is built, with `insert_resource(Time::<Fixed>::from_hz(..))`";
        ai.faults.note::<()>(None, Err(Error::invalid(message).with_help(help)));
    }
}
