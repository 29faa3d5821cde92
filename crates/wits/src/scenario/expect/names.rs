//! Reads what an expectation expects, checks it against the scenario's names, and puts it into words.

use std::collections::BTreeSet;

use wits_core::{Error, Kind, Name, Value};

use super::check::{Check, Key, SENSED};
use super::read::Reader;
use crate::scenario::cast::Member;
use crate::scenario::frames;
use crate::scenario::json::Json;
use crate::scenario::roles::Role;
use crate::scenario::source::unknown_name;
use crate::world::settings::check_amount;

const CHECKS: &str = "sees, hears, loses_sight_of, forgets, damaged_by, doing, at, near, arrives, key, gets or sends";

/// A check, and what it says after the subject.
type Worded = (Check, String);

impl<'a> Reader<'a> {
    pub(super) fn check(&self, subjects: &[&Member]) -> Option<Worded> {
        let entry = self.entry;
        let about = |key: &str, name: &Option<String>, verb: &str, event: Option<&'static str>| {
            name.as_ref().map(|name| {
                self.at(key, has_senses(subjects))?;
                let other = self.other(key, name, subjects)?.id;
                let check = event.map_or(Check::Sees(other), |event| Check::Senses(event, other));
                Some((check, format!("{verb} {name}")))
            })
        };
        let checks = [
            about("sees", &entry.sees, "sees", None),
            about("loses_sight_of", &entry.loses_sight_of, "loses sight of", Some("lost_sight")),
            about("forgets", &entry.forgets, "forgets", Some("forgot")),
            about("damaged_by", &entry.damaged_by, "is damaged by", Some("damaged")),
            entry.hears.as_ref().map(|name| self.at("hears", self.hears(name, subjects))),
            entry.doing.as_ref().map(|name| self.at("doing", doing(name, subjects))),
            entry.at.as_ref().map(|place| self.near("at", place, 0.5, subjects)),
            entry.near.as_ref().map(|place| self.near("near", place, 2.0, subjects)),
            entry.arrives.map(|arrives| match arrives {
                true => Some((Check::Arrives, "arrives".to_owned())),
                false => {
                    self.fail("arrives", "expected true; for the opposite, add \"never\": true")
                }
            }),
            entry.key.as_ref().map(|key| self.key(key, subjects)),
            entry.gets.as_ref().map(|name| self.at("gets", self.gets(name))),
            entry.sends.as_ref().map(|name| self.at("sends", sends(name, subjects))),
        ];
        if entry.is.is_some() && entry.key.is_none() {
            self.fail::<()>("is", "there is no \"key\" to have this value");
        }
        if entry.distance.is_some() && entry.at.is_none() && entry.near.is_none() {
            self.fail::<()>("distance", "there is no \"at\" or \"near\" to measure to");
        }
        if entry.frame.is_some() && entry.at.is_none() && entry.near.is_none() {
            self.fail::<()>("frame", "there is no \"at\" or \"near\" to be on it");
        }
        let mut checks: Vec<Option<Worded>> = checks.into_iter().flatten().collect();
        if checks.len() == 1 {
            return checks.pop()?;
        }
        let error = Error::invalid(format!("expected one thing to expect, found {}", checks.len()));
        self.at("", Err(error.with_help(format!("each entry has one of {CHECKS}"))))
    }

    fn other(&self, key: &str, name: &str, subjects: &[&Member]) -> Option<&'a Member> {
        let other = self.at(key, self.cast.named(name))?;
        let is_itself = |subject: &&Member| subject.id == other.id;
        match key {
            "at" | "near" if subjects.iter().any(is_itself) => {
                self.fail(key, format!("{name:?} is always near itself"))
            }
            _ if subjects.iter().all(is_itself) => {
                self.fail(key, "expected another agent than the one that it is about")
            }
            _ => Some(other),
        }
    }

    fn near(&self, key: &str, place: &Json, usual: f32, subjects: &[&Member]) -> Option<Worded> {
        let meters = self.entry.distance.unwrap_or(usual);
        self.at("distance", check_amount("distance", meters))?;
        let (place, words) = match place.text() {
            Some(name) => (Value::Agent(self.other(key, name, subjects)?.id), name.to_owned()),
            None => self
                .at(key, self.cast.value(place, Kind::Place))
                .map(|point| (point.clone(), point.to_string()))?,
        };
        let relation =
            self.entry.distance.map_or(key.to_owned(), |_| format!("at most {meters} m from"));
        let source = self.cast.source;
        let first =
            source.file.agents.iter().find(|it| subjects.iter().any(|own| *own.name == it.name));
        let name = self.entry.frame.as_deref().or(first?.frame.as_deref());
        let frame = match (name, &place) {
            (Some(_), Value::Point(_)) => {
                source.note(frames::ground(source, &self.path("frame"), name))?
            }
            (_, Value::Agent(_)) if self.entry.frame.is_some() => {
                return self
                    .fail("frame", "an agent is near wherever it is, so only a point has a frame");
            }
            _ => None,
        };
        let on = name.filter(|_| frame.is_some()).map(|it| format!(" on {it}")).unwrap_or_default();
        Some((Check::Near(place, meters, frame), format!("is {relation} {words}{on}")))
    }

    fn hears(&self, name: &str, subjects: &[&Member]) -> Result<Worded, Error> {
        has_senses(subjects)?;
        let everyone: Vec<&Member> = self.cast.members.iter().collect();
        if !roles(&everyone).any(|role| role.makes_any_noise) {
            let timed =
                self.cast.source.file.timeline.iter().filter_map(|entry| entry.noise.as_ref());
            let timed = timed.map(|noise| noise.kind.as_deref().unwrap_or("noise"));
            let others = timed.chain(everyone.iter().map(|member| &*member.name));
            is_known("agent or kind of noise", name, &everyone, |role| &role.noises, others)?;
        }
        let source = self.cast.named(name).ok().map(|member| member.id);
        Ok((Check::Hears(Name::new(name), source), format!("hears {name}")))
    }

    fn gets(&self, name: &str) -> Result<Worded, Error> {
        let timed = self
            .cast
            .source
            .file
            .timeline
            .iter()
            .filter_map(|entry| Some(&*entry.send.as_ref()?.message));
        let everyone: Vec<&Member> = self.cast.members.iter().collect();
        is_known("message", name, &everyone, |role| &role.sent, timed.chain(SENSED))?;
        Ok((Check::Gets(Name::new(name)), format!("gets {name}")))
    }

    fn key(&self, name: &str, subjects: &[&Member]) -> Option<Worded> {
        let first = subjects.first()?;
        let (key, kind) = match (name.strip_prefix("team."), first.team) {
            (Some(key), Some(team)) => {
                let (kind, default) = self.at("key", self.cast.team_key(team.as_str(), key))?;
                (Key::Team(Name::new(key), default), kind)
            }
            (Some(_), None) => return self.fail("key", format!("{:?} is on no team", first.name)),
            (None, _) => {
                let kind = subjects.iter().map(|member| member.kind_of(name)).reduce(Result::or)?;
                (Key::Own(name.to_owned()), self.at("key", kind)?)
            }
        };
        let Some(json) = &self.entry.is else {
            return Some((Check::Key(key, None), format!("has {name} set")));
        };
        let value = self.at("is", self.cast.value(json, kind))?;
        let words = json.text().map_or(value.to_string(), str::to_owned);
        Some((Check::Key(key, Some(value)), format!("has {name} = {words}")))
    }
}

fn doing(name: &str, subjects: &[&Member]) -> Result<Worded, Error> {
    let what = format!("node, state, option or action in {}", files_of(subjects)?);
    is_known(&what, name, subjects, |role| &role.activities, [])?;
    Ok((Check::Doing(name.to_owned()), format!("is doing {name}")))
}

fn sends(name: &str, subjects: &[&Member]) -> Result<Worded, Error> {
    is_known(
        &format!("message from {}", files_of(subjects)?),
        name,
        subjects,
        |role| &role.sent,
        [],
    )?;
    Ok((Check::Sends(Name::new(name)), format!("sends {name}")))
}

fn has_senses(subjects: &[&Member]) -> Result<(), Error> {
    match subjects.iter().any(|member| member.senses.is_some()) {
        true => Ok(()),
        false => Err(Error::invalid("the agent has no senses")
            .with_help("give it \"senses\": {}, or a \"behavior\"")),
    }
}

fn roles<'a>(members: &[&'a Member]) -> impl Iterator<Item = &'a Role> {
    members.iter().filter_map(|member| member.role.as_deref())
}

/// The names of their behaviors, of which there must be one.
fn files_of(members: &[&Member]) -> Result<String, Error> {
    let files: BTreeSet<&str> = roles(members).map(|role| role.behavior.name()).collect();
    if let Some(member) =
        members.first().filter(|_| files.is_empty() && members.iter().all(|it| !it.is_unread))
    {
        member.role()?;
    }
    Ok(Vec::from_iter(files).join(" or "))
}

/// Checks a name against those of the members' behaviors and some others. Any name may be one of a
/// behavior that could not be read.
fn is_known<'a>(
    what: &str,
    name: &str,
    members: &[&'a Member],
    names_of: fn(&Role) -> &BTreeSet<String>,
    others: impl IntoIterator<Item = &'a str>,
) -> Result<(), Error> {
    let known: BTreeSet<&str> =
        roles(members).flat_map(names_of).map(String::as_str).chain(others).collect();
    match known.contains(name) || members.iter().any(|member| member.is_unread) {
        true => Ok(()),
        false => Err(unknown_name(what, name, known)),
    }
}
