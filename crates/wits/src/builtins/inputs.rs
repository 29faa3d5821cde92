//! What an agent can tell about itself, places and those that it knows of.

use wits_core::asset::{Form, Param};
use wits_core::{AgentId, FramePoint, Geometry, Kind, Vec3};
use wits_decide::{Ask, Host, Registry};
use wits_sense::{Contact, HeardNoise, Presence, Relation};

use super::looking::{angle_to, facing};
use super::{agent, amount, place};
use crate::AskWorld;

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    register_own(registry);
    register_places(registry);
    register_contacts(registry);
    register_lists(registry);
}

fn register_own<H: Host>(registry: &mut Registry<H>) {
    registry
        .input("time", |_, ask| Some(ask.body()?.seconds()))
        .unit("seconds")
        .about("The seconds since the world began.");
    registry
        .input("speed", |_, ask| Some(ask.body()?.velocity().length()))
        .unit("meters a second")
        .about("How fast the agent moves, in meters a second.");
    registry
        .input("facing", |_, ask| Some(facing(&ask.body()?)))
        .about("The direction that the agent faces, 1 m long.");
}

fn register_places<H: Host>(registry: &mut Registry<H>) {
    let there = |ask: &Ask<'_>| ask.locate(ask.value("to"));
    registry
        .input("position", |_, ask| ask.locate(ask.value("of")))
        .about("Where the agent is, or where another was last known to be.")
        .param(place("of", "Whose.").default("self"));
    registry
        .input("distance", move |_, ask| {
            let from = if ask.is_given("from") { ask.locate(ask.value("from"))? } else { ask.body()?.position() };
            Some(from.distance(there(ask)?))
        })
        .unit("meters")
        .about("The meters to a place, in a straight line. It gives nothing for an agent that is not known, and then no bound holds.")
        .param(place("to", "The place."))
        .param(Param::value("from", Kind::Place, "Where to measure from, if not from the agent.").optional());
    registry
        .input("angle", move |_, ask| Some(angle_to(&ask.body()?, there(ask)?)))
        .unit("degrees")
        .about("The degrees from the agent's facing to a place, from 0 to 180, seen from above.")
        .param(place("to", "The place."));
    registry
        .input("can_reach", move |_, ask| {
            ask.find(ask.value("to")).and_then(|to| can_reach(ask, to)) == Some(true)
        })
        .about("Whether any path leads to a place, over the ground that the agent is on.")
        .param(place("to", "The place."));
    registry
        .input("clear_line", move |game, ask| {
            ask.body().zip(there(ask)).is_some_and(|(body, to)| {
                let eye = Vec3::Y * ask.number("height");
                body.scenery(H::geometry(game)).is_clear(body.position() + eye, to + eye)
            })
        })
        .about("Whether nothing solid lies between the agent and a place, whichever way it faces.")
        .param(place("to", "The place."))
        .param(amount("height", 1.6, "How far above both ends the line runs."));
    registry
        .input("influence", |_, ask| {
            let body = ask.body()?;
            let layer = body.influence()?.layer(ask.name("layer")?.as_str()).ok()?;
            Some(layer.sample(body.to_world(ask.locate(ask.value("at"))?)))
        })
        .about("The value of an influence layer at a place, or nothing if there is no such layer.")
        .param(Param::value("layer", Kind::Name, "The layer's name."))
        .param(place("at", "The place.").default("self"));
}

fn can_reach(ask: &Ask<'_>, to: FramePoint) -> Option<bool> {
    let body = ask.body().filter(|body| body.place().frame == to.frame)?;
    let (mesh, filter) = (body.mesh(), body.filter());
    Some(mesh.can_reach(
        body.location()?,
        mesh.nearest_within(to.position, mesh.snap_range(), filter)?,
        filter,
    ))
}

fn contact<'a>(ask: &Ask<'a>) -> Option<&'a Contact> {
    ask.body()?.contact(ask.agent("target")?)
}

/// The contacts that are hostile and, if the parameter `visible` asks for it, in sight.
fn enemies<'a>(ask: &Ask<'a>) -> impl Iterator<Item = &'a Contact> + use<'a> {
    let must_see = ask.flag("visible");
    let contacts = ask.body().map_or(&[][..], |body| body.contacts()).iter();
    contacts.filter(move |contact| {
        contact.relation == Relation::Hostile && (contact.is_visible || !must_see)
    })
}

fn enemy(ask: &Ask<'_>) -> Option<AgentId> {
    let here = ask.body()?.position();
    let rank = |contact: &Contact| match contact.is_visible {
        true => (false, contact.position.distance_squared(here)),
        false => (true, contact.age),
    };
    let order = |(a, b): ((bool, f32), (bool, f32))| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1));
    enemies(ask).min_by(|a, b| order((rank(a), rank(b)))).map(|contact| contact.id)
}

/// Visits the friends that it keeps track of, sees or remembers.
fn visit_friends(ask: &Ask<'_>, mut visit: impl FnMut(AgentId, Vec3)) {
    let Some(body) = ask.body() else { return };
    body.visit_friends(|friend| visit(friend.id, friend.position));
    let others = body.contacts().iter().filter(|contact| body.tracked(contact).is_none());
    others.filter(|it| it.relation == Relation::Friendly).for_each(|it| visit(it.id, it.position));
}

fn ally(ask: &Ask<'_>) -> Option<AgentId> {
    let (here, mut nearest) = (ask.body()?.position(), None);
    visit_friends(ask, |id, position| {
        let rank = (position.distance_squared(here), id);
        nearest = nearest.filter(|nearest| *nearest < rank).or(Some(rank));
    });
    nearest.map(|(_, id)| id)
}

fn friend(ask: &Ask<'_>) -> Option<Presence> {
    ask.body()?.friend(ask.agent("target")?)
}

fn noises<'a>(ask: &Ask<'a>) -> impl DoubleEndedIterator<Item = &'a HeardNoise> + use<'a> {
    let (kind, oldest) = (ask.name("kind"), ask.value("within").number());
    let noises = ask.body().map_or(&[][..], |body| body.noises()).iter();
    noises.filter(move |noise| {
        kind.is_none_or(|kind| kind == noise.kind)
            && oldest.is_none_or(|oldest| noise.age <= oldest)
    })
}

fn visible() -> Param {
    Param::new("visible", Form::Flag, "Counts only those in sight, and not those remembered.")
        .default(false)
}

fn noise_params() -> [Param; 2] {
    [
        Param::value("kind", Kind::Name, "Counts only noises of this kind.").optional(),
        Param::value("within", Kind::Number, "Counts only those of the last so many seconds.")
            .optional()
            .at_least(0.0),
    ]
}

fn register_contacts<H: Host>(registry: &mut Registry<H>) {
    let whom = || agent("Whom.");
    registry
        .input("enemy", |_, ask| enemy(ask))
        .about("The nearest enemy in sight, or else the one that it has the freshest news of.")
        .param(visible());
    registry
        .input("enemy_count", |_, ask| enemies(ask).count() as f32)
        .about("How many enemies it sees or remembers.")
        .param(visible());
    registry.input("ally", |_, ask| ally(ask)).about("The nearest friend that it knows of.");
    registry
        .input("attacker", |_, ask| {
            let hurtful = ask.body()?.contacts().iter().filter(|contact| contact.damage > 0.0);
            hurtful.max_by(|a, b| a.damage.total_cmp(&b.damage)).map(|contact| contact.id)
        })
        .about("Of those that it knows of, the one that has done it most damage.");
    registry
        .input("can_see", |_, ask| contact(ask).is_some_and(|contact| contact.is_visible))
        .about("Whether it sees an agent now.")
        .param(whom());
    registry
        .input("knows", |_, ask| contact(ask).is_some() || friend(ask).is_some())
        .about("Whether it sees or remembers an agent, or keeps track of it as a friend.")
        .param(whom());
    registry
        .input("same_ground", |_, ask| {
            let places = ask.body().zip(ask.find(ask.value("target")));
            places.is_some_and(|(body, other)| body.place().frame == other.frame)
        })
        .about("Whether an agent that it knows of is on the same moving frame as itself, or both are on none.")
        .param(whom());
    registry
        .input("is_hostile", |_, ask| {
            contact(ask).is_some_and(|contact| contact.relation == Relation::Hostile)
        })
        .about("Whether an agent that it knows of is an enemy.")
        .param(whom());
    registry
        .input("confidence", |_, ask| contact(ask).map_or(0.0, |contact| contact.confidence))
        .about("1 while it sees an agent, falling to 0 as it forgets it.")
        .param(whom());
    registry
        .input("time_since_sensed", |_, ask| Some(contact(ask)?.age))
        .unit("seconds")
        .about("The seconds since its last news of an agent.")
        .param(whom());
    registry
        .input("damage_from", |_, ask| contact(ask).map_or(0.0, |contact| contact.damage))
        .about("All the damage that an agent has done to it, for as long as it has known of it.")
        .param(whom());
    registry
        .input("predicted_position", |_, ask| {
            let predicted = || Some(contact(ask)?.predicted_position(ask.number("seconds")));
            friend(ask).map(|friend| friend.position).or_else(predicted)
        })
        .about("Where an agent would be by now, had it gone on as it was last seen to.")
        .param(whom())
        .param(amount("seconds", 2.0, "The longest that it is taken to have gone on."));
    let [kind, within] = noise_params();
    registry
        .input("noise", |_, ask| noises(ask).next_back().map(|noise| noise.position))
        .about("Where the latest noise that it remembers was made.")
        .param(kind)
        .param(within);
}

fn register_lists<H: Host>(registry: &mut Registry<H>) {
    registry
        .list("enemies", |_, ask, targets| enemies(ask).for_each(|contact| targets.add(contact.id)))
        .about("The enemies that it sees or remembers.")
        .param(visible());
    registry
        .list("friends", |_, ask, targets| visit_friends(ask, |id, _| targets.add(id)))
        .about("The friends within the \"friend_range\" of its senses, and others that it sees or remembers.");
    registry
        .list("contacts", |_, ask, targets| {
            ask.body()
                .into_iter()
                .flat_map(|body| body.contacts())
                .for_each(|contact| targets.add(contact.id));
        })
        .about("All that it sees or remembers, on any side.");
    let [kind, within] = noise_params();
    registry
        .list("noises", |_, ask, targets| noises(ask).for_each(|noise| targets.add(noise.position)))
        .about("Where the noises that it remembers were made.")
        .fields([("target", Kind::Point)])
        .param(kind)
        .param(within);
}
