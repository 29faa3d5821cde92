//! A utility set on its own: it only chooses, and the game does the rest.

use std::borrow::Borrow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::task::Poll;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, Name, Random, Value};

use super::{Candidate, Rest, Set, Standing, Weighing};
use crate::blackboard::Memory;
use crate::expression::Reckoner;
use crate::program::{Op, Program};
use crate::{Host, Hub, Thought, Turn};

/// A utility set that is not part of a behavior, as for a turn-based game: it says which option is
/// best, and with which target. Cloning it is cheap.
///
/// ```
/// use wits_core::AgentId;
/// use wits_decide::{Chooser, Hub, Library, Registry};
///
/// let mut registry = Registry::<()>::new();
/// registry.input("hunger", |_, _| 0.8);
/// let needs = Library::new(registry).parse_utility("needs", r#"{"options": [
///     {"name": "eat", "consider": ["hunger"]},
///     {"name": "play", "weight": 0.5}
/// ]}"#)?;
///
/// let (mut hub, mut chooser) = (Hub::default(), Chooser::new(AgentId::from_bits(1)));
/// let pick = needs.choose(&mut chooser, &mut hub.next_turn(&()));
/// assert!(pick.is_some_and(|pick| pick.option == "eat"));
/// # Ok::<(), wits_core::Error>(())
/// ```
pub struct Utility<H: Host = ()>(pub(crate) Arc<Program<H>>);

/// What a [`Utility`] chose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pick {
    /// The option's name.
    pub option: Name,
    /// Its target, or the row of its list; empty if it has no list.
    pub arguments: Vec<Value>,
    /// Its score, with its weight and any bonus.
    pub score: f32,
}

/// One agent's state in a [`Utility`]: its last pick, its cooldowns and its keys. It knows them by
/// name, so it can be saved, and used with an edited set.
///
/// See [`Utility`](crate::Utility) for an example.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chooser {
    agent: AgentId,
    team: Name,
    random: Random,
    keys: BTreeMap<Name, Value>,
    /// The tick from which each option may be chosen again.
    rests: Vec<(Name, u64)>,
    pick: Option<Pick>,
    /// The work that the decision under way has been given. Doing it again rebuilds `bench`.
    granted: u64,
    #[serde(skip)]
    bench: Bench,
}

#[derive(Debug, Default)]
struct Bench {
    /// The program that the two below are laid out for.
    program: u64,
    memory: Option<Memory>,
    /// Kept from one sliced decision to the next, for its buffers.
    weighing: Option<Box<Weighing>>,
    is_under_way: bool,
    /// The buffer of a pick's arguments, while there is no pick.
    spare: Vec<Value>,
}

impl Clone for Bench {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Chooser {
    /// A chooser that has picked nothing yet. It has no team, and the seed 0.
    pub fn new(agent: AgentId) -> Self {
        let (team, random) = (Name::new(""), Random::stream(0, agent.to_bits()));
        let (keys, rests, bench) = Default::default();
        Self { agent, team, random, keys, rests, pick: None, granted: 0, bench }
    }

    /// Puts it on a team, whose blackboard it reads.
    pub fn set_team(&mut self, team: impl Into<Name>) {
        self.team = team.into();
    }

    /// Starts its agent's own stream of this seed.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::stream(seed, self.agent.to_bits());
    }

    /// What it picked last. That counts as running, and has the set's bonus, until
    /// [`Utility::finish`] is called or something else is picked.
    pub fn pick(&self) -> Option<&Pick> {
        self.pick.as_ref()
    }

    /// Drops a decision that is under way.
    pub fn cancel(&mut self) {
        (self.granted, self.bench.is_under_way) = (0, false);
    }
}

impl<H: Host> Utility<H> {
    /// The name that it was loaded by.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Sets one of the set's parameters for a chooser. It is an error if the set has no such key, or
    /// one of another type.
    pub fn set(
        &self,
        chooser: &mut Chooser,
        key: &str,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let value = value.into();
        let key = &self.0.keys[self.0.key_for(key, &value)?];
        chooser.keys.insert(key.name, key.admit(value));
        Ok(())
    }

    /// Picks an option, if any can be taken.
    pub fn choose<'a>(
        &self,
        chooser: &'a mut Chooser,
        turn: &mut Turn<'_, '_, H>,
    ) -> Option<&'a Pick> {
        chooser.cancel();
        let _ = self.work(chooser, turn, u64::MAX);
        chooser.pick()
    }

    /// Works at a choice for so many units of about 40 ns. Call it again, with the same context and
    /// tick, until it is ready; the pick is then the one that [`choose`](Self::choose) would make.
    pub fn advance<'a>(
        &self,
        chooser: &'a mut Chooser,
        turn: &mut Turn<'_, '_, H>,
        budget: u32,
    ) -> Poll<Option<&'a Pick>> {
        self.work(chooser, turn, budget.max(1).into()).map(|()| chooser.pick())
    }

    /// Chooses on a worker, against a snapshot of the game and of the hub. The thought gives the
    /// chooser back, with the pick that [`choose`](Self::choose) would have made.
    pub fn choose_in_background<S>(
        &self,
        chooser: &Chooser,
        hub: &Hub<H>,
        snapshot: S,
    ) -> Thought<Chooser>
    where
        S: for<'a> Borrow<H::Context<'a>> + Send + 'static,
    {
        let (utility, mut chooser, mut hub) = (self.clone(), chooser.clone(), hub.clone());
        chooser.cancel();
        Thought::start(move |budget| {
            let done = utility.work(&mut chooser, &mut hub.turn(snapshot.borrow()), budget.into());
            done.is_ready().then(|| chooser.clone())
        })
    }

    /// Says that a chooser's pick has been carried out. Its cooldown starts, and its bonus ends.
    pub fn finish(&self, chooser: &mut Chooser, turn: &Turn<'_, '_, H>) {
        if let (Some(set), Some(pick)) = (self.options(), chooser.pick.take()) {
            start_cooldown(set, pick.option, &mut chooser.rests, turn);
            chooser.bench.spare = pick.arguments;
        }
    }

    fn options(&self) -> Option<&Set<H>> {
        if let Op::Utility(set) = &self.0.nodes.get(1)?.op { Some(set) } else { None }
    }

    fn work(&self, chooser: &mut Chooser, turn: &mut Turn<'_, '_, H>, budget: u64) -> Poll<()> {
        let (program, Some(set)) = (&*self.0, self.options()) else { return Poll::Ready(()) };
        let running = self.lay_out(set, chooser);
        let Bench { memory: Some(memory), weighing: held, is_under_way, spare, .. } =
            &mut chooser.bench
        else {
            return Poll::Ready(());
        };
        let weighing = match held {
            Some(weighing) if *is_under_way => &mut **weighing,
            _ => {
                turn.scratch.weighing.start(set);
                &mut turn.scratch.weighing
            }
        };
        let (game, stage, reads_row) = (turn.game, &turn.stage, &Cell::new(false));
        let reckoner = Reckoner {
            expressions: &program.expressions,
            game,
            stage,
            memory,
            row: &[],
            reads_row,
        };
        let standing = || Standing::of(program, set, memory, running);
        chooser.granted = chooser.granted.saturating_add(budget);
        if !weighing.advance(set, &reckoner, standing(), chooser.granted) {
            if !std::mem::replace(is_under_way, true) {
                std::mem::swap(&mut **held.get_or_insert_default(), &mut turn.scratch.weighing);
            }
            return Poll::Pending;
        }

        let picked = weighing.pick(set, &mut chooser.random);
        if let Some(trace) = turn.trace.as_mut().filter(|trace| trace.follows(chooser.agent)) {
            weighing.report(set, &reckoner, standing(), picked, trace);
        }
        let left = chooser.pick.take().map(|old| {
            *spare = old.arguments;
            old.option
        });
        chooser.pick = picked.map(|picked @ Candidate { option, score, .. }| {
            let mut arguments = std::mem::take(spare);
            weighing.row(set, picked).clone_into(&mut arguments);
            Pick { option: set.options[option].name, arguments, score }
        });
        if let Some(left) = left.filter(|_| !picked.is_some_and(|picked| picked.is_running)) {
            start_cooldown(set, left, &mut chooser.rests, turn);
        }
        chooser.cancel();
        Poll::Ready(())
    }

    /// Writes what a chooser knows by name to where the program reads it. Gives the running option.
    fn lay_out(&self, set: &Set<H>, chooser: &mut Chooser) -> Option<usize> {
        let (program, bench) = (&*self.0, &mut chooser.bench);
        if bench.program != program.id {
            *bench = Bench { program: program.id, ..Bench::default() };
        }
        let memory =
            bench.memory.get_or_insert_with(|| program.new_memory(chooser.agent, chooser.team));
        memory.team = chooser.team;
        for (key, value) in program.keys[program.keys_of(0)].iter().zip(&mut memory.keys) {
            let own = chooser.keys.get(&key.name).filter(|value| key.kind.holds(value));
            value.clone_from(own.unwrap_or(&key.default));
        }
        let find = |name: Name| set.options.iter().position(|option| option.name == name);
        for &(name, until) in &chooser.rests {
            if let Some(option) = find(name) {
                let word = usize::from(program.node(set.options[option].node).lasting);
                memory.words[word] = Rest { until, has_failed: false }.to_word();
            }
        }
        let pick = chooser.pick.as_ref()?;
        let running = find(pick.option)?;
        for (place, value) in program.keys_of(set.options[running].node).zip(&pick.arguments) {
            memory.keys[place].clone_from(value);
        }
        Some(running)
    }
}

fn start_cooldown<H: Host>(
    set: &Set<H>,
    name: Name,
    rests: &mut Vec<(Name, u64)>,
    turn: &Turn<'_, '_, H>,
) {
    if let Some(option) =
        set.options.iter().find(|option| option.name == name && option.cooldown > 0.0)
    {
        rests.retain(|(other, _)| *other != name);
        rests.push((
            name,
            turn.stage.tick.saturating_add(turn.stage.rate.ticks_in(option.cooldown)),
        ));
    }
}

impl<H: Host> Clone for Utility<H> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<H: Host> fmt::Debug for Utility<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Utility").field(&self.name()).finish()
    }
}
