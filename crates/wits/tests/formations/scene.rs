//! A company on a level of boxes, and ways to watch it.

use wits::prelude::*;
use wits::{CompanyId, CompanyView};

pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// The distance in plan view.
pub(crate) fn gap(a: Vec3, b: Vec3) -> f32 {
    (a - b).with_y(0.0).length()
}

/// A floor of 80 by 80 meters, with walls given as `[x, z, x, z]` and a mesh for each radius.
pub(crate) fn field(walls: &[[f32; 4]], radii: &[f32]) -> World {
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(80.0), 0.0)).unwrap();
    for &[x0, z0, x1, z1] in walls {
        level.add("wall", Part::cuboid(at(x0, z0), Vec3::new(x1, 1.5, z1))).unwrap();
    }
    let sizes: Vec<_> = radii.iter().map(|&radius| BakeSettings::for_radius(radius)).collect();
    World::new(NavMeshSet::bake(&level, &sizes).unwrap())
}

/// A wall across the field, with a gap of 3 m in its middle.
pub(crate) const GATE: [[f32; 4]; 2] = [[0.0, 44.0, 38.5, 46.0], [41.5, 44.0, 80.0, 46.0]];

pub(crate) struct Scene {
    pub(crate) world: World,
    pub(crate) id: CompanyId,
    pub(crate) leader: AgentId,
    pub(crate) members: Vec<AgentId>,
}

impl Scene {
    /// A company that stands formed, facing -Z.
    pub(crate) fn new(world: World, formation: &Formation, place: Vec3, count: usize) -> Self {
        Self::of(world, formation, place, count, |_, agent| agent)
    }

    /// `dress` gets each member's number, and `count` for the leader.
    pub(crate) fn of(
        mut world: World,
        formation: &Formation,
        place: Vec3,
        count: usize,
        dress: impl Fn(usize, Agent) -> Agent,
    ) -> Self {
        let leader = world.spawn(dress(count, Agent::at(place))).unwrap();
        let spawn = |index: usize| {
            let offset = at((index % 6) as f32 - 2.5, (index / 6) as f32 + 1.0);
            world.spawn(dress(index, Agent::at(place + offset))).unwrap()
        };
        let members: Vec<_> = (0..count).map(spawn).collect();
        let id = world.form(leader, &members, formation).unwrap();
        let mut scene = Self { world, id, leader, members };
        scene.settle();
        scene
    }

    pub(crate) fn company(&self) -> CompanyView<'_> {
        self.world.company(self.id).unwrap()
    }

    pub(crate) fn position(&self, id: AgentId) -> Vec3 {
        self.world.agent(id).unwrap().position()
    }

    pub(crate) fn positions(&self) -> Vec<Vec3> {
        self.company().members().map(|id| self.position(id)).collect()
    }

    /// How far the farthest member is from its slot.
    pub(crate) fn disorder(&self) -> f32 {
        let gaps = self.company().slots().map(|(id, slot)| gap(slot.position, self.position(id)));
        gaps.fold(0.0, f32::max)
    }

    /// How near the nearest two members are.
    pub(crate) fn closest(&self) -> f32 {
        let all = self.positions();
        let gaps = (0..all.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        gaps.map(|(a, b)| gap(all[a], all[b])).fold(f32::MAX, f32::min)
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.world.step());
    }

    /// Steps until all stand on their slots.
    #[track_caller]
    pub(crate) fn settle(&mut self) {
        self.until(|scene| scene.company().is_formed() && scene.disorder() < 0.03);
        self.run(30);
    }

    /// Steps until something holds, and gives the seconds that took.
    #[track_caller]
    pub(crate) fn until(&mut self, mut holds: impl FnMut(&Self) -> bool) -> f32 {
        for tick in 1..9000 {
            self.world.step();
            if holds(self) {
                return tick as f32 / 60.0;
            }
        }
        panic!("it never came to that: {:?} {:?}", self.company(), self.world.agent(self.leader));
    }

    /// Sends the leader somewhere, and gives the seconds until it has arrived.
    #[track_caller]
    pub(crate) fn march(&mut self, goal: Vec3, mut watch: impl FnMut(&Self)) -> f32 {
        self.world.set_goal(self.company().leader(), goal).unwrap();
        self.until(|scene| {
            watch(scene);
            scene.world.agent(scene.company().leader()).unwrap().status() == AgentStatus::Arrived
        })
    }
}
