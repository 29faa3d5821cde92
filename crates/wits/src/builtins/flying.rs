//! The action and the inputs with which a behavior commands a [`Pilot`].

use wits_core::asset::{Fields, Form, Param};
use wits_core::{AgentId, Error, Kind, Value, Vec3};
use wits_decide::{Act, Ask, Host, Registry, Status};
use wits_motion::flight::{Alerts, Craft, Maneuver, Order, Pilot};
use wits_motion::steer::Blip;

use super::{agent, amount, pace, place};

const NEED_NO_TARGET: [Maneuver; 5] = [
    Maneuver::Cruise,
    Maneuver::Patrol,
    Maneuver::DodgeShot,
    Maneuver::EvadeMissile,
    Maneuver::Jink,
];

/// A game whose craft have pilots. It needs no [`World`](crate::World): its brains give [`Order`]s as commands, for
/// the game to hand to their pilots.
pub trait Flying: Host<Command: From<Order>> + Sized {
    /// An agent's own pilot and craft.
    fn pilot<'a>(game: &'a Self::Context<'_>, agent: AgentId) -> Option<(&'a Pilot, &'a Craft)>;

    /// What an agent's sensors show of another, if anything.
    fn blip(game: &Self::Context<'_>, agent: AgentId, other: AgentId) -> Option<Blip>;

    /// The names for flying, such as `fly` and `missile_in`.
    fn registry() -> Registry<Self> {
        let mut registry = Registry::new();
        register_orders(&mut registry);
        register_bearings(&mut registry);
        register_alerts(&mut registry);
        registry
    }
}

fn register_orders<H: Flying>(registry: &mut Registry<H>) {
    let maneuver = || Param::new("maneuver", Form::Word(Maneuver::NAMES), "Which.");
    registry
        .action_fn("fly", fly::<H>)
        .about("Flies a maneuver, without end. It fails if the pilot does not know that, or has lost the target.")
        .param(maneuver())
        .param(Param::value("on", Kind::Agent, "The target.").optional())
        .param(Param::value("to", Kind::Point, "The place.").optional())
        .param(amount("distance", 0.0, "In meters."))
        .param(pace(1.0))
        .check(check_target);
    registry
        .input("can_fly", |game, ask| {
            H::pilot(game, ask.me())
                .zip(maneuver_of(ask))
                .is_some_and(|((pilot, _), it)| pilot.skill().knows(it))
        })
        .about("Whether the pilot knows a maneuver.")
        .param(maneuver());
}

fn check_target(fields: &Fields<'_>) -> Result<(), Error> {
    let name = fields.text("maneuver").unwrap_or_default();
    let needs_one = Maneuver::named(name).is_ok_and(|it| !NEED_NO_TARGET.contains(&it));
    if needs_one && fields.given("on").is_none() {
        let error = Error::invalid(format!("the maneuver {name:?} needs a target"));
        return Err(error.with_help("name one with \"on\""));
    }
    Ok(())
}

fn maneuver_of(ask: &Ask<'_>) -> Option<Maneuver> {
    Maneuver::named(ask.name("maneuver")?.as_str()).ok()
}

fn fly<H: Flying>(game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
    let Some(((pilot, _), maneuver)) = H::pilot(game, act.me()).zip(maneuver_of(act)) else {
        return act.fail("the agent has no pilot");
    };
    let mut order = Order::new(maneuver).within(act.number("distance"));
    (order.target, order.place, order.slack) =
        (act.agent("on"), act.point("to"), 1.0 - act.number("pace"));
    if !pilot.skill().knows(maneuver) {
        act.fail("the pilot does not know the maneuver")
    } else if order.target == Some(act.me()) {
        act.fail("the target is the agent itself")
    } else if act.is_given("on")
        && order.target.and_then(|it| H::blip(game, act.me(), it)).is_none()
    {
        act.fail("the target is not on its sensors")
    } else {
        act.command(order.into());
        Status::Running
    }
}

fn register_bearings<H: Flying>(registry: &mut Registry<H>) {
    let degrees = |one: Vec3, other: Vec3| {
        libm::atan2f(one.cross(other).length(), one.dot(other)).to_degrees()
    };
    registry
        .input("distance", |game, ask| Some(way_to::<H>(game, ask, "to")?.1.length()))
        .unit("meters")
        .about("The meters to a place, or to the middle of something on its sensors.")
        .param(place("to", "The place."));
    registry
        .input("angle", move |game, ask| {
            way_to::<H>(game, ask, "to").map(|(craft, way, _)| degrees(craft.nose(), way))
        })
        .unit("degrees")
        .about("The degrees from its nose to a place.")
        .param(place("to", "The place."));
    registry
        .input("aspect", move |game, ask| {
            let (_, way, blip) = way_to::<H>(game, ask, "target")?;
            Some(degrees(blip?.facing, -way))
        })
        .unit("degrees")
        .about("The degrees from another's nose to it: 0 in its sights, and 180 on its tail.")
        .param(agent("Whose."));
    registry
        .input("closing", |game, ask| {
            let (craft, way, blip) = way_to::<H>(game, ask, "target")?;
            Some((craft.velocity - blip?.velocity).dot(way.normalize_or_zero()))
        })
        .unit("meters a second")
        .about("How fast it and another come nearer.")
        .param(agent("Whom."));
}

fn way_to<'a, H: Flying>(
    game: &'a H::Context<'_>,
    ask: &Ask<'_>,
    param: &str,
) -> Option<(&'a Craft, Vec3, Option<Blip>)> {
    let (_, craft) = H::pilot(game, ask.me())?;
    match ask.value(param) {
        &Value::Agent(other) => {
            H::blip(game, ask.me(), other).map(|it| (craft, it.position - craft.position, Some(it)))
        }
        place => Some((craft, place.point()? - craft.position, None)),
    }
}

fn register_alerts<H: Flying>(registry: &mut Registry<H>) {
    fn alerts<H: Flying>(game: &H::Context<'_>, ask: &Ask<'_>) -> Alerts {
        H::pilot(game, ask.me()).map_or_else(Alerts::default, |(pilot, _)| *pilot.alerts())
    }
    registry
        .input("enemy", |game, ask| alerts::<H>(game, ask).enemy)
        .about("The nearest enemy on its sensors.");
    registry
        .input("hunter", |game, ask| alerts::<H>(game, ask).hunter)
        .about("The nearest enemy within 700 m whose nose is within 15 degrees of it.");
    registry
        .input("shot_in", |game, ask| alerts::<H>(game, ask).shot_in)
        .unit("seconds")
        .about("When the first shot would hit it, of those that it has had time to notice.");
    registry
        .input("missile_in", |game, ask| alerts::<H>(game, ask).missile_in)
        .unit("seconds")
        .about("The same for a missile.");
    registry
        .input("wingmen", |game, ask| alerts::<H>(game, ask).wingmen as f32)
        .unit("craft")
        .about("How many friends are within 150 m.");
}
