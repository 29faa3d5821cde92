//! Something that a character can do in its turn.

use wits::asset::{Fields, Form, Group, Param, Reading};
use wits::{Error, Name};

use super::effect::Area;
use super::{Leap, Payload, Shelves, count, file_group, span, span_param, whole};

const MOST_EFFECTS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Skill {
    pub(crate) name: Name,
    pub(crate) about: String,
    pub(crate) target: Target,
    /// The least and the most.
    pub(crate) reach: [u32; 2],
    pub(crate) cost: u32,
    pub(crate) cooldown: u32,
    pub(crate) accuracy: f32,
    pub(crate) ignores_cover: bool,
    pub(crate) is_stationary: bool,
    pub(crate) looks: Option<Name>,
    /// What its target gets.
    pub(crate) direct: Payload,
    pub(crate) area: Option<Area>,
    pub(crate) leap: Option<Leap>,
    /// Whether it has a leap that enemies may answer.
    pub(crate) provokes: bool,
    pub(crate) behaviors: Vec<usize>,
    pub(crate) classes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Enemy,
    /// Its user is one too.
    Ally,
    Own,
    Tile,
}

pub(super) fn grammar() -> Group {
    const LOOKS: &[&str] = &["none", "arrow", "fire", "frost", "spark", "light"];
    let flag = |name, about| Param::new(name, Form::Flag, about).default(false);
    let target = "What it is aimed at. That must be in the user's line of sight, and seen by its side. The user is an ally too.";
    let reach = "How many tiles away that may be, or the least and the most. 1 takes in the eight around the user.";
    file_group(
        "skill",
        "A file in `skills`.",
        [
            Param::new("classes", Form::Text.list(), "The classes that have it."),
            Param::new("target", Form::Word(&["enemy", "ally", "self", "tile"]), target)
                .default("enemy"),
            span_param("reach", reach, 24).default(1),
            whole("cost", "The energy that it takes.", 0, 100).default(0),
            whole("cooldown", "The rounds after this one in which it cannot be used.", 0, 100)
                .default(0),
            Param::new(
                "accuracy",
                Form::Number,
                "Its chance to hit one in the open. What does an ally no damage always hits.",
            )
            .default(1)
            .range(0.0, 1.0),
            flag("ignores_cover", "Whether cover is no help against it."),
            flag("stationary", "Whether it can be used only in a turn with no walk."),
            Param::new(
                "effects",
                Form::Group("effect").list(),
                "What it does. However they are written, damage comes first, and then healing, pushes and statuses.",
            ),
            Param::new(
                "behaviors",
                Form::Text.list(),
                "The files in `behaviors` that judge it. The best of their scores counts. With none, the AI does not use it.",
            ),
            Param::new("looks", Form::Word(LOOKS), "What the viewer shows flying to the target.")
                .default("none"),
        ],
    )
}

impl Skill {
    pub(super) fn read(
        reading: &mut Reading<'_>,
        name: Name,
        fields: &Fields<'_>,
        shelves: &Shelves<'_>,
    ) -> Self {
        let mut skill = Self {
            name,
            about: fields.text("about").unwrap_or_default().to_owned(),
            target: match fields.text("target") {
                Some("ally") => Target::Ally,
                Some("self") => Target::Own,
                Some("tile") => Target::Tile,
                _ => Target::Enemy,
            },
            reach: span(reading, fields.get("reach"), |_| 0),
            cost: count(fields, "cost"),
            cooldown: count(fields, "cooldown"),
            accuracy: fields.number("accuracy").unwrap_or(1.0),
            ignores_cover: fields.flag("ignores_cover"),
            is_stationary: fields.flag("stationary"),
            looks: fields.text("looks").filter(|&looks| looks != "none").map(Name::new),
            direct: Payload::default(),
            area: None,
            leap: None,
            provokes: false,
            behaviors: shelves.behaviors.all_named(reading, fields.items("behaviors")),
            classes: shelves.classes.all_named(reading, fields.items("classes")),
        };
        if skill.target == Target::Own {
            skill.reach = [0; 2];
        }
        if let Some(json) =
            fields.given("reach").filter(|_| skill.target == Target::Enemy && skill.reach[1] == 0)
        {
            reading.fault(
                json,
                Error::invalid("with a reach of 0, it can never be aimed at an enemy"),
            );
        }
        match fields.given("effects") {
            Some(json) if !(1..=MOST_EFFECTS).contains(&json.items().len()) => {
                let message =
                    format!("a skill has 1 to {MOST_EFFECTS} effects, not {}", json.items().len());
                reading.fault(json, Error::invalid(message));
            }
            _ => skill.read_effects(reading, fields.items("effects"), shelves),
        }
        skill
    }

    pub(crate) fn payloads(&self) -> impl Iterator<Item = &Payload> {
        [&self.direct].into_iter().chain(self.area.as_ref().map(|area| &area.payload))
    }

    /// To one who gets all of it.
    pub(crate) fn mean_damage(&self) -> f32 {
        self.payloads().flat_map(|payload| payload.damage).sum::<u32>() as f32 / 2.0
    }

    /// Whether it can take an enemy's health.
    pub(crate) fn is_attack(&self) -> bool {
        self.mean_damage() > 0.0 && (self.target != Target::Ally || self.area.is_some())
    }

    /// Whether its target's cover counts, when it is used from afar.
    pub(crate) fn meets_cover(&self) -> bool {
        !self.ignores_cover && self.leap != Some(Leap::To) && self.direct != Payload::default()
    }

    /// How far from its user it can hurt an enemy.
    pub(crate) fn danger_range(&self) -> u32 {
        self.reach[1] + self.area.as_ref().map_or(0, |area| area.radius)
    }

    /// Its name as people read it.
    pub(crate) fn title(&self) -> String {
        self.name.as_str().replace('_', " ")
    }
}
