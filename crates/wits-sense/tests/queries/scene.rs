//! A yard, and a host that answers from its own data.

use std::sync::LazyLock;

use wits_core::asset::Files;
use wits_core::{AgentId, Bounds, Error, Geometry, Random, Vec2, Vec3};
use wits_nav::{BakeSettings, Level, NavMesh, Part};
use wits_sense::*;

pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

pub(crate) fn id(number: u64) -> AgentId {
    AgentId::from_bits(number)
}

/// From x = 19 to 21 and z = 5 to 30.
pub(crate) const WALL: Bounds = Bounds::new(Vec3::new(19.0, 0.0, 5.0), Vec3::new(21.0, 6.0, 30.0));

/// A floor of 40 by 40 with the [`WALL`], and an island from x = 44 to 54.
pub(crate) fn yard() -> NavMesh {
    static YARD: LazyLock<NavMesh> = LazyLock::new(|| {
        let mut level = Level::new();
        level.add("floor", Part::floor(Vec2::ZERO, Vec2::splat(40.0), 0.0)).unwrap();
        level.add("island", Part::floor(Vec2::new(44.0, 0.0), Vec2::new(54.0, 40.0), 0.0)).unwrap();
        level.add("wall", Part::cuboid(WALL.min, WALL.max)).unwrap();
        let mut settings = BakeSettings::for_radius(0.4);
        settings.fill_solids = true;
        NavMesh::bake(&level, &settings).unwrap()
    });
    YARD.clone()
}

/// One solid box.
pub(crate) struct Solid(pub(crate) Bounds);

impl Geometry for Solid {
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let [a, b] = [self.0.min, self.0.max].map(|corner| (corner - from) / (to - from));
        let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
        (enter <= leave).then(|| enter * from.distance(to))
    }

    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        center.clamp(self.0.min, self.0.max).distance(center) <= radius
    }
}

/// Supplies `posts` along X, and tests `east`, `odd` and `broken`. It counts the calls to its tests.
#[derive(Default)]
pub(crate) struct Game {
    pub(crate) posts: u32,
    pub(crate) calls: std::cell::Cell<u32>,
}

impl QueryHost for Game {
    fn generate(&self, call: &HostCall<'_>, add: &mut dyn FnMut(Vec3, Option<AgentId>)) {
        assert_eq!((call.name.as_str(), call.index), ("posts", 0));
        (0..self.posts).for_each(|post| add(call.center + at(post as f32, 0.0), Some(id(9))));
    }

    fn test(&self, call: &HostCall<'_>, spot: &Spot) -> Option<f32> {
        self.calls.set(self.calls.get() + 1);
        Some([spot.position.x, (spot.index % 2) as f32, f32::NAN][call.index as usize])
    }
}

pub(crate) fn load(files: &Files) -> Result<Query, Error> {
    Query::load(files, "q.json", &HostNames::new(&["posts"], &["east", "odd", "broken"]))
}

pub(crate) fn query(text: &str) -> Query {
    load(&Files::new().with_file("q.json", text)).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn asker(x: f32, z: f32) -> Asker<'static> {
    Asker::new(id(1), at(x, z))
}

pub(crate) fn ask(text: &str, asker: Asker<'_>, world: Surroundings<'_>) -> QueryRun {
    query(text).run(&asker, Random::new(1), &world, &mut Claims::new()).unwrap()
}

#[track_caller]
pub(crate) fn assert_points(found: &[Spot], expected: &[Vec3]) {
    let found: Vec<_> = found.iter().map(|spot| spot.position).collect();
    let is_near = found.iter().zip(expected).all(|(a, b)| a.distance(*b) < 1e-3);
    assert!(is_near && found.len() == expected.len(), "{found:?}, not {expected:?}");
}
