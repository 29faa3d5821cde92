//! Markdown tables, and the cells that go in them. A figure that was not measured shows as a dash.

use std::fmt::{self, Display, Formatter};

pub struct Table {
    title: &'static str,
    /// The headings come first.
    rows: Vec<Vec<String>>,
    notes: Vec<String>,
}

impl Table {
    pub fn new(title: &'static str, headings: &[&str]) -> Self {
        let headings = headings.iter().map(ToString::to_string).collect();
        Self { title, rows: vec![headings], notes: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let cells: Vec<String> = cells.into_iter().collect();
        assert_eq!(cells.len(), self.rows[0].len(), "a cell for each heading");
        self.rows.push(cells);
    }

    /// Adds a remark below the table.
    pub fn note(&mut self, text: String) {
        self.notes.push(text);
    }

    pub fn is_empty(&self) -> bool {
        self.rows.len() == 1 && self.notes.is_empty()
    }
}

impl Display for Table {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let width = |column: usize| {
            self.rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max)
        };
        let widths: Vec<usize> = (0..self.rows[0].len()).map(width).collect();
        let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
        writeln!(out, "### {}\n", self.title)?;
        for row in [&self.rows[0], &rule].into_iter().chain(&self.rows[1..]) {
            for (cell, &width) in row.iter().zip(&widths) {
                write!(out, "| {cell:width$} ")?;
            }
            writeln!(out, "|")?;
        }
        if !self.notes.is_empty() {
            writeln!(out)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "- {note}"))
    }
}

pub fn cell(value: Option<impl Display>) -> String {
    value.map_or_else(|| "–".into(), |value| value.to_string())
}

/// A time to three figures.
pub fn time(seconds: Option<f64>) -> String {
    cell(seconds.map(|seconds| {
        let (value, unit) = match seconds {
            ..1e-6 => (seconds * 1e9, "ns"),
            ..1e-3 => (seconds * 1e6, "µs"),
            ..1.0 => (seconds * 1e3, "ms"),
            _ => (seconds, "s"),
        };
        let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
        format!("{value:.decimals$} {unit}")
    }))
}

pub fn megabytes(bytes: isize) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

pub fn percent(fraction: f64) -> String {
    // Adding zero keeps a value that rounds to nothing from showing a minus sign.
    format!("{:.2}%", (fraction * 1e4).round() / 100.0 + 0.0)
}

pub fn verdict(met: Option<bool>) -> String {
    cell(met.map(|met| if met { "met" } else { "**missed**" }))
}

/// How many times as fast as a baseline something is.
#[derive(Clone, Copy)]
pub struct Speedup(Option<f64>);

impl Speedup {
    pub fn new(seconds: Option<f64>, baseline: Option<f64>) -> Self {
        Self(seconds.zip(baseline).map(|(seconds, baseline)| baseline / seconds))
    }

    pub fn ratio(self) -> String {
        cell(self.0.map(|ratio| format!("{ratio:.*}×", if ratio < 0.1 { 3 } else { 2 })))
    }

    /// The cells for the ratio, the target and whether it is met.
    pub fn against(self, target: f64) -> [String; 3] {
        [self.ratio(), format!("{target}×"), verdict(self.0.map(|ratio| ratio >= target))]
    }
}
