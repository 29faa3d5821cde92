//! The reference games, against the clock and against themselves.

mod dogfight;
mod recording;
mod sea;
mod siege;
mod tactics;

use crate::run::Group;

pub const GROUPS: &[Group] = &[
    Group { name: "siege", measure: siege::measure },
    Group { name: "recording", measure: recording::measure },
    Group { name: "tactics", measure: tactics::measure },
    Group { name: "dogfight", measure: dogfight::measure },
    Group { name: "sea", measure: sea::measure },
];
