//! Actions that others can notice.

use wits_core::asset::Param;
use wits_core::{FramePoint, Kind};
use wits_decide::{Act, Host, Registry, Status};
use wits_sense::Noise;

use super::{NO_PLACE, NO_WORLD, agent, amount, place};
use crate::AskWorld;
use crate::world::desk::{Deed, Desk};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    let at =
        "Where, as of a thrown stone. Without it, the noise is the agent's own, and gives it away.";
    registry
        .action_fn("make_noise", |_, act| make_noise(act))
        .about("Makes a noise, which is heard in the next tick.")
        .param(Param::value("kind", Kind::Name, "What it sounds like.").default("noise"))
        .param(amount("range", 15.0, "How far it carries, in meters."))
        .param(Param::value("at", Kind::Place, at).optional());
    let about = "Has an agent that it sees, and that is within reach, feel damage. Wits keeps no health: a \
                 game that has some gives its own action for this.";
    registry
        .action_fn("strike", |_, act| strike(act))
        .about(about)
        .param(agent("Whom."))
        .param(amount("damage", 1.0, "How much."))
        .param(amount("reach", 2.0, "In meters."));
    registry
        .action_fn("stamp", |_, act| stamp(act))
        .about("Adds to a layer of the influence map, less and less toward the rim, and not through walls.")
        .param(Param::value("layer", Kind::Name, "The layer's name."))
        .param(place("at", "The center.").default("self"))
        .param(amount("radius", 5.0, "In meters."))
        .param(amount("strength", 1.0, "What is added at the center.").range(-1e6, 1e6));
}

fn make_noise<H: Host>(act: &mut Act<'_, H>) -> Status {
    let Some((body, kind)) = act.body().zip(act.name("kind")) else { return act.fail(NO_WORLD) };
    let noise_at = |position| {
        let spot = FramePoint { position, ..body.place() };
        Noise::new(kind, body.to_world(position), act.number("range")).aboard(spot)
    };
    let noise = match (act.is_given("at"), act.locate(act.value("at"))) {
        (false, _) => noise_at(body.position()).by(body.id()),
        (true, Some(at)) => noise_at(at),
        (true, None) => return act.fail(NO_PLACE),
    };
    match noise.check() {
        Ok(()) => commit(act, Deed::Noise(noise)),
        Err(error) => act.fail(error.message().to_owned()),
    }
}

fn strike<H: Host>(act: &mut Act<'_, H>) -> Status {
    let (Some(body), reach) = (act.body(), act.number("reach")) else { return act.fail(NO_WORLD) };
    match act
        .agent("target")
        .and_then(|target| body.contact(target))
        .filter(|contact| contact.is_visible)
    {
        None => act.fail("it does not see the target"),
        Some(contact) if contact.position.distance(body.position()) > reach => {
            act.fail("the target is out of reach")
        }
        Some(contact) => {
            let damage = act.number("damage").max(0.0);
            commit(act, Deed::Strike { attacker: body.id(), victim: contact.id, reach, damage })
        }
    }
}

fn stamp<H: Host>(act: &mut Act<'_, H>) -> Status {
    let Some((body, center)) = act.body().zip(act.locate(act.value("at"))) else {
        return act.fail(NO_PLACE);
    };
    let (Some(map), Some(layer)) = (body.influence(), act.name("layer")) else {
        return act.fail("the world has no influence map");
    };
    let (radius, strength) = (act.number("radius").max(0.0), act.number("strength"));
    match map.layer(layer.as_str()) {
        Ok(_) => {
            commit(act, Deed::Stamp { layer, center: body.to_world(center), radius, strength })
        }
        Err(error) => act.fail(error.message().to_owned()),
    }
}

fn commit<H: Host>(act: &mut Act<'_, H>, deed: Deed) -> Status {
    act.requests::<Desk>().map(|desk| desk.scratch.deeds.push(deed)).is_some().into()
}
