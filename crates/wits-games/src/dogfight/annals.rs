//! What the rules have counted, and the story that comes of it.

use std::collections::BTreeMap;

use serde::Serialize;
use wits::steer::Blip;
use wits::{AgentId, Name, Vec3};

use super::settings::Class;
use super::ship::Side;
use super::{Dogfight, RATE};
use crate::{Chapter, Story};

const CHAPTER: u64 = 30 * RATE;
/// A player's kill zone is within the range of its guns, and 12 degrees of its nose. This is the cosine.
const KILL_ZONE: f32 = 0.978;

#[derive(Clone, Default, Serialize)]
pub(super) struct Annals {
    chapters: Vec<Tally>,
    /// The crystals at the yard.
    pub(super) stock: u32,
    /// Each with the tick in which it was built.
    pub(super) bosses: Vec<(u64, Class)>,
    pub(super) ended_at: Option<u64>,
    /// How many there have been of each class of enemy, and of the player's ships.
    christened: [u32; Class::ALL.len() + 1],
    /// These are only for pictures: each crash, with whether it was a death, and the way of the player's first ship.
    #[serde(skip)]
    pub(super) marks: Vec<(Vec3, bool)>,
    #[serde(skip)]
    pub(super) trail: Vec<Vec3>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Tally {
    /// These two are by side.
    pub(super) gunnery: [Gunnery; 2],
    pub(super) crashes: [u32; 2],
    pub(super) missiles: u32,
    pub(super) missile_hits: u32,
    pub(super) retargets: u32,
    pub(super) crystals: u32,
    pub(super) squadrons: u32,
    pub(super) kills: u32,
    enemy_ticks: u32,
    kill_zone_ticks: u32,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Gunnery {
    pub(super) shots: u32,
    pub(super) hits: u32,
    pub(super) long_shots: u32,
    pub(super) long_hits: u32,
}

impl Annals {
    pub(super) fn now(&mut self, tick: u64) -> &mut Tally {
        let chapter = (tick / CHAPTER) as usize;
        self.chapters.resize(self.chapters.len().max(chapter + 1), Tally::default());
        &mut self.chapters[chapter]
    }

    pub(super) fn christen(&mut self, side: Side, class: Class, players: u32) -> Name {
        let (title, count) = match side {
            Side::Enemy => (class.name(), &mut self.christened[class as usize]),
            Side::Player => (side.name(), &mut self.christened[Class::ALL.len()]),
        };
        *count += 1;
        let is_alone = side == Side::Player && players == 1 && *count == 1;
        if is_alone { title.into() } else { format!("{title} {count}").as_str().into() }
    }

    pub(super) fn metrics(&self) -> BTreeMap<String, f64> {
        let sum = |part: fn(&Tally) -> u32| {
            self.chapters.iter().map(|it| f64::from(part(it))).fold(0.0, |sum, it| sum + it)
        };
        let seconds = |part| (100.0 * sum(part) / RATE as f64).round() / 100.0;
        let all = [
            ("bosses_built", self.bosses.len() as f64),
            ("crystals_delivered", sum(|it| it.crystals)),
            ("enemies_destroyed", sum(|it| it.kills)),
            ("enemy_crashes", sum(|it| it.crashes[1])),
            ("enemy_hits", sum(|it| it.gunnery[1].hits)),
            ("enemy_long_hits", sum(|it| it.gunnery[1].long_hits)),
            ("enemy_long_shots", sum(|it| it.gunnery[1].long_shots)),
            ("enemy_seconds", seconds(|it| it.enemy_ticks)),
            ("enemy_shots", sum(|it| it.gunnery[1].shots)),
            ("kill_zone_seconds", seconds(|it| it.kill_zone_ticks)),
            ("missile_hits", sum(|it| it.missile_hits)),
            ("missile_retargets", sum(|it| it.retargets)),
            ("missiles_fired", sum(|it| it.missiles)),
            ("player_crashes", sum(|it| it.crashes[0])),
            ("player_hits", sum(|it| it.gunnery[0].hits)),
            ("player_shots", sum(|it| it.gunnery[0].shots)),
            ("squadrons_launched", sum(|it| it.squadrons)),
        ];
        all.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

impl Dogfight {
    pub(super) fn count_time(&mut self) {
        let ([players, enemies], settings) = (&self.scopes.blips, &self.sky.kit.settings);
        let range = settings.of(settings.ship).range;
        let is_in_zone = |enemy: &&Blip| {
            players.iter().any(|player| {
                let way = enemy.position - player.position;
                way.length_squared() <= range * range
                    && way.dot(player.facing) >= KILL_ZONE * way.length()
            })
        };
        let tally = self.annals.now(self.sky.tick);
        tally.enemy_ticks += enemies.len() as u32;
        tally.kill_zone_ticks += enemies.iter().filter(is_in_zone).count() as u32;
        let trail = players.first().filter(|_| self.sky.tick.is_multiple_of(RATE / 2));
        self.annals.trail.extend(trail.map(|it| it.position));
    }

    pub(super) fn announce(&mut self, kind: &'static str, whom: AgentId, other: Option<AgentId>) {
        let name = |id| self.sky.ship(id).map(|it| it.name.to_string());
        self.journal.events.push((kind, name(whom), other.and_then(name)));
        self.journal.event(kind, [Some(whom), other], "");
    }

    pub(super) fn tell(&self) -> Story {
        let clock = |tick: u64| format!("{}:{:02}", tick / RATE / 60, tick / RATE % 60);
        let chapter = |(number, tally): (u64, &Tally)| {
            let shooting = ["The player", "The enemy"]
                .into_iter()
                .zip(tally.gunnery)
                .filter(|it| it.1.shots > 0);
            let shooting = shooting.map(|(who, it)| {
                format!("{who} fires {} shots and hits with {}.", it.shots, it.hits)
            });
            let counts = [
                ("Missiles fired", tally.missiles),
                ("Enemies destroyed", tally.kills),
                ("Enemy crashes", tally.crashes[1]),
                ("Squadrons launched", tally.squadrons),
                ("Crystals delivered", tally.crystals),
            ];
            let counts = counts
                .into_iter()
                .filter(|it| it.1 > 0)
                .map(|(what, count)| format!("{what}: {count}."));
            let bosses = self.annals.bosses.iter().filter(|it| it.0 / CHAPTER == number);
            let parts: Vec<_> = shooting
                .chain(counts)
                .chain(bosses.map(|it| format!("The {} is built at {}.", it.1.name(), clock(it.0))))
                .collect();
            let text = if parts.is_empty() { "All is quiet.".to_owned() } else { parts.join(" ") };
            Chapter { title: clock(number * CHAPTER), text }
        };
        let (time, left) = (
            clock(self.annals.ended_at.unwrap_or(self.sky.tick)),
            self.sky.of(Side::Enemy).count(),
        );
        let hull: f32 =
            self.sky.of(Side::Player).map(|it| it.hull.ceil()).fold(0.0, |sum, it| sum + it);
        let ending = match self.outcome {
            Some("player") => {
                format!("The field is clear after {time}. The player has {hull} hull left.")
            }
            Some("enemy") => format!("The player is shot down after {time}. Enemies left: {left}."),
            _ => format!("After {time} the player has {hull} hull. Enemies left: {left}."),
        };
        Story { chapters: (0..).zip(&self.annals.chapters).map(chapter).collect(), ending }
    }
}
