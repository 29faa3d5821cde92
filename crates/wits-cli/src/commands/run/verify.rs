//! `--verify`: a run that is restored must go on exactly as it did the first time.

use wits::scenario::Scenario;

use crate::failure::Failure;
use crate::runs::{Session, Verified};

/// The ticks from one snapshot to the next.
const INTERVAL: usize = 60;
/// Loading a save of a large level is slow, so after this many they come ever further apart.
const STEADY_SAVES: u32 = 32;

pub(super) struct Verifier<'a> {
    /// What loads the run's saves. A game has none.
    scenario: Option<&'a Scenario>,
    snapshot: Session,
    /// The hash at the snapshot, and after each tick since.
    hashes: Vec<u64>,
    verified: Verified,
}

impl<'a> Verifier<'a> {
    pub(super) fn new(scenario: Option<&'a Scenario>, session: &Session) -> Self {
        Self {
            scenario,
            snapshot: session.snapshot(),
            hashes: vec![session.state_hash()],
            verified: Verified::default(),
        }
    }

    /// Call it after every tick.
    pub(super) fn follow(&mut self, session: &Session) -> Result<(), Failure> {
        self.hashes.push(session.state_hash());
        if self.hashes.len() > INTERVAL { self.start_anew(session) } else { Ok(()) }
    }

    /// Checks the ticks so far, and takes the next snapshot. Call it after a player's orders too,
    /// which a replay knows nothing of.
    pub(super) fn start_anew(&mut self, session: &Session) -> Result<(), Failure> {
        self.replay()?;
        (self.snapshot, self.hashes) = (session.snapshot(), vec![session.state_hash()]);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Verified, Failure> {
        self.replay()?;
        Ok(self.verified)
    }

    fn replay(&mut self) -> Result<(), Failure> {
        compare(self.snapshot.snapshot(), &self.hashes, "snapshot")?;
        self.verified.snapshots += 1;
        let Some((scenario, run)) = self.scenario.zip(self.snapshot.scenario()) else {
            return Ok(());
        };
        if self.verified.snapshots <= STEADY_SAVES || self.verified.snapshots.is_power_of_two() {
            let loaded = run.to_bytes().and_then(|save| scenario.resume(&save));
            let loaded = loaded.map_err(|error| {
                Failure::Check(format!("--verify failed: a save does not load: {error}"))
            })?;
            compare(Session::Scenario(Box::new(loaded)), &self.hashes, "save")?;
            self.verified.saves += 1;
        }
        Ok(())
    }
}

fn compare(mut replay: Session, hashes: &[u64], source: &str) -> Result<(), Failure> {
    let start = replay.tick();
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

    #[test]
    fn a_run_that_strays_from_its_snapshot_fails_with_status_1() {
        let scenario = wits_games::SAMPLES[0].load(&ScenarioOptions::default()).unwrap();
        let mut run = Session::Scenario(Box::new(scenario.start(0).unwrap()));
        let mut verifier = Verifier::new(Some(&scenario), &run);
        run.think().unwrap();
        assert!(verifier.follow(&run).is_ok());
        run.think().unwrap();
        run.think().unwrap();
        assert!(verifier.follow(&run).is_ok());

        let Err(failure) = verifier.finish() else { panic!("the extra step went unnoticed") };
        assert!(matches!(&failure, Failure::Check(message) if message.contains("at tick 2,")));
        assert_eq!(failure.report(), ExitCode::from(1));
    }
}
