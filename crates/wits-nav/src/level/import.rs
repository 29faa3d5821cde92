//! The ways to make a level from a file, and the settings that they share.

use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use wits_core::{Error, ErrorKind, files};

use super::{Level, gltf, obj, tile_map};

/// How a file's coordinates become the world's, which are Y up and in meters.
///
/// ```
/// use wits_nav::{ImportSettings, Level, UpAxis};
///
/// let mut centimeters = ImportSettings::default();
/// centimeters.scale = 0.01;
/// centimeters.up = UpAxis::Z;
///
/// let level = Level::from_obj(b"v 0 0 200\nv 900 0 200\nv 0 900 200\nf 1 2 3", &centimeters)?;
/// assert_eq!(level.bounds().max.y, 2.0);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportSettings {
    /// Meters per unit of the file, or per cell of a tile map. Above 0; 1 by default.
    pub scale: f32,
    /// Which of the file's axes points up. A tile map ignores it.
    pub up: UpAxis,
}

/// The axis that points up in a level's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UpAxis {
    /// As in the world.
    #[default]
    Y,
    /// The level is rotated, not mirrored: the file's (x, y, z) becomes (x, z, -y).
    Z,
}

impl Default for ImportSettings {
    fn default() -> Self {
        Self { scale: 1.0, up: UpAxis::Y }
    }
}

impl ImportSettings {
    fn check(&self) -> Result<(), Error> {
        if self.scale > 0.0 && self.scale.is_finite() {
            return Ok(());
        }
        Err(Error::invalid(format!("the scale must be a number above 0, not {}", self.scale))
            .with_help("it is the meters in one unit of the file, such as 0.01 for centimeters"))
    }

    pub(super) fn place(&self, point: Vec3) -> Vec3 {
        match self.up {
            UpAxis::Y => point * self.scale,
            // Subtracting from zero keeps a zero positive, where negating would print as -0.
            UpAxis::Z => Vec3::new(point.x, point.z, 0.0 - point.y) * self.scale,
        }
    }
}

impl Level {
    /// Reads an `.obj`, `.gltf`, `.glb` or `.map` file that is Y up and in meters.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(path, &ImportSettings::default())
    }

    /// Reads an `.obj`, `.gltf`, `.glb` or `.map` file. Its extension, in any case, says which.
    pub fn load_with(path: impl AsRef<Path>, settings: &ImportSettings) -> Result<Self, Error> {
        let path = path.as_ref();
        settings.check()?;
        let bytes = files::read(path)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let level = match extension.as_str() {
            _ if bytes.starts_with(b"version https://git-lfs") => Err(Error::new(
                ErrorKind::Parse,
                "the file is a Git LFS pointer, not the level itself",
            )
            .with_help("fetch the level with `git lfs pull`")),
            "obj" => Self::from_obj(&bytes, settings),
            "gltf" | "glb" => gltf::read(&bytes, path.parent(), settings),
            "map" => Self::from_tile_map(&bytes, settings),
            other => Err(unknown_format(other)),
        };
        level.map_err(|error| error.in_file(path))
    }

    /// Reads the bytes of a Wavefront OBJ file. Its material file is not needed.
    pub fn from_obj(bytes: &[u8], settings: &ImportSettings) -> Result<Self, Error> {
        settings.check()?;
        obj::read(bytes, settings)
    }

    /// Reads the bytes of a glTF or GLB file. One that keeps its geometry in other files needs
    /// [`load_with`](Self::load_with), which knows where to look for them.
    pub fn from_gltf(bytes: &[u8], settings: &ImportSettings) -> Result<Self, Error> {
        settings.check()?;
        gltf::read(bytes, None, settings)
    }

    /// Reads the bytes of a Moving AI tile map. Cell x, y covers x..x+1 and y..y+1 of the XZ plane,
    /// times the scale.
    pub fn from_tile_map(bytes: &[u8], settings: &ImportSettings) -> Result<Self, Error> {
        settings.check()?;
        let map = tile_map::read(&files::decode_text(bytes)?, settings.scale)?;
        Ok(Self { parts: Vec::new(), tile_map: Some(Arc::new(map)) })
    }
}

fn unknown_format(extension: &str) -> Error {
    let message = match extension {
        "" => "the file's name has no extension to tell its format".to_owned(),
        _ => format!("unknown level format \".{extension}\""),
    };
    Error::new(ErrorKind::Unsupported, message)
        .with_help("a level is an .obj, .gltf, .glb or .map (Moving AI tile map) file")
}
