use super::*;
use crate::Tone;
use crate::tactics::character::agent_of;

#[test]
fn every_order_that_is_offered_is_taken() {
    let mut game = Tactics::new(load(&Options::default(), &[]).unwrap(), 2).unwrap();
    game.set_played(true);
    let mut verbs = std::collections::BTreeSet::new();
    while game.outcome().is_none() && game.state.round < 5 {
        for piece in game.prompt().map_or(Vec::new(), |it| it.pieces) {
            for offer in game.offers(piece) {
                let orders = offer.previews.iter().step_by(3).map(|it| &it.order);
                for line in orders.chain(&offer.order) {
                    let order = game.prompt().unwrap().parse(line).unwrap();
                    game.clone().order(&order).expect(line);
                    verbs.insert(order.verb().to_owned());
                }
            }
        }
        game.step().unwrap();
    }
    assert_eq!(Vec::from_iter(verbs), ["call", "move", "use", "wait"]);
}

#[test]
fn a_preview_gives_the_odds_and_warns_of_free_attacks() {
    let mut game = scene(&modded(&[]), &["..kA....=m"], 0);
    game.who("blue mage 1").health = 5;
    let offers = game.offers(agent_of(1));
    let at = |x: f32| offers[0].previews.iter().find(|it| it.place.x == x).unwrap();
    assert_eq!(
        at(9.0).lines[1],
        "blue mage 1: 65% to hit in half cover, 4 to 6 damage, 43% to kill"
    );
    assert_eq!((at(5.0).tone, at(5.0).dangers.len()), (Tone::Risky, 1));
    assert!(at(5.0).lines[1].starts_with("Provokes an attack of opportunity: about 7"));
}

#[test]
fn a_refused_order_says_why_and_changes_nothing() {
    let mut game = scene(&modded(&[]), &["K.#......k", "A........."], 0);
    let before = game.state_hash();
    for (line, cause) in [
        ("move knigth1 1,0", "unknown character \"knigth1\""),
        ("move knight1 2,0", "it cannot walk to 2,0 in this turn"),
        ("move knight1 1e30,-1e30", "it cannot walk to"),
        ("move knight1 0,1", "it cannot walk to 0,1 in this turn"),
        ("move knight1 0,0", "it stands there already"),
        ("use knight1 shoot 9,0", "unknown skill \"shoot\""),
        ("use knight1 strike 9,0", "strike cannot be aimed at 9,0 in this turn"),
        ("use archer1 shoot 0,0", "shoot cannot be aimed at 0,0 in this turn"),
        ("call mage 1,0", "the teleporter cannot be used now"),
    ] {
        let order = game.prompt().unwrap().parse(line).unwrap();
        let error = game.order(&order).unwrap_err();
        assert!(error.message().contains(cause), "{line}: {error}");
    }
    assert_eq!(game.state_hash(), before);
}

#[test]
fn a_leap_that_hurts_its_user_says_so_beforehand_and_is_told_afterward() {
    let stomp = r#"{"classes": ["knight"], "target": "tile", "reach": 3, "behaviors": [],
        "effects": [{"move": "to"}, {"damage": 6}]}"#;
    let mut game = scene(&modded(&[("skills/stomp.json", stomp)]), &["K......k"], 0);
    let offer = game.offers(agent_of(0)).into_iter().find(|it| it.name == "stomp").unwrap();
    assert_eq!(offer.previews[0].lines[1], "red knight 1: 100% to hit, 6 damage");
    game.play(&["use knight1 stomp 2,0", "wait knight1", "wait knight1"]);
    let told = game.ask_for_orders().state;
    assert_eq!(told[..2], ["- red knight 1 uses stomp", "- red knight 1 takes 6 from stomp"]);
}
