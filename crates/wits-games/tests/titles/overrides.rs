use wits_games::Options;

use crate::race::{RACE, loaded};

fn set(overrides: &str) -> Options {
    let pairs = overrides.split(' ').filter_map(|pair| pair.split_once('='));
    pairs.fold(Options::default(), |options, (key, value)| options.set(key, value))
}

#[track_caller]
fn refusal(overrides: &str) -> String {
    RACE.load(&set(overrides)).unwrap_err().to_string()
}

#[test]
fn any_value_is_set_by_its_dotted_key() {
    let race = loaded(&set(
        "laps=7 weather=rainy start=3,-4 hare.speed=1.5 prizes.silver.worth=6 prizes.0.worth=11 \
         coach.patience=5 coach.volume=1",
    ));
    let keys = ["laps", "rain", "start_z", "speed", "silver", "gold", "patience", "volume"];
    assert_eq!(keys.map(|key| race[key]), [7.0, 1.0, -4.0, 1.5, 6.0, 11.0, 5.0, 1.0]);
}

#[test]
fn an_object_changes_only_the_keys_that_it_has() {
    let race = loaded(&set(r#"hare={"speed":2}"#));
    assert_eq!([race["speed"], race["legs"]], [2.0, 4.0]);
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    for (typed, meant) in [
        ("lapps", "laps"),
        ("hare.sped", "hare.speed"),
        ("speed", "hare.speed"),
        ("caoch.patience", "coach.patience"),
        ("coach.volum", "coach.volume"),
    ] {
        assert_eq!(
            refusal(&format!("{typed}=1")),
            format!(
                "cannot set {typed}=1: there is no such setting\nhelp: did you mean {meant:?}?"
            )
        );
    }
    assert!(refusal("prizes.silvre.worth=1").contains("did you mean \"silver\"?"));
    assert!(refusal("laps.first=1").contains("laps is a single value"));
}

#[test]
fn a_wrong_type_or_range_names_the_override_and_what_it_may_be() {
    for (typed, why) in [
        ("laps=0", "expected a whole number from 1 to 50, found 0"),
        ("laps=2.5", "expected a whole number from 1 to 50, found 2.5"),
        ("night=yes", "expected true or false, found the text \"yes\""),
        ("hare.speed=0.25", "expected a number, 0.5 or more, found 0.25"),
        ("hare.speed=1e99", "expected a number, 0.5 or more, found a number that is too large"),
        ("hare.speed=nan", "expected a number, 0.5 or more, found the text \"nan\""),
        ("start=1,2,3", "expected a list of 2, found a list of 3"),
        ("weather=rain", "unknown name \"rain\"\nhelp: did you mean \"rainy\"?"),
        ("coach.patience=10", "patience is 10, but must be from 0 to 9"),
    ] {
        let among_others = format!("hare.speed=3 {typed} coach.volume=2");
        assert_eq!(refusal(&among_others), format!("cannot set {typed}: {why}"));
    }
}

#[test]
fn a_rule_across_keys_holds_only_once_all_are_set() {
    assert_eq!(
        refusal("laps=20 night=true"),
        "cannot set night=true: laps: a night has room for 10"
    );
    assert_eq!(loaded(&set("laps=20 night=true laps=4"))["laps"], 4.0);
}

#[test]
fn the_list_gives_each_value_with_its_meaning_and_every_key_can_be_set() {
    let settings = RACE.load(&set("laps=7")).unwrap().settings();
    let row = |key: &str| {
        let it = settings.iter().find(|setting| setting.key == key).unwrap();
        (it.value.to_string(), it.about.as_str(), it.min, it.max)
    };
    assert_eq!(row("laps"), ("7".into(), "How often they go round.", Some(1.0), Some(50.0)));
    assert_eq!(row("hare.speed"), ("9".into(), "In meters a second.", Some(0.5), None));
    assert_eq!(row("coach.volume"), ("7".into(), "How loud.", None, None));
    assert_eq!(row("prizes.silver.worth").0, "5");

    let again = settings.iter().fold(Options::default(), |all, it| all.set(&it.key, &it.value));
    assert_eq!(loaded(&again), loaded(&set("laps=7")));
}
