//! Perception, spatial queries and influence maps, which have no peer.

mod places;
mod sight;

use crate::run::Group;

pub const GROUPS: &[Group] = &[
    Group { name: "sight", measure: sight::measure },
    Group { name: "places", measure: places::measure },
];
