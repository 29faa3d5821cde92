//! A scenario's agents, as far as they can be checked without a level.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wits_core::{Arena, Error, ErrorKind, FramePoint, Kind, Name, Value, Vec3};
use wits_sense::Senses;

use super::file::AgentEntry;
use super::frames::ground;
use super::json::Json;
use super::roles::{Role, Roles, unmet_parameters};
use super::source::{Source, unknown_name};
use crate::world::agent::check_vector;
use crate::world::ids::slot_of;
use crate::world::settings::check_amount;
use crate::{AgentId, Goal};

/// One agent of the file. Nobody is spawned later, so its id's slot is its place in the file.
#[derive(Debug)]
pub(super) struct Member {
    pub(super) id: AgentId,
    pub(super) name: Arc<str>,
    pub(super) team: Option<Name>,
    pub(super) role: Option<Arc<Role>>,
    /// It names a behavior that has faults, so that nothing can be checked against it.
    pub(super) is_unread: bool,
    pub(super) keys: Vec<(String, Value)>,
    pub(super) senses: Option<Senses>,
    pub(super) think_every: f32,
    pub(super) goal: Option<Goal>,
}

impl Member {
    /// The type of one of its own keys.
    pub(super) fn kind_of(&self, key: &str) -> Result<Kind, Error> {
        if self.is_unread {
            return Ok(Kind::Any);
        }
        let behavior = &self.role()?.behavior;
        let known = || behavior.keys().map(|(name, _)| name.as_str());
        let unknown = || unknown_name(&format!("key of {}", behavior.name()), key, known());
        behavior.keys().find(|(name, _)| *name == key).map(|(_, kind)| kind).ok_or_else(unknown)
    }

    pub(super) fn role(&self) -> Result<&Role, Error> {
        let lacking = || Error::invalid(format!("{:?} has no \"behavior\"", self.name));
        self.role.as_deref().ok_or_else(lacking)
    }
}

/// The agents, in the file's order.
pub(super) struct Cast<'a> {
    pub(super) source: &'a Source,
    pub(super) members: Vec<Member>,
    places: BTreeMap<&'a str, usize>,
    roles: Vec<Arc<Role>>,
}

impl<'a> Cast<'a> {
    pub(super) fn read(source: &'a Source, roles: &mut Roles) -> Self {
        let entries = || source.file.agents.iter().enumerate();
        let (members, places) = Default::default();
        let mut cast = Self { source, members, places, roles: Vec::new() };
        let mut slots = Arena::new();
        for (index, entry) in entries() {
            let key = format!("agents[{index}]");
            if entry.name.is_empty() {
                source.fail::<()>(&format!("{key}.name"), Error::invalid("the name is empty"));
            } else if *cast.places.entry(&entry.name).or_insert(index) != index {
                let message = format!("another agent is already named {:?}", entry.name);
                source.fail::<()>(&format!("{key}.name"), Error::invalid(message));
            }
            let id = AgentId::from_bits(slots.insert(()).to_bits());
            cast.members.push(member(source, &key, entry, id, roles));
        }
        cast.roles = roles.sound().collect();
        cast.check_size();
        for (index, entry) in entries() {
            let (key, id) = (format!("agents[{index}]"), cast.members[index].id);
            let goal = cast.goal(
                &key,
                id,
                (entry.goal, entry.goal_frame.as_deref()),
                entry.follow.as_deref(),
                entry.stop_distance,
            );
            cast.members[index].goal = source.note(goal).flatten();
            cast.members[index].keys = cast.keys(&key, entry, &cast.members[index]);
        }
        cast
    }

    /// A small file can give many agents a wide behavior. Past the limit, none gets any.
    fn check_size(&mut self) {
        const MOST_MEGABYTES: u64 = 100;
        let roles = self.members.iter().flat_map(|member| &member.role);
        let bytes: u64 = roles.map(|role| role.behavior.brain_bytes() as u64).sum();
        if bytes > MOST_MEGABYTES * 1_000_000 {
            let message = format!(
                "their brains would take {} MB, more than the limit of {MOST_MEGABYTES} MB",
                bytes / 1_000_000
            );
            let help = "use fewer agents, or behaviors with fewer parallel nodes and keys";
            self.source
                .fail::<()>("agents", Error::new(ErrorKind::TooLarge, message).with_help(help));
            self.members.iter_mut().for_each(|it| (it.role, it.is_unread) = (None, true));
        }
    }

    fn keys(&self, key: &str, entry: &AgentEntry, member: &Member) -> Vec<(String, Value)> {
        let read = |(name, json): (&String, &Json)| {
            let value = member.kind_of(name).and_then(|kind| self.value(json, kind));
            Some((name.clone(), self.source.note_at(&format!("{key}.keys.{name}"), value)?))
        };
        let is_given = |name: Name| {
            let is_meant = |given: &String| {
                let meant = || wits_core::nearest_name(given, [name.as_str()]).is_some();
                name == given.as_str() || member.kind_of(given).is_err() && meant()
            };
            entry.keys.keys().any(is_meant)
        };
        for error in member.role.iter().flat_map(|role| unmet_parameters(&role.behavior, is_given))
        {
            self.source.fail::<()>(&format!("{key}.behavior"), error);
        }
        entry.keys.iter().filter_map(read).collect()
    }

    /// Each behavior that could be read, once.
    pub(super) fn roles(&self) -> impl Iterator<Item = &Role> {
        self.roles.iter().map(|role| &**role)
    }

    pub(super) fn named(&self, name: &str) -> Result<&Member, Error> {
        let unknown = || self.source.unknown("agent", name, self.places.keys().copied());
        self.places.get(name).map(|&place| &self.members[place]).ok_or_else(unknown)
    }

    /// The members of a team, of which there must be some.
    pub(super) fn team(&self, team: &str) -> Result<Vec<&Member>, Error> {
        let is_on_it = |member: &&Member| member.team.is_some_and(|own| own == team);
        let members: Vec<&Member> = self.members.iter().filter(is_on_it).collect();
        if !members.is_empty() {
            return Ok(members);
        }
        let teams = self.members.iter().filter_map(|member| Some(member.team?.as_str()));
        Err(self.source.unknown("team", team, teams.collect::<BTreeSet<_>>()))
    }

    /// The type and the default of a key of a team's blackboard.
    pub(super) fn team_key(&self, team: &str, key: &str) -> Result<(Kind, Value), Error> {
        let members = self.team(team)?;
        let declared =
            || members.iter().flat_map(|member| &member.role).flat_map(|role| &role.team_keys);
        match declared().find(|(name, _)| *name == key) {
            Some((_, (kind, default))) => Ok((*kind, default.clone())),
            None if members.iter().any(|member| member.is_unread) => {
                Ok((Kind::Any, Value::Nothing))
            }
            None => {
                let known: BTreeSet<&str> = declared().map(|(name, _)| &**name).collect();
                Err(unknown_name(&format!("key of the team {team:?}"), key, known))
            }
        }
    }

    /// A value for a key of some type, in which text is an agent's name if it may be.
    pub(super) fn value(&self, json: &Json, kind: Kind) -> Result<Value, Error> {
        let value = match (json, kind) {
            (Json::Text(name), Kind::Agent | Kind::Place) => Some(self.named(name)?.id.into()),
            (Json::Text(name), Kind::Any) if self.places.contains_key(&**name) => {
                Some(self.named(name)?.id.into())
            }
            _ => json.constant(),
        };
        value.filter(|value| kind.holds(value)).ok_or_else(|| {
            let found = serde_json::to_string(json).unwrap_or_default();
            let expected = if kind == Kind::Any { "a constant" } else { kind.in_words() };
            Error::invalid(format!("expected {expected}, found {found}"))
        })
    }

    /// The goal that the keys `goal`, `goal_frame`, `follow` and `stop_distance` of one object give an
    /// agent.
    pub(super) fn goal(
        &self,
        key: &str,
        agent: AgentId,
        (point, frame): (Option<Vec3>, Option<&str>),
        leader: Option<&str>,
        stop_distance: Option<f32>,
    ) -> Result<Option<Goal>, Error> {
        let blame = |inner: &str, error: Error| self.source.blame(&format!("{key}.{inner}"), error);
        let goal = match (point, leader) {
            (Some(_), Some(_)) => {
                return Err(blame(
                    "follow",
                    Error::invalid("an agent has \"goal\" or \"follow\", not both"),
                ));
            }
            (Some(position), None) => {
                check_vector("the goal", position).map_err(|error| blame("goal", error))?;
                let ground = |name| ground(self.source, &format!("{key}.goal_frame"), Some(name));
                let on = |frame| FramePoint { frame, position }.into();
                frame.map(ground).transpose()?.map_or(Goal::point(position), on)
            }
            (None, _) if frame.is_some() => {
                return Err(blame(
                    "goal_frame",
                    Error::invalid("there is no \"goal\" to be on it"),
                ));
            }
            (None, Some(name)) => {
                match self.named(name).map_err(|error| blame("follow", error))?.id {
                    leader if leader == agent => {
                        return Err(blame(
                            "follow",
                            Error::invalid("an agent cannot follow itself"),
                        ));
                    }
                    leader => Goal::agent(leader),
                }
            }
            (None, None) if stop_distance.is_some() => {
                return Err(blame(
                    "stop_distance",
                    Error::invalid("there is no \"goal\" or \"follow\" to stop short of"),
                ));
            }
            (None, None) => return Ok(None),
        };
        if self.source.file.agents[slot_of(agent)].speed == Some(0.0) {
            let error =
                Error::invalid(format!("speed is 0, but {key} gives the agent somewhere to go"));
            return Err(self.source.blame(
                &format!("agents[{}].speed", slot_of(agent)),
                error.with_help("give it a speed above 0, or no \"goal\" or \"follow\""),
            ));
        }
        check_amount("stop_distance", stop_distance.unwrap_or(0.0))
            .map_err(|error| blame("stop_distance", error))?;
        Ok(Some(stop_distance.map_or(goal, |meters| goal.within(meters))))
    }
}

fn member(
    source: &Source,
    key: &str,
    entry: &AgentEntry,
    id: AgentId,
    roles: &mut Roles,
) -> Member {
    let role = entry
        .behavior
        .as_ref()
        .and_then(|name| source.note_at(&format!("{key}.behavior"), roles.load(name)));
    let think_key = format!("{key}.think_every");
    let think_every = entry.think_every.and_then(|seconds| match entry.behavior {
        Some(_) => {
            source.note_at(&think_key, check_amount("think_every", seconds)).map(|()| seconds)
        }
        None => {
            source.fail(&think_key, Error::invalid("the agent has no \"behavior\" to think with"))
        }
    });
    Member {
        id,
        name: entry.name.as_str().into(),
        team: entry.team.as_deref().map(Name::new),
        is_unread: entry.behavior.is_some() && role.is_none(),
        role,
        keys: Vec::new(),
        senses: senses(source, key, entry),
        think_every: think_every.unwrap_or(0.0),
        goal: None,
    }
}

/// The defaults, under the team's, under the agent's own.
fn senses(source: &Source, key: &str, entry: &AgentEntry) -> Option<Senses> {
    let shared = entry.team.as_ref().and_then(|team| {
        Some((format!("teams.{team}.senses"), source.file.teams.get(team)?.senses.as_ref()?))
    });
    let own = entry.senses.as_ref().map(|own| (format!("{key}.senses"), own));
    let mut senses = entry.behavior.as_ref().map(|_| Senses::default());
    for (key, layer) in shared.into_iter().chain(own) {
        let under = *senses.get_or_insert_default();
        let laid = layer.over(under);
        let faults = laid.check().err();
        for fault in faults.iter().flat_map(Error::faults) {
            source.fault(source.blame_within(&key, fault));
        }
        senses = Some(faults.map_or(laid, |_| under));
    }
    senses
}
