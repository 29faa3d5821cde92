//! The audit of the long runs finds what it looks for, and a few seeds pass it.

use wits::prelude::*;
use wits_games::{CATALOG, Log, Options};
use wits_trials::audit::{Audit, MOST_TRYING};
use wits_trials::specimens;

/// The seconds after which the audit objects, if it does so within 25 minutes.
fn objection(mut change: impl FnMut(&mut Log<'_>, u16)) -> Option<(f32, String)> {
    let (run, mut audit) = (specimens::run_after(1), Audit::default());
    (0..6000).find_map(|look| {
        let mut log = Log::of(run.world());
        log.tick = look.into();
        log.agents.retain(|agent| agent.name == "sailor");
        change(&mut log, look);
        audit.look(&log).err().map(|fault| (f32::from(look) / 4.0, fault))
    })
}

#[test]
fn an_agent_that_gets_nowhere_is_found_also_on_a_moving_deck_and_between_rests() {
    let (seconds, fault) = objection(|log, look| {
        log.agents[0].status = "moving";
        log.agents[0].position.x += f32::from(look);
        log.frames[0].position.x += f32::from(look);
    })
    .unwrap();
    assert!((seconds - MOST_TRYING).abs() < 1.0 && fault.contains("sailor"), "{seconds}: {fault}");
    assert!(
        objection(|log, look| log.agents[0].status = ["stuck", "idle"][usize::from(look % 2)])
            .is_some()
    );
}

#[test]
fn a_long_hold_up_is_a_fault_only_if_the_agent_never_gets_away() {
    let held_until = |look_at_end: fn(&mut Log<'_>)| {
        objection(
            |log, look| {
                if look < 600 { log.agents[0].status = "queuing" } else { look_at_end(log) }
            },
        )
    };
    assert!(held_until(|log| log.agents.clear()).is_some_and(|(seconds, _)| seconds == 150.0));
    assert_eq!(
        held_until(|log| (log.agents[0].position.x, log.agents[0].status) = (50.0, "idle")),
        None
    );
}

#[test]
fn one_that_rests_or_walks_is_not_stuck() {
    assert_eq!(objection(|log, _| log.agents[0].status = "arrived"), None);
    assert_eq!(objection(|log, look| log.agents[0].position.x += 0.02 * f32::from(look)), None);
}

#[test]
fn a_number_that_is_not_finite_is_found() {
    let found = objection(|log, look| log.agents[0].velocity = Vec3::ONE / f32::from(8 - look));
    assert!(found.is_some_and(|(seconds, fault)| seconds == 2.0 && fault.contains("not finite")));
}

#[test]
fn the_start_of_each_game_passes() {
    for title in CATALOG {
        let mut game = title.load(&Options::default()).unwrap().start(3).unwrap();
        assert_eq!(Audit::default().play(&mut *game, 9000), Ok(()), "{}", title.name);
    }
}
