//! Taking turns to attack.

use wits_core::asset::Param;
use wits_core::{AgentId, Kind, Value};
use wits_decide::{Act, Ask, Host, Registry, Status};
use wits_group::{Standing, TurnRules};

use super::walking::{go_after, present_position};
use super::{NO_PLACE, NO_WORLD, amount, pace};
use crate::world::desk::{Desk, Wish};
use crate::world::engagements::{Engage, Quarry};
use crate::{AskWorld, Contact, Relation};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    let about = "Joins the line for a target, walks to its slot or its waiting place, and faces the target, \
                 without end. Attack beside it, while \"has_turn\". It fails if it can reach no slot, or has \
                 lost the target. The numbers are those of the first to join the ring.";
    let target = "An agent in sight, a structure with a footprint, or a point. A point on a footprint means \
                  that structure.";
    let meters = |name, default, about| amount(name, default, about).range(0.1, 100.0);
    registry
        .action_fn("engage", |_, act| engage(act))
        .about(about)
        .param(Param::value("target", Kind::Place, target).default("$target"))
        .param(amount(
            "limit",
            0.0,
            "The most who attack at once. With 0, as many as there are slots.",
        ))
        .param(amount(
            "turn",
            0.0,
            "The seconds in a slot after which it gives way to one who waits. With 0, it stays.",
        ))
        .param(
            amount("distance", 0.8, "The meters from the target's edge to a slot.")
                .range(0.0, 200.0),
        )
        .param(meters("spacing", 1.0, "The least meters between slots."))
        .param(meters("wait_gap", 2.2, "The meters from the slots to the first row that waits."))
        .param(meters("wait_spacing", 1.8, "The least meters between those who wait."))
        .param(amount(
            "patience",
            10.0,
            "The seconds that it has to get to its slot while another waits.",
        ))
        .param(
            Param::value(
                "ring",
                Kind::Name,
                "Each name has its own slots and line, such as \"archers\".",
            )
            .optional(),
        )
        .param(
            Param::value(
                "across_gaps",
                Kind::Flag,
                "Whether a slot needs no open ground between it and the target.",
            )
            .default(false),
        )
        .param(pace(1.0));
    registry
        .action_fn("pass_turn", |_, act| match standing(act) {
            Some(_) => wish(act, |wish| wish.passes_turn = true, Status::Succeeded),
            None => act.fail("it is in no line"),
        })
        .about("Gives up its slot, and goes to the back of the line that it has engaged in.");
    registry
        .input("has_turn", |_, ask| standing(ask) == Some(Standing::Attacking))
        .about("Whether it has engaged a target and stands in a slot, and so may attack.");
    let about = "The enemy in sight that it has engaged, or else the nearest that has room for one more \
                 attacker. So a band spreads over its enemies.";
    registry
        .input("opponent", |_, ask| opponent(ask))
        .about(about)
        .param(amount("within", 1e6, "The farthest, in meters."))
        .param(amount("crowd", 4.0, "An enemy with so many in its line has no room."));
}

fn opponent(ask: &Ask<'_>) -> Option<AgentId> {
    let body = ask.body().filter(|body| !body.contacts().is_empty())?;
    let distance = |contact: &Contact| contact.position.distance(body.position());
    let (within, crowd) = (ask.number("within"), ask.number("crowd"));
    let is_near = |contact: &&Contact| {
        contact.is_visible && contact.relation == Relation::Hostile && distance(contact) <= within
    };
    let engaged = body.turns().target_of(body.id()).and_then(|id| body.contact(id)).filter(is_near);
    // Several may have chosen one enemy in the same tick. The last to come then look again.
    let is_welcome = body.turns().place_in_line(body.id()).is_some_and(|it| (it as f32) < crowd);
    let nearest = || {
        let has_room = |contact: &&Contact| (body.turns().attackers_of(contact.id) as f32) < crowd;
        let open = body.contacts().iter().filter(is_near).filter(has_room);
        open.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    engaged.filter(|_| is_welcome).or_else(nearest).or(engaged).map(|contact| contact.id)
}

fn standing(ask: &Ask<'_>) -> Option<Standing> {
    Some(ask.body()?.post()?.standing)
}

fn engage<H: Host>(act: &mut Act<'_, H>) -> Status {
    let Some(body) = act.body() else { return act.fail(NO_WORLD) };
    let target = act.find(act.value("target"));
    if body.frame().is_some() || target.is_some_and(|place| place.frame.is_some()) {
        return act.fail("there are no attack turns on a moving frame");
    }
    let quarry = match *act.value("target") {
        Value::Point(point) if point.is_finite() => Quarry::Point(point),
        Value::Agent(id) if id == body.id() => return act.fail("the target is itself"),
        Value::Agent(id) if body.knows_footprint(id) || present_position(&body, id).is_some() => {
            Quarry::Id(id)
        }
        // A post would give away where the target is now.
        Value::Agent(_) => return go_after(act, 0.0),
        _ => return act.fail(NO_PLACE),
    };
    let (rules, pace) = (rules_of(act), act.number("pace"));
    if let Err(error) = rules.check() {
        return act.fail(error.message().to_owned());
    }
    // In its first tick, any post is one from before.
    if act.elapsed() > 0.0 && standing(act) == Some(Standing::Blocked) {
        return act.fail("it can reach no slot");
    }
    let engage =
        Engage { quarry, rules, pace: if pace.is_nan() { 1.0 } else { pace.clamp(0.01, 1.0) } };
    wish(act, |wish| (wish.engage, wish.walk) = (Some(engage), None), Status::Running)
}

fn rules_of(ask: &Ask<'_>) -> TurnRules {
    let (limit, distance) = (ask.number("limit"), ask.number("distance"));
    let rules = TurnRules::default()
        .limit(if limit >= 1.0 { limit as u32 } else { u32::MAX })
        .turn(ask.number("turn"))
        .distance(distance)
        .spacing(ask.number("spacing"))
        .wait_distance(distance + ask.number("wait_gap"))
        .wait_spacing(ask.number("wait_spacing"))
        .patience(ask.number("patience"));
    let rules = ask.name("ring").map_or(rules, |name| rules.ring(name));
    if ask.flag("across_gaps") { rules.across_gaps() } else { rules }
}

fn wish<H: Host>(act: &mut Act<'_, H>, make: impl FnOnce(&mut Wish), status: Status) -> Status {
    match act.requests::<Desk>().map(|desk| make(&mut desk.scratch.wish)) {
        Some(()) => status,
        None => act.fail(NO_WORLD),
    }
}
