//! `wits path`.

mod features;
mod filter;
mod report;
mod route;

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use rayon::prelude::*;
use wits::{Error, Filter, NavMesh, Path, PathRequest, PathSearch, SnapRange, Vec3};

use self::features::FeatureFlags;
use self::filter::FilterFlags;
use self::report::{Answer, Tally};
use crate::bake_flags::{BakeFlags, Loaded};
use crate::failure::Failure;
use crate::lines::Lines;
use crate::outputs::{self, Output};
use crate::picture::{self, Picture, Route, Tint};
use crate::queries::{self, Query};
use crate::wording::{duration, file_name};
use crate::{flag_values, progress};

/// Queries are answered this many at a time, so that answers flow and memory stays small.
const BATCH: usize = 1024;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(override_usage = "wits path <LEVEL_OR_NAVMESH> --from <X,Y,Z> --to <X,Y,Z> [OPTIONS]
       wits path <LEVEL_OR_NAVMESH> --queries <FILE> [OPTIONS]")]
pub(crate) struct Flags {
    /// An .obj, .gltf, .glb or .map file, which is baked first, or a .navmesh
    #[arg(value_name = "LEVEL_OR_NAVMESH")]
    level: PathBuf,
    /// The start
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = flag_values::point)]
    #[arg(required_unless_present = "queries")]
    from: Option<Vec3>,
    /// The goal
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = flag_values::point)]
    #[arg(required_unless_present = "queries")]
    to: Option<Vec3>,
    /// Answer a Moving AI .scen file, or a CSV file with the columns sx,sy,sz,ex,ey,ez
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
    /// If the goal cannot be reached, go to the nearest point that can
    #[arg(long)]
    nearest: bool,
    /// How far from the mesh a start or goal may be: one distance, or sideways and up or down
    #[arg(long, value_name = "M[,M]", allow_hyphen_values = true, value_parser = flag_values::snap_range)]
    snap: Option<SnapRange>,
    /// Draw the paths from above
    #[arg(long, value_name = "FILE.png|svg")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    features: FeatureFlags,
    #[command(flatten)]
    filter: FilterFlags,
    #[command(flatten)]
    bake: BakeFlags,
}

/// What all queries of one command share.
struct Finder<'a> {
    mesh: &'a NavMesh,
    filter: Filter,
    snap: SnapRange,
    nearest: bool,
}

/// What is kept of the answers once they are printed.
#[derive(Default)]
struct Findings {
    tally: Tally,
    routes: Vec<Route>,
    first: Path,
    seconds: f64,
}

pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    let inputs = flags.features.files().chain(flags.queries.as_deref()).chain([&*flags.level]);
    let wanted =
        [Output { flag: "--picture", path: &flags.picture, extensions: picture::EXTENSIONS }];
    outputs::check(&wanted, &inputs.collect::<Vec<_>>())?;
    let queries = match &flags.queries {
        Some(path) => queries::load(path, flags.bake.scale())?,
        None => flags.from.zip(flags.to).map(|(from, to)| Query { from, to }).into_iter().collect(),
    };
    let features = flags.features.read()?;
    let Loaded { mut mesh, level, .. } = flags.bake.load(&flags.level)?;
    features.lay_on(&mut mesh)?;

    let snap = flags.snap.unwrap_or(mesh.snap_range());
    let finder =
        Finder { mesh: &mesh, filter: flags.filter.build(&mesh)?, snap, nearest: flags.nearest };
    let mut out = Lines::standard_output();
    let Findings { tally, routes, first, seconds } =
        finder.answer_all(&queries, flags, json.then_some(&mut out))?;

    let is_single = flags.queries.is_none();
    if let Some(path) = &flags.picture {
        let mut subtitle = if is_single { report::headline(&first) } else { tally.to_string() };
        if routes.len() < queries.len() {
            subtitle += &format!("; {} are drawn", routes.len());
        }
        let title = &file_name(&flags.level);
        Picture {
            title,
            subtitle,
            level: level.as_ref(),
            mesh: &mesh,
            tint: Tint::Height,
            routes,
            removed: Vec::new(),
        }
        .save(path)?;
    }
    if !json {
        if is_single {
            report::describe(&finder, queries[0], &first)
                .iter()
                .try_for_each(|line| out.text(line))?;
        } else {
            out.text(format_args!("{tally}, in {}", duration(seconds)))?;
            tally.details(&finder).iter().try_for_each(|line| out.text(line))?;
            out.text("Add --json for each path")?;
        }
        out.wrote(&[&flags.picture])?;
    }
    Ok(out.finish()?)
}

impl Finder<'_> {
    #[expect(clippy::disallowed_methods, reason = "the time is only reported")]
    fn answer_all(
        &self,
        queries: &[Query],
        flags: &Flags,
        mut json: Option<&mut Lines>,
    ) -> Result<Findings, Error> {
        let mut findings = Findings::default();
        let bar = progress::bar("Finding paths", queries.len() as u64);
        let stride = flags.picture.as_ref().map(|_| picture::route_stride(queries.len()));
        for (offset, batch) in (0..).step_by(BATCH).zip(queries.chunks(BATCH)) {
            let start = Instant::now();
            let paths: Vec<Path> = batch
                .par_iter()
                .map_init(|| None, |search, &query| self.answer(search, query))
                .inspect(|_| bar.inc(1))
                .collect();
            findings.seconds += start.elapsed().as_secs_f64();

            if let Some(out) = &mut json {
                bar.suspend(|| paths.iter().try_for_each(|path| out.json(&Answer::of(path))))?;
                if out.is_closed() && stride.is_none() {
                    break;
                }
            }
            for ((index, &query), path) in (offset..).zip(batch).zip(paths) {
                findings.tally.add(query, &path);
                if stride.is_some_and(|stride| index % stride == 0) {
                    let name = if flags.queries.is_some() {
                        (index + 1).to_string()
                    } else {
                        "path".to_owned()
                    };
                    findings.routes.push(route::of(self.mesh, name, query, &path));
                }
                if index == 0 {
                    findings.first = path;
                }
            }
        }
        Ok(findings)
    }

    /// `search` keeps its buffers from one query to the next.
    fn answer(&self, search: &mut Option<PathSearch>, query: Query) -> Path {
        let request =
            PathRequest::new(query.from, query.to).filter(self.filter.clone()).snap(self.snap);
        let request = if self.nearest { request.or_nearest() } else { request };
        let search = match search {
            Some(search) => {
                search.restart(request);
                search
            }
            None => search.insert(PathSearch::new(request)),
        };
        search.finish(self.mesh).clone()
    }
}
