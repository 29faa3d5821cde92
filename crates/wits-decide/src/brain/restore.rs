//! Putting saved state into a behavior, which may have been edited: loading, and hot reload.

use wits_core::{Name, Value};

use super::matching::Matcher;
use super::run::Run;
use super::save::{Progress, SavedNode};
use super::{Brain, Mind, Rare, SavedBrain, Tip};
use crate::program::{Id, Op, Program};
use crate::{Behavior, Host, Turn};

impl<H: Host> Brain<H> {
    /// The brain that was saved. With the same behavior, it goes on exactly as it would have.
    ///
    /// If the behavior has been edited, what is still there goes on, as in [`reload`](Self::reload).
    /// Actions that are gone are aborted in the first tick, without their parameters.
    pub fn restore(behavior: &Behavior<H>, saved: &SavedBrain) -> Self {
        Self::restore_noting_kept(behavior, saved).0
    }

    fn restore_noting_kept(behavior: &Behavior<H>, saved: &SavedBrain) -> (Self, Vec<bool>) {
        let mut brain = Self::new(behavior, saved.agent);
        brain.set_interval(saved.interval);
        let (program, mind) = (&*behavior.0, &mut brain.mind);
        (mind.random, mind.is_woken) = (saved.random.clone(), saved.is_woken);
        (mind.memory.team, mind.memory.thought_at) = (saved.team, saved.thought_at);
        mind.is_paused = saved.is_paused;
        saved.inbox.iter().for_each(|message| mind.memory.inbox_mut().push(message.clone()));

        let (matcher, kept) = (Matcher::new(program, &saved.nodes), vec![false; saved.nodes.len()]);
        let mut graft = Graft { program, nodes: &saved.nodes, matcher, mind, kept };
        if let Some(root) = saved.nodes.first() {
            graft.put_keys(0, &root.keys);
            graft.put(0, 0, matches!(root.progress, Progress::Running));
        }
        let kept = graft.kept;
        let lost = saved.nodes.iter().zip(&kept).filter(|(_, is_kept)| !**is_kept);
        let lost = lost.filter_map(|(node, _)| node.action.as_ref());
        let orphans: Vec<_> = saved.orphans.iter().chain(lost).cloned().collect();
        if saved.paused_at.is_some() || !orphans.is_empty() {
            brain.mind.rare = Some(Box::new(Rare { paused_at: saved.paused_at, orphans }));
        }
        (brain, kept)
    }

    /// Goes over to an edited version of its behavior.
    ///
    /// Running nodes that are still there go on, with their timers, and keys keep their values.
    /// Those that are gone or whose own settings have changed are aborted now, with their clean-ups;
    /// what stands in their place starts in the next thought.
    pub fn reload(&mut self, behavior: &Behavior<H>, turn: &mut Turn<'_, '_, H>) {
        Run::new(self, turn).end_orphans();
        loop {
            let (saved, ids) = self.save_with_ids();
            let (restored, kept) = Self::restore_noting_kept(behavior, &saved);
            let mut nodes = saved.nodes.iter().zip(kept).zip(ids);
            let Some((_, lost)) =
                nodes.find(|((node, is_kept), _)| node.progress == Progress::Running && !is_kept)
            else {
                *self = restored;
                return self.wake();
            };
            let mut run = Run::new(self, turn);
            run.unwind(lost, run.program.node(lost).parent, "the behavior was edited");
            *run.tip(lost) = Tip::Before(lost);
        }
    }
}

/// Builds state from the top of the new behavior down, so that it is sound whatever was saved.
struct Graft<'a, H: Host> {
    program: &'a Program<H>,
    nodes: &'a [SavedNode],
    matcher: Matcher<'a, H>,
    mind: &'a mut Mind<H>,
    /// Which of the saved nodes are running again.
    kept: Vec<bool>,
}

impl<H: Host> Graft<'_, H> {
    /// `is_live` says whether the node may take its lane.
    fn put(&mut self, index: usize, id: Id, is_live: bool) {
        let (program, saved) = (self.program, &self.nodes[index]);
        let node = program.node(id);
        let is_running = is_live && saved.progress == Progress::Running;
        if node.op.has_lasting_word() && !matches!(node.op, Op::Machine { .. }) {
            self.mind.memory.words[usize::from(node.lasting)] = saved.lasting;
        }
        if matches!(node.op, Op::Option) && !saved.failures.is_empty() {
            self.mind.memory.failures_mut().restore(id, &saved.failures);
        }
        if is_running {
            self.resume(index, id);
        } else if is_live {
            *self.tip(id) = match saved.progress {
                Progress::Succeeded | Progress::Failed => {
                    Tip::Ended(saved.progress == Progress::Succeeded)
                }
                _ => Tip::Before(id),
            };
        }

        let mut has_running_child = false;
        for (child_index, child) in self.matcher.pair_children(index, id) {
            let (saved, place) = (&self.nodes[child_index], program.node(child).place);
            if saved.is_marked {
                self.mark(id, place, is_running);
            }
            let forks = node.op.forks(place);
            let is_live = is_running
                && match (saved.progress, &node.op) {
                    (Progress::Idle, _) | (Progress::Due, Op::Utility(_)) => false,
                    _ if forks => true,
                    (Progress::Succeeded | Progress::Failed, _) => false,
                    (_, Op::State(state)) if state.body != Some(child) => false,
                    _ => !has_running_child,
                };
            has_running_child |= is_live && !forks;
            self.put(child_index, child, is_live);
        }
        if is_running && !has_running_child {
            self.fill_gap(index, id);
        }
    }

    fn resume(&mut self, index: usize, id: Id) {
        let (node, saved) = (self.program.node(id), &self.nodes[index]);
        self.kept[index] = true;
        *self.tip(id) = Tip::At(id);
        self.put_keys(id, &saved.keys);
        let words = &mut self.mind.memory.words[usize::from(node.word)..][..node.op.words().into()];
        if words.len() == saved.words.len() {
            words.copy_from_slice(&saved.words);
        }
        if let (Op::Action(_), Some(action)) = (&node.op, &saved.action) {
            self.mind.lanes[usize::from(node.lane)].action = action.unpack(&self.program.registry);
        }
    }

    fn put_keys(&mut self, id: Id, saved: &[(Name, Value)]) {
        for place in self.program.keys_of(id) {
            let key = &self.program.keys[place];
            let fits = |(name, value): &&(_, Value)| key.name == *name && key.kind.holds(value);
            if let Some((_, value)) = saved.iter().find(fits) {
                self.mind.memory.keys[place] = value.clone();
            }
        }
    }

    fn mark(&mut self, id: Id, place: u16, is_running: bool) {
        let (node, words) = (self.program.node(id), &mut self.mind.memory.words);
        if let Op::Machine { has_history: true, .. } = node.op {
            words[usize::from(node.lasting)] = u64::from(place) + 1;
        } else if let Some(word) = node.op.marks().filter(|_| is_running) {
            words[usize::from(node.word) + word] |= 1_u64.checked_shl(place.into()).unwrap_or(0);
        }
    }

    /// Says how a running node goes on that has no running child in its lane.
    fn fill_gap(&mut self, index: usize, id: Id) {
        let (program, node) = (self.program, self.program.node(id));
        let was_running =
            |child: &&SavedNode| matches!(child.progress, Progress::Due | Progress::Running);
        let nodes = self.nodes;
        let gone = self.matcher.children(index).map(|child| &nodes[child]).find(was_running);
        let mut children = program.children(id);
        let next = match &node.op {
            Op::Selector { .. } | Op::Random { .. } | Op::Utility(_) | Op::Machine { .. } => {
                Some(id)
            }
            Op::Sequence { .. } => gone.and_then(|gone| {
                let before =
                    children.clone().position(|child| program.detail(child).content == gone.after);
                children.nth(before.map_or(gone.place.into(), |before| before + 1))
            }),
            Op::Finally => children.nth(gone.is_some_and(|gone| gone.place == 1).into()),
            Op::Service(_) => children.nth(1),
            Op::State(state) => {
                state.body.filter(|_| self.mind.memory.words[usize::from(node.word) + 1] == 0)
            }
            Op::Parallel(_) => {
                for child in children {
                    if *self.tip(child) == Tip::Unused {
                        *self.tip(child) = Tip::Before(child);
                    }
                }
                None
            }
            _ => children.next(),
        };
        *self.tip(id) = next.map_or(Tip::At(id), Tip::Before);
    }

    fn tip(&mut self, id: Id) -> &mut Tip {
        &mut self.mind.lanes[usize::from(self.program.node(id).lane)].tip
    }
}
