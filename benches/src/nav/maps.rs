//! The maps of the data folder, and their queries with answers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;
use wits_nav::Level;

use crate::run::Run;

const COLUMNS: &str = "sx,sy,sz,ex,ey,ez,reachable,optimal_xz";

pub struct Map {
    pub name: String,
    pub file: PathBuf,
}

#[derive(Clone, Copy)]
pub struct Query {
    pub from: Vec3,
    pub to: Vec3,
}

/// A query and its shortest length in plan view, if the goal can be reached.
pub type Row = (Query, Option<f64>);

impl Map {
    /// The OBJ files of `folder` with these names, of those that the run includes.
    pub fn named(run: &Run, folder: &str, names: &[&str]) -> Vec<Self> {
        let file = |name: &str| run.data.join(folder).join(format!("{name}.obj"));
        let included = names.iter().filter(|name| run.includes(name));
        included.map(|&name| Self { name: name.into(), file: file(name) }).collect()
    }

    /// Every map of `folder` that the run includes.
    pub fn all(run: &Run, folder: &str) -> Result<Vec<Self>> {
        let folder = run.data.join(folder);
        let mut maps = Vec::new();
        for entry in fs::read_dir(&folder).with_context(|| cannot_read(&folder))? {
            let file = entry?.path();
            let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let kind = file.extension().and_then(|kind| kind.to_str());
            if matches!(kind, Some("obj" | "gltf" | "glb" | "map")) && run.includes(&name) {
                maps.push(Self { name, file });
            }
        }
        maps.sort_by_key(|map| map.name.to_lowercase());
        Ok(maps)
    }

    pub fn levels_with_answers(run: &Run) -> Result<Vec<Self>> {
        let mut maps = Self::all(run, "levels")?;
        maps.retain(|map| map.file.with_extension("csv").exists());
        Ok(maps)
    }

    pub fn load(&self) -> Result<Level> {
        Ok(Level::load(&self.file)?)
    }

    pub fn rows(&self) -> Result<Vec<Row>> {
        let file = self.file.with_extension("csv");
        let text = fs::read_to_string(&file).with_context(|| cannot_read(&file))?;
        let mut lines = text.lines();
        ensure!(lines.next() == Some(COLUMNS), "{} must start with {COLUMNS}", file.display());
        let parse = |(line, number)| {
            parse_row(line).with_context(|| format!("{}:{number}", file.display()))
        };
        lines.zip(2..).map(parse).collect()
    }

    pub fn reachable_rows(&self) -> Result<Vec<Row>> {
        Ok(self.rows()?.into_iter().filter(|(_, shortest)| shortest.is_some()).collect())
    }
}

fn parse_row(line: &str) -> Result<Row> {
    let [sx, sy, sz, ex, ey, ez, reachable, shortest] = line.split(',').collect::<Vec<_>>()[..]
    else {
        bail!("expected the columns {COLUMNS}");
    };
    let from = Vec3::new(sx.parse()?, sy.parse()?, sz.parse()?);
    let to = Vec3::new(ex.parse()?, ey.parse()?, ez.parse()?);
    Ok((Query { from, to }, (reachable == "1").then(|| shortest.parse()).transpose()?))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
