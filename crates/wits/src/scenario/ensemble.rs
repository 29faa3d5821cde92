//! Checks that a scenario's behaviors fit each other, their agents and the timeline.

use std::collections::{BTreeMap, BTreeSet};

use wits_core::{Error, Kind, Name, nearest_name};
use wits_decide::{Mention, Role};

use super::cast::Cast;
use super::expect::SENSED;

pub(super) fn check(cast: &Cast<'_>) {
    team_keys(cast);
    walkers(cast);
    for role in cast.roles() {
        let is_sent_too = |name: &str| sent(cast).any(|other| other == name);
        let misfits = role.behavior.mentions().iter().filter(|it| !is_sent_too(it.name.as_str()));
        misfits.filter_map(misfit).for_each(|error| cast.source.fault(error));
    }
    // A behavior that has faults may send or await anything.
    if cast.members.iter().all(|member| !member.is_unread) {
        messages(cast);
    }
}

fn at(mention: &Mention, error: Error) -> Error {
    error.in_file(&mention.file).at(mention.line, mention.column)
}

fn mentions<'a>(cast: &'a Cast<'_>, role: Role) -> impl Iterator<Item = &'a Mention> {
    cast.roles().flat_map(|it| it.behavior.mentions()).filter(move |it| it.role == role)
}

/// The timeline's messages, each with its entry's place.
fn timed<'a>(cast: &'a Cast<'_>) -> impl Iterator<Item = (usize, &'a str)> {
    let entries = cast.source.file.timeline.iter().enumerate();
    entries.filter_map(|(index, entry)| Some((index, &*entry.send.as_ref()?.message)))
}

fn sent<'a>(cast: &'a Cast<'_>) -> impl Iterator<Item = &'a str> {
    mentions(cast, Role::Sent).map(|it| it.name.as_str()).chain(timed(cast).map(|(_, name)| name))
}

/// The error for what an agent senses, if it is taken into a key that cannot hold it.
pub(crate) fn misfit(mention: &Mention) -> Option<Error> {
    let (Role::Stored(kind), name) = (mention.role, mention.name.as_str()) else { return None };
    let carried = match name {
        "heard" => Kind::Point,
        "damaged" => Kind::Number,
        _ if SENSED.contains(&name) => Kind::Agent,
        _ => return None,
    };
    (!kind.includes(carried)).then(|| {
        let (carried, held) = (carried.in_words(), kind.in_words());
        let error = Error::invalid(format!(
            "{name:?} carries {carried}, but the key that takes it holds {held}"
        ));
        at(mention, error.with_help(format!("take it into a key for {carried}")))
    })
}

/// A behavior sees only values of the type that it has declared, so two types share nothing.
fn team_keys(cast: &Cast<'_>) {
    let mut declared: BTreeMap<(Name, Name), Vec<(Kind, &Mention)>> = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for (team, role) in cast.members.iter().filter_map(|it| it.team.zip(it.role.as_ref())) {
        if !seen.insert((team, role.behavior.name())) {
            continue;
        }
        for mention in role.behavior.mentions() {
            let Role::TeamKey(kind) = mention.role else { continue };
            let earlier = declared.entry((team, mention.name)).or_default();
            let clash = earlier.iter().find(|(it, _)| !it.includes(kind) && !kind.includes(*it));
            if let Some((other, first)) = clash {
                let error = Error::invalid(format!(
                    "the key {:?} of the team {:?} holds {} here, but {} in {}:{}",
                    mention.name.as_str(),
                    team.as_str(),
                    kind.in_words(),
                    other.in_words(),
                    first.file.display(),
                    first.line
                ));
                let help = "give it one type, or two names";
                cast.source.fault(at(mention, error.with_help(help)));
            }
            earlier.push((kind, mention));
        }
    }
}

/// A turret may share its behavior with those that walk.
fn walkers(cast: &Cast<'_>) {
    for (index, (entry, member)) in cast.source.file.agents.iter().zip(&cast.members).enumerate() {
        let walk = member.role.as_ref().and_then(|role| role.first_walk.as_ref());
        if let Some(walk) = walk.filter(|_| entry.speed == Some(0.0)) {
            let error = Error::invalid(format!("speed is 0, but the behavior walks, with {walk}"))
                .with_help("the agent will stand still and never get there");
            cast.source.warn_at(&format!("agents[{index}].speed"), error);
        }
    }
}

/// In a game, the host may send or hear what no behavior does.
fn messages(cast: &Cast<'_>) {
    let expected = cast.source.file.expect.iter().filter_map(|entry| entry.message());
    let awaited = mentions(cast, Role::Awaited).map(|it| it.name.as_str());
    let heard: BTreeSet<&str> = awaited.chain(expected).collect();
    let sent: BTreeSet<&str> = sent(cast).chain(SENSED).collect();
    let lonely = |name: &str, verb: &str, others: &BTreeSet<&str>| {
        (!others.contains(name)).then(|| {
            let help = match nearest_name(name, others.iter().copied()) {
                Some(nearest) => format!("did you mean {nearest:?}?"),
                None => format!("that is fine if the game {verb} it"),
            };
            Error::invalid(format!("nobody in the scenario {verb} the message {name:?}"))
                .with_help(help)
        })
    };
    for (role, verb, others) in
        [(Role::Awaited, "sends", &sent), (Role::Sent, "listens for", &heard)]
    {
        for mention in mentions(cast, role) {
            if let Some(error) = lonely(mention.name.as_str(), verb, others) {
                cast.source.warn(at(mention, error));
            }
        }
    }
    for (index, name) in timed(cast) {
        if let Some(error) = lonely(name, "listens for", &heard) {
            cast.source.warn_at(&format!("timeline[{index}].send.message"), error);
        }
    }
}
