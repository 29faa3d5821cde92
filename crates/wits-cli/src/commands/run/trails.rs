//! Records where agents go, for the picture.

use std::collections::{BTreeMap, BTreeSet};

use wits::scenario::{Run, Scenario};
use wits::{AgentId, AgentStatus, Bounds, NavMesh, Part, Vec3};

use super::backdrop::Backdrop;
use super::report;
use crate::picture::{self, Ending, Picture, Route, Tint};
use crate::wording::file_name;

/// The meters between the points of a trail.
const SPACING: f32 = 0.1;

pub(super) struct Trails {
    backdrop: Backdrop,
    stride: usize,
    trails: Vec<Trail>,
}

struct Trail {
    id: AgentId,
    start: Vec3,
    /// Where the agent was a tick ago, unless it was on a link.
    last: Option<Vec3>,
    legs: Vec<Vec<Vec3>>,
}

impl Trails {
    pub(super) fn new(run: &Run) -> Self {
        let stride = picture::route_stride(run.summaries().count());
        let agents =
            run.summaries().step_by(stride).filter_map(|agent| run.world().agent(agent.id).ok());
        let trail = |(id, start)| Trail { id, start, last: Some(start), legs: vec![vec![start]] };
        let backdrop = Backdrop::of(run);
        let trails = agents.map(|agent| trail((agent.id(), backdrop.point(run, agent.position()))));
        Self { backdrop, stride, trails: trails.collect() }
    }

    /// Whose they are, in the order of the picture's routes.
    pub(super) fn agents(&self) -> Vec<AgentId> {
        self.trails.iter().map(|trail| trail.id).collect()
    }

    /// Call it after every tick.
    pub(super) fn follow(&mut self, run: &Run) {
        let tick_seconds = run.world().tick_rate().seconds_per_tick();
        for trail in &mut self.trails {
            let Ok(agent) = run.world().agent(trail.id) else { continue };
            let position = self.backdrop.point(run, agent.position());
            let longest_step = 1.0 + 2.0 * agent.velocity().length() * tick_seconds;
            let walked = trail.last.is_some_and(|last| last.distance(position) <= longest_step);
            trail.last = (agent.status() != AgentStatus::OnLink).then_some(position);
            match trail.legs.last_mut().filter(|_| walked) {
                Some(leg) => match &mut leg[..] {
                    [.., fixed, end] if fixed.distance(*end) < SPACING => *end = position,
                    _ => leg.push(position),
                },
                None => trail.legs.extend(trail.last.map(|position| vec![position])),
            }
        }
    }

    pub(super) fn picture<'a>(self, scenario: &'a Scenario, run: &'a Run) -> Picture<'a> {
        let agents = run
            .summaries()
            .filter(|agent| self.trails.binary_search_by_key(&agent.id, |trail| trail.id).is_ok());
        let agents: Vec<_> = agents.collect();
        let routes = self.trails.into_iter().zip(agents).map(|(trail, summary)| {
            let behavior = run.world().brain(summary.id).map(|brain| brain.behavior().name());
            let goal = run.world().agent(summary.id).ok().and_then(|agent| agent.goal_position());
            Route {
                name: summary.name.to_owned(),
                remark: behavior
                    .map_or_else(|| report::fate(run, &summary), |name| file_name(name.as_ref())),
                start: trail.start,
                legs: trail.legs,
                ending: match goal.filter(|_| behavior.is_none()) {
                    Some(_) if report::has_arrived(&summary) => Ending::Arrived,
                    Some(goal) => Ending::ShortOf(self.backdrop.point(run, goal)),
                    None => Ending::NoGoal,
                },
            }
        });
        let routes: Vec<Route> = routes.collect();
        let mesh = commonest_mesh(run, self.backdrop);
        let mut subtitle = format!(
            "{}. The navmesh is for a radius of {} m.",
            report::headline(run),
            mesh.radius()
        );
        if let Some(name) = self.backdrop.name(run) {
            subtitle = format!("All is drawn as seen from {name}. {subtitle}");
        }
        if self.stride > 1 {
            subtitle += &format!(" {} trails are drawn.", routes.len());
        }
        let removed = removed_parts(scenario, run);
        Picture {
            title: scenario.name(),
            subtitle,
            level: self.backdrop.level(scenario, run),
            mesh,
            tint: Tint::Height,
            routes,
            removed,
        }
    }
}

/// The mesh that most agents walk on. Of equals it is the smallest size, which has the most ground.
fn commonest_mesh(run: &Run, backdrop: Backdrop) -> &NavMesh {
    let navigation = backdrop.navigation(run);
    let users = |size: usize| {
        run.world()
            .agents()
            .filter(|agent| backdrop.holds(agent.place()))
            .filter(|agent| navigation.size_for(agent.clearance()) == Some(size))
            .count()
    };
    let size = (0..navigation.meshes().len()).rev().max_by_key(|&size| users(size));
    &navigation.meshes()[size.unwrap_or(0)]
}

fn removed_parts(scenario: &Scenario, run: &Run) -> Vec<(String, Bounds)> {
    let Some((before, now)) = scenario.level().zip(run.level()) else { return Vec::new() };
    let standing: BTreeSet<&str> = now.parts().map(Part::name).collect();
    let mut removed = BTreeMap::new();
    for part in before.parts().filter(|part| !standing.contains(part.name())) {
        let bounds = removed.entry(part.name().to_owned()).or_insert(Bounds::EMPTY);
        *bounds = bounds.union(part.bounds());
    }
    removed.into_iter().collect()
}
