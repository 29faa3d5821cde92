//! A first scenario for the user's own level.

use std::path::{Component, Path, PathBuf};

use wits::{Error, ErrorKind, NavMesh, Vec3};

use crate::islands;

/// Three points of the largest island that lie far from each other.
pub(super) fn far_places(mesh: &NavMesh) -> Result<[Vec3; 3], Error> {
    let largest = islands::by_size(mesh).first().map(|&(island, _)| island);
    let mut places = Vec::new();
    for polygon in mesh.polygons().filter(|polygon| Some(polygon.island()) == largest) {
        let center = polygon.points().sum::<Vec3>() / polygon.points().count() as f32;
        places.extend(polygon.points().filter_map(|corner| {
            let inward = ((center - corner) / 2.0).clamp_length_max(1.0);
            let place = to_centimeters(corner + inward);
            // Rounding may take a point off a sliver, and leave it over another story.
            let height = mesh.height(place).filter(|height| (height - place.y).abs() < 0.5)?;
            Some(to_centimeters(place.with_y(height)))
        }));
    }
    let Some(&any) = places.first() else {
        let error = Error::new(ErrorKind::NoGround, "the ground is too small to put an agent on");
        return Err(error.with_help("if the level is not in meters, give --scale"));
    };
    let farthest = |a: Vec3, b: Vec3| {
        let gap = |place: &Vec3| place.distance(a).min(place.distance(b));
        places.iter().copied().max_by(|p, q| gap(p).total_cmp(&gap(q))).unwrap_or(any)
    };
    let first = farthest(any, any);
    let second = farthest(first, first);
    Ok([first, second, farthest(first, second)])
}

fn to_centimeters(point: Vec3) -> Vec3 {
    // Adding 0 turns -0 into 0.
    (point * 100.0).round() / 100.0 + 0.0
}

/// How a scenario in `dir` names `level`. Both exist.
pub(super) fn path_from(dir: &Path, level: &Path) -> Result<String, Error> {
    let resolve = |folder: &Path| {
        Path::new(".").join(folder).canonicalize().map_err(|cause| {
            Error::new(ErrorKind::Io, format!("cannot find the folder: {cause}")).in_file(folder)
        })
    };
    // A link to the level keeps its own name, whose extension tells the format.
    let folder = resolve(level.parent().unwrap_or(Path::new("")))?;
    let (from, to) = (resolve(dir)?, folder.join(level.file_name().unwrap_or_default()));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let ups = from.components().skip(shared).map(|_| Component::ParentDir);
    let relative: PathBuf = ups.chain(to.components().skip(shared)).collect();
    let text = match shared {
        // They are on different drives.
        0 => to.to_str().map(str::to_owned),
        _ => relative.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/")),
    };
    text.ok_or_else(|| {
        Error::invalid("a scenario cannot name a path that is not UTF-8").in_file(level)
    })
}

/// The scenario file. `navigation` is `None` for a level that is baked already.
pub(super) fn text(level: &str, navigation: Option<&str>, places: [Vec3; 3]) -> String {
    let level = serde_json::Value::from(level);
    let [first, second, third] = places.map(|Vec3 { x, y, z }| format!("[{x}, {y}, {z}]"));
    let navigation = navigation.map_or(String::new(), |settings| {
        format!(
            r#"
  // How the level is baked: the flags of `wits bake`, with underscores, as in "cell_size": 0.2.
  "navigation": {settings},
"#
        )
    });
    format!(
        r#"// Lengths are in meters and times in seconds. A point is [x, y, z], with Y up.
// For behaviors and expectations, see what `wits new DIR` writes; for areas, links and a timeline,
// `wits new DIR --from travelers`.
{{
  // Relative to this file.
  "level": {level},
{navigation}
  // They start and end far apart on the largest island.
  // In place of a "goal", an agent may "follow" another by name.
  "agents": [
    {{"name": "runner", "position": {first}, "goal": {second}, "speed": 5}},
    {{"name": "walker", "position": {third}, "goal": {first}}}
  ]
}}
"#
    )
}
