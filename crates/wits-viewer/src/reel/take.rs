//! A session, with what the person at the viewer has done to it.

use wits::{AgentId, Controls, Error};
use wits_games::{Order, Session, Subject};

/// All that can come into a game from outside. The same inputs in the same ticks give the same game.
#[derive(Clone)]
pub(crate) enum Input {
    /// Drives a character, and hands back any other.
    Drive(AgentId, Controls),
    HandBack,
    /// Takes the game's side to give it orders, or leaves it.
    Command(bool),
    Order(Order),
    /// Edited assets.
    Adopt(Subject),
}

pub(super) struct Take {
    pub(super) session: Session,
    pub(super) driven: Option<(AgentId, Controls)>,
    pub(super) is_commanded: bool,
    /// How many inputs it has had.
    pub(super) inputs: usize,
    /// How many of those were edits.
    pub(super) edits: usize,
}

impl Take {
    pub(super) fn start(subject: &Subject, seed: u64) -> Result<Self, Error> {
        Ok(Self {
            session: subject.start(seed)?,
            driven: None,
            is_commanded: false,
            inputs: 0,
            edits: 0,
        })
    }

    pub(super) fn snapshot(&self) -> Self {
        Self { session: self.session.snapshot(), ..*self }
    }

    /// Gives the game's answer. An input that is refused changes nothing.
    pub(super) fn apply(&mut self, input: &Input) -> Result<String, Error> {
        match (input, &mut self.session) {
            (&Input::Drive(agent, controls), session) => {
                session.set_controls(agent, Some(controls))?;
                if self.driven.is_some_and(|(other, _)| other != agent) {
                    self.hand_back();
                }
                self.driven = Some((agent, controls));
            }
            (Input::HandBack, _) => self.hand_back(),
            (&Input::Command(is_on), Session::Game(game)) => {
                game.set_played(is_on);
                self.is_commanded = is_on;
            }
            (Input::Order(order), Session::Game(game)) => return game.order(order),
            (Input::Adopt(subject), session) => {
                if !session.adopt(subject)? {
                    return Err(Error::invalid("these assets begin another game"));
                }
                self.edits += 1;
            }
            (_, Session::Scenario(_)) => return Err(Error::invalid("a scenario takes no orders")),
        }
        Ok(String::new())
    }

    fn hand_back(&mut self) {
        // It is refused only if the character is gone.
        let _ = self.driven.take().map(|(agent, _)| self.session.set_controls(agent, None));
    }
}
