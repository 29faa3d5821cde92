//! The one scorer of actions, targets and places.

mod curve;
pub(crate) mod lanes;

use wide::f32x4;
use wits_core::Error;
use wits_core::asset::{Fields, Form, Param, Reading};
use wits_core::trace::Consideration;

pub use self::curve::Curve;
use self::lanes::{all, clamp};

/// How one input bears on a score: it is mapped to 0..1, and passed through a curve.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Response {
    /// The inputs that map to 0 and to 1. The first may be the greater.
    pub range: [f32; 2],
    /// The curve.
    pub curve: Curve,
    /// Its share of a [`Combine::Mean`].
    pub weight: f32,
}

impl Default for Response {
    fn default() -> Self {
        Self { range: [0.0, 1.0], curve: Curve::default(), weight: 1.0 }
    }
}

impl Response {
    /// The keys `range`, `curve` and `weight`, for the grammar of whatever has a response.
    pub fn params() -> [Param; 3] {
        let range = "The inputs that map to 0 and to 1. Others are clamped.";
        let weight =
            "Its share of the score, where \"combine\" is \"mean\". A product has no weights.";
        [
            Param::new("range", Form::Numbers(2), range).default([0, 1]),
            Param::new("curve", Form::Group("curve"), "What the mapped input goes through.")
                .default("linear"),
            Param::new("weight", Form::Number, weight).default(1).range(0.001, 1000.0),
        ]
    }

    /// Reads those keys. One with a fault is noted, and has its default.
    pub fn read(reading: &mut Reading<'_>, fields: &Fields<'_>) -> Self {
        let mut response = Self::default();
        if let Some((json, [low, high])) =
            fields.given("range").and_then(|json| Some((json, json.numbers()?)))
        {
            match (1.0 / (high - low)).is_normal() {
                true => response.range = [low, high],
                false => reading.fault(json, Error::invalid("the range's two ends must differ")),
            }
        }
        let curve = fields.given("curve").and_then(|json| Curve::read(reading, json));
        response.curve = curve.unwrap_or_default();
        response.weight = fields.number("weight").unwrap_or(1.0);
        response
    }
}

/// How the outputs of several curves make one score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Combine {
    /// They are multiplied, so that any one can veto. With `n` of them, each output `y` is first
    /// raised to `y + y (1 - y) (1 - 1/n)`, or options that consider more would always lose.
    #[default]
    Product,
    /// Their mean, by [`Response::weight`].
    Mean,
}

impl Combine {
    /// The key `combine`, for the grammar of whatever has a scorer.
    pub fn param() -> Param {
        let about = "Multiplies the curves' outputs, making up for their number, so that any one \
                     can veto; or takes their weighted mean.";
        Param::new("combine", Form::Word(&["product", "mean"]), about).default("product")
    }

    /// Reads that key.
    pub fn read(fields: &Fields<'_>) -> Self {
        if fields.text("combine") == Some("mean") { Self::Mean } else { Self::Product }
    }

    /// Notes a response's `weight` that has no effect, because its `scorer` takes the product.
    pub fn check_weight(reading: &mut Reading<'_>, scorer: &Fields<'_>, response: &Fields<'_>) {
        let is_product = scorer.json.get("combine").is_none_or(|it| it.text() == Some("product"));
        let weight = response.given("weight").filter(|json| json.number() != Some(1.0));
        if let Some(weight) = weight.filter(|_| is_product) {
            let error =
                Error::invalid("this \"weight\" has no effect, since the scores are multiplied");
            let help = "write \"combine\": \"mean\" beside the list, or change the curve instead";
            reading.fault_at_key(weight, error.with_help(help));
        }
    }
}

/// Turns inputs into a score from 0 to 1.
///
/// A score starts at 1, and each input can only lower it. So a candidate that has fallen below the
/// best can be dropped before its other inputs are read. An input that is not a number has the
/// output 0.
///
/// ```
/// use wits_decide::{Combine, Response, Scorer};
///
/// let mut near = Response::default();
/// near.range = [20.0, 0.0];
/// let scorer = Scorer::new(Combine::Mean, [near, Response::default()]);
/// assert_eq!(scorer.score([5.0, 0.25]), 0.5);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scorer {
    combine: Combine,
    factors: Vec<Factor>,
}

#[derive(Clone, Debug, PartialEq)]
struct Factor {
    low: f32,
    /// One over the width of the range.
    scale: f32,
    /// Of a product, how much of its shortfall is made up. Of a mean, its share.
    amount: f32,
    curve: Curve,
}

/// What rounding can leave of a mean of zeros.
const RESIDUE: f32 = 1e-6;

impl Scorer {
    /// A scorer of one input for each response.
    pub fn new(combine: Combine, responses: impl IntoIterator<Item = Response>) -> Self {
        let responses: Vec<Response> = responses.into_iter().collect();
        let count = responses.len() as f32;
        let total: f32 = responses.iter().map(|response| response.weight).sum();
        let factor = |Response { range: [low, high], curve, weight }| {
            let amount = match combine {
                Combine::Product => 1.0 - 1.0 / count,
                Combine::Mean => weight / total,
            };
            Factor { low, scale: 1.0 / (high - low), amount, curve }
        };
        Self { combine, factors: responses.into_iter().map(factor).collect() }
    }

    /// The score of these inputs, which are in the order of the responses.
    pub fn score(&self, inputs: impl IntoIterator<Item = f32>) -> f32 {
        inputs.into_iter().enumerate().fold(1.0, |score, (index, x)| self.lower(score, index, x))
    }

    /// A score so far, lowered by the input of one more response.
    pub fn lower(&self, score: f32, index: usize, input: f32) -> f32 {
        let mut scores = [all(score)];
        self.lower_lanes(&mut scores, index, [all(input)]);
        scores[0].to_array()[0]
    }

    /// As [`lower`](Self::lower), for many candidates at once, with the same results. Inputs that are
    /// the same for all are given only once.
    #[inline(always)]
    pub(crate) fn lower_lanes<const N: usize, const INPUTS: usize>(
        &self,
        scores: &mut [f32x4; N],
        index: usize,
        inputs: [f32x4; INPUTS],
    ) {
        let Some(factor) = self.factors.get(index) else { return };
        let (one, amount) = (all(1.0), all(factor.amount));
        let outputs = factor.outputs(inputs);
        for (place, score) in scores.iter_mut().enumerate() {
            let y = outputs[place % INPUTS];
            *score = match self.combine {
                Combine::Product => *score * (y + y * (one - y) * amount).fast_min(one),
                Combine::Mean => {
                    let left = *score - (one - y) * amount;
                    left & left.simd_gt(all(RESIDUE))
                }
            };
        }
    }

    /// What one response makes of an input, for a trace.
    pub fn explain(&self, index: usize, input: f32) -> Consideration {
        let first = |lanes: f32x4| lanes.to_array()[0];
        let (mapped, output) = self.factors.get(index).map_or((0.0, 0.0), |factor| {
            (first(factor.mapped(all(input))), first(factor.outputs([all(input)])[0]))
        });
        Consideration { input: Some(input).filter(|input| !input.is_nan()), mapped, output }
    }
}

impl Factor {
    #[inline(always)]
    fn mapped(&self, inputs: f32x4) -> f32x4 {
        clamp((inputs - all(self.low)) * all(self.scale), 0.0, 1.0)
    }

    #[inline(always)]
    fn outputs<const N: usize>(&self, inputs: [f32x4; N]) -> [f32x4; N] {
        let mut lanes = inputs.map(|inputs| self.mapped(inputs));
        self.curve.apply(&mut lanes);
        std::array::from_fn(|index| lanes[index] & inputs[index].simd_eq(inputs[index]))
    }
}
