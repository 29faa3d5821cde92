//! A steady tick allocates nothing. This has a test binary to itself, for its allocator.

use serde::{Deserialize, Serialize};
use wits_core::AgentId;
use wits_decide::{Act, Action, Brain, Chooser, Host, Hub, Library, Registry, Status};

struct Game;

impl Host for Game {
    type Context<'a> = ();
    type Command = ();
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Work([u64; 4]);

impl Action<Game> for Work {
    fn tick(&mut self, _: &(), act: &mut Act<Game>) -> Status {
        self.0[0] += 1;
        act.command(());
        if self.0[0] < 5 { Status::Running } else { (act.random().below(3) > 0).into() }
    }
}

fn library() -> Library<Game> {
    let mut registry = Registry::<Game>::new();
    registry.input("tide", |_, ask| ((ask.tick() + ask.me().to_bits()) % 50) as f32 / 50.0);
    registry.input("worth", |_, ask| {
        Some(((ask.target().agent()?.to_bits() + ask.tick()) % 7) as f32 / 7.0)
    });
    registry.list("folk", |_, ask, targets| {
        (0..ask.tick() % 40).for_each(|id| targets.add(AgentId::from_bits(id)));
    });
    registry.action::<Work>("work");
    Library::new(registry)
}

/// The allocations of 1000 ticks, after as many that let the buffers grow.
fn steady_allocations(mut tick: impl FnMut()) -> u64 {
    (0..1000).for_each(|_| tick());
    allocation_counter::measure(|| (0..1000).for_each(|_| tick())).count_total
}

#[test]
fn trees_machines_utility_and_messages_allocate_nothing() {
    let mut library = library();
    library.add(
        "part",
        r#"{"blackboard": {"mine": 1}, "do": [{"set": "$mine", "to": "tide"}, "work"]}"#,
    );
    let text = r#"{"blackboard": {"n": 0, "route": [[1, 0, 1], [2, 0, 2]]}, "team": {"t": 0}, "do": {"parallel": [
        {"repeat": true, "result": "succeeded", "reactive_selector": [
            {"if": {"tide": {}, "above": 0.8}, "subtree": "part", "finally": {"set": "$team.t", "to": "tide"}},
            {"random": ["work", {"wait": 0.1, "vary": 0.05}], "timeout": 0.1, "cooldown": 0.1},
            {"work": {}, "retry": true, "pause_while": {"tide": {}, "below": 0.2}}]},
        {"services": [{"every": 0.5, "do": {"send": "horn", "to": "self", "value": "tide", "delay": 0.2}}],
         "machine": {
            "a": {"exit": "work", "transitions": [{"to": "b", "on": "horn", "into": "$n"}], "do": {"utility": [
                {"for": "$route", "do": "work", "weight": 0.5},
                {"for": "folk", "consider": ["worth", "tide"], "do": "work"}], "near": 0.2}},
            "b": {"do": {"await": "horn"}, "transitions": [{"to": "a", "after": 0.2}]}}}
    ]}}"#;
    let behavior = library.parse("main", text).unwrap();
    let mut brains: Vec<_> =
        (0..10).map(|id| Brain::new(&behavior, AgentId::from_bits(id))).collect();
    let (mut hub, mut commands) = (Hub::default(), 0);
    let allocations = steady_allocations(|| {
        let mut turn = hub.next_turn(&());
        brains.iter_mut().for_each(|brain| _ = brain.tick(&mut turn));
        commands += hub.drain_commands().count();
    });
    assert_eq!(allocations, 0);
    assert!(commands > 5000, "{commands}");
}

#[test]
fn choosing_at_once_or_in_slices_allocates_nothing() {
    let text = r#"{"options": [
        {"name": "talk", "for": "folk", "consider": ["worth"], "if": {"tide": {}, "below": 0.7}, "cooldown": 0.1},
        {"name": "nap", "consider": ["tide"]}]}"#;
    let set = library().parse_utility("set", text).unwrap();
    let (mut hub, mut chooser) = (Hub::default(), Chooser::new(AgentId::from_bits(0)));
    let at_once = steady_allocations(|| _ = set.choose(&mut chooser, &mut hub.next_turn(&())));
    let in_slices = steady_allocations(|| {
        let mut turn = hub.next_turn(&());
        while set.advance(&mut chooser, &mut turn, 2).is_pending() {}
    });
    let finishing = steady_allocations(|| {
        let mut turn = hub.next_turn(&());
        set.choose(&mut chooser, &mut turn);
        set.finish(&mut chooser, &turn);
    });
    assert_eq!([at_once, in_slices, finishing], [0; 3]);
}
