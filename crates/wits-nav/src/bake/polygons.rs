//! Fills the chains of a plan with convex polygons.

use glam::DVec2;

use super::palette::Palette;
use super::plan::Chain;
use crate::plane::convex::merge;
use crate::plane::rect::Rect;
use crate::plane::triangulation::{NONE, Triangulation, UNTAGGED};
use crate::tile::heights::HeightGrid;
use crate::tile::sheet::{SheetBuilder, Side};

/// Marks a constraint's tag as a border. The bits below it are the ground on that side.
const BORDER: u32 = 1 << 16;

/// Where a plan lies in the world.
pub(crate) struct Placement<'a> {
    pub(crate) corner: DVec2,
    pub(crate) cell_size: f64,
    /// Its number in the tile and its heights. Without them it is level, at height 0.
    pub(crate) layer: Option<(u32, &'a HeightGrid)>,
}

pub(crate) fn fill(
    chains: &[Chain],
    placement: &Placement,
    palette: &Palette,
    triangles: &mut Triangulation,
    sheet: &mut SheetBuilder,
) {
    let points = || chains.iter().flat_map(|chain| &chain.points).map(|point| point.as_dvec2());
    if chains.is_empty() {
        return;
    }
    triangles.reset(Rect::of(points()));
    let vertices: Vec<_> = points().map(|point| triangles.insert(point)).collect();
    let mut rest = &vertices[..];
    for Chain { divide, points } in chains {
        let border = if divide.border { BORDER } else { 0 };
        let tags = divide
            .grounds
            .map(|ground| ground.map_or(UNTAGGED, |ground| u32::from(ground) | border));
        rest[..points.len()]
            .windows(2)
            .for_each(|pair| triangles.constrain(pair[0], pair[1], tags));
        rest = &rest[points.len()..];
    }

    let layer = placement.layer.map(|(number, _)| number);
    let labels = triangles.flood(|tag| Some(tag & !BORDER), |tag| tag != NONE);
    merge(triangles, &labels, |ground, ring| {
        for &edge in ring {
            let point = placement.corner + triangles.start(edge) * placement.cell_size;
            let y = placement.layer.and_then(|(_, heights)| heights.sample(point)).unwrap_or(0.0);
            let tag = triangles.tag(edge);
            let side = if tag < UNTAGGED && tag & BORDER != 0 { Side::Border } else { Side::Wall };
            let key =
                u64::from(layer.unwrap_or(0)) << 32 | u64::from(edge.min(triangles.twin(edge)));
            sheet.vertex(point, y, side, Some(key));
        }
        sheet.close(palette.ground(ground as u16), layer, None);
    });
}
