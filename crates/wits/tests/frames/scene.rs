use wits::prelude::*;

pub(crate) const STERN: Vec3 = Vec3::new(0.0, 1.0, 8.0);
pub(crate) const BOW: Vec3 = Vec3::new(0.0, 1.0, -8.0);
pub(crate) const PORT: Vec3 = Vec3::new(-2.4, 1.0, 4.0);
pub(crate) const STARBOARD: Vec3 = Vec3::new(2.4, 1.0, 4.0);

/// 6 m by 20, with a cabin amidships that leaves a way on the starboard side.
pub(crate) fn barge() -> Deck {
    let mut level = Level::new();
    level.add("deck", Part::floor(Vec2::new(-3.0, -10.0), Vec2::new(3.0, 10.0), 1.0)).unwrap();
    level.add("cabin", Part::cuboid(Vec3::new(-3.0, 1.0, -1.0), Vec3::new(0.8, 4.0, 1.0))).unwrap();
    Deck::bake(&level, &BakeSettings::for_radius(0.4)).unwrap()
}

/// Under way at 6 m/s, turning, pitching, rolling and heaving.
pub(crate) fn tossed(origin: Vec3, tick: u64) -> Placement {
    let time = tick as f32 / 60.0;
    let turn = Quat::from_rotation_y(0.3 * time)
        * Quat::from_rotation_x(0.15 * libm::sinf(1.1 * time))
        * Quat::from_rotation_z(0.3 * libm::sinf(0.8 * time));
    Placement::new(origin + Vec3::new(6.0 * time, libm::sinf(time), 0.0), turn)
}

/// Steps with each frame where `place` has it, and gives all the events.
pub(crate) fn sail(
    world: &mut World,
    ticks: u64,
    place: impl Fn(FrameId, u64) -> Placement,
) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        for frame in world.frames().map(|frame| frame.id()).collect::<Vec<_>>() {
            world.place_frame(frame, place(frame, world.tick())).unwrap();
        }
        world.step();
        events.extend_from_slice(world.events());
    }
    events
}

pub(crate) fn frame_of(world: &World, agent: AgentId) -> Option<FrameId> {
    world.agent(agent).unwrap().place().frame
}
