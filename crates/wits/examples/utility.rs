//! Utility AI alone: it scores each option for each target, and the game carries the best one out. It
//! needs only the feature `decide`.

use wits::Chooser;
use wits::prelude::*;

/// Each one's share of its health.
struct Party([f32; 3]);

impl Host for Party {
    type Context<'a> = Party;
    type Command = ();
}

const CLERIC: &str = r#"{"options": [
    {"name": "heal", "for": "party", "consider": [{"input": "health", "range": [1, 0]}]},
    {"name": "smite", "weight": 0.4}
]}"#;

fn main() -> Result<(), Error> {
    let mut registry = Registry::<Party>::new();
    registry.list("party", |_, _, all| (0..3).for_each(|it| all.add(AgentId::from_bits(it))));
    registry.input("health", |party, ask| {
        party.0.get(ask.target().agent()?.to_bits() as usize).copied()
    });
    let cleric = Library::new(registry).parse_utility("cleric", CLERIC)?;

    let (mut party, mut hub) = (Party([0.9, 0.2, 0.5]), Hub::default());
    let (mut chooser, mut story) = (Chooser::new(AgentId::from_bits(0)), Vec::new());
    for _ in 0..3 {
        let mut turn = hub.next_turn(&party);
        let Some(pick) = cleric.choose(&mut chooser, &mut turn).cloned() else { break };
        cleric.finish(&mut chooser, &turn);
        let patient = pick.arguments.first().and_then(Value::agent).map(|it| it.to_bits() as usize);
        patient.into_iter().for_each(|it| party.0[it] = 1.0);
        story.push((pick.option.as_str(), patient));
    }
    println!("{story:?}");
    assert_eq!(story, [("heal", Some(1)), ("heal", Some(2)), ("smite", None)]);
    Ok(())
}
