//! The areas, obstacles and links that `path` lays on the mesh.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::de::DeserializeOwned;
use wits::{Area, Error, Link, NavMesh, Obstacle, authoring, files};

use crate::failure::warn;
use crate::wording::point;
use crate::{progress, stray_features};

#[derive(Args)]
#[command(next_help_heading = "On the ground")]
pub(super) struct FeatureFlags {
    /// Lay costs on the ground: [{"polygon": [[0, 4], [9, 4], [9, 6]], "cost": 5}]
    #[arg(long, value_name = "FILE")]
    areas: Option<PathBuf>,
    /// Put things in the way: [{"box": {"center": [4, 1, 4], "size": [2, 2, 2]}}]
    #[arg(long, value_name = "FILE")]
    obstacles: Option<PathBuf>,
    /// Add jumps, ladders and teleporters: [{"from": [1, 0, 1], "to": [1, 4, 3]}]
    #[arg(long, value_name = "FILE")]
    links: Option<PathBuf>,
}

pub(super) struct Features {
    areas: Vec<Area>,
    obstacles: Vec<Obstacle>,
    links: Vec<Link>,
}

impl FeatureFlags {
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.areas, &self.obstacles, &self.links].into_iter().filter_map(Option::as_deref)
    }

    pub(super) fn read(&self) -> Result<Features, Error> {
        Ok(Features {
            areas: read_list(self.areas.as_deref(), Area::check)?,
            obstacles: read_list(self.obstacles.as_deref(), Obstacle::check)?,
            links: read_list(self.links.as_deref(), Link::check)?,
        })
    }
}

fn read_list<T: DeserializeOwned>(
    path: Option<&Path>,
    check: fn(&T) -> Result<(), Error>,
) -> Result<Vec<T>, Error> {
    let Some(path) = path else { return Ok(Vec::new()) };
    authoring::parse_features(&files::read(path)?, check).map_err(|error| error.in_file(path))
}

impl Features {
    pub(super) fn lay_on(self, mesh: &mut NavMesh) -> Result<(), Error> {
        let spinner = progress::spinner("Preparing the mesh");
        if !self.areas.is_empty() {
            mesh.add_all(self.areas)?;
        }
        if !self.obstacles.is_empty() {
            mesh.add_all(self.obstacles)?;
        }
        if !self.links.is_empty() {
            mesh.add_all(self.links)?;
        }
        if !mesh.has_index() {
            mesh.build_index();
        }
        drop(spinner);
        stray_features::warn_of(std::slice::from_ref(mesh))?;
        for (_, link) in mesh.features::<Link>().filter(|&(id, _)| mesh.link_ends(id).is_none()) {
            let (from, to) = (point(link.from), point(link.to));
            warn(&format!(
                "the link from {from} to {to} has an end off the mesh, so no path uses it"
            ));
        }
        Ok(())
    }
}
