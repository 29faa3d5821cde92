//! Headings and tables that fit 100 columns.

use wits::TickRate;

const WIDTH: usize = 100;
const GAP: usize = 2;

pub(super) struct Page {
    lines: Vec<String>,
    rate: TickRate,
    shows_all: bool,
}

impl Page {
    pub(super) fn new(rate: TickRate, shows_all: bool) -> Self {
        Self { lines: Vec::new(), rate, shows_all }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.trim_end())
    }

    /// Such as `6.87 s`.
    pub(super) fn time(&self, tick: u64) -> String {
        format!("{:.2} s", tick as f64 / f64::from(self.rate.per_second()))
    }

    /// Such as `tick 412 (6.87 s)`.
    pub(super) fn when(&self, tick: u64) -> String {
        format!("tick {tick} ({})", self.time(tick))
    }

    pub(super) fn heading(&mut self, text: &str) {
        if !self.lines.is_empty() {
            self.lines.push(String::new());
        }
        self.text(0, text);
    }

    pub(super) fn text(&mut self, indent: usize, text: &str) {
        self.table(indent, "<", [[text.to_owned()]]);
    }

    /// The first items of a list that may be long.
    pub(super) fn first<'a, T>(&self, most: usize, items: &'a [T]) -> &'a [T] {
        if self.shows_all { items } else { &items[..most.min(items.len())] }
    }

    /// Says what [`first`](Self::first) left out.
    pub(super) fn left_out(&mut self, count: usize) {
        if count > 0 {
            self.text(2, &format!("and {count} more, which --all shows"));
        }
    }

    pub(super) fn table<Row: AsRef<[String]>>(
        &mut self,
        indent: usize,
        sides: &str,
        rows: impl IntoIterator<Item = Row>,
    ) {
        self.add(laid_out(indent, sides, rows));
    }

    pub(super) fn add(&mut self, rows: impl IntoIterator<Item = Vec<String>>) {
        self.lines.extend(rows.into_iter().flatten());
    }
}

/// The lines of each row of a table. `sides` has `<` or `>` for each column; any further ones keep
/// left. A column of empty cells takes no room, and the widest are wrapped until all fit.
pub(super) fn laid_out<Row: AsRef<[String]>>(
    indent: usize,
    sides: &str,
    rows: impl IntoIterator<Item = Row>,
) -> impl Iterator<Item = Vec<String>> {
    let rows: Vec<Row> = rows.into_iter().collect();
    let widths = widths(&rows, WIDTH - indent);
    rows.into_iter().map(move |row| {
        let cells = row.as_ref().iter().zip(&widths);
        let cells: Vec<Vec<String>> = cells.map(|(cell, &width)| wrapped(cell, width)).collect();
        let line = |level: usize| {
            let part = |(column, (cell, &width)): (usize, (&Vec<String>, &usize))| {
                let text = cell.get(level).map_or("", String::as_str);
                match sides.as_bytes().get(column) {
                    _ if width == 0 => String::new(),
                    Some(b'>') => format!("{text:>width$}{:GAP$}", ""),
                    _ => format!("{text:width$}{:GAP$}", ""),
                }
            };
            " ".repeat(indent)
                + &cells.iter().zip(&widths).enumerate().map(part).collect::<String>()
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
    })
}

fn widths<Row: AsRef<[String]>>(rows: &[Row], room: usize) -> Vec<usize> {
    let mut widths = vec![0; rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row.as_ref()) {
            *width = cell.chars().count().clamp(*width, room);
        }
    }
    let gaps = widths.iter().filter(|&&width| width > 0).count().saturating_sub(1) * GAP;
    while widths.iter().sum::<usize>() + gaps > room
        && let Some(widest) = widths.iter_mut().filter(|width| **width > 4).max()
    {
        *widest -= 1;
    }
    widths
}

/// Breaks at spaces where it can, and keeps the cell's own indent. A trace's text is anyone's, so
/// control characters do not reach the terminal.
fn wrapped(cell: &str, width: usize) -> Vec<String> {
    let text = cell.trim_start_matches(' ');
    let indent = (cell.len() - text.len()).min(width / 2);
    let room = (width - indent).max(1);
    let symbols: Vec<char> =
        text.chars().map(|it| if it.is_control() { ' ' } else { it }).collect();
    let (mut rest, mut lines) = (&symbols[..], Vec::new());
    while !rest.is_empty() {
        let space = rest.get(..=room).map(|start| start.iter().rposition(|&it| it == ' '));
        let (end, next) = match space {
            None => (rest.len(), rest.len()),
            Some(Some(space)) => (space, space + 1),
            Some(None) => (room, room),
        };
        lines.push(" ".repeat(indent) + &String::from_iter(&rest[..end]));
        rest = &rest[next..];
    }
    lines
}

/// A row of headings.
pub(super) fn titles<const N: usize>(titles: [&str; N]) -> [String; N] {
    titles.map(str::to_owned)
}
