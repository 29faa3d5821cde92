//! The sea's assets, read and checked once for all seeds.

use std::sync::OnceLock;

use wits::sea::Rig;
use wits::{AgentId, Behavior, Brain, Error, Library, Name, Repertoire, Value};

use super::encounters::{FACTS, Sort};
use super::hulls::{Class, Layout};
use super::kraken::RING;
use super::person::Kind;
use super::settings::{Settings, ShipType};
use super::state::Sea;
use super::words;
use crate::Assets;

/// The keys of a variant that are the game's own. The others are its behavior's.
pub(super) const COLOR: &str = "color";
pub(super) const HULL: &str = "hull";

pub(super) struct Kit {
    pub(super) settings: Settings,
    pub(super) repertoire: Repertoire,
    /// By [`Kind`], then by [`Sort`], and last the tentacle's.
    pub(super) behaviors: Vec<Behavior<Sea>>,
    layouts: &'static [Layout],
}

impl Kit {
    pub(super) fn load(assets: &Assets) -> Result<Self, Error> {
        static LAYOUTS: OnceLock<Result<Vec<Layout>, Error>> = OnceLock::new();
        let mut library = Library::with_files(words::registry(), assets.files().clone());
        let names = Kind::ALL
            .map(Kind::name)
            .into_iter()
            .chain(Sort::ALL.map(Sort::mind))
            .chain(["tentacle"]);
        let behaviors: Vec<_> =
            names.map(|name| library.load(&format!("behaviors/{name}.json"))).collect();
        let (settings, repertoire) =
            (assets.settings(), Repertoire::load(assets.files(), "director.json", &FACTS));
        let errors = behaviors
            .iter()
            .map(|it| it.as_ref().err())
            .chain([settings.as_ref().err(), repertoire.as_ref().err()]);
        Error::all(errors.flatten().cloned()).map_or(Ok(()), Err)?;

        let layouts = LAYOUTS.get_or_init(|| Class::ALL.into_iter().map(Class::layout).collect());
        let kit = Self {
            settings: settings?,
            repertoire: repertoire?,
            behaviors: behaviors.into_iter().collect::<Result<_, _>>()?,
            layouts: layouts.as_ref().map_err(Error::clone)?,
        };
        Error::all(kit.misfits(assets)).map_or(Ok(kit), Err)
    }

    fn misfits(&self, assets: &Assets) -> Vec<Error> {
        let mut faults = Vec::new();
        let farthest = RING[1] + self.layout(Class::Galleon).length;
        for (name, weapon) in [("pistol", self.settings.pistol), ("cannon", self.settings.cannon)] {
            let message = format!(
                "the range is {}, but the kraken's tentacles rise up to {farthest} m from a deck",
                weapon.range
            );
            faults.extend(
                (weapon.range < farthest)
                    .then(|| assets.blame(&format!("{name}.range"), Error::invalid(message))),
            );
        }
        for ([name, kind, variant], keys) in self.repertoire.variants() {
            let Some(sort) = Sort::named(kind) else {
                let error = Error::unknown("type", kind.as_str(), Sort::ALL.map(Sort::name));
                faults.push(assets.blame(&format!("director.encounters.{name}.type"), error));
                continue;
            };
            for key in keys.chunks(1) {
                let path =
                    format!("director.encounters.{name}.variants.{variant}.keys.{}", key[0].0);
                let checked = self
                    .brain(sort, AgentId::from_bits(0), key)
                    .and(class_of(key))
                    .and(color_of(key));
                faults.extend(checked.err().map(|error| assets.blame(&path, error)));
            }
        }
        faults
    }

    pub(super) fn layout(&self, class: Class) -> &'static Layout {
        &self.layouts[class as usize]
    }

    pub(super) fn ship_type(&self, class: Class) -> &ShipType {
        [&self.settings.sloop, &self.settings.galleon][class as usize]
    }

    pub(super) fn rig(&self, class: Class) -> Rig {
        let (mut rig, layout, written) =
            (Rig::default(), self.layout(class), self.ship_type(class));
        (rig.length, rig.beam, rig.speed, rig.turn_rate) =
            (layout.length, layout.beam, written.speed, written.turn_rate);
        rig
    }

    pub(super) fn brain(
        &self,
        sort: Sort,
        id: AgentId,
        keys: &[(Name, Value)],
    ) -> Result<Brain<Sea>, Error> {
        let mut brain = Brain::new(&self.behaviors[Kind::ALL.len() + sort as usize], id);
        let mut own = keys.iter().filter(|(key, _)| *key != COLOR && *key != HULL);
        own.try_for_each(|(key, value)| brain.set(key.as_str(), value.clone()))?;
        Ok(brain)
    }

    pub(super) fn tentacle_brain(&self, id: AgentId) -> Brain<Sea> {
        Brain::new(&self.behaviors[Kind::ALL.len() + Sort::ALL.len()], id)
    }
}

pub(super) fn class_of(keys: &[(Name, Value)]) -> Result<Class, Error> {
    let Some((_, value)) = keys.iter().find(|(key, _)| *key == HULL) else {
        return Ok(Class::Sloop);
    };
    let class = Class::ALL.into_iter().find(|class| *value == class.name().into());
    class.ok_or_else(|| {
        Error::unknown("hull", value.to_string().trim_matches('"'), Class::ALL.map(Class::name))
    })
}

pub(super) fn color_of(keys: &[(Name, Value)]) -> Result<[u8; 3], Error> {
    let Some((_, value)) = keys.iter().find(|(key, _)| *key == COLOR) else {
        return Ok([96, 108, 120]);
    };
    let parts = value
        .point()
        .map(|it| it.to_array())
        .filter(|it| it.iter().all(|part| (0.0..=255.0).contains(part)));
    parts
        .map(|it| it.map(|part| part as u8))
        .ok_or_else(|| Error::invalid("a color is three numbers from 0 to 255"))
}
