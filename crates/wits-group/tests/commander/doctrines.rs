//! Doctrines as files, as settings and from Rust.

use wits_group::{Doctrine, Factor};

#[test]
fn every_fault_in_a_file_is_reported_with_its_line() {
    let text = r#"{
        "weights": {"thraet": 1, "value": -1},
        "factors": {"path_cost": {"range": [5, 5]}},
        "levels": 2.5
    }"#;
    let error = Doctrine::from_json(text).unwrap_err();
    let mut lines: Vec<_> = error.faults().map(|fault| fault.line().unwrap()).collect();
    lines.sort_unstable();
    assert_eq!(lines, [2, 2, 3, 4]);
    assert!(error.faults().any(|fault| fault.help() == Some("did you mean \"threat\"?")));
}

#[test]
fn some_weight_must_be_above_zero() {
    let none =
        Factor::ALL.into_iter().fold(Doctrine::builder(), |it, factor| it.weight(factor, 0.0));
    assert!(none.build().unwrap_err().message().starts_with("every weight is 0"));
}

#[test]
fn a_weight_can_be_changed_by_its_key() {
    let doctrine = Doctrine::from_json(r#"{"weights": {"value": 7}}"#).unwrap();
    let changed = doctrine.with("weights.threat", 2).unwrap();
    assert_eq!([Factor::Threat, Factor::Value].map(|it| changed.weight(it)), [2.0, 7.0]);
    assert_eq!(
        doctrine.with("weights.succes", 2).unwrap_err().help(),
        Some("did you mean \"success\"?")
    );
}
