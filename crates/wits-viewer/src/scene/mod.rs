//! Turns a [`Moment`] into a picture. It knows models by name, and no game's rules.

mod decks;
mod fighters;
mod ground;
mod magic;
mod masonry;
mod people;
mod picking;
mod postures;
mod props;
mod sealife;
mod space;
mod water;

use std::f32::consts::FRAC_PI_2;
use std::rc::Rc;

use wits::glam::{Affine3A, Vec3};
use wits::trace::Figure;
use wits::{AgentId, Name};

pub(crate) use self::decks::deck_of;
pub(crate) use self::ground::Ground;
pub(crate) use self::picking::{agent_along, building_between};
use crate::models::{self, Piece, countryside, palette, scaled};
use crate::reel::{Actor, Moment};
use crate::render::{Batch, Ink, Instance, Lens, Mesh, Picture, Rgb, Sketch};

/// With more actors than this, far people are drawn in few faces.
const CROWDED: usize = 600;

/// How far behind a figure its outline is, in meters.
const SETBACK: f32 = 0.45;

pub(crate) struct Scene {
    pieces: Vec<Rc<Mesh>>,
    pub(crate) ground: Ground,
    decks: decks::Decks,
    /// With the half side of the field that it was built for.
    countryside: Option<(f32, [Rc<Mesh>; 2])>,
}

/// How a moment is to be shown.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub(crate) lens: Lens,
    /// How far the picture is from the tick before to the moment's, from 0 to 1.
    pub(crate) blend: f32,
    pub(crate) is_night: bool,
    /// Whose eyes it is seen through.
    pub(crate) viewer: Option<AgentId>,
    /// Who is selected, and so must not be hidden by a deck.
    pub(crate) subject: Option<AgentId>,
}

/// A picture in the making.
struct Easel<'a> {
    moment: &'a Moment,
    shot: Shot,
    /// By piece.
    instances: Vec<Vec<Instance>>,
    torches: Vec<(Vec3, f32)>,
    sketch: Sketch,
    /// How far what is put now flashes white.
    flash: f32,
    /// Whether it gets an outline.
    is_outlined: bool,
}

impl Scene {
    pub(crate) fn new() -> Self {
        Self {
            pieces: models::build_all(),
            ground: Ground::default(),
            decks: Default::default(),
            countryside: None,
        }
    }

    /// The ground must be [up to date](Ground::update).
    pub(crate) fn picture(&mut self, moment: &Moment, shot: Shot) -> Picture {
        let instances = vec![Vec::new(); self.pieces.len()];
        let (torches, sketch) = Default::default();
        let mut easel =
            Easel { moment, shot, instances, torches, sketch, flash: 0.0, is_outlined: false };
        let whole = |mesh: &Rc<Mesh>, place: Affine3A| Batch {
            mesh: mesh.clone(),
            instances: vec![Instance::new(place, [0; 3], 0.0)],
        };
        let mut land: Vec<Batch> =
            self.ground.meshes().map(|it| whole(it, Affine3A::IDENTITY)).collect();
        let (is_space, cut) = (moment.is_space(), self.decks.cut(moment, shot));
        land.extend(self.decks.batches(moment, shot, cut));
        let seconds = moment.seconds(moment.tick)
            + f64::from((shot.blend - 2.0) * moment.rate.seconds_per_tick());
        let sea = moment.water().map(|it| Rc::new(water::build(it, shot.lens, seconds)));
        land.extend(sea.map(|mesh| whole(&mesh, Affine3A::IDENTITY)));
        moment.actors().for_each(|actor| easel.fittings(actor, cut));
        for actor in moment.actors().chain(moment.departed().filter(|it| it.has_fallen())) {
            let Some((figure, place)) =
                figure_of(actor, moment).zip(actor.place(moment, shot.blend))
            else {
                continue;
            };
            let own = || {
                moment
                    .ground_of(actor.id, shot.blend)
                    .inverse()
                    .transform_point3(place.translation.into())
            };
            match figure.model.as_str() {
                _ if cut.is_some_and(|cut| cut.hides(actor.aboard, own())) => {}
                _ if is_space => easel.spaceborne(actor, &figure, place),
                "countryside" => land.extend(
                    self.countryside(figure.size.x / 2.0).iter().map(|it| whole(it, place)),
                ),
                _ => easel.figure(actor, &figure, place),
            }
        }
        easel.strands();
        easel.flights();

        let Easel { instances, torches, sketch, .. } = easel;
        let pieces = self.pieces.iter().cloned().zip(instances);
        // The land comes last, so that none of it is shaded only to be covered.
        let batches =
            pieces.map(|(mesh, instances)| Batch { mesh, instances }).chain(land).collect();
        let weather = if is_space {
            palette::space()
        } else {
            palette::weather(shot.is_night, moment.bearing())
        };
        Picture { lens: shot.lens, weather, batches, torches, sketches: vec![Rc::new(sketch)] }
    }

    fn countryside(&mut self, reach: f32) -> &[Rc<Mesh>; 2] {
        self.countryside.take_if(|(built, _)| *built != reach);
        &self.countryside.get_or_insert_with(|| (reach, countryside::build(reach).map(Rc::new))).1
    }
}

/// An agent that its game gives no figure is a person of its size, in its team's color.
pub(crate) fn figure_of(actor: &Actor, moment: &Moment) -> Option<Figure> {
    static PERSON: std::sync::LazyLock<Name> = std::sync::LazyLock::new(|| "person".into());
    actor.pose.filter(|_| actor.figure.is_some() || actor.frame.is_none())?;
    actor.figure.or_else(|| {
        let identity = actor.identity.as_deref();
        let radius = identity.map(|it| it.radius).filter(|&radius| radius > 0.0).unwrap_or(0.4);
        let team = identity.and_then(|it| moment.team_number(it.team.as_deref()?));
        let color =
            team.map_or(palette::NO_TEAM, |team| palette::TEAMS[team % palette::TEAMS.len()]);
        let (width, height) = (2.0 * radius, 1.8 * (radius / 0.4).powf(0.75));
        Some(Figure::new(actor.id, *PERSON, color, Vec3::new(width, height, width)))
    })
}

impl Easel<'_> {
    fn put(&mut self, piece: Piece, place: Affine3A, color: Rgb) {
        self.instances[piece as usize].push(Instance::new(place, color, self.flash));
        if self.is_outlined {
            // Set back along the line of sight, so that it rings the figure and not each of its pieces.
            let (eye, outlines) = (self.shot.lens.eye, self.instances.len() / 2);
            let scale = 1.0 + SETBACK / eye.distance(place.translation.into()).max(1.0);
            let away = Affine3A::from_translation(eye * (1.0 - scale))
                * Affine3A::from_scale(Vec3::splat(scale));
            self.instances[outlines + piece as usize].push(Instance::new(away * place, color, 0.0));
        }
    }

    /// A box, by its center and its size.
    fn block(&mut self, center: Affine3A, size: Vec3, color: Rgb) {
        self.put(Piece::Block, center * Affine3A::from_scale(size), color);
    }

    /// The seconds from a tick to the picture.
    fn since(&self, tick: u64) -> f32 {
        let ticks = self.moment.tick.saturating_sub(tick) as f32 + self.shot.blend;
        ticks * self.moment.rate.seconds_per_tick()
    }

    /// The seconds for things that sway. It wraps, so as to stay exact.
    fn time(&self) -> f32 {
        self.since(self.moment.tick & !0xffff)
    }

    fn figure(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        let Vec3 { x: width, y: height, z: depth } = figure.size;
        self.flash = 0.0;
        self.is_outlined =
            actor.left_at.is_none() && actor.plate.as_ref().is_some_and(|it| it.is_ready);
        let filling = place * Affine3A::from_scale(figure.size);
        let twisted = || {
            filling
                * models::turned(
                    0.0,
                    FRAC_PI_2 * (4.0 * models::chance(actor.id.to_bits(), 0)).floor(),
                    0.0,
                )
        };
        match figure.model.as_str() {
            "ruin" => self.put(Piece::Ruin, twisted(), figure.color),
            "barricade" => self.put(Piece::Barricade, twisted(), figure.color),
            "teleporter" => self.put(Piece::Teleporter, filling, figure.color),
            "arrival" => self.arrival(figure, place),
            "swordsman" | "archer" | "mage" | "cleric" | "standard_bearer" | "person" => {
                self.person(actor, figure, place)
            }
            "sword_knight" | "axe_knight" | "ruffian" => self.fighter(actor, figure, place),
            "sailor" | "skeleton" | "skeleton_captain" => self.mariner(actor, figure, place),
            "pig" => self.animal(Piece::Pig, actor, figure, place),
            "chicken" => self.animal(Piece::Chicken, actor, figure, place),
            "snake" => self.animal(Piece::Snake, actor, figure, place),
            "shark" => self.shark(actor, figure, place),
            "ship" => self.wake(actor, figure, place),
            "none" => {}
            "pillar" => {
                let size = self.cut_away(figure, place).size;
                self.put(Piece::Pillar, place * Affine3A::from_scale(size), figure.color)
            }
            "parapet" => self.parapet(actor, &self.cut_away(figure, place), place),
            "wall" => self.wall(actor, figure, place),
            "gate" => self.gate(actor, figure, place),
            "tower" => self.tower(actor, figure, place),
            "runestone" => self.runestone(actor, figure, place),
            "tent" => self.tent(figure, place),
            "earth" => self.put(Piece::Earth, place * scaled(width, 1.0, depth), figure.color),
            "paving" => self.put(Piece::Paving, place * scaled(width, 1.0, depth), figure.color),
            _ => {
                self.block(place * models::moved(0.0, height / 2.0, 0.0), figure.size, figure.color)
            }
        }
        (self.flash, self.is_outlined) = (0.0, false);
        let health = figure.health.filter(|_| actor.plate.is_none() && figure.stamina.is_none());
        if let Some(health) = health.filter(|&health| health > 0.0 && health < 1.0) {
            self.health_bar(actor, place.transform_point3(Vec3::Y * height), width, health);
        }
    }

    /// What stands between a near camera and those that it looks at is drawn as a stump.
    fn cut_away(&self, figure: &Figure, place: Affine3A) -> Figure {
        const NEAR: f32 = 18.0;
        let (lens, inward, mut cut) = (self.shot.lens, place.inverse(), *figure);
        let is_in_the_way = (0..=12_u8).any(|step| {
            let along = (lens.distance - 1.2) * f32::from(step) / 12.0;
            let point = inward.transform_point3(lens.eye + lens.forward * along);
            let beyond = point.abs() - figure.size * Vec3::new(0.5, 1.0, 0.5);
            beyond.x.max(beyond.z) < 1.0 && beyond.y < 1.4
        });
        if is_in_the_way && lens.distance < NEAR && self.shot.viewer.is_none() {
            cut.size.y = 0.5;
        }
        cut
    }

    /// Shown for a while after each hurt.
    fn health_bar(&mut self, actor: &Actor, top: Vec3, width: f32, health: f32) {
        const SECONDS: f32 = 3.0;
        let is_fresh = actor.hurts.last().is_some_and(|&(tick, _)| self.since(tick) < SECONDS);
        if is_fresh && self.shot.viewer != Some(actor.id) {
            let half = self.shot.lens.axes()[0] * (0.3 + 0.16 * width);
            let middle = top + Vec3::Y * (0.3 + 0.2 * width);
            let color = crate::render::mix([235, 80, 60], [140, 220, 110], health);
            self.sketch.line(middle - half, middle + half, 5.0, Ink([16, 18, 22], 0.8));
            self.sketch.line(
                middle - half,
                middle + half * (2.0 * health - 1.0),
                3.0,
                Ink(color, 1.0),
            );
        }
    }
}
