//! `.navmesh` files, and the mesh as part of a save.
//!
//! Only baked tiles, features and counters are stored. Cuts, seams, islands and the index follow
//! from those, and are worked out again on loading.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wits_core::stored::Format;
use wits_core::{Error, ErrorKind, files, state_hash};

use super::NavMesh;
use super::history::History;
use super::overlay::Overlay;
use crate::bake::settings::BakeSettings;
use crate::feature::sealed::Any;
use crate::tile::source::Source;

const FORMAT: Format = Format { name: "navmesh", magic: *b"WITSMESH", version: 1 };

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    settings: Cow<'a, BakeSettings>,
    tiles: Vec<Arc<Source>>,
    features: Vec<(u64, Cow<'a, Any>)>,
    next_feature: u64,
    history: Cow<'a, History>,
    /// The work that the index's build has been given.
    index_work: u64,
}

impl Stored<'_> {
    fn into_mesh(self) -> Result<NavMesh, Error> {
        self.settings.check()?;
        self.features.iter().try_for_each(|(_, feature)| feature.check())?;
        let places: BTreeSet<_> =
            self.tiles.iter().map(|tile| tile.coordinates.to_array()).collect();
        if places.len() != self.tiles.len()
            || self.next_feature > u64::MAX / 2
            || self.features.iter().any(|(id, _)| *id >= self.next_feature)
        {
            return Err(Error::new(
                ErrorKind::Damaged,
                "the navmesh's tiles or features are numbered wrongly",
            ));
        }
        let features = self.features.iter().map(|(id, feature)| (*id, &**feature));
        let overlay = Overlay::new(features, self.next_feature, &self.settings);
        let mut mesh = NavMesh::assemble(self.settings.into_owned(), self.tiles, overlay);
        mesh.history = self.history.into_owned();
        mesh.grant_index_work(self.index_work);
        Ok(mesh)
    }
}

impl Serialize for NavMesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            settings: Cow::Borrowed(&self.settings),
            tiles: self.tiles.iter().map(|tile| tile.source.clone()).collect(),
            features: self
                .overlay
                .features()
                .map(|(id, feature)| (id, Cow::Borrowed(feature)))
                .collect(),
            next_feature: self.overlay.next_id,
            history: Cow::Borrowed(&self.history),
            index_work: self.index.granted(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NavMesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?
            .into_mesh()
            .map_err(|error| serde::de::Error::custom(error.message()))
    }
}

impl NavMesh {
    /// Reads a `.navmesh` file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or is of a newer format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&files::read(&path)?).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a `.navmesh` file.
    ///
    /// # Errors
    ///
    /// If they are damaged, or of a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        FORMAT.decode(bytes)
    }

    /// Whether these bytes start as a `.navmesh` file does.
    pub fn recognizes(bytes: &[u8]) -> bool {
        FORMAT.recognizes(bytes)
    }

    /// Writes a `.navmesh` file, with the mesh's features.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. An old file is then left whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::write_atomically(path, &self.to_bytes()?)
    }

    /// The contents of a `.navmesh` file.
    ///
    /// # Errors
    ///
    /// If the mesh is too large for the format.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        FORMAT.encode(self)
    }

    /// A hash of all that can affect an answer. Tiles remember theirs, so it is cheap to ask often.
    pub fn state_hash(&self) -> u64 {
        let tiles =
            self.tiles.iter().fold(0, |hash, tile| state_hash(&(hash, tile.source.digest())));
        let features =
            self.overlay.features().fold(0, |hash, feature| state_hash(&(hash, feature)));
        state_hash(&(
            &self.settings,
            tiles,
            features,
            self.overlay.next_id,
            self.revision(),
            self.index.granted(),
        ))
    }
}
