//! A player's orders. Each becomes a command, which the rules check as they do the AI's.

use wits::Error;
use wits::glam::IVec2;
use wits::grid::Range;

use super::Tactics;
use super::board::Usage;
use super::character::{Character, Id, agent_of};
use super::content::{Skill, Target};
use super::field::written;
use super::outlook::{Command, Deed, Outlook};
use crate::{Order, OrderForm, Prompt, Slot};

const FORMS: &[OrderForm] = &[
    OrderForm {
        verb: "move",
        slots: &[Slot::Who, Slot::Place],
        about: "Walks a character, such as knight1, by the safest way. Its turn goes on.",
    },
    OrderForm {
        verb: "use",
        slots: &[Slot::Who, Slot::Name, Slot::Place],
        about: "Uses a skill on a tile, after a walk if it needs one, and ends the turn.",
    },
    OrderForm { verb: "wait", slots: &[Slot::Who], about: "Ends a character's turn." },
    OrderForm {
        verb: "call",
        slots: &[Slot::Name, Slot::Place],
        about: "Calls one of a class by teleporter. It arrives in the next round.",
    },
];

impl Tactics {
    /// What orders call a character, such as `knight1`.
    pub(super) fn word(&self, id: Id) -> String {
        self.name(id).split(' ').skip(1).collect()
    }

    pub(super) fn ask_for_orders(&self) -> Prompt {
        let outlook = self.outlook();
        let line = |it: &Character, note: String| {
            let statuses =
                self.board.kit.statuses_of(it).map(|(status, _)| format!(", {}", status.name));
            let (health, statuses) =
                (self.board.kit.class(it).health, statuses.collect::<String>());
            format!(
                "  {} at {}, health {}/{health}{statuses}{note}",
                self.word(it.id),
                written(it.tile),
                it.health
            )
        };
        let is_ready = |id| outlook.ready().any(|it| it.id == id);
        let own = outlook.board.of(outlook.side).map(|it| match is_ready(it.id) {
            true => line(it, format!(", energy {}; can act: {}", it.energy, self.skill_list(it))),
            false => line(it, String::new()),
        });
        let news = self.state.annals.news.iter().map(|it| format!("- {it}"));
        let heading = "Yours, with skills in brackets that cannot be used now:".to_owned();
        let mut state: Vec<String> = news.chain([heading]).chain(own).collect();
        state.push(format!("Enemies in sight: {}", outlook.knowledge.seen().count()));
        state.extend(
            outlook
                .knowledge
                .seen()
                .map(|it| line(it, if it.has_acted { "" } else { "; yet to act" }.to_owned())),
        );
        state.push(self.teleporter_state(outlook.side));
        let teleporter = outlook.can_call.then_some(outlook.side.teleporter());
        let pieces = outlook.ready().map(|it| agent_of(it.id)).chain(teleporter).collect();
        let title = format!("Round {}: {}'s turn", outlook.round, outlook.side.name());
        Prompt { title, state, forms: FORMS, pieces }
    }

    pub(super) fn take_order(&mut self, order: &Order) -> Result<String, Error> {
        if !self.awaits_orders() {
            return Err(Error::invalid("it is not your turn"));
        }
        self.state.command = Some(self.command_of(order)?);
        Ok(String::new())
    }

    pub(super) fn command_of(&self, order: &Order) -> Result<Command, Error> {
        let (outlook, kit) = (self.outlook(), &self.board.kit);
        let tile =
            || order.place().map(|place| place.map(|it| it.round().clamp(-1e6, 1e6)).as_ivec2());
        let command = match order.verb() {
            "call" => {
                let (name, classes) =
                    (order.name()?, kit.reserves.iter().map(|&it| kit.classes[it].name.as_str()));
                Command::Call { class: kit.reserves[find("class", name, classes)?], tile: tile()? }
            }
            verb => {
                let own: Vec<(String, Id)> =
                    outlook.board.of(outlook.side).map(|it| (self.word(it.id), it.id)).collect();
                let user = outlook.actor(
                    own[find("character", order.who()?, own.iter().map(|it| it.0.as_str()))?].1,
                )?;
                let (to, deed) = match verb {
                    "move" => (tile()?, Deed::Hold),
                    "use" => outlook.plan(user, order.name()?, tile()?)?,
                    _ => (user.tile, Deed::Wait),
                };
                Command::Act { character: user.id, to, deed }
            }
        };
        outlook.check(command)?;
        Ok(command)
    }
}

fn find<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    let is_meant = |it: &str| it.to_lowercase() == name.to_lowercase();
    let found =
        known.clone().position(|it| it == name).or_else(|| known.clone().position(is_meant));
    found.ok_or_else(|| Error::unknown(what, name, known))
}

impl Outlook {
    fn plan(&self, user: &Character, name: &str, aim: IVec2) -> Result<(IVec2, Deed), Error> {
        let kit = &self.board.kit;
        let own = &kit.class(user).skills;
        let slot = find("skill", name, own.iter().map(|&it| kit.skills[it].name.as_str()))?;
        let (skill, deed) = (&kit.skills[own[slot]], Deed::Use { skill: own[slot], aim });
        match self.standpoint(user, &self.range(user), skill, aim) {
            None if self.hindrance(user, skill, user.cooldowns[slot]).is_none() => {
                let what = match skill.target {
                    Target::Enemy => "an enemy",
                    Target::Ally => "an ally",
                    Target::Own => "the tile that its user stands on",
                    Target::Tile => "an open tile",
                };
                let error = Error::invalid(format!(
                    "{} cannot be aimed at {} in this turn",
                    skill.title(),
                    written(aim)
                ));
                Err(error
                    .with_help(format!("it needs {what}, in sight and within {}", skill.reach[1])))
            }
            from => Ok((from.unwrap_or(user.tile), deed)),
        }
    }

    /// Where a character uses a skill from: where it stands if it can, or else the tile with the safest
    /// walk, then the best shot, then the shortest walk.
    pub(super) fn standpoint(
        &self,
        user: &Character,
        range: &Range,
        skill: &Skill,
        aim: IVec2,
    ) -> Option<IVec2> {
        let fitting =
            range.iter().filter(|&(from, _)| self.allows(&Usage { user, from, skill, aim }));
        let cover = |from| skill.meets_cover().then(|| self.board.field.grid().cover(aim, from));
        fitting
            .min_by_key(|&(from, way)| (from != user.tile, way.tolls.to_bits(), cover(from)))
            .map(|it| it.0)
    }
}
