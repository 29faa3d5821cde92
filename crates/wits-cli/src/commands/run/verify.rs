//! `--verify`: a run that is restored must go on exactly as it did the first time.

use serde::Serialize;
use wits::scenario::{Run, Scenario};

use crate::failure::Failure;

/// The ticks from one snapshot to the next.
const INTERVAL: usize = 60;
/// Loading a save of a large level is slow, so after this many they come ever further apart.
const STEADY_SAVES: u32 = 32;

pub(super) struct Verifier<'a> {
    scenario: &'a Scenario,
    snapshot: Run,
    /// The hash at the snapshot, and after each tick since.
    hashes: Vec<u64>,
    verified: Verified,
}

/// How many replays agreed with the run.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Verified {
    pub(super) snapshots: u32,
    pub(super) saves: u32,
}

impl<'a> Verifier<'a> {
    pub(super) fn new(scenario: &'a Scenario, run: &Run) -> Self {
        Self {
            scenario,
            snapshot: run.clone(),
            hashes: vec![run.state_hash()],
            verified: Verified::default(),
        }
    }

    /// Call it after every tick.
    pub(super) fn follow(&mut self, run: &Run) -> Result<(), Failure> {
        if self.hashes.len() == INTERVAL {
            self.hashes.push(run.state_hash());
            self.replay()?;
            self.snapshot = run.clone();
            self.hashes.clear();
        }
        self.hashes.push(run.state_hash());
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Verified, Failure> {
        self.replay()?;
        Ok(self.verified)
    }

    fn replay(&mut self) -> Result<(), Failure> {
        compare(self.snapshot.clone(), &self.hashes, "snapshot")?;
        self.verified.snapshots += 1;
        if self.verified.snapshots <= STEADY_SAVES || self.verified.snapshots.is_power_of_two() {
            let loaded = self.snapshot.to_bytes().and_then(|save| self.scenario.resume(&save));
            let loaded = loaded.map_err(|error| {
                Failure::Check(format!("--verify failed: a save does not load: {error}"))
            })?;
            compare(loaded, &self.hashes, "save")?;
            self.verified.saves += 1;
        }
        Ok(())
    }
}

fn compare(mut replay: Run, hashes: &[u64], source: &str) -> Result<(), Failure> {
    let start = replay.world().tick();
    let failure = |what: String| {
        Failure::Check(format!(
            "--verify failed: the replay from a {source} of tick {start} {what}"
        ))
    };
    for (tick, &expected) in (start..).zip(hashes) {
        if tick > start {
            replay.step().map_err(|error| failure(format!("stops at tick {tick}: {error}")))?;
        }
        let found = replay.state_hash();
        if found != expected {
            return Err(failure(format!(
                "has the hash {found:016x} at tick {tick}, but the run had {expected:016x}"
            )));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::process::ExitCode;

    use wits::scenario::ScenarioOptions;

    use super::*;
    use crate::embedded;

    #[test]
    fn a_run_that_strays_from_its_snapshot_fails_with_status_1() {
        let scenario = embedded::ALL[0].load(&ScenarioOptions::default()).unwrap();
        let mut run = scenario.start(0).unwrap();
        let mut verifier = Verifier::new(&scenario, &run);
        run.step().unwrap();
        assert!(verifier.follow(&run).is_ok());
        run.step().unwrap();
        run.step().unwrap();
        assert!(verifier.follow(&run).is_ok());

        let Err(failure) = verifier.finish() else { panic!("the extra step went unnoticed") };
        assert!(matches!(&failure, Failure::Check(message) if message.contains("at tick 2,")));
        assert_eq!(failure.report(), ExitCode::from(1));
    }
}
