//! Picks from a run's story what its picture shows.

use std::collections::BTreeSet;

use wits::scenario::{Run, Scenario};
use wits::{
    AgentId, Geometry, Level, LevelGeometry, MeshGeometry, NavMeshSet, Obstacle, Quat, Senses, Vec3,
};

use super::story::{Deed, Story};
use super::telling::seconds;
use crate::picture::{Episode, Plot, Sighting};

/// With more agents than this, the story would hide the map.
const MOST_AGENTS: usize = 12;
const MOST_SIGHTINGS: usize = 4;
const MOST_NOISES: usize = 6;

/// `routes` are the agents whose trails are drawn.
pub(super) fn plot(
    story: &Story,
    scenario: &Scenario,
    run: &Run,
    routes: &[AgentId],
) -> Option<Plot> {
    let ids: Vec<AgentId> = run.summaries().map(|agent| agent.id).collect();
    let count = Some(routes.len()).filter(|_| ids.len() <= MOST_AGENTS)?;
    let route_of = |agent: usize| routes.iter().position(|&id| id == ids[agent]);
    let span = [story.first_tick, run.world().tick()].map(|tick| seconds(run, tick));
    let mut plot =
        Plot { span, episodes: vec![Vec::new(); count], sightings: Vec::new(), noises: Vec::new() };
    let (mut pairs, mut sightings) = (BTreeSet::new(), Vec::new());
    for (place, moment) in story.moments.iter().enumerate() {
        let (Some(agent), time) = (moment.agent.and_then(route_of), seconds(run, moment.tick))
        else {
            continue;
        };
        match moment.deed {
            Deed::Began(ref name) => {
                plot.episodes[agent].push(Episode {
                    name: name.clone(),
                    time,
                    position: moment.position,
                });
            }
            Deed::Saw { other, at, facing } => {
                // Where agents think, only the sightings that change their minds are worth the ink.
                let matters =
                    run.world().brain(routes[agent]).is_none() || story.is_acted_on(run, place);
                if matters && pairs.insert((agent, other)) {
                    sightings.push((moment, agent, other, at, facing));
                }
            }
            Deed::Heard { kind, at }
                if plot.noises.iter().all(|(known, _)| known.distance(at) > 1.0) =>
            {
                plot.noises.extend(
                    (plot.noises.len() < MOST_NOISES).then(|| (at, format!("{kind}, {time:.1} s"))),
                );
            }
            _ => {}
        }
    }

    let geometry = geometry(story.backdrop.navigation(run), story.backdrop.level(scenario, run));
    for (moment, agent, other, at, facing) in sightings.into_iter().take(MOST_SIGHTINGS) {
        let senses =
            run.world().agent(routes[agent]).ok().and_then(|agent| agent.senses().copied());
        // A view all around says nothing of where the agent looked.
        let senses = senses.filter(|senses| senses.field_of_view < 270.0);
        plot.sightings.push(Sighting {
            route: agent,
            words: format!("sees {}, {:.1} s", story.name(other), seconds(run, moment.tick)),
            line: [moment.position, at],
            cone: senses
                .map_or(Vec::new(), |senses| cone(&*geometry, &senses, moment.position, facing)),
        });
    }
    Some(plot)
}

/// What blocks sight at the end of the run, which is what the picture shows.
fn geometry<'a>(navigation: &'a NavMeshSet, level: Option<&Level>) -> Box<dyn Geometry + 'a> {
    let mesh = &navigation.meshes()[0];
    match level.filter(|level| !level.is_tile_map() && !mesh.settings().authored) {
        Some(level) => {
            let mut geometry = LevelGeometry::new(level);
            geometry.set_obstacles(mesh.features::<Obstacle>().map(|(_, obstacle)| obstacle));
            Box::new(geometry)
        }
        None => Box::new(MeshGeometry::new(mesh)),
    }
}

/// The outline of what an agent has in view at the height of its eyes.
fn cone(geometry: &dyn Geometry, senses: &Senses, feet: Vec3, facing: Vec3) -> Vec<Vec3> {
    const RAYS: u16 = 120;
    let eye = feet + Vec3::Y * senses.eye_height;
    let rim = (0..=RAYS).map(|ray| {
        let angle = (f32::from(ray) / f32::from(RAYS) - 0.5) * senses.field_of_view.to_radians();
        let direction = Quat::from_rotation_y(angle) * facing;
        eye + direction
            * geometry
                .cast_ray(eye, eye + direction * senses.sight_range)
                .unwrap_or(senses.sight_range)
    });
    std::iter::once(eye).chain(rim).collect()
}
