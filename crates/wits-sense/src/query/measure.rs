//! What each test measures at one point.

use wits_core::{Compass, Name, Quat, Vec3};
use wits_nav::{Location, SnapRange};

use super::parameter::{Directions, Number, Place};
use super::question::Question;
use super::{HostCall, KnownBody, Spot, Surroundings};
use crate::Region;

/// How far sideways from the mesh a point may be, and still count as on it.
const ON_MESH: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) enum Measure {
    Distance { to: Place, flat: bool },
    Direction { from: Place, toward: Place, flat: bool },
    Compass(Directions),
    Sight { to: Place, heights: [Number; 2] },
    Cover { threat: Place, within: Number, heights: [Number; 2] },
    Room { radius: Option<Number>, height: Number },
    OnMesh { within: Number },
    Walkable { from: Place },
    PathExists { from: Place },
    PathCost { from: Place, back: bool },
    Free { margin: Number, on_the_way: bool },
    Influence { layer: Name, radius: Option<Number> },
    Host { name: Name, index: u32, work: u32 },
}

impl Measure {
    pub(super) fn is_yes_or_no(&self) -> bool {
        use Measure::{Direction, Distance, Host, Influence, PathCost};
        !matches!(
            self,
            Distance { .. } | Direction { .. } | PathCost { .. } | Influence { .. } | Host { .. }
        )
    }

    /// The usual work for one point, which orders the tests.
    pub(super) fn work(&self) -> u32 {
        match self {
            Self::Distance { .. } => 1,
            Self::Direction { .. } | Self::Compass(_) | Self::Influence { radius: None, .. } => 2,
            Self::Free { .. } => 3,
            Self::OnMesh { .. } | Self::Influence { .. } => 5,
            Self::Sight { .. } | Self::Room { .. } => 6,
            Self::PathExists { .. } => 8,
            Self::Cover { .. } => 12,
            Self::Walkable { .. } => 18,
            Self::PathCost { .. } => 200,
            Self::Host { work, .. } => *work,
        }
    }
}

/// All that one slice of a run reads.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) question: &'a Question,
    pub(super) world: &'a Surroundings<'a>,
    /// The generator's center.
    pub(super) center: Vec3,
}

impl Scene<'_> {
    /// The value at a point, if it has one. Searches are not done here, but in [`super::paths`].
    pub(super) fn measure(&self, measure: &Measure, spot: &Spot) -> Option<f32> {
        let (Self { question, world, .. }, point) = (self, spot.position);
        let seen = |way: Vec3, flat: bool| if flat { way.with_y(0.0) } else { way };
        let raised = |point: Vec3, height| Some(point + Vec3::Y * question.size(height)?);
        Some(match *measure {
            Measure::Distance { to, flat } => seen(question.place(to)? - point, flat).length(),
            Measure::Direction { from, toward, flat } => {
                let from = question.place(from)?;
                let ahead = seen(question.heading(from, toward)?, flat).try_normalize()?;
                let way = seen(point - from, flat).try_normalize()?;
                libm::atan2f(ahead.cross(way).length(), ahead.dot(way)).to_degrees()
            }
            Measure::Compass(allowed) => {
                let (sine, cosine) =
                    libm::sincosf(libm::atan2f(-question.facing.x, -question.facing.z) / 2.0);
                let way = Compass::of(
                    Quat::from_xyzw(0.0, sine, 0.0, cosine),
                    point - question.position,
                )?;
                Compass::list(question.directions(allowed)?.as_str()).any(|it| it == Ok(way)).into()
            }
            Measure::Sight { to, heights: [own, other] } => {
                let target = raised(question.place(to)?, other)?;
                world.geometry?.is_clear(raised(point, own)?, target).into()
            }
            Measure::Cover { threat, within, heights: [own, other] } => {
                let eye = raised(question.place(threat)?, other)?;
                self.is_covered(raised(point, own)?, eye, question.size(within)?)?.into()
            }
            Measure::Room { radius, height } => {
                let radius = radius.map_or(Some(question.radius), |it| question.size(it))?;
                (!world.geometry?.overlaps_sphere(raised(point, height)?, radius)).into()
            }
            Measure::OnMesh { within } => {
                self.ground(point, Some(question.size(within)?)).is_some().into()
            }
            Measure::Walkable { from } => self.can_walk(question.place(from)?, spot)?.into(),
            Measure::PathExists { from } => {
                let ends = self.ground(question.place(from)?, None).zip(self.footing(spot));
                let mesh = world.mesh?;
                ends.is_some_and(|(from, to)| mesh.can_reach(from, to, world.filter)).into()
            }
            Measure::PathCost { .. } => return None,
            Measure::Free { margin, on_the_way } => {
                self.is_free(spot, question.radius + question.size(margin)?, on_the_way).into()
            }
            Measure::Influence { layer, radius } => {
                let layer = world.influence?.layer(layer.as_str()).ok()?;
                let point = world.to_world(point);
                match radius {
                    Some(radius) => layer.sum(Region::Circle(point, question.size(radius)?)),
                    None => layer.sample(point),
                }
            }
            Measure::Host { name, index, .. } => world.host?.test(&self.call(name, index), spot)?,
        })
    }

    /// The work of [`measure`](Self::measure) in these surroundings.
    pub(super) fn work(&self, measure: &Measure) -> u32 {
        let more = match (measure, self.world.influence) {
            (Measure::Free { .. }, _) => self.world.bodies.len() as u32 / 12,
            (&Measure::Influence { radius: Some(radius), .. }, Some(map)) => {
                let across =
                    2.0 * self.question.size(radius).unwrap_or(0.0) / map.grid().cell_size();
                ((across * across) as u32).min(map.grid().size().element_product()) / 64
            }
            _ => 0,
        };
        measure.work() + more
    }

    pub(super) fn call(&self, name: Name, index: u32) -> HostCall<'_> {
        HostCall { name, index, asker: self.question.asker(), center: self.center }
    }

    /// The asker's nearest ground within a distance sideways, or else within the mesh's own range.
    pub(super) fn ground(&self, position: Vec3, sideways: Option<f32>) -> Option<Location> {
        let (mesh, filter) = (self.world.mesh?, self.world.filter);
        let range = mesh.snap_range();
        let horizontal = sideways.unwrap_or(range.horizontal);
        mesh.nearest_within(position, SnapRange { horizontal, ..range }, filter)
    }

    /// The ground at a point. An agent may stand nearer to a wall than the asker's mesh reaches.
    pub(super) fn footing(&self, spot: &Spot) -> Option<Location> {
        self.ground(spot.position, spot.agent.is_none().then_some(ON_MESH))
    }

    fn is_covered(&self, body: Vec3, eye: Vec3, within: f32) -> Option<bool> {
        let geometry = self.world.geometry?;
        let side = (eye - body).cross(Vec3::Y).normalize_or_zero() * self.question.radius;
        Some(
            geometry.cast_ray(body, eye).is_some_and(|distance| distance <= within)
                && !geometry.is_clear(body + side, eye)
                && !geometry.is_clear(body - side, eye),
        )
    }

    fn can_walk(&self, from: Vec3, spot: &Spot) -> Option<bool> {
        let mesh = self.world.mesh?;
        Some(self.ground(from, None).zip(self.footing(spot)).is_some_and(|(from, to)| {
            let end = mesh.walk_ray(from, to.position(), self.world.filter).end;
            let left = end.offset_to(to.position());
            // Rounding can leave a point on the mesh's edge just behind a wall.
            left.with_y(0.0).length() <= 0.01 && left.y.abs() <= 0.5 * mesh.settings().height
        }))
    }

    fn is_free(&self, spot: &Spot, reach: f32, on_the_way: bool) -> bool {
        let (start, way) = (self.question.position, spot.position - self.question.position);
        let touches = |body: &KnownBody| {
            // A body that the asker touches already does not stop it from leaving.
            let along = (body.position - start).dot(way) / way.length_squared();
            let is_passed = on_the_way && along > 0.0 && along < 1.0;
            let nearest = if is_passed { start + way * along } else { spot.position };
            nearest.distance_squared(body.position) < (reach + body.radius) * (reach + body.radius)
        };
        let is_other = |id| id != self.question.asker && Some(id) != spot.agent;
        !self.world.bodies.iter().any(|body| is_other(body.id) && touches(body))
    }
}
