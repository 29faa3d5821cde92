//! The game that both sides play: what agents can do, and a world that keeps interrupting them.

use wits_core::{AgentId, Random};

/// A power of two, so that bonsai-bt's sums of seconds are exact and its waits end in the same tick.
pub const TICKS_PER_SECOND: u32 = 32;

/// An action. In each tick in which it has something to do, it is also the command that it gives.
#[derive(Clone, Copy)]
pub enum Deed {
    // Done at once.
    PickSpot,
    Shout,
    Shoot,
    // Until the game says that the agent is there.
    Walk,
    Run,
    CloseIn,
    // For a time that the action counts itself.
    Drink,
    Swing,
    Aim,
    LookAround,
    Chop,
    Lift,
    // Until something else takes over.
    Flee,
    Bite,
    Growl,
    Stalk,
    Listen,
    Rest,
    Graze,
}

pub enum Progress {
    /// There was nothing left to do, and there is no command.
    Arrived,
    Last,
    Going,
}

impl Deed {
    /// One tick. `ticks` starts from 0, and only the deeds that take a set time use it.
    #[inline(always)]
    pub fn tick(self, body: &Body, ticks: &mut u32) -> Progress {
        let until = |is_there| if is_there { Progress::Arrived } else { Progress::Going };
        let mut lasting = |length| {
            *ticks += 1;
            if *ticks < length { Progress::Going } else { Progress::Last }
        };
        match self {
            Self::PickSpot | Self::Shout | Self::Shoot => Progress::Last,
            Self::Walk | Self::Run => until(body.way_left <= 0.0),
            Self::CloseIn => until(body.enemy_distance < 2.0),
            Self::Swing => lasting(12),
            Self::Aim => lasting(20),
            Self::LookAround => lasting(24),
            Self::Drink | Self::Lift => lasting(40),
            Self::Chop => lasting(96),
            _ => Progress::Going,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Body {
    pub health: f32,
    pub enemy_distance: f32,
    pub sees_enemy: bool,
    pub hears_noise: bool,
    pub arrows: u8,
    way_left: f32,
}

pub struct Game {
    pub bodies: Vec<Body>,
    /// Of every command so far, with its agent and its tick.
    pub checksum: u64,
    random: Random,
}

impl Game {
    pub fn new(agents: usize) -> Self {
        let mut random = Random::new(1);
        let body = |_| Body {
            health: random.range(0.1, 1.0),
            enemy_distance: random.range(1.0, 15.0),
            sees_enemy: random.below(4) == 0,
            hears_noise: random.below(4) == 0,
            arrows: random.below(4) as u8,
            way_left: 0.0,
        };
        Self { bodies: (0..agents).map(body).collect(), checksum: 0, random }
    }

    #[inline(always)]
    pub fn body(&self, agent: AgentId) -> &Body {
        &self.bodies[agent.to_bits() as usize]
    }

    pub fn step(&mut self, commands: impl Iterator<Item = (AgentId, Deed)>) {
        for (agent, deed) in commands {
            self.stir(agent.to_bits() << 8 | deed as u64);
            self.bodies[agent.to_bits() as usize].obey(deed, &mut self.random);
        }
        self.stir(u64::MAX);
        self.bodies.iter_mut().for_each(|body| body.suffer(&mut self.random));
    }

    fn stir(&mut self, bits: u64) {
        self.checksum = (self.checksum.rotate_left(5) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

impl Body {
    fn obey(&mut self, deed: Deed, random: &mut Random) {
        let tick = 1.0 / TICKS_PER_SECOND as f32;
        match deed {
            Deed::PickSpot => self.way_left = random.range(2.0, 10.0),
            Deed::Shoot => self.arrows = self.arrows.saturating_sub(1),
            Deed::Walk => self.way_left -= 1.5 * tick,
            Deed::Run => self.way_left -= 4.0 * tick,
            Deed::CloseIn | Deed::Stalk => self.enemy_distance -= 4.0 * tick,
            Deed::Flee => self.enemy_distance += 4.0 * tick,
            Deed::Drink if random.below(20) == 0 => self.health = (self.health + 0.4).min(1.0),
            Deed::Rest => self.health += 0.05 * tick,
            _ => {}
        }
    }

    /// Enemies and noises come and go at random, whatever the agent is in the middle of.
    fn suffer(&mut self, random: &mut Random) {
        let mut about_every = |seconds: u32| random.below(seconds * TICKS_PER_SECOND) == 0;
        let meets_or_parts = about_every(if self.sees_enemy { 6 } else { 20 });
        self.sees_enemy ^= meets_or_parts;
        self.hears_noise ^= about_every(if self.hears_noise { 8 } else { 20 });
        if self.sees_enemy && about_every(2) {
            self.health = (self.health - 0.15).max(0.0);
        } else if about_every(4) {
            self.health = (self.health + 0.05).min(1.0);
        }
        if about_every(30) {
            self.arrows = 3;
        }
        if meets_or_parts {
            self.enemy_distance = random.range(1.0, 15.0);
        }
    }
}
