//! Whole ticks of the dogfight, against the bare rigid-body step.
//!
//! Nightmare warriors hunt targets that weave and cannot die, one target to each hundred. A piece is one tick
//! of the 20 seconds after the first 5. The peer is rapier alone, with the same asteroids and a ball for each
//! ship. Before each step, and outside the timing, each ball gets the velocity that takes it to where its ship went.

use anyhow::Result;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use wits::Vec3;
use wits::trace::Record;
use wits_games::{Game, Options};

use crate::run::Run;
use crate::table::{Table, cell, time, verdict};
use crate::timing::{race, side, timed};

const WARM_UP: usize = 300;
const TICKS: usize = 1200;
/// The seconds for a tick of 100, and the most that it is to take of the bare step's.
const TARGETS: [f64; 2] = [0.5e-3, 3.0];
/// The most that 1,000 are to take of the time of 100.
const GROWTH: f64 = 12.0;

pub fn measure(run: &Run) -> Result<Table> {
    let headings =
        ["Enemies", "Asteroids", "A tick", "Bare step", "Ratio", "Of 100's time", "Targets"];
    let (mut table, mut first) = (Table::new("Dogfight", &headings), None);
    for hundreds in [1_u32, 10].into_iter().filter(|it| run.includes(&(100 * it).to_string())) {
        let start = warmed_up(hundreds)?;
        let mut game = start.snapshot();
        let ways = (0..TICKS).map(|_| {
            game.step()?;
            Ok(game.log().agents.iter().map(|it| it.position).collect())
        });
        let ways = ways.collect::<Result<Vec<Vec<Vec3>>>>()?;
        let (mut world, mut balls) = bare(&*start);
        let wits = side(|piece| {
            if piece == 0 {
                game = start.snapshot();
            }
            Ok(timed(|| Ok(game.step()?))?.0)
        });
        let peer = side(|piece| {
            if piece == 0 {
                (world, balls) = bare(&*start);
            }
            for (&ball, &to) in balls.iter().zip(&ways[piece]) {
                let body = &mut world.bodies[ball];
                body.set_linvel(((to - body.translation()) * 60.0).clamp_length_max(120.0), false);
            }
            Ok(timed(|| {
                world.step();
                Ok(())
            })?
            .0)
        });
        let [Some(wits), peer] = race(run.budget, TICKS, [wits, peer.filter(|_| run.with_peers)])?
        else {
            continue;
        };
        let (tick, step) = (wits.mean(), peer.map(|it| it.mean()));
        first = first.or((hundreds == 1).then_some(tick));
        let (ratio, growth) = (step.map(|it| tick / it), first.map(|it| tick / it));
        table.row([
            (100 * hundreds).to_string(),
            (200 * hundreds).to_string(),
            time(Some(tick)),
            time(step),
            cell(ratio.map(|it| format!("{it:.2}×"))),
            cell(growth.map(|it| format!("{it:.1}×"))),
            verdict(if hundreds == 1 {
                ratio.map(|it| tick < TARGETS[0] && it <= TARGETS[1])
            } else {
                growth.map(|it| it <= GROWTH)
            }),
        ]);
    }
    Ok(table)
}

fn warmed_up(hundreds: u32) -> Result<Box<dyn Game>> {
    let options = Options::default()
        .set("difficulty", "nightmare")
        .set("player", "weaving")
        .set("players", hundreds);
    let options = options.set("enemies", 100 * hundreds).set("workers", 0).set("carriers", 0);
    let radius = if hundreds == 1 { 700 } else { 1508 }; // Ten times the volume.
    let options = options.set("field.asteroids", 200 * hundreds).set("field.radius", radius);
    let mut game = wits_games::find("dogfight")?.load(&options)?.start(0)?;
    (0..WARM_UP).try_for_each(|_| game.step())?;
    Ok(game)
}

/// The game's bodies, and the ships among them.
fn bare(game: &dyn Game) -> (PhysicsWorld, Vec<RigidBodyHandle>) {
    let (mut world, mut balls) =
        (PhysicsWorld { gravity: Vec3::ZERO, ..PhysicsWorld::default() }, Vec::new());
    for pair in game.describe().records().windows(2) {
        let [Record::Pose(pose), Record::Figure(figure)] = pair else { continue };
        let mut body = RigidBodyBuilder::dynamic()
            .translation(pose.position)
            .linvel(pose.velocity)
            .can_sleep(false)
            .build();
        body.set_rotation(pose.rotation, false);
        if figure.model == "asteroid" {
            body.set_angvel(Vec3::splat(5.0 / figure.size.x), false);
            let corners = [-1.0, 1.0]
                .into_iter()
                .flat_map(|a| [-1.618, 1.618].map(|b| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]]));
            let corners: Vec<Vec3> = corners
                .flatten()
                .map(|it| Vec3::from(it).normalize() * 0.53 * figure.size)
                .collect();
            ColliderBuilder::convex_hull(&corners)
                .into_iter()
                .for_each(|shape| _ = world.insert(body.clone(), shape));
        } else if figure.model.as_str().ends_with("_ship") {
            balls.push(world.insert(body, ColliderBuilder::ball(figure.size.x / 2.0)).0);
        }
    }
    (world, balls)
}
