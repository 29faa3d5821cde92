//! The kinds of ground in one bake, as small numbers.

use wits_core::{Error, nearest_name};

use super::settings::BakeSettings;
use crate::ground::Ground;
use crate::level::Part;

/// The number of ground that nobody walks on. It is the highest, so it wins where surfaces tie.
pub(crate) const BLOCKED: u16 = u16::MAX;

pub(crate) struct Palette<'a> {
    settings: &'a BakeSettings,
    /// Plain ground, then the settings' materials in order.
    grounds: Vec<Ground>,
}

impl<'a> Palette<'a> {
    pub(crate) fn new(settings: &'a BakeSettings) -> Self {
        let marked = (settings.materials.iter()).map(|(name, material)| {
            Ground::new(Some(material.kind.as_ref().unwrap_or(name)), material.cost)
        });
        Self { settings, grounds: std::iter::once(Ground::PLAIN).chain(marked).collect() }
    }

    /// Refuses settings for a material that is not among `present`, which is most often a typo.
    pub(crate) fn check(&self, present: &[&str]) -> Result<(), Error> {
        if self.grounds.len() >= usize::from(BLOCKED) {
            return Err(Error::invalid("at most 65,533 materials can mark ground"));
        }
        let Some(name) =
            self.settings.materials.keys().find(|name| !present.contains(&name.as_str()))
        else {
            return Ok(());
        };
        let help = match nearest_name(name, present.iter().copied()) {
            Some(nearest) => format!("did you mean {nearest:?}?"),
            None if present.is_empty() => "the level names no materials at all".to_owned(),
            None => format!("its materials are {}", present.join(", ")),
        };
        Err(Error::invalid(format!("the level has no material {name:?}")).with_help(help))
    }

    pub(crate) fn number(&self, material: &str) -> u16 {
        match (1..).zip(&self.settings.materials).find(|(_, (name, _))| *name == material) {
            Some((number, (_, material))) if material.walkable => number,
            Some(_) => BLOCKED,
            None => 0,
        }
    }

    /// The number of each of a part's triangles.
    pub(crate) fn numbers(&self, part: &Part) -> impl Fn(usize) -> u16 {
        let numbers: Vec<_> = part.material_names().iter().map(|name| self.number(name)).collect();
        move |triangle| part.material_index(triangle).map_or(0, |material| numbers[material])
    }

    pub(crate) fn ground(&self, number: u16) -> &Ground {
        &self.grounds[usize::from(number)]
    }
}
