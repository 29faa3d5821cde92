//! What the command line asks of every group.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::table::Table;

/// One kind of work, with one table.
pub struct Group {
    pub name: &'static str,
    pub measure: fn(&Run) -> Result<Table>,
}

pub struct Run {
    pub data: PathBuf,
    /// Parts of the names of the maps to run. All maps run if there are none.
    pub maps: Vec<String>,
    pub with_peers: bool,
    /// How long to go on repeating the work of one table row.
    pub budget: Duration,
}

impl Run {
    pub fn includes(&self, map: &str) -> bool {
        let map = map.to_lowercase();
        self.maps.is_empty() || self.maps.iter().any(|part| map.contains(&part.to_lowercase()))
    }

    /// Sets up a peer, unless the run is of Wits alone.
    pub fn peer<T>(&self, set_up: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        self.with_peers.then(set_up).transpose()
    }
}
