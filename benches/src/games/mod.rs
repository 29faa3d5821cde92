//! The reference games, whose only peer is the clock.

mod siege;

use crate::run::Group;

pub const GROUPS: &[Group] = &[Group { name: "siege", measure: siege::measure }];
