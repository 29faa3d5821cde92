//! A game's overview as lines of text, with the coordinates that orders take.

use wits::Vec2;
use wits_games::{Layer, Mark, Overview, Style};

use crate::wording::{number, wrapped};

const MOST_COLUMNS: f32 = 72.0;
const MOST_ROWS: f32 = 32.0;
const COLUMNS_PER_LABEL: i32 = 10;
/// For a tenth of the greatest heat, and for half of it.
const HEAT: [(f32, char); 2] = [(0.1, '.'), (0.5, ':')];

/// The cell of column c and row r has its center at (c, r) times `cell`.
struct Grid {
    cell: Vec2,
    first: [i32; 2],
    rows: Vec<Vec<char>>,
}

pub(crate) fn lines(overview: &Overview) -> Vec<String> {
    let mut grid = match overview.tile {
        Some(tile) => Grid::new(overview.min + tile / 2.0, overview.max - tile / 2.0, tile / 2.0),
        None => Grid::over(overview.min, overview.max),
    };
    let mut key = Vec::new();
    let heat = overview.heat.first().filter(|_| overview.tile.is_none());
    if let Some((heat, peak)) = heat.and_then(|it| Some((it, it.peak()?))) {
        for (share, glyph) in HEAT {
            grid.fill(glyph, |point| heat.value_at(point) >= peak * share);
        }
        key.push((":".to_owned(), heat.name.as_str()));
    }
    for layer in &overview.layers {
        let Some(glyph) = layer.glyph.filter(|_| !layer.marks.is_empty()) else { continue };
        for mark in &layer.marks {
            match overview.tile {
                Some(_) => {
                    grid.put(mark.points.iter().sum::<Vec2>() / mark.points.len() as f32, glyph)
                }
                None => grid.draw(layer, mark, glyph),
            }
        }
        if !layer.name.is_empty() && key.iter().all(|(known, _)| !known.starts_with(glyph)) {
            key.push((glyph.to_string(), &layer.name));
        }
    }
    // An entry's own spaces must not break a line.
    let entry = |(glyph, name): &(String, &str)| format!("{glyph} {name}").replace(' ', "\0");
    let key = key.iter().map(entry).collect::<Vec<_>>().join("\0\0 ");
    let key = wrapped(&key, MOST_COLUMNS as usize).into_iter().map(|it| it.replace('\0', " "));
    grid.lines().into_iter().chain(key.map(|line| format!("{:7}{}", "", line.trim_end()))).collect()
}

impl Grid {
    fn over(min: Vec2, max: Vec2) -> Self {
        // A character is about twice as high as it is wide.
        let least =
            ((max - min) / Vec2::new(MOST_COLUMNS, 2.0 * MOST_ROWS)).max_element().max(0.01);
        let decade = 10_f32.powi(least.log10().floor() as i32);
        let steps = [1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0].map(|digit| digit * decade);
        let width = steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * decade);
        Self::new(min, max, width)
    }

    fn new(min: Vec2, max: Vec2, width: f32) -> Self {
        let cell = Vec2::new(width, 2.0 * width);
        let [first, last] = [min, max].map(|corner| (corner / cell).round().as_ivec2());
        let [columns, rows] = (last - first + 1).to_array().map(|count| count.max(1) as usize);
        Self { cell, first: first.to_array(), rows: vec![vec![' '; columns]; rows] }
    }

    fn fill(&mut self, glyph: char, holds: impl Fn(Vec2) -> bool) {
        for (row, cells) in (self.first[1]..).zip(&mut self.rows) {
            for (column, cell) in (self.first[0]..).zip(cells) {
                if holds(Vec2::new(column as f32, row as f32) * self.cell) {
                    *cell = glyph;
                }
            }
        }
    }

    fn put(&mut self, point: Vec2, glyph: char) {
        let index = |axis: usize| {
            let step = (point[axis] / self.cell[axis]).round() as i64;
            usize::try_from(step.saturating_sub(self.first[axis].into())).unwrap_or(usize::MAX)
        };
        let (column, row) = (index(0), index(1));
        if let Some(cell) = self.rows.get_mut(row).and_then(|cells| cells.get_mut(column)) {
            *cell = glyph;
        }
    }

    /// A polygon is drawn as its edge.
    fn draw(&mut self, layer: &Layer, Mark { points, .. }: &Mark, glyph: char) {
        let edges = points.len()
            - usize::from(matches!(layer.style, Style::Route | Style::Plan) && points.len() > 1);
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)).take(edges) {
            let steps = ((to - from) / self.cell).abs().max_element().ceil().clamp(1.0, 1000.0);
            (0..=steps as u32).for_each(|step| self.put(from.lerp(to, step as f32 / steps), glyph));
        }
    }

    fn lines(&self) -> Vec<String> {
        let (mut figures, mut rule) = (format!("{:>5}", "X"), format!("{:>5} +", "Z"));
        for column in (self.first[0]..).take(self.rows[0].len()) {
            let is_labeled = column % COLUMNS_PER_LABEL == 0;
            rule.push(if is_labeled { '|' } else { '-' });
            if is_labeled {
                let figure = number(column as f32 * self.cell.x);
                let start =
                    (rule.len() - 1).saturating_sub(figure.len() / 2).max(figures.len() + 1);
                figures = format!("{figures:start$}{figure}");
            }
        }
        let rows = (self.first[1]..).zip(&self.rows).map(|(row, cells)| {
            let (z, cells) = (number(row as f32 * self.cell.y), String::from_iter(cells));
            format!("{z:>5} |{}", cells.trim_end())
        });
        [figures, rule].into_iter().chain(rows).collect()
    }
}
