//! The spatial queries that built-in actions ask.

use std::sync::LazyLock;
use std::task::Poll;

use wits_core::asset::Files;
use wits_core::{Error, Value, Vec3};
use wits_decide::{Act, Host, Status};
use wits_sense::{HostNames, Query, QueryHost};

use super::inquiry::Inquiry;
use crate::AskWorld;

pub(super) type Stock = LazyLock<Result<Query, Error>>;

macro_rules! stock {
    ($name:literal $(, $test:literal)*) => {
        LazyLock::new(|| {
            let files =
                Files::new().with_file($name, include_str!(concat!("stock/", $name, ".json")));
            Query::load(&files, $name, &HostNames::new(&[], &[$($test),*]))
        })
    };
}

pub(super) static COVER: Stock = stock!("take_cover");
pub(super) static FLEE: Stock = stock!("flee", "gap", "berth", "steadiness");
pub(super) static SEARCH: Stock = stock!("search");
pub(super) static WANDER: Stock = stock!("wander");

/// Where a stock query sends the agent. The error is what the action then returns.
pub(super) fn ask_where<H: Host>(
    inquiry: &mut Inquiry,
    game: &H::Context<'_>,
    act: &mut Act<'_, H>,
    (query, place, radius): (&Stock, Vec3, f32),
    host: Option<&dyn QueryHost>,
    excuse: &'static str,
) -> Result<Vec3, Status> {
    /// The meters left between two bodies on spots side by side.
    const ELBOW_ROOM: f32 = 0.2;
    let width = act.body().map_or(0.0, |body| 2.0 * body.radius()) + ELBOW_ROOM;
    let arguments =
        [("place", Value::from(place)), ("radius", radius.into()), ("width", width.into())];
    let answer = match &**query {
        Ok(query) => inquiry.poll(game, act, query, arguments, host),
        Err(error) => Poll::Ready(Err(error.clone())),
    };
    match answer {
        Poll::Pending => Err(Status::Running),
        Poll::Ready(Ok(spot)) => spot.map(|spot| spot.position).ok_or_else(|| act.fail(excuse)),
        Poll::Ready(Err(error)) => Err(act.fail(error.message().to_owned())),
    }
}
