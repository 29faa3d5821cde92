//! A picture in the making.

use wits::{NavMesh, Vec2};

use super::cover::Cover;
use super::drawing::Drawing;
use super::labels::Labels;
use super::legend::{self, Legend};
use super::view::View;

/// The room under the map, for coordinates and the scale bar.
const FOOT: f32 = 66.0;

/// What each layer of the map draws on, and where it leaves its names and legend entries.
pub(super) struct Canvas {
    pub(super) view: View,
    pub(super) cover: Cover,
    pub(super) drawing: Drawing,
    pub(super) labels: Labels,
    pub(super) legend: Legend,
}

impl Canvas {
    pub(super) fn new(mesh: &NavMesh, view: View) -> Self {
        let size = view.frame.max + Vec2::new(legend::WIDTH, FOOT);
        Self {
            view,
            cover: Cover::new(mesh, view),
            drawing: Drawing { size, marks: Vec::new() },
            labels: Labels::default(),
            legend: Legend::default(),
        }
    }
}
