//! How each side makes a change, finds the path and undoes the change.

use std::time::Duration;

use anyhow::{Context, Result};
use glam::Vec3;
use wits_nav::{Area, Feature, Obstacle};

use super::samples::{AREA_COST, BOX_SIZE, Change, Sample};
use crate::nav::maps::Query;
use crate::nav::pathfinder::{Pathfinder, Wits};
use crate::recast::{Bounds, Detour, Geometry, Marks, TileCache, TiledBaker};
use crate::timing::timed;

/// The time to the path after a change, and that path.
type Outcome = (Duration, Option<Vec<Vec3>>);

pub trait Changeable {
    /// Makes the change, finds the path and undoes the change.
    fn attempt(&mut self, sample: &Sample) -> Result<Outcome>;
}

impl Change {
    fn marks(&self) -> Marks {
        match self {
            Self::Obstacle { center } => {
                let bounds = Bounds { min: center - BOX_SIZE / 2.0, max: center + BOX_SIZE / 2.0 };
                Marks { obstacles: vec![bounds], ..Marks::default() }
            }
            Self::Area(patch) => {
                Marks { areas: vec![(patch.outline.clone(), 1)], ..Marks::default() }
            }
        }
    }
}

impl Changeable for Wits {
    fn attempt(&mut self, sample: &Sample) -> Result<Outcome> {
        match &sample.change {
            Change::Obstacle { center } => {
                attempt_with(self, Obstacle::cuboid(*center, BOX_SIZE), sample.query)
            }
            Change::Area(patch) => attempt_with(
                self,
                Area::new(patch.outline.iter().copied(), patch.cost),
                sample.query,
            ),
        }
    }
}

fn attempt_with(wits: &mut Wits, feature: impl Feature, query: Query) -> Result<Outcome> {
    let (time, (id, path)) =
        timed(|| Ok((wits.mesh.add(feature)?, wits.find(query).map(<[Vec3]>::to_vec))))?;
    wits.mesh.remove(id)?;
    wits.mesh.build_index();
    Ok((time, path))
}

pub struct Rebaker<'a> {
    pub baker: TiledBaker<'a>,
    mesh: Detour,
}

impl<'a> Rebaker<'a> {
    pub fn new(geometry: &'a Geometry) -> Result<Self> {
        let baker = TiledBaker::new(geometry);
        let mut mesh = baker.bake(&Marks::default())?;
        mesh.set_costs(1.0, [AREA_COST]);
        Ok(Self { baker, mesh })
    }

    pub fn mean_tiles(&self, samples: &[Sample]) -> f64 {
        let tiles =
            samples.iter().map(|sample| self.baker.tiles_touched(&sample.change.marks()).count());
        tiles.sum::<usize>() as f64 / samples.len() as f64
    }
}

impl Changeable for Rebaker<'_> {
    fn attempt(&mut self, sample: &Sample) -> Result<Outcome> {
        let change = sample.change.marks();
        let outcome = timed(|| {
            self.baker.rebake(&mut self.mesh, &change, &change)?;
            Ok(self.mesh.find(sample.query).map(<[Vec3]>::to_vec))
        })?;
        self.baker.rebake(&mut self.mesh, &change, &Marks::default())?;
        Ok(outcome)
    }
}

impl Changeable for TileCache {
    fn attempt(&mut self, sample: &Sample) -> Result<Outcome> {
        let obstacle =
            *sample.change.marks().obstacles.first().context("the cache takes only obstacles")?;
        let (time, (id, path)) =
            timed(|| Ok((self.add(obstacle)?, self.find(sample.query).map(<[Vec3]>::to_vec))))?;
        self.remove(id)?;
        Ok((time, path))
    }
}
