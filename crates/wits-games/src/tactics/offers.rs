//! What a player can do with a character, and a preview of each, for giving orders by pointing.

use wits::glam::IVec2;
use wits::grid::{Cover, Range, is_within};
use wits::{AgentId, Vec2};

use super::Tactics;
use super::ai::Threats;
use super::blow::Blow;
use super::board::{TOLL, Usage};
use super::character::{Character, id_of};
use super::content::{Skill, Target};
use super::field::written;
use super::outlook::Outlook;
use crate::{Offer, Preview, Tone};

/// One character's choices.
struct Menu<'a> {
    game: &'a Tactics,
    outlook: &'a Outlook,
    user: &'a Character,
    range: Range,
    threats: Threats,
}

impl Tactics {
    pub(super) fn offer(&self, agent: AgentId) -> Vec<Offer> {
        let outlook = &self.outlook();
        if agent == outlook.side.teleporter() && outlook.can_call {
            return self
                .board
                .kit
                .reserves
                .iter()
                .map(|&class| self.offer_call(outlook, class))
                .collect();
        }
        let Some(user) = id_of(agent).and_then(|id| outlook.actor(id).ok()) else {
            return Vec::new();
        };
        let menu = Menu {
            game: self,
            outlook,
            user,
            range: outlook.range(user),
            threats: Threats::new(outlook),
        };
        let skills =
            self.board.kit.skills_of(user).map(|(_, skill, cooldown)| menu.skill(skill, cooldown));
        let (name, about) = ("wait".to_owned(), "Ends its turn.".to_owned());
        let wait = Offer {
            name,
            about,
            order: Some(format!("wait {}", self.word(user.id))),
            ..Offer::default()
        };
        [menu.walk()].into_iter().chain(skills).chain([wait]).collect()
    }

    fn offer_call(&self, outlook: &Outlook, class: usize) -> Offer {
        let class = &self.board.kit.classes[class];
        let preview = |tile: IVec2| Preview {
            place: tile.as_vec2(),
            order: format!("call {} {}", class.name, written(tile)),
            tone: Tone::Friendly,
            lines: vec![
                format!("One {} arrives here when the next round begins.", class.name),
                "The enemy sees this tile too.".to_owned(),
            ],
            ..Preview::default()
        };
        let (name, note) = (class.name.to_string(), format!("{} health", class.health));
        Offer {
            name,
            note,
            about: class.about.clone(),
            previews: outlook.arrival_tiles().map(preview).collect(),
            ..Offer::default()
        }
    }
}

impl Menu<'_> {
    /// An enemy that is pointed at gets the basic attack.
    fn walk(&self) -> Offer {
        let kit = &self.outlook.board.kit;
        let moves = self.range.iter().skip(1).map(|(tile, way)| {
            let order = format!("move {} {}", self.game.word(self.user.id), written(tile));
            let tone = if way.tolls > 0.0 { Tone::Risky } else { Tone::Plain };
            let mut preview = Preview { order, tone, ..self.way_to(tile, tile) };
            preview.lines.insert(0, format!("Walk here, for {} movement", way.movement));
            preview.lines.extend(self.safety(tile));
            preview
        });
        let left =
            kit.condition(self.user).movement - self.outlook.active.map_or(0.0, |it| it.walked);
        Offer {
            name: "move".to_owned(),
            note: format!("{} left", left.max(0.0)),
            about: "Click a tile to walk there, or an enemy for the basic attack.".to_owned(),
            previews: moves.chain(self.uses(kit.basic_attack(self.user))).collect(),
            ..Offer::default()
        }
    }

    fn skill(&self, skill: &Skill, cooldown: u8) -> Offer {
        let (board, from) = (&self.outlook.board, self.user.tile);
        let hindrance = self.outlook.hindrance(self.user, skill, cooldown);
        let previews = if hindrance.is_some() { Vec::new() } else { self.uses(skill) };
        let is_reached = |&aim: &IVec2| {
            board.field.is_open(aim) && board.reaches(&Usage { user: self.user, from, skill, aim })
        };
        Offer {
            name: skill.title(),
            note: match (cooldown, skill.cost) {
                (1, _) => "next round".to_owned(),
                (2.., _) => format!("in {cooldown} rounds"),
                (_, 0) => "free".to_owned(),
                (_, cost) => format!("{cost} energy"),
            },
            about: format!(
                "{} Reach {}, cost {}, cooldown {}.",
                skill.about, skill.reach[1], skill.cost, skill.cooldown
            )
            .trim()
            .to_owned(),
            refusal: hindrance.map(str::to_owned),
            reach: board.field.grid().cells().filter(is_reached).map(|it| it.as_vec2()).collect(),
            previews,
            order: None,
        }
    }

    /// From where it stands; and after a walk, those that affect someone else.
    fn uses(&self, skill: &Skill) -> Vec<Preview> {
        let (board, user) = (&self.outlook.board, self.user);
        let radius = skill.area.as_ref().map_or(0, |area| area.radius);
        let preview = |aim: IVec2| {
            let is_near_one =
                board.all().any(|it| it.id != user.id && is_within(it.tile, aim, radius));
            let usage = Usage { user, from: user.tile, skill, aim };
            let from = match is_near_one && skill.target != Target::Own {
                true => self
                    .outlook
                    .standpoint(user, &self.range, skill, aim)
                    .filter(|&from| from != aim || from == user.tile),
                false => self.outlook.allows(&usage).then_some(user.tile),
            };
            from.map(|from| self.preview(&Usage { from, ..usage }))
        };
        self.outlook.knowledge.visible.iter().filter_map(preview).collect()
    }

    fn preview(&self, usage: &Usage<'_>) -> Preview {
        let (board, Usage { user, from, skill, aim }) = (&self.outlook.board, *usage);
        let mut preview = self.way_to(from, aim);
        let mut lines = vec![if from == user.tile {
            skill.title()
        } else {
            format!("walk, then {}", skill.title())
        }];
        for blow in board.blows(usage) {
            let (tile, collision) = board.aftermath(usage, &blow);
            lines.push(self.tell(&blow, collision));
            preview
                .arrows
                .extend((tile != blow.tile).then_some([blow.tile, tile].map(|it| it.as_vec2())));
            preview.tone = match preview.tone {
                _ if blow.victim.side == user.side && blow.damage[1] > 0 => Tone::Risky,
                Tone::Plain if blow.victim.side == user.side => Tone::Friendly,
                Tone::Plain | Tone::Friendly if blow.victim.side != user.side => Tone::Hostile,
                tone => tone,
            };
        }
        let destination = board.destination(usage);
        preview
            .arrows
            .extend((destination != from).then_some([from, destination].map(|it| it.as_vec2())));
        lines.append(&mut preview.lines);
        if skill.provokes && board.watchers(user.side, from).next().is_some() {
            preview.dangers.push(from.as_vec2());
            lines.push("The leap provokes an attack of opportunity.".to_owned());
        }
        lines.extend(if destination == user.tile { Vec::new() } else { self.safety(destination) });
        let area = skill.area.iter().flat_map(|area| {
            board.field.grid().field_of_view(aim, area.radius).iter().collect::<Vec<_>>()
        });
        preview.area =
            area.filter(|&tile| board.field.is_open(tile)).map(|tile| tile.as_vec2()).collect();
        let order = format!("use {} {} {}", self.game.word(user.id), skill.name, written(aim));
        Preview { order, lines, ..preview }
    }

    fn tell(&self, blow: &Blow<'_>, collision: u32) -> String {
        let percent = |chance: f32| format!("{:.0}%", 100.0 * chance);
        let span = |[low, high]: [u32; 2]| {
            if low == high { low.to_string() } else { format!("{low} to {high}") }
        };
        let cover = ["", " in half cover", " in full cover"][blow.cover as usize];
        let mut parts = vec![format!("{} to hit{cover}", percent(blow.chance))];
        parts.extend((blow.damage[1] > 0).then(|| format!("{} damage", span(blow.damage))));
        parts.extend((collision > 0).then(|| format!("{collision} from the collision")));
        parts.extend((blow.healing[1] > 0).then(|| format!("heals {}", span(blow.healing))));
        parts.extend(
            blow.statuses()
                .map(|(status, _)| self.outlook.board.kit.statuses[status].name.to_string()),
        );
        parts.extend(
            Some(blow.kill_chance(collision))
                .filter(|&it| it > 0.0)
                .map(|it| format!("{} to kill", percent(it))),
        );
        format!("{}: {}", self.game.name(blow.victim.id), parts.join(", "))
    }

    fn way_to(&self, tile: IVec2, place: IVec2) -> Preview {
        let (board, path) = (&self.outlook.board, self.range.path(tile).unwrap_or_default());
        let watchers = |tile: IVec2| board.watchers(self.user.side, tile).count();
        let left = &path[..path.len().saturating_sub(1)];
        let dangers: Vec<Vec2> =
            left.iter().filter(|&&tile| watchers(tile) > 0).map(|it| it.as_vec2()).collect();
        let damage = self.range.way(tile).unwrap_or_default().tolls / TOLL;
        let lines = match left.iter().map(|&tile| watchers(tile)).sum::<usize>() {
            0 => Vec::new(),
            1 => vec![format!("Provokes an attack of opportunity: about {damage:.0} damage")],
            count => {
                vec![format!("Provokes {count} attacks of opportunity: about {damage:.0} damage")]
            }
        };
        let path = path.iter().map(|it| it.as_vec2()).collect();
        Preview { place: place.as_vec2(), path, dangers, lines, ..Preview::default() }
    }

    fn safety(&self, tile: IVec2) -> Vec<String> {
        let field = &self.outlook.board.field;
        let facing = self.outlook.knowledge.seen().filter(|enemy| field.has_line(enemy.tile, tile));
        let covers: Vec<Cover> = facing.map(|enemy| field.grid().cover(tile, enemy.tile)).collect();
        let covered = covers.iter().filter(|&&cover| cover != Cover::None).count();
        let cover = (!covers.is_empty())
            .then(|| format!("In cover from {covered} of the {} in line of sight", covers.len()));
        let threat = Some(self.threats.total(tile)).filter(|&damage| damage > 0.0);
        cover
            .into_iter()
            .chain(threat.map(|it| format!("Known enemies could do about {it:.0} damage there")))
            .collect()
    }
}
