//! Game-AI middleware that is tied to no engine. This is the one crate that a game adds.
//!
//! Every part works alone: bake a navmesh and ask it for paths, run a behavior on your own data, or
//! give your own bodies senses. `World` wires the parts up, and `scenario` runs a world from a JSON file.
//!
//! ```
//! # #[cfg(feature = "world")] {
//! use wits::prelude::*;
//!
//! let mut level = Level::new();
//! level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
//! level.add("wall", Part::cuboid(Vec3::new(9.0, 0.0, 0.0), Vec3::new(10.0, 3.0, 14.0)))?;
//! let mut world = World::new(NavMesh::bake(&level, &BakeSettings::for_radius(0.4))?);
//!
//! let well = Vec3::new(17.0, 0.0, 3.0);
//! let runner = world.spawn(Agent::at(Vec3::new(3.0, 0.0, 3.0)).speed(5.0).goal(well))?;
//! while world.agent(runner)?.status() != AgentStatus::Arrived {
//!     world.step();
//! }
//! assert!(world.agent(runner)?.position().distance(well) < 0.25);
//! # }
//! # Ok::<(), wits::Error>(())
//! ```
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `nav` | Levels, baking, queries and paths | yes |
//! | `motion` | Bodies, path following, crowds, flight and sailing | yes |
//! | `decide` | Behavior trees, state machines, utility AI and abilities | yes |
//! | `sense` | Perception, spatial queries and influence maps | yes |
//! | `group` | Formations, attack turns, the commander and the director | yes |
//! | `world` | `World`, and with it all of the above | yes |
//! | `scenario` | Scenario files | yes |
//! | `parallel` | Baking, thinking and walking on several threads; leave it out for WebAssembly | yes |
//! | `enhanced-determinism` | The same state hashes on x86-64, ARM and WebAssembly | no |

/// The manual's Rust is compiled with the tests.
#[cfg(all(doctest, feature = "scenario"))]
mod manual {
    macro_rules! pages {
        ($($page:ident $file:literal),*) => {$(
            #[doc = include_str!(concat!("../../../", $file))]
            struct $page;
        )*};
    }

    pages!(
        Readme "README.md",
        World "docs/world.md",
        Hosting "docs/hosting.md",
        Crowds "docs/crowds.md",
        Formations "docs/formations.md",
        Commander "docs/commander.md",
        Grids "docs/grids.md",
        Abilities "docs/abilities.md",
        Flight "docs/flight.md",
        Frames "docs/frames.md",
        Sailing "docs/sailing.md",
        Director "docs/director.md",
        Tutorial "docs/tutorial.md",
        Debugging "docs/debugging.md",
        Influence "docs/influence.md",
        Levels "docs/levels.md",
        Navigation "docs/navigation.md",
        Perception "docs/perception.md",
        Queries "docs/queries.md",
        Contributing "CONTRIBUTING.md"
    );
}

#[cfg(feature = "scenario")]
pub mod authoring;
#[cfg(feature = "world")]
mod builtins;
#[cfg(feature = "scenario")]
pub mod scenario;
#[cfg(feature = "world")]
mod world;

#[cfg(feature = "world")]
pub use builtins::{Builtins, Fighting, Flying};
pub use wits_core::{
    AgentId, Bounds, Compass, Controls, Error, ErrorKind, FrameId, FramePoint, Geometry, Name,
    OpenSpace, Placement, Quat, Random, TickRate, Vec2, Vec3, asset, files, glam, nearest_name,
    planar, state_hash, trace,
};
pub use wits_core::{Bus, Kind, Subscriber, Value};
#[cfg(feature = "decide")]
pub use wits_decide::*;
#[cfg(feature = "group")]
pub use wits_group::*;
#[cfg(feature = "motion")]
pub use wits_motion::*;
#[cfg(feature = "nav")]
pub use wits_nav::*;
#[cfg(feature = "sense")]
pub use wits_sense::*;
#[cfg(feature = "world")]
pub use world::{
    ActWorld, Agent, AgentStatus, AgentView, AskWorld, CompanyId, CompanyView, Crossing, Deck,
    Event, FrameView, GangwayId, Goal, Pose, SearchStats, Snapshot, World, WorldSettings,
};

/// The names that most programs use.
pub mod prelude {
    #[cfg(feature = "decide")]
    pub use crate::{
        Act, Action, Ask, Audience, Behavior, Brain, Ending, Host, Hub, Library, Message, Registry,
        Status,
    };
    #[cfg(feature = "world")]
    pub use crate::{
        ActWorld, Agent, AgentStatus, AskWorld, Builtins, Crossing, Deck, Event, Goal, Pose, World,
        WorldSettings,
    };
    pub use crate::{
        AgentId, Controls, Error, FrameId, FramePoint, Geometry, Name, Placement, Quat, Random,
        TickRate, Vec2, Vec3,
    };
    #[cfg(feature = "nav")]
    pub use crate::{
        Area, BakeSettings, Filter, Gangway, GoalField, Level, Link, NavMesh, NavMeshSet, Obstacle,
        Part, PathRequest, PathSearch, PathStatus,
    };
    #[cfg(feature = "motion")]
    pub use crate::{Avoidance, Intent, Limits};
    #[cfg(feature = "sense")]
    pub use crate::{Contact, Noise, Relation, SenseEvent, Senses};
    #[cfg(feature = "group")]
    pub use crate::{Formation, Phase};
    pub use crate::{Kind, Value, asset::Param};
}
