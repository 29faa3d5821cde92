//! The dogfight's assets, read and checked once for all seeds.

use wits::flight::{Airframe, Gun, Maneuver, MissileType, Skill};
use wits::{Behavior, Error, Library, Vec3};

use super::limbs::Skeleton;
use super::settings::{Class, Settings, Type};
use super::ship::Side;
use super::sky::{self, Sky};
use crate::Assets;

pub(super) struct Kit {
    pub(super) settings: Settings,
    /// By [`Class`].
    models: Vec<Model>,
    /// The player's.
    pub(super) behavior: Behavior<Sky>,
    pub(super) missiles: [MissileType; 2],
}

/// One type of ship, as the library takes it.
pub(super) struct Model {
    pub(super) frame: Airframe,
    pub(super) gun: Option<Gun>,
    pub(super) skeleton: Skeleton,
    /// The enemy's.
    pub(super) behavior: Behavior<Sky>,
    skill: Skill,
}

impl Kit {
    pub(super) fn load(assets: &Assets) -> Result<Self, Error> {
        let settings: Settings = assets.settings()?;
        let (mut library, mut faults) =
            (Library::with_files(sky::registry(), assets.files().clone()), Vec::new());
        let mut lacking = |key: String, skill: Skill, names: &[String]| {
            let named =
                names.iter().map(|name| Maneuver::named(name).map_err(|it| assets.blame(&key, it)));
            named
                .filter_map(|it| it.map_err(|fault| faults.push(fault)).ok())
                .fold(skill, Skill::without)
        };
        let skills = settings.levels().map(|(name, level)| {
            let mut skill = Skill::default();
            (skill.aim_error, skill.agility) = (level.aim_error, level.agility);
            (skill.foresight, skill.reaction) = (level.foresight, level.reaction);
            let skill =
                if level.flies_into_sights { skill } else { skill.without(Maneuver::EnterSights) };
            lacking(format!("difficulties.{name}.without"), skill, &level.without)
        });
        let models = Class::ALL.map(|class| {
            let (kind, skill) = (settings.of(class), skills[settings.difficulty as usize]);
            let skill = lacking(format!("ships.{}.without", class.name()), skill, &kind.without);
            let gun = (kind.damage > 0.0).then(|| Gun::new(kind.shot_speed, kind.range));
            let skeleton = Skeleton::new(&kind.limbs, kind.radius);
            Ok(Model {
                frame: airframe(kind),
                gun,
                skeleton,
                behavior: library.load(&kind.behavior)?,
                skill,
            })
        });
        let flyers = ["ace", "straight", "weaving"]
            .map(|name| library.load(&format!("behaviors/{name}.json")));
        let unread = models
            .iter()
            .map(|it: &Result<Model, Error>| it.as_ref().err())
            .chain(flyers.iter().map(|it| it.as_ref().err()));
        faults.extend(unread.flatten().cloned());
        Error::all(faults).map_or(Ok(()), Err)?;

        let missiles = [0, 1].map(|rack| {
            let (written, mut kind) = (settings.missile(rack), MissileType::default());
            (kind.speed, kind.acceleration, kind.turn_rate) =
                (written.speed, written.acceleration, written.turn_rate);
            (kind.life, kind.reach) = (written.life, written.reach);
            kind
        });
        let behavior = flyers[settings.player as usize].clone()?;
        Ok(Self {
            models: models.into_iter().collect::<Result<_, _>>()?,
            behavior,
            missiles,
            settings,
        })
    }

    pub(super) fn model(&self, class: Class) -> &Model {
        &self.models[class as usize]
    }

    /// The difficulty is the enemy's alone.
    pub(super) fn skill(&self, side: Side, class: Class) -> Skill {
        if side == Side::Enemy { self.model(class).skill } else { Skill::default() }
    }

    pub(super) fn behavior(&self, side: Side, class: Class) -> &Behavior<Sky> {
        if side == Side::Enemy { &self.model(class).behavior } else { &self.behavior }
    }
}

fn airframe(kind: &Type) -> Airframe {
    let mut frame = Airframe::default();
    (frame.mass, frame.speed, frame.radius) = (1e3 * kind.mass, kind.speed, kind.radius);
    frame.thrust = 1e3 * Vec3::new(kind.side_thrust, kind.side_thrust, kind.thrust);
    frame.reverse_thrust = 1e3 * kind.side_thrust;
    (frame.turn_rate, frame.turn_acceleration) =
        (Vec3::new(1.0, 1.0, 1.5) * kind.turn_rate, 5.0 * kind.turn_rate);
    frame
}
