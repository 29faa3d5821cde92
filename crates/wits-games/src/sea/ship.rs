//! One ship's state.

use serde::Serialize;
use wits::sea::{Helmsman, Hull, Rig, Vessel};
use wits::{AgentId, Controls, EncounterId, FrameId, Name, Placement, Vec3};

use super::hulls::{Class, Layout};
use super::person::Station;

/// The seconds that a ship takes to rise, or to go under.
pub(super) const SURFACING: f32 = 7.0;
/// The cosine of the most that a cannon turns from abeam.
const TRAVERSE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Owner {
    Crew(usize),
    Skeletons(EncounterId),
}

/// Rising and sinking have the tick in which they began.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Buoyancy {
    Rising(u64),
    Afloat,
    Sinking(u64),
}

#[derive(Clone, Serialize)]
pub(super) struct Ship {
    pub(super) id: AgentId,
    pub(super) frame: FrameId,
    pub(super) name: Name,
    pub(super) class: Class,
    #[serde(skip)]
    pub(super) layout: &'static Layout,
    pub(super) rig: Rig,
    pub(super) owner: Owner,
    pub(super) color: [u8; 3],
    pub(super) vessel: Vessel,
    pub(super) placement: Placement,
    pub(super) buoyancy: Buoyancy,
    pub(super) launched_at: u64,
    /// By the layout's leaks.
    pub(super) holes: Vec<bool>,
    /// From 0 for dry to 1, at which it sinks.
    pub(super) flood: f32,
    /// For each cannon, the tick in which it is loaded again.
    pub(super) loaded_at: Vec<u64>,
    /// Who stands at the helm in this tick, and with what controls.
    pub(super) helm: Option<(AgentId, Controls)>,
    pub(super) is_aground: bool,
    /// Whether it lies in a kraken's black water.
    pub(super) is_held: bool,
    /// The tick of its last collision.
    pub(super) rammed_at: Option<u64>,

    pub(super) helmsman: Helmsman,
    /// How that would steer in this tick.
    pub(super) advice: Controls,
    /// What those aboard take for their enemy on the water.
    pub(super) foe: Option<AgentId>,
    /// The site that it guards, and where it goes with nothing better to do.
    pub(super) site: Option<Vec3>,
    pub(super) waypoint: Vec3,
}

impl Ship {
    pub(super) fn hull(&self) -> Hull {
        self.vessel.hull(self.id, &self.rig)
    }

    pub(super) fn is_afloat(&self) -> bool {
        self.buoyancy == Buoyancy::Afloat
    }

    pub(super) fn encounter(&self) -> Option<EncounterId> {
        if let Owner::Skeletons(encounter) = self.owner { Some(encounter) } else { None }
    }

    pub(super) fn leaks(&self) -> impl Iterator<Item = Station> {
        (0..self.holes.len()).filter(|&leak| self.holes[leak]).map(Station::Leak)
    }

    pub(super) fn cannons(&self) -> impl Iterator<Item = Station> + use<> {
        (0..self.loaded_at.len()).map(Station::Cannon)
    }

    /// Where one stands to work a station.
    pub(super) fn place_of(&self, station: Station) -> Vec3 {
        match station {
            Station::Helm | Station::Treasure => self.layout.helm,
            Station::Cannon(cannon) => self.layout.cannons[cannon],
            Station::Leak(leak) => self.layout.leaks[leak],
            Station::Bilge => self.layout.bilge,
        }
    }

    pub(super) fn muzzle(&self, cannon: usize) -> Vec3 {
        let place = self.layout.cannons[cannon];
        self.placement.to_world(place + Vec3::new(1.4 * place.x.signum(), 1.1, 0.0))
    }

    /// Whether a cannon can be turned toward a point of the world.
    pub(super) fn bears(&self, cannon: usize, point: Vec3) -> bool {
        let abeam = self.vessel.heading.cross(Vec3::Y) * self.layout.cannons[cannon].x.signum();
        abeam.dot((point - self.muzzle(cannon)).with_y(0.0).normalize_or_zero()) >= TRAVERSE
    }

    pub(super) fn status(&self) -> Name {
        match (self.buoyancy, self.helm) {
            (Buoyancy::Rising(_), _) => "rising".into(),
            (Buoyancy::Sinking(_), _) => "sinking".into(),
            _ if self.is_held => "held".into(),
            (_, None) => "helm_unmanned".into(),
            _ => self.helmsman.status(),
        }
    }
}
