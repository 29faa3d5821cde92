//! Formations as assets.

use wits_core::asset::Files;
use wits_group::{Formation, Phase};

#[test]
fn a_file_a_builder_and_a_stock_shape_agree() {
    assert_eq!(Formation::from_json(r#"{"shape": "wedge"}"#).unwrap(), Formation::wedge());
    let text =
        r#"{"shape": "square", "files": 4, "roles": ["a", "b"], "avoidance": {"march": true},}"#;
    let built =
        Formation::builder("square").files(4).roles(["a", "b"]).avoidance(Phase::March, true);
    assert_eq!(Formation::from_json(text).unwrap(), built.build().unwrap());
    assert!(built.spacing(f32::NAN).build().is_err());
}

#[test]
fn every_fault_is_reported_with_its_file_and_line() {
    let text = r#"{
        "shape": [[1, 1],
            [1, 1],
            [0, 0],
            [1, 2, 3],
            {"at": [2, 2], "rol": "banner"}],
        "spacing": 0,
        "roles": ["a", "a"],
        "avoidance": {"marsh": true},
    }"#;
    let error =
        Formation::load(&Files::new().with_file("guard.json", text), "guard.json").unwrap_err();
    let mut faults: Vec<_> = error.faults().collect();
    faults.sort_by_key(|fault| fault.line());
    let expected = [
        "an earlier slot",
        "the leader stands",
        "expected a slot",
        "\"rol\"",
        "spacing",
        "twice",
        "\"marsh\"",
    ];
    assert_eq!(faults.len(), expected.len(), "{error}");
    for ((fault, words), line) in faults.iter().zip(expected).zip(3..) {
        assert!(fault.message().contains(words), "{fault}");
        assert_eq!((fault.file(), fault.line()), (Some("guard.json".as_ref()), Some(line)));
    }
}

#[test]
fn a_misspelled_shape_and_an_empty_one_say_what_to_write() {
    let error = Formation::from_json(r#"{"shape": "wedg"}"#).unwrap_err();
    assert_eq!(error.help(), Some("did you mean \"wedge\"?"));
    assert!(Formation::from_json(r#"{"shape": []}"#).unwrap_err().message().contains("no slots"));
    assert!(Formation::from_json("{}").unwrap_err().message().contains("\"shape\""));
}

#[test]
fn a_stored_formation_with_a_number_out_of_range_is_refused() {
    let text = serde_json::to_string(&Formation::line()).unwrap();
    assert_eq!(serde_json::from_str::<Formation>(&text).unwrap(), Formation::line());
    assert!(serde_json::from_str::<Formation>(&text.replace("1.2", "0")).is_err());
}
