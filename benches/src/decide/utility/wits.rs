//! The table of actions as a JSON utility set, and the game's inputs for it.

use std::collections::BTreeSet;

use anyhow::Result;
use wits_core::{AgentId, Name};
use wits_decide::{Host, Library, Registry, Utility};

use super::actions::{ACTIONS, Consideration, Curve};
use super::game::{Game, Input};

impl Host for Game {
    type Context<'a> = Game;
    type Command = ();
}

/// The set, and how many inputs it has. Unless they are shared, each consideration gets an input
/// under a name of its own, so that Wits cannot use an answer twice.
pub fn load(shares_inputs: bool) -> Result<(Utility<Game>, usize)> {
    let mut registry = Registry::<Game>::new();
    registry.list("targets", |game, ask, targets| {
        for target in game.units[ask.me().to_bits() as usize].targets {
            targets.add(AgentId::from_bits(target.into()));
        }
    });
    let mut names = BTreeSet::new();
    let options = ACTIONS.map(|action| {
        let considerations = action.considerations.map(|consideration| {
            let owner = if shares_inputs { "any" } else { action.name };
            let name = format!("{owner}_{:?}", consideration.input).to_lowercase();
            let name = Name::new(&name).as_str();
            names.insert(name);
            register(&mut registry, name, consideration.input);
            json(name, consideration)
        });
        format!(
            r#"{{"name": "{}", "weight": {}, "for": "targets", "consider": [{}]}}"#,
            action.name,
            action.weight,
            considerations.join(", ")
        )
    });
    let set = format!(r#"{{"bonus": 0, "options": [{}]}}"#, options.join(",\n"));
    Ok((Library::new(registry).parse_utility("skirmish", set)?, names.len()))
}

fn json(name: &str, Consideration { range, curve, floor, .. }: Consideration) -> String {
    let (shape, exponent) = match curve {
        Curve::Linear => ("linear", 1.0),
        Curve::Square => ("polynomial", 2.0),
        Curve::Root => ("polynomial", 0.5),
        Curve::Logistic => ("logistic", 1.0),
        Curve::Logit => ("logit", 1.0),
        Curve::Bell => ("bell", 1.0),
        Curve::Sine => ("sine", 1.0),
        Curve::Step => ("step", 1.0),
    };
    let slope = 1.0 - floor;
    let curve = format!(
        r#""shape": "{shape}", "exponent": {exponent}, "slope": {slope}, "shift_y": {floor}"#
    );
    format!(r#"{{"input": "{name}", "range": {range:?}, "curve": {{{curve}}}}}"#)
}

/// Each input is a closure of its own, as it would be in a game.
fn register(registry: &mut Registry<Game>, name: &'static str, input: Input) {
    macro_rules! one_of {
        ($($input:ident)*) => {
            match input {$(
                Input::$input => registry.input(name, |game, ask| {
                    let unit = |agent: AgentId| &game.units[agent.to_bits() as usize];
                    let target = || unit(ask.target().agent().unwrap_or(ask.me()));
                    Input::$input.read(unit(ask.me()), target)
                }),
            )*}
        };
    }
    one_of!(
        Health Mana Stamina Morale Arrows Cover Distance Ahead Behind Height Threat
        TargetHealth TargetArmor TargetSpeed TargetCover TargetAllies TargetCasting
    );
}
