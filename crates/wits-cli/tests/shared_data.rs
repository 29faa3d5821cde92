//! Drives the command over the public levels and benchmarks in `../shared/data`, beside the
//! checkout, and holds its answers against theirs:
//!
//! ```text
//! cargo test --release -p wits-cli --test shared_data -- --ignored --nocapture
//! ```
//!
//! With `WITS` set to a release build of the command, the test itself needs no `--release`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde::Deserialize;

#[derive(Deserialize)]
struct Answer {
    status: String,
    length: f64,
    points: Vec<[f64; 3]>,
}

impl Answer {
    fn is_complete(&self) -> bool {
        self.status == "complete"
    }

    fn plan_length(&self) -> f64 {
        let step = |pair: &[[f64; 3]]| {
            ((pair[1][0] - pair[0][0]).powi(2) + (pair[1][2] - pair[0][2]).powi(2)).sqrt()
        };
        self.points.windows(2).map(step).sum()
    }
}

#[derive(Deserialize)]
struct Reference {
    reachable: u8,
    optimal_xz: Option<f64>,
}

fn data(folder: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(folder);
    if !path.is_dir() {
        println!("../shared/data/{folder} is absent, so it is not checked");
    }
    path.is_dir().then_some(path)
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut found: Vec<_> =
        all.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    assert!(!found.is_empty(), "no .{extension} file in {}", folder.display());
    found.sort();
    found
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

fn wits(command: &str, level: &Path, flags: &[&str]) -> Output {
    Command::new(std::env::var_os("WITS").unwrap_or(env!("CARGO_BIN_EXE_wits").into()))
        .arg(command)
        .arg(level)
        .args(flags)
        .arg("--json")
        .output()
        .unwrap()
}

fn answers(level: &Path, queries: &Path, flags: &[&str]) -> Vec<Answer> {
    let output = wits("path", level, &[&["--queries", queries.to_str().unwrap()], flags].concat());
    assert!(
        output.status.success(),
        "{}: {}",
        name(level),
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Each is a start's column and row, a goal's, and the published length.
fn scen_queries(scen: &Path) -> Vec<Vec<f64>> {
    let numbers =
        |line: &str| line.split_whitespace().skip(4).map(|field| field.parse().unwrap()).collect();
    let text = fs::read_to_string(scen).unwrap();
    text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(numbers).collect()
}

fn references(csv: &Path) -> Vec<Reference> {
    csv::Reader::from_path(csv).unwrap().deserialize().map(Result::unwrap).collect()
}

/// Prints each file's figures in one block, then fails if any file missed its mark.
fn conclude(title: &str, rows: &[(bool, String)]) {
    let lines: Vec<_> = rows
        .iter()
        .map(|(holds, row)| format!("  {} {row}", if *holds { "ok  " } else { "FAIL" }))
        .collect();
    println!("\n{title}\n{}", lines.join("\n"));
    assert!(rows.iter().all(|(holds, _)| *holds), "see the rows marked FAIL");
}

#[test]
#[ignore = "needs ../shared/data"]
fn baked_levels_agree_with_recast() {
    let Some(folder) = data("levels") else { return };
    let mut rows = Vec::new();
    for csv in files(&folder, "csv") {
        let level = csv.with_extension("obj");
        let (answers, references) = (answers(&level, &csv, &[]), references(&csv));
        assert_eq!(answers.len(), references.len());
        let pairs = || answers.iter().zip(&references);
        let agreeing = pairs()
            .filter(|(answer, reference)| answer.is_complete() == (reference.reachable == 1));
        let agreement = agreeing.count() as f64 / answers.len() as f64;

        // The reference is a length in plan view. The ratio of the length in 3D is printed beside it.
        let ratios = |length: fn(&Answer) -> f64| {
            let complete = pairs().filter(|(answer, _)| answer.is_complete());
            let mut ratios: Vec<_> = complete
                .filter_map(|(answer, reference)| Some(length(answer) / reference.optimal_xz?))
                .collect();
            ratios.sort_by(f64::total_cmp);
            ratios
        };
        let median = |ratios: &[f64]| ratios.get(ratios.len() / 2).copied().unwrap_or(f64::NAN);
        let (plan, spatial) = (ratios(Answer::plan_length), ratios(|answer| answer.length));
        let close = plan.iter().filter(|ratio| (*ratio - 1.0).abs() <= 0.03).count() as f64
            / plan.len() as f64;
        // On the ship one marginal gap decides many rows.
        let is_ship = name(&level).starts_with("ship");
        rows.push((
            agreement >= 0.98 && (median(&plan) - 1.0).abs() <= 0.005 && (close >= 0.9 || is_ship),
            format!(
                "{:22} reachability {:5.1}%, median ratio {:.4} ({:.4} in 3D), within 3%: {:5.1}% of {}",
                name(&level),
                agreement * 100.0,
                median(&plan),
                median(&spatial),
                close * 100.0,
                plan.len()
            ),
        ));
    }
    conclude("Levels baked with the defaults, against Recast's answers", &rows);
}

#[test]
#[ignore = "needs ../shared/data"]
fn paths_on_navmeshes_and_their_tile_maps_are_the_shortest() {
    let Some((folder, maps)) = data("navmeshes").zip(data("tilemaps")) else { return };
    let mut rows = Vec::new();
    for csv in files(&folder, "csv") {
        let references = references(&csv);
        let matches =
            |map: &PathBuf| map.file_stem().unwrap().eq_ignore_ascii_case(csv.file_stem().unwrap());
        let map = files(&maps, "map").into_iter().find(matches).map(|map| (map, &[][..]));
        for (level, flags) in
            [(csv.with_extension("obj"), &["--authored"][..])].into_iter().chain(map)
        {
            let answers = answers(&level, &csv, flags);
            assert_eq!(answers.len(), references.len());
            let (mut wrong, mut worst) = (Vec::new(), 0.0_f64);
            for (line, (answer, reference)) in (2..).zip(answers.iter().zip(&references)) {
                let optimal = reference.optimal_xz.unwrap_or(0.0);
                let miss = (answer.length - optimal).abs();
                worst = worst.max(miss);
                if answer.is_complete() != (reference.reachable == 1)
                    || miss > 0.01 + 0.0001 * optimal
                {
                    wrong.push(line);
                }
            }
            let figures = format!(
                "{:18} {:5} queries, largest miss {worst:.4}, wrong: {}",
                name(&level),
                answers.len(),
                sample(&wrong)
            );
            rows.push((wrong.is_empty(), figures));
        }
    }
    conclude("Exact shortest lengths, to 0.01 + 0.01%", &rows);
}

fn sample(lines: &[usize]) -> String {
    match lines {
        [] => "0".to_owned(),
        _ => format!("{} (lines {:?})", lines.len(), &lines[..lines.len().min(5)]),
    }
}

struct Grid(Vec<Vec<u8>>);

impl Grid {
    /// Less than this is rounding in the printed points.
    const SLACK: f64 = 1e-3;

    fn parse(text: &str) -> Self {
        Self(text.lines().skip_while(|line| line.trim() != "map").skip(1).map(Vec::from).collect())
    }

    fn is_open(&self, [x, z]: [i64; 2]) -> bool {
        matches!(
            self.0.get(z as usize).and_then(|row| row.get(x as usize)),
            Some(b'.' | b'G' | b'S')
        )
    }

    /// The open cells that a point is in or on the edge of.
    fn touched(&self, [x, z]: [f64; 2]) -> BTreeSet<[i64; 2]> {
        let span =
            |value: f64| [value - Self::SLACK, value + Self::SLACK].map(|end| end.floor() as i64);
        let cells = span(x).into_iter().flat_map(|x| span(z).map(|z| [x, z]));
        cells.filter(|&cell| self.is_open(cell)).collect()
    }

    /// Whether the path can be followed from open cell to open cell through their sides. That rules
    /// out both entering a blocked cell and slipping between two that touch at a corner.
    fn allows(&self, points: &[[f64; 3]]) -> bool {
        let mut cells = self.touched([points[0][0], points[0][2]]);
        for pair in points.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|[x, _, z]| [x, z]);
            let mut shares = vec![0.0, 1.0];
            for (from, to) in from.into_iter().zip(to).filter(|(from, to)| from != to) {
                let grid_lines = from.min(to).ceil() as i64..=from.max(to).floor() as i64;
                shares.extend(grid_lines.map(|line| (line as f64 - from) / (to - from)));
            }
            shares.sort_by(f64::total_cmp);
            for share in shares.windows(2).flat_map(|span| [span[0].midpoint(span[1]), span[1]]) {
                let here =
                    self.touched([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
                cells.retain(|cell| here.contains(cell));
                for _ in 0..2 {
                    let is_beside = |a: &&[i64; 2]| {
                        cells.iter().any(|b| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() <= 1)
                    };
                    cells = here.iter().filter(is_beside).copied().collect();
                }
            }
        }
        !cells.is_empty()
    }
}

#[test]
fn the_grid_check_catches_blocked_cells_and_touching_corners() {
    let grid = Grid::parse("map\n.@..\n@...\n..@@\n..@@\n");
    let allows = |points: &[[f64; 2]]| {
        grid.allows(&points.iter().map(|&[x, z]| [x, 0.0, z]).collect::<Vec<_>>())
    };
    assert!(allows(&[[0.5, 2.5], [1.0, 2.0], [2.0, 1.0], [3.5, 0.5]]), "grazes corners");
    assert!(allows(&[[2.0, 4.0], [2.0, 2.0], [4.0, 2.0]]), "runs along walls");
    assert!(!allows(&[[0.5, 0.5], [1.5, 1.5]]), "slips through a corner");
    assert!(!allows(&[[0.5, 0.5], [1.0, 1.0], [2.5, 1.0]]), "turns in a corner");
    assert!(!allows(&[[1.5, 2.6], [2.6, 1.5]]), "clips a cell");
    assert!(!allows(&[[3.0, 1.5], [3.0, 3.0]]), "runs between blocked cells");
}

#[test]
#[ignore = "needs ../shared/data"]
fn paths_on_tile_maps_keep_to_open_cells_and_beat_the_grid() {
    let Some(folder) = data("tilemaps") else { return };
    let mut rows = Vec::new();
    for map in files(&folder, "map") {
        let (grid, scen) =
            (Grid::parse(&fs::read_to_string(&map).unwrap()), map.with_extension("map.scen"));
        let queries = scen_queries(&scen);
        let answers = answers(&map, &scen, &[]);
        assert_eq!(answers.len(), queries.len());

        let (mut unanswered, mut trespassing, mut long) = (Vec::new(), Vec::new(), Vec::new());
        for (line, (answer, query)) in (2..).zip(answers.iter().zip(&queries)) {
            let is_at = |point: Option<&[f64; 3]>, cell: &[f64]| {
                point == Some(&[cell[0] + 0.5, 0.0, cell[1] + 0.5])
            };
            if !answer.is_complete()
                || !is_at(answer.points.first(), query)
                || !is_at(answer.points.last(), &query[2..])
            {
                unanswered.push(line);
            } else if !grid.allows(&answer.points) {
                trespassing.push(line);
            } else if answer.length.max(answer.plan_length()) > query[4] + 0.01 {
                long.push(line);
            }
        }
        let ratio = answers.iter().map(|answer| answer.length).sum::<f64>()
            / queries.iter().map(|query| query[4]).sum::<f64>();
        rows.push((
            unanswered.is_empty() && trespassing.is_empty() && long.is_empty(),
            format!(
                "{:19} {:5} queries, {ratio:.4} of the grid's length; unanswered: {}, through a wall: {}, too long: {}",
                name(&map),
                answers.len(),
                sample(&unanswered),
                sample(&trespassing),
                sample(&long)
            ),
        ));
    }
    conclude("Tile maps, against their cells and published lengths", &rows);
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_ship_too_small_to_walk_on_says_what_to_try() {
    let Some(folder) = data("levels") else { return };
    let output = wits("bake", &folder.join("ship_dutch.obj"), &[]);
    let message = String::from_utf8(output.stderr).unwrap();
    let says_so =
        ["no walkable ground", "--radius", "--scale"].iter().all(|words| message.contains(words));
    conclude(
        "No ground",
        &[(output.status.code() == Some(2) && says_so, format!("ship_dutch.obj: {message}"))],
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn glb_files_bake() {
    let Some(folder) = data("levels") else { return };
    let bake = |level: &PathBuf| {
        let output = wits("bake", level, &[]);
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let [polygons, area, islands] =
            ["polygons", "area", "islands"].map(|key| report[key].as_f64().unwrap_or(0.0));
        let errors = String::from_utf8_lossy(&output.stderr);
        (
            polygons > 0.0 && area > 0.0,
            format!(
                "{:14} {polygons} polygons, {area:.1} m², {islands} islands {errors}",
                name(level)
            ),
        )
    };
    conclude("GLB files", &files(&folder, "glb").iter().map(bake).collect::<Vec<_>>());
}

/// An unoptimized build checks only every 40th query.
#[test]
#[ignore = "needs ../shared/data"]
fn paths_on_tile_grids_have_the_published_lengths() {
    use rayon::prelude::*;
    use wits::grid::{Grid, Traffic};

    let Some(folder) = data("tilemaps") else { return };
    let mut rows = Vec::new();
    for map in files(&folder, "map") {
        let grid = Grid::from_level(&wits::Level::load(&map).unwrap()).unwrap();
        let queries = scen_queries(&map.with_extension("map.scen"));
        let queries: Vec<_> =
            (2..).zip(queries).step_by(if cfg!(debug_assertions) { 40 } else { 1 }).collect();
        let is_wrong = |query: &[f64]| {
            let [from, to] =
                [0, 2].map(|at| wits::glam::ivec2(query[at] as i32, query[at + 1] as i32));
            let Some((cells, way)) = grid.path(from, to, &Traffic::default()) else { return true };
            let walked: Option<f64> =
                cells.windows(2).map(|pair| grid.step_cost(pair[0], pair[1]).map(f64::from)).sum();
            // Some files give only two decimals.
            [walked, Some(way.movement.into())]
                .iter()
                .any(|it| it.is_none_or(|it| (it - query[4]).abs() > 0.006))
        };
        let wrong: Vec<usize> =
            queries.par_iter().filter(|it| is_wrong(&it.1)).map(|it| it.0).collect();
        rows.push((
            wrong.is_empty(),
            format!("{:19} {:5} queries; wrong: {}", name(&map), queries.len(), sample(&wrong)),
        ));
    }
    conclude("Tile grids, against the published lengths", &rows);
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_real_ship_is_walked_the_same_at_rest_and_under_way_far_from_the_origin() {
    use wits::prelude::*;
    let Some(folder) = data("levels") else { return };
    let deck = Deck::bake(
        &Level::load(folder.join("ship_dutch_x3.obj")).unwrap(),
        &BakeSettings::default(),
    )
    .unwrap();
    let rows = csv::Reader::from_path(folder.join("ship_dutch_x3.csv")).unwrap().into_deserialize();
    let trips =
        rows.map(Result::unwrap).filter(|row: &([f32; 3], [f32; 3], u8, Option<f32>)| row.2 == 1);
    let (mut worst, mut count, mut arrived) = (0.0f32, 0, 0);
    for (from, to, ..) in trips {
        let [mut resting, mut moving] = [0, 1].map(|_| World::new(NavMesh::empty()));
        let [_, (ship, hand)] = [&mut resting, &mut moving].map(|world| {
            let ship = world.add_frame("ship", &deck, Vec3::ZERO).unwrap();
            (ship, world.spawn(Agent::at(from.into()).aboard(ship).goal(Vec3::from(to))).unwrap())
        });
        for time in (0..1500u16).map(|tick| f32::from(tick) / 60.0) {
            let swing = (time * 0.4).fract() - 0.5;
            let turn = Quat::from_rotation_y(0.2 * time)
                * Quat::from_rotation_z(swing)
                * Quat::from_rotation_x(0.3 * swing);
            let placement =
                Placement::new(Vec3::new(10_000.0 + 6.0 * time, swing, -10_000.0), turn);
            moving.place_frame(ship, placement).unwrap();
            [&mut resting, &mut moving].into_iter().for_each(World::step);
            let [calm, tossed] =
                [&resting, &moving].map(|world| world.agent(hand).unwrap().position());
            worst = worst.max(placement.to_local(tossed).distance(calm));
        }
        let hand = moving.agent(hand).unwrap();
        (count, arrived) = (
            count + 1,
            arrived + u32::from(hand.status() == AgentStatus::Arrived && hand.searches() == 1),
        );
    }
    let row = format!(
        "ship_dutch_x3.obj: {arrived} of {count} arrive with one search, at most {:.1} mm apart",
        1e3 * worst
    );
    conclude("Moving frames", &[(worst < 0.01 && arrived * 100 >= count * 95 && count > 0, row)]);
}
