//! A game seen from above, as plain data. Points are X and Z, and -Z is up in a picture.

use wits::Vec2;

/// What a map of a game shows: first the layers of [ground](Style::Ground), then the heat, and then
/// the other layers, in order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overview {
    /// The least corner of what is shown.
    pub min: Vec2,
    /// The greatest.
    pub max: Vec2,
    /// Things of one sort each.
    pub layers: Vec<Layer>,
    /// Amounts that are spread over the ground.
    pub heat: Vec<Heat>,
    /// In a game on tiles, their width. Their centers are multiples of that.
    pub tile: Option<f32>,
}

/// Things of one sort, with one entry in the legend.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// What the legend calls them. With no name, or no marks, they have no entry.
    pub name: String,
    /// What they look like.
    pub style: Style,
    /// Red, green and blue.
    pub color: [u8; 3],
    /// What stands for them in a map made of text, if they are in it.
    pub glyph: Option<char>,
    /// The things.
    pub marks: Vec<Mark>,
}

/// What the marks of a [`Layer`] look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A flat polygon.
    Ground,
    /// A polygon that stands above the ground.
    Wall,
    /// A polygon where something stood.
    Rubble,
    /// The dashed edge of a polygon.
    Outline,
    /// A line that ends in an arrow.
    Route,
    /// A dashed line that ends in an arrow.
    Plan,
    /// A round building.
    Tower,
    /// A character.
    Dot,
    /// A place where something was lost.
    Cross,
    /// What the game is about.
    Star,
    /// A post or a camp.
    Flag,
    /// A dashed circle.
    Range,
}

/// One thing in a [`Layer`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Its center, or the points of its polygon or line.
    pub points: Vec<Vec2>,
    /// Its size around a center, in meters.
    pub radius: f32,
    /// What is written beside it, if anything.
    pub label: String,
}

/// An amount for each cell of a grid, shown the stronger the greater it is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Heat {
    /// What the legend calls it.
    pub name: String,
    /// Red, green and blue.
    pub color: [u8; 3],
    /// The least corner of the first cell.
    pub origin: Vec2,
    /// In meters.
    pub cell_size: f32,
    /// The cells in a row, which runs along X.
    pub columns: u32,
    /// Row by row. None is below 0.
    pub values: Vec<f32>,
}

impl Layer {
    /// A layer with no marks.
    pub fn new(name: impl Into<String>, style: Style, color: [u8; 3]) -> Self {
        Self { name: name.into(), style, color, glyph: None, marks: Vec::new() }
    }

    /// It is in maps made of text, as this character.
    #[must_use]
    pub fn glyph(self, glyph: char) -> Self {
        Self { glyph: Some(glyph), ..self }
    }

    /// With more marks.
    #[must_use]
    pub fn marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }

    /// The color for the layer at `index`, from 0, of `count` that follow each other in time.
    pub fn ramp(index: usize, count: usize) -> [u8; 3] {
        const STOPS: [[f32; 3]; 3] =
            [[32.0, 170.0, 176.0], [44.0, 104.0, 208.0], [88.0, 30.0, 140.0]];
        let along = if count > 1 { (index as f32 / (count - 1) as f32).min(1.0) } else { 0.5 };
        let stop = usize::from(along > 0.5);
        let (from, to, share) = (STOPS[stop], STOPS[stop + 1], along * 2.0 - stop as f32);
        std::array::from_fn(|part| (from[part] + (to[part] - from[part]) * share) as u8)
    }
}

impl Mark {
    /// Something round.
    pub fn at(center: Vec2, radius: f32) -> Self {
        Self { points: vec![center], radius, label: String::new() }
    }

    /// A polygon or a line.
    pub fn along(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { points: points.into_iter().collect(), ..Self::default() }
    }

    /// With words beside it.
    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}

impl Heat {
    /// The values of a function at the centers of cells that cover `min` to `max`.
    pub fn sampled(
        name: impl Into<String>,
        color: [u8; 3],
        min: Vec2,
        max: Vec2,
        cell_size: f32,
        value_at: impl Fn(Vec2) -> f32,
    ) -> Self {
        const MOST_ACROSS: f32 = 1024.0;
        let cell_size = cell_size.max((max - min).max_element() / MOST_ACROSS);
        let [columns, rows] = ((max - min) / cell_size).ceil().as_uvec2().to_array();
        let values = (0..columns * rows).map(|cell| {
            let place = Vec2::new((cell % columns) as f32, (cell / columns) as f32);
            value_at(min + (place + 0.5) * cell_size).max(0.0)
        });
        Self { name: name.into(), color, origin: min, cell_size, columns, values: values.collect() }
    }

    /// The value of the cell that holds a point, and 0 outside the grid.
    pub fn value_at(&self, point: Vec2) -> f32 {
        let Vec2 { x: column, y: row } = ((point - self.origin) / self.cell_size).floor();
        if !(0.0..self.columns as f32).contains(&column) || row < 0.0 {
            return 0.0;
        }
        let index = (row as usize).saturating_mul(self.columns as usize);
        self.values.get(index.saturating_add(column as usize)).copied().unwrap_or(0.0)
    }

    /// The greatest value, unless there is no heat at all.
    pub fn peak(&self) -> Option<f32> {
        self.values.iter().copied().filter(|it| it.is_finite() && *it > 0.0).reduce(f32::max)
    }
}
