//! Estimates with 95% confidence intervals.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    #[serde(rename = "mean")]
    pub(crate) value: f64,
    /// One sample gives none.
    pub(crate) interval: Option<[f64; 2]>,
}

/// The mean, with Student's t interval.
pub(crate) fn mean(samples: &[f64]) -> Estimate {
    let count = samples.len() as f64;
    let value = samples.iter().sum::<f64>() / count;
    let interval = StudentsT::new(0.0, 1.0, count - 1.0).ok().map(|t| {
        let squares: f64 = samples.iter().map(|sample| (sample - value).powi(2)).sum();
        let margin = t.inverse_cdf(0.975) * (squares / (count - 1.0) / count).sqrt();
        [value - margin, value + margin]
    });
    Estimate { value, interval }
}

/// By how much `samples` exceed `base` on the same seeds.
pub(crate) fn mean_difference(samples: &[f64], base: &[f64]) -> Estimate {
    mean(&samples.iter().zip(base).map(|(sample, base)| sample - base).collect::<Vec<_>>())
}

/// The share that is true, with Wilson's score interval, which holds near 0 and 1 too.
pub(crate) fn share(samples: &[bool]) -> Estimate {
    let (value, interval) = wilson(samples);
    Estimate { value, interval: Some(interval) }
}

fn wilson(samples: &[bool]) -> (f64, [f64; 2]) {
    let count = samples.len() as f64;
    let share = samples.iter().filter(|&&sample| sample).count() as f64 / count;
    let margin = Z * (share * (1.0 - share) / count + (Z / (2.0 * count)).powi(2)).sqrt();
    let end = |margin: f64| (share + Z * Z / (2.0 * count) + margin) / (1.0 + Z * Z / count);
    (share, [end(-margin).max(0.0), end(margin).min(1.0)])
}

/// By how much the share of `samples` exceeds that of `base` on the same seeds. The interval is
/// Newcombe's for paired data: the two Wilson intervals, joined by the pairs' correlation.
pub(crate) fn share_difference(samples: &[bool], base: &[bool]) -> Estimate {
    let pairs = |wanted: (bool, bool)| {
        samples.iter().zip(base).filter(|&(&own, &base)| (own, base) == wanted).count() as f64
    };
    let [both, own, other, neither] =
        [(true, true), (true, false), (false, true), (false, false)].map(pairs);
    let agreement = match both * neither - own * other {
        agreement if agreement > 0.0 => (agreement - samples.len() as f64 / 2.0).max(0.0),
        agreement => agreement,
    };
    let margins = (both + own) * (other + neither) * (both + other) * (own + neither);
    let correlation = if margins > 0.0 { agreement / margins.sqrt() } else { 0.0 };
    let joined = |a: f64, b: f64| (a * a - 2.0 * correlation * a * b + b * b).max(0.0).sqrt();

    let ((own, [own_low, own_high]), (base, [base_low, base_high])) =
        (wilson(samples), wilson(base));
    let value = own - base;
    let (below, above) =
        (joined(own - own_low, base_high - base), joined(own_high - own, base - base_low));
    Estimate { value, interval: Some([value - below, value + above]) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_interval(estimate: Estimate, published: [f64; 2], tolerance: f64) {
        let interval = estimate.interval.unwrap();
        let error = (interval[0] - published[0]).abs().max((interval[1] - published[1]).abs());
        assert!(error <= tolerance, "{interval:?} is not {published:?}");
    }

    /// Student (1908): extra hours of sleep of ten patients under two drugs.
    #[test]
    fn means_and_paired_differences_match_students_sleep_data() {
        let first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
        let second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
        assert_interval(mean(&first), [-0.5297804, 2.0297804], 1e-6);
        assert_interval(mean_difference(&second, &first), [0.7001142, 2.4598858], 1e-6);
    }

    #[test]
    fn margins_match_the_table_of_students_t() {
        for (freedom, t) in [(1, 12.706), (2, 4.303), (29, 2.045), (120, 1.980), (999_999, 1.960)] {
            // These have a mean of 0 and a standard error of 1.
            let mut samples = vec![0.0; freedom + 1];
            let far = ((freedom * (freedom + 1)) as f64 / 2.0).sqrt();
            (samples[0], samples[1]) = (far, -far);
            assert_interval(mean(&samples), [-t, t], 5e-4);
        }
    }

    #[test]
    fn one_sample_has_a_mean_but_no_interval() {
        assert_eq!(mean(&[3.0]), Estimate { value: 3.0, interval: None });
    }

    /// Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    #[test]
    fn shares_match_newcombes_examples_of_wilsons_interval() {
        for (hits, count, published) in [
            (81, 263, [0.2553, 0.3662]),
            (15, 148, [0.0624, 0.1605]),
            (0, 20, [0.0, 0.1611]),
            (1, 29, [0.0061, 0.1718]),
        ] {
            let samples: Vec<bool> = (0..count).map(|index| index < hits).collect();
            assert_interval(share(&samples), published, 5e-5);
        }
    }

    /// Newcombe (1998), "Improved confidence intervals for the difference between binomial
    /// proportions based on paired data", method 10.
    #[test]
    fn differences_of_shares_match_newcombes_paired_examples() {
        for (counts, published) in
            [([36, 12, 2, 0], [0.0569, 0.3404]), ([20, 12, 2, 16], [0.0562, 0.3292])]
        {
            let sorts = [(true, true), (true, false), (false, true), (false, false)];
            let pairs = sorts.into_iter().zip(counts).flat_map(|(pair, count)| vec![pair; count]);
            let (own, base): (Vec<bool>, Vec<bool>) = pairs.unzip();
            assert_interval(share_difference(&own, &base), published, 5e-5);
        }
    }
}
