//! The duel's assets, read and checked once for all seeds.

use wits::ability::Moveset;
use wits::{Behavior, Compass, Error, Fighting, Library, Name, Registry};

use super::fighter::Fight;
use super::settings::{Kind, Mind, Settings};
use crate::Assets;

/// The motions that a viewer has for abilities.
const LOOKS: [&str; 9] =
    ["slash", "backslash", "thrust", "overhead", "sweep", "parry", "block", "dodge", "jump"];

pub(super) struct Kit {
    pub(super) settings: Settings,
    /// By [`Kind`].
    pub(super) movesets: Vec<Moveset>,
    /// By [`Mind`].
    pub(super) behaviors: Vec<Behavior<Fight>>,
}

impl Kit {
    pub(super) fn load(assets: &Assets) -> Result<Self, Error> {
        let mut library = Library::with_files(registry(), assets.files().clone());
        let settings = assets.settings::<Settings>();
        let movesets = Kind::ALL.map(|kind| {
            Moveset::load(
                assets.files(),
                &format!("movesets/{}.json", kind.mind().name()),
                Fight::BUTTONS,
            )
            .and_then(|moveset| check_looks(moveset, kind))
        });
        let behaviors =
            Mind::ALL.map(|mind| library.load(&format!("behaviors/{}.json", mind.name())));
        let errors = movesets
            .iter()
            .map(|it| it.as_ref().err())
            .chain(behaviors.iter().map(|it| it.as_ref().err()));
        Error::all(errors.chain([settings.as_ref().err()]).flatten().cloned())
            .map_or(Ok(()), Err)?;
        Ok(Self {
            settings: settings?,
            movesets: movesets.into_iter().collect::<Result<_, _>>()?,
            behaviors: behaviors.into_iter().collect::<Result<_, _>>()?,
        })
    }

    /// As the query test `compass` takes them.
    pub(super) fn dodges(&self, mind: Mind) -> Name {
        let all =
            self.settings.wits_of(mind).dodges.iter().map(|&it| Compass::ALL[it as usize].name());
        all.collect::<Vec<_>>().join(" ").as_str().into()
    }
}

/// An ability that names no look has its own name for one, whatever that is.
fn check_looks(moveset: Moveset, kind: Kind) -> Result<Moveset, Error> {
    let odd = moveset
        .abilities()
        .iter()
        .find(|it| it.looks != it.name && !LOOKS.contains(&it.looks.as_str()));
    let error = odd.map(|it| Error::unknown("look", it.looks.as_str(), LOOKS));
    error.map_or(Ok(moveset), |it| Err(it.in_file(format!("movesets/{}.json", kind.mind().name()))))
}

fn registry() -> Registry<Fight> {
    let mut registry = Fight::registry();
    registry
        .input("health", |fight, ask| fight.get(ask.me()).map(|it| it.health / it.full_health))
        .about("The share of its health that it has left.");
    registry
        .input("allowed_dodges", |fight, ask| Some(fight.get(ask.me())?.dodges))
        .about("The directions that it dodges in, from its settings.");
    registry
}
