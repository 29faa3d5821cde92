//! The Bevy plugin of [Wits](wits): navigation, senses and behaviors as components, in `FixedUpdate`.
//!
//! ```no_run
//! # use bevy_app::prelude::*;
//! # use bevy_asset::prelude::*;
//! # use bevy_ecs::prelude::*;
//! # use bevy_math::prelude::*;
//! # use bevy_mesh::prelude::*;
//! use bevy_wits::prelude::*;
//!
//! fn setup(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, assets: Res<AssetServer>) {
//!     commands.spawn((Mesh3d(meshes.add(Cuboid::new(40.0, 0.1, 40.0))), NavSource));
//!     commands.spawn((
//!         AiAgent::default().team("keep").moves_transform(),
//!         AiBehavior::new(assets.load("guard.json")),
//!     ));
//! }
//!
//! App::new().add_plugins((/* Bevy's own, */ WitsPlugin::default(),)).add_systems(Startup, setup).run();
//! ```
//!
//! Components take Bevy's vectors. What is reached through [`Ai`] or a [`AiView`] takes those of Wits, which
//! are of another version of glam: see [`ToWits`] and [`ToBevy`].

/// The manual's Rust is compiled with the tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;

mod actions;
mod agents;
mod ai;
mod baking;
mod behaviors;
mod convert;
mod frames;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
mod host;
mod lines;
mod messages;
mod plugin;
mod props;
mod recording;

pub use wits;

pub use self::actions::{Acting, AiAction};
pub use self::agents::{AiAgent, AiGoal, AiIntent, AiStatus};
pub use self::ai::Ai;
pub use self::baking::{NavIgnore, NavSource};
pub use self::behaviors::{AiBehavior, BehaviorFile};
pub use self::convert::{ToBevy, ToWits};
pub use self::frames::{NavFrame, NavGangway};
#[cfg(feature = "gizmos")]
pub use self::gizmos::{AiGizmos, WitsGizmosPlugin};
pub use self::host::{AiApp, AiCommand, AiView, Bevy};
pub use self::lines::DebugLine;
pub use self::messages::{AiError, AiEvent, AiMessage, NavBaked};
pub use self::plugin::{AiSystems, WitsPlugin};
pub use self::props::{NavArea, NavLink, NavObstacle};
pub use self::recording::AiRecorder;

/// The names that most programs use. None is also in Bevy's prelude.
pub mod prelude {
    pub use wits::{AgentStatus, Ask, BakeSettings};

    pub use crate::{
        Acting, Ai, AiAction, AiAgent, AiApp, AiBehavior, AiError, AiEvent, AiGoal, AiIntent,
        AiMessage, AiRecorder, AiStatus, AiSystems, AiView, NavArea, NavBaked, NavFrame,
        NavGangway, NavIgnore, NavLink, NavObstacle, NavSource, ToBevy, ToWits, WitsPlugin,
    };
}
