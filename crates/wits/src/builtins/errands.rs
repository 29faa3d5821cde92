//! Actions that find their own way: each asks a spatial query where to go, and goes there.

use std::sync::LazyLock;
use std::task::Poll;

use serde::{Deserialize, Serialize};
use wits_core::asset::Files;
use wits_core::{Error, Value, Vec3};
use wits_decide::{Act, Action, Ending, Host, Registry, Status};
use wits_sense::{HostNames, Query};

use super::looking::turn_around;
use super::queries::{Inquiry, release_claim};
use super::{NO_PLACE, amount, pace, place};
use crate::{ActWorld, AskWorld};

type Stock = LazyLock<Result<Query, Error>>;

macro_rules! stock {
    ($name:literal) => {
        LazyLock::new(|| {
            let files =
                Files::new().with_file($name, include_str!(concat!("stock/", $name, ".json")));
            Query::load(&files, $name, &HostNames::default())
        })
    };
}

static COVER: Stock = stock!("take_cover");
static FLEE: Stock = stock!("flee");
static SEARCH: Stock = stock!("search");
static WANDER: Stock = stock!("wander");

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    registry
        .action::<TakeCover>("take_cover")
        .about("Claims the nearest spot that hides it from a threat, and goes there. It fails if there is none.")
        .param(place("from", "The threat."))
        .param(amount("radius", 12.0, "How far to look, in meters."))
        .param(pace(1.0));
    registry
        .action::<Flee>("flee")
        .about("Runs away, and succeeds when it is far enough or has forgotten the threat. It fails when it is cornered.")
        .param(place("from", "The threat."))
        .param(amount("distance", 15.0, "How far is far enough, in meters."))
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
        .param(amount("look", 2.0, "The seconds to look around at each."))
        .param(pace(0.7));
    registry
        .action::<Wander>("wander")
        .about("Walks to one random spot nearby. To keep wandering, repeat it.")
        .param(amount("radius", 8.0, "How far from the center, in meters."))
        .param(place("around", "The center.").default("self"))
        .param(pace(0.4));
}

/// Where a stock query sends the agent. The error is what the action then returns.
fn ask_where<H: Host>(
    inquiry: &mut Inquiry,
    game: &H::Context<'_>,
    act: &mut Act<'_, H>,
    (query, place, radius): (&Stock, Vec3, f32),
    excuse: &'static str,
) -> Result<Vec3, Status> {
    let arguments = [("place", Value::from(place)), ("radius", radius.into())];
    let answer = match &**query {
        Ok(query) => inquiry.poll(game, act, query, arguments, None),
        Err(error) => Poll::Ready(Err(error.clone())),
    };
    match answer {
        Poll::Pending => Err(Status::Running),
        Poll::Ready(Ok(spot)) => spot.map(|spot| spot.position).ok_or_else(|| act.fail(excuse)),
        Poll::Ready(Err(error)) => Err(act.fail(error.message().to_owned())),
    }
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
            ask_where(&mut self.inquiry, game, act, (query, place, act.number("radius")), excuse)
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
struct Flee {
    trip: Trip,
    /// The action's age when it last chose a spot.
    chose_at: f32,
}

impl<H: Host> Action<H> for Flee {
    fn tick(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        /// The threat moves, so the way is chosen again after so many seconds.
        const PATIENCE: f32 = 1.0;
        /// A spot must be so many meters farther from the threat to be worth running to.
        const LEAST_GAIN: f32 = 0.5;
        let (distance, pace, Trip { inquiry, spot }) =
            (act.number("distance"), act.number("pace"), &mut self.trip);
        let Some((body, threat)) = act.body().zip(act.locate(act.value("from"))) else {
            return Status::Succeeded;
        };
        let gap = body.position().distance(threat);
        if gap >= distance {
            return Status::Succeeded;
        }
        spot.take_if(|spot| act.walk(*spot, 1.0, pace) != Status::Running);
        if spot.is_none() || inquiry.is_under_way() || act.elapsed() - self.chose_at >= PATIENCE {
            match ask_where(inquiry, game, act, (&FLEE, threat, distance), "it is cornered") {
                Ok(better) if better.distance(threat) >= gap + LEAST_GAIN => {
                    (*spot, self.chose_at) = (Some(better), act.elapsed());
                    act.walk(better, 1.0, pace);
                }
                Ok(_) => return act.fail("it is cornered"),
                Err(status) => return status,
            }
        }
        Status::Running
    }

    fn end(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>, _: Ending) {
        self.trip.inquiry.cancel(act);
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
    /// Since the action had this age.
    Look(f32),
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
                    _ => Leg::Look(act.elapsed()),
                },
                Leg::Look(since) if act.elapsed() - *since < act.number("look") => {
                    return turn_around(act, act.number("look"));
                }
                Leg::Look(_) if self.visited >= act.number("spots") as u8 => {
                    return Status::Succeeded;
                }
                Leg::Look(_) => {
                    self.visited += 1;
                    Leg::Ask(Inquiry::default())
                }
                Leg::Ask(inquiry) => {
                    match ask_where(
                        inquiry,
                        game,
                        act,
                        (&SEARCH, self.center, act.number("radius")),
                        "",
                    ) {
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
