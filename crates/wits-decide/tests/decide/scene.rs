//! A small game for tests that tell a story: its actions say what happens to them.

use serde::{Deserialize, Serialize};
use wits_core::asset::{Files, Param};
use wits_core::{AgentId, Kind, Name};
use wits_decide::{Act, Action, Behavior, Brain, Ending, Host, Hub, Library, Registry, Status};

#[derive(Clone, Default)]
pub(crate) struct Village {
    pub(crate) danger: bool,
    pub(crate) level: f32,
    /// How tasty each food is. Its place here is its id.
    pub(crate) foods: Vec<f32>,
}

impl Host for Village {
    type Context<'a> = Self;
    type Command = String;
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Job {
    title: String,
}

impl Action<Village> for Job {
    fn start(&mut self, _: &Village, act: &mut Act<Village>) {
        self.title = act.name("title").map_or("", Name::as_str).to_owned();
        self.title.extend(act.target().agent().map(|food| format!(" {}", food.to_bits())));
        act.command(format!("{} starts", self.title));
    }

    fn tick(&mut self, _: &Village, act: &mut Act<Village>) -> Status {
        match act.value("takes").number() {
            Some(seconds) if act.elapsed() >= seconds => (!act.flag("fails")).into(),
            _ => Status::Running,
        }
    }

    fn end(&mut self, _: &Village, act: &mut Act<Village>, ending: Ending) {
        act.command(format!("{} {}", self.title, format!("{ending:?}").to_lowercase()));
    }

    fn pause(&mut self, _: &Village, act: &mut Act<Village>, is_paused: bool) {
        act.command(format!("{} {}", self.title, if is_paused { "pauses" } else { "goes on" }));
    }
}

pub(crate) fn registry() -> Registry<Village> {
    let mut registry = Registry::<Village>::new();
    registry.input("danger", |village, _| village.danger);
    registry.input("level", |village, _| village.level);
    registry.input("way", |village, _| village.level * 100.0).unit("meters");
    registry.input("taste", |village, ask| {
        village.foods.get(ask.target().agent()?.to_bits() as usize).copied()
    });
    registry.list("foods", |village, _, targets| {
        (0..village.foods.len() as u64).for_each(|food| targets.add(AgentId::from_bits(food)));
    });
    registry
        .action::<Job>("job")
        .param(Param::value("title", Kind::Name, "What it is called."))
        .param(Param::value("takes", Kind::Number, "Seconds.").optional().range(0.0, 60.0))
        .param(Param::value("fails", Kind::Flag, "Whether it ends badly.").default(false));
    registry.action_fn("go_to", |_, _| Status::Succeeded).param(Param::value(
        "place",
        Kind::Place,
        "Where.",
    ));
    registry
        .action_fn("visit", |_, _| Status::Succeeded)
        .param(Param::value("stops", Kind::Points, "Where.").at_least(1.0));
    registry
        .action_fn("say", |_, act| {
            let words = act.value("words");
            act.command(words.name().map_or(words.to_string(), |name| name.to_string()));
            Status::Succeeded
        })
        .param(Param::value("words", Kind::Any, "What to say."));
    registry
}

pub(crate) fn library() -> Library<Village> {
    Library::with_files(registry(), Files::new())
}

/// The behavior whose root is this node.
pub(crate) fn behavior(node: &str) -> Behavior<Village> {
    library().parse("main.json", format!(r#"{{"do": {node}}}"#)).unwrap()
}

/// One villager, at 60 ticks a second.
#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) village: Village,
    pub(crate) hub: Hub<Village>,
    pub(crate) brain: Brain<Village>,
}

impl Scene {
    pub(crate) fn new(node: &str) -> Self {
        Self::of(&behavior(node))
    }

    pub(crate) fn of(behavior: &Behavior<Village>) -> Self {
        let brain = Brain::new(behavior, AgentId::from_bits(0));
        Self { village: Village::default(), hub: Hub::default(), brain }
    }

    /// What happens in so many ticks, each line with its tick.
    pub(crate) fn run(&mut self, ticks: u32) -> Vec<String> {
        let tick = |_| {
            self.brain.tick(&mut self.hub.next_turn(&self.village));
            self.news()
        };
        (0..ticks).flat_map(tick).collect()
    }

    pub(crate) fn reload(&mut self, behavior: &Behavior<Village>) -> Vec<String> {
        self.brain.reload(behavior, &mut self.hub.turn(&self.village));
        self.news()
    }

    pub(crate) fn stop(&mut self) -> Vec<String> {
        self.brain.stop(&mut self.hub.turn(&self.village));
        self.news()
    }

    fn news(&mut self) -> Vec<String> {
        let tick = self.hub.tick();
        self.hub.drain_commands().map(|(_, line)| format!("{tick}: {line}")).collect()
    }
}
