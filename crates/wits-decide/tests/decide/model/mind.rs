//! The interpreter's stand-in for a brain and its hub.

use std::rc::Rc;

use wits_core::{Random, Value};
use wits_decide::{Ending, Status};

use super::Event;
use super::game::{Deed, ME, SEED};
use super::generate::{Sources, TOPICS};
use super::tree::{Node, Reader};
use super::values::{Key, Letter, World};

pub(super) struct Mind {
    pub(super) world: World,
    pub(super) root: Node,
    topics: Vec<&'static str>,
    team_key: Rc<Key>,
    interval: u64,
    thought_at: u64,
    clock_at_thought: u64,
    is_woken: bool,
    is_paused: bool,
    paused_since: Option<u64>,
    time_paused: u64,
    /// The actions of a save that are gone.
    orphans: Vec<u32>,
}

fn read(sources: &Sources, team_key: &Rc<Key>) -> (Node, Vec<&'static str>) {
    let reader = Reader { sources, team_key: team_key.clone() };
    let root = Node { role: "root", ..reader.file(0, &().into(), &Rc::default()) };
    let topics = TOPICS.into_iter().filter(|topic| root.hears(topic)).collect();
    (root, topics)
}

impl Mind {
    pub(super) fn new(sources: &Sources) -> Self {
        let team_key = Key::new("t", 0.0.into());
        let (root, topics) = read(sources, &team_key);
        let (inbox, post, log, jump, route, seen) = Default::default();
        let random = Random::stream(SEED, ME.to_bits());
        Self {
            world: World { tick: 0, delta: 0, random, inbox, post, log, jump, route, seen },
            root,
            topics,
            team_key,
            interval: 1,
            thought_at: 0,
            clock_at_thought: 0,
            is_woken: true,
            is_paused: false,
            paused_since: None,
            time_paused: 0,
            orphans: Vec::new(),
        }
    }

    pub(super) fn keys(&self) -> Vec<(String, Value)> {
        let keys = self.root.keys.iter().chain([&self.team_key]);
        keys.map(|key| (key.name.clone(), key.get())).collect()
    }

    pub(super) fn tick(&mut self) -> Status {
        self.world.tick += 1;
        let now = self.world.tick;
        for (_, letter) in self.world.post.extract_if(.., |(due, _)| *due == now) {
            if self.topics.contains(&&*letter.topic) {
                self.world.inbox.push(letter);
                self.is_woken = true;
            }
        }
        self.end_orphans();
        if self.is_paused != self.paused_since.is_some() {
            self.time_paused += self.paused_since.map_or(0, |since| now - since);
            self.paused_since = self.is_paused.then_some(now);
            self.is_woken |= !self.is_paused;
            self.root.tell(&mut self.world, self.is_paused);
        }
        let is_my_turn = |tick: u64| (tick + ME.to_bits()).is_multiple_of(self.interval);
        if self.is_paused || !(self.is_woken || (self.thought_at + 1..=now).any(is_my_turn)) {
            return Status::Running;
        }
        let clock = now - self.time_paused;
        self.world.delta = clock - std::mem::replace(&mut self.clock_at_thought, clock);
        let result = self.root.run(&mut self.world, clock);
        self.world.inbox.clear();
        (self.thought_at, self.is_woken) = (now, false);
        result.map_or(Status::Running, Status::from)
    }

    /// `sources` have had the event's edit.
    pub(super) fn undergo(&mut self, event: &Event, sources: &Sources) {
        let clock = self.world.tick - self.time_paused;
        match *event {
            Event::Stop => {
                self.end_orphans();
                self.root.abort(&mut self.world, clock);
                self.world.inbox.clear();
                self.paused_since = None;
            }
            Event::Pause(is_paused) => self.is_paused = is_paused,
            Event::Interval(ticks) => self.interval = ticks.into(),
            Event::Send { topic, value, delay } => {
                let letter = Letter { topic: topic.into(), value: value.into(), from: None };
                self.world.send(letter, delay);
            }
            Event::Clone | Event::Restore(None) => {}
            Event::Reload(_) => {
                self.end_orphans();
                let (root, topics) = read(sources, &self.team_key);
                self.root.each_lost(&root, &mut |node| {
                    self.world.see("a reload that aborts");
                    node.abort(&mut self.world, clock);
                });
                self.go_over_to(root, topics);
                self.is_woken = true;
            }
            Event::Restore(Some(_)) => {
                let (root, topics) = read(sources, &self.team_key);
                self.root.each_lost(&root, &mut |node| node.running_actions(&mut self.orphans));
                self.go_over_to(root, topics);
            }
        }
    }

    fn go_over_to(&mut self, mut root: Node, topics: Vec<&'static str>) {
        root.take_over(&self.root, &mut self.world);
        (self.root, self.topics) = (root, topics);
    }

    fn end_orphans(&mut self) {
        for id in self.orphans.drain(..) {
            self.world.see("a saved action that is gone");
            self.world.log.push(Deed::End(id, Ending::Aborted));
        }
    }
}
