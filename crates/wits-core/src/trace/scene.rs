//! What a game looks like, as plain data for a viewer. `docs/viewer.md` lists the models.

use serde::{Deserialize, Serialize};

use crate::{AgentId, Compass, Name, Vec3};

/// What holds for the whole scene. A game that gives one draws its obstacles as [`Figure`]s.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Stage {
    /// Whether it is dark.
    pub is_night: bool,
    /// The side that it is best seen from, as a direction. With zero, any will do.
    pub front: Vec3,
    /// What each button of the [`Controls`](crate::Controls) does, from button 0.
    pub buttons: Vec<Name>,
    /// What a player is shown, such as `Gold` and `160`.
    pub readouts: Vec<(Name, String)>,
    /// Whether a player's character [locks on](crate::Controls::target) to an enemy, and needs no aim.
    pub has_lock_on: bool,
    /// In space, where there is no ground and no up, the meters that a radar reaches.
    pub radar: Option<f32>,
}

/// What stands at an id's [`Pose`](super::Pose), until that is [removed](super::Record::Removed).
/// With no [`Identity`](super::Identity), it is only scenery.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figure {
    /// Whose.
    pub agent: AgentId,
    /// Such as `swordsman`.
    pub model: Name,
    /// The red, green and blue of its side.
    pub color: [u8; 3],
    /// Its width, height and depth, in meters.
    pub size: Vec3,
    /// How far above its pose it stands.
    pub lift: f32,
    /// The share of its health that is left, if it has any.
    pub health: Option<f32>,
    /// The same for its stamina.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stamina: Option<f32>,
}

impl Figure {
    /// One that stands on its pose, and has no health.
    pub fn new(agent: AgentId, model: Name, color: [u8; 3], size: Vec3) -> Self {
        Self { agent, model, color, size, lift: 0.0, health: None, stamina: None }
    }
}

/// Which part of which ability a fighter is in. It holds until its next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stance {
    /// Whose.
    pub agent: AgentId,
    /// The ability's name, if it is using one.
    pub ability: Option<Name>,
    /// What that looks like, such as `overhead`.
    pub looks: Option<Name>,
    /// `ready`, `wind_up`, `active`, `recovery` or `staggered`.
    pub phase: Name,
    /// The tick in which the phase began.
    pub since: u64,
    /// How long the phase is, unless it is held or cut short.
    pub ticks: u32,
    /// The way that it dodges.
    pub direction: Option<Compass>,
    /// The meters that a blow reaches from where it then stands, and its width in degrees.
    pub swing: Option<[f32; 2]>,
}

impl Stance {
    /// A phase with no ability.
    pub fn new(agent: AgentId, phase: Name, since: u64, ticks: u32) -> Self {
        Self {
            agent,
            ability: None,
            looks: None,
            phase,
            since,
            ticks,
            direction: None,
            swing: None,
        }
    }
}

/// Something thin that is there in this tick, such as a limb, a beam or a shot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strand {
    /// Such as `limb`.
    pub model: Name,
    /// Whose it is. The points are then in that agent's own axes.
    pub agent: Option<AgentId>,
    /// From one end to the other.
    pub points: Vec<Vec3>,
    /// In meters, at its first point.
    pub width: f32,
    /// Red, green and blue.
    pub color: [u8; 3],
}

impl Strand {
    /// One that is nobody's.
    pub fn new(model: Name, points: Vec<Vec3>, width: f32, color: [u8; 3]) -> Self {
        Self { model, agent: None, points, width, color }
    }
}

/// Something was shot or thrown in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// Such as `arrow`.
    pub model: Name,
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// How far above the straight line it is halfway.
    pub rise: f32,
    /// How long it takes.
    pub ticks: u32,
    /// The radius, in meters, that it bursts to where it ends.
    #[serde(default)]
    pub burst: f32,
}

impl Flight {
    /// A straight one.
    pub fn new(model: Name, from: Vec3, to: Vec3, ticks: u32) -> Self {
        Self { model, from, to, rise: 0.0, ticks, burst: 0.0 }
    }

    /// Where it is after so many ticks, which need not be whole.
    pub fn position(&self, ticks: f32) -> Vec3 {
        let share = (ticks / self.ticks.max(1) as f32).clamp(0.0, 1.0);
        self.from.lerp(self.to, share) + Vec3::Y * 4.0 * self.rise * share * (1.0 - share)
    }
}

/// What a player is told of a character, on a plate above it and under the pointer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plate {
    /// Whose.
    pub agent: AgentId,
    /// The health that it has, and the most that it can have.
    pub health: Option<[u32; 2]>,
    /// Whether it has yet to act, which an outline shows.
    pub is_ready: bool,
    /// Its statuses, such as `burning`.
    pub marks: Vec<Name>,
    /// All else, in sentences.
    pub details: Vec<String>,
}

impl Plate {
    /// One with nothing on it.
    pub fn new(agent: AgentId) -> Self {
        Self { agent, health: None, is_ready: false, marks: Vec::new(), details: Vec::new() }
    }
}

/// Words that rise from a character in this tick, such as the damage that it takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Callout {
    /// From whom.
    pub agent: AgentId,
    /// Such as `-7`.
    pub text: String,
    /// Red, green and blue.
    pub color: [u8; 3],
}

impl Callout {
    /// Words in a color.
    pub fn new(agent: AgentId, text: impl Into<String>, color: [u8; 3]) -> Self {
        Self { agent, text: text.into(), color }
    }
}

/// What one team sees of a grid. To a player of that team, other teams' agents are hidden unless seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fog {
    /// As in its agents' [identities](super::Identity).
    pub team: Name,
    /// The team's red, green and blue.
    pub color: [u8; 3],
    /// The lowest corner of the first cell.
    pub corner: Vec3,
    /// In meters.
    pub cell_size: f32,
    /// The cells in a row, which runs along X.
    pub columns: u32,
    /// Row by row: 1 for a cell that it sees, and 0 for one in the fog.
    #[serde(with = "serde_bytes")]
    pub cells: Vec<u8>,
    /// The enemies that it sees.
    pub seen: Vec<AgentId>,
    /// Those that it has lost sight of, each with where that was.
    pub remembered: Vec<(AgentId, Vec3)>,
}

impl Fog {
    /// A white team that sees these cells, and nobody.
    pub fn new(team: Name, corner: Vec3, cell_size: f32, columns: u32, cells: Vec<u8>) -> Self {
        let (color, seen, remembered) = ([u8::MAX; 3], Vec::new(), Vec::new());
        Self { team, color, corner, cell_size, columns, cells, seen, remembered }
    }

    /// How many rows it has.
    pub fn rows(&self) -> u32 {
        (self.cells.len() as u32).checked_div(self.columns).unwrap_or(0)
    }

    /// Whether the team sees the cell that a point is in or above.
    pub fn sees(&self, point: Vec3) -> bool {
        let Vec3 { x, z, .. } = (point - self.corner) / self.cell_size;
        let is_inside =
            (0.0..self.columns as f32).contains(&x) && (0.0..self.rows() as f32).contains(&z);
        is_inside
            && self
                .cells
                .get(z as usize * self.columns as usize + x as usize)
                .is_some_and(|&it| it != 0)
    }
}
