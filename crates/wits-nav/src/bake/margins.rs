//! Lists the walls near each tile of a finished mesh, which cutting then keeps a radius from.

use crate::plane::box_grid::BoxGrid;
use crate::plane::rect::Rect;
use crate::tile::sheet::Side;
use crate::tile::source::{Margin, Source};

/// A wall shrinks the ground within `climb` of its own height, and not another story.
pub(crate) fn add_margins(sources: &mut [Source], radius: f32, climb: f32) {
    let grid = BoxGrid::new(sources.iter().map(|source| source.bounds).collect());
    let mut margins = vec![Vec::new(); sources.len()];
    for sheet in sources.iter().map(|source| &source.sheet) {
        let edges = sheet.face_numbers().flat_map(|face| sheet.edges(face));
        for (_, [a, b]) in edges.filter(|(_, [start, _])| start.side == Side::Wall) {
            let margin = Margin([a.point, b.point], [a.y.min(b.y) - climb, a.y.max(b.y) + climb]);
            grid.overlapping(Rect::of(margin.0).grown(1.1 * f64::from(radius)), |tile| {
                margins[tile as usize].push(margin)
            });
        }
    }
    for (source, margins) in sources.iter_mut().zip(margins) {
        source.margins = margins;
    }
}
