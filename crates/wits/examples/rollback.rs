//! Rollback: a player's input arrives late, so the game goes back and plays those ticks again.

use wits::prelude::*;

fn main() -> Result<(), Error> {
    let mut level = Level::new();
    level.add("yard", Part::floor(Vec2::splat(-20.0), Vec2::splat(20.0), 0.0))?;
    let mut world = World::new(NavMesh::bake(&level, &BakeSettings::for_radius(0.4))?);
    let hunt =
        r#"{"do": {"reactive_selector": [{"if": "enemy", "chase": "enemy"}, {"wander": 3}]}}"#;
    let hunt = Library::new(Registry::<()>::with_builtins()).parse("hunt", hunt)?;
    world.spawn(Agent::at(Vec3::Z * 6.0).team("wolves").behavior(&hunt))?;
    let player = world.spawn(Agent::at(Vec3::ZERO).team("players"))?;

    let play = |world: &mut World, stick: Vec3| {
        world.set_controls(player, Controls::moving(stick))?;
        (0..30).for_each(|_| world.step());
        Ok::<_, Error>(world.state_hash())
    };
    play(&mut world, Vec3::X)?;
    let (mut server, confirmed) = (world.clone(), world.snapshot());

    // The client guesses that the stick stays as it was. In truth it was turned.
    let (guessed, truth) = (play(&mut world, Vec3::X)?, play(&mut server, Vec3::NEG_X)?);
    world.restore(&confirmed);
    let corrected = play(&mut world, Vec3::NEG_X)?;

    println!("guessed {guessed:016x}, corrected {corrected:016x}, on the server {truth:016x}");
    assert!(guessed != truth && corrected == truth);
    Ok(())
}
