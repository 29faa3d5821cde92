//! The library's side of the comparison.

use wits_core::asset::Files;
use wits_core::trace::Trace;
use wits_core::{TickRate, Value, stored};
use wits_decide::{Audience, Behavior, Brain, Hub, Library, Message, Status};

use super::Event;
use super::edit::without_names;
use super::game::{self, Deed, Game, ME, RATE, SEED, TEAM};
use super::generate::Sources;

pub(super) fn load(sources: &Sources, has_names: bool) -> Behavior<Game> {
    let mut library = Library::with_files(game::registry(), Files::new());
    for (index, file) in sources.iter().enumerate() {
        let file = if has_names { file.clone() } else { without_names(file) };
        library.add(&format!("{index}.json"), file);
    }
    library.load("0.json").unwrap_or_else(|error| panic!("{error}\n{sources:?}"))
}

pub(super) struct Subject {
    hub: Hub<Game>,
    pub(super) brain: Brain<Game>,
    trace: Option<Trace>,
}

impl Subject {
    pub(super) fn new(behavior: &Behavior<Game>, is_traced: bool) -> Self {
        let mut brain = Brain::new(behavior, ME);
        brain.set_team(TEAM);
        brain.set_seed(SEED);
        Self {
            hub: Hub::new(TickRate::new(RATE).unwrap()),
            brain,
            trace: is_traced.then(Trace::new),
        }
    }

    pub(super) fn tick(&mut self) -> Status {
        self.trace.iter_mut().for_each(Trace::clear);
        self.brain.tick(&mut self.hub.next_turn(&()).traced(self.trace.as_mut()))
    }

    pub(super) fn log(&mut self) -> Vec<Deed> {
        self.hub.drain_commands().map(|(_, deed)| deed).collect()
    }

    pub(super) fn key(&self, name: &str) -> Value {
        let value = self.brain.get(name).or(self.hub.team_value(TEAM, name));
        value.cloned().unwrap_or(0.0.into())
    }

    /// `behavior` has had the event's edit.
    pub(super) fn undergo(&mut self, event: &Event, behavior: &Behavior<Game>) {
        let Self { hub, brain, trace } = self;
        match *event {
            Event::Stop => brain.stop(&mut hub.turn(&()).traced(trace.as_mut())),
            Event::Pause(is_paused) => brain.set_paused(is_paused),
            Event::Interval(ticks) => brain.set_interval(ticks),
            Event::Send { topic, value, delay } => {
                hub.send(Message::new(topic, Audience::Agent(ME)).value(value).delay(delay));
            }
            Event::Clone => (*hub, *brain) = (hub.clone(), brain.clone()),
            Event::Reload(_) => brain.reload(behavior, &mut hub.turn(&()).traced(trace.as_mut())),
            Event::Restore(_) => {
                // One of the two subjects is saved as text, and the other in binary.
                let (loaded, saved) = match trace {
                    Some(_) => stored::unpack(&stored::pack(&(&hub, &brain)).unwrap()).unwrap(),
                    None => {
                        let text = serde_json::to_string(&(&hub, &brain)).unwrap();
                        serde_json::from_str(&text).unwrap()
                    }
                };
                (*hub, *brain) = (loaded, Brain::restore(behavior, &saved));
            }
        }
    }
}
