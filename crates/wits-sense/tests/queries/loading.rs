use wits_core::asset::{Files, Json, Reading};
use wits_core::{Bounds, ErrorKind, Kind, Random, Value, Vec3};
use wits_sense::*;

use crate::scene::*;

#[test]
fn every_fault_is_reported_in_one_run_with_its_file_and_line() {
    let main = r#"{
        "parameters": {"threat": "place", "odd": "plaec",
            "far": {"type": "number", "default": true}},
        "generate": {"ring": -6,
            "count": 2.5,
            "arond": "self"},
        "tests": [
            {"covr": "$threat"},
            {"cover": "$thraet"},
            {"distance": "me"},
            {"distance": "self", "at_most": "$threat"},
            {"distance": "self", "at_least": 3, "at_most": 2},
            {"host": "eest"},
            {"path_cost": "self", "curve": "logistc"},
            {"distance": "self", "range": [0, 1], "prefer": "low"},
            "influence",
        ],
        "pick": "bset",
        "fallback": "more/other.json",
    }"#;
    let other = r#"{"parameters": {"threat": "number"},
        "generate": {"grid": 100},
        "tolerance": 0.5,
        "fallback": "gone.json"}"#;
    let error = load(&Files::new().with_file("q.json", main).with_file("more/other.json", other));
    let faults: Vec<_> = error.unwrap_err().faults().collect();
    let expected = [
        ("q.json", 2, "did you mean \"place\""),
        ("q.json", 3, "expected a number"),
        ("q.json", 4, "is -6"),
        ("q.json", 5, "a whole number"),
        ("q.json", 6, "did you mean \"around\""),
        ("q.json", 8, "did you mean \"cover\""),
        ("q.json", 9, "did you mean \"threat\""),
        ("q.json", 10, "expected \"self\""),
        ("q.json", 11, "a number is needed"),
        ("q.json", 12, "no value is"),
        ("q.json", 13, "did you mean \"east\""),
        ("q.json", 14, "did you mean \"logistic\""),
        ("q.json", 15, "no effect"),
        ("q.json", 16, "needs the key \"layer\""),
        ("q.json", 18, "did you mean \"best\""),
        ("more/other.json", 1, "was declared as"),
        ("more/other.json", 2, "40401 points"),
        ("more/other.json", 3, "no effect"),
        ("more/other.json", 4, "gone.json"),
    ];
    for (file, line, words) in expected {
        let here =
            faults.iter().find(|it| it.file() == Some(file.as_ref()) && it.line() == Some(line));
        assert!(here.is_some_and(|it| it.to_string().contains(words)), "{file}:{line}: {here:?}");
    }
    assert_eq!(faults.len(), expected.len(), "{faults:#?}");
}

#[test]
fn a_cycle_too_long_a_chain_and_a_newer_version_are_refused() {
    let error = |text: &str| load(&Files::new().with_file("q.json", text)).unwrap_err();
    let with =
        |fallback: String| format!(r#"{{"generate": {{"ring": 1}}, "fallback": {fallback}}}"#);
    assert!(error(&with(r#""q.json""#.into())).message().contains("cycle"));
    let chain =
        |count| (0..count).fold(r#"{"generate": {"ring": 1}}"#.to_owned(), |it, _| with(it));
    query(&chain(8));
    assert_eq!(error(&chain(9)).kind(), ErrorKind::TooLarge);
    assert_eq!(error(r#"{"version": 2, "generate": "new"}"#).kind(), ErrorKind::Unsupported);
}

#[test]
fn parameters_are_listed_with_their_kinds_and_defaults() {
    let query = query(
        r#"{"parameters": {"a": "agent", "b": 3, "c": [1, 0, 0], "d": {"type": "place", "default": null}},
            "generate": {"ring": "$b"}, "fallback": {"parameters": {"b": 9, "e": true}, "generate": {"ring": 1}}}"#,
    );
    let listed =
        query.parameters().iter().map(|it| (it.name.as_str(), it.kind, it.default.clone()));
    let expected = [
        ("a", Kind::Agent, None),
        ("b", Kind::Number, Some(3.0.into())),
        ("c", Kind::Place, Some(Vec3::X.into())),
        ("d", Kind::Place, Some(Value::Nothing)),
        ("e", Kind::Flag, Some(true.into())),
    ];
    assert_eq!(listed.collect::<Vec<_>>(), expected);
}

#[test]
fn a_wrong_argument_or_a_missing_part_is_named() {
    let query = query(
        r#"{"parameters": {"threat": "place"}, "generate": {"ring": 1},
            "fallback": {"generate": {"ring": 1}, "tests": [{"influence": "dangr"}, {"cover": "$threat"}]}}"#,
    );
    let fails = |asker: Asker<'_>, world: Surroundings<'_>, words: &str| {
        let error = query.run(&asker, Random::new(1), &world, &mut Claims::new()).unwrap_err();
        assert!(
            error.to_string().contains(words) && error.to_string().contains("q.json"),
            "{error}"
        );
    };
    let (me, nothing) = (asker(0.0, 0.0), Surroundings::new());
    fails(me, nothing, "needs the argument \"threat\"");
    fails(me.arguments(&[("treat".into(), Vec3::X.into())]), nothing, "did you mean \"threat\"");
    fails(me.arguments(&[("threat".into(), true.into())]), nothing, "must be a point or an agent");
    fails(me.arguments(&[("threat".into(), Vec3::NAN.into())]), nothing, "must be finite");
    fails(asker(f32::NAN, 0.0), nothing, "an asker cannot be");

    let arguments = [("threat".into(), Vec3::X.into())];
    let mut map = InfluenceMap::new(Bounds::new(Vec3::ZERO, Vec3::ONE), 1.0).unwrap();
    map.add_layer("danger", LayerSettings::default()).unwrap();
    fails(me.arguments(&arguments), nothing, "needs an influence map");
    fails(me.arguments(&arguments), nothing.influence(&map), "did you mean \"danger\"");
    map.add_layer("dangr", LayerSettings::default()).unwrap();
    fails(me.arguments(&arguments), nothing.influence(&map), "`cover $threat` needs geometry");
}

#[test]
fn the_builder_makes_the_same_query_as_a_file_and_is_checked_the_same() {
    let written = query(
        r#"{"generate": {"ring": "$far", "count": 12}, "parameters": {"threat": "place", "far": {"default": 6}},
            "tests": [{"distance": "$threat", "at_most": 9, "range": [9, 0]}], "pick": "all",
            "fallback": {"generate": {"grid": 2}}}"#,
    );
    let built = Query::builder(QueryGenerator::ring("$far").with("count", 12))
        .parameter("threat", Kind::Place)
        .parameter_or("far", 6)
        .test(QueryTest::distance("$threat").at_most(9).range(9.0, 0.0))
        .pick("all")
        .fallback(Query::builder(QueryGenerator::grid(2)));
    let (mut run, arguments) = (QueryRun::new(), [("threat".into(), Vec3::X.into())]);
    run.start(&written, &asker(0.0, 0.0).arguments(&arguments), Random::new(1)).unwrap();
    assert!(run.is_for(&built.build("built", &HostNames::default()).unwrap()));
    let broken = built.test(QueryTest::cover("$treat")).claim(-1);
    assert_eq!(broken.build("built", &HostNames::default()).unwrap_err().faults().count(), 2);
}

#[test]
fn a_query_inside_another_asset_is_an_object_or_a_file() {
    let files = Files::new()
        .with_file("ai/guard.json", "[\"hide.json\",\n{\"generate\": {\"ring\": 1}}]")
        .with_file("ai/hide.json", r#"{"generate": {"ring": 2}}"#);
    let mut reading = Reading::new(&files);
    let names = reading.open("ai/guard.json", |reading, json| {
        let read = |item: &Json| {
            Some(Query::read(reading, item, &HostNames::default())?.name().to_owned())
        };
        json.items().iter().map(read).collect::<Option<Vec<_>>>()
    });
    assert_eq!(reading.finish(names).unwrap(), ["ai/hide.json", "ai/guard.json:2"]);
}

#[test]
fn the_grammar_explains_everything_and_knows_every_type() {
    let groups = Query::grammar();
    assert_eq!(groups[0].name, "query");
    for group in &groups {
        let params = group.terms.iter().flat_map(|term| &term.params).chain(&group.params);
        let abouts = params.map(|it| it.about).chain(group.terms.iter().map(|it| it.about));
        assert!(abouts.chain([group.about]).all(|about| about.ends_with('.')), "{}", group.name);
    }
    for kind in Kind::ALL.iter().map(|kind| kind.name()) {
        query(&format!(
            r#"{{"parameters": {{"p": {{"type": "{kind}"}}}}, "generate": {{"ring": 1}}}}"#
        ));
    }
}

#[test]
fn a_filter_or_a_weight_that_does_not_suit_its_test_is_refused() {
    let read = |rest: &str| Query::from_json(&format!(r#"{{"generate": {{"ring": 1}}, {rest}}}"#));
    for (test, words) in [
        (r#"{"distance": "self", "is": true}"#, r#"write "at_least" or "at_most""#),
        (r#"{"path_cost": "self", "is": true}"#, r#"test "path_exists""#),
        (r#"{"cover": "self", "at_most": 5}"#, r#"write "is": true"#),
        (r#"{"free": 1, "at_least": 2}"#, "is a yes or no"),
        (r#"{"distance": "self", "weight": 2}"#, r#""combine": "mean""#),
    ] {
        let error = read(&format!(r#""tests": [{test}]"#)).unwrap_err();
        assert!(error.faults().count() == 1 && error.to_string().contains(words), "{error}");
    }
    let meant = r#""combine": "mean", "tests": [{"influence": "fire", "is": false},
        {"free": 1, "at_least": 1}, {"distance": "self", "weight": 2}]"#;
    assert!(!read(meant).unwrap().picks_all());
    assert!(read(r#""fallback": {"generate": {"ring": 2}, "pick": "all"}"#).unwrap().picks_all());
}
