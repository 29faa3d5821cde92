//! Navigation, against Recast and Detour.

mod bake;
mod change;
mod costs;
mod grid;
mod index;
mod maps;
mod patches;
mod pathfinder;
mod paths;

use crate::run::Group;

pub const GROUPS: &[Group] = &[
    Group { name: "paths", measure: paths::on_finished_meshes },
    Group { name: "small", measure: paths::on_baked_levels },
    Group { name: "bake", measure: bake::measure },
    Group { name: "change", measure: change::measure },
    Group { name: "costs", measure: costs::measure },
    Group { name: "index", measure: index::measure },
];
