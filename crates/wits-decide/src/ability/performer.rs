//! The one implementation of abilities. It takes controls, and cannot tell who gave them.

use serde::{Deserialize, Serialize};
use wits_core::{Compass, Controls, Name, Quat, TickRate, Vec3};

use super::moveset::{Cancel, Window};
use super::performance::Timing;
use super::{Ability, Defense, Lead, Motion, Moveset, Performance, Phase, Strike, Tell};

/// One fighter's stamina and cooldowns, and the ability that it is using. A save of it holds its moveset.
///
/// In each tick, call [`step`](Self::step) and move the body as that says. Then, for each
/// [`strike`](Self::strike) that covers someone, ask for their [`defense`](Self::defense).
///
/// See [the module](super) for an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Performer {
    moves: Moveset,
    rate: TickRate,
    tick: u64,
    stamina: f32,
    regains_from: u64,
    /// Each with the tick in which it can begin again.
    cooldowns: Vec<(Name, u64)>,
    run: Option<Run>,
    /// The last tick in which it is staggered.
    staggered_until: Option<u64>,
    serial: u32,
    held: u32,
    waiting: Option<Press>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Run {
    ability: Name,
    /// The ticks before this one.
    elapsed: u32,
    /// Whether it would be over its active phase by now, had it not been held.
    is_prolonged: bool,
    lead: Lead,
    /// With the same in the world.
    aim: Option<(Compass, Vec3)>,
    has_contact: bool,
}

/// The latest press that has begun nothing yet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Press {
    buttons: u32,
    stick: Vec3,
    until: u64,
}

impl Performer {
    /// A fighter who is free, with all its stamina.
    pub fn new(moves: &Moveset, rate: TickRate) -> Self {
        Self {
            moves: moves.clone(),
            rate,
            tick: 0,
            stamina: moves.stamina(),
            regains_from: 0,
            cooldowns: Vec::new(),
            run: None,
            staggered_until: None,
            serial: 0,
            held: 0,
            waiting: None,
        }
    }

    /// Runs one tick. The fighter's rotation takes -Z to the way that it faces.
    pub fn step(&mut self, controls: &Controls, rotation: Quat) -> Motion {
        let pressed = controls.buttons & !self.held;
        if pressed != 0 {
            let until = (self.tick + 1).saturating_add(self.rate.ticks_in(self.moves.0.buffer));
            self.waiting = Some(Press { buttons: pressed, stick: controls.movement, until });
        }
        self.held = controls.buttons;
        let next = self.wanted(rotation, controls.movement);
        self.tick += 1;
        self.staggered_until.take_if(|until| *until < self.tick);
        self.waiting.take_if(|press| press.until <= self.tick);
        match next {
            Some(run) => self.begin(run),
            None => self.go_on(),
        }
        if self.run.is_none() && self.tick >= self.regains_from {
            let regained = self.moves.0.regain * self.rate.seconds_per_tick();
            self.stamina = (self.stamina + regained).min(self.moves.stamina());
        }
        Motion { has_begun: next.is_some(), ..self.motion(rotation) }
    }

    /// What a button would begin in the next tick, or why it would begin nothing.
    pub fn choose(&self, button: u32) -> Result<&Ability, &'static str> {
        self.chosen(button).map(|(ability, _)| ability)
    }

    fn chosen(&self, button: u32) -> Result<(&Ability, Lead), &'static str> {
        let opener = || self.moves.opener(button).ok_or("the button does nothing now");
        let busy = self.current().and_then(|(run, ability, timing)| {
            Some((run, ability, timing, timing.phase(run.elapsed.saturating_add(1))?))
        });
        let (ability, lead) = match busy {
            _ if self.staggered_until > Some(self.tick) => return Err("it is staggered"),
            None => (opener()?, Lead::Rest),
            Some((run, ability, timing, phase)) => {
                // Whether a held ability goes on is not known yet, so it counts as doing so.
                let is_holding = ability.is_held && run.elapsed + 1 == timing.ends[1];
                let (elapsed, phase) = if is_holding {
                    (run.elapsed, Phase::Active)
                } else {
                    (run.elapsed + 1, phase)
                };
                let follows = |it: &&Ability| {
                    it.button == button
                        && it.follows.contains(&ability.name)
                        && (run.has_contact || !it.needs_contact)
                };
                let combo =
                    self.moves.abilities().iter().filter(follows).max_by_key(|it| it.needs_contact);
                let is_open = |it: &Cancel| {
                    it.buttons.checked_shr(button).is_some_and(|bits| bits & 1 == 1)
                        && (run.has_contact || !it.needs_contact)
                        && it.during.is_none_or(|window| timing.is_in(window, elapsed))
                };
                match combo {
                    Some(combo) if phase == Phase::Recovery => (combo, Lead::Combo(ability.name)),
                    // A press for the combo waits for the recovery.
                    None if ability.cancels.iter().any(is_open) => {
                        (opener()?, Lead::Cancel(ability.name, phase))
                    }
                    _ => return Err("it is busy with another ability"),
                }
            }
        };
        if self.cooldowns.iter().any(|&(name, ready)| name == ability.name && ready > self.tick + 1)
        {
            Err("the ability is cooling down")
        } else if ability.stamina > self.stamina {
            Err("it has too little stamina")
        } else {
            Ok((ability, lead))
        }
    }

    /// A waiting press comes before a button that is only held.
    fn wanted(&self, rotation: Quat, stick: Vec3) -> Option<Run> {
        let each = |buttons: u32| {
            (0..u32::BITS - buttons.leading_zeros()).filter(move |it| buttons >> it & 1 == 1)
        };
        let pressed = each(self.waiting.map_or(0, |press| press.buttons))
            .filter_map(|it| self.chosen(it).ok());
        let held = each(self.held).filter_map(|it| self.chosen(it).ok());
        let held =
            held.filter(|(it, _)| it.is_held && self.run.is_none_or(|run| run.ability != it.name));
        let (ability, lead) = pressed.chain(held).next()?;
        let aim = ability.is_aimed.then(|| {
            let mut sticks = [stick].into_iter().chain(self.waiting.map(|press| press.stick));
            let way =
                sticks.find_map(|stick| Compass::of(rotation, stick)).unwrap_or(Compass::South);
            (way, way.direction(rotation))
        });
        Some(Run {
            ability: ability.name,
            elapsed: 0,
            is_prolonged: false,
            lead,
            aim,
            has_contact: false,
        })
    }

    fn begin(&mut self, run: Run) {
        let Some(&Ability { stamina, cooldown, button, .. }) = self.moves.get(run.ability) else {
            return;
        };
        self.drain(stamina);
        self.cooldowns.retain(|&(_, ready)| ready > self.tick);
        if cooldown > 0.0 {
            self.cooldowns
                .push((run.ability, self.tick.saturating_add(self.rate.ticks_in(cooldown))));
        }
        self.waiting.take_if(|press| press.buttons >> button & 1 == 1);
        (self.run, self.serial) = (Some(run), self.serial.wrapping_add(1));
    }

    fn go_on(&mut self) {
        self.run = self.current().and_then(|(run, ability, timing)| {
            let elapsed = run.elapsed.checked_add(1)?;
            if elapsed == timing.ends[1] && ability.is_held && self.is_held(ability.button) {
                return Some(Run { is_prolonged: true, ..run });
            }
            timing.phase(elapsed).map(|_| Run { elapsed, ..run })
        });
    }

    fn current(&self) -> Option<(Run, &Ability, Timing)> {
        let (run, ability) = self.run.and_then(|run| Some((run, self.moves.get(run.ability)?)))?;
        Some((run, ability, Timing::of(ability, self.rate)))
    }

    fn motion(&self, rotation: Quat) -> Motion {
        let still =
            Motion { has_begun: false, pace: 0.0, turn_rate: 0.0, travel: Vec3::ZERO, rise: 0.0 };
        let Some((run, ability, timing)) = self.current() else {
            return if self.is_staggered() {
                still
            } else {
                Motion { pace: 1.0, turn_rate: f32::MAX, ..still }
            };
        };
        let way = run.aim.map_or(Compass::North.direction(rotation), |(_, way)| way);
        let is_committed = ability.strike.is_some() && run.elapsed >= timing.ends[0];
        let once = if run.is_prolonged { 0.0 } else { 1.0 };
        Motion {
            pace: ability.pace,
            turn_rate: if is_committed { 0.0 } else { ability.turn },
            travel: way * ability.travel * timing.stride(run.elapsed) * once,
            rise: if run.elapsed == timing.ends[0] { ability.rise * once } else { 0.0 },
            ..still
        }
    }

    /// The ability that it is using.
    pub fn doing(&self) -> Option<Performance<'_>> {
        let (run, ability, timing) = self.current()?;
        let phase = timing.phase(run.elapsed)?;
        let progress =
            [run.elapsed, timing.ends[phase as usize]].map(|it| it - timing.start(phase));
        let (direction, Run { lead, has_contact, .. }) = (run.aim.map(|it| it.0), run);
        Some(Performance { ability, phase, progress, lead, direction, has_contact })
    }

    /// Its blow, in each tick of a strike's active phase.
    pub fn strike(&self) -> Option<&Strike> {
        self.doing().filter(|it| it.phase == Phase::Active)?.ability.strike.as_ref()
    }

    /// How it meets a strike in this tick. It blocks and parries only what it is facing.
    pub fn defense(&self, strike: &Strike, is_facing: bool) -> Defense {
        let Some((run, ability, timing)) = self.current() else { return Defense::Open };
        let is_in = |window: Option<Window>| window.is_some_and(|it| timing.is_in(it, run.elapsed));
        if is_in(ability.invulnerable) {
            Defense::Invulnerable
        } else if is_facing && strike.can_be_parried && is_in(ability.parry) {
            Defense::Parry
        } else if is_facing && ability.block > 0.0 && is_in(Some(Window::Phase(Phase::Active))) {
            Defense::Block(ability.block)
        } else if is_in(ability.armor) {
            Defense::Armor
        } else {
            Defense::Open
        }
    }

    /// What others can see of it, for their [`Watcher`](super::Watcher)s. `None` while it is free.
    pub fn tell(&self) -> Option<Tell> {
        let seconds = |ticks: f32| ticks * self.rate.seconds_per_tick();
        let stagger = Tell {
            ability: None,
            phase: Phase::Recovery,
            strike: None,
            range: 0.0,
            is_guard: false,
            ends: [0.0; 3],
            is_parry: false,
            is_combo: false,
            serial: self.serial,
        };
        let Some((run, ability, timing)) = self.current() else {
            let left = self.staggered_until?.saturating_sub(self.tick) as f32 + 1.0;
            return Some(Tell { ends: [0.0, 0.0, seconds(left)], ..stagger });
        };
        Some(Tell {
            ability: Some(ability.name),
            phase: timing.phase(run.elapsed)?,
            strike: ability.strike,
            range: ability.range(),
            is_guard: ability.block > 0.0 || ability.parry.is_some(),
            ends: timing.ends.map(|end| seconds(end as f32 - run.elapsed as f32)),
            is_parry: ability.parry.is_some(),
            is_combo: matches!(run.lead, Lead::Combo(_)),
            ..stagger
        })
    }

    /// Notes that its ability has hit, blocked or parried, which opens what needs contact.
    pub fn note_contact(&mut self) {
        self.run.iter_mut().for_each(|run| run.has_contact = true);
    }

    /// Ends its ability, and lets it do nothing for so many seconds, or for as long as it had left.
    pub fn stagger(&mut self, seconds: f32) {
        if seconds > 0.0 {
            let until = self.tick.saturating_add(self.rate.ticks_in(seconds));
            (self.run, self.serial) = (None, self.serial.wrapping_add(1));
            self.staggered_until = self.staggered_until.max(Some(until));
        }
    }

    /// Takes stamina, as a blocked blow does. Gives whether it had that much.
    pub fn drain(&mut self, stamina: f32) -> bool {
        if stamina > 0.0 {
            self.regains_from =
                self.tick.saturating_add(self.rate.ticks_in(self.moves.0.regain_delay));
        }
        let left = self.stamina - stamina.max(0.0);
        self.stamina = left.max(0.0);
        left >= 0.0
    }

    /// What it has left.
    pub fn stamina(&self) -> f32 {
        self.stamina
    }

    /// Whether it is [staggered](Self::stagger).
    pub fn is_staggered(&self) -> bool {
        self.staggered_until.is_some()
    }

    /// Whether a button was down in the last tick. It must come up before it can be pressed again.
    pub fn is_held(&self, button: u32) -> bool {
        self.held.checked_shr(button).is_some_and(|bits| bits & 1 == 1)
    }

    /// A count that rises with each ability that it begins, and with each stagger.
    pub fn serial(&self) -> u32 {
        self.serial
    }

    /// What it can do.
    pub fn moveset(&self) -> &Moveset {
        &self.moves
    }

    /// Changes what it can do. The ability under way goes on, if the new moveset has one of its name.
    pub fn set_moveset(&mut self, moves: &Moveset) {
        (self.moves, self.stamina) = (moves.clone(), self.stamina.min(moves.stamina()));
        self.run = self.doing().and(self.run);
    }
}
