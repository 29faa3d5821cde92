//! A board of tiles: its lines, its fog of war, and the ranges and previews of a player's orders.

use std::rc::Rc;

use wits::planar::to_world;
use wits::trace::Fog;
use wits::{Vec2, Vec3};
use wits_games::{Offer, Preview, Tone};

use super::{BAD, Board, CHOSEN, COOL, GOOD, PALE};
use crate::render::{Ink, Rgb, Sketch};
use crate::show::Hand;
use crate::words::capital;

const LIFT: Vec3 = Vec3::new(0.0, 0.03, 0.0);
const MURK: Rgb = [14, 18, 34];
const RISKY: Rgb = [255, 140, 40];

impl Board<'_> {
    /// Gives what lies on the ground. What should show through walls goes on the board's own sketch.
    pub(crate) fn tiles(&mut self, hand: Option<&Hand>, preview: Option<&Preview>) -> Rc<Sketch> {
        let mut floor = Sketch::default();
        let Some(grid) = self.moment.grid() else { return Rc::new(floor) };
        lines(&mut floor, grid);
        if let Some(fog) = self.moment.fog() {
            shade(&mut floor, fog);
            for &(agent, place) in &fog.remembered {
                self.sketch.ring(place + LIFT, 0.36 * fog.cell_size, 2.0, Ink(PALE, 0.7));
                self.label(place, "?".to_owned(), PALE);
                self.spots.push((
                    place,
                    format!("{} was last seen here", capital(&self.moment.name(agent))),
                ));
            }
        }
        if let Some(hand) = hand {
            hand.offer().inspect(|offer| range(&mut floor, offer, grid.cell_size));
            if let Some(feet) = self.feet_of(hand.piece) {
                floor.disc(feet + LIFT, 0.48 * grid.cell_size, Ink(CHOSEN, 0.55));
                floor.ring(feet + LIFT, 0.48 * grid.cell_size, 3.0, Ink(CHOSEN, 1.0));
            }
        }
        match preview {
            Some(preview) => self.preview(&mut floor, preview, grid.cell_size),
            None => self.describe_pointed(),
        }
        Rc::new(floor)
    }

    fn preview(&mut self, floor: &mut Sketch, preview: &Preview, size: f32) {
        let (color, lifted) =
            (color_of(preview.tone), |point: &Vec2| to_world(*point) + 2.0 * LIFT);
        preview.area.iter().for_each(|&tile| floor.face(square(tile, size), Ink(color, 0.55)));
        preview
            .dangers
            .iter()
            .for_each(|&tile| floor.face(square(tile, 0.9 * size), Ink(BAD, 0.7)));
        floor.face(square(preview.place, 0.92 * size), Ink(color, 0.5));
        self.sketch.path(closed(square(preview.place, 0.92 * size)), 3.0, Ink([255; 3], 1.0));
        self.sketch.path(preview.path.iter().map(lifted), 6.0, Ink(MURK, 0.5));
        self.sketch.path(preview.path.iter().map(lifted), 3.0, Ink([255; 3], 1.0));
        if let [_, .., last] = &preview.path[..] {
            self.sketch.disc(lifted(last), 0.16 * size, Ink([255; 3], 1.0));
        }
        preview.arrows.iter().for_each(|[from, to]| {
            self.sketch.arrow(lifted(from), lifted(to), 4.0, Ink(CHOSEN, 1.0))
        });
        self.readings.extend(preview.lines.iter().map(|line| capital(line)));
    }

    fn describe_pointed(&mut self) {
        let Some(actor) = self.pointing.agent.and_then(|agent| self.moment.actor(agent)) else {
            return;
        };
        let Some(plate) = &actor.plate else { return };
        let health = plate
            .health
            .map(|[left, most]| format!(", health {left} of {most}"))
            .unwrap_or_default();
        let ready = if plate.is_ready { ", yet to act" } else { "" };
        self.readings.push(format!("{}{health}{ready}", capital(&actor.name())));
        self.readings.extend(plate.details.iter().map(|line| capital(line)));
    }
}

fn color_of(tone: Tone) -> Rgb {
    match tone {
        Tone::Risky => RISKY,
        Tone::Hostile => BAD,
        Tone::Friendly => GOOD,
        _ => COOL,
    }
}

fn square(center: Vec2, size: f32) -> [Vec3; 4] {
    [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]]
        .map(|it| to_world(center + Vec2::from(it) * size) + LIFT)
}

fn closed(corners: [Vec3; 4]) -> impl Iterator<Item = Vec3> {
    corners.into_iter().cycle().take(5)
}

fn lines(floor: &mut Sketch, grid: &Fog) {
    let at = |column: u32, row: u32| {
        grid.corner + LIFT + Vec3::new(column as f32, 0.0, row as f32) * grid.cell_size
    };
    let (columns, rows, ink) =
        (grid.columns.min(1024), grid.rows().min(1024), Ink([70, 56, 40], 0.28));
    (0..=columns).for_each(|column| floor.line(at(column, 0), at(column, rows), 1.0, ink));
    (0..=rows).for_each(|row| floor.line(at(0, row), at(columns, row), 1.0, ink));
}

fn shade(floor: &mut Sketch, fog: &Fog) {
    for (index, _) in (0..).zip(&fog.cells).filter(|(_, is_seen)| **is_seen == 0) {
        let cell = Vec2::new((index % fog.columns) as f32, (index / fog.columns) as f32);
        let center = wits::planar::from_world(fog.corner) + (cell + 0.5) * fog.cell_size;
        floor.face(square(center, fog.cell_size), Ink(MURK, 0.58));
    }
}

fn range(floor: &mut Sketch, offer: &Offer, size: f32) {
    for &tile in &offer.reach {
        floor.face(square(tile, size), Ink(super::ODD, 0.3));
    }
    for preview in &offer.previews {
        let (color, corners) = (color_of(preview.tone), square(preview.place, 0.88 * size));
        floor.face(corners, Ink(color, if preview.tone == Tone::Plain { 0.4 } else { 0.5 }));
        floor.path(
            closed(corners),
            if preview.tone == Tone::Plain { 1.0 } else { 2.0 },
            Ink(color, 0.95),
        );
    }
}
