//! Agents on moving frames, against the same agents on still ground.
//!
//! Each barge has a crew that walks from end to end and back, around a cabin and each other. On one side the
//! barges are frames that sail, turn and roll. On the other they lie side by side in one level. A piece is one
//! tick, with placing the frames and reading every agent's position in the world.

use std::hint::black_box;

use anyhow::Result;
use wits::prelude::*;

use crate::run::Run;
use crate::table::{Table, cell, time, verdict};
use crate::timing::{race, side, timed};

const TICKS: usize = 1200;
const BARGES: u16 = 40;
/// The ticks after which everyone turns back.
const LEG: usize = 400;
/// The most that an agent aboard is to cost of one ashore.
const TARGET: f64 = 1.2;

pub fn measure(run: &Run) -> Result<Table> {
    let headings = ["Crew", "Senses", "An agent aboard", "On still ground", "Ratio", "Target"];
    let mut table = Table::new("Moving frames", &headings);
    for (crew, has_senses) in [(4, false), (16, false), (4, true), (16, true)] {
        if !run.includes(&crew.to_string()) {
            continue;
        }
        let sides =
            [fleet(crew, has_senses, true)?, fleet(crew, has_senses, false)?].map(|start| {
                let mut fleet = start.clone();
                side(move |tick| {
                    if tick == 0 {
                        fleet = start.clone();
                    }
                    let (world, hands) = &mut fleet;
                    for &(id, ends) in hands.iter().filter(|_| tick % LEG == 0) {
                        world.set_goal(id, ends[(tick / LEG + 1) % 2])?;
                    }
                    let placements: Vec<_> =
                        world.frames().map(|it| (it.id(), tossed(it.id(), tick))).collect();
                    let step = || {
                        placements
                            .iter()
                            .try_for_each(|&(id, placement)| world.place_frame(id, placement))?;
                        world.step();
                        Ok(black_box(world.agents().map(|agent| agent.position()).sum::<Vec3>()))
                    };
                    Ok(timed(step)?.0)
                })
            });
        let times = race(run.budget, TICKS, sides)?;
        let [aboard, ashore] = times.map(|it| it.map(|it| it.mean() / f64::from(BARGES * crew)));
        let ratio = aboard.zip(ashore).map(|(aboard, ashore)| aboard / ashore);
        table.row([
            crew.to_string(),
            if has_senses { "yes" } else { "no" }.to_owned(),
            time(aboard),
            time(ashore),
            cell(ratio.map(|it| format!("{it:.2}×"))),
            verdict(ratio.map(|it| it <= TARGET)),
        ]);
    }
    Ok(table)
}

/// They are out of each other's sight.
fn berth(barge: u32) -> Vec3 {
    Vec3::new((barge % 8) as f32, 0.0, (barge / 8) as f32) * 57.6
}

fn tossed(frame: FrameId, tick: usize) -> Placement {
    let time = tick as f32 / 60.0 + frame.number() as f32;
    let turn = Quat::from_rotation_y(0.2 * time) * Quat::from_rotation_z(0.2 * time.sin());
    Placement::new(berth(frame.number()) + Vec3::new(0.1 * tick as f32, time.cos(), 0.0), turn)
}

fn add_barge(level: &mut Level, at: Vec3) -> Result<()> {
    let corner = |x: f32, y: f32, z: f32| at + Vec3::new(x, y, z);
    level.add("hull", Part::cuboid(corner(-4.0, 0.0, -12.0), corner(4.0, 1.0, 12.0)))?;
    level.add("cabin", Part::cuboid(corner(-1.0, 1.0, -2.0), corner(1.0, 4.0, 2.0)))?;
    Ok(())
}

/// Each agent comes with the two ends of its walk.
type Fleet = (World, Vec<(AgentId, [Vec3; 2])>);

fn fleet(crew: u16, has_senses: bool, is_moving: bool) -> Result<Fleet> {
    let (mut level, settings) = (Level::new(), BakeSettings::for_radius(0.4));
    let count = if is_moving { 1 } else { u32::from(BARGES) };
    (0..count).try_for_each(|barge| add_barge(&mut level, berth(barge)))?;
    let (mesh, mut hands) = (NavMesh::bake(&level, &settings)?, Vec::new());
    let deck = is_moving.then(|| Deck::new(mesh.clone(), &level));
    let mut world = World::new(if is_moving { NavMesh::empty() } else { mesh });
    if !is_moving {
        world.set_level(&level);
    }
    for barge in 0..u32::from(BARGES) {
        let frame =
            deck.as_ref().map(|deck| world.add_frame("barge", deck, berth(barge))).transpose()?;
        for hand in 0..crew {
            let (x, z) = (f32::from(hand / 2 % 4) * 1.8 - 2.7, 10.0 - f32::from(hand / 8) * 2.0);
            let (origin, end) = (
                if is_moving { Vec3::ZERO } else { berth(barge) },
                f32::from(hand % 2) * 2.0 - 1.0,
            );
            let ends = [end, -end].map(|end| origin + Vec3::new(x, 1.0, z * end));
            let agent =
                Agent::at(ends[0]).aboard(frame).team(["port", "starboard"][usize::from(hand % 2)]);
            hands.push((
                world.spawn(if has_senses { agent.senses(Senses::default()) } else { agent })?,
                ends,
            ));
        }
    }
    Ok((world, hands))
}
