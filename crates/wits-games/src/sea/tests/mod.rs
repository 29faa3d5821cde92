//! Small scenes on a wide sea, where nothing happens unless it is summoned.

mod crews;
mod hunters;
mod kraken;
mod skeletons;

use wits::sea::{Vessel, Waters};
use wits::{AgentId, Controls, Vec3};

use super::hulls::Class;
use super::person::{Home, Kind, Person};
use super::ship::Ship;
use super::{RATE, TITLE, Voyage, bearing};
use crate::{Game, Options};

fn options() -> Options {
    let map =
        Options::default().set("map", r#"{"size": 6000, "islands": 1, "outposts": 1, "rocks": 0}"#);
    let names = ["shark", "megalodon", "kraken", "skeleton_ship", "site_guard"];
    names.into_iter().fold(map.set("crews", 1), |all, name| triggered(all, name, "summoned"))
}

fn triggered(options: Options, encounter: &str, trigger: &str) -> Options {
    options.set(&format!("director.encounters.{encounter}.triggers"), format!("[{trigger:?}]"))
}

/// With one variant far likelier than any other.
fn favoring(options: Options, encounter: &str, variant: &str) -> Options {
    options.set(&format!("director.encounters.{encounter}.variants.{variant}.weight"), 1e9)
}

/// Each crew's ship lies in open water, 600 m from the last, and faces -Z.
fn scene(options: &Options, seed: u64) -> Voyage {
    let mut voyage = Voyage::deserted(TITLE.load(options).unwrap().kit().unwrap(), seed).unwrap();
    let mut places = (0..16u8).map(|it| bearing(f32::from(it) / 16.0) * 1200.0);
    let open = places.find(|&it| voyage.sea.map.chart.clearance(it, 900.0) >= 900.0).unwrap();
    for crew in 0..voyage.sea.crews.len() {
        let vessel = Vessel::new(open + Vec3::X * 600.0 * crew as f32, Vec3::NEG_Z);
        voyage.put_to_sea(crew, Class::Sloop, vessel).unwrap();
    }
    voyage
}

/// A logged event: its second, its kind, and the names of whom it concerns.
type Told = (f32, &'static str, String, String);

impl Voyage {
    fn run(&mut self, seconds: f32) -> Vec<Told> {
        self.watch(seconds, |_| {})
    }

    fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Self)) -> Vec<Told> {
        let mut told = Vec::new();
        for _ in 0..super::ticks(seconds) {
            self.step().unwrap();
            let (time, name) = (self.sea.tick as f32 / RATE as f32, |it: &Option<String>| {
                it.clone().unwrap_or_default()
            });
            told.extend(
                self.journal
                    .events
                    .iter()
                    .map(|(kind, whom, other)| (time, *kind, name(whom), name(other))),
            );
            look(self);
        }
        told
    }

    fn sailor(&self, rank: u32) -> AgentId {
        self.sea.people.iter().find(|it| it.home == Home::Crew(0, rank)).unwrap().id
    }

    fn first(&self, kind: Kind) -> AgentId {
        self.sea.people.iter().find(|it| it.kind == kind).unwrap().id
    }

    fn person(&mut self, id: AgentId) -> &mut Person {
        let place = self.sea.place_of(id).unwrap();
        &mut self.sea.people[place]
    }

    fn own(&mut self) -> &mut Ship {
        &mut self.sea.ships[0]
    }

    fn hold(&mut self, id: AgentId, controls: Controls) {
        self.set_controls(id, Some(controls)).unwrap();
    }

    /// Has the test hold every sailor, doing nothing.
    fn idle(mut self) -> Self {
        let sailors: Vec<_> =
            self.sea.people.iter().filter(|it| it.kind == Kind::Sailor).map(|it| it.id).collect();
        sailors.into_iter().for_each(|id| self.hold(id, Controls::default()));
        self
    }

    fn summon(&mut self, encounter: &str, offset: Vec3) {
        let place = self.own().vessel.position + offset;
        self.sea.director.summon(encounter, place).unwrap();
    }

    /// Keeps the crews and their ships from harm.
    fn mend_all(&mut self) {
        for ship in self.sea.ships.iter_mut().filter(|ship| ship.encounter().is_none()) {
            (ship.flood, ship.holes) = (0.0, vec![false; ship.holes.len()]);
        }
        self.sea
            .people
            .iter_mut()
            .filter(|it| it.kind == Kind::Sailor)
            .for_each(|it| it.health = 100.0);
    }

    fn metric(&self, name: &str) -> f64 {
        self.metrics()[name]
    }
}

fn of<'a>(told: &'a [Told], kind: &'a str) -> impl Iterator<Item = &'a Told> + Clone {
    told.iter().filter(move |it| it.1 == kind)
}

fn pressing(button: u32) -> Controls {
    Controls::default().pressing(button)
}
