//! A layer of influence, as heat that lies on the ground.

use std::rc::Rc;

use wits::glam::{Vec2, Vec3};
use wits::planar::{from_world, to_world};
use wits::trace::{Heat, Record};

use super::{BAD, Board, CHOSEN, COOL};
use crate::reel::Moment;
use crate::render::{Ink, Sketch, mix};
use crate::scene::Ground;

/// Each with the tick in which it was recorded.
pub(crate) fn layers_of(moment: &Moment) -> impl Iterator<Item = (u64, &Heat)> {
    moment
        .state
        .shared()
        .filter_map(|(tick, it)| if let Record::Heat(it) = it { Some((tick, it)) } else { None })
}

#[derive(Default)]
pub(super) struct Cache(Option<(Heat, Rc<Sketch>)>);

impl Cache {
    pub(super) fn draw(&mut self, board: &mut Board<'_>, (tick, heat): (u64, &Heat)) -> Rc<Sketch> {
        let cell = board
            .pointing
            .ground
            .map(|point| (from_world(point - heat.corner) / heat.cell_size).floor());
        let value = cell
            .filter(|cell| cell.min_element() >= 0.0)
            .map(|it| heat.value(it.x as u32, it.y as u32));
        let reading = |value: f32| {
            format!("{}: {value:.2} ({})", heat.name, crate::words::ago(board.moment, tick))
        };
        board.readings.extend(value.filter(|&value| value != 0.0).map(reading));
        self.0.take_if(|(drawn, _)| drawn != heat);
        self.0.get_or_insert_with(|| (heat.clone(), Rc::new(sketch(heat, board.ground)))).1.clone()
    }
}

/// A square for the middle of each four cells, so that colors blend from one to the next.
fn sketch(heat: &Heat, ground: &Ground) -> Sketch {
    let (mut sketch, bounds) = (Sketch::default(), ground.bounds());
    for (column, row) in
        (1..heat.rows()).flat_map(|row| (1..heat.columns).map(move |column| (column, row)))
    {
        let cells = [(column - 1, row - 1), (column - 1, row), (column, row), (column, row - 1)];
        let shares = cells.map(|(column, row)| heat.value(column, row) / heat.peak);
        if shares == [0.0; 4] {
            continue;
        }
        let place = |column: f32, row: f32| {
            from_world(heat.corner) + Vec2::new(column, row) * heat.cell_size
        };
        let height =
            ground.height_at(place(column as f32, row as f32), bounds).unwrap_or(heat.corner.y);
        let is_cold = shares.iter().sum::<f32>() < 0.0;
        let corners: [(Vec3, Ink); 4] = std::array::from_fn(|at| {
            let (point, share) =
                (place(cells[at].0 as f32 + 0.5, cells[at].1 as f32 + 0.5), shares[at]);
            let color = if share < 0.0 || share == 0.0 && is_cold {
                COOL
            } else {
                mix(CHOSEN, mix(BAD, [190, 0, 40], share), (3.0 * share).min(1.0))
            };
            (to_world(point).with_y(height + 0.1), Ink(color, 0.85 * share.abs().powf(0.4)))
        });
        sketch.shaded(&corners);
    }
    sketch
}
