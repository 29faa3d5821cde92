//! Actions that find their own way: each asks a spatial query where to go, and goes there.

use serde::{Deserialize, Serialize};
use wits_core::Vec3;
use wits_decide::{Act, Action, Ending, Host, Registry, Status};

use super::inquiry::Inquiry;
use super::looking::Sweep;
use super::queries::release_claim;
use super::stock::{COVER, SEARCH, Stock, WANDER, ask_where};
use super::{NO_PLACE, amount, pace, place};
use crate::{ActWorld, AskWorld};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    registry
        .action::<TakeCover>("take_cover")
        .about("Claims the nearest spot that hides it from a threat, and goes there, or stays where it is if that does. It fails if there is none.")
        .param(place("from", "The threat."))
        .param(amount("radius", 12.0, "How far to look, in meters."))
        .param(pace(1.0));
    let about = "Goes to a place and looks around, then does so at spots near it, above all at those that it \
                 cannot see. Searchers keep apart. It succeeds when it has done so, whether or not anyone was found.";
    registry
        .action::<Search>("search")
        .about(about)
        .param(place("around", "The place, as it is when the search starts."))
        .param(amount("radius", 6.0, "How far from it to search, in meters."))
        .param(
            amount("spots", 3.0, "How many spots to visit after the place itself.")
                .range(0.0, 255.0),
        )
        .param(amount("look", 2.0, "The seconds to look around at each, as `look_around` does."))
        .param(pace(0.7));
    registry
        .action::<Wander>("wander")
        .about("Walks to one random spot nearby. To keep wandering, repeat it.")
        .param(amount("radius", 8.0, "How far from the center, in meters."))
        .param(place("around", "The center.").default("self"))
        .param(pace(0.4));
}

/// Asks once, and walks there.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Trip {
    inquiry: Inquiry,
    spot: Option<Vec3>,
}

impl Trip {
    fn go<H: Host>(
        &mut self,
        game: &H::Context<'_>,
        act: &mut Act<'_, H>,
        (query, key): (&Stock, &str),
        excuse: &'static str,
    ) -> Status {
        let found = self.spot.map(Ok).unwrap_or_else(|| {
            let place = act.locate(act.value(key)).ok_or_else(|| act.fail(NO_PLACE))?;
            let question = (query, place, act.number("radius"));
            ask_where(&mut self.inquiry, game, act, question, None, excuse)
        });
        found.map_or_else(
            |status| status,
            |spot| act.walk(*self.spot.insert(spot), 0.0, act.number("pace")),
        )
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct TakeCover(Trip);

impl<H: Host> Action<H> for TakeCover {
    fn tick(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        self.0.go(game, act, (&COVER, "from"), "there is no free cover nearby")
    }

    fn end(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>, ending: Ending) {
        self.0.inquiry.cancel(act);
        if ending != Ending::Succeeded && self.0.spot.is_some() {
            release_claim(act);
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Wander(Trip);

impl<H: Host> Action<H> for Wander {
    fn tick(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        self.0.go(game, act, (&WANDER, "around"), "there is no ground to wander to")
    }

    fn end(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>, _: Ending) {
        self.0.inquiry.cancel(act);
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Search {
    center: Vec3,
    leg: Leg,
    visited: u8,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Leg {
    #[default]
    Begin,
    Walk(Vec3),
    Look(Sweep),
    Ask(Inquiry),
}

impl<H: Host> Action<H> for Search {
    fn tick(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        loop {
            self.leg = match &mut self.leg {
                Leg::Begin => {
                    let Some(center) = act.locate(act.value("around")) else {
                        return act.fail(NO_PLACE);
                    };
                    self.center = center;
                    Leg::Walk(center)
                }
                // A spot that cannot be reached is looked at from as near as can be.
                Leg::Walk(spot) => match act.walk(*spot, 1.0, act.number("pace")) {
                    Status::Running => return Status::Running,
                    _ => Leg::Look(Sweep::starting_at(act.elapsed())),
                },
                Leg::Look(sweep) => match sweep.turn(act, act.number("look")) {
                    Status::Succeeded if self.visited < act.number("spots") as u8 => {
                        self.visited += 1;
                        Leg::Ask(Inquiry::default())
                    }
                    status => return status,
                },
                Leg::Ask(inquiry) => {
                    let question = (&SEARCH, self.center, act.number("radius"));
                    match ask_where(inquiry, game, act, question, None, "") {
                        Ok(spot) => Leg::Walk(spot),
                        Err(Status::Running) => return Status::Running,
                        Err(_) => return Status::Succeeded,
                    }
                }
            }
        }
    }

    fn end(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>, _: Ending) {
        if let Leg::Ask(inquiry) = &mut self.leg {
            inquiry.cancel(act);
        }
        if self.visited > 0 {
            release_claim(act);
        }
    }
}
