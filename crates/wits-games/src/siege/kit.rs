//! The siege's assets, read and checked once for all seeds.

use std::f32::consts::PI;
use std::sync::Arc;

use wits::{Agent, Behavior, Doctrine, Error, Formation, Library, Senses, Vec3};

use super::arrows::EYE;
use super::battle::Battle;
use super::conduct;
use super::settings::Settings;
use super::troop::TroopKind;
use crate::Assets;

/// The radius of every troop's body.
pub(super) const BODY_RADIUS: f32 = 0.4;
/// The most attackers in one wave.
const LARGEST_WAVE: u32 = 50_000;
/// The narrowest that the yard between the rings may turn out.
const LEAST_YARD: f32 = 4.0;

pub(super) struct Kit {
    pub(super) settings: Arc<Settings>,
    pub(super) doctrine: Doctrine,
    pub(super) formation: Formation,
    /// By [`TroopKind`].
    behaviors: Vec<Behavior<Battle>>,
}

impl Kit {
    pub(super) fn load(assets: &Assets) -> Result<Self, Error> {
        let settings: Settings = assets.settings()?;
        let mut library = Library::with_files(conduct::registry(), assets.files().clone());
        let behaviors = TroopKind::ALL.map(|kind| library.load(&settings.arms(kind).behavior));
        let doctrine = Doctrine::load(assets.files(), "commander.json");
        let formation = Formation::load(assets.files(), "formation.json");

        let mut faults = misfits(&settings, assets);
        faults.extend(formation.iter().flat_map(|formation| unknown_roles(formation, assets)));
        let unread = behaviors.iter().map(|behavior| behavior.as_ref().err());
        for fault in unread.chain([doctrine.as_ref().err(), formation.as_ref().err()]).flatten() {
            faults.extend(fault.faults());
        }
        // Several kinds of troop share a file.
        let mut told = std::collections::BTreeSet::new();
        faults.retain(|fault| told.insert(fault.to_string()));
        Error::all(faults).map_or(Ok(()), Err)?;

        Ok(Self {
            doctrine: doctrine?
                .with("learning", settings.learning)?
                .with("interval", settings.interval)?,
            formation: formation?,
            behaviors: behaviors.into_iter().collect::<Result<_, _>>()?,
            settings: Arc::new(settings),
        })
    }

    /// The body, senses and brain of a troop.
    pub(super) fn agent(&self, kind: TroopKind, position: Vec3) -> Agent {
        Agent::at(position)
            .team(if kind.is_attacker() { "attackers" } else { "defenders" })
            .speed(self.settings.arms(kind).speed)
            .senses(self.senses(kind))
            .behavior(self.behavior(kind))
            .think_every(self.settings.troops.think_interval)
    }

    pub(super) fn behavior(&self, kind: TroopKind) -> &Behavior<Battle> {
        &self.behaviors[kind as usize]
    }

    pub(super) fn senses(&self, kind: TroopKind) -> Senses {
        /// Troops act on what they see, so they need hardly any memory.
        const MEMORY: f32 = 1.0;
        let (troops, arms) = (&self.settings.troops, self.settings.arms(kind));
        let mut senses = Senses::default();
        (senses.sight_range, senses.lose_sight_range) = (arms.sight, Some(arms.sight));
        (senses.field_of_view, senses.memory_time) = (360.0, MEMORY);
        (senses.notice_time, senses.reaction_time) = (0.0, troops.reaction_time);
        (senses.muffling, senses.notices_neutrals) = (troops.muffling, false);
        senses.hearing = if kind == TroopKind::Defender { 1.0 } else { 0.0 };
        senses.look_interval = troops.look_interval;
        let platform =
            if kind == TroopKind::Crew { self.settings.structures.tower.height } else { 0.0 };
        senses.eye_height = platform + EYE;
        senses
    }
}

fn unknown_roles(formation: &Formation, assets: &Assets) -> Vec<Error> {
    let known = [TroopKind::Melee, TroopKind::Ranged].map(TroopKind::name);
    let roles = formation.roles().iter().map(|role| role.as_str());
    let fault = |role| assets.blame("formation.roles", Error::unknown("role", role, known));
    roles.filter(|role| !known.contains(role)).map(fault).collect()
}

/// The faults that lie between settings.
fn misfits(settings: &Settings, assets: &Assets) -> Vec<Error> {
    let mut faults = Vec::new();
    let mut fault =
        |key: &str, message: String| faults.push(assets.blame(key, Error::invalid(message)));
    if settings.wave_size() > LARGEST_WAVE {
        let size = settings.wave_size();
        fault(
            "squad_size",
            format!("a wave would have {size} troops, but the most is {LARGEST_WAVE}"),
        );
    }
    let plan = &settings.fortress;
    for (name, ring) in [("outer", &plan.outer), ("inner", &plan.inner)] {
        let [least, most] = ring.corners;
        if least > most {
            let key = format!("fortress.{name}.corners");
            fault(&key, format!("the least, {least}, is above the most, {most}"));
        }
    }
    let widest_side = PI * (1.0 + 2.0 * plan.irregularity) / plan.outer.corners[0] as f32;
    let nearest_share = (1.0 - plan.irregularity) * libm::cosf(widest_side);
    let least = (plan.inner.radius * (1.0 + plan.irregularity) + LEAST_YARD) / nearest_share;
    if plan.outer.radius < least {
        let message =
            format!("the rings could touch; the outer radius must be {} or more", least.ceil());
        fault("fortress.outer.radius", message);
    }
    faults
}
