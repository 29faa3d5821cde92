//! What `path` prints.

use std::fmt;

use serde::Serialize;
use wits::{Filter, Link, Path, PathStatus, Vec3};

use super::Finder;
use crate::queries::Query;
use crate::reasons::off_ground;
use crate::wording::{count, number, point};

const MOST_POINTS_LISTED: usize = 24;

/// A line of `--json`.
#[derive(Serialize)]
pub(super) struct Answer<'a> {
    status: PathStatus,
    length: f32,
    cost: f32,
    points: &'a [Vec3],
    links: Vec<u32>,
}

impl<'a> Answer<'a> {
    pub(super) fn of(path: &'a Path) -> Self {
        let links = path.links().iter().map(|link| link.segment).collect();
        Self {
            status: path.status(),
            length: path.length(),
            cost: path.cost(),
            points: path.points(),
            links,
        }
    }
}

pub(super) fn status_name(status: PathStatus) -> &'static str {
    match status {
        PathStatus::Complete => "complete",
        PathStatus::Partial => "partial",
        PathStatus::OffMesh => "off the mesh",
        _ => "unreachable",
    }
}

pub(super) fn headline(path: &Path) -> String {
    match path.points() {
        [] => format!("No path: {}", status_name(path.status())),
        points => format!(
            "A {} path of {} m and {}, at a cost of {}",
            status_name(path.status()),
            number(path.length()),
            count(points.len(), "point"),
            number(path.cost())
        ),
    }
}

/// The lines that tell a person about one path.
pub(super) fn describe(finder: &Finder<'_>, query: Query, path: &Path) -> Vec<String> {
    let mut lines = vec![headline(path)];
    for (index, &corner) in path.points().iter().enumerate().take(MOST_POINTS_LISTED) {
        let link = path.links().iter().find(|link| link.segment as usize == index);
        let kind = link
            .and_then(|link| finder.mesh.get::<Link>(link.link))
            .map(|link| link.kind.as_deref().unwrap_or("link"));
        lines.push(format!(
            "  {}{}",
            point(corner),
            kind.map(|kind| format!("  then by {kind}")).unwrap_or_default()
        ));
    }
    if path.points().len() > MOST_POINTS_LISTED {
        lines.push(format!(
            "  and {} more, which --json lists",
            path.points().len() - MOST_POINTS_LISTED
        ));
    }
    match (path.status(), path.points().last()) {
        (PathStatus::Partial, Some(end)) => {
            lines.push(format!("It ends {} m from the goal", number(end.distance(query.to))))
        }
        (PathStatus::OffMesh, _) => lines.extend(off_mesh(finder, query)),
        (PathStatus::Unreachable, _) => lines.extend(unreachable(finder, query)),
        _ => {}
    }
    lines
}

fn unreachable(finder: &Finder<'_>, query: Query) -> [String; 2] {
    let [from, to] = [query.from, query.to]
        .map(|end| finder.mesh.nearest_within(end, finder.snap, &Filter::new()));
    let cause = match from
        .zip(to)
        .is_some_and(|(from, to)| finder.mesh.can_reach(from, to, &Filter::new()))
    {
        true => "Every way from the start to the goal uses a forbidden kind",
        false => "The start and the goal are on different islands, and no link leads across",
    };
    [
        cause.to_owned(),
        "Add --nearest to go as near as possible, or --picture to see the ground".to_owned(),
    ]
}

/// Says which ends are off the mesh, and where the nearest ground is.
fn off_mesh(finder: &Finder<'_>, query: Query) -> Vec<String> {
    let Finder { mesh, filter, snap, .. } = finder;
    let ends = [("start", query.from), ("goal", query.to)].into_iter();
    let strays = ends.filter(|&(_, end)| mesh.nearest_within(end, *snap, filter).is_none());
    let describe =
        |(name, end): (&str, Vec3)| format!("The {name} {}", off_ground(mesh, end, filter));
    let (sideways, upright) = (number(snap.horizontal), number(snap.vertical));
    let advice = format!(
        "Points snap to ground within {sideways} m sideways and {upright} m up or down; --snap changes that"
    );
    strays.map(describe).chain([advice]).collect()
}

/// How a file of queries came out.
#[derive(Default)]
pub(super) struct Tally {
    /// In the order in which they first came up.
    statuses: Vec<(PathStatus, usize)>,
    total: usize,
    lengths: Vec<f32>,
    /// The first query that was off the mesh, and its number from 1.
    first_stray: Option<(usize, Query)>,
}

impl Tally {
    pub(super) fn add(&mut self, query: Query, path: &Path) {
        self.total += 1;
        match self.statuses.iter_mut().find(|(status, _)| *status == path.status()) {
            Some((_, times)) => *times += 1,
            None => self.statuses.push((path.status(), 1)),
        }
        match path.status() {
            PathStatus::Complete => self.lengths.push(path.length()),
            PathStatus::OffMesh => _ = self.first_stray.get_or_insert((self.total, query)),
            _ => {}
        }
    }

    pub(super) fn details(&self, finder: &Finder<'_>) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(longest) = self.lengths.iter().copied().reduce(f32::max) {
            let mean = self.lengths.iter().copied().map(f64::from).sum::<f64>()
                / self.lengths.len() as f64;
            lines.push(format!(
                "Complete paths are {} m long on average, and {} m at most",
                number(mean as f32),
                number(longest)
            ));
        }
        if let Some((place, query)) = self.first_stray {
            lines.push(format!("Query {place} is the first that is off the mesh:"));
            lines.extend(off_mesh(finder, query).iter().map(|line| format!("  {line}")));
        }
        lines
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&count(self.total, "query"))?;
        for (index, &(status, times)) in self.statuses.iter().enumerate() {
            write!(f, "{} {times} {}", if index == 0 { ":" } else { "," }, status_name(status))?;
        }
        Ok(())
    }
}
