//! A company on a level of boxes.

use wits_core::{AgentId, Name, TickRate, Vec2, Vec3};
use wits_group::{Company, Formation, Leader, Member};
use wits_motion::Limits;
use wits_nav::{BakeSettings, Level, NavMesh, Part};

pub(crate) const SECONDS: f32 = 1.0 / 60.0;
pub(crate) const LEADER: AgentId = AgentId::from_bits(9999);

pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub(crate) fn flat(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

/// A square floor, with walls given as `[x, z, x, z]`.
pub(crate) fn mesh(side: f32, walls: &[[f32; 4]]) -> NavMesh {
    let mut level = Level::new();
    level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(side), 0.0)).unwrap();
    for (index, &[left, top, right, bottom]) in walls.iter().enumerate() {
        let wall = Part::cuboid(at(left, top), Vec3::new(right, 1.5, bottom));
        level.add(&format!("wall {index}"), wall).unwrap();
    }
    NavMesh::bake(&level, &BakeSettings::for_radius(0.4)).unwrap()
}

pub(crate) struct Scene<'a> {
    pub(crate) mesh: &'a NavMesh,
    pub(crate) company: Company,
    pub(crate) leader: Vec3,
    pub(crate) route: Vec<Vec3>,
    /// Whether the company is told only of the leader's velocity.
    pub(crate) hides_route: bool,
    velocity: Vec3,
    /// By id.
    pub(crate) members: Vec<Vec3>,
}

impl<'a> Scene<'a> {
    /// The leader faces -Z.
    pub(crate) fn new(
        mesh: &'a NavMesh,
        formation: &Formation,
        leader: Vec3,
        members: impl IntoIterator<Item = (Vec3, Option<&'static str>)>,
    ) -> Self {
        let mut company = Company::new(LEADER, formation, TickRate::default());
        let enlist = |(id, (position, role)): (u64, (Vec3, Option<&str>))| {
            company.join(AgentId::from_bits(id), role.map(Name::new)).unwrap();
            position
        };
        let members = (0..).zip(members).map(enlist).collect();
        let (route, velocity) = (Vec::new(), Vec3::ZERO);
        Self { mesh, company, leader, route, hides_route: false, velocity, members }
    }

    /// With so many members, who stand on their slots.
    pub(crate) fn formed(
        mesh: &'a NavMesh,
        formation: &Formation,
        leader: Vec3,
        count: usize,
    ) -> Self {
        let mut scene = Self::new(mesh, formation, leader, vec![(leader, None); count]);
        scene.settle();
        scene
    }

    /// Steps the company, and moves nobody.
    pub(crate) fn look(&mut self) {
        let route = if self.hides_route { &[] } else { &self.route[..] };
        let leader = Leader::at(self.leader).velocity(self.velocity).route(route);
        let member = |id: AgentId| Member::at(self.members[id.to_bits() as usize]);
        self.company.step(&leader, member, self.mesh, None).unwrap();
    }

    pub(crate) fn settle(&mut self) {
        self.look();
        for (id, slot) in self.company.slots() {
            self.members[id.to_bits() as usize] = slot.position.with_y(0.0);
        }
        self.look();
    }

    pub(crate) fn step(&mut self) {
        self.look();
        for (id, slot) in self.company.slots() {
            let position = &mut self.members[id.to_bits() as usize];
            *position += slot.approach(*position, Limits::default()).velocity * SECONDS;
        }
        let before = self.leader;
        if let Some(&next) = self.route.first() {
            self.leader = before.move_towards(next, self.company.pace().speed * SECONDS);
            if self.leader == next {
                self.route.remove(0);
            }
        }
        self.velocity = (self.leader - before) / SECONDS;
    }

    /// Where each member is and where its slot is, by rank.
    pub(crate) fn walks(&self) -> Vec<[Vec2; 2]> {
        let position = |id: AgentId| flat(self.members[id.to_bits() as usize]);
        self.company.slots().map(|(id, slot)| [position(id), flat(slot.position)]).collect()
    }

    /// The slots as meters to the right of a leader that faces -Z and behind it, in centimeters.
    pub(crate) fn offsets(&self) -> Vec<[i32; 2]> {
        let offset = |slot: Vec3| (flat(slot - self.leader) * 100.0).round().as_ivec2().to_array();
        self.company.slots().map(|(_, slot)| offset(slot.position)).collect()
    }
}

/// Each pair once.
pub(crate) fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    (0..items.len()).flat_map(move |later| items[..later].iter().map(move |&a| (a, items[later])))
}
