//! Moving AI tile maps.

use glam::Vec3;
use wits_core::{Bounds, Error, ErrorKind};

const MOST_CELLS: u64 = 1 << 24;

/// A grid of square cells on the XZ plane, with a corner at the origin.
pub(crate) struct TileMap {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) cell_size: f32,
    /// Row by row. A row runs along X.
    pub(crate) cells: Vec<Terrain>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Blocked,
    Ground,
    Swamp,
}

impl TileMap {
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::new(
            Vec3::ZERO,
            Vec3::new(self.width as f32, 0.0, self.height as f32) * self.cell_size,
        )
    }
}

pub(super) fn read(text: &str, cell_size: f32) -> Result<TileMap, Error> {
    if cell_size < 0.001 {
        return Err(Error::invalid(format!(
            "scale is {cell_size}, but a cell must be at least 0.001 m"
        )));
    }
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let all_lines = (1..).zip(text.trim_end().split(line_end).map(str::trim_end));
    let last_line = all_lines.clone().count() as u32;
    let mut lines = all_lines.filter(|(_, line)| !line.is_empty());

    let (width, height) = read_header(&mut lines, last_line)?;
    if u64::from(width) * u64::from(height) > MOST_CELLS {
        let message =
            format!("the map has {width} by {height} cells, more than the limit of {MOST_CELLS}");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let mut cells = Vec::new();
    for rows_read in 0..height {
        let (number, row) = lines.next().ok_or_else(|| {
            fault(format!("the map ends after {rows_read} rows, but its height is {height}"))
                .at(last_line, 1)
        })?;
        read_row(row, number, width, &mut cells)?;
    }
    if let Some((number, _)) = lines.next() {
        return Err(
            fault(format!("the map has more rows than its height of {height}")).at(number, 1)
        );
    }

    let map = TileMap { width, height, cell_size, cells };
    if !map.bounds().max.is_finite() {
        return Err(Error::new(
            ErrorKind::TooLarge,
            format!("the map is too large at a scale of {cell_size:e}"),
        ));
    }
    Ok(map)
}

/// Reads up to the word `map`, and returns the width and the height.
fn read_header<'a>(
    lines: impl Iterator<Item = (u32, &'a str)>,
    last_line: u32,
) -> Result<(u32, u32), Error> {
    let bad_header = |message: &str, line: u32| {
        fault(message).at(line, 1).with_help(
            "a Moving AI tile map starts with the lines \"type octile\", \"height ROWS\", \"width COLUMNS\" and \"map\"",
        )
    };
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let line = line.trim_start().to_lowercase();
        let (word, value) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let size = || {
            let value = value.trim_start();
            value.parse().ok().filter(|&size: &u32| size > 0).ok_or_else(|| {
                fault(format!("the {word} must be a whole number above 0, not \"{value}\""))
                    .at(number, 1)
            })
        };
        match word {
            "type" => {}
            _ if word == "width" && width.is_some() || word == "height" && height.is_some() => {
                return Err(fault(format!("the header gives the {word} twice")).at(number, 1));
            }
            "width" => width = Some(size()?),
            "height" => height = Some(size()?),
            "map" => {
                let missing = |what| bad_header(&format!("the header gives no {what}"), number);
                return Ok((
                    width.ok_or_else(|| missing("width"))?,
                    height.ok_or_else(|| missing("height"))?,
                ));
            }
            _ => return Err(bad_header("this line is not part of a tile map's header", number)),
        }
    }
    Err(bad_header("the file ends before the map's rows begin", last_line))
}

fn read_row(row: &str, line: u32, width: u32, cells: &mut Vec<Terrain>) -> Result<(), Error> {
    for (column, symbol) in (1..=width + 1).zip(row.chars()) {
        cells.push(match symbol {
            '.' | 'G' => Terrain::Ground,
            'S' => Terrain::Swamp,
            '@' | 'O' | 'T' | 'W' => Terrain::Blocked,
            _ => {
                return Err(fault(format!("unknown terrain {symbol:?}"))
                    .at(line, column)
                    .with_help(
                        "use . or G for ground, S for swamp, and @, O, T or W for a blocked cell",
                    ));
            }
        });
    }
    let length = row.chars().count() as u32;
    if length != width {
        return Err(fault(format!("this row has {length} cells, but the map's width is {width}"))
            .at(line, length.min(width) + 1));
    }
    Ok(())
}

fn fault(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Parse, message)
}

#[cfg(test)]
mod tests {
    use super::Terrain::{Blocked, Ground, Swamp};

    #[test]
    fn cells_are_read_row_by_row() {
        let map = super::read("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n", 1.0).unwrap();
        assert_eq!((map.width, map.height), (4, 2));
        assert_eq!(map.cells, [Ground, Ground, Swamp, Blocked, Blocked, Blocked, Blocked, Ground]);
    }
}
