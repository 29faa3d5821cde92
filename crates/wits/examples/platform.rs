//! A moving platform: an agent waits for it, rides it over a chasm, and walks on.

use wits::prelude::*;

fn main() -> Result<(), Error> {
    let (mut land, mut planks, settings) =
        (Level::new(), Level::new(), BakeSettings::for_radius(0.4));
    land.add("west", Part::floor(Vec2::new(-20.0, -5.0), Vec2::new(-10.0, 5.0), 0.0))?;
    land.add("east", Part::floor(Vec2::new(10.0, -5.0), Vec2::new(20.0, 5.0), 0.0))?;
    planks.add("platform", Part::floor(Vec2::splat(-2.0), Vec2::splat(2.0), 0.0))?;

    let mut world = World::new(NavMesh::bake(&land, &settings)?);
    let platform = world.add_frame("platform", &Deck::bake(&planks, &settings)?, Vec3::ZERO)?;
    for side in [Vec3::NEG_X, Vec3::X] {
        world.add_gangway(Gangway::between(platform.at(side * 1.2), side * 10.8, 2.5))?;
    }
    let walker = world.spawn(Agent::at(Vec3::X * -17.0).goal(Vec3::X * 17.0))?;

    let mut said = AgentStatus::Idle;
    for tick in 0..60 * 60 {
        // To and fro, with a rest at each end.
        let swing = (tick as f32 / 15.0 % 56.0 - 28.0).abs() - 14.0;
        world.place_frame(platform, Vec3::X * swing.clamp(-8.0, 8.0))?;
        world.step();
        let agent = world.agent(walker)?;
        if std::mem::replace(&mut said, agent.status()) != said {
            println!("{:5.1} s  {} at {:.1}", tick as f32 / 60.0, said.name(), agent.position());
        }
    }
    assert_eq!(said, AgentStatus::Arrived);
    Ok(())
}
