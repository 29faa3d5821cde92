//! The games, with any settings near the usual, any controls and any orders.

use wits_games::{CATALOG, Game, Options, Setting};

use super::call;
use crate::{Dice, audit};

pub(crate) fn run(dice: &mut Dice<'_>) -> Option<()> {
    let title = &CATALOG[dice.below(CATALOG.len())];
    let settings = title.load(&Options::default()).expect("its own files are sound").settings();
    let overrides = dice.several(6, |dice| varied(&settings[dice.below(settings.len())], dice));
    let options = overrides
        .iter()
        .flatten()
        .fold(Options::default(), |all, (key, value)| all.set(key, value));
    let mut game = title.load(&options).and_then(|rules| rules.start(dice.byte().into())).ok()?;
    game.set_played(dice.flag());
    for _ in 0..40 {
        match dice.below(8) {
            0 => game.set_tracing(dice.flag()),
            1 => game = game.snapshot(),
            2 => call((game.describe(), game.story(), game.offers(dice.agent()))),
            3 | 4 => {
                let agent = game.hero().filter(|_| dice.flag()).unwrap_or(dice.agent());
                call(game.set_controls(agent, dice.maybe(Dice::controls)));
            }
            _ => give_order(&mut *game, dice),
        }
        (0..6).try_for_each(|_| game.step()).expect("a game that has started runs");
        audit::check_finite(&game.log()).unwrap_or_else(|fault| panic!("{fault}"));
    }
    Some(())
}

/// The least value, or one up to three times the usual. Far more may rightly be slow.
fn varied<'a>(setting: &'a Setting, dice: &mut Dice<'_>) -> Option<(&'a str, f64)> {
    let (usual, least) = (f64::from(setting.value.number()?), setting.min.unwrap_or(0.0));
    let value = if dice.flag() { least } else { usual * f64::from(dice.sound(0.0, 3.0)) };
    let value = if usual.fract() == 0.0 { value.round() } else { value };
    Some((&setting.key, value.max(least).min(setting.max.unwrap_or(f64::MAX))))
}

fn give_order(game: &mut dyn Game, dice: &mut Dice<'_>) {
    let Some(prompt) = game.prompt() else { return };
    let offers = dice.any_of(&prompt.pieces).map_or(Vec::new(), |piece| game.offers(piece));
    let offered: Vec<&str> =
        offers.iter().flat_map(|it| &it.previews).map(|it| &*it.order).collect();
    let verb = prompt.forms[dice.below(prompt.forms.len())].verb;
    let made_up = format!("{verb} {},{}", dice.number(40.0), dice.number(40.0));
    let mut words: Vec<String> =
        dice.any_of(&offered).unwrap_or(&made_up).split(' ').map(String::from).collect();
    if dice.flag() {
        let place = 1 + dice.below(words.len());
        let word = if dice.flag() {
            dice.count(9).to_string()
        } else {
            format!("{},{}", dice.awkward(), dice.count(9))
        };
        words.splice(place..words.len().min(place + dice.below(2)), [word]);
    }
    call(prompt.parse(&words.join(" ")).map(|order| game.order(&order)));
}
