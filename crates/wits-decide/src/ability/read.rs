//! Reads a moveset, and refuses one in which something could never happen.

use std::sync::Arc;

use wits_core::asset::{Fields, Json, Reading};
use wits_core::{Error, Name};

use super::moveset::{Cancel, Compiled, Window};
use super::{Ability, Moveset, Phase, Strike, grammar};

const VERSION: u32 = 1;
const MOST_ABILITIES: usize = 256;

/// The game's buttons, or else those that have been named so far.
struct Buttons {
    names: Vec<String>,
    is_open: bool,
}

impl Moveset {
    pub(super) fn read(reading: &mut Reading<'_>, json: &Json, buttons: &[&str]) -> Option<Self> {
        let names = buttons.iter().map(|&name| name.to_owned()).collect();
        let mut buttons = Buttons { names, is_open: buttons.is_empty() };
        read_file(reading, json, &mut buttons).map(|compiled| Self(Arc::new(compiled)))
    }
}

impl Buttons {
    fn find(&mut self, reading: &mut Reading<'_>, json: &Json) -> Option<u32> {
        let name = json.text()?;
        if self.is_open && self.names.iter().all(|it| it != name) {
            self.names.push(name.to_owned());
        }
        let known = self.names.iter().map(String::as_str);
        match known.clone().position(|it| it == name) {
            Some(place @ ..32) => Some(place as u32),
            Some(_) => reading.fail(json, Error::invalid("there can be at most 32 buttons")),
            None => reading.fail(json, Error::unknown("button", name, known)),
        }
    }
}

fn read_file(reading: &mut Reading<'_>, json: &Json, buttons: &mut Buttons) -> Option<Compiled> {
    reading.check_version(json, VERSION).then_some(())?;
    let grammar = grammar::moveset();
    let fields = reading.fields(json, &grammar)?;
    let base = match fields.given("extends") {
        Some(file) => Some(reading.include(file, |it, json| read_file(it, json, buttons))?),
        None => None,
    };
    let number = |key, inherited: fn(&Compiled) -> f32| {
        base.as_ref().filter(|_| fields.given(key).is_none()).map(inherited).or(fields.number(key))
    };
    let mut all = Compiled {
        stamina: number("stamina", |it| it.stamina)?,
        regain: number("regain", |it| it.regain)?,
        regain_delay: number("regain_delay", |it| it.regain_delay)?,
        buffer: number("buffer", |it| it.buffer)?,
        abilities: base.map_or(Vec::new(), |base| base.abilities),
    };

    let written = fields.given("abilities")?;
    if all.abilities.len() + written.entries().len() > MOST_ABILITIES {
        let message = format!("a moveset has at most {MOST_ABILITIES} abilities");
        return reading.fail(written, Error::invalid(message));
    }
    all.abilities.retain(|it| written.get(it.name.as_str()).is_none());
    let names = written.entries().iter().map(|(name, _)| name.as_str());
    let names: Vec<&str> = all.abilities.iter().map(|it| it.name.as_str()).chain(names).collect();
    for (name, json) in written.entries() {
        if let Some(ability) = read_ability(reading, name, json, &names, buttons) {
            all.misfit(&ability).into_iter().for_each(|error| reading.fault_at_key(json, error));
            all.abilities.push(ability);
        }
    }
    // So that the order of a file's keys changes no hash.
    all.abilities.sort_by_key(|ability| ability.name);
    Some(all)
}

impl Compiled {
    fn misfit(&self, ability: &Ability) -> Option<Error> {
        let Ability { name, follows, stamina, .. } = ability;
        let is_rival = |other: &&Ability| {
            let are_openers = follows.is_empty() && other.follows.is_empty();
            other.button == ability.button
                && (are_openers
                    || other.needs_contact == ability.needs_contact
                        && follows.iter().any(|it| other.follows.contains(it)))
        };
        if let Some(other) = self.abilities.iter().find(is_rival) {
            let message = format!(
                "{name:?} could never begin, since its button then begins {:?}",
                other.name
            );
            Some(
                Error::invalid(message)
                    .with_help("give it another button, or have it follow another ability"),
            )
        } else if *stamina > self.stamina {
            let most = self.stamina;
            Some(Error::invalid(format!(
                "{name:?} costs {stamina} stamina, but a fighter has at most {most}"
            )))
        } else {
            let error = Error::invalid(format!(
                "{name:?} follows nothing, so \"on_contact\" has no effect"
            ));
            (ability.needs_contact && follows.is_empty()).then_some(error)
        }
    }
}

fn read_ability(
    reading: &mut Reading<'_>,
    name: &str,
    json: &Json,
    names: &[&str],
    buttons: &mut Buttons,
) -> Option<Ability> {
    let grammar = grammar::ability();
    let fields = reading.fields(json, &grammar)?;
    let number = |key| fields.number(key).unwrap_or_default();
    let phases = ["wind_up", "active", "recovery"].map(number);
    let [invulnerable, parry, armor] =
        ["invulnerable", "parry", "armor"].map(|key| read_window(reading, &fields, key, phases));
    let follows = fields.items("follows").iter().filter_map(|json| match json.text()? {
        name if names.contains(&name) => Some(Name::new(name)),
        name => reading.fail(json, Error::unknown("ability", name, names.iter().copied())),
    });
    let follows: Vec<Name> = follows.collect();
    let cancels = fields.items("cancels").iter();
    let cancels = cancels.filter_map(|json| read_cancel(reading, json, phases, buttons)).collect();
    let strike = fields.given("strike").and_then(|json| read_strike(reading, json));
    let button = buttons.find(reading, fields.given("button")?)?;
    (follows.len() == fields.items("follows").len()).then(|| Ability {
        name: name.into(),
        looks: fields.text("looks").unwrap_or(name).into(),
        button,
        phases,
        stamina: number("stamina"),
        strike,
        travel: number("travel"),
        is_aimed: fields.flag("aimed"),
        is_held: fields.flag("hold"),
        cooldown: number("cooldown"),
        invulnerable,
        parry,
        armor,
        block: number("block"),
        rise: number("rise"),
        pace: number("pace"),
        turn: number("turn"),
        follows,
        needs_contact: fields.flag("on_contact"),
        cancels,
    })
}

fn read_window(
    reading: &mut Reading<'_>,
    fields: &Fields<'_>,
    key: &str,
    phases: [f32; 3],
) -> Option<Window> {
    let json = fields.given(key)?;
    let (length, is_named) =
        (phases.iter().sum::<f32>(), |it: &Phase| Some(it.name()) == json.text());
    let fault = match (Phase::ALL.into_iter().find(is_named), json.numbers()) {
        (Some(phase), _) if phase == Phase::Active || phases[phase as usize] > 0.0 => {
            return Some(Window::Phase(phase));
        }
        (Some(phase), _) => format!("the ability has no {}", phase.name()),
        (_, Some([from, _])) if from >= length => {
            format!("the ability is over after {length:.2} s")
        }
        (_, Some([from, to])) if 0.0 <= from && from < to => {
            return Some(Window::Seconds([from, to]));
        }
        _ => "it must open at 0 or later, and close after that".to_owned(),
    };
    reading.fail(json, Error::invalid(format!("the window {key:?} is never open: {fault}")))
}

fn read_cancel(
    reading: &mut Reading<'_>,
    json: &Json,
    phases: [f32; 3],
    buttons: &mut Buttons,
) -> Option<Cancel> {
    let grammar = grammar::cancel();
    let fields = reading.fields(json, &grammar)?;
    let into = fields.items("into").iter().filter_map(|json| buttons.find(reading, json));
    Some(Cancel {
        buttons: into.fold(0, |all, button| all | 1 << button),
        during: read_window(reading, &fields, "during", phases),
        needs_contact: fields.flag("on_contact"),
    })
}

fn read_strike(reading: &mut Reading<'_>, json: &Json) -> Option<Strike> {
    let grammar = grammar::strike();
    let fields = reading.fields(json, &grammar)?;
    let [damage, reach, arc, stagger, drain, push] =
        ["damage", "reach", "arc", "stagger", "drain", "push"]
            .map(|key| fields.number(key).unwrap_or_default());
    let (is_low, can_be_parried) = (fields.flag("low"), !fields.flag("unparryable"));
    Some(Strike { damage, reach, arc, stagger, drain, push, is_low, can_be_parried })
}
