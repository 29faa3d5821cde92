use super::*;

fn open(rows: &[&str]) -> Tactics {
    scene(&load(&Options::default().set("teleporter.first_round", 1), &[]).unwrap(), rows, 0)
}

#[test]
fn one_who_is_called_is_shown_to_both_sides_and_arrives_in_the_next_round() {
    let mut game = open(&[".K............k."]);
    game.play(&["call mage 3,0", "wait knight1"]);
    assert_eq!(game.outlook().side, Side::Blue);
    assert_eq!(game.outlook().arrivals, [Some(ivec2(3, 0)), None]);
    assert_eq!(game.metrics()["reinforcements"], 0.0);
    game.play(&["wait knight1"]);
    assert_eq!(game.who("red mage 1").tile, ivec2(3, 0));
    assert_eq!(game.metrics()["reinforcements"], 1.0);
}

#[test]
fn one_whose_tile_is_blocked_arrives_beside_it() {
    let mut game = open(&[".K....k."]);
    let events = game.play(&["call mage 3,0", "wait knight1", "move knight1 3,0", "wait knight1"]);
    assert!(events.contains(&"red mage 1 diverted".to_owned()));
    assert_eq!(game.who("red mage 1").tile, ivec2(2, 0));
    assert_eq!(game.metrics()["reinforcements_diverted"], 1.0);
}

#[test]
fn with_no_room_it_waits_until_there_is_some() {
    let mut game = open(&[".#.K#k"]);
    let events = game.play(&["call mage 0,0"]);
    assert_eq!(events, ["red teleporter called"]);
    game.who("red knight 1").tile = ivec2(0, 0);
    let events = game.play(&["wait knight1", "wait knight1"]);
    assert!(events.contains(&"red teleporter delayed".to_owned()));
    game.who("red knight 1").tile = ivec2(3, 0);
    game.play(&["wait knight1", "wait knight1"]);
    assert_eq!(game.who("red mage 1").tile, ivec2(0, 0));
}

#[test]
fn a_call_is_refused_far_from_the_side_and_twice_in_a_round() {
    let mut game = open(&[".K.......k."]);
    assert_eq!(game.give("call mage 6,0").unwrap_err().message(), "nobody can be called to 6,0");
    game.play(&["call mage 2,0"]);
    let error = game.give("call mage 3,0").unwrap_err();
    assert_eq!(error.message(), "the teleporter cannot be used now");
}

#[test]
fn the_ai_calls_whom_its_behavior_prefers_or_saves_its_charge() {
    let options = Options::default().set("teleporter.first_round", 1);
    let choice = |behavior: &str| {
        let kit = load(&options, &[("behaviors/reinforce.json", behavior)]).unwrap();
        match scene(&kit, &[".K.......k."], 0).choice() {
            Command::Call { class, .. } => Some(kit.classes[class].name.to_string()),
            _ => None,
        }
    };
    let cleric = choice(r#"{"consider": [{"input": {"is_class": "cleric"}}]}"#);
    assert_eq!(cleric.as_deref(), Some("cleric"));
    assert_eq!(choice(r#"{"consider": [{"input": "round", "range": [0, 10]}]}"#), None);
}
