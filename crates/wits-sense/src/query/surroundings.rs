//! What a query is told: who asks, and what is around.

use std::fmt;

use wits_core::{AgentId, Error, FrameId, Geometry, Name, Placement, Value, Vec3};
use wits_nav::{Filter, NavMesh};

use super::generator::{Projection, Source};
use super::measure::Measure;
use super::{Query, Spot};
use crate::InfluenceMap;

/// Who asks a query.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Asker<'a> {
    /// Who owns its claim, and whom tests of other bodies leave out.
    pub id: AgentId,
    /// The place `"self"`.
    pub position: Vec3,
    /// The direction that it faces: -Z by default.
    pub facing: Vec3,
    /// Its body's radius: 0.4 by default.
    pub radius: f32,
    /// The values of the query's parameters.
    pub arguments: &'a [(Name, Value)],
}

impl<'a> Asker<'a> {
    /// An asker with no arguments.
    pub fn new(id: AgentId, position: Vec3) -> Self {
        Self { id, position, facing: Vec3::NEG_Z, radius: 0.4, arguments: &[] }
    }

    /// With a facing, of any length.
    pub fn facing(self, facing: Vec3) -> Self {
        Self { facing, ..self }
    }

    /// With a radius.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// With arguments.
    pub fn arguments(self, arguments: &'a [(Name, Value)]) -> Self {
        Self { arguments, ..self }
    }
}

/// A body, where the asker believes it to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct KnownBody {
    /// Whose.
    pub id: AgentId,
    /// Where.
    pub position: Vec3,
    /// How wide.
    pub radius: f32,
    /// What the generator `agents` can select it by, such as `enemy`.
    pub group: Option<Name>,
}

impl KnownBody {
    /// A body in no group.
    pub fn new(id: AgentId, position: Vec3, radius: f32) -> Self {
        Self { id, position, radius, group: None }
    }

    /// In a group.
    pub fn group(self, group: Name) -> Self {
        Self { group: Some(group), ..self }
    }
}

/// A query's call to one of the host's generators or tests.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HostCall<'a> {
    /// Which one.
    pub name: Name,
    /// Its place in the [`HostNames`](crate::HostNames) that the query was loaded with.
    pub index: u32,
    /// Who asks, with an argument for every parameter.
    pub asker: Asker<'a>,
    /// The generator's `around`.
    pub center: Vec3,
}

/// A game's own generators and tests.
pub trait QueryHost {
    /// Calls `add` with each point, and with the agent that it stands for, if any.
    fn generate(&self, _call: &HostCall<'_>, _add: &mut dyn FnMut(Vec3, Option<AgentId>)) {}

    /// A test's value for a point, with 1 for yes and 0 for no, or `None` if it has none.
    fn test(&self, _call: &HostCall<'_>, _spot: &Spot) -> Option<f32> {
        None
    }
}

/// The world as one asker may know it, borrowed for one slice of a query. Give it only what the
/// query uses; a missing part is an error that names it.
#[derive(Clone, Copy)]
#[must_use]
pub struct Surroundings<'a> {
    pub(super) mesh: Option<&'a NavMesh>,
    pub(super) filter: &'a Filter,
    pub(super) geometry: Option<&'a dyn Geometry>,
    pub(super) influence: Option<&'a InfluenceMap>,
    pub(super) bodies: &'a [KnownBody],
    pub(super) host: Option<&'a dyn QueryHost>,
    pub(super) frame: Option<(FrameId, Placement)>,
}

impl Default for Surroundings<'_> {
    fn default() -> Self {
        static PLAIN: Filter = Filter::new();
        Self {
            mesh: None,
            filter: &PLAIN,
            geometry: None,
            influence: None,
            bodies: &[],
            host: None,
            frame: None,
        }
    }
}

impl<'a> Surroundings<'a> {
    /// Nothing at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// With the asker's navmesh.
    pub fn mesh(self, mesh: &'a NavMesh) -> Self {
        Self { mesh: Some(mesh), ..self }
    }

    /// With the asker's own costs on that mesh.
    pub fn filter(self, filter: &'a Filter) -> Self {
        Self { filter, ..self }
    }

    /// With what blocks sight.
    pub fn geometry(self, geometry: &'a dyn Geometry) -> Self {
        Self { geometry: Some(geometry), ..self }
    }

    /// On a moving frame. The asker, the arguments, the mesh, the geometry and the bodies are then all
    /// in its coordinates, and so are the answer and its claim. Influence and traces stay in the world's.
    pub fn frame(self, frame: FrameId, placement: Placement) -> Self {
        Self { frame: Some((frame, placement)), ..self }
    }

    pub(super) fn to_world(self, point: Vec3) -> Vec3 {
        self.frame.map_or(point, |(_, placement)| placement.to_world(point))
    }

    /// With an influence map.
    pub fn influence(self, map: &'a InfluenceMap) -> Self {
        Self { influence: Some(map), ..self }
    }

    /// With the bodies that the asker knows of. An agent given as a place is looked up here.
    pub fn bodies(self, bodies: &'a [KnownBody]) -> Self {
        Self { bodies, ..self }
    }

    /// With the game's own generators and tests.
    pub fn host(self, host: &'a dyn QueryHost) -> Self {
        Self { host: Some(host), ..self }
    }

    /// Refuses a query that needs a part or an influence layer that is not here, even if only one
    /// of its fallbacks does. A run does this by itself.
    pub fn check(&self, query: &Query) -> Result<(), Error> {
        let mesh = ("a navmesh", self.mesh.is_some());
        let geometry = ("geometry", self.geometry.is_some());
        let host = ("the game's own generators and tests", self.host.is_some());
        let need = |label: &str, (part, is_here): (&str, bool)| {
            let message = || format!("`{label}` needs {part}, but the query was given none");
            is_here.then_some(()).ok_or_else(|| Error::invalid(message()))
        };
        let checked = query.0.stages.iter().try_for_each(|stage| {
            let generator = &stage.generator;
            if generator.projection != Projection::None {
                need(&generator.label, mesh)?;
            }
            match generator.source {
                Source::Mesh { .. } => need(&generator.label, mesh)?,
                Source::Host(..) => need(&generator.label, host)?,
                _ => {}
            }
            stage.tests.iter().try_for_each(|test| match (&test.measure, self.influence) {
                (
                    Measure::Distance { .. }
                    | Measure::Direction { .. }
                    | Measure::Compass(_)
                    | Measure::Free { .. },
                    _,
                ) => Ok(()),
                (Measure::Sight { .. } | Measure::Cover { .. } | Measure::Room { .. }, _) => {
                    need(&test.label, geometry)
                }
                (Measure::Influence { layer, .. }, Some(map)) => {
                    map.layer(layer.as_str()).map(drop)
                }
                (Measure::Influence { .. }, None) => need(&test.label, ("an influence map", false)),
                (Measure::Host { .. }, _) => need(&test.label, host),
                _ => need(&test.label, mesh),
            })
        });
        checked.map_err(|error| error.in_file(query.name()))
    }
}

impl fmt::Debug for Surroundings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Surroundings");
        fields.field("mesh", &self.mesh).field("bodies", &self.bodies).finish_non_exhaustive()
    }
}
