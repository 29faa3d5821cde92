//! Says why a bake found no ground, and what to try.

use wits_core::{Error, ErrorKind};

use super::settings::BakeSettings;
use crate::level::Level;

/// How many cells of floor were left after each stage of a bake.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// Flat enough to stand on.
    pub(crate) flat: u64,
    /// With headroom.
    pub(crate) roomy: u64,
    /// Neither of a blocked material nor inside a solid.
    pub(crate) allowed: u64,
    /// Not at a drop.
    pub(crate) safe: u64,
    /// A radius away from every edge.
    pub(crate) wide: u64,
}

impl Tally {
    pub(crate) fn plus(self, other: &Self) -> Self {
        Self {
            flat: self.flat + other.flat,
            roomy: self.roomy + other.roomy,
            allowed: self.allowed + other.allowed,
            safe: self.safe + other.safe,
            wide: self.wide + other.wide,
        }
    }
}

fn no_ground(cause: &str, help: &str) -> Error {
    Error::new(ErrorKind::NoGround, format!("no walkable ground: {cause}")).with_help(help)
}

/// The error for level geometry that baked to nothing.
pub(crate) fn explain_geometry(level: &Level, settings: &BakeSettings, tally: Tally) -> Error {
    let &BakeSettings { height, slope, cell_size, .. } = settings;
    let radius = settings.radius.unwrap_or(0.0);
    let smaller = format!(
        "try a smaller agent and finer cells, such as radius {:.2} and cell_size {:.2}",
        radius / 3.0,
        (cell_size / 3.0).max(0.01)
    );
    let (cause, advice) = if tally.flat == 0 {
        (format!("no face points up within {slope} degrees"), "raise slope".to_owned())
    } else if tally.roomy == 0 {
        (format!("no floor has {height} m of headroom"), "lower height".to_owned())
    } else if tally.allowed == 0 {
        let cause = "all floor is of a blocked material or inside a solid".to_owned();
        (cause, "check the materials, or turn fill_solids off".to_owned())
    } else if tally.safe == 0 {
        (format!("no floor is wider than two cells of {cell_size} m"), smaller)
    } else if tally.wide == 0 {
        (format!("no floor is wide enough for an agent of radius {radius} m"), smaller)
    } else {
        let least = settings.min_island_area.unwrap_or(0.0);
        let cause = format!(
            "an agent of radius {radius} m and height {height} m fits only on patches under {least:.2} square meters"
        );
        (cause, format!("{smaller}, or lower min_island_area to keep the patches"))
    };
    let size = level.bounds().size();
    let orientation =
        orientation_hint(level).map(|hint| format!("{hint}; else ")).unwrap_or_default();
    let scale = format!(
        "the level is {:.1} by {:.1} m and {:.1} m high: set scale if that is wrong",
        size.x, size.z, size.y
    );
    no_ground(&cause, &format!("{orientation}{advice}; {scale}"))
}

/// Guesses from the way most faces point that the level is on its side or inside out.
fn orientation_hint(level: &Level) -> Option<&'static str> {
    if level.stray_vertex().is_some() {
        Some("remove its stray vertex")
    } else if level.is_on_its_side() {
        Some(
            "its floors face along Z, so the up axis looks wrong: set up to z for a Z-up file, and to y if it was z",
        )
    } else {
        level
            .is_inside_out()
            .then_some("it seems to be inside out, so reverse the winding of its faces")
    }
}

/// The error for a level that is too wide.
pub(crate) fn explain_extent(level: &Level, message: String) -> Error {
    let help = level.stray_vertex().map_or_else(
        || {
            "if it is in centimeters, set scale to 0.01; else raise cell_size, or bake it in pieces"
                .to_owned()
        },
        |stray| format!("{stray}: remove it"),
    );
    Error::new(ErrorKind::TooLarge, message).with_help(help)
}

/// The error for a tile map or an authored mesh that has no ground.
pub(crate) fn explain_finished(level: &Level, settings: &BakeSettings, had_faces: bool) -> Error {
    let radius = settings.radius.unwrap_or(0.0);
    if had_faces {
        let cause = format!(
            "nothing is left after shrinking by the radius of {radius} m and dropping small islands"
        );
        no_ground(&cause, "lower radius or min_island_area, or set scale")
    } else if level.is_tile_map() {
        no_ground("every cell of the map is blocked", "open cells are written as . or G")
    } else {
        no_ground(
            "every face is upright, blocked or without area",
            "if the mesh is Z-up, set up to z",
        )
    }
}
