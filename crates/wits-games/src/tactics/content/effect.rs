//! What skills are built from.

use wits::Error;
use wits::asset::{Fields, Form, Group, Json, Param, Reading, Term};

use super::{Shelves, Skill, Target, count, span, span_param, whole};

/// The sum of some effects, as one character gets it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Payload {
    pub(crate) damage: [u32; 2],
    pub(crate) healing: [u32; 2],
    /// In tiles. Below 0 it is a pull.
    pub(crate) push: i32,
    /// Each with its turns.
    pub(crate) statuses: Vec<(usize, u8)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub(crate) radius: u32,
    pub(crate) affects: Affects,
    pub(crate) payload: Payload,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Affects {
    Everyone,
    Enemies,
    Allies,
}

/// How a skill moves its user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leap {
    To,
    Away(u32),
}

pub(super) fn grammar() -> Group {
    let term = |name, about| Term::new("Effects", name, about);
    let amount =
        || span_param("amount", "A number, or the least and the most, each as likely.", 1000);
    let word = |name, words, about| Param::new(name, Form::Word(words), about);
    let way = "\"to\" lands on the tile, or beside the target, before the other effects. On a tile, the user is then their target. \"away\" backs off from it after them.";
    Group::new("effect", "One thing that a skill does to its target, if it hits.", []).terms([
        term("damage", "Takes health.").param(amount()),
        term("heal", "Gives health back.").param(amount()),
        term("area", "The effects after it go to all who are near the target, and in its sight. Cover does not help them.")
            .param(whole("radius", "In tiles. 1 takes in the eight around it.", 1, 8))
            .param(word("affects", &["everyone", "enemies", "allies"], "Whom it catches.").default("everyone")),
        term("push", "Moves it away from the user, or from the middle of the area. It is hurt if something stops it.")
            .param(whole("tiles", "How far. Below 0 it pulls, which does not hurt.", -12, 12)),
        term("status", "Gives it a status, or renews one.")
            .param(Param::new("name", Form::Text, "A file in `statuses`."))
            .param(whole("turns", "For how many of its own turns.", 1, 100).default(1)),
        term("move", "Moves the user, hit or miss.")
            .param(word("way", &["to", "away"], way))
            .param(whole("tiles", "How far away.", 1, 12).default(2))
            .param(Param::new("provokes", Form::Flag, "Whether leaving a zone of control this way gives an attack of opportunity.").default(true)),
    ])
}

impl Skill {
    pub(super) fn read_effects(
        &mut self,
        reading: &mut Reading<'_>,
        list: &[Json],
        shelves: &Shelves<'_>,
    ) {
        let (grammar, mut open_area) = (grammar(), None);
        for json in list {
            if let Some(fields) = reading.fields(json, &grammar) {
                self.add_effect(reading, &fields, shelves);
                open_area = match fields.term() {
                    "area" => Some(json),
                    "move" => open_area,
                    _ => None,
                };
            } else {
                open_area = None;
            }
        }
        if let Some(json) = open_area {
            let error = Error::invalid("no effect comes after this area, so it does nothing");
            reading.fault(json, error.with_help("put it before the effects that it spreads"));
        }
    }

    fn add_effect(
        &mut self,
        reading: &mut Reading<'_>,
        fields: &Fields<'_>,
        shelves: &Shelves<'_>,
    ) {
        let (term, has_area) = (fields.term(), self.area.is_some());
        if term == "area" && has_area || term == "move" && self.leap.is_some() {
            return reading
                .fault(fields.json, Error::invalid(format!("a skill has only one {term:?}")));
        }
        let payload = self.area.as_mut().map_or(&mut self.direct, |area| &mut area.payload);
        let mut add = |sum: &mut [u32; 2]| {
            let [low, high] = span(reading, fields.get("amount"), |one| one);
            *sum = [sum[0] + low, sum[1] + high];
        };
        match term {
            "damage" => add(&mut payload.damage),
            "heal" => add(&mut payload.healing),
            "push" => payload.push += fields.number("tiles").unwrap_or_default() as i32,
            "status" => {
                let status =
                    fields.get("name").and_then(|name| shelves.statuses.named(reading, name));
                payload
                    .statuses
                    .extend(status.map(|status| (status, count(fields, "turns") as u8)));
            }
            "area" => {
                let affects = match fields.text("affects") {
                    Some("enemies") => Affects::Enemies,
                    Some("allies") => Affects::Allies,
                    _ => Affects::Everyone,
                };
                self.area = Some(Area {
                    radius: count(fields, "radius"),
                    affects,
                    payload: Payload::default(),
                });
            }
            _ if self.target == Target::Own => {
                let error = Error::invalid("a skill that targets its user has nowhere to move it");
                reading.fault(fields.json, error.with_help("write \"target\": \"tile\""));
            }
            _ => {
                let is_away = fields.text("way") == Some("away");
                if let Some(tiles) = fields.given("tiles").filter(|_| !is_away) {
                    let error = Error::invalid("\"tiles\" has no effect on a move \"to\"");
                    reading.fault_at_key(
                        tiles,
                        error.with_help("the skill's \"reach\" says how far it goes"),
                    );
                }
                self.leap =
                    Some(if is_away { Leap::Away(count(fields, "tiles")) } else { Leap::To });
                self.provokes = fields.flag("provokes");
            }
        }
    }
}
