//! What large input costs: past the limits, and below them.

mod inputs;
mod refusals;
mod scaling;

use crate::run::Group;

pub const GROUPS: &[Group] = &[
    Group { name: "refusals", measure: refusals::measure },
    Group { name: "scaling", measure: scaling::measure },
];
