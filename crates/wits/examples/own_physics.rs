//! The game's own physics behind `Geometry`: here, a smoke cloud that the level knows nothing of.

use wits::prelude::*;

struct Smoke {
    center: Vec3,
    radius: f32,
}

impl Geometry for Smoke {
    /// The meters from `from` to the first hit. A real game asks its physics engine here.
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (way, length) = (to - from).normalize_and_length();
        let along = (self.center - from).dot(way);
        let inside = self.radius * self.radius - (from + way * along).distance_squared(self.center);
        (inside > 0.0).then(|| along - inside.sqrt()).filter(|hit| (0.0..length).contains(hit))
    }

    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        center.distance(self.center) < radius + self.radius
    }
}

struct Game;

impl Host for Game {
    type Context<'a> = Smoke;
    type Command = ();

    fn geometry<'a>(smoke: &'a Self::Context<'_>) -> Option<&'a dyn Geometry> {
        Some(smoke)
    }
}

fn main() -> Result<(), Error> {
    let mut level = Level::new();
    level.add("yard", Part::floor(Vec2::splat(-10.0), Vec2::splat(10.0), 0.0))?;
    let mesh = NavMesh::bake(&level, &BakeSettings::default())?;
    let mut world = World::<Game>::for_host(mesh, &WorldSettings::default())?;
    let guard = world.spawn(Agent::at(Vec3::Z * 5.0).team("keep").senses(Senses::default()))?;
    let thief = world.spawn(Agent::at(Vec3::Z * -5.0).team("thieves"))?;

    for (radius, is_to_see) in [(3.0, false), (0.1, true)] {
        (0..120).for_each(|_| world.step_with(&Smoke { center: Vec3::Y, radius }));
        let sees = world.agent(guard)?.contact(thief).is_some_and(|it| it.is_visible);
        println!("With {radius} m of smoke, the guard sees the thief: {sees}");
        assert_eq!(sees, is_to_see);
    }
    Ok(())
}
