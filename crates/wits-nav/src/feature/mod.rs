//! What can be laid on a mesh at run time: areas, obstacles and links.

pub(crate) mod area;
pub(crate) mod link;
pub(crate) mod obstacle;

use std::marker::PhantomData;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};
use wits_core::Error;

use self::area::Area;
use self::link::Link;
use self::obstacle::Obstacle;
use self::sealed::{Any, Sealed};
use crate::plane::lattice::{WORLD_LIMIT, orient, snap_coarse};

const MOST_OUTLINE_POINTS: usize = 4096;

/// An [`Area`], an [`Obstacle`] or a [`Link`].
pub trait Feature: Sealed {}

pub(crate) mod sealed {
    use super::{Area, Deserialize, Link, Obstacle, Serialize};

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Any {
        Area(Area),
        Obstacle(Obstacle),
        Link(Link),
    }

    pub trait Sealed: Clone + 'static {
        const NAME: &str;
        fn into_any(self) -> Any;
        fn from_any(any: &Any) -> Option<&Self>;
    }
}

macro_rules! feature {
    ($type:ident, $name:literal) => {
        impl Feature for $type {}

        impl Sealed for $type {
            const NAME: &str = $name;

            fn into_any(self) -> Any {
                Any::$type(self)
            }

            fn from_any(any: &Any) -> Option<&Self> {
                if let Any::$type(feature) = any { Some(feature) } else { None }
            }
        }
    };
}

feature!(Area, "area");
feature!(Obstacle, "obstacle");
feature!(Link, "link");

impl Any {
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self {
            Self::Area(area) => area.check(),
            Self::Obstacle(obstacle) => obstacle.check(),
            Self::Link(link) => link.check(),
        }
    }
}

/// Names a feature of one mesh. An id is never given out twice, and stays valid in saves.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct FeatureId<F> {
    pub(crate) number: u64,
    #[serde(skip)]
    feature: PhantomData<fn() -> F>,
}

impl<F> FeatureId<F> {
    pub(crate) fn new(number: u64) -> Self {
        Self { number, feature: PhantomData }
    }
}

// Derived, these would ask the same of `F`.
impl<F> Copy for FeatureId<F> {}

impl<F> Clone for FeatureId<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Eq for FeatureId<F> {}

impl<F> PartialEq for FeatureId<F> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl<F> Ord for FeatureId<F> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.number.cmp(&other.number)
    }
}

impl<F> PartialOrd for FeatureId<F> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<F> std::hash::Hash for FeatureId<F> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl<F> std::fmt::Debug for FeatureId<F> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "FeatureId({})", self.number)
    }
}

/// An outline on the coarse lattice, with no point twice in a row.
fn snapped(polygon: &[Vec2]) -> Vec<DVec2> {
    let mut outline: Vec<_> = polygon.iter().map(|point| snap_coarse(point.as_dvec2())).collect();
    outline.dedup();
    if outline.len() > 1 && outline.first() == outline.last() {
        outline.pop();
    }
    outline
}

fn check_outline(polygon: &[Vec2], heights: Option<[f32; 2]>, owner: &str) -> Result<(), Error> {
    let fault = |what: String| Err(Error::invalid(format!("{owner} {what}")));
    if !(3..=MOST_OUTLINE_POINTS).contains(&polygon.len()) {
        return fault(format!(
            "has {} points, but needs from 3 to {MOST_OUTLINE_POINTS}",
            polygon.len()
        ));
    }
    if let Some(point) =
        polygon.iter().find(|point| !point.abs().cmple(Vec2::splat(WORLD_LIMIT)).all())
    {
        return fault(format!(
            "has the point {point}, which is not within {WORLD_LIMIT} m of the origin"
        ));
    }
    let outline = snapped(polygon);
    if outline.iter().skip(2).all(|&point| orient(outline[0], outline[1], point) == 0.0) {
        return fault("encloses nothing, as its points lie on one line".to_owned());
    }
    match heights {
        Some([low, high]) if low.partial_cmp(&high).is_none_or(|order| order.is_gt()) => {
            fault(format!("has the y range [{low}, {high}], but the lower height must come first"))
        }
        _ => Ok(()),
    }
}
