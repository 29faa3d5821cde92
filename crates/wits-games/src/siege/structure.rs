//! One thing that can be destroyed: a piece of wall, a gate, a tower or the runestone.

use serde::Serialize;
use wits::planar::to_world;
use wits::{AgentId, Footprint, Obstacle, Vec2, Vec3};

use super::settings::{Build, Settings};

/// Set in the ids of structures, and in none that a world gives out.
const STRUCTURE_BIT: u64 = 1 << 31;

/// What a structure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StructureKind {
    /// One segment of a ring.
    Wall,
    /// A narrow and weaker segment.
    Gate,
    /// It shoots at attackers.
    Tower,
    /// The attackers win when it falls.
    Runestone,
}

impl StructureKind {
    /// The word that files and stories use, such as `wall`.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Gate => "gate",
            Self::Tower => "tower",
            Self::Runestone => "runestone",
        }
    }

    /// Whether it is a segment of a ring, whose fall opens a way.
    pub(super) fn is_barrier(self) -> bool {
        matches!(self, Self::Wall | Self::Gate)
    }
}

/// One of the two rings of walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ring {
    /// Between the field and the yard.
    Outer,
    /// Between the yard and the runestone's court.
    Inner,
}

/// A part of the fortress. Its footprint is the ground within `radius` of the line between its `ends`.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Structure {
    /// What the story calls it, such as "north gate" or "inner east wall 2".
    pub(super) name: String,
    /// What it is.
    pub(super) kind: StructureKind,
    /// The ring that it is part of.
    pub(super) ring: Option<Ring>,
    /// In X and Z. Those of a tower or the runestone are one point.
    pub(super) ends: [Vec2; 2],
    /// Half its thickness.
    pub(super) radius: f32,
    /// How far it reaches above the ground.
    pub(super) height: f32,
    /// What is left of it. At 0 it has fallen.
    pub(super) health: f32,
    /// Its health when it was built.
    pub(super) full_health: f32,
    /// The tick in which it was last damaged.
    pub(super) hit_at: u64,
}

impl Structure {
    /// It is named for its place, with a number if one of the `others` is too.
    pub(super) fn new(
        kind: StructureKind,
        ring: Option<Ring>,
        ends: [Vec2; 2],
        settings: &Settings,
        others: &[Self],
    ) -> Self {
        let side = compass(ends[0].midpoint(ends[1]));
        let stem = match ring {
            _ if kind == StructureKind::Runestone => kind.name().to_owned(),
            Some(Ring::Outer) => format!("{side} {}", kind.name()),
            Some(Ring::Inner) => format!("inner {side} {}", kind.name()),
            None => format!("new {side} {}", kind.name()),
        };
        let namesakes = others.iter().filter(|other| other.name.starts_with(&stem)).count();
        let name = if namesakes == 0 { stem } else { format!("{stem} {}", namesakes + 1) };
        let Build { health, width, height, .. } = *settings.build(kind);
        Self {
            name,
            kind,
            ring,
            ends,
            radius: width / 2.0,
            height,
            health,
            full_health: health,
            hit_at: 0,
        }
    }

    /// Its middle, in X and Z.
    pub(super) fn middle(&self) -> Vec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    /// Whether it has any health left.
    pub(super) fn stands(&self) -> bool {
        self.health > 0.0
    }

    /// The meters from a point to its footprint, or 0 inside that.
    pub(super) fn distance(&self, point: Vec2) -> f32 {
        (self.nearest_on_axis(point).distance(point) - self.radius).max(0.0)
    }

    pub(super) fn nearest_on_axis(&self, point: Vec2) -> Vec2 {
        let [start, end] = self.ends;
        let share = (point - start).dot(end - start) / start.distance_squared(end).max(1e-6);
        start.lerp(end, share.clamp(0.0, 1.0))
    }

    /// For a segment of a ring, the direction in which it faces the enemy. Otherwise zero.
    pub(super) fn outward(&self) -> Vec2 {
        (self.ends[0] - self.ends[1]).perp().normalize_or_zero()
    }

    /// The corners of a segment of a ring.
    pub(super) fn corners(&self) -> [Vec2; 4] {
        let ([start, end], side) = (self.ends, self.outward() * self.radius);
        [start + side, end + side, end - side, start - side]
    }

    pub(super) fn obstacle(&self) -> Obstacle {
        if self.kind.is_barrier() {
            return Obstacle::prism(self.corners(), 0.0, self.height);
        }
        // Only a tower's base blocks the view, so that its crew can shoot at those who stand at its foot.
        const BASE: f32 = 2.0;
        let height = if self.kind == StructureKind::Tower { BASE } else { self.height };
        Obstacle::cylinder(to_world(self.middle()) + Vec3::Y * height / 2.0, self.radius, height)
    }

    pub(super) fn footprint(&self) -> Footprint {
        match self.kind.is_barrier() {
            true => Footprint::outline(self.corners(), 0.0),
            false => Footprint::circle(to_world(self.middle()), self.radius),
        }
    }
}

/// What behaviors, attack turns and the commander call the structure at this index.
pub(super) fn structure_id(index: usize) -> AgentId {
    AgentId::from_bits(STRUCTURE_BIT | index as u64)
}

/// `None` for a troop.
pub(super) fn structure_index(id: AgentId) -> Option<usize> {
    (id.to_bits() & STRUCTURE_BIT != 0).then(|| (id.to_bits() & (STRUCTURE_BIT - 1)) as usize)
}

/// The side of the fortress that a point is on. North is -Z.
pub(super) fn compass(point: Vec2) -> &'static str {
    const SIDES: [&str; 8] =
        ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
    let eighths = wits::planar::angle(point) / std::f32::consts::FRAC_PI_4;
    SIDES[(eighths.round() as i32).rem_euclid(8) as usize]
}
