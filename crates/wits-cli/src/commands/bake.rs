//! `wits bake`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use wits::{Level, Vec3};

use crate::bake_flags::{BakeFlags, Loaded};
use crate::failure::Failure;
use crate::lines::Lines;
use crate::outputs::{self, Output};
use crate::picture::{self, Picture, Tint};
use crate::wording::{count, duration, file_name, number, point};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Flags {
    /// An .obj, .gltf, .glb or .map file, or a .navmesh to report on
    level: PathBuf,
    /// Write the navmesh to this file
    #[arg(short, long, value_name = "FILE.navmesh")]
    output: Option<PathBuf>,
    /// Draw the navmesh from above
    #[arg(long, value_name = "FILE.png|svg")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    bake: BakeFlags,
}

#[derive(Serialize)]
struct Report {
    polygons: usize,
    area: f32,
    islands: usize,
    time: f32,
    tiles: usize,
    radius: f32,
    bounds: [Vec3; 2],
    index_bytes: usize,
    output: Option<String>,
}

pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    let wanted = [
        Output { flag: "-o", path: &flags.output, extensions: &["navmesh"] },
        Output { flag: "--picture", path: &flags.picture, extensions: picture::EXTENSIONS },
    ];
    outputs::check(&wanted, &[&flags.level])?;
    let Loaded { mesh, level, seconds } = flags.bake.load(&flags.level)?;
    if let Some(path) = &flags.output {
        mesh.save(path)?;
    }

    let (name, stats, bounds) = (file_name(&flags.level), mesh.stats(), mesh.bounds());
    let figures = format!(
        "{}, {} m², {}, for a radius of {} m",
        count(stats.polygons, "polygon"),
        number(stats.area),
        count(stats.islands, "island"),
        mesh.radius()
    );
    if let Some(path) = &flags.picture {
        let (subtitle, level) = (figures.clone(), level.as_ref());
        Picture {
            title: &name,
            subtitle,
            level,
            mesh: &mesh,
            tint: Tint::Island,
            routes: Vec::new(),
            removed: Vec::new(),
        }
        .save(path)?;
    }

    let mut out = Lines::standard_output();
    if json {
        out.json(&Report {
            polygons: stats.polygons,
            area: stats.area,
            islands: stats.islands,
            time: seconds as f32,
            tiles: stats.tiles,
            radius: mesh.radius(),
            bounds: [bounds.min, bounds.max],
            index_bytes: stats.index_bytes,
            output: flags.output.as_ref().map(|path| path.display().to_string()),
        })?;
    } else {
        let verb = if level.is_some() { "Baked" } else { "Read" };
        out.text(format_args!("{verb} {name} in {}: {figures}", duration(seconds)))?;
        out.text(format_args!(
            "The ground lies between {} and {}",
            point(bounds.min),
            point(bounds.max)
        ))?;
        if let Some(materials) = level.as_ref().and_then(materials) {
            out.text(format_args!("Materials, for --material: {materials}"))?;
        }
        out.wrote(&[&flags.output, &flags.picture])?;
        if flags.output.is_none() && level.is_some() {
            out.text("No navmesh file was written: add -o FILE.navmesh to keep it")?;
        }
    }
    Ok(out.finish()?)
}

/// The first few materials, if there are several to tell apart.
fn materials(level: &Level) -> Option<String> {
    const MOST_LISTED: usize = 8;
    let names = level.materials();
    match names.len() {
        0 | 1 => None,
        2..=MOST_LISTED => Some(names.join(", ")),
        all => Some(format!("{} and {} more", names[..MOST_LISTED].join(", "), all - MOST_LISTED)),
    }
}
