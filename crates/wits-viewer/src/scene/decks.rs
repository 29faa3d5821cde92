//! Moving frames: their triangles, their fittings, and the cutaway that shows who is below.

use std::collections::BTreeMap;
use std::rc::Rc;

use wits::glam::{Affine3A, Vec3};
use wits::trace::{Deck, Fitting, Record};
use wits::{AgentId, Geometry, LevelGeometry};

use super::ground::{paint_surfaces, stand_in};
use super::{Easel, Shot};
use crate::models::{Piece, turned};
use crate::reel::{Actor, Moment};
use crate::render::{Batch, Ink, Instance, Mesh, Paint};

/// Cutaways are made at heights of whole multiples of this.
const STEP: f32 = 0.5;

/// By the decks' ids.
#[derive(Default)]
pub(super) struct Decks {
    /// Also by the height of the cut.
    meshes: BTreeMap<(u64, Option<i32>), Rc<Mesh>>,
    roofs: BTreeMap<u64, LevelGeometry>,
}

/// A frame, and the height on it above which nothing is drawn.
#[derive(Clone, Copy)]
pub(super) struct Cut(AgentId, i32);

impl Cut {
    /// Whether it takes away what stands at a point of a frame.
    pub(super) fn hides(self, frame: Option<AgentId>, point: Vec3) -> bool {
        frame == Some(self.0) && point.y > (self.1 + 1) as f32 * STEP
    }
}

pub(crate) fn deck_of<'a>(actor: &Actor, moment: &'a Moment) -> Option<&'a Deck> {
    let id = actor.frame.as_ref()?.deck;
    moment.state.shared().find_map(|(_, record)| match record {
        Record::Deck(deck) if deck.id == id => Some(deck),
        _ => None,
    })
}

impl Decks {
    /// There is one while the camera looks from outside at someone who has a deck overhead.
    pub(super) fn cut(&mut self, moment: &Moment, shot: Shot) -> Option<Cut> {
        let subject = moment.actor(shot.subject.filter(|_| shot.viewer.is_none())?)?;
        let frame = moment.actor(subject.aboard?)?;
        let feet = frame.place(moment, 1.0)?.inverse().transform_point3(subject.pose?.position);
        let deck = deck_of(frame, moment)?;
        let triangles =
            || deck.surfaces.iter().flat_map(|it| it.triangles.iter().copied()).collect();
        let roof =
            self.roofs.entry(deck.id).or_insert_with(|| LevelGeometry::from_triangles(triangles()));
        (!roof.is_clear(feet + Vec3::Y, feet + Vec3::Y * 5.0))
            .then(|| Cut(frame.id, ((feet.y + 1.0) / STEP).round() as i32))
    }

    pub(super) fn batches(&mut self, moment: &Moment, shot: Shot, cut: Option<Cut>) -> Vec<Batch> {
        let batch = |actor: &Actor| {
            let (deck, place) = (deck_of(actor, moment)?, actor.place(moment, shot.blend)?);
            let level = cut.filter(|cut| cut.0 == actor.id).map(|cut| cut.1);
            let build = || Rc::new(build(deck, level.map_or(f32::MAX, |it| it as f32 * STEP)));
            let mesh = self.meshes.entry((deck.id, level)).or_insert_with(build).clone();
            let color = actor.figure.map_or([150; 3], |figure| figure.color);
            Some(Batch { mesh, instances: vec![Instance::new(place, color, 0.0)] })
        };
        moment.actors().filter_map(batch).collect()
    }
}

/// Its walls are thin, and so show from both sides. They end at the height `top`.
fn build(deck: &Deck, top: f32) -> Mesh {
    Mesh::built(|mesh| {
        let mut add = |corners: [Vec3; 3], paint: Paint| {
            // Patches lie still in the world, so they would slide over a deck.
            let (paint, is_floor) = if let Paint::Ground(color) = paint {
                (Paint::Plain(color), true)
            } else {
                (paint, false)
            };
            if corners.iter().all(|it| it.is_finite()) && corners.iter().any(|it| it.y < top) {
                mesh.sheet(
                    &corners.map(|it| if is_floor { it } else { it.with_y(it.y.min(top)) }),
                    paint,
                );
            }
        };
        match deck.surfaces.is_empty() {
            true => deck.polygons.iter().for_each(|polygon| stand_in(polygon, &mut add)),
            false => paint_surfaces(&deck.surfaces, &mut add),
        }
    })
}

impl Easel<'_> {
    pub(super) fn fittings(&mut self, actor: &Actor, cut: Option<Cut>) {
        let Some((fittings, place)) =
            actor.fittings.as_ref().zip(actor.place(self.moment, self.shot.blend))
        else {
            return;
        };
        let is_shown =
            |it: &&Fitting| !cut.is_some_and(|cut| cut.hides(Some(actor.id), it.position));
        for Fitting { model, position, facing, size, color, .. } in
            fittings.items.iter().filter(is_shown)
        {
            let piece = match model.as_str() {
                "cannon" => Piece::Cannon,
                "wheel" => Piece::Wheel,
                "ladder" => Piece::Ladder,
                "sail" => Piece::Sail,
                "hole" => Piece::Hole,
                "palm" => Piece::Palm,
                "hut" => Piece::Hut,
                "cross" => Piece::Cross,
                _ => Piece::Crate,
            };
            let own = Affine3A::from_translation(*position)
                * turned(0.0, (-facing.x).atan2(-facing.z), 0.0);
            let filling = place * own * Affine3A::from_scale(*size);
            if piece == Piece::Sail && self.hides_subject(filling) {
                let corners = [(-0.5, 0.0), (0.5, 0.0), (0.44, 1.0), (-0.44, 1.0)];
                self.sketch.face(
                    corners.map(|(x, y)| filling.transform_point3(Vec3::new(x, y, -0.3))),
                    Ink(*color, 0.2),
                );
            } else {
                self.put(piece, filling, *color);
            }
        }
    }

    /// Whether the line from the eye to the selected one passes near to a square of a meter, as it is placed.
    fn hides_subject(&self, square: Affine3A) -> bool {
        let subject = self.shot.subject.and_then(|it| self.moment.actor(it)?.pose);
        subject.is_some_and(|subject| {
            let [eye, feet] = [self.shot.lens.eye, subject.position]
                .map(|it| square.inverse().transform_point3(it));
            let crossing = eye.lerp(feet, eye.z / (eye.z - feet.z));
            eye.z * feet.z < 0.0 && crossing.x.abs() < 0.65 && (crossing.y - 0.4).abs() < 0.7
        })
    }
}
