//! Where to shoot to hit something that moves.
//!
//! ```
//! use wits_core::Vec3;
//! use wits_motion::aim::lead;
//!
//! // It is 400 m ahead, and crosses at 30 m/s. A shot flies at 50 m/s.
//! let shot = lead(Vec3::NEG_Z * 400.0, Vec3::X * 30.0, 50.0, Vec3::ZERO).unwrap();
//! assert!((shot.seconds - 10.0).abs() < 1e-4 && shot.direction.abs_diff_eq(Vec3::new(0.6, 0.0, -0.8), 1e-5));
//! assert_eq!(lead(Vec3::NEG_Z * 400.0, Vec3::NEG_Z * 60.0, 50.0, Vec3::ZERO), None);
//! ```

use wits_core::{Random, Vec3};

/// A shot that meets its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lead {
    /// The way to point the gun, a meter long.
    pub direction: Vec3,
    /// How long the shot flies.
    pub seconds: f32,
}

/// The quickest shot that meets a target which keeps its velocity, or `None` if there is none.
///
/// `offset` and `velocity` are the target's, less the shooter's: a shot leaves at `speed` on top of the
/// shooter's own velocity. If it does not inherit that, give the target's alone. `gravity` acts on the shot.
pub fn lead(offset: Vec3, velocity: Vec3, speed: f32, gravity: Vec3) -> Option<Lead> {
    let (p, v, g) = (offset.as_dvec3(), velocity.as_dvec3(), gravity.as_dvec3() * -0.5);
    // |p + v t + g t²| = speed t, squared.
    let terms = [
        p.dot(p),
        2.0 * p.dot(v),
        v.dot(v) + 2.0 * p.dot(g) - f64::from(speed) * f64::from(speed),
        2.0 * v.dot(g),
        g.dot(g),
    ];
    let seconds = match terms {
        [c, b, a, 0.0, 0.0] => 2.0 * c / ((b * b - 4.0 * a * c).sqrt() - b),
        _ => roots(&terms)[0],
    };
    let direction = (p + (v + g * seconds) * seconds).try_normalize()?.as_vec3();
    (speed > 0.0 && seconds > 0.0 && seconds < 1e9)
        .then_some(Lead { direction, seconds: seconds as f32 })
}

/// A random error for an aim, to add to a direction: as likely anywhere within so many degrees.
pub fn error(degrees: f32, random: &mut Random) -> Vec3 {
    within_sphere(random) * degrees.to_radians()
}

pub(crate) fn within_sphere(random: &mut Random) -> Vec3 {
    let tries = std::iter::repeat_with(|| Vec3::from([(); 3].map(|()| random.range(-1.0, 1.0))));
    { tries }.find(|it| it.length_squared() <= 1.0).unwrap_or_default()
}

/// The roots above 0 of a polynomial, in order, and then NaNs. Between two roots of its derivative it has
/// at most one, which halving finds.
fn roots(terms: &[f64]) -> [f64; 4] {
    const LATEST: f64 = 1e9;
    let mut found = [f64::NAN; 4];
    if terms.len() < 2 {
        return found;
    }
    let slopes: [f64; 4] =
        std::array::from_fn(|at| terms.get(at + 1).map_or(0.0, |it| it * (at + 1) as f64));
    let turns = roots(&slopes[..terms.len() - 1]).into_iter().filter(|it| !it.is_nan());
    let is_above = |time: f64| terms.iter().rev().fold(0.0, |sum, term| sum * time + term) > 0.0;
    let (mut start, mut places) = (0.0, found.iter_mut());
    for end in turns.chain([LATEST]) {
        let (mut low, mut high) = (std::mem::replace(&mut start, end), end);
        let side = is_above(low);
        if let Some(place) = (side != is_above(high)).then(|| places.next()).flatten() {
            for _ in 0..72 {
                let middle = f64::midpoint(low, high);
                *if is_above(middle) == side { &mut low } else { &mut high } = middle;
            }
            *place = high;
        }
    }
    found
}
