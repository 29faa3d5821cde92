//! Response curves.

use std::f32::consts::{LN_2, LOG2_E};
use std::fmt;

use wide::f32x4;
use wits_core::asset::{Files, Form, Group, Json, Param, Reading, Term};
use wits_core::{Error, Vec2};

use super::lanes::{all, clamp, exp2, floor, log2, power, wave};

/// Turns a number from 0 to 1 into a liking from 0 to 1.
///
/// With `y = shape(x - shift_x)`, the output is `slope * y + shift_y`. A negative slope starts from
/// 1 instead of 0, so a slope of -1 turns any curve upside down.
///
/// ```
/// use wits_decide::Curve;
///
/// let falling = Curve::from_json(r#"{"shape": "polynomial", "exponent": 2, "slope": -1}"#)?;
/// assert_eq!([0.0, 0.5, 1.0].map(|x| falling.at(x)), [1.0, 0.75, 0.0]);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    shape: Shape,
    shift_x: f32,
    /// The output is `scale * shape + offset`, with whatever makes the shape span 0..1 folded in.
    scale: f32,
    offset: f32,
    words: Box<str>,
}

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Line,
    Square,
    Cube,
    /// An even power is the same on both sides of 0. Any other keeps the sign.
    Power {
        exponent: f32,
        is_even: bool,
    },
    /// This and the bell never quite reach 0, so `low`, their value at the left end, is taken off.
    Logistic {
        steepness: f32,
        low: f32,
    },
    Logit {
        spread: f32,
    },
    Bell {
        narrowness: f32,
        low: f32,
    },
    Sine {
        half_waves: f32,
    },
    Step {
        steps: f32,
    },
    Piecewise {
        points: Box<[Vec2]>,
        exponent: f32,
    },
}

impl Default for Curve {
    fn default() -> Self {
        Self { shape: Shape::Line, shift_x: 0.0, scale: 1.0, offset: 0.0, words: "linear".into() }
    }
}

impl Curve {
    /// The curve that JSON text describes.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let files = Files::new().with_file("curve", text);
        let mut reading = Reading::new(&files);
        let curve = reading.open("curve", Self::read);
        reading.finish(curve)
    }

    /// The output for an input from 0 to 1.
    pub fn at(&self, x: f32) -> f32 {
        let mut lanes = [clamp(all(x), 0.0, 1.0)];
        self.apply(&mut lanes);
        lanes[0].to_array()[0]
    }

    /// Its outputs at even steps from 0 to 1.
    pub(crate) fn plot(&self) -> Vec<f32> {
        (0..=32).map(|step| self.at(step as f32 / 32.0)).collect()
    }

    #[inline(always)]
    pub(super) fn apply(&self, lanes: &mut [f32x4]) {
        let (one, half) = (all(1.0), all(0.5));
        match self.shape {
            Shape::Line => self.map(lanes, |x| x),
            Shape::Square => self.map(lanes, |x| x * x),
            Shape::Cube => self.map(lanes, |x| x * x * x),
            Shape::Power { exponent, is_even: true } => {
                self.map(lanes, |x| power(x.abs(), exponent));
            }
            Shape::Power { exponent, .. } => {
                self.map(lanes, |x| power(x.abs(), exponent).copysign(x));
            }
            Shape::Logistic { steepness, low } => {
                self.map(lanes, |x| logistic(x, steepness) - all(low));
            }
            Shape::Logit { spread } => self.map(lanes, |x| {
                let inside = clamp(x, 1e-30, 1.0 - f32::EPSILON);
                let curve = half + log2(inside / (one - inside)) * all(spread);
                x.simd_lt(one).select(clamp(curve, 0.0, 1.0), one) & x.simd_gt(all(0.0))
            }),
            Shape::Bell { narrowness, low } => {
                self.map(lanes, |x| exp2((x - half) * (half - x) * all(narrowness)) - all(low));
            }
            Shape::Sine { half_waves } => self.map(lanes, |x| wave(x * all(half_waves))),
            Shape::Step { steps } => {
                self.map(lanes, |x| clamp(floor(x * all(steps + 1.0)) / all(steps), 0.0, 1.0))
            }
            Shape::Piecewise { ref points, exponent } => self.map(lanes, |x| {
                let y = through(points, x);
                if exponent == 1.0 { y } else { power(y, exponent) }
            }),
        }
    }

    #[inline(always)]
    fn map(&self, lanes: &mut [f32x4], shape: impl Fn(f32x4) -> f32x4) {
        for x in lanes {
            let y = shape(*x - all(self.shift_x)) * all(self.scale) + all(self.offset);
            *x = y.fast_max(all(0.0)).fast_min(all(1.0));
        }
    }

    /// What may be written as a curve.
    pub fn grammar() -> Group {
        let number = |name, about| Param::new(name, Form::Number, about);
        let shape = |name, about, exponent: f32, meaning| {
            let exponent = number("exponent", meaning).default(exponent).range(0.01, 100.0);
            Term::new("Curves", name, about).param(exponent)
        };
        let points = "The corners, as [x, y] from 0 to 1, with x rising.";
        let about = "Turns an input that was mapped to 0..1 into a liking from 0 to 1. With \
                     y = shape(x - shift_x), the output is slope * y + shift_y. A negative slope \
                     starts from 1, so a slope of -1 turns any curve upside down.";
        let common = [
            number("slope", "Scales the shape.").default(1).range(-1000.0, 1000.0),
            number("shift_x", "Moves the curve to the right.").default(0).range(-10.0, 10.0),
            number("shift_y", "Moves the curve up.").default(0).range(-1000.0, 1000.0),
        ];
        Group::new("curve", about, common).tagged("shape").terms([
            shape("linear", "A straight line.", 1.0, "The power of x."),
            shape("polynomial", "Starts slowly, and ends fast.", 2.0, "The power of x."),
            shape("logistic", "An S: a soft threshold at 0.5.", 1.0, "How steep the middle is."),
            shape("logit", "Fast at both ends, and flat between.", 1.0, "How flat the middle is."),
            shape("bell", "Likes the middle best.", 1.0, "How narrow the bell is."),
            shape("sine", "Eases in and out.", 1.0, "The number of half waves."),
            shape("step", "0 below 0.5, and 1 from there.", 1.0, "The number of even steps."),
            shape("piecewise", "Straight lines through points.", 1.0, "The power of the result.")
                .param(Param::new("points", Form::Numbers(2).list(), points)),
        ])
    }

    /// Reads a curve that is part of an asset.
    pub fn read(reading: &mut Reading<'_>, json: &Json) -> Option<Self> {
        let grammar = Self::grammar();
        let fields = reading.fields(json, &grammar)?;
        let [exponent, slope, shift_x, shift_y] = ["exponent", "slope", "shift_x", "shift_y"]
            .map(|key| fields.number(key).unwrap_or(0.0));
        let first = |lanes: f32x4| lanes.to_array()[0];
        let shape = match fields.term() {
            "logistic" => {
                let steepness = 10.0 * LOG2_E * exponent;
                Shape::Logistic { steepness, low: first(logistic(all(0.0), steepness)) }
            }
            "logit" => Shape::Logit { spread: LN_2 / (10.0 * exponent) },
            "bell" => {
                let narrowness = 30.0 * LOG2_E * exponent;
                Shape::Bell { narrowness, low: first(exp2(all(-0.25 * narrowness))) }
            }
            "sine" => Shape::Sine { half_waves: exponent },
            "step" => Shape::Step { steps: exponent },
            "piecewise" => {
                Shape::Piecewise { points: read_points(reading, fields.get("points")?)?, exponent }
            }
            _ if exponent == 1.0 => Shape::Line,
            _ if exponent == 2.0 => Shape::Square,
            _ if exponent == 3.0 => Shape::Cube,
            _ => Shape::Power { exponent, is_even: exponent % 2.0 == 0.0 },
        };
        // These two never quite reach their limits, so they are stretched until their ends do.
        let height = match shape {
            Shape::Logistic { steepness, low } => first(logistic(all(1.0), steepness)) - low,
            Shape::Bell { low, .. } => 1.0 - low,
            _ => 1.0,
        };
        let stretch = height.recip();
        let scale = slope * if height * stretch < 1.0 { stretch.next_up() } else { stretch };
        let offset = shift_y + f32::from(slope < 0.0);

        let keys = ["exponent", "slope", "shift_x", "shift_y"].into_iter();
        let given = keys.filter_map(|key| Some(format!(" {key} {}", fields.given(key)?)));
        let words = format!("{}{}", fields.term(), given.collect::<String>()).into();
        if slope < 0.0 && shift_y + slope >= 0.0 {
            let error = Error::invalid("this curve gives 1 for every input");
            let help = "a negative slope starts from 1 by itself, so leave out \"shift_y\"";
            return reading.fail(fields.given("shift_y")?, error.with_help(help));
        }
        Some(Self { shape, shift_x, scale, offset, words })
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

#[inline(always)]
fn logistic(x: f32x4, steepness: f32) -> f32x4 {
    all(1.0) / (all(1.0) + exp2((all(0.5) - x) * all(steepness)))
}

fn through(points: &[Vec2], x: f32x4) -> f32x4 {
    let first = points.first().map_or(0.0, |point| point.y);
    points.windows(2).fold(all(first), |y, pair| {
        let (from, to) = (pair[0], pair[1]);
        let along = all(from.y) + (x - all(from.x)) * all((to.y - from.y) / (to.x - from.x));
        x.simd_ge(all(to.x)).select(all(to.y), x.simd_gt(all(from.x)).select(along, y))
    })
}

fn read_points(reading: &mut Reading<'_>, json: &Json) -> Option<Box<[Vec2]>> {
    let mut points: Vec<Vec2> = Vec::new();
    for item in json.items() {
        let point = Vec2::from_array(item.numbers()?);
        if point.min_element() < 0.0 || point.max_element() > 1.0 {
            let error = Error::invalid(format!("the point {item} must lie within 0..1"));
            reading.fault(item, error.with_help("\"range\" maps the input to 0..1 first"));
        } else if points.last().is_some_and(|last| last.x > point.x) {
            reading.fault(item, Error::invalid("the points must be in order of rising x"));
        }
        points.push(point);
    }
    if points.len() < 2 {
        return reading.expected(json, "a list of 2 points or more");
    }
    Some(points.into())
}
