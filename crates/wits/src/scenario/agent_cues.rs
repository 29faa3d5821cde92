//! Rehearses the changes of a timeline that concern agents.

use wits_core::{Error, FramePoint, Kind, Name, Value, Vec3};
use wits_decide::{Audience, Message};
use wits_sense::Noise;

use super::cast::Member;
use super::change::{Change, Cue};
use super::frames::ground;
use super::timeline::Rehearsal;
use super::timeline_keys::{
    DamageEntry, GoalEntry, KeyEntry, NoiseEntry, PauseEntry, SendEntry, WarpEntry,
};
use crate::world::agent::check_vector;
use crate::world::settings::check_amount;

impl<'a> Rehearsal<'a> {
    /// The agent whose name stands at a key, if it is still there.
    fn present(&self, key: &str, name: &str) -> Option<&'a Member> {
        let member = self.source.note_at(key, self.cast.named(name))?;
        if self.removed.contains(&member.id) {
            return self
                .source
                .fail(key, Error::invalid(format!("at that time {name:?} has been removed")));
        }
        Some(member)
    }

    pub(super) fn set_goal(&self, key: &str, order: &GoalEntry) -> Option<Change> {
        let agent = self.present(&format!("{key}.agent"), &order.agent)?.id;
        if let Some(leader) = &order.follow {
            self.present(&format!("{key}.follow"), leader)?;
        }
        let goal = self.cast.goal(
            key,
            agent,
            (order.goal, order.goal_frame.as_deref()),
            order.follow.as_deref(),
            order.stop_distance,
        );
        Some(Change::SetGoal(agent, self.source.note(goal)?))
    }

    pub(super) fn warp(&self, key: &str, warp: &WarpEntry) -> Option<Change> {
        self.source
            .note_at(&format!("{key}.position"), check_vector("the position", warp.position));
        let agent = self.present(&format!("{key}.agent"), &warp.agent)?.id;
        let Some(name) = &warp.frame else { return Some(Change::Warp(agent, warp.position)) };
        let frame = self.source.note(ground(self.source, &format!("{key}.frame"), Some(name)))?;
        Some(Change::WarpTo(agent, FramePoint { frame, position: warp.position }))
    }

    pub(super) fn noise(&self, key: &str, entry: &NoiseEntry) -> Option<Change> {
        let kind = entry.kind.as_deref().unwrap_or("noise");
        let noise = Noise::new(kind, entry.at.unwrap_or(Vec3::ZERO), entry.range.unwrap_or(15.0));
        self.source.note_at(key, noise.check());
        match (&entry.by, entry.at) {
            (Some(name), at) => Some(Change::Noise(
                noise.by(self.present(&format!("{key}.by"), name)?.id),
                at.is_none(),
            )),
            (None, Some(_)) => Some(Change::Noise(noise, false)),
            (None, None) => self.source.fail(key, Error::invalid("a noise needs \"at\" or \"by\"")),
        }
    }

    pub(super) fn damage(&self, key: &str, entry: &DamageEntry) -> Option<Change> {
        let amount = entry.amount.unwrap_or(1.0);
        self.source.note_at(&format!("{key}.amount"), check_amount("amount", amount));
        let attacker = entry
            .by
            .as_ref()
            .and_then(|name| self.source.note_at(&format!("{key}.by"), self.cast.named(name)));
        let victim = self.present(&format!("{key}.agent"), &entry.agent)?.id;
        Some(Change::Damage { victim, attacker: attacker.map(|attacker| attacker.id), amount })
    }

    pub(super) fn send(&self, key: &str, entry: &SendEntry) -> Option<Change> {
        let value = entry
            .value
            .as_ref()
            .map_or(Ok(Value::Nothing), |json| self.cast.value(json, Kind::Any));
        let value = self.source.note_at(&format!("{key}.value"), value);
        let to = match (&entry.agent, &entry.team) {
            (None, None) => Audience::Everyone,
            (Some(name), None) => Audience::Agent(self.present(&format!("{key}.agent"), name)?.id),
            (None, Some(team)) => Audience::Team(self.team(key, team)?),
            _ => {
                return self.source.fail(
                    key,
                    Error::invalid("a message goes to \"agent\" or \"team\", not both"),
                );
            }
        };
        Some(Change::Send(Message::new(entry.message.as_str(), to).value(value?)))
    }

    pub(super) fn set_key(&self, key: &str, entry: &KeyEntry) -> Option<Change> {
        let value = |kind: Result<Kind, Error>| {
            let kind = self.source.note_at(&format!("{key}.key"), kind)?;
            self.source.note_at(&format!("{key}.value"), self.cast.value(&entry.value, kind))
        };
        let name = Name::new(&entry.key);
        match (&entry.agent, &entry.team) {
            (Some(agent), None) => {
                let member = self.present(&format!("{key}.agent"), agent)?;
                Some(Change::SetKey(member.id, name, value(member.kind_of(&entry.key))?))
            }
            (None, Some(team)) => {
                let kind = self.cast.team_key(team, &entry.key).map(|(kind, _)| kind);
                Some(Change::SetTeamKey(self.team(key, team)?, name, value(kind)?))
            }
            _ => self
                .source
                .fail(key, Error::invalid("expected exactly one of the keys \"agent\", \"team\"")),
        }
    }

    fn team(&self, key: &str, team: &str) -> Option<Name> {
        self.source.note_at(&format!("{key}.team"), self.cast.team(team)).map(|_| Name::new(team))
    }

    /// Pauses that overlap last until the latest of them ends.
    pub(super) fn pause(&mut self, key: &str, entry: &PauseEntry, tick: u64) -> Option<Change> {
        self.source
            .note_at(&format!("{key}.for"), check_amount("the time", entry.seconds.unwrap_or(0.0)));
        let member = self.present(&format!("{key}.agent"), &entry.agent)?;
        if !member.is_unread {
            self.source.note_at(&format!("{key}.agent"), member.role())?;
        }
        let ticks =
            entry.seconds.map_or(u64::MAX, |seconds| self.source.file.tick_rate.ticks_in(seconds));
        let end = self.paused.entry(member.id).or_default();
        *end = tick.saturating_add(ticks).max(*end);
        Some(Change::Pause(member.id, true))
    }

    /// The ends of the pauses that are over before a tick, in order.
    pub(super) fn end_pauses(&mut self, before: u64) -> Vec<Cue> {
        let ended = self.paused.extract_if(.., |_, end| *end < before);
        let mut cues: Vec<Cue> =
            ended.map(|(agent, tick)| Cue { tick, change: Change::Pause(agent, false) }).collect();
        cues.sort_by_key(|cue| cue.tick);
        cues
    }

    pub(super) fn remove_agent(&mut self, key: &str, name: &str) -> Option<Change> {
        let id = self.present(key, name)?.id;
        self.removed.insert(id);
        self.paused.remove(&id);
        Some(Change::RemoveAgent(id))
    }
}
