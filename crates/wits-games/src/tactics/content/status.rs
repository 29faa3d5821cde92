//! What a character can be for some turns, such as burning or stunned.

use wits::Name;
use wits::asset::{Fields, Form, Group, Param};

use super::{count, file_group, whole};

#[derive(Clone, Debug)]
pub(crate) struct Status {
    pub(crate) name: Name,
    pub(crate) about: String,
    pub(crate) damage: u32,
    pub(crate) healing: u32,
    pub(crate) movement: f32,
    pub(crate) accuracy: f32,
    pub(crate) dealt: f32,
    pub(crate) taken: f32,
    pub(crate) stuns: bool,
}

pub(super) fn grammar() -> Group {
    let number = |name, about| Param::new(name, Form::Number, about);
    file_group(
        "status",
        "A file in `statuses`. It lasts for some of its bearer's turns. There can be 32.",
        [
            whole("damage", "What its bearer takes at the end of each turn.", 0, 1000).default(0),
            whole("heal", "What its bearer gets back then.", 0, 1000).default(0),
            number("movement", "Added to its bearer's movement.").default(0).range(-24.0, 24.0),
            number("accuracy", "Added to its bearer's chance to hit.").default(0).range(-1.0, 1.0),
            number("damage_dealt", "Multiplies the damage of its bearer's skills.")
                .default(1)
                .range(0.0, 10.0),
            number("damage_taken", "Multiplies the damage of skills to its bearer.")
                .default(1)
                .range(0.0, 10.0),
            Param::new(
                "stuns",
                Form::Flag,
                "Whether its bearer loses its turns, and makes no attacks of opportunity.",
            )
            .default(false),
        ],
    )
}

impl Status {
    pub(super) fn read(name: Name, fields: &Fields<'_>) -> Self {
        let [movement, accuracy, dealt, taken] =
            ["movement", "accuracy", "damage_dealt", "damage_taken"]
                .map(|key| fields.number(key).unwrap_or_default());
        let [damage, healing] = ["damage", "heal"].map(|key| count(fields, key));
        let (about, stuns) =
            (fields.text("about").unwrap_or_default().to_owned(), fields.flag("stuns"));
        Self { name, about, damage, healing, movement, accuracy, dealt, taken, stuns }
    }
}
