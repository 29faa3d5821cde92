//! What may be written in a repertoire.

use wits_core::asset::{Form, Group, Json, Param};

use super::Repertoire;

pub(super) const TRIGGERS: &[&str] = &["roaming", "sites", "summoned"];

fn amount(name: &'static str, default: f32, about: &'static str) -> Param {
    Param::new(name, Form::Number, about).default(default).range(0.0, 1e9)
}

fn time(name: &'static str, about: &'static str) -> Param {
    Param::new(name, Form::Number.or(Form::Pair(Box::new(Form::Number))), about).range(0.0, 1e9)
}

pub(super) fn repertoire() -> Group {
    #[rustfmt::skip]
    let params = [
        Param::new("version", Form::Whole, "The format's version.").default(1).at_least(1.0),
        Param::new("about", Form::Text, "What it is for, for people.").optional(),
        amount("budget", 100.0, "The most that encounters and waking creatures may cost together."),
        amount("reserve", 0.0, "The part of the budget that encounters leave to small creatures."),
        amount("wake_distance", 1e9, "A small creature sleeps when every player is farther than this, whatever the budget."),
        amount("overlap_distance", 200.0, "Two encounters overlap when they are within this of each other."),
        Param::new("encounters", Form::Group("encounter").map(), "The encounters, by name."),
    ];
    Group::new("repertoire", "What a director may start, and within what budget.", params)
}

pub(super) fn encounter() -> Group {
    let names = |name, about| Param::new(name, Form::Text.list(), about).optional();
    let condition = Form::Flag.or(Form::Pair(Box::new(Form::Number)));
    #[rustfmt::skip]
    let params = [
        Param::new("about", Form::Text, "What it is, for people.").optional(),
        Param::new("type", Form::Text, "What the game spawns, and what \"overlaps\" and \"attacks\" call it, if not its own name.").optional(),
        Param::new("triggers", Form::Word(TRIGGERS).list(), "How it starts: at any party, at a site that a party comes near, or when the game summons it. A summons ignores \"if\" and the cooldown.").default(Json::from(vec!["roaming"])),
        Param::new("if", condition.map(), "Facts that the game gives of a party, each with the flag that it must be, or its least and most.").optional(),
        time("cooldown", "The seconds, or their least and most, in which no other starts anywhere. It runs from each start, and anew from each end.").default(0),
        time("first", "The same for the first one, if not the cooldown.").optional(),
        amount("cost", 1.0, "What it takes of the budget while it runs."),
        Param::new("most", Form::Whole, "How many may run at once.").default(1).range(0.0, 1e6),
        amount("site_range", 150.0, "How near to a site a party must come."),
        time("site_rest", "The seconds for which a site is quiet after its encounter has ended.").default(0),
        names("overlaps", "The types that it may start near to, or that may start near to it."),
        names("attacks", "Whom it attacks: \"parties\", and types of encounter.").default(Json::from(vec!["parties"])),
        Param::new("variants", Form::Group("variant").map(), "Its looks and personalities, by name. One is drawn.").optional(),
    ];
    Group::new("encounter", "One thing that can happen to players.", params)
}

pub(super) fn variant() -> Group {
    let constant = Form::Either(vec![Form::Flag, Form::Number, Form::Text, Form::Numbers(3)]);
    let params = [
        amount("weight", 1.0, "How likely it is drawn."),
        Param::new("cost", Form::Number, "Its cost, if not its encounter's.")
            .optional()
            .range(0.0, 1e9),
        Param::new(
            "keys",
            constant.map(),
            "Values for the game, such as its behavior's parameters.",
        )
        .optional(),
    ];
    Group::new("variant", "One look or personality of an encounter.", params)
}

impl Repertoire {
    /// All that may be written in one, for [`schema`](wits_core::asset::schema) and
    /// [`reference`](wits_core::asset::reference).
    pub fn grammar() -> Vec<Group> {
        vec![repertoire(), encounter(), variant()]
    }
}
