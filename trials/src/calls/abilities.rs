//! Performers and watchers, with any buttons.

use wits::ability::{Moveset, Performer, Reflexes, Watcher};
use wits::{Random, TickRate};

use super::call;
use crate::Dice;

const MOVES: &str = r#"{"abilities": {
    "cut": {"button": "attack", "wind_up": 0.05, "active": 0.05, "recovery": 0.1, "stamina": 5, "travel": 1, "strike": {"damage": 5, "reach": 2}},
    "again": {"button": "attack", "follows": ["cut"], "active": 0.05, "cancels": [{"into": ["guard"]}]},
    "guard": {"button": "guard", "hold": true, "active": 0.05, "block": 0.5, "parry": [0, 0.03]}}}"#;

pub(super) fn drive(dice: &mut Dice<'_>) {
    let sets = [MOVES, r#"{"abilities": {}}"#]
        .map(|text| Moveset::from_json(text, &[]).expect("it is sound"));
    let (mut reflexes, rate) =
        (Reflexes::default(), TickRate::new(dice.count(60)).unwrap_or_default());
    dice.vary(&mut [&mut reflexes.reaction, &mut reflexes.hesitation, &mut reflexes.misjudgment]);
    reflexes.lessons = dice.count(6);
    let Ok(mut watcher) = Watcher::new(reflexes, rate, Random::new(0)) else { return };
    let mut performer = Performer::new(&sets[0], rate);
    while !dice.is_spent() {
        match dice.below(16) {
            0 => performer.stagger(dice.number(0.1)),
            1 => call(performer.drain(dice.number(50.0))),
            2 => performer.set_moveset(&sets[usize::from(dice.one_in(3))]),
            3 => performer.note_contact(),
            4 => watcher.forget(dice.agent()),
            _ => call((performer.choose(dice.count(3)), performer.is_held(dice.count(3)))),
        }
        let controls = dice.controls();
        call((controls.is_pressed(dice.count(3)), controls.pressing(dice.count(3))));
        performer.step(&controls, dice.rotation());
        call(performer.strike().map(|it| {
            (
                performer.defense(it, true),
                it.covers(dice.rotation(), dice.vector(2.0), dice.number(1.0)),
            )
        }));
        watcher.step(performer.tell().map(|tell| (dice.agent(), tell)).into_iter());
        call((watcher.tells().count(), watcher.parry_share(dice.agent()), performer.doing()));
        assert!(performer.stamina().is_finite());
    }
}
