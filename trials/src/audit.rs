//! Watches a game for numbers that are not finite, and for agents that are stuck for good.

use std::collections::BTreeMap;

use wits::{Placement, Vec3};
use wits_games::{Game, Log, LogAgent};

/// The seconds between two looks.
const INTERVAL: f32 = 0.25;
/// An agent that keeps within so many meters has not got anywhere.
const SPOT: f32 = 1.5;
/// One that has tried to leave its spot for so many seconds must get away before it or the game ends.
const LONG_TRYING: f32 = 120.0;
/// And within so many.
pub const MOST_TRYING: f32 = 300.0;
/// The most seconds for which it may stay there at all, unless it is asleep.
const MOST_STAYING: f32 = 3600.0;
/// With these an agent does not mean to go anywhere.
const AT_REST: &str = "idle arrived asleep ready done acting attacking submerged at_anchor helm_unmanned held \
    steering at_cannon mending bailing digging";

/// An error for the first number of a tick that is not finite.
pub fn check_finite(log: &Log<'_>) -> Result<(), String> {
    let agents = log.agents.iter().map(|it| (it.name, it.position, it.velocity, it.rotation));
    let frames = log.frames.iter().map(|it| (it.name, it.position, Vec3::ZERO, it.rotation));
    match agents
        .chain(frames)
        .find(|it| !(it.1.is_finite() && it.2.is_finite() && it.3.is_finite()))
    {
        Some(odd) => Err(format!("a number is not finite at tick {}: {odd:?}", log.tick)),
        None => Ok(()),
    }
}

/// Follows one game.
#[derive(Debug, Default)]
pub struct Audit {
    stays: BTreeMap<String, Stay>,
    /// The longest that an agent has tried to leave its spot, and words for that.
    pub longest: (f32, String),
}

#[derive(Debug)]
struct Stay {
    position: Vec3,
    /// The same on the nearest frame, which may carry the agent along.
    aboard: Option<(String, Vec3)>,
    seen_at: u64,
    staying: f32,
    /// Rest counts half against this, so that one who gives up and tries again at once is caught too.
    trying: f32,
}

impl Audit {
    /// Plays so many ticks, or to the game's end.
    pub fn play(&mut self, game: &mut dyn Game, ticks: u64) -> Result<(), String> {
        let (interval, last) =
            (game.tick_rate().ticks_in(INTERVAL), game.tick().saturating_add(ticks));
        while game.outcome().is_none() && game.tick() < last {
            game.step().map_err(|error| format!("tick {} failed: {error}", game.tick()))?;
            if game.tick().is_multiple_of(interval) {
                self.look(&game.log())?;
            }
        }
        if game.outcome().is_some() {
            self.forget(|_| true)?;
        }
        match game.metrics().into_iter().find(|(_, value)| !value.is_finite()) {
            Some((name, value)) => Err(format!("the metric {name} is {value}")),
            None => check_finite(&game.log()),
        }
    }

    /// Takes in a tick, a quarter of a second after the last.
    pub fn look(&mut self, log: &Log<'_>) -> Result<(), String> {
        check_finite(log)?;
        for agent in &log.agents {
            let aboard = aboard(agent, log);
            let is_there = |stay: &&mut Stay| {
                let on_deck = stay.aboard.as_ref().zip(aboard).filter(|(old, new)| old.0 == new.0);
                stay.position.distance(agent.position) < SPOT
                    || on_deck.is_some_and(|(old, new)| old.1.distance(new.1) < SPOT)
            };
            let Some(stay) = self.stays.get_mut(agent.name).filter(is_there) else {
                let (position, aboard) =
                    (agent.position, aboard.map(|(name, at)| (name.to_owned(), at)));
                let stay = Stay { position, aboard, seen_at: log.tick, staying: 0.0, trying: 0.0 };
                self.stays.insert(agent.name.to_owned(), stay);
                continue;
            };
            let weight = if AT_REST.split(' ').any(|it| it == agent.status) { -0.5 } else { 1.0 };
            (stay.seen_at, stay.trying) = (log.tick, (stay.trying + weight * INTERVAL).max(0.0));
            stay.staying += if agent.status == "asleep" { 0.0 } else { INTERVAL };
            let words = || {
                let LogAgent { name, status, position, doing, .. } = agent;
                let doing = doing.as_deref().unwrap_or_default().join("/");
                format!("{name}, {status} at {position:.1} in {doing:?}, at tick {}", log.tick)
            };
            if stay.trying > self.longest.0 {
                self.longest = (stay.trying, words());
            }
            if stay.trying > MOST_TRYING || stay.staying > MOST_STAYING {
                return Err(format!("stuck for {} s: {}", stay.staying, words()));
            }
        }
        self.forget(|stay| stay.seen_at != log.tick)
    }

    fn forget(&mut self, is_gone: impl Fn(&Stay) -> bool) -> Result<(), String> {
        let mut gone = self.stays.extract_if(.., |_, stay| is_gone(stay));
        gone.find(|(_, stay)| stay.trying > LONG_TRYING).map_or(Ok(()), |(name, stay)| {
            let Stay { position, seen_at, trying, .. } = stay;
            Err(format!(
                "stuck for its last {trying} s: {name} at {position:.1}, at tick {seen_at}"
            ))
        })
    }
}

fn aboard<'a>(agent: &LogAgent<'_>, log: &Log<'a>) -> Option<(&'a str, Vec3)> {
    const LARGEST_FRAME: f32 = 25.0;
    let places = log.frames.iter().filter(|frame| frame.name != agent.name).map(|frame| {
        (frame.name, Placement::new(frame.position, frame.rotation).to_local(agent.position))
    });
    // A ship is in the log twice, as an agent and as a frame.
    let is_frame = log.frames.iter().any(|frame| frame.name == agent.name);
    places
        .filter(|(_, place)| !is_frame && place.length() < LARGEST_FRAME)
        .min_by(|a, b| a.1.length().total_cmp(&b.1.length()))
}
