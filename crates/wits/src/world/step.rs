//! One tick.

use std::sync::Arc;

use wits_core::FrameId;
use wits_decide::Host;
use wits_motion::Passerby;
use wits_nav::{NavMesh, NavMeshSet};

use super::crowding::Crowds;
use super::searches::{Clients, Spares};
use super::walker::Moment;
use super::{Event, State, World, id_of};

impl World {
    /// Runs one tick: agents sense, think and move. While nothing is added, no path is longer and no
    /// agent knows more than before, it allocates nothing, unless it is traced or an agent needs a
    /// gangway.
    pub fn step(&mut self) {
        self.step_with(&());
    }
}

impl<H: Host> World<H> {
    /// As [`step`](World::step), with the context that the game's own inputs and actions read.
    pub fn step_with(&mut self, game: &H::Context<'_>) {
        let (state, scratch) = (&mut self.state, &mut self.scratch);
        state.events.clear();
        state.events.reserve(state.agents.len());
        if let Some(trace) = &mut scratch.trace {
            let followed = scratch.traced_agents.as_ref().map_or(state.agents.len(), Vec::len);
            scratch.recorder.begin(state, followed, trace);
        }
        state.note_changes();
        state.frames.note_motion();
        state.sense(H::geometry(game), scratch.trace.as_mut());
        self.think(game);
        self.take_turns();

        let (state, scratch) = (&mut self.state, &mut self.scratch);
        state.march(&mut scratch.ahead, scratch.trace.as_mut());
        state.plan(&mut scratch.crowds);
        state.search(&mut scratch.spares);
        state.walk(&scratch.crowds, &mut scratch.round);
        state.rebuild_index();
        self.note_halts();

        let (state, scratch) = (&mut self.state, &mut self.scratch);
        if let Some(trace) = &mut scratch.trace {
            scratch.recorder.record(state, trace);
        }
        (state.tick, state.is_untouched) = (state.tick.saturating_add(1), true);
    }
}

impl State {
    fn note_changes(&mut self) {
        let revisions =
            self.navigation.meshes().iter().map(NavMesh::revision).fold(0, u64::wrapping_add);
        if revisions != self.revisions {
            (self.revisions, self.changed_at) = (revisions, self.tick);
            self.crossings.retain(|&link, _| self.navigation.get(link).is_some());
        }
    }

    /// Also gathers the crowd: with many agents, each pass over them waits for memory.
    fn plan(&mut self, crowds: &mut Crowds) {
        let (places, frames) = (0..self.agents.part_mut().slots(), self.frames.iter().len());
        let planned = places.filter_map(|place| {
            let (frame, passerby) = self.plan_at(place)?;
            Some((frame.and_then(|frame| self.frames.place_of(frame)), passerby))
        });
        crowds.gather(frames, planned);
    }

    fn plan_at(&mut self, place: usize) -> Option<(Option<FrameId>, Passerby)> {
        const AHEAD: usize = 6;
        self.agents.part_mut().prefetch(place + AHEAD);
        let (handle, _) = self.agents.part_mut().at(place)?;
        let (agent, walker) = (id_of(handle), self.agents.get(handle)?);
        let goal = self.goal_of(walker).map(|goal| match self.may_travel(walker, goal) {
            true => (goal, None),
            false => (goal, Some(goal.position)),
        });
        let destination = goal.map(|(goal, direct)| direct.or_else(|| self.travel(agent, goal)));
        let walker = self.agents.get_mut(handle)?;
        match destination {
            Some(point) => walker.destination = point.unwrap_or(walker.destination),
            None if walker.goal.take().is_some() => {
                walker.drop_route();
                walker.journey = None;
                self.events.push(Event::GoalLost { agent });
            }
            None => {}
        }
        match mesh_for(self.frames.navigation(walker.frame, &self.navigation), walker.clearance) {
            Some(mesh) => {
                walker.plan(Moment { mesh, tick: self.tick, rate: self.settings.tick_rate })
            }
            // The host has replaced the meshes with narrower ones.
            None => {
                (walker.transit, walker.revision) = (None, u64::MAX);
                walker.stand(None);
                walker.review_status();
            }
        }
        self.searches.admit(agent, walker, self.tick);
        Some((walker.frame, walker.passerby(agent)))
    }

    fn search(&mut self, spares: &mut Spares) {
        let mut clients = Clients {
            agents: &mut self.agents,
            navigation: &self.navigation,
            frames: &self.frames,
            tick: self.tick,
            rate: self.settings.tick_rate,
        };
        self.searches.serve(&mut clients, self.settings.search_budget, spares);
    }

    /// Any change throws a half-built index away, so the work waits until changes have stopped.
    fn rebuild_index(&mut self) {
        let is_quiet = self.tick.saturating_sub(self.changed_at)
            >= self.settings.tick_rate.ticks_in(self.settings.index_delay);
        if is_quiet && self.settings.index_budget > 0 && !self.navigation.has_index() {
            Arc::make_mut(&mut self.navigation).advance_index(self.settings.index_budget);
        }
    }
}

pub(super) fn mesh_for(navigation: &NavMeshSet, radius: f32) -> Option<&NavMesh> {
    navigation.meshes().get(navigation.size_for(radius)?)
}
