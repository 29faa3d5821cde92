//! Sight for 1,000 and for 10,000 agents at equal density.
//!
//! Two hostile teams with the default senses wander among the walls of a town that grows with them.
//! Ids say nothing of places. The timed work is one `Perception::step`, with rays against the town's
//! triangles and no budget on them; moving is not timed. Play first goes on for longer than agents
//! remember. A piece is one step of the large crowd or ten of the small, so that both are as likely
//! to be disturbed. More of a small town is near its edge, so its agents have a little less to see.

use std::cell::Cell;
use std::f32::consts::{PI, TAU};
use std::time::Duration;

use anyhow::Result;
use glam::{Quat, Vec3};
use wits_core::{AgentId, Geometry, Name, Random, TickRate};
use wits_sense::{LevelGeometry, Perception, PerceptionSettings, Presence, Senses};

use crate::run::Run;
use crate::table::{Speedup, Table, cell, time, verdict};
use crate::timing::{Side, race, side, timed};
use crate::town::{random_point, town};

const CROWDS: [usize; 2] = [1_000, 10_000];
const SQUARE_METERS_EACH: f32 = 50.0;
const TICKS_PER_SECOND: u32 = 20;
const SETTLING_TICKS: u32 = 15 * TICKS_PER_SECOND;
const PIECES: usize = 4;
const MAX_RATIO: f64 = 12.0;

pub fn measure(run: &Run) -> Result<Table> {
    let headings =
        ["Agents", "Triangles", "Rays each", "Contacts each", "A tick", "Time", "Target", "Result"];
    let mut table = Table::new("Sight", &headings);
    if !run.includes("town") {
        return Ok(table);
    }
    let mut crowds = [Crowd::settled(CROWDS[0])?, Crowd::settled(CROWDS[1])?];
    let times = race(run.budget * 2, PIECES, crowds.each_mut().map(Crowd::side))?;
    let times = times.map(|times| times.map(|times| times.mean()));
    for (crowd, seconds) in crowds.iter().zip(times) {
        let target = (crowd.bodies.len() > CROWDS[0]).then_some(MAX_RATIO);
        let is_met = || Some(seconds? <= target? * times[0]?);
        table.row([
            crowd.bodies.len().to_string(),
            crowd.triangles.to_string(),
            format!("{:.2}", crowd.rays as f64 / crowd.looks as f64),
            format!("{:.2}", crowd.contacts as f64 / crowd.looks as f64),
            time(seconds),
            Speedup::new(times[0], seconds).ratio(),
            cell(target.map(|target| format!("at most {target}×"))),
            verdict(is_met()),
        ]);
    }
    Ok(table)
}

struct Crowd {
    width: f32,
    triangles: usize,
    walls: Counted,
    bodies: Vec<Presence>,
    perception: Perception,
    random: Random,
    /// Sums over the timed ticks: of agents, of their rays and of their contacts.
    looks: usize,
    rays: usize,
    contacts: usize,
}

impl Crowd {
    fn settled(agents: usize) -> Result<Self> {
        let (width, mut random) = ((agents as f32 * SQUARE_METERS_EACH).sqrt(), Random::new(1));
        let level = town(width, &mut random)?;
        let mut settings = PerceptionSettings::default();
        (settings.tick_rate, settings.ray_budget) = (TickRate::new(TICKS_PER_SECOND)?, u32::MAX);
        let mut perception = Perception::with_settings(&settings)?;
        let mut bodies = Vec::new();
        for number in 0..agents {
            let id = AgentId::from_bits(number as u64);
            perception.set_senses(id, Senses::default())?;
            let body = Presence::new(id, random_point(width, &mut random));
            let body = body.rotation(Quat::from_rotation_y(random.range(0.0, TAU)));
            bodies.push(body.team(Name::new(["red", "blue"][number % 2])));
        }
        let walls = Counted { geometry: LevelGeometry::new(&level), rays: Cell::new(0) };
        let (triangles, [looks, rays, contacts]) = (level.triangle_count(), [0; 3]);
        let mut crowd =
            Self { width, triangles, walls, bodies, perception, random, looks, rays, contacts };
        for _ in 0..SETTLING_TICKS {
            crowd.step()?;
        }
        Ok(Self { looks, rays, contacts, ..crowd })
    }

    fn side(&mut self) -> Option<Side<'_>> {
        let steps = (CROWDS[1] / self.bodies.len()) as u32;
        side(move |_| Ok((0..steps).map(|_| self.step()).sum::<Result<Duration>>()? / steps))
    }

    fn step(&mut self) -> Result<Duration> {
        self.wander();
        let (time, ()) = timed(|| {
            self.perception.step(self.bodies.iter().copied(), &self.walls, None);
            Ok(())
        })?;
        self.looks += self.bodies.len();
        self.rays += self.walls.rays.take();
        let contacts = self.bodies.iter().map(|body| self.perception.contacts(body.id).len());
        self.contacts += contacts.sum::<usize>();
        Ok(time)
    }

    /// Each walks at 2 m/s, sways, and turns around at a wall or at the edge.
    fn wander(&mut self) {
        for body in &mut self.bodies {
            body.velocity = body.rotation * Vec3::NEG_Z * 2.0;
            let next = body.position + body.velocity / TICKS_PER_SECOND as f32;
            let is_free = [next.x, next.z].iter().all(|at| (0.0..self.width).contains(at))
                && self.walls.geometry.is_clear(body.position + Vec3::Y, next + Vec3::Y);
            let turn = self.random.range(-0.1, 0.1) + if is_free { 0.0 } else { PI };
            body.rotation = (Quat::from_rotation_y(turn) * body.rotation).normalize();
            body.position = if is_free { next } else { body.position };
        }
    }
}

struct Counted {
    geometry: LevelGeometry,
    rays: Cell<usize>,
}

impl Geometry for Counted {
    fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.rays.update(|rays| rays + 1);
        self.geometry.cast_ray(from, to)
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.rays.update(|rays| rays + 1);
        self.geometry.is_clear(from, to)
    }

    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.geometry.overlaps_sphere(center, radius)
    }
}
