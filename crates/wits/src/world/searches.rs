//! The one queue that all path searches go through.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wits_core::{Arena, FrameId, TickRate, Vec3, state_hash};
use wits_nav::{Filter, GoalField, NavMeshSet, PathRequest, PathSearch, PathStatus};

use super::footing::search_start;
use super::frames::Frames;
use super::walker::{Moment, Need, Walker};
use super::{AgentId, handle_of, id_of};

/// This many waiting agents with one goal, size and filter share a search...
const LEAST_GROUP: usize = 8;
/// ...if they are among this many at the front of the queue.
const GROUP_WINDOW: usize = 64;
/// The work of starting a search, and of readying each point of its path for walking.
const WORK_PER_POINT: u32 = 20;

/// How the search queue is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchStats {
    /// The agents in the queue, with the one being served.
    pub waiting: usize,
    /// How much of the budget the last step used.
    pub work: u32,
    /// How many paths so far came from a search that a group shared.
    pub shared_paths: u64,
}

/// First come, first served, except that a group is served together when its first member's turn
/// comes. An agent is in the queue at most once, so none can starve another.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Searches {
    ledger: Ledger,
    /// Each is here only while it is in use, so that snapshots do not copy idle buffers.
    search: Option<Box<PathSearch>>,
    field: Option<Box<GoalField>>,
}

/// All of the queue's state but the insides of its searches, which follow from it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Ledger {
    queue: VecDeque<AgentId>,
    /// What the field is for, and who is yet to be served from it.
    group_errand: Option<Errand>,
    group: VecDeque<AgentId>,
    job: Option<Job>,
    work: u32,
    shared_paths: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Errand {
    goal: Vec3,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    frame: Option<FrameId>,
    size: u32,
    filter: Filter,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Job {
    agent: AgentId,
    from: Vec3,
    errand: Errand,
    is_shared: bool,
}

/// Searches that are not in use, kept for their buffers.
#[derive(Debug, Default)]
pub(super) struct Spares {
    search: Option<Box<PathSearch>>,
    field: Option<Box<GoalField>>,
}

/// What the queue works on in one tick.
pub(super) struct Clients<'a> {
    pub(super) agents: &'a mut Arena<Walker>,
    pub(super) navigation: &'a NavMeshSet,
    pub(super) frames: &'a Frames,
    pub(super) tick: u64,
    pub(super) rate: TickRate,
}

impl<'a> Clients<'a> {
    fn meshes(&self, frame: Option<FrameId>) -> &'a NavMeshSet {
        self.frames.navigation(frame, self.navigation)
    }

    /// The search that an agent needs and can use now.
    fn errand(&self, agent: AgentId) -> Option<Errand> {
        let walker = self.agents.get(handle_of(agent))?;
        let (frame, size) =
            (walker.frame, self.meshes(walker.frame).size_for(walker.clearance)? as u32);
        let is_ready = walker.need != Need::Nothing
            && walker.goal.is_some()
            && walker.body.is_some()
            && walker.transit.is_none();
        is_ready.then(|| Errand {
            goal: walker.destination,
            frame,
            size,
            filter: walker.filter.clone(),
        })
    }
}

impl Searches {
    /// Puts an agent in the queue, if it needs a search now and is not there yet.
    pub(super) fn admit(&mut self, agent: AgentId, walker: &mut Walker, tick: u64) {
        let is_due =
            walker.need == Need::Now || walker.need == Need::Soon && tick >= walker.rested_at;
        if is_due && !walker.is_queued && walker.transit.is_none() {
            walker.is_queued = true;
            self.ledger.queue.push_back(agent);
        }
    }

    /// Searches until the budget or the queue runs out.
    pub(super) fn serve(&mut self, clients: &mut Clients<'_>, budget: u32, spares: &mut Spares) {
        let mut left = budget;
        while left > 0 {
            let Some(mut job) = self.ledger.job.take().or_else(|| self.next_job(clients, spares))
            else {
                break;
            };
            if !self.work_on(&mut job, clients, &mut left, spares) {
                self.ledger.job = Some(job);
                break;
            }
            spares.search = self.search.take().or(spares.search.take());
            if self.ledger.group.is_empty() {
                self.disband(spares);
            }
        }
        self.ledger.work = budget - left;
    }

    fn next_job(&mut self, clients: &mut Clients<'_>, spares: &mut Spares) -> Option<Job> {
        loop {
            if self.ledger.group.is_empty() {
                self.disband(spares);
            }
            let agent = self.ledger.group.pop_front().or_else(|| self.ledger.queue.pop_front())?;
            let errand = clients.errand(agent);
            let Some(walker) = clients.agents.get_mut(handle_of(agent)) else { continue };
            walker.is_queued = false;
            let (Some(errand), Some(body)) = (errand, walker.body) else { continue };
            walker.need = Need::Searching;
            walker.searches = walker.searches.saturating_add(1);
            if self.ledger.group_errand.is_none() {
                self.gather(&errand, clients, spares);
            }
            let is_shared = self.ledger.group_errand.as_ref() == Some(&errand);
            let mesh = &clients.meshes(errand.frame).meshes()[errand.size as usize];
            let from = search_start(mesh, body.location(), &errand.filter);
            return Some(Job { agent, from, errand, is_shared });
        }
    }

    /// Makes a group of all who wait with this errand, if they are many.
    fn gather(&mut self, errand: &Errand, clients: &Clients<'_>, spares: &mut Spares) {
        let Ledger { queue, group, group_errand, .. } = &mut self.ledger;
        let shares = |agent: AgentId| {
            clients
                .agents
                .get(handle_of(agent))
                .is_some_and(|walker| walker.destination == errand.goal)
                && clients.errand(agent).as_ref() == Some(errand)
        };
        if 1 + queue.iter().take(GROUP_WINDOW).filter(|&&agent| shares(agent)).count() < LEAST_GROUP
        {
            return;
        }
        queue.retain(|&agent| {
            let joins = shares(agent);
            group.extend(joins.then_some(agent));
            !joins
        });
        *group_errand = Some(errand.clone());
        self.field = spares.field.take();
        match &mut self.field {
            Some(field) => field.restart(errand.goal, errand.filter.clone()),
            none => *none = Some(Box::new(GoalField::new(errand.goal, errand.filter.clone()))),
        }
    }

    fn disband(&mut self, spares: &mut Spares) {
        self.ledger.group_errand = None;
        spares.field = self.field.take().or(spares.field.take());
    }

    /// Returns whether the job is over.
    fn work_on(
        &mut self,
        job: &mut Job,
        clients: &mut Clients<'_>,
        budget: &mut u32,
        spares: &mut Spares,
    ) -> bool {
        let meshes = clients.meshes(job.errand.frame).meshes();
        let walker = clients
            .agents
            .get_mut(handle_of(job.agent))
            .filter(|walker| walker.need == Need::Searching);
        let Some(walker) = walker else { return true };
        let Some(mesh) = meshes.get(job.errand.size as usize) else {
            walker.drop_route();
            return true;
        };
        let mut path = None;
        if let Some(field) = self.field.as_mut().filter(|_| job.is_shared) {
            let Some(found) = field.advance(mesh, job.from, budget) else { return false };
            // A field knows no nearest point, so an agent that is cut off searches for itself.
            job.is_shared = found.status() == PathStatus::Complete;
            path = job.is_shared.then_some(found);
            self.ledger.shared_paths =
                self.ledger.shared_paths.saturating_add(job.is_shared.into());
        }
        let Some(path) = path
            .or_else(|| self.search.get_or_insert_with(|| spares.start(job)).advance(mesh, budget))
        else {
            return false;
        };
        walker.receive(
            path,
            job.errand.goal,
            Moment { mesh, tick: clients.tick, rate: clients.rate },
        );
        *budget =
            budget.saturating_sub(WORK_PER_POINT.saturating_mul(1 + path.points().len() as u32));
        true
    }

    pub(super) fn stats(&self) -> SearchStats {
        let Ledger { queue, group, job, work, shared_paths, .. } = &self.ledger;
        SearchStats {
            waiting: queue.len() + group.len() + usize::from(job.is_some()),
            work: *work,
            shared_paths: *shared_paths,
        }
    }

    /// Whether each agent that thinks it is waiting really is, so that none waits forever.
    pub(super) fn accounts_for(&self, agents: &Arena<Walker>) -> bool {
        let mut listed: Vec<AgentId> =
            self.ledger.queue.iter().chain(&self.ledger.group).copied().collect();
        listed.sort_unstable();
        agents.iter().all(|(handle, walker)| {
            let is_served =
                self.ledger.job.as_ref().is_some_and(|job| handle_of(job.agent) == handle);
            walker.is_queued == listed.binary_search(&id_of(handle)).is_ok()
                && (walker.need != Need::Searching || is_served)
        })
    }

    pub(super) fn state_hash(&self) -> u64 {
        state_hash(&self.ledger)
    }
}

impl Spares {
    fn start(&mut self, job: &Job) -> Box<PathSearch> {
        let request = PathRequest::new(job.from, job.errand.goal)
            .or_nearest()
            .filter(job.errand.filter.clone());
        match self.search.take() {
            Some(mut search) => {
                search.restart(request);
                search
            }
            None => Box::new(PathSearch::new(request)),
        }
    }
}
