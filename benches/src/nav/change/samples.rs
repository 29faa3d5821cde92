//! Picks the changes and the paths past them, and checks what each side makes of them.

use anyhow::{Result, ensure};
use glam::{Vec3, Vec3Swizzles};
use wits_core::Random;

use super::sides::Changeable;
use crate::nav::maps::{Map, Query};
use crate::nav::patches::Patch;
use crate::nav::pathfinder::{Pathfinder, Wits};

const SEED: u64 = 1;
const SAMPLES: usize = 24;
const MAX_PLACES: usize = 2000;
pub const BOX_SIZE: Vec3 = Vec3::new(1.5, 2.0, 1.5);
/// How far the box reaches below the mesh, so that it stands in the ground on a slope too.
const BOX_SUNK: f32 = 0.5;
const AREA_RADIUS: f32 = 2.5;
pub const AREA_COST: f32 = 5.0;
/// The least distance from the place to either end of the path, which keeps the ends free.
const END_CLEARANCE: f32 = 4.0;

const SIDES: [&str; 3] = ["Wits", "Recast", "DetourTileCache"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Obstacle,
    Area,
}

pub enum Change {
    Obstacle { center: Vec3 },
    Area(Patch),
}

pub struct Sample {
    place: Vec3,
    pub change: Change,
    pub query: Query,
}

pub fn candidates(map: &Map, wits: &mut Wits, kind: Kind) -> Result<Vec<Sample>> {
    let with_path = |(query, _)| Some((query, wits.find(query)?.to_vec()));
    let paths: Vec<(Query, Vec<Vec3>)> =
        map.reachable_rows()?.into_iter().filter_map(with_path).collect();
    let (places, choices) = (&mut Random::stream(SEED, 0), &mut Random::stream(SEED, 1));
    let sample = |_| {
        let place = wits.mesh.random_point(places)?;
        let is_clear = |end: Vec3| end.xz().distance(place.xz()) >= END_CLEARANCE;
        let fits = |(query, path): &&(Query, Vec<Vec3>)| {
            is_clear(query.from) && is_clear(query.to) && runs_through(path, place)
        };
        let fitting: Vec<_> = paths.iter().filter(fits).collect();
        let query = fitting.get(choices.below(fitting.len() as u32) as usize)?.0;
        let change = match kind {
            Kind::Obstacle => {
                Change::Obstacle { center: place + Vec3::Y * (BOX_SIZE.y / 2.0 - BOX_SUNK) }
            }
            Kind::Area => Change::Area(Patch::random(place.xz(), AREA_RADIUS, AREA_COST, choices)),
        };
        Some(Sample { place, change, query })
    };
    Ok((0..MAX_PLACES).filter_map(sample).collect())
}

/// The first candidates that every side completes, and what was wrong with any side's paths.
pub fn vet(
    candidates: Vec<Sample>,
    sides: &mut [Option<&mut dyn Changeable>; 3],
) -> Result<(Vec<Sample>, Vec<String>)> {
    let (mut samples, mut faults) = (Vec::new(), Vec::new());
    for sample in candidates {
        let attempts = sides.iter_mut().flatten().map(|side| Ok(side.attempt(&sample)?.1));
        let paths: Vec<Option<Vec<Vec3>>> = attempts.collect::<Result<_>>()?;
        let (place, Query { from, to }) = (sample.place, sample.query);
        let scene = format!("the change at {place:.2}, from {from} to {to}");
        for (name, path) in SIDES.iter().zip(&paths) {
            let is_box = matches!(sample.change, Change::Obstacle { .. });
            if is_box && path.as_ref().is_some_and(|path| runs_through(path, place)) {
                faults.push(format!("{name} runs through {scene}"));
            }
        }
        if paths.iter().all(Option::is_some) {
            samples.push(sample);
        } else if paths.len() > 1 && paths[1..].iter().all(Option::is_some) {
            faults.push(format!("only Wits finds no way past {scene}"));
        }
        if samples.len() == SAMPLES {
            break;
        }
    }
    ensure!(
        samples.len() == SAMPLES,
        "only {} samples can be completed by every side",
        samples.len()
    );
    Ok((samples, faults))
}

/// Whether the path enters the circle inside the box's footprint, on the story of `place`.
fn runs_through(path: &[Vec3], place: Vec3) -> bool {
    path.windows(2).any(|ends| {
        let along = (ends[1] - ends[0]).xz();
        let share = (place - ends[0]).xz().dot(along) / along.length_squared();
        let offset = ends[0].lerp(ends[1], share.clamp(0.0, 1.0)) - place;
        offset.xz().length() < BOX_SIZE.x / 2.0 && offset.y.abs() < BOX_SIZE.y / 2.0
    })
}
