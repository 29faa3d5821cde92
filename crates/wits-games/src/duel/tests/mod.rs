//! Small scenes. The test holds the player's controls, and the enemy stands north of it, at -Z.

mod dodging;
mod fairness;
mod knights;
mod rules;

use wits::ability::Phase;
use wits::{Controls, Fighting, Vec2, Vec3};

use super::arena::Arena;
use super::fighter::{Fight, Fighter};
use super::solid::{Solid, Sort};
use super::{Duel, TITLE};
use crate::{Game, Options};

/// With health for a long fight.
fn sturdy() -> Options {
    Options::default().set("sword_knight.health", 10_000).set("axe_knight.health", 10_000)
}

fn scene(options: &Options, solids: &[Solid], places: &[[f32; 2]], seed: u64) -> Duel {
    let options = options.clone().set("enemies", places.len() - 1);
    let (kit, mut arena) = (TITLE.load(&options).unwrap().kit().unwrap(), Arena::bare(12.0));
    arena.solids.extend(solids);
    let places: Vec<Vec2> = places.iter().map(|&it| it.into()).collect();
    let mut duel = Duel::staged(kit, arena, &places, seed).unwrap();
    duel.set_controls(duel.fight.fighters[0].id, Some(Controls::default())).unwrap();
    duel
}

fn wall(center: [f32; 2], size: [f32; 2]) -> Solid {
    Solid::slab(Sort::Wall, center.into(), Vec2::X, size.into(), 2.4)
}

fn press(button: &str) -> Controls {
    Controls::default().pressing(Fight::BUTTONS.iter().position(|&it| it == button).unwrap() as u32)
}

impl Duel {
    fn player(&self) -> &Fighter {
        &self.fight.fighters[0]
    }

    fn enemy(&self) -> &Fighter {
        &self.fight.fighters[1]
    }

    /// From the player to the enemy.
    fn gap(&self) -> Vec3 {
        self.enemy().frame.position - self.player().frame.position
    }

    fn metric(&self, name: &str) -> f64 {
        self.metrics()[name]
    }

    fn hold(&mut self, place: usize, controls: Controls) {
        self.set_controls(self.fight.fighters[place].id, Some(controls)).unwrap();
    }

    /// Runs with the player's controls held, and locked on. Gives each event as its agent, kind and name.
    fn play(&mut self, controls: Controls, ticks: u32) -> Vec<String> {
        self.hold(0, controls.locked_on(self.enemy().id));
        let mut events = Vec::new();
        for _ in 0..ticks {
            self.step().unwrap();
            events.extend(self.journal.events.iter().map(|(kind, whom, name)| {
                format!("{} {kind} {}", whom.as_deref().unwrap(), name.as_deref().unwrap_or(""))
                    .trim()
                    .to_owned()
            }));
        }
        events
    }

    fn tap(&mut self, controls: Controls, ticks: u32) -> Vec<String> {
        [self.play(controls, 1), self.play(Controls::default(), ticks - 1)].concat()
    }
}

impl Fighter {
    fn is_in(&self, ability: &str, phase: Phase) -> bool {
        self.performer.doing().is_some_and(|it| it.ability.name == ability && it.phase == phase)
    }
}

fn has(events: &[String], event: &str) -> bool {
    events.iter().any(|it| it == event)
}
