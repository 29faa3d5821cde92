//! A 2D tile game: a map in text, where a piece can move, and what it sees. It needs only the feature `nav`.

use wits::Error;
use wits::glam::ivec2;
use wits::grid::{Grid, Tile, Traffic};

const MAP: [&str; 5] = [
    "....#.....", //
    "....#..~~.",
    "....#..~~.",
    "....#.....",
    "..........",
];

fn main() -> Result<(), Error> {
    let mut grid = Grid::new(10, 5)?;
    for cell in grid.cells() {
        match MAP[cell.y as usize].as_bytes()[cell.x as usize] {
            b'#' => grid.set(cell, Tile::WALL)?,
            b'~' => grid.set(cell, Tile::costing(3.0))?,
            _ => {}
        }
    }
    let (rogue, chest, traffic) = (ivec2(1, 1), ivec2(9, 1), Traffic::new(&grid));
    let (path, way) =
        grid.path(rogue, chest, &traffic).ok_or(Error::invalid("no way to the chest"))?;
    let this_turn = grid.range([rogue], 4.0, &traffic);

    for (y, row) in (0..).zip(MAP) {
        let letter = |(x, own): (i32, char)| match ivec2(x, y) {
            cell if !path.contains(&cell) => own,
            cell if this_turn.way(cell).is_some() => 'O',
            _ => 'o',
        };
        println!("{}", (0..).zip(row.chars()).map(letter).collect::<String>());
    }
    println!("The chest is {:.1} moves away.", way.movement);
    assert!(path.contains(&ivec2(4, 4)) && !grid.sees(rogue, chest));
    Ok(())
}
