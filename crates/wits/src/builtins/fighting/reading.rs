//! What a fighter has seen of the others' abilities. All of it comes through its watcher.

use wits_core::AgentId;
use wits_decide::ability::{Habit, Phase, Tell};
use wits_decide::{Answer, Ask, Entry, Registry};

use super::Fighting;
use crate::AskWorld;
use crate::builtins::agent;

/// A strike that would fall short by fewer meters than this is still taken for a danger.
const WARINESS: f32 = 0.2;

/// What it believes of one fighter.
#[derive(Clone, Copy)]
struct Belief {
    who: AgentId,
    tell: Tell,
    habit: Habit,
}

pub(super) fn register<H: Fighting>(all: &mut Registry<H>) {
    of_blow(all, "striker", |it| it.who)
        .about("Who is winding up the blow: the first to land of the strikes that it has seen, and that reach it.");
    of_blow(all, "blow_in", |it| it.tell.ends[0])
        .unit("seconds")
        .about("When it expects the blow to land.");
    of_blow(all, "blow_damage", |it| it.tell.strike.map_or(0.0, |it| it.damage))
        .unit("points")
        .about("The health that the blow would take.");
    of_blow(all, "blow_is_low", |it| it.tell.strike.is_some_and(|it| it.is_low))
        .about("Whether the blow would pass under a jump.");
    of_blow(all, "blow_can_be_parried", |it| it.tell.strike.is_some_and(|it| it.can_be_parried))
        .about("Whether a parry would stop the blow.");
    of_blow(all, "blow_familiarity", |it| it.habit.familiarity)
        .about("How used it is to this strike from this fighter, from 0 to 1.");
    of_blow(all, "blow_feint_share", |it| it.habit.feint_share)
        .about("How often that has lately been a feint, from 0 to 1.");

    of_target(all, "opening", |it| {
        let is_spent =
            |it: &Tell| it.phase == Phase::Recovery || it.strike.is_some() && it.ends[1] <= 0.0;
        it.map(|it| it.tell).filter(is_spent).map_or(0.0, |tell| tell.ends[2].max(0.0))
    })
    .unit("seconds")
    .about("For how long it expects an agent to be recovering or staggered.");
    of_target(all, "combo_share", |it| it.map_or(0.0, |it| it.habit.combo_share))
        .about("How often an agent has lately gone on with a combo from the strike that it is using, from 0 to 1.");
    all.input("parry_share", |game, ask| {
        Some(H::fighter(game, ask.me())?.1.parry_share(ask.agent("target")?))
    })
    .param(agent("Whom."))
    .about("How much of what an agent has lately begun was a parry, from 0 to 1.");
    of_target(all, "is_guarding", |it| {
        it.is_some_and(|it| it.tell.is_guard && it.tell.phase != Phase::Recovery)
    })
    .about("Whether it has seen an agent block or parry.");
    of_target(all, "seen_using", |it| it?.tell.ability)
        .about("The ability that it has seen an agent use.");
}

fn beliefs<H: Fighting>(game: &H::Context<'_>, me: AgentId) -> impl Iterator<Item = Belief> {
    H::fighter(game, me).into_iter().flat_map(|(_, watcher)| {
        watcher.tells().map(|(who, tell)| {
            let habit = tell.ability.map_or_else(Habit::default, |it| watcher.habit(who, it));
            Belief { who, tell, habit }
        })
    })
}

fn blow<H: Fighting>(game: &H::Context<'_>, ask: &Ask<'_>) -> Option<Belief> {
    let body = ask.body()?;
    let is_danger = |it: &Belief| {
        let gap =
            body.contact(it.who).map(|it| it.position.distance(body.position()) - body.radius());
        it.tell.strike.is_some()
            && it.tell.ends[1] > 0.0
            && gap.is_some_and(|gap| gap <= it.tell.range + WARINESS)
    };
    beliefs::<H>(game, ask.me())
        .filter(is_danger)
        .min_by(|a, b| a.tell.ends[0].total_cmp(&b.tell.ends[0]))
}

fn of_blow<'r, H: Fighting, T: Answer + 'static>(
    registry: &'r mut Registry<H>,
    name: &'static str,
    read: fn(Belief) -> T,
) -> &'r mut Entry<H> {
    registry.input(name, move |game, ask| blow::<H>(game, ask).map(read))
}

fn of_target<'r, H: Fighting, T: Answer + 'static>(
    registry: &'r mut Registry<H>,
    name: &'static str,
    read: fn(Option<Belief>) -> T,
) -> &'r mut Entry<H> {
    let entry = registry.input(name, move |game, ask| {
        read(beliefs::<H>(game, ask.me()).find(|it| Some(it.who) == ask.agent("target")))
    });
    entry.param(agent("Whom."))
}
