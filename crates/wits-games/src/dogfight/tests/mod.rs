//! Small scenes in an empty field.

mod enemies;
mod physics;
mod weapons;

use wits::flight::{CLUTCH, Craft};
use wits::{AgentId, Controls, Random, Vec3};

use super::field::Shape;
use super::physics::Body;
use super::settings::Class;
use super::ship::{Ship, Side};
use super::{Dogfight, TITLE};
use crate::{Game, Options};

fn options() -> Options {
    Options::default()
        .set("field.asteroids", 0)
        .set("difficulty", "nightmare")
        .set("ships.fighter.orbitals", 0)
}

fn scene(options: &Options, seed: u64) -> Dogfight {
    Dogfight::empty(TITLE.load(options).unwrap().kit().unwrap(), seed)
}

fn coasting() -> Controls {
    Controls::default().pressing(CLUTCH)
}

impl Dogfight {
    /// It faces -Z. The test holds the player's fighter, with the clutch in.
    fn put(&mut self, class: Class, position: [f32; 3]) -> AgentId {
        let side = if class == Class::Fighter { Side::Player } else { Side::Enemy };
        let id = self.add_ship(side, class, Craft::at(position.into())).unwrap();
        self.set_controls(id, (side == Side::Player).then(coasting)).unwrap();
        id
    }

    fn put_held(&mut self, class: Class, position: [f32; 3]) -> AgentId {
        let id = self.put(class, position);
        self.hold(id, coasting());
        id
    }

    fn put_rock(&mut self, position: [f32; 3], radius: f32, spin: Vec3) -> Body {
        let mut craft = Craft::at(position.into());
        craft.spin = spin;
        self.sky.field.add_rock(
            &mut self.physics,
            &craft,
            &Shape::new(radius, &mut Random::new(1)),
            3,
        );
        self.sky.field.rocks.last().unwrap().body
    }

    fn hold(&mut self, id: AgentId, controls: Controls) {
        self.set_controls(id, Some(controls)).unwrap();
    }

    fn get(&mut self, id: AgentId) -> &mut Ship {
        let place = self.sky.place_of(id).unwrap();
        &mut self.sky.ships[place]
    }

    /// Gives the kind of each event.
    fn run(&mut self, ticks: u32) -> Vec<&'static str> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            self.step().unwrap();
            events.extend(self.journal.events.iter().map(|it| it.0));
        }
        events
    }

    fn metric(&self, name: &str) -> f64 {
        self.metrics()[name]
    }
}
