//! Every option that a side has, and the tables that weighing them needs.

use std::cell::{Cell, OnceCell};
use std::cmp::Reverse;

use wits::glam::IVec2;
use wits::grid::{Range, Traffic, is_within};

use super::forecast::Forecast;
use super::threats::Threats;
use crate::tactics::board::Usage;
use crate::tactics::character::{Character, Id};
use crate::tactics::content::{Affects, Skill, Target};
use crate::tactics::outlook::{Command, Deed, Outlook};

/// Options are weighed 16 at a time, so few forecasts are needed at once.
pub(super) const FORECASTS: usize = 64;

/// A forecast, with the use that it is of.
type Remembered = ([i32; 6], Forecast);

pub(crate) struct Survey {
    pub(super) outlook: Outlook,
    /// Those who can act, by id. For the teleporter, one of each class that it can call.
    pub(super) actors: Vec<Actor>,
    /// Moves with no skill after them. For the teleporter, arrivals.
    pub(super) walks: Vec<Choice>,
    /// By skill.
    pub(super) uses: Vec<Vec<Choice>>,
    threats: OnceCell<Threats>,
    goal: OnceCell<Range>,
    pub(super) forecasts: [Cell<Option<Remembered>>; FORECASTS],
}

pub(super) struct Actor {
    pub(super) character: Character,
    pub(super) range: Range,
    pub(super) traffic: OnceCell<Traffic>,
    /// For each enemy by id, the most damage that it can expect to do in this turn.
    pub(super) prospects: Vec<f32>,
    pub(super) urgency: OnceCell<f32>,
}

/// Who goes where, and aims at what.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) actor: u8,
    pub(super) target: Option<Id>,
    pub(super) to: IVec2,
    pub(super) aim: IVec2,
}

impl Survey {
    /// While the teleporter can be used, its options are the only ones.
    pub(super) fn new(outlook: Outlook) -> Self {
        let (kit, count) = (outlook.board.kit.clone(), outlook.board.characters.len());
        let actor = |character: Character, range: Range| {
            let (traffic, urgency) = Default::default();
            Actor { character, range, traffic, prospects: vec![0.0; count], urgency }
        };
        let (mut walks, mut uses) = (Vec::new(), vec![Vec::new(); kit.skills.len()]);
        let mut actors = Vec::new();
        let walk = |actor: usize, to| Choice { actor: actor as u8, target: None, to, aim: to };
        if outlook.can_call {
            let home = outlook.board.field.terrain.teleporters[outlook.side as usize];
            for &class in &kit.reserves {
                walks.extend(outlook.arrival_tiles().map(|tile| walk(actors.len(), tile)));
                actors
                    .push(actor(kit.recruit(Id::MAX, outlook.side, class, home), Range::default()));
            }
        } else {
            for character in outlook.ready() {
                let (place, mut actor) =
                    (actors.len(), actor(*character, outlook.range(character)));
                let stands: Vec<IVec2> = actor.range.iter().map(|(tile, _)| tile).collect();
                walks.extend(stands.iter().map(|&tile| walk(place, tile)));
                for (index, skill, cooldown) in kit.skills_of(character) {
                    if outlook.hindrance(character, skill, cooldown).is_none() {
                        // The first tile of a range is where it starts.
                        let stands = if skill.is_stationary { &stands[..1] } else { &stands };
                        actor.list(&outlook, place as u8, skill, stands, &mut uses[index]);
                    }
                }
                actors.push(actor);
            }
        }
        let (threats, goal) = Default::default();
        let forecasts = std::array::from_fn(|_| Cell::new(None));
        Self { outlook, actors, walks, uses, threats, goal, forecasts }
    }

    pub(super) fn count(&self) -> usize {
        self.walks.len() + self.uses.iter().map(Vec::len).sum::<usize>()
    }

    pub(super) fn command(&self, choice: &Choice, skill: Option<usize>) -> Command {
        let character = &self.actors[usize::from(choice.actor)].character;
        let deed = skill.map_or(Deed::Wait, |skill| Deed::Use { skill, aim: choice.aim });
        match self.outlook.can_call {
            true => Command::Call { class: character.class.into(), tile: choice.to },
            false => Command::Act { character: character.id, to: choice.to, deed },
        }
    }

    /// For when nothing is worth doing.
    pub(super) fn idle(&self) -> Command {
        let staying = self.walks.first().filter(|_| !self.outlook.can_call);
        staying.map_or(Command::Pass, |walk| self.command(walk, None))
    }

    pub(super) fn threats(&self) -> &Threats {
        self.threats.get_or_init(|| Threats::new(&self.outlook))
    }

    /// The walk from a tile to the nearest known enemy, or with none to where one is likeliest.
    pub(super) fn distance(&self, tile: IVec2) -> f32 {
        let goal = self.goal.get_or_init(|| {
            let mut goals: Vec<IVec2> = self.outlook.enemies().map(|enemy| enemy.tile).collect();
            if goals.is_empty() {
                goals.extend(self.place_to_search());
            }
            self.outlook.board.field.grid().range(goals, f32::INFINITY, &Traffic::default())
        });
        goal.way(tile).map_or(0.0, |way| way.movement)
    }

    /// The enemy's camp at first, and then the nearest of the tiles that have been longest unseen.
    fn place_to_search(&self) -> Option<IVec2> {
        let Outlook { board, knowledge, side, round, .. } = &self.outlook;
        let (field, own) = (&board.field, board.of(*side).map(|it| it.tile));
        let camp = field.terrain.teleporters[side.other() as usize];
        let middle = own.clone().sum::<IVec2>() / own.count().max(1) as i32;
        let has_seen_camp = knowledge.seen_in[field.index(camp)] > 0;
        field.grid().cells().filter(|&tile| field.is_open(tile)).max_by_key(|&tile| {
            let age = round - u32::from(knowledge.seen_in[field.index(tile)]);
            (age, Reverse(tile.distance_squared(if has_seen_camp { middle } else { camp })))
        })
    }
}

impl Actor {
    fn list(
        &mut self,
        outlook: &Outlook,
        actor: u8,
        skill: &Skill,
        stands: &[IVec2],
        list: &mut Vec<Choice>,
    ) {
        let (board, user) = (&outlook.board, &self.character);
        let others =
            |side| board.of(side).filter(|it| it.id != user.id).map(|it| (it.tile, Some(it.id)));
        let aims: Vec<(IVec2, Option<Id>)> = match skill.target {
            Target::Enemy => others(user.side.other()).collect(),
            Target::Ally => others(user.side).collect(),
            Target::Own => Vec::new(),
            Target::Tile => {
                worthwhile_tiles(outlook, user, skill).map(|tile| (tile, None)).collect()
            }
        };
        let stride =
            stands.iter().map(|&tile| (tile - user.tile).abs().max_element()).max().unwrap_or(0);
        let is_near =
            |aim: IVec2| (aim - user.tile).abs().max_element() <= stride + skill.reach[1] as i32;
        for (aim, target) in aims.into_iter().filter(|(aim, _)| is_near(*aim)) {
            let before = list.len();
            let fitting =
                stands.iter().filter(|&&from| board.reaches(&Usage { user, from, skill, aim }));
            list.extend(fitting.map(|&to| Choice { actor, target, to, aim }));
            if let Some(id) =
                target.filter(|_| list.len() > before && skill.target == Target::Enemy)
            {
                let best = &mut self.prospects[usize::from(id)];
                *best = best.max(skill.mean_damage() * skill.accuracy);
            }
        }
        let on_itself = |&&from: &&IVec2| outlook.allows(&Usage { user, from, skill, aim: from });
        if matches!(skill.target, Target::Ally | Target::Own) {
            list.extend(stands.iter().filter(on_itself).map(|&to| Choice {
                actor,
                target: Some(user.id),
                to,
                aim: to,
            }));
        }
    }
}

/// A skill that moves its user may be worth aiming anywhere, and any other only where it catches
/// someone whom it is meant for.
fn worthwhile_tiles<'a>(
    outlook: &'a Outlook,
    user: &'a Character,
    skill: &'a Skill,
) -> impl Iterator<Item = IVec2> {
    let is_meant = move |it: &&Character| match skill.area.as_ref().map(|area| area.affects) {
        Some(Affects::Allies) => it.side == user.side,
        Some(Affects::Enemies) => it.side != user.side,
        _ => it.side != user.side || !skill.is_attack(),
    };
    let meant: Vec<IVec2> = outlook.board.all().filter(is_meant).map(|it| it.tile).collect();
    let radius = skill.area.as_ref().map_or(0, |area| area.radius);
    outlook.knowledge.visible.iter().filter(move |&tile| {
        (skill.leap.is_some() || meant.iter().any(|&it| is_within(tile, it, radius)))
            && outlook.board.field.is_open(tile)
    })
}
