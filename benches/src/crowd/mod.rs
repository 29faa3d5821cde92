//! Crowds, against DetourCrowd and against their own size.

mod frames;
mod peer;
mod scaling;
mod scene;
mod sides;

use crate::run::Group;

pub const GROUPS: &[Group] = &[
    Group { name: "crowd", measure: peer::measure },
    Group { name: "throng", measure: scaling::measure },
    Group { name: "frames", measure: frames::measure },
];
