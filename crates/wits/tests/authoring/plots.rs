//! A small SVG of each curve, drawn from the curve itself.

use serde_json::{Value, json};
use wits::Curve;

const SIDE: f32 = 120.0;
const LEFT: f32 = 24.0;
const TOP: f32 = 12.0;
const STROKES: [&str; 4] = [
    r##"stroke="#1f6fd0" stroke-width="2.5""##,
    r##"stroke="#d9541e" stroke-width="1.5""##,
    r##"stroke="#2a9155" stroke-width="1.5" stroke-dasharray="5 3""##,
    r##"stroke="#8e55c4" stroke-width="1.5" stroke-dasharray="1.5 2.5""##,
];

/// The curve as it is by default, upside down, and with two more settings that suit its shape.
fn variants(shape: &str) -> [Value; 4] {
    let [third, fourth] = match shape {
        "linear" => [json!({"slope": 0.5, "shift_y": 0.4}), json!({"slope": 2, "shift_x": 0.5})],
        "polynomial" => [json!({"exponent": 0.5}), json!({"exponent": 6})],
        "logistic" => [json!({"exponent": 4}), json!({"exponent": 2, "shift_x": -0.25})],
        "logit" => [json!({"exponent": 3}), json!({"exponent": 0.5})],
        "bell" => [json!({"exponent": 5}), json!({"shift_x": 0.25})],
        "step" => [json!({"exponent": 4}), json!({"shift_x": 0.25})],
        _ => [json!({"exponent": 2}), json!({"slope": 0.5, "shift_y": 0.25})],
    };
    [json!({}), json!({"slope": -1}), third, fourth]
}

pub(crate) fn plot(shape: &str) -> String {
    let (bottom, right) = (TOP + SIDE, LEFT + SIDE);
    let (center, middle) = (LEFT + SIDE / 2.0, TOP + SIDE / 2.0);
    let mut lines = vec![
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="152" font-family="sans-serif" font-size="11" fill="#333">"##.to_owned(),
        r##"<rect width="400" height="152" rx="6" fill="#fff"/>"##.to_owned(),
        format!(r##"<path d="M{LEFT} {TOP}H{right}V{bottom}H{LEFT}ZM{center} {TOP}V{bottom}M{LEFT} {middle}H{right}" fill="none" stroke="#ddd"/>"##),
    ];
    let labels = [
        (LEFT - 12.0, TOP + 4.0, "1"),
        (LEFT - 12.0, bottom + 14.0, "0"),
        (right - 3.0, bottom + 14.0, "1"),
        (center - 14.0, bottom + 14.0, "input"),
    ];
    lines.extend(labels.map(|(x, y, text)| format!(r#"<text x="{x}" y="{y}">{text}</text>"#)));

    for (row, (mut keys, stroke)) in variants(shape).into_iter().zip(STROKES).enumerate() {
        let settings =
            keys.as_object().unwrap().iter().map(|(key, value)| format!("{key} {value}"));
        let mut legend = settings.collect::<Vec<_>>().join(", ");
        keys["shape"] = shape.into();
        if shape == "piecewise" {
            keys["points"] = json!([[0, 0], [0.3, 0.9], [0.6, 1], [1, 0.2]]);
        }
        if row == 0 {
            legend =
                keys.get("points").map_or(shape.to_owned(), |points| format!("points {points}"));
        }
        let curve = Curve::from_json(&keys.to_string()).unwrap();
        let point = |step: u16| {
            let x = f32::from(step) / SIDE;
            format!("{},{:.1}", LEFT + f32::from(step), bottom - curve.at(x) * SIDE)
        };
        let points = (0..=SIDE as u16).map(point).collect::<Vec<_>>().join(" ");
        let y = 42 + 20 * row;
        lines.push(format!(
            r#"<polyline points="{points}" fill="none" stroke-linejoin="round" {stroke}/>"#
        ));
        lines.push(format!(
            r#"<path d="M160 {y}h20" {stroke}/><text x="186" y="{}">{legend}</text>"#,
            y + 4
        ));
    }
    lines.join("\n") + "\n</svg>\n"
}
