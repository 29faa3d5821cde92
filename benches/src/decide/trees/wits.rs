//! The agents in Wits: the game's inputs and actions, and a brain for each.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use wits_core::{AgentId, TickRate};
use wits_decide::{Act, Action, Behavior, Brain, Host, Hub, Library, Registry, Status};

use super::Agents;
use super::game::{Deed, Game, Progress, TICKS_PER_SECOND};

impl Host for Game {
    type Context<'a> = Game;
    type Command = Deed;
}

pub struct Brains {
    hub: Hub<Game>,
    brains: Vec<Brain<Game>>,
}

impl Brains {
    /// A hub whose list of commands has room for a tick's, as the peer's list is given too.
    pub fn hub(agents: usize) -> Result<Hub<Game>> {
        let (mut hub, game) = (Hub::new(TickRate::new(TICKS_PER_SECOND)?), Game::new(1));
        let mut brain = Brain::new(&load(r#"{"do": "shout"}"#)?, AgentId::from_bits(0));
        for _ in 0..4 * agents {
            brain.tick(&mut hub.turn(&game));
        }
        hub.drain_commands().for_each(drop);
        Ok(hub)
    }

    pub fn new(behavior: &Behavior<Game>, hub: Hub<Game>, agents: usize) -> Self {
        let brain = |agent| Brain::new(behavior, AgentId::from_bits(agent));
        Self { hub, brains: (0..agents as u64).map(brain).collect() }
    }
}

impl Agents for Brains {
    fn think(&mut self, game: &Game) {
        let mut turn = self.hub.next_turn(game);
        for brain in &mut self.brains {
            brain.tick(&mut turn);
        }
    }

    fn commands(&mut self) -> impl Iterator<Item = (AgentId, Deed)> {
        self.hub.drain_commands()
    }
}

pub fn load(json: &str) -> Result<Behavior<Game>> {
    let mut registry = Registry::<Game>::new();
    registry.input("health", |game, ask| game.body(ask.me()).health);
    registry.input("enemy_distance", |game, ask| game.body(ask.me()).enemy_distance);
    registry.input("sees_enemy", |game, ask| game.body(ask.me()).sees_enemy);
    registry.input("hears_noise", |game, ask| game.body(ask.me()).hears_noise);
    registry.input("has_arrows", |game, ask| game.body(ask.me()).arrows > 0);

    // Each action is a function or a type of its own, as it would be in a game.
    macro_rules! stateless {
        ($($name:literal $deed:ident),*) => {$(
            registry.action_fn($name, |game, act| perform(Deed::$deed, &mut 0, game, act));
        )*};
    }
    macro_rules! counting {
        ($($name:literal $deed:ident),*) => {$(
            #[derive(Clone, Default, Serialize, Deserialize)]
            struct $deed(u32);
            impl Action<Game> for $deed {
                fn tick(&mut self, game: &Game, act: &mut Act<Game>) -> Status {
                    perform(Deed::$deed, &mut self.0, game, act)
                }
            }
            registry.action::<$deed>($name);
        )*};
    }
    stateless!("pick_spot" PickSpot, "shout" Shout, "shoot" Shoot);
    stateless!("walk" Walk, "run" Run, "close_in" CloseIn);
    stateless!("flee" Flee, "bite" Bite, "growl" Growl, "stalk" Stalk);
    stateless!("listen" Listen, "rest" Rest, "graze" Graze);
    counting!("drink" Drink, "swing" Swing, "aim" Aim);
    counting!("look_around" LookAround, "chop" Chop, "lift" Lift);
    Ok(Library::new(registry).parse("tree", json)?)
}

#[inline(always)]
fn perform(deed: Deed, ticks: &mut u32, game: &Game, act: &mut Act<Game>) -> Status {
    let status = match deed.tick(game.body(act.me()), ticks) {
        Progress::Arrived => return Status::Succeeded,
        Progress::Last => Status::Succeeded,
        Progress::Going => Status::Running,
    };
    act.command(deed);
    status
}
