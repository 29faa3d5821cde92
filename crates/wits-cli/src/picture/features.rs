//! Draws what stands on the mesh or is gone from it: obstacles, links and removed parts.

use wits::{Bounds, Link, NavMesh, Obstacle, Vec2};

use super::canvas::Canvas;
use super::colors::{ALERT, INK, LINK, OBSTACLE, PALE_INK, WHITE};
use super::drawing::{Pen, Rect, TextStyle};
use super::legend::Symbol;
use super::markers;

const MOST_NAMED_LINKS: usize = 16;

pub(super) fn draw_obstacles(canvas: &mut Canvas, mesh: &NavMesh) {
    for (_, obstacle) in mesh.features::<Obstacle>() {
        let Rect { min, max } = canvas.view.frame;
        let place = |point: Vec2| canvas.view.place_flat(point).clamp(min, max);
        let ring: Vec<Vec2> = obstacle.footprint().into_iter().map(place).collect();
        canvas.drawing.fill(vec![ring.clone()], OBSTACLE.faded(0.85));
        canvas.drawing.outline(ring, Pen::solid(INK, 1.0));
        canvas.legend.add(Symbol::Patch(OBSTACLE), "Obstacle");
    }
}

pub(super) fn draw_links(canvas: &mut Canvas, mesh: &NavMesh) {
    let are_named = mesh.features::<Link>().count() <= MOST_NAMED_LINKS;
    for (id, link) in mesh.features::<Link>() {
        let ends = mesh.link_ends(id);
        let (color, meaning) = match ends {
            None => (ALERT, "Link with an end off the mesh"),
            Some(_) if !link.enabled => (PALE_INK, "Link, switched off"),
            Some(_) => (LINK, "Link"),
        };
        let Rect { min, max } = canvas.view.frame;
        let [from, to] =
            ends.unwrap_or([link.from, link.to]).map(|end| canvas.view.place(end).clamp(min, max));
        markers::arrow(&mut canvas.drawing, from, to, link.two_way, color);
        canvas.legend.add(Symbol::Arrow(color), meaning);
        canvas.labels.avoid_line(&[from, to]);
        if let Some(kind) = link.kind.as_ref().filter(|_| are_named) {
            canvas.labels.add(kind, from.midpoint(to), TextStyle::bold(12.0, color));
        }
    }
}

pub(super) fn draw_removed(canvas: &mut Canvas, parts: &[(String, Bounds)]) {
    let pen = Pen::solid(ALERT, 1.5).dashed(5.0, 4.0);
    for (name, bounds) in parts {
        let outline =
            Rect { min: canvas.view.place(bounds.min), max: canvas.view.place(bounds.max) };
        canvas.drawing.fill(vec![outline.ring()], WHITE.faded(0.3));
        canvas.drawing.outline(outline.ring(), pen);
        canvas.labels.add(name, outline.min.with_x(outline.max.x), TextStyle::bold(12.0, ALERT));
        canvas.legend.add(Symbol::Line(pen), "Removed during the run");
    }
}
