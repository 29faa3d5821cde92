//! A field 120 m square, with a camp in the middle of its south side.

use std::ops::Range;

use wits_core::trace::Trace;
use wits_core::{AgentId, Bus, Error, Vec2, Vec3};
use wits_group::{Commander, CommanderSetup, Doctrine, Footprint, Order, Report, Squad, Target};
use wits_nav::{BakeSettings, Level, NavMesh, NavMeshSet, Part};

pub(crate) const CAMP: Vec3 = Vec3::new(60.0, 0.0, 6.0);

pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub(crate) const fn id(number: u64) -> AgentId {
    AgentId::from_bits(number)
}

/// A round target with 100 health.
pub(crate) fn post(id: AgentId, center: Vec3) -> Target {
    Target::new(id, Footprint::circle(center, 2.0)).health(100.0).value(0.5)
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Field {
    pub(crate) meshes: NavMeshSet,
    pub(crate) bus: Bus<Report>,
    pub(crate) commander: Commander,
    /// The living troops of the last squad.
    pub(crate) troops: Range<u64>,
    #[serde(skip)]
    pub(crate) trace: Option<Trace>,
}

impl Field {
    pub(crate) fn new(doctrine: &Doctrine, targets: impl IntoIterator<Item = Target>) -> Self {
        let mut level = Level::new();
        level.add("field", Part::floor(Vec2::ZERO, Vec2::splat(120.0), 0.0)).unwrap();
        let meshes = NavMeshSet::bake(&level, &[0.8, 1.5].map(BakeSettings::for_radius)).unwrap();
        let setup = CommanderSetup::new(meshes.meshes()[0].bounds()).clearance(1.5);
        let mut bus = Bus::new();
        let mut commander = Commander::new(id(0), doctrine, setup, &mut bus).unwrap();
        targets.into_iter().for_each(|target| commander.set_target(target).unwrap());
        Self { meshes, bus, commander, troops: 1000..1000, trace: None }
    }

    pub(crate) fn leaders_mesh(&self) -> &NavMesh {
        &self.meshes.meshes()[1]
    }

    /// What a meter costs a leader there.
    pub(crate) fn cost(&self, place: Vec3) -> f32 {
        let mesh = self.leaders_mesh();
        mesh.ground(mesh.nearest(place).unwrap()).unwrap().cost()
    }

    pub(crate) fn recruit(&mut self) -> Squad {
        self.troops = self.troops.end..self.troops.end + 30;
        Squad::new(CAMP, self.troops.clone().map(id))
    }

    /// Sends one squad of 30.
    pub(crate) fn launch(&mut self) -> Order {
        let squad = self.recruit();
        self.commander.launch([squad], &mut self.meshes, self.trace.as_mut()).unwrap().remove(0)
    }

    pub(crate) fn try_step(&mut self) -> Result<(), Error> {
        self.bus.advance();
        self.commander.step(&mut self.bus, &mut self.meshes, self.trace.as_mut())
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.try_step().unwrap());
    }

    pub(crate) fn tell(&mut self, report: Report) {
        self.bus.send(report);
        self.wait(1);
    }

    /// Kills troops of the last squad, one a second.
    pub(crate) fn kill(&mut self, count: usize, by: Option<AgentId>, place: Vec3) {
        for _ in 0..count {
            let Some(troop) = self.troops.next() else { return };
            self.tell(Report::death(id(troop), by, place));
            self.wait(59);
        }
    }

    /// The last squad strikes a target.
    pub(crate) fn strike(&mut self, target: AgentId, amount: f32) {
        self.tell(Report::damage(target, Some(id(self.troops.start)), amount, CAMP));
    }

    pub(crate) fn withdraw(&mut self, order: &Order) {
        self.commander.dismiss(order.squad);
        self.wait(1);
    }

    pub(crate) fn next_order(&mut self, last: &Order, from: Vec3) -> Order {
        self.commander.next_order(last.squad, from, &self.meshes, self.trace.as_mut()).unwrap()
    }

    /// The inputs that a target had in the last decision.
    pub(crate) fn inputs(&self, target: AgentId) -> [f32; 6] {
        let options = &self.commander.decisions()[0].options;
        options.iter().find(|option| option.target == target).unwrap().inputs
    }
}
