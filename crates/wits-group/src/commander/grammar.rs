//! What may be written in a doctrine.

use wits_core::asset::{Form, Group, Json, Param};
use wits_decide::{Curve, Response};

use super::{Doctrine, Factor};

/// A factor's meaning, its weight, and the inputs that are worst and best.
fn defaults(factor: Factor) -> (&'static str, f32, [f32; 2]) {
    match factor {
        Factor::Success => (
            "How attacks on the target have gone, from 0 to 1: damage raises it, deaths lower it.",
            1.0,
            [0.0, 1.0],
        ),
        Factor::Threat => ("The troops that the target has killed.", 0.25, [0.0, 20.0]),
        Factor::Damage => {
            ("The share of its health that is gone, times its value.", 2.0, [0.0, 1.0])
        }
        Factor::Value => ("Its value, as the game gives it.", 1.0, [0.0, 1.0]),
        Factor::Influence => (
            "The heat where the squad would stand: above 0 where troops die, below where they do well.",
            1.5,
            [8.0, -1.0],
        ),
        Factor::PathCost => {
            ("The cost of the way to it, across the commander's areas.", 2.0, [600.0, 0.0])
        }
    }
}

pub(super) fn default_range(factor: Factor) -> [f32; 2] {
    defaults(factor).2
}

pub(super) fn doctrine() -> Group {
    let number = |name, default: f64, [low, high]: [f32; 2], about| {
        Param::new(name, Form::Number, about).default(default).range(low, high)
    };
    let whole = |name, default, range, about| {
        let mut param = number(name, default, range, about);
        param.form = Form::Whole;
        param
    };
    let (seconds, share, heat) = ([0.0, 1e6], [0.0, 1.0], [0.0, 100.0]);
    #[rustfmt::skip]
    let params = [
        Param::new("version", Form::Whole, "The format's version.").default(1).at_least(1.0),
        Param::new("about", Form::Text, "What it is for, for people.").optional(),
        Param::new("weights", Form::Group("weight table"), "How much each factor counts."),
        Param::new("factors", Form::Group("factor table"), "Each factor's range and curve.").optional(),
        Param::new("learning", Form::Flag, "Whether it remembers earlier assaults.").default(true),
        number("half_life", 3.0, [0.01, 1e6], "The assaults after which a lesson counts half."),
        number("pause", 0.0, seconds, "The seconds from the end of one assault to the next."),
        number("interval", 0.0, seconds, "The seconds after which the next assault begins even if this one goes on. With 0 it waits."),
        number("time_limit", 0.0, seconds, "The seconds after which an assault is called off. With 0 it never is."),
        whole("squads_per_target", 4.0, [1.0, 1e6], "How many squads of one assault go against a target before others come first."),
        number("worth", 15.0, [0.0, 1e6], "The troops that it is worth losing to take all of a target's health."),
        number("patience", 10.0, [0.01, 1e6], "The troops lost or gained at which a target's own record counts as much as the guess for an untried one."),
        number("optimism", 0.5, share, "The guess for an untried target's success: from 0, as all attacks have gone, to 1, even odds."),
        number("suspicion", 0.7, [0.0, 10.0], "How deadly a target that has not fired is taken to be, as a share of those of its kind that have."),
        number("forgiveness", 0.8, share, "The share of a killer's deaths that is forgotten when it falls."),
        number("opening", 0.0, share, "The share of the best value out of reach that a barrier has at least, while it closes off ground."),
        number("shortcut", 60.0, [0.0, 1e9], "The path cost that an unharmed barrier's fall must save on the way to the best target, for it to be worth as much as that."),
        number("cell_size", 2.0, [0.01, 1000.0], "The side of an influence cell, in meters."),
        number("spread", 8.0, [0.0, 1000.0], "How far a death or a gain is felt, in meters."),
        number("margin", 0.0, [0.0, 1000.0], "The meters by which leaders should keep outside a killer's reach, for the width of their squads."),
        number("death_heat", 0.1, heat, "The heat of one death, where it happened. A meter costs 1 plus the heat."),
        number("fire_heat", 1.5, heat, "The heat within the reach of one killer of average deadliness."),
        number("gain_heat", 0.1, heat, "The heat that is taken off for a gain worth one troop."),
        whole("levels", 3.0, [0.0, 8.0], "The steps of dear ground. Each one makes searches slower."),
        number("most_cost", 8.0, [1.0, 1e4], "The cost of a meter of the dearest ground."),
        number("least_cost", 0.7, [0.01, 1.0], "The cost of a meter where troops did well."),
    ];
    Group::new("doctrine", "How a commander chooses targets, and how it learns.", params)
}

pub(super) fn weights() -> Group {
    let weight = |factor: Factor| {
        let (about, weight, _) = defaults(factor);
        Param::new(factor.name(), Form::Number, about).default(weight).range(0.0, 1000.0)
    };
    let about = "A target's score is the mean of its factors' outputs, by these weights.";
    Group::new("weight table", about, Factor::ALL.map(weight))
}

pub(super) fn factors() -> Group {
    let response = |factor: Factor| {
        let (about, _, range) = defaults(factor);
        Param::new(factor.name(), Form::Group("factor"), about)
            .default(Json::object().with("range", range))
    };
    Group::new("factor table", "How each input becomes an output.", Factor::ALL.map(response))
}

pub(super) fn factor() -> Group {
    let [mut range, curve, _] = Response::params();
    range.default = None;
    Group::new("factor", "A key that is left out keeps that factor's default.", [range, curve])
}

impl Doctrine {
    /// All that may be written in one, for [`schema`](wits_core::asset::schema) and
    /// [`reference`](wits_core::asset::reference).
    pub fn grammar() -> Vec<Group> {
        vec![doctrine(), weights(), factors(), factor(), Curve::grammar()]
    }
}
