//! A commander that sends squads against targets, and learns from how they fare.

mod approach;
mod areas;
mod assault;
mod choice;
mod contour;
pub(crate) mod doctrine;
mod explain;
mod factor;
mod grammar;
mod hearing;
mod heat;
mod report;
mod squads;
mod target;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Bounds, Bus, Error, Subscriber, TickRate};
use wits_nav::{Area, FeatureId, Filter, NavMeshSet};
use wits_sense::InfluenceMap;

pub use self::assault::Assault;
pub use self::choice::{Appraisal, Decision};
pub use self::doctrine::{Doctrine, DoctrineBuilder};
pub use self::factor::Factor;
pub use self::report::Report;
use self::squads::Fielded;
pub use self::squads::{Order, Squad, SquadId};
use self::target::Known;
pub use self::target::Target;

/// Where and with whom a [`Commander`] fights.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct CommanderSetup {
    bounds: Bounds,
    name: String,
    clearance: f32,
    filter: Filter,
    rate: TickRate,
}

impl CommanderSetup {
    /// For a battlefield within these bounds, on the smallest mesh, at the default tick rate.
    pub fn new(bounds: Bounds) -> Self {
        let (name, rate) = ("commander".to_owned(), TickRate::default());
        Self { bounds, name, clearance: 0.0, filter: Filter::new(), rate }
    }

    /// With the radius that leaders need. The smallest mesh that fits it gets the cost areas.
    pub fn clearance(self, meters: f32) -> Self {
        Self { clearance: meters, ..self }
    }

    /// With the filter that leaders walk by.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// With the rate at which it is stepped.
    pub fn tick_rate(self, rate: TickRate) -> Self {
        Self { rate, ..self }
    }

    /// With what traces call it, in place of `commander`.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }
}

/// Sends squads against the best targets, hears how they fare, and does better the next time.
///
/// It knows the targets that the host lists and the [`Report`]s on the bus, and nothing else. It
/// moves nobody: it gives [`Order`]s, and lays cost areas on the mesh that leaders walk. Save it
/// together with that mesh and the bus.
///
/// ```
/// use wits_core::{AgentId, Bus, Vec2, Vec3};
/// use wits_group::{Commander, CommanderSetup, Doctrine, Footprint, Report, Squad, Target};
/// use wits_nav::{BakeSettings, Level, NavMeshSet, Part};
///
/// let mut level = Level::new();
/// level.add("field", Part::floor(Vec2::ZERO, Vec2::splat(80.0), 0.0))?;
/// let mut meshes = NavMeshSet::bake(&level, &[BakeSettings::for_radius(1.0)])?;
/// let (mut bus, setup) = (Bus::new(), CommanderSetup::new(meshes.meshes()[0].bounds()));
/// let mut commander = Commander::new(AgentId::from_bits(0), &Doctrine::default(), setup, &mut bus)?;
///
/// let [near, far] = [1, 2].map(AgentId::from_bits);
/// commander.set_target(Target::new(near, Footprint::circle(Vec3::new(10.0, 0.0, 40.0), 2.0)))?;
/// commander.set_target(Target::new(far, Footprint::circle(Vec3::new(70.0, 0.0, 60.0), 2.0)))?;
///
/// let troops = (10..30).map(AgentId::from_bits);
/// let squad = Squad::new(Vec3::new(20.0, 0.0, 5.0), troops.clone());
/// let first = commander.launch([squad.clone()], &mut meshes, None)?.remove(0);
/// assert_eq!(first.target, Some(near));
///
/// troops.for_each(|troop| bus.send(Report::death(troop, None, first.place)));
/// bus.advance();
/// commander.step(&mut bus, &mut meshes, None)?;
/// assert!(commander.is_ready());
/// assert_eq!(commander.launch([squad], &mut meshes, None)?[0].target, Some(far));
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commander {
    id: AgentId,
    name: String,
    doctrine: Doctrine,
    clearance: f32,
    filter: Filter,
    rate: TickRate,
    subscriber: Subscriber,
    tick: u64,
    /// That of the leaders' mesh, when it last looked.
    revision: u64,
    targets: BTreeMap<AgentId, Known>,
    squads: BTreeMap<SquadId, Fielded>,
    squads_sent: u32,
    /// The living troops of those squads.
    roster: BTreeMap<AgentId, SquadId>,
    assaults: Vec<Assault>,
    decisions: Vec<Decision>,
    influence: InfluenceMap,
    is_heat_stale: bool,
    areas: Vec<Area>,
    laid: Vec<FeatureId<Area>>,
}

impl Commander {
    /// A commander with no targets, who hears this bus from the next tick on. Traces know it by `id`.
    pub fn new(
        id: AgentId,
        doctrine: &Doctrine,
        setup: CommanderSetup,
        bus: &mut Bus<Report>,
    ) -> Result<Self, Error> {
        let CommanderSetup { bounds, name, clearance, filter, rate } = setup;
        if !(0.0..=f32::MAX).contains(&clearance) {
            let message = format!("the leaders' clearance is {clearance}, but must be 0 or more");
            return Err(Error::invalid(message));
        }
        Ok(Self {
            influence: heat::blank_map(bounds, doctrine.0.numbers.cell_size)?,
            id,
            name,
            doctrine: doctrine.clone(),
            clearance,
            filter,
            rate,
            subscriber: bus.subscribe(),
            tick: 0,
            revision: 0,
            targets: BTreeMap::new(),
            squads: BTreeMap::new(),
            squads_sent: 0,
            roster: BTreeMap::new(),
            assaults: Vec::new(),
            decisions: Vec::new(),
            is_heat_stale: false,
            areas: Vec::new(),
            laid: Vec::new(),
        })
    }

    /// Takes its areas off the mesh, and stops hearing the bus.
    pub fn retire(self, bus: &mut Bus<Report>, navigation: &mut NavMeshSet) -> Result<(), Error> {
        bus.unsubscribe(self.subscriber);
        navigation.replace_own_areas(self.size_in(navigation)?, &self.laid, []).map(drop)
    }

    /// Its doctrine.
    pub fn doctrine(&self) -> &Doctrine {
        &self.doctrine
    }

    /// Changes its doctrine, and keeps what it has learned. Its cells stay the size that they are.
    pub fn set_doctrine(&mut self, doctrine: &Doctrine) {
        (self.doctrine, self.is_heat_stale) = (doctrine.clone(), true);
    }

    /// Every assault so far, in order.
    pub fn assaults(&self) -> &[Assault] {
        &self.assaults
    }

    /// The reasons for the orders that the last [`launch`](Self::launch) or
    /// [`next_order`](Self::next_order) gave.
    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    /// Its layers: `deaths`, `gains`, `fire` (the reach of standing killers), and `heat`, which is
    /// their sum by the doctrine's weights. The last two can be a second behind.
    pub fn influence(&self) -> &InfluenceMap {
        &self.influence
    }

    /// The areas that it has laid on the leaders' mesh. Where they overlap, the later one holds.
    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// The place of the leaders' mesh in a set.
    fn size_in(&self, navigation: &NavMeshSet) -> Result<usize, Error> {
        navigation.size_for(self.clearance).ok_or_else(|| {
            Error::invalid(format!(
                "no navmesh fits leaders with a clearance of {} m",
                self.clearance
            ))
            .with_help("bake one for that radius")
        })
    }
}
