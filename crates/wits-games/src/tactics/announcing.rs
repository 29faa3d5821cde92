//! Tells the journal, and a player, what happens.

use wits::trace::{Callout, Record};

use super::Tactics;
use super::character::{Id, Side, agent_of};

impl Tactics {
    pub(super) fn announce(
        &mut self,
        kind: &'static str,
        whom: Id,
        other: Option<Id>,
        detail: &str,
    ) {
        let is_own = self.state.roster[usize::from(whom)].side == self.board.kit.settings.player;
        if self.is_played && self.is_in_view(whom) && !(is_own && kind == "spotted") {
            let other =
                other.map(|it| if self.is_in_view(it) { self.name(it) } else { "someone unseen" });
            let news = sentence(self.name(whom), kind, other.unwrap_or_default(), detail);
            self.state.annals.news.push(news);
        }
        let name = match other {
            Some(other) if !matches!(kind, "status" | "used") => self.name(other),
            _ => detail,
        };
        let name = Some(name.to_owned()).filter(|name| !name.is_empty());
        self.journal.events.push((kind, Some(self.name(whom).to_owned()), name));
        self.journal.event(kind, [Some(agent_of(whom)), other.map(agent_of)], detail);
    }

    /// Whether the player's side sees one.
    fn is_in_view(&self, id: Id) -> bool {
        let visible = &self.state.knowledge[self.board.kit.settings.player as usize].visible;
        self.board.get(id).is_some_and(|it| visible.contains(it.tile))
    }

    pub(super) fn announce_teleporter(&mut self, kind: &'static str, side: Side, detail: &str) {
        let name = format!("{} teleporter", side.name());
        self.journal.events.push((kind, Some(name), Some(detail.to_owned())));
        self.journal.event(kind, [Some(side.teleporter()), None], detail);
    }

    pub(super) fn announce_round(&mut self) {
        let number = self.state.round.to_string();
        self.journal.event("round", [None; 2], &number);
        self.journal.events.push(("round", None, Some(number)));
    }

    pub(super) fn call_out(&mut self, id: Id, text: &str, color: [u8; 3]) {
        self.journal.record(|| Record::Callout(Callout::new(agent_of(id), text, color)));
    }
}

fn sentence(whom: &str, kind: &str, other: &str, detail: &str) -> String {
    match (kind, other) {
        ("used", "") => format!("{whom} uses {detail}"),
        ("used", _) => format!("{whom} uses {detail} on {other}"),
        ("opportunity_attack", _) => format!("{whom} gets a free attack on {other}"),
        ("missed", _) => format!("{whom} misses {other}"),
        ("damaged", _) => format!("{whom} takes {detail}"),
        ("healed", _) => format!("{whom} is healed by {detail}"),
        ("status", _) => format!("{whom} is {detail}"),
        ("lost_turn", _) => format!("{whom} loses a turn"),
        ("arrived" | "diverted", _) => format!("{whom} arrives at {detail}"),
        _ => format!("{whom} is {kind}"),
    }
}
