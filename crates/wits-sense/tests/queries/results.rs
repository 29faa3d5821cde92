use std::collections::BTreeMap;

use wits_core::trace::{Fate, Record, Trace};
use wits_core::{Random, Value};
use wits_sense::*;

use crate::scene::*;

/// Five points, 1 to 5 meters east of the origin.
const LINE: &str = r#""generate": {"points": [[1,0,0], [2,0,0], [3,0,0], [4,0,0], [5,0,0]]}"#;

fn line(rest: &str) -> QueryRun {
    ask(&format!("{{{LINE}, {rest}}}"), asker(0.0, 0.0), Surroundings::new().host(&Game::default()))
}

#[track_caller]
fn assert_scores(rest: &str, expected: [f32; 5]) {
    let found: Vec<_> = line(rest).spots().iter().map(|spot| spot.score).collect();
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{found:?}");
}

#[test]
fn a_test_rejects_scores_or_does_both() {
    assert_scores(
        r#""tests": [{"distance": "self", "at_least": 2, "at_most": 4}]"#,
        [0.0, 1.0, 1.0, 1.0, 0.0],
    );
    assert_scores(
        r#""tests": [{"distance": "self", "range": [0, 4]}]"#,
        [0.25, 0.5, 0.75, 1.0, 1.0],
    );
    assert_scores(
        r#""tests": [{"distance": "self", "at_most": 2, "range": [0, 4]}]"#,
        [0.25, 0.5, 0.0, 0.0, 0.0],
    );
    assert_scores(r#""tests": [{"host": "odd", "is": false}]"#, [1.0, 0.0, 1.0, 0.0, 1.0]);
    assert_scores(r#""tests": [{"direction": [1, 0, 1]}]"#, [0.75; 5]);
    assert!(line(r#""tests": [{"host": "broken", "at_least": 0}]"#).answer().is_none());
    assert!(
        line(r#""tests": [{"free": 0, "prefer": "low"}]"#)
            .answer()
            .is_some_and(|it| it.score == 0.0)
    );
}

#[test]
fn with_no_range_scores_span_the_points_that_pass() {
    assert_scores(r#""tests": ["distance"]"#, [1.0, 0.75, 0.5, 0.25, 0.0]);
    let far = r#"{"distance": "self", "prefer": "high", "curve": "polynomial"}"#;
    assert_scores(
        &format!(r#""tests": [{far}, {{"host": "east", "at_most": 3}}]"#),
        [0.0, 0.25, 1.0, 0.0, 0.0],
    );
    let ring = ask(
        r#"{"generate": {"ring": 7}, "tests": ["distance"]}"#,
        asker(31.3, 9.7),
        Surroundings::new(),
    );
    assert!(ring.spots().iter().all(|spot| spot.score == 1.0));
}

#[test]
fn scores_combine_by_product_or_weighted_mean() {
    let tests = r#""tests": [{"distance": "self", "range": [5, 0], "weight": 3}, {"host": "east", "range": [0, 5]}]"#;
    let outputs = [0.2f32, 0.4, 0.6, 0.8, 1.0];
    let raised = |y: f32| y + y * (1.0 - y) / 2.0;
    assert_scores(
        &tests.replace(r#", "weight": 3"#, ""),
        outputs.map(|y| raised(1.0 - y) * raised(y)),
    );
    assert_scores(
        &format!(r#"{tests}, "combine": "mean""#),
        outputs.map(|y| (3.0 * (1.0 - y) + y) / 4.0),
    );
}

#[test]
fn best_takes_one_and_all_takes_every_point_that_passes_in_order() {
    let picked = |pick| {
        let tests = r#""tests": [{"distance": [4, 0, 0], "at_most": 2, "prefer": "low"}]"#;
        let run = line(&format!(r#"{tests}, "pick": "{pick}""#));
        run.answers().map(|spot| spot.index).collect::<Vec<_>>()
    };
    assert_eq!([picked("best"), picked("all")], [vec![3], vec![3, 2, 4, 1]]);
}

#[test]
fn a_random_pick_is_even_among_the_best_and_takes_no_other() {
    let query =
        query(&format!(r#"{{{LINE}, "tests": ["distance"], "pick": "random", "tolerance": 0.6}}"#));
    let mut counts = BTreeMap::new();
    for seed in 0..900 {
        let run = query.run(
            &asker(0.0, 0.0),
            Random::new(seed),
            &Surroundings::new(),
            &mut Claims::new(),
        );
        *counts.entry(run.unwrap().answer().unwrap().index).or_insert(0) += 1;
    }
    assert!(
        counts.keys().eq(&[0, 1, 2]) && counts.values().all(|n| (250..350).contains(n)),
        "{counts:?}"
    );
}

#[test]
fn cheap_tests_run_first_and_the_written_order_changes_no_result() {
    let (dear, cheap) =
        (r#"{"host": "odd", "is": true, "work": 900}"#, r#"{"distance": "self", "at_least": 3}"#);
    for (tests, dear_at) in [(format!("{dear}, {cheap}"), 0), (format!("{cheap}, {dear}"), 1)] {
        let (text, game) = (format!(r#"{{{LINE}, "tests": [{tests}]}}"#), Game::default());
        let run = ask(&text, asker(0.0, 0.0), Surroundings::new().host(&game));
        let (by_dear, by_cheap) = (Fate::Rejected(dear_at), Fate::Rejected(1 - dear_at));
        let fates: Vec<_> = run.spots().iter().map(|spot| spot.fate).collect();
        assert_eq!(fates, [by_cheap, by_cheap, by_dear, Fate::Chosen, by_dear]);
        assert_eq!(game.calls.get(), 3);
        assert_eq!(
            run.rejected_by(&query(&text), &run.spots()[0]),
            Some("distance self at_least 3")
        );
    }
}

#[test]
fn two_agents_pick_one_cover_spot_in_one_tick_and_the_second_takes_its_next_best() {
    let hide = query(
        r#"{"generate": {"points": [[10,0,20], [18,0,20], [18,0,21], [18,0,24]]},
            "tests": [{"cover": [35, 0, 20]}, "distance"], "claim": 1.5}"#,
    );
    let (world, mut claims) = (Surroundings::new().geometry(&Solid(WALL)), Claims::new());
    let mut runs = [1, 2, 3].map(|agent| {
        let mut run = QueryRun::new();
        run.start(&hide, &Asker::new(id(agent), at(12.0, 19.0)), Random::new(agent)).unwrap();
        run
    });
    // All of them have tested every point before any of them picks.
    while !runs.iter().all(QueryRun::is_done) {
        runs.iter_mut().for_each(|run| drop(run.advance(&hide, &world, &mut claims, &mut 1, None)));
    }
    let picked = |run: &QueryRun| run.answer().map(|spot| spot.index);
    assert_eq!(runs.each_ref().map(picked), [Some(1), Some(3), None]);
    assert_eq!(runs[1].spots()[2].fate, Fate::Claimed(id(1)));

    let again = |agent, claims: &mut Claims| {
        picked(
            &hide
                .run(&Asker::new(id(agent), at(12.0, 19.0)), Random::new(0), &world, claims)
                .unwrap(),
        )
    };
    assert_eq!(again(1, &mut claims), Some(1));
    assert_eq!(claims.release(id(1)).unwrap().position, at(18.0, 20.0));
    assert_eq!(again(2, &mut claims), Some(1));
    assert_eq!(again(3, &mut claims), Some(3));
    assert_eq!(claims.iter().len(), 2);
}

const CHASE: &str = r#"{
    "parameters": {"prey": "place", "reach": 2},
    "generate": {"ring": "$reach", "count": 2, "around": "$prey"},
    "tests": [{"distance": "self", "at_most": 10}],
    "fallback": {"generate": {"ring": "$reach", "count": 1}},
}"#;

#[test]
fn an_agent_is_where_the_asker_believes_and_an_unknown_one_leads_to_the_fallback() {
    let bodies = [KnownBody::new(id(2), at(5.0, 0.0), 0.4)];
    let answer = |prey: Value| {
        let arguments = [("prey".into(), prey)];
        let run =
            ask(CHASE, asker(0.0, 0.0).arguments(&arguments), Surroundings::new().bodies(&bodies));
        (run.fallback(), run.answer().unwrap().position)
    };
    assert_eq!(answer(id(2).into()), (0, at(5.0, -2.0)));
    for prey in [id(3).into(), Value::Nothing, at(50.0, 0.0).into()] {
        assert_eq!(answer(prey), (1, at(0.0, -2.0)));
    }
}

#[test]
fn a_trace_holds_every_point_of_the_query_and_of_its_fallback() {
    let (query, arguments) = (query(CHASE), [("prey".into(), at(0.0, 22.0).into())]);
    let (mut run, mut trace) = (QueryRun::new(), Trace::new());
    run.start(&query, &asker(0.0, 0.0).arguments(&arguments), Random::new(1)).unwrap();
    for _ in 0..2 {
        run.advance(&query, &Surroundings::new(), &mut Claims::new(), &mut 999, Some(&mut trace))
            .unwrap();
    }
    let [Record::Query(first), Record::Query(second)] = trace.records() else {
        panic!("{trace:?}")
    };
    assert_eq!(
        (first.agent, &*first.name, first.fallback, second.fallback),
        (id(1), "q.json", 0, 1)
    );
    assert_eq!(first.generator, "ring $reach count 2 around $prey");
    assert_eq!(first.tests, ["distance self at_most 10"]);
    let points: Vec<_> = first.points.iter().map(|point| (point.values[0], point.fate)).collect();
    assert_eq!(points, [(Some(20.0), Fate::Rejected(0)), (Some(24.0), Fate::Rejected(0))]);
    assert_eq!((second.points[0].fate, second.points[0].score), (Fate::Chosen, 1.0));
}
