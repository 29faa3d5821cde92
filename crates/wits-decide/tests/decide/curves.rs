//! Curves and scores against their formulas, worked out in `f64`.

use std::f64::consts::PI;

use libm::{cos, exp, log, pow};
use proptest::prelude::*;
use serde_json::json;
use wits_decide::{Combine, Curve, Response, Scorer};

const SHAPES: [&str; 8] =
    ["linear", "polynomial", "logistic", "logit", "bell", "sine", "step", "piecewise"];
const POINTS: [[f64; 2]; 4] = [[0.0, 0.0], [0.25, 0.75], [0.5, 0.25], [1.0, 1.0]];

fn curve(shape: &str, [exponent, slope, shift_x, shift_y]: [f64; 4]) -> Curve {
    let mut json = json!({
        "shape": shape, "exponent": exponent, "slope": slope, "shift_x": shift_x, "shift_y": shift_y
    });
    if shape == "piecewise" {
        json["points"] = json!(POINTS);
    }
    Curve::from_json(&json.to_string()).unwrap()
}

fn formula(shape: &str, [exponent, slope, shift_x, shift_y]: [f64; 4], input: f64) -> f64 {
    let x = input - shift_x;
    let logistic = |x: f64| 1.0 / (1.0 + exp(-10.0 * exponent * (x - 0.5)));
    let bell = |x: f64| exp(-30.0 * exponent * (x - 0.5) * (x - 0.5));
    let y = match shape {
        "logistic" => (logistic(x) - logistic(0.0)) / (logistic(1.0) - logistic(0.0)),
        "logit" if x <= 0.0 || x >= 1.0 => x.clamp(0.0, 1.0),
        "logit" => (0.5 + log(x / (1.0 - x)) / (10.0 * exponent)).clamp(0.0, 1.0),
        "bell" => (bell(x) - bell(0.0)) / (1.0 - bell(0.0)),
        "sine" => 0.5 - 0.5 * cos(PI * exponent * x),
        "step" => ((x * (exponent + 1.0)).floor() / exponent).clamp(0.0, 1.0),
        "piecewise" => {
            let x = x.clamp(0.0, 1.0);
            let pair = POINTS.windows(2).find(|pair| x <= pair[1][0]).unwrap();
            let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
            pow(y0 + (y1 - y0) * (x - x0) / (x1 - x0), exponent)
        }
        _ if exponent % 2.0 == 0.0 => pow(x, exponent),
        _ => pow(x.abs(), exponent).copysign(x),
    };
    (slope * y + shift_y + f64::from(slope < 0.0)).clamp(0.0, 1.0)
}

#[test]
fn every_shape_follows_its_formula_with_any_slope_exponent_and_shifts() {
    let mut worst = (0.0, String::new());
    for (shape, exponent) in SHAPES.into_iter().flat_map(|shape| {
        [0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 7.5, 20.0].map(|exponent| (shape, exponent))
    }) {
        let shifts = [[0.0, 0.0], [0.25, 0.0], [-0.375, -0.25], [0.5, 0.125], [-1.0, 0.25]];
        for ([shift_x, shift_y], slope) in shifts
            .into_iter()
            .flat_map(|shifts| [1.0, -1.0, 0.5, 3.0, -2.0].map(|slope| (shifts, slope)))
        {
            let settings = [exponent, slope, shift_x, shift_y];
            let curve = curve(shape, settings);
            for x in (0..=128).map(|step| f64::from(step) / 128.0) {
                let error = (f64::from(curve.at(x as f32)) - formula(shape, settings, x)).abs();
                if error > worst.0 || error.is_nan() {
                    worst = (error, format!("{curve} at {x}"));
                }
            }
        }
    }
    assert!(worst.0 < 1e-6, "{worst:?}");
}

#[test]
fn curves_end_exactly_on_0_and_1_so_that_they_can_veto() {
    let mut wrong = Vec::new();
    for shape in SHAPES {
        for exponent in [0.01, 0.3, 1.0, 2.0, 2.5, 3.0, 9.0, 100.0] {
            let (inputs, rising) = match shape {
                "bell" => (vec![0.0, 0.5, 1.0], vec![0.0, 1.0, 0.0]),
                "sine" if exponent % 2.0 != 1.0 => (vec![0.0], vec![0.0]),
                _ => (vec![0.0, 1.0], vec![0.0, 1.0]),
            };
            let [up, down] = [1.0, -1.0].map(|slope| curve(shape, [exponent, slope, 0.0, 0.0]));
            for (x, y) in inputs.into_iter().zip(rising) {
                if [up.at(x), down.at(x)] != [y, 1.0 - y] {
                    wrong.push(format!("{up} at {x}: {} and {}", up.at(x), down.at(x)));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn piecewise_curve_jumps_where_two_points_share_an_x() {
    let json =
        r#"{"shape": "piecewise", "points": [[0.25, 0.5], [0.5, 0], [0.5, 1], [0.75, 0.5]]}"#;
    let curve = Curve::from_json(json).unwrap();
    assert_eq!([0.0, 0.375, 0.5, 0.625, 1.0].map(|x| curve.at(x)), [0.5, 0.25, 1.0, 0.75, 0.5]);
}

#[test]
fn input_that_is_no_number_has_the_output_0_even_on_a_falling_curve() {
    let mut response = Response::default();
    response.curve = curve("linear", [1.0, -1.0, 0.0, 0.0]);
    let scorer = Scorer::new(Combine::Product, [response]);
    let inputs = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    assert_eq!(inputs.map(|input| scorer.score([input])), [0.0, 0.0, 1.0]);
}

proptest! {
    #[test]
    fn curves_stay_within_0_and_1_at_the_limits_of_their_settings(
        shape in 0..SHAPES.len(),
        exponent in prop_oneof![0.01..100.0, Just(0.01), Just(100.0)],
        slope in prop_oneof![-1000.0..1000.0, Just(0.0)],
        shift_x in -10.0..10.0,
        x in prop_oneof![any::<f32>(), 0.0..1.0_f32, Just(f32::NAN)],
    ) {
        let y = curve(SHAPES[shape], [exponent, slope, shift_x, 0.0]).at(x);
        prop_assert!((0.0..=1.0).contains(&y), "{y}");
    }

    #[test]
    fn scores_are_the_compensated_product_or_the_weighted_mean(
        parts in proptest::collection::vec((-5.0..25.0_f32, any::<bool>(), 0.1..5.0_f32), 1..9),
    ) {
        let response = |&(_, is_falling, weight): &(f32, bool, f32)| {
            let mut response = Response::default();
            (response.range, response.weight) = (if is_falling { [20.0, 0.0] } else { [0.0, 20.0] }, weight);
            response
        };
        let outputs = parts.iter().map(|&(x, is_falling, weight)| {
            let y = (f64::from(x) / 20.0).clamp(0.0, 1.0);
            (if is_falling { 1.0 - y } else { y }, f64::from(weight))
        });
        let makeup = 1.0 - 1.0 / parts.len() as f64;
        let product: f64 = outputs.clone().map(|(y, _)| y + y * (1.0 - y) * makeup).product();
        let total: f64 = outputs.clone().map(|(_, weight)| weight).sum();
        let mean: f64 = outputs.map(|(y, weight)| y * weight / total).sum();
        for (combine, expected) in [(Combine::Product, product), (Combine::Mean, mean)] {
            let score = Scorer::new(combine, parts.iter().map(response)).score(parts.iter().map(|part| part.0));
            prop_assert!((f64::from(score) - expected).abs() < 1e-5, "{combine:?}: {score}, not {expected}");
        }
    }
}
