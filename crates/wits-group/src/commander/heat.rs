//! The influence layers, and how lessons fade.

use wits_core::{Bounds, Error, ErrorKind, Name, Vec3};
use wits_sense::{Blend, Falloff, InfluenceMap, LayerSettings, Region, Stamp};

use super::Commander;
use super::target::{Known, Lesson};

pub(super) const DEATHS: &str = "deaths";
pub(super) const GAINS: &str = "gains";
const FIRE: &str = "fire";
pub(super) const HEAT: &str = "heat";

/// After firing for this many seconds, a target's own record counts as much as its kind's.
const FAIR_TRIAL: f32 = 5.0;
/// After this many kills, a kind is half believed to be deadly.
const FAIR_WARNING: f32 = 2.0;
/// A victim that counts for less is dropped.
const FORGOTTEN: f32 = 0.01;

pub(super) fn blank_map(bounds: Bounds, cell_size: f32) -> Result<InfluenceMap, Error> {
    let mut map = InfluenceMap::new(bounds, cell_size).map_err(|error| match error.kind() {
        ErrorKind::TooLarge => error.with_help("raise the cell_size of the commander's doctrine"),
        _ => error,
    })?;
    for layer in [DEATHS, GAINS, FIRE, HEAT] {
        map.add_layer(layer, LayerSettings::default())?;
    }
    Ok(map)
}

/// The fire of some targets together.
#[derive(Clone, Copy, Default)]
struct Fire {
    kills: f32,
    seconds: f32,
    reach: f32,
}

impl Fire {
    fn of<'a>(targets: impl Iterator<Item = &'a Known>) -> Self {
        targets.fold(Self::default(), |sum, Known { lesson, .. }| Self {
            kills: sum.kills + lesson.kills,
            seconds: sum.seconds + lesson.firing,
            reach: sum.reach.max(lesson.reach),
        })
    }

    fn kills_per_second(self) -> f32 {
        if self.seconds > 0.0 { self.kills / self.seconds } else { 0.0 }
    }
}

impl Commander {
    pub(super) fn mark(&mut self, layer: &str, at: Vec3, troops: f32) -> Result<(), Error> {
        self.is_heat_stale = true;
        self.influence.stamp(layer, &Stamp::new(at, self.doctrine.0.numbers.spread, troops))
    }

    /// Works out the layers that follow from the others and from the lessons.
    pub(super) fn refresh_heat(&mut self) -> Result<(), Error> {
        if !std::mem::take(&mut self.is_heat_stale) {
            return Ok(());
        }
        self.mark_fire()?;
        let numbers = &self.doctrine.0.numbers;
        let parts =
            [(DEATHS, numbers.death_heat), (FIRE, numbers.fire_heat), (GAINS, -numbers.gain_heat)];
        self.influence.combine(HEAT, Blend::Sum, &parts)
    }

    /// Covers each standing killer's reach with its deadliness, where 1 is the average.
    ///
    /// That is a rate, not a count: a tower is no worse for having been met three times.
    fn mark_fire(&mut self) -> Result<(), Error> {
        self.influence.fill(FIRE, Region::Everywhere, 0.0)?;
        let average = Fire::of(self.targets.values()).kills_per_second();
        if average < 1e-6 {
            return Ok(());
        }
        let of_kind = |kind: Name| {
            Fire::of(self.targets.values().filter(|other| other.target.kind == Some(kind)))
        };
        for Known { target, lesson, .. } in self.targets.values().filter(|it| !it.has_fallen) {
            let kind = target.kind.map(of_kind).unwrap_or_default();
            let belief =
                self.doctrine.0.numbers.suspicion * kind.kills / (kind.kills + FAIR_WARNING);
            let suspected = belief * kind.kills_per_second() * FAIR_TRIAL;
            let rate = (lesson.kills + suspected) / (lesson.firing + FAIR_TRIAL);
            if rate > 0.0 {
                // Outlines are drawn through the edge of the stamp, so it is a cell wider.
                let margin = self.doctrine.0.numbers.margin + self.influence.grid().cell_size();
                let reach = lesson.reach.max(kind.reach) + margin;
                let stamp = Stamp::new(target.footprint.center(), reach, rate / average);
                self.influence.stamp(FIRE, &stamp.falloff(Falloff::Constant))?;
            }
        }
        Ok(())
    }

    /// Makes every lesson one assault older.
    pub(super) fn fade(&mut self) -> Result<(), Error> {
        let half_life = self.doctrine.0.numbers.half_life;
        let kept = libm::exp2f(-1.0 / half_life);
        for Known { lesson, .. } in self.targets.values_mut() {
            let Lesson { gained, lost, kills, firing, victims, .. } = lesson;
            [gained, lost, kills, firing].into_iter().for_each(|amount| *amount *= kept);
            victims.iter_mut().for_each(|victim| victim.weight *= kept);
            victims.retain(|victim| victim.weight >= FORGOTTEN);
        }
        self.is_heat_stale = true;
        [DEATHS, GAINS]
            .into_iter()
            .try_for_each(|layer| self.influence.decay(layer, half_life, 1.0))
    }

    /// Drops every lesson. What it can see now, the targets and their damage, stays.
    pub(super) fn forget(&mut self) -> Result<(), Error> {
        self.targets.values_mut().for_each(|known| known.lesson = Lesson::default());
        self.is_heat_stale = true;
        let clear = |layer| self.influence.fill(layer, Region::Everywhere, 0.0);
        [DEATHS, GAINS].into_iter().try_for_each(clear)
    }
}
