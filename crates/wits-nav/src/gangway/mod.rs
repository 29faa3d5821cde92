//! Ways from one moving frame to another, which are open while their ends are close.

mod route;

use serde::{Deserialize, Serialize};
use wits_core::{Error, FrameId, FramePoint, Placement, Vec3};

use crate::{Filter, NavMesh, SnapRange};

/// The ground that an agent could come to walk on: the still ground, which is `None`, and each frame's.
pub trait Grounds {
    /// A frame's mesh and where it is now. `None` if it is gone, or has no mesh for this agent.
    fn ground(&self, frame: Option<FrameId>) -> Option<(&NavMesh, Placement)>;

    /// Visits at least all those that reach to within so many meters of a point of the world.
    fn visit_near(&self, point: Vec3, meters: f32, visit: &mut dyn FnMut(Option<FrameId>));

    /// The ground of one frame that is nearest to a point of the world, with its distance, if that is
    /// within so many meters.
    fn nearest_on(
        &self,
        frame: Option<FrameId>,
        point: Vec3,
        meters: f32,
        filter: &Filter,
    ) -> Option<(FramePoint, f32)> {
        let (mesh, placement) = self.ground(frame)?;
        let (point, range) =
            (placement.to_local(point), SnapRange { horizontal: meters, vertical: meters });
        let position = mesh.nearest_within(point, range, filter)?.position();
        Some((FramePoint { frame, position }, position.distance(point))).filter(|it| it.1 <= meters)
    }
}

/// A link between frames, or between a frame and the still ground: a plank, a lift's door, a ladder up a
/// ship's side. It changes no mesh, so its opening and closing cause no rebake.
///
/// ```
/// use wits_core::{FrameId, Vec3};
/// use wits_nav::Gangway;
///
/// let ferry = FrameId::new(0);
/// let ramp = Gangway::between(ferry.at(Vec3::new(0.0, 1.0, -9.0)), Vec3::new(40.0, 1.0, 3.0), 2.5);
/// let ladder = Gangway::open_ended(ferry.at(Vec3::new(3.0, 1.0, 0.0)), 4.0).kind("ladder").timed(1.5);
/// assert!(ramp.check().is_ok() && ladder.to.is_none());
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Gangway {
    /// Where it starts.
    pub from: FramePoint,
    /// Where it ends. With `None`, it leads to the nearest point of any other ground in reach.
    pub to: Option<FramePoint>,
    /// It is open while its ends are no more than so many meters apart.
    pub reach: f32,
    /// Whether it can be taken backward too. Default true.
    pub two_way: bool,
    /// The name that filters know it by.
    pub kind: Option<String>,
    /// The seconds to cross it, if not at the agent's speed.
    pub duration: Option<f32>,
}

/// A gangway as it lies now, in one direction, with both ends on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Span {
    /// Where one steps on it.
    pub from: FramePoint,
    /// Where one steps off.
    pub to: FramePoint,
    /// Whether it leads toward the gangway's own start.
    pub is_backward: bool,
    /// Whether its ends are within reach.
    pub is_open: bool,
    /// Its length now, or its reach while it is closed, times what the filter makes of its kind.
    pub cost: f32,
}

impl Gangway {
    /// One with two set ends.
    pub fn between(from: impl Into<FramePoint>, to: impl Into<FramePoint>, reach: f32) -> Self {
        Self { to: Some(to.into()), ..Self::open_ended(from, reach) }
    }

    /// One that leads to whatever other ground is in reach: another ship, a pier, the sea.
    pub fn open_ended(from: impl Into<FramePoint>, reach: f32) -> Self {
        Self { from: from.into(), to: None, reach, two_way: true, kind: None, duration: None }
    }

    /// Only from its start.
    pub fn one_way(self) -> Self {
        Self { two_way: false, ..self }
    }

    /// Of this kind.
    pub fn kind(self, kind: impl Into<String>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }

    /// Crossed in this many seconds.
    pub fn timed(self, seconds: f32) -> Self {
        Self { duration: Some(seconds), ..self }
    }

    /// Refuses a number that is negative or not finite, and two ends on the same ground.
    pub fn check(&self) -> Result<(), Error> {
        for (name, end) in [("from", Some(self.from)), ("to", self.to)] {
            if let Some(end) = end.filter(|end| !end.position.length_squared().is_finite()) {
                return Err(Error::invalid(format!(
                    "{name} is {}, which is not finite",
                    end.position
                )));
            }
        }
        for (name, amount) in [("reach", self.reach), ("duration", self.duration.unwrap_or(0.0))] {
            if !(0.0..f32::INFINITY).contains(&amount) {
                let message = format!("{name} is {amount}, but must be a finite number, 0 or more");
                return Err(Error::invalid(message));
            }
        }
        if self.to.is_some_and(|to| to.frame == self.from.frame) {
            return Err(Error::invalid("both ends of the gangway are on the same ground")
                .with_help("use a link for a way within one ground"));
        }
        Ok(())
    }

    /// Whether a filter allows its kind.
    pub fn suits(&self, filter: &Filter) -> bool {
        filter.factor(self.kind.as_deref()).is_finite()
    }

    /// Visits each way across it that a filter allows. One with set ends has these also while it is
    /// closed, since an agent can wait at it.
    pub fn visit_spans(&self, grounds: &dyn Grounds, filter: &Filter, mut visit: impl FnMut(Span)) {
        let mut both_ways = |other: Option<FrameId>| {
            let Some(span) = self.span_to(other, grounds, filter) else { return };
            visit(span);
            if self.two_way {
                visit(span.reversed());
            }
        };
        match (self.to, grounds.ground(self.from.frame)) {
            _ if !self.suits(filter) => {}
            (Some(to), _) => both_ways(to.frame),
            (None, Some((_, own))) => {
                grounds.visit_near(own.to_world(self.from.position), self.reach, &mut both_ways);
            }
            (None, None) => {}
        }
    }

    /// The way forward across it to one other ground, if there is one.
    pub fn span_to(
        &self,
        other: Option<FrameId>,
        grounds: &dyn Grounds,
        filter: &Filter,
    ) -> Option<Span> {
        let settle = |end: FramePoint| {
            let (mesh, _) = grounds.ground(end.frame)?;
            let position = mesh.nearest_within(end.position, mesh.snap_range(), filter)?.position();
            Some(FramePoint { position, ..end })
        };
        let start = grounds.ground(self.from.frame)?.1.to_world(self.from.position);
        let (to, gap) = match self.to {
            _ if other == self.from.frame => return None,
            Some(to) if to.frame != other => return None,
            Some(to) => {
                (settle(to)?, grounds.ground(other)?.1.to_world(to.position).distance(start))
            }
            None => grounds.nearest_on(other, start, self.reach, filter)?,
        };
        let cost = gap.min(self.reach) * filter.factor(self.kind.as_deref());
        let (from, is_open) = (settle(self.from)?, gap <= self.reach);
        cost.is_finite().then_some(Span { from, to, is_backward: false, is_open, cost })
    }
}

impl Span {
    /// The same way, from its other end.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, is_backward: !self.is_backward, ..self }
    }
}
