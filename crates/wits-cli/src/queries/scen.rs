//! Moving AI scenario files: a bucket, a map, its width and height, two cells and a length to a line.

use wits::{Error, Vec3};

use super::{Query, fault};

const LAYOUT: &str =
    "a line is: bucket, map, width, height, start x, start y, goal x, goal y, length";

pub(super) fn parse(text: &str, cell_size: f32) -> Result<Vec<Query>, Error> {
    let mut queries = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty()
            || line.starts_with('#')
            || line.to_ascii_lowercase().starts_with("version")
        {
            continue;
        }
        let [start_x, start_y, goal_x, goal_y] =
            cells(line).map_err(|message| fault(number, message).with_help(LAYOUT))?;
        let center = |x: u32, y: u32| Vec3::new(x as f32 + 0.5, 0.0, y as f32 + 0.5) * cell_size;
        queries.push(Query { from: center(start_x, start_y), to: center(goal_x, goal_y) });
    }
    Ok(queries)
}

fn cells(line: &str) -> Result<[u32; 4], String> {
    let fields: Vec<&str> =
        line.split_whitespace().take_while(|field| !field.starts_with('#')).collect();
    // A map's name may hold spaces, so the numbers are counted from the end.
    let [_bucket, name @ .., width, height, start_x, start_y, goal_x, goal_y, _length] =
        &fields[..]
    else {
        return Err(format!("expected 9 fields, but found {}", fields.len()));
    };
    if name.is_empty() || name.len() > 1 && name[name.len() - 1].parse::<f64>().is_ok() {
        return Err(format!("expected 9 fields, but found {}", fields.len()));
    }
    let whole = |what: &str, field: &str| {
        field
            .parse::<u32>()
            .map_err(|_| format!("{what} is {field:?}, but must be a whole number from 0 up"))
    };
    whole("the width", width)?;
    whole("the height", height)?;
    Ok([
        whole("start x", start_x)?,
        whole("start y", start_y)?,
        whole("goal x", goal_x)?,
        whole("goal y", goal_y)?,
    ])
}
