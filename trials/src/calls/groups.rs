//! Companies, attack turns, the commander and the director, without a world.

use wits::prelude::*;
use wits::trace::Trace;
use wits::{
    Attack, AttackRules, Bus, Commander, CommanderSetup, Company, Coordinator, Creature, Cue,
    Director, Doctrine, Footprint, Leader, Member, Party, Repertoire, Report, Squad, Target,
    TurnRules, Turns,
};

use super::{call, navigation, senses};
use crate::Dice;

pub(super) fn formation(dice: &mut Dice<'_>) -> Formation {
    let shape = dice.pick(&["line", "column", "wedge", "square"]);
    Formation::builder(shape)
        .with("spacing", dice.number(3.0))
        .build()
        .unwrap_or_else(|_| Formation::wedge())
}

pub(super) fn footprint(dice: &mut Dice<'_>) -> Footprint {
    match dice.below(3) {
        0 => Footprint::circle(dice.point(), dice.number(3.0)),
        1 => Footprint::rectangle(dice.flat(), dice.flat(), dice.number(1.0)),
        _ => Footprint::outline(dice.several(5, Dice::flat), 0.0),
    }
}

pub(super) fn turn_rules(dice: &mut Dice<'_>) -> TurnRules {
    let rules = TurnRules::default().ring(dice.word()).limit(dice.count(4));
    let set = [
        TurnRules::distance,
        TurnRules::spacing,
        TurnRules::wait_distance,
        TurnRules::wait_spacing,
        TurnRules::turn,
        TurnRules::patience,
    ];
    dice.pick(&set)(rules, dice.number(4.0))
}

pub(super) fn march(dice: &mut Dice<'_>) {
    let (mesh, rate, mut trace) = (navigation::yard(), TickRate::default(), Trace::new());
    let (mut company, mut turns) =
        (Company::new(dice.agent(), &formation(dice), rate), Turns::new(rate));
    while !dice.is_spent() {
        let (agent, other) = (dice.agent(), dice.agent());
        match dice.below(12) {
            0 => call((company.leave(agent), turns.remove(other))),
            1 => company.set_formation(&formation(dice)),
            2 => call((
                company.set_phase(dice.pick(&[Phase::March, Phase::Fight])),
                company.face(dice.vector(1.0)),
            )),
            3 | 4 => call(turns.set_target(agent, footprint(dice))),
            5 => call((turns.move_target(agent, dice.point()), turns.pass(other))),
            6 => {
                call((footprint(dice).distance(dice.point()), company.clearance(dice.number(1.0))))
            }
            _ => call((company.join(agent, None), turns.join(agent, other, &turn_rules(dice)))),
        }
        let (route, places) = (dice.several(2, Dice::point), [dice.point(), dice.point()]);
        let leader = Leader::at(dice.point())
            .velocity(dice.vector(3.0))
            .speed(dice.number(4.0))
            .route(&route);
        let (place_of, speed) = (|id: AgentId| places[id.to_bits() as usize % 2], dice.number(4.0));
        call(company.step(
            &leader,
            |id| Member::at(place_of(id)).speed(speed),
            &mesh,
            Some(&mut trace),
        ));
        turns.step(&mesh, |id| (id != other).then(|| place_of(id)), Some(&mut trace));
        trace.clear();
    }
}

pub(super) fn command(dice: &mut Dice<'_>) {
    let (mut meshes, mut bus, mut squads) =
        (NavMeshSet::from(navigation::yard()), Bus::new(), Vec::new());
    let setup = CommanderSetup::new(senses::bounds(dice))
        .clearance(dice.number(0.4))
        .filter(navigation::filter(dice));
    let doctrine = Doctrine::builder().build().expect("the defaults are sound");
    let Ok(mut commander) = Commander::new(dice.agent(), &doctrine, setup, &mut bus) else {
        return;
    };
    while !dice.is_spent() {
        let (agent, by) = (dice.agent(), dice.maybe(Dice::agent));
        match dice.below(12) {
            0 => bus.send(Report::damage(agent, by, dice.number(50.0), dice.point())),
            1 => bus.send(Report::death(agent, by, dice.point())),
            2 => bus.send_after(dice.count(3).into(), Report::destruction(agent, by)),
            3 => call((
                commander.set_health(agent, dice.number(99.0)),
                commander.remove_target(dice.agent()),
            )),
            4 => call(dice.any_of(&squads).map(|squad| commander.dismiss(squad))),
            5 => call(
                dice.any_of(&squads)
                    .map(|squad| commander.next_order(squad, dice.point(), &meshes, None)),
            ),
            6 | 7 => {
                let wave =
                    dice.several(2, |dice| Squad::new(dice.point(), dice.several(2, Dice::agent)));
                let orders = commander.launch(wave, &mut meshes, Some(&mut Trace::new()));
                squads.extend(orders.into_iter().flatten().map(|order| order.squad));
            }
            _ => {
                let target = Target::new(agent, footprint(dice))
                    .value(dice.number(9.0))
                    .health(dice.number(99.0));
                call(commander.set_target(if dice.flag() { target.barrier() } else { target }));
            }
        }
        bus.advance();
        call(commander.step(&mut bus, &mut meshes, None));
    }
    commander.describe(&mut Trace::new());
    call(commander.retire(&mut bus, &mut meshes));
}

const ENCOUNTERS: &str = r#"{"budget": 9, "encounters": {
    "red": {"cost": 2, "cooldown": [0, 1], "triggers": ["roaming", "summoned"], "if": {"danger": [0, 1]}, "overlaps": ["blue"]},
    "blue": {"cost": 3, "cooldown": 0, "triggers": ["sites", "summoned"], "most": 3}}}"#;

pub(super) fn direct(dice: &mut Dice<'_>) {
    let (repertoire, rate) =
        (Repertoire::from_json(ENCOUNTERS).expect("it is sound"), TickRate::default());
    let (mut director, mut begun, mut tick) =
        (Director::new(&repertoire, rate, 0), Vec::new(), 0_u64);
    let mut rules = AttackRules::default();
    (rules.gap, rules.respite, rules.at_once, rules.streak) =
        (dice.number(0.1), dice.number(0.1), dice.count(3), dice.count(3));
    let mut coordinator = Coordinator::new(rules, rate).ok();
    while !dice.is_spent() {
        match dice.below(6) {
            0 => call(director.add_site(dice.word(), dice.point())),
            1 => call(director.summon(dice.word(), dice.point())),
            2 => call(
                dice.any_of(&begun)
                    .map(|id| (director.place(id, dice.point()), director.attacks(id, None))),
            ),
            3 if dice.one_in(8) => tick = dice.pick(&[0, u64::MAX]),
            _ => call(dice.any_of(&begun).map(|id| director.end(id))),
        }
        tick = tick.saturating_add(dice.count(60).into());
        let facts = [(Name::new("danger"), dice.number(1.0))];
        let parties = dice.several(2, |dice| Party::new(dice.agent(), dice.point(), &facts));
        let creatures =
            dice.several(2, |dice| Creature::new(dice.agent(), dice.point(), dice.number(5.0)));
        for cue in director.step(tick, &parties, &dice.several(2, Dice::point), &creatures) {
            begun.extend(if let Cue::Start(encounter) = cue { Some(encounter.id) } else { None });
        }
        call(director.agenda());
        if let Some(it) = &mut coordinator {
            let attack = Attack::new(dice.agent(), dice.word(), dice.maybe(Dice::agent));
            call((
                it.begin(attack),
                it.step(),
                it.end(dice.agent()),
                it.next_victim(dice.several(2, Dice::agent)),
            ));
        }
    }
}
