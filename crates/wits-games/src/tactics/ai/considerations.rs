//! The inputs that a behavior may consider.

use wits::asset::{Form, Param};
use wits::{Answer, Ask, Entry, Error, Kind, Name, Registry};

use super::judges::Mind;
use super::trial::Trial;
use crate::tactics::character::Character;

pub(super) fn register(registry: &mut Registry<Mind>, statuses: &[Name], classes: &[Name]) {
    of_the_skill(registry);
    of_the_target(registry, statuses);
    of_the_move(registry);
    of_the_character(registry, statuses, classes);
    of_the_battle(registry);
}

fn add<'r, T: Answer>(
    registry: &'r mut Registry<Mind>,
    (name, about): (&'static str, &'static str),
    read: impl Fn(Trial<'_>, &Ask<'_>) -> T + Send + Sync + 'static,
) -> &'r mut Entry<Mind> {
    registry
        .input(name, move |survey, ask| survey.read_row(ask.row()).map(|it| read(it, ask)))
        .about(about)
}

fn of_the_skill(all: &mut Registry<Mind>) {
    let about = "The share of the target's current health that the skill's average damage would take: 1 for a kill, and 0 for an ally. Statuses do not count.";
    add(all, ("damage_share", about), |it, _| {
        let enemy = it.target().filter(|target| target.side != it.user().side);
        enemy.map_or(0.0, |target| (it.forecast().damage / target.health as f32).min(1.0))
    });
    add(all, ("hit_chance", "The chance to hit the target, after cover and statuses."), |it, _| {
        it.forecast().hit_chance
    });
    add(all, ("kill_chance", "The chance to hit the target and kill it."), |it, _| {
        it.forecast().kill_chance
    });
    let about =
        "The health that all enemies can be expected to lose, to collisions and statuses too.";
    add(all, ("total_damage", about), |it, _| it.forecast().enemy_damage).unit("points");
    add(all, ("friendly_damage", "The same for allies."), |it, _| it.forecast().ally_damage)
        .unit("points");
    add(all, ("enemies_caught", "How many enemies it affects."), |it, _| {
        f32::from(it.forecast().enemies)
    })
    .unit("characters");
    add(all, ("allies_caught", "How many allies it affects, its user among them."), |it, _| {
        f32::from(it.forecast().allies)
    })
    .unit("characters");
    add(
        all,
        ("total_healing", "The health that allies would get back, from statuses too."),
        |it, _| it.forecast().healing,
    )
    .unit("points");
    add(all, ("push_distance", "How far a hit would move the target."), |it, _| {
        it.forecast().pushed
    })
    .unit("tiles");
}

fn of_the_target(all: &mut Registry<Mind>, statuses: &[Name]) {
    add(all, ("healing_needed", "The share of the target's health that is missing."), |it, _| {
        Some(1.0 - health(it, it.target()?))
    });
    add(all, ("target_health", "The health that the target has."), |it, _| {
        Some(it.target()?.health as f32)
    })
    .unit("points");
    add(all, ("target_danger", "The average damage of the target's best skill."), |it, _| {
        Some(it.board().kit.danger(it.target()?))
    })
    .unit("points");
    add(all, ("target_gap", "How far the target is from being able to use its basic attack on anyone, without a walk."), |it, _| {
        let target = it.target()?;
        let foes = it.board().of(target.side.other()).map(|foe| if foe.id == it.user().id { it.destination() } else { foe.tile });
        let nearest = foes.map(|tile| (tile - target.tile).abs().max_element()).min()?;
        Some(nearest as f32 - it.board().kit.basic_attack(target).reach[1] as f32)
    }).unit("tiles");
    add(
        all,
        ("target_yet_to_act", "Whether the target still has its turn in this round."),
        |it, _| Some(!it.target()?.has_acted),
    );
    let entry = add(all, ("target_has", "Whether the target has a status."), |it, ask| {
        has(it.target()?, ask)
    });
    naming(entry, "status", statuses);
    add(all, ("target_threat", "As `threat`, for an ally that is the target."), |it, _| {
        let target = it.target()?;
        let tile = if target.id == it.user().id { it.destination() } else { target.tile };
        Some(it.felt_by(target, it.survey.threats().total(tile)))
    });
    let about = "The share of the health that this leaves the target, which the allies who have yet to act could take.";
    add(all, ("follow_up", about), |it, _| it.follow_up());
}

fn of_the_move(all: &mut Registry<Mind>) {
    let about =
        "The damage to expect from attacks of opportunity on the way, as a share of its health.";
    add(all, ("provoked", about), |it, _| it.provoked() / it.user().health as f32);
    let about = "The destination's mean cover against the known enemies: 0 in the open, 0.5 for half cover, 1 for full cover or out of sight.";
    add(all, ("cover", about), |it, _| it.cover());
    let about = "The damage to expect at the destination if every known enemy went for it in its next turn, as a share of its health. It can be above 1.";
    add(all, ("threat", about), |it, _| it.threat(false));
    add(
        all,
        (
            "new_threat",
            "As `threat`, but only what each enemy could do there beyond what it can do to an ally.",
        ),
        |it, _| it.threat(true),
    );
    add(
        all,
        ("pending_threat", "As `threat`, but only from enemies who have yet to act in this round."),
        |it, _| it.pending_threat(it.destination()),
    );
    add(all, ("steps", "The movement that the walk takes."), |it, _| it.way().movement)
        .unit("tiles");
    let about = "The walk from the destination to the nearest known enemy, or with none to the place to search.";
    add(all, ("enemy_distance", about), |it, _| it.survey.distance(it.destination())).unit("tiles");
    add(
        all,
        (
            "progress",
            "How much shorter the move makes that, as a share of its movement. It can be below 0.",
        ),
        |it, _| {
            let gain = it.survey.distance(it.user().tile) - it.survey.distance(it.destination());
            gain / it.board().kit.class(it.user()).movement.max(1.0)
        },
    );
    add(all, ("out_of_range", "How far it would be from using its basic attack in its next turn. Below 0 it has room to spare."), |it, _| {
        it.survey.distance(it.destination()) - it.striking_range()
    }).unit("tiles");
    add(all, ("engaged", "How many enemies' zones of control the destination is in."), |it, _| {
        it.board().watchers(it.user().side, it.destination()).count() as f32
    })
    .unit("characters");
    add(all, ("allies_within", "How many other allies are near the destination."), |it, ask| {
        it.allies_within(ask.number("tiles") as u32)
    })
    .param(Param::value("tiles", Kind::Number, "How near.").range(1.0, 100.0))
    .unit("characters");
    add(
        all,
        ("blocks_arrival", "Whether the destination is where an ally is about to arrive."),
        |it, _| it.survey.outlook.arrivals[it.user().side as usize] == Some(it.destination()),
    );
}

fn of_the_character(all: &mut Registry<Mind>, statuses: &[Name], classes: &[Name]) {
    let about = "The worth of acting now rather than later. From 0.5, it rises with what enemies who have yet to act could do to the character, and falls by 0.5 if it has no target but one of them may walk into range.";
    add(all, ("act_now", about), |it, _| it.urgency());
    add(all, ("own_health", "The share of its health that the character has."), |it, _| {
        health(it, it.user())
    });
    add(all, ("energy_left", "The share of its energy that it would have left."), |it, _| {
        let left = it.user().energy - it.usage().map_or(0, |usage| usage.skill.cost);
        left as f32 / it.board().kit.class(it.user()).energy.max(1) as f32
    });
    let entry =
        add(all, ("has", "Whether the character has a status."), |it, ask| has(it.user(), ask));
    naming(entry, "status", statuses);
    let entry = add(all, ("is_class", "Whether the character is of a class."), |it, ask| {
        Some(*ask.asset::<usize>()? == usize::from(it.user().class))
    });
    naming(entry, "class", classes);
    add(all, ("classmates", "How many others of its class its side has."), |it, _| {
        let user = it.user();
        it.board()
            .of(user.side)
            .filter(|other| other.class == user.class && other.id != user.id)
            .count() as f32
    })
    .unit("characters");
}

fn of_the_battle(all: &mut Registry<Mind>) {
    all.input("round", |survey, _| survey.outlook.round as f32)
        .about("The round, from 1.")
        .unit("rounds");
    all.input("quiet_rounds", |survey, _| survey.outlook.quiet_rounds as f32)
        .about("The rounds since either side last hit the other.")
        .unit("rounds");
    all.input("enemies_known", |survey, _| survey.outlook.enemies().count() as f32)
        .about("How many enemies the side sees or remembers.")
        .unit("characters");
}

fn health(trial: Trial<'_>, character: &Character) -> f32 {
    character.health as f32 / trial.board().kit.class(character).health as f32
}

/// Has an input take one of some names, which it is asked with as a place among them.
fn naming(entry: &mut Entry<Mind>, what: &'static str, names: &[Name]) {
    let names = names.to_vec();
    entry.asset(Param::new(what, Form::Text, "Its name."), move |reading, json, _| {
        let (name, known) = (json.text()?, names.iter().map(|it| it.as_str()));
        match known.clone().position(|it| it == name) {
            Some(place) => Some((place, Vec::new())),
            None => reading.fail(json, Error::unknown(what, name, known)),
        }
    });
}

fn has(character: &Character, ask: &Ask<'_>) -> Option<bool> {
    Some(*character.statuses.get(*ask.asset::<usize>()?)? > 0)
}
