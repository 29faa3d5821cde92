//! The encounter director and the attack coordinator.

use wits_core::asset::Files;
use wits_core::{AgentId, Name, Random, TickRate, Vec3, state_hash};
use wits_group::*;

fn director(json: &str) -> Director {
    Director::new(&Repertoire::from_json(json).unwrap(), TickRate::new(1).unwrap(), 3)
}

fn id(number: u64) -> AgentId {
    AgentId::from_bits(number)
}

fn party(number: u64, x: f32) -> Party<'static> {
    Party::new(id(number), Vec3::X * x, &[])
}

fn starts(director: &mut Director, second: u64, parties: &[Party<'_>]) -> Vec<Encounter> {
    let started = |cue| if let Cue::Start(encounter) = cue { Some(encounter) } else { None };
    director.step(second, parties, &[], &[]).into_iter().filter_map(started).collect()
}

fn names(encounters: &[Encounter]) -> Vec<&str> {
    encounters.iter().map(|it| it.name.as_str()).collect()
}

#[test]
fn a_cooldown_holds_for_the_whole_server_and_any_party_that_meets_the_conditions_is_drawn() {
    let mut director = director(
        r#"{"encounters": {"kraken": {"cooldown": 10, "most": 9, "if": {"at_sea": true, "crew": [1, 4]}}}}"#,
    );
    let facts = [[1.0, 2.0], [1.0, 4.0], [0.0, 2.0], [1.0, 5.0]]
        .map(|[a, b]| [(Name::new("at_sea"), a), (Name::new("crew"), b)]);
    let parties: Vec<_> = (0..)
        .zip(&facts)
        .map(|(it, facts)| Party::new(id(it), Vec3::X * 1e3 * it as f32, facts))
        .collect();
    let mut victims = Vec::new();
    for second in 0..=400 {
        for kraken in starts(&mut director, second, &parties) {
            assert_eq!(second % 10, 0);
            victims.push(director.end(kraken.id).unwrap().party.unwrap().to_bits());
        }
    }
    assert_eq!(victims.len(), 40);
    assert!(victims.iter().all(|&it| it < 2) && victims.contains(&0) && victims.contains(&1));
    assert!(victims.windows(2).any(|pair| pair[0] == pair[1]));
}

#[test]
fn a_site_starts_for_who_comes_near_and_then_rests() {
    let mut director = director(
        r#"{"encounters": {"fort": {"triggers": ["sites"], "site_range": 50, "site_rest": 30, "most": 3}}}"#,
    );
    director.add_site("fort", Vec3::ZERO).unwrap();
    assert!(director.add_site("frot", Vec3::ZERO).unwrap_err().help().unwrap().contains("fort"));
    assert!(starts(&mut director, 0, &[party(1, 60.0)]).is_empty());
    let fort = starts(&mut director, 1, &[party(1, 40.0)])[0];
    assert_eq!((fort.trigger, fort.position), (Trigger::Site, Vec3::ZERO));
    director.place(fort.id, Vec3::X * 900.0).unwrap();
    assert!(starts(&mut director, 2, &[party(1, 40.0)]).is_empty());
    director.end(fort.id).unwrap();
    assert!(director.end(fort.id).is_err());
    assert_eq!(
        [31, 32].map(|second| starts(&mut director, second, &[party(1, 40.0)]).len()),
        [0, 1]
    );
}

#[test]
fn a_summons_ignores_the_cooldown_but_waits_for_an_overlap_to_end() {
    let mut director = director(
        r#"{"encounters": {"kraken": {}, "ship": {"overlaps": ["shark"], "triggers": ["summoned"]},
            "shark": {"triggers": ["roaming", "summoned"], "cooldown": 999, "attacks": ["parties", "ship"]}}}"#,
    );
    let crews = [party(1, 0.0)];
    let kraken = starts(&mut director, 0, &crews)[0];
    assert!(director.summon("kraken", Vec3::ZERO).is_err());
    ["shark", "ship"].into_iter().for_each(|name| director.summon(name, Vec3::X * 20.0).unwrap());
    assert!(starts(&mut director, 1, &crews).is_empty());
    assert_eq!(director.agenda().items[1].reason, "it may not overlap with kraken");
    director.end(kraken.id).unwrap();
    let [ship, shark] = starts(&mut director, 2, &crews)[..] else { panic!() };
    assert_eq!((names(&[ship, shark]), shark.party), (vec!["ship", "shark"], Some(id(1))));
    assert_eq!(director.overlapping(&ship).count(), 1);
    assert!(director.attacks(shark.id, Some(ship.id)) && director.attacks(ship.id, None));
    assert!(!director.attacks(ship.id, Some(shark.id)));
}

#[test]
fn variants_are_drawn_by_weight_and_bring_their_cost_and_keys() {
    let mut director = director(
        r#"{"encounters": {"shark": {"cost": 5, "variants": {"gray": {"weight": 3}, "never": {"weight": 0},
            "pale": {"cost": 9, "keys": {"passive": true}}}}}}"#,
    );
    let mut pale = 0;
    for second in 0..2000 {
        let shark = starts(&mut director, second, &[party(1, 0.0)])[0];
        let is_pale = shark.variant == "pale";
        assert!(is_pale || shark.variant == "gray");
        assert_eq!(
            (shark.cost, director.keys(&shark).len()),
            if is_pale { (9.0, 1) } else { (5.0, 0) }
        );
        pale += u32::from(is_pale);
        director.end(shark.id).unwrap();
    }
    assert!((430..570).contains(&pale), "{pale}");
}

#[test]
fn cheap_encounters_do_not_starve_a_dear_one() {
    let mut director = director(
        r#"{"budget": 10, "overlap_distance": 0, "encounters": {"gull": {"cost": 3, "most": 9}, "kraken": {"cost": 9, "first": 2}}}"#,
    );
    let mut second = 0;
    while !names(director.encounters()).contains(&"kraken") {
        starts(&mut director, second, &[party(1, second as f32)]);
        if second >= 3 && director.encounters()[0].name == "gull" {
            director.end(director.encounters()[0].id).unwrap();
        }
        second += 1;
        assert!(second < 9);
    }
    assert!(director.waits() > 0);
}

#[test]
fn the_farthest_creatures_sleep_first_to_make_room() {
    let mut director = director(
        r#"{"budget": 10, "wake_distance": 500, "encounters": {"kraken": {"cost": 6, "cooldown": 5}}}"#,
    );
    let pigs: Vec<_> = [30.0, 10.0, 90.0, 20.0, 900.0]
        .into_iter()
        .zip(0..)
        .map(|(x, it)| Creature::new(id(it), Vec3::X * x, 2.0))
        .collect();
    let mut step = |second| director.step(second, &[party(9, 0.0)], &[Vec3::ZERO], &pigs);
    assert_eq!(step(0), [0, 1, 2, 3].map(|it| Cue::Wake(id(it))));
    assert!(
        matches!(step(5)[..], [Cue::Sleep(a), Cue::Sleep(b), Cue::Start(_)] if [a, b] == [id(0), id(2)])
    );
}

#[test]
fn the_load_never_exceeds_the_budget_and_a_save_goes_on_the_same() {
    let json = r#"{"budget": 50, "reserve": 5, "encounters": {"a": {"cost": 20, "most": 3, "cooldown": [0, 9], "overlaps": ["a", "b"]},
        "b": {"cooldown": [0, 20], "variants": {"x": {"cost": 45}, "y": {"cost": 7.5}}}}}"#;
    let (mut director, mut random) = (director(json), Random::new(5));
    for second in 0..3000 {
        let parties = [1, 2, 3].map(|it| party(it, random.range(0.0, 900.0)));
        let creatures: Vec<_> = (0..40)
            .map(|it| Creature::new(id(it), Vec3::X * random.range(0.0, 900.0), 1.5))
            .collect();
        let mut loaded: Director =
            serde_json::from_str(&serde_json::to_string(&director).unwrap()).unwrap();
        let [cues, again] = [&mut director, &mut loaded]
            .map(|it| it.step(second, &parties, &[Vec3::ZERO], &creatures));
        assert_eq!((cues, state_hash(&director)), (again, state_hash(&loaded)));
        assert!(
            (48.5..=50.0).contains(&director.total_cost()) && director.agenda().encounters <= 45.0
        );
        if let Some(ended) = director.encounters().get(random.below(12) as usize) {
            director.end(ended.id).unwrap();
        }
    }
    assert!(director.waits() > 20);
}

#[test]
fn a_repertoire_is_refused_with_each_of_its_faults() {
    let json = r#"{"budget": 10, "encounters": {"kraken": {"cost": 11, "cooldown": [9, 2], "if": {"at_see": true},
        "overlaps": ["krakn"], "triggers": ["roming"]}, "shark": {"variants": {"a": {"weight": 0}}}}}"#;
    let error = Repertoire::load(&Files::new().with_file("d.json", json), "d.json", &["at_sea"])
        .unwrap_err();
    let faults: Vec<String> = error.faults().map(|it| it.message().to_owned()).collect();
    for part in ["costs 11", "the least first", "at_see", "krakn", "roming", "every weight is 0"] {
        assert!(faults.iter().any(|fault| fault.contains(part)), "{part} in {faults:?}");
    }
}

#[test]
fn a_coordinator_keeps_its_gap_its_limit_its_streaks_and_each_respite() {
    let mut rules = AttackRules::default();
    (rules.gap, rules.at_once, rules.respite, rules.streak) = (2.0, 2, 10.0, 2);
    let mut kraken = Coordinator::new(rules, TickRate::new(1).unwrap()).unwrap();
    let seize = |arm, victim| Attack::new(id(arm), "seize", Some(id(victim)));
    let mut after = |seconds, ended: Option<u64>, attack| {
        ended.and_then(|arm| kraken.end(id(arm)));
        (0..seconds).for_each(|_| kraken.step());
        kraken.begin(attack)
    };
    assert_eq!(after(0, None, seize(1, 7)), Ok(()));
    assert_eq!(after(1, None, seize(2, 8)), Err(Refusal::TooSoon));
    assert_eq!(after(1, None, seize(1, 8)), Err(Refusal::PartBusy));
    assert_eq!(after(0, None, seize(2, 7)), Err(Refusal::VictimSpared));
    assert_eq!(after(0, None, seize(2, 8)), Ok(()));
    assert_eq!(after(2, None, seize(3, 9)), Err(Refusal::TooMany));
    assert_eq!(after(0, Some(1), seize(3, 9)), Err(Refusal::Streak));
    assert_eq!(after(0, Some(2), Attack::new(id(3), "slam", None)), Ok(()));
    assert_eq!(after(9, None, seize(1, 7)), Err(Refusal::VictimSpared));
    assert_eq!(after(1, None, seize(1, 7)), Ok(()));
    assert_eq!(kraken.next_victim([7, 8, 9].map(id)), Some(id(9)));
}
