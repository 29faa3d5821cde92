//! The reference games, against the clock and against themselves.

mod recording;
mod siege;

use crate::run::Group;

pub const GROUPS: &[Group] = &[
    Group { name: "siege", measure: siege::measure },
    Group { name: "recording", measure: recording::measure },
];
