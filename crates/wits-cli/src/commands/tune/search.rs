//! CMA-ES over noisy runs.
//!
//! All candidates of a generation play the same seeds, so luck does not rank them, and each generation
//! plays new ones, so nothing is fitted to a few. The best single candidate is mostly the luckiest, so the
//! winner comes from a playoff on further seeds, between the last means and best candidates.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError, RwLock};

use cmaes::{CMAESOptions, DVector, TerminationReason};
use indicatif::ProgressBar;
use rayon::prelude::*;
use wits::Error;
use wits_games::Source;

use super::Flags;
use super::goal::Goal;
use super::parameter::Parameter;
use crate::failure::Failure;
use crate::runs::{Ledger, RunLine, Variant};

/// The first generation's spread, as a share of each range.
const SPREAD: f64 = 0.3;
/// The last two means, the last generation's best, and the best of all.
const FINALISTS: usize = 4;
/// A playoff has so many times the seeds of a generation.
const PLAYOFF_LENGTH: usize = 4;
/// The loss of values that the game refuses together.
const REFUSED: f64 = 1e12;

pub(super) struct Search<'a> {
    flags: &'a Flags,
    source: &'a Source,
    start: &'a Variant,
    parameters: &'a [Parameter],
    goal: &'a Goal,
    ledger: &'a Ledger,
    is_stopped: AtomicBool,
}

/// Some seeds, and how the start does on them.
#[derive(Default)]
struct Round {
    seeds: Vec<u64>,
    base: Vec<RunLine>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        flags: &'a Flags,
        source: &'a Source,
        start: &'a Variant,
        parameters: &'a [Parameter],
        goal: &'a Goal,
        ledger: &'a Ledger,
    ) -> Self {
        Self { flags, source, start, parameters, goal, ledger, is_stopped: AtomicBool::new(false) }
    }

    /// Hansen's default, but no fewer than noise calls for.
    fn population(&self) -> usize {
        let usual = 4 + (3.0 * libm::log(self.parameters.len() as f64)) as usize;
        self.flags.population.map_or(usual.max(8), usize::from)
    }

    /// About how many runs it takes.
    pub(super) fn runs(&self) -> u64 {
        let search = usize::from(self.flags.generations) * (self.population() + 1);
        (search + (FINALISTS + 1) * PLAYOFF_LENGTH) as u64 * u64::from(self.flags.runs)
    }

    /// The winner, which is the start if nothing beats that.
    pub(super) fn run(&self, bar: &ProgressBar) -> Result<Variant, Failure> {
        let mut seeds = std::iter::repeat_with(|| self.flags.seeds.iter()).flatten();
        let mut next_round = |length: usize| {
            let count = (length * usize::from(self.flags.runs)) as u64;
            let seeds: Vec<u64> =
                seeds.by_ref().take(count.min(self.flags.seeds.count()) as usize).collect();
            Ok::<_, Failure>(Round { base: self.play(self.start, &seeds, bar)?, seeds })
        };
        let (round, failure) = (RwLock::new(Round::default()), Mutex::new(None));
        let objective = |place: &DVector<f64>| {
            let round = round.read().unwrap_or_else(PoisonError::into_inner);
            // Beyond a range its end is played, and this leads the search back.
            let stray: f64 = place.iter().map(|at| (at - at.clamp(0.0, 1.0)).powi(2)).sum();
            self.loss(place.as_slice(), &round, bar).map(|loss| loss + stray).unwrap_or_else(
                |first| {
                    failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(first);
                    f64::NAN
                },
            )
        };
        let mean: Vec<f64> = self.parameters.iter().map(Parameter::start).collect();
        let options = CMAESOptions::new(mean, SPREAD).population_size(self.population());
        let built = options.seed(self.flags.seed).build(objective);
        let mut strategy =
            built.map_err(|cause| Error::invalid(format!("cannot search: {cause:?}")))?;

        let mut means: Vec<Vec<f64>> = Vec::new();
        for generation in 1..=self.flags.generations {
            bar.set_message(format!("Generation {generation} of {}", self.flags.generations));
            *round.write().unwrap_or_else(PoisonError::into_inner) = next_round(1)?;
            let end = strategy.next_parallel();
            if let Some(failure) = failure.lock().unwrap_or_else(PoisonError::into_inner).take() {
                return Err(failure);
            }
            means.push(strategy.mean().as_slice().to_vec());
            // Its other reasons to stop take equal losses for the end, and with few seeds those are chance.
            if end.is_some_and(|end| end.reasons.contains(&TerminationReason::PosDefCov)) {
                break;
            }
        }
        bar.set_message("Playoff");
        let best = [strategy.current_best_individual(), strategy.overall_best_individual()];
        let best = best.into_iter().flatten().map(|it| it.point.as_slice().to_vec());
        let mut finalists: Vec<_> = means.into_iter().rev().take(2).chain(best).collect();
        finalists.dedup();
        self.play_off(&finalists, &next_round(PLAYOFF_LENGTH)?, bar)
    }

    fn play_off(
        &self,
        places: &[Vec<f64>],
        round: &Round,
        bar: &ProgressBar,
    ) -> Result<Variant, Failure> {
        let (mut least, mut winner) = (self.goal.loss(&round.base, &round.base), None);
        // On a tie the last mean wins, which has the most runs behind it.
        for place in places {
            let Ok(candidate) = self.candidate(place) else { continue };
            let lines = self.play(&candidate, &round.seeds, bar)?;
            let loss = self.goal.loss(&lines, &round.base);
            if loss < least && self.goal.is_kept(&lines, &round.base) {
                (least, winner) = (loss, Some(place));
            }
        }
        bar.set_message("Checking");
        let (subject, overrides) = match winner {
            Some(place) => self.candidate(place).map(|it| (it.subject, it.overrides))?,
            None => (self.start.subject.clone(), self.start.overrides.clone()),
        };
        Ok(Variant::new(subject, overrides, "after".to_owned())?)
    }

    fn candidate(&self, place: &[f64]) -> Result<Variant, Error> {
        let values =
            self.parameters.iter().zip(place).map(|(it, &at)| (it.key.clone(), it.value_at(at)));
        let values: Vec<_> = values.collect();
        let name: Vec<_> = values.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let overrides = [&self.start.overrides[..], &values].concat();
        Variant::new(self.source.load(&overrides)?, overrides, name.join(" "))
    }

    fn loss(&self, place: &[f64], round: &Round, bar: &ProgressBar) -> Result<f64, Failure> {
        let Ok(candidate) = self.candidate(place) else { return Ok(REFUSED) };
        let loss = self.goal.loss(&self.play(&candidate, &round.seeds, bar)?, &round.base);
        Ok(if loss.is_finite() { loss } else { REFUSED })
    }

    fn play(
        &self,
        variant: &Variant,
        seeds: &[u64],
        bar: &ProgressBar,
    ) -> Result<Vec<RunLine>, Failure> {
        let play =
            |&seed: &u64| self.ledger.run(variant, seed, &self.is_stopped).inspect(|_| bar.inc(1));
        seeds.par_iter().with_max_len(1).map(play).collect()
    }
}
