//! Decisions, against bonsai-bt and against code written by hand.

mod trees;
mod utility;

use crate::run::Group;

pub const GROUPS: &[Group] = &[
    Group { name: "trees", measure: trees::measure },
    Group { name: "utility", measure: utility::measure },
];
