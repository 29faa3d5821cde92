//! Makes a run's points.

use wits_core::trace::Fate;
use wits_core::{AgentId, Error, Random, Vec3};

use super::generator::{Generator, Projection, Source, check_count};
use super::measure::Scene;
use super::parameter::Number;
use super::question::is_usable;
use super::{Query, Spot};

fn add(spots: &mut Vec<Spot>, position: Vec3, agent: Option<AgentId>) {
    let index = spots.len() as u32;
    spots.push(Spot { index, position, agent, score: 0.0, fate: Fate::Passed });
}

impl Generator {
    /// Lists the points, and returns the work done. Those on the mesh still lie at the center, to
    /// be [settled](Self::settle) one by one. A size that is nothing makes no points.
    pub(super) fn list(&self, scene: &Scene<'_>, spots: &mut Vec<Spot>) -> Result<u32, Error> {
        let Scene { question, world, center } = *scene;
        let mut looked_at = 0;
        match self.source {
            Source::Shape(shape) => {
                let Some(shape) = shape.with(|size| question.size(size)) else { return Ok(1) };
                check_count(shape.count())?;
                let ahead = question.heading(center, self.toward).and_then(Vec3::try_normalize);
                let ahead = ahead.unwrap_or(question.facing);
                for index in 0..shape.count() as u32 {
                    add(spots, center + shape.offset(index, ahead), None);
                }
            }
            Source::Mesh { radius, count } => {
                let count = question.size(radius).and(question.size(count)).unwrap_or(0.0) as u64;
                check_count(count)?;
                (0..count).for_each(|_| add(spots, center, None));
            }
            Source::Agents { radius, count, group } => {
                let radius = question.size(radius).unwrap_or(-1.0);
                let count = question.size(count).unwrap_or(0.0) as u32;
                for body in world.bodies.iter().filter(|body| body.id != question.asker) {
                    let is_wanted = group.is_none() || body.group == group;
                    if is_wanted && body.position.distance(center) <= radius {
                        add(spots, body.position, Some(body.id));
                    }
                }
                let far = |spot: &Spot| spot.position.distance_squared(center);
                spots.sort_unstable_by(|a, b| {
                    far(a).total_cmp(&far(b)).then((a.agent, a.index).cmp(&(b.agent, b.index)))
                });
                spots.truncate(count.min(Query::MOST_POINTS) as usize);
                spots.iter_mut().zip(0..).for_each(|(spot, index)| spot.index = index);
                looked_at = world.bodies.len() as u32;
            }
            Source::Points(ref points) => {
                let points = question.points(points);
                check_count(points.len() as u64)?;
                points.iter().for_each(|&point| add(spots, point, None));
            }
            Source::Host(name, index) => {
                let (mut count, mut unusable) = (0, None);
                let Some(host) = world.host else { return Ok(1) };
                host.generate(&scene.call(name, index), &mut |position, agent| {
                    count += 1;
                    if !is_usable(position) {
                        unusable = Some(position);
                    } else if count <= Query::MOST_POINTS.into() {
                        add(spots, position, agent);
                    }
                });
                check_count(count)?;
                if let Some(position) = unusable {
                    let message = format!("the host generator {name:?} gave the point {position}");
                    return Err(Error::invalid(message).with_help("give only finite positions"));
                }
            }
        }
        Ok(1 + spots.len() as u32 + looked_at / 12)
    }

    /// Whether its points need to be [settled](Self::settle).
    pub(super) fn uses_ground(&self) -> bool {
        self.projection != Projection::None || matches!(self.source, Source::Mesh { .. })
    }

    /// Puts one point on the ground, and returns the work done.
    pub(super) fn settle(&self, scene: &Scene<'_>, spot: &mut Spot, random: &mut Random) -> u32 {
        let project = |sideways| Some(scene.ground(spot.position, sideways)?.position());
        let (position, work) = match (&self.source, self.projection) {
            (&Source::Mesh { radius, .. }, _) => (scatter(scene, radius, random), 120),
            (_, Projection::Within(meters)) => (project(Some(meters)), 4),
            _ => (project(None), 4),
        };
        match position {
            Some(position) => spot.position = position,
            None => spot.fate = Fate::OffMesh,
        }
        work
    }
}

fn scatter(scene: &Scene<'_>, radius: Number, random: &mut Random) -> Option<Vec3> {
    let (center, radius) = (scene.ground(scene.center, None)?, scene.question.size(radius)?);
    let point = scene.world.mesh?.random_point_near(center, radius, random)?;
    // The throw knows nothing of ground that the asker may not use.
    scene.ground(point, Some(0.01)).map(|_| point)
}
