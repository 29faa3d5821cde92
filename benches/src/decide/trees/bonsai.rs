//! The same agents in bonsai-bt.
//!
//! Its reactive composites, made by `.memory(false)`, start their children anew in each tick. That
//! suits the animal. Under them the guard's waits would never end, so each of its priorities is a
//! `While` instead, whose one condition tests the whole order of priorities in Rust. That is also much
//! faster, since nothing is cloned until a node ends. Loops are written flat, and there is no counted
//! loop, so those are written out.

use bonsai_bt::Behavior::{self, Action, Select, Sequence, Wait, WaitForever, While};
use bonsai_bt::{ActionArgs, BT, Event, RUNNING, Status, UpdateArgs};
use wits_core::AgentId;

use super::Agents;
use super::game::Deed::{self, *};
use super::game::{Body, Game, Progress, TICKS_PER_SECOND};

#[derive(Clone, Copy)]
pub enum Leaf {
    Do(Deed),
    HealthBelow(f32),
    HealthAbove(f32),
    EnemyWithin(f32),
    SeesEnemy,
    HearsNoise,
    HasArrows,
    /// Runs while this is the guard's highest priority that holds.
    Wants(Priority),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    Safety,
    Fight,
    Search,
    Patrol,
}

pub type Tree = Behavior<Leaf>;

pub fn guard() -> Tree {
    let when = |priority, body| While(Box::new(Action(Leaf::Wants(priority))), body);
    let attack = Select(vec![
        Sequence(vec![Action(Leaf::EnemyWithin(2.0)), act(Swing), Wait(0.25)]),
        Sequence(vec![Action(Leaf::HasArrows), act(Aim), act(Shoot), Wait(0.5)]),
        act(CloseIn),
    ]);
    let go_there = vec![act(PickSpot), Wait(0.5), act(Walk)];
    forever(vec![
        when(Priority::Safety, vec![act(PickSpot), act(Run), act(Drink), Wait(0.5)]),
        when(Priority::Fight, vec![act(Shout), forever(vec![attack])]),
        when(Priority::Search, [go_there, thrice(LookAround, 0.25)].concat()),
        when(Priority::Patrol, vec![act(PickSpot), act(Walk), Wait(1.0), act(LookAround)]),
    ])
}

pub fn worker() -> Tree {
    let (is_weak, can_hunt) = (Action(Leaf::HealthBelow(0.5)), Action(Leaf::HasArrows));
    let evening = Select(vec![
        Sequence(vec![is_weak, act(PickSpot), act(Walk), act(Drink), Wait(4.0)]),
        Sequence(vec![can_hunt, act(PickSpot), act(Run), act(Aim), act(Shoot), act(Lift)]),
        Sequence(vec![act(Shout), Wait(2.0)]),
    ]);
    let go_out = vec![act(PickSpot), act(Walk), act(LookAround)];
    let come_home = vec![act(Lift), act(PickSpot), act(Walk), act(Lift), Wait(1.0), evening];
    forever([go_out, thrice(Chop, 0.5), come_home].concat())
}

pub fn animal() -> Tree {
    let first_of = |children| Select(children).memory(false);
    let when = |condition, then| Sequence(vec![Action(condition), then]).memory(false);
    let at_bay = first_of(vec![when(Leaf::HealthAbove(0.6), act(Bite)), act(Growl)]);
    let threatened = first_of(vec![
        when(Leaf::HealthBelow(0.25), act(Flee)),
        when(Leaf::EnemyWithin(2.0), at_bay),
        when(Leaf::EnemyWithin(8.0), act(Stalk)),
        act(Listen),
    ]);
    let startled = first_of(vec![when(Leaf::HealthBelow(0.5), act(Flee)), act(Listen)]);
    first_of(vec![
        when(Leaf::SeesEnemy, threatened),
        when(Leaf::HearsNoise, startled),
        when(Leaf::HealthBelow(0.5), act(Rest)),
        act(Graze),
    ])
}

fn act(deed: Deed) -> Tree {
    Action(Leaf::Do(deed))
}

fn thrice(deed: Deed, pause: f64) -> Vec<Tree> {
    (0..3).flat_map(|_| [act(deed), Wait(pause)]).collect()
}

fn forever(body: Vec<Tree>) -> Tree {
    While(Box::new(WaitForever), body)
}

pub struct Trees {
    /// An agent's blackboard is the ticks that its action has run for.
    trees: Vec<BT<Leaf, u32>>,
    commands: Vec<(AgentId, Deed)>,
}

impl Trees {
    pub fn new(tree: &Tree, commands: Vec<(AgentId, Deed)>, agents: usize) -> Self {
        Self { trees: (0..agents).map(|_| BT::new(tree.clone(), 0)).collect(), commands }
    }
}

impl Agents for Trees {
    fn think(&mut self, game: &Game) {
        let event = Event::from(UpdateArgs { dt: 1.0 / f64::from(TICKS_PER_SECOND) });
        for ((tree, body), agent) in self.trees.iter_mut().zip(&game.bodies).zip(0..) {
            let mut give = |deed| self.commands.push((AgentId::from_bits(agent), deed));
            // No leaf passes time on, so a wait counts from the tick in which it is entered.
            tree.tick(&event, &mut |leaf: ActionArgs<Event, Leaf>, ticks| {
                (tick(*leaf.action, body, ticks, &mut give), RUNNING.1)
            });
        }
    }

    fn commands(&mut self) -> impl Iterator<Item = (AgentId, Deed)> {
        self.commands.drain(..)
    }
}

#[inline(always)]
fn tick(leaf: Leaf, body: &Body, ticks: &mut u32, give: &mut impl FnMut(Deed)) -> Status {
    let check = |holds| if holds { Status::Success } else { Status::Failure };
    match leaf {
        Leaf::HealthBelow(bound) => return check(body.health < bound),
        Leaf::HealthAbove(bound) => return check(body.health > bound),
        Leaf::EnemyWithin(bound) => return check(body.enemy_distance < bound),
        Leaf::SeesEnemy => return check(body.sees_enemy),
        Leaf::HearsNoise => return check(body.hears_noise),
        Leaf::HasArrows => return check(body.arrows > 0),
        Leaf::Wants(priority) if priority == highest_priority(body) => return Status::Running,
        Leaf::Wants(_) => {}
        Leaf::Do(deed) => match deed.tick(body, ticks) {
            Progress::Arrived => {}
            Progress::Last => give(deed),
            Progress::Going => {
                give(deed);
                return Status::Running;
            }
        },
    }
    // An action is not told that it has been aborted, so whatever ends clears the count.
    *ticks = 0;
    Status::Success
}

#[inline(always)]
fn highest_priority(body: &Body) -> Priority {
    if body.health < 0.25 {
        Priority::Safety
    } else if body.sees_enemy {
        Priority::Fight
    } else if body.hears_noise {
        Priority::Search
    } else {
        Priority::Patrol
    }
}
