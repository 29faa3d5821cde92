//! What the layers read and draw on in one frame.

use wits::AgentId;
use wits::glam::Vec3;
use wits::trace::Record;

use super::{CHOSEN, PALE};
use crate::pilot::Pointing;
use crate::reel::{Actor, Moment};
use crate::render::{Ink, Rgb, Sketch};
use crate::scene::{Ground, Shot, figure_of};

/// With more characters than this, names are not shown, and a selection hides the others' details.
const FEW: usize = 12;

pub(crate) struct Board<'a> {
    pub(super) moment: &'a Moment,
    pub(super) ground: &'a Ground,
    pub(crate) shot: Shot,
    pub(super) selected: Option<AgentId>,
    pub(super) pointing: Pointing,
    pub(super) sketch: Sketch,
    /// Words that stand in the scene, the most needed first.
    pub(crate) labels: Vec<(Vec3, String, Rgb)>,
    /// Words for when the pointer is near a point, and for wherever it is.
    pub(crate) spots: Vec<(Vec3, String)>,
    pub(crate) readings: Vec<String>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(
        moment: &'a Moment,
        ground: &'a Ground,
        shot: Shot,
        selected: Option<AgentId>,
        pointing: Pointing,
    ) -> Self {
        let (sketch, labels, spots, readings) = Default::default();
        Self { moment, ground, shot, selected, pointing, sketch, labels, spots, readings }
    }

    /// Rings and names whoever is selected or pointed at, and marks where an order would go.
    pub(crate) fn mark_choices(&mut self, is_placing: bool) {
        let hovered = self.pointing.agent.filter(|&agent| {
            !is_placing
                && self.selected.is_none_or(|it| self.moment.name(it) != self.moment.name(agent))
        });
        for (agent, color) in [(self.selected, CHOSEN), (hovered, PALE)] {
            let Some(actor) =
                agent.filter(|_| agent != self.shot.viewer).and_then(|it| self.moment.actor(it))
            else {
                continue;
            };
            if let Some((feet, figure)) = self.feet_of(actor.id).zip(figure_of(actor, self.moment))
            {
                if actor.plate.is_some() && color == PALE {
                    continue;
                }
                let radius = 0.5 * figure.size.x.hypot(figure.size.z) + 0.2;
                self.sketch.disc(feet, radius, Ink(color, 0.22));
                self.sketch.ring(feet, radius, 2.5, Ink(color, 1.0));
                self.name(actor, color);
            }
        }
        let named = [self.selected, hovered];
        let others = self.moment.actors().filter(|it| !named.contains(&Some(it.id)));
        others.take(if self.is_few() { FEW } else { 0 }).for_each(|actor| self.name(actor, PALE));
        if let Some(place) = self.pointing.ground.filter(|_| is_placing) {
            self.sketch.disc(place, 1.8, Ink(CHOSEN, 0.3));
            self.sketch.ring(place, 1.8, 2.5, Ink(CHOSEN, 1.0));
        }
    }

    /// One that has a plate is named under the pointer.
    fn name(&mut self, actor: &Actor, color: Rgb) {
        self.head_of(actor.id)
            .filter(|_| !actor.is_scenery() && actor.plate.is_none())
            .into_iter()
            .for_each(|it| self.label(it, actor.name(), color));
    }

    fn is_few(&self) -> bool {
        self.moment.actor_count() <= FEW
    }

    pub(super) fn label(&mut self, place: Vec3, text: String, color: Rgb) {
        self.labels.push((place, text, color));
    }

    pub(super) fn feet_of(&self, agent: AgentId) -> Option<Vec3> {
        Some(self.moment.actor(agent)?.place(self.moment, self.shot.blend)?.translation.into())
    }

    pub(super) fn head_of(&self, agent: AgentId) -> Option<Vec3> {
        let figure = figure_of(self.moment.actor(agent)?, self.moment)?;
        Some(self.feet_of(agent)? + Vec3::Y * (figure.size.y + 0.6))
    }

    pub(super) fn is_selected(&self, agent: AgentId) -> bool {
        self.selected == Some(agent)
    }

    /// Whether a layer that takes much room should show an agent.
    pub(super) fn features(&self, agent: AgentId) -> bool {
        self.is_few() || self.selected.is_none_or(|it| it == agent || self.feet_of(it).is_none())
    }

    /// Every agent's records of one sort, each with its tick.
    pub(super) fn all<T: 'a>(
        &self,
        pick: fn(&Record) -> Option<&T>,
    ) -> impl Iterator<Item = (u64, &'a T)> + use<'a, T> {
        self.moment.state.records().filter_map(move |(tick, record)| Some((tick, pick(record)?)))
    }

    /// Whether a point is near enough to the eye for its details to be made out.
    pub(super) fn is_near(&self, point: Vec3) -> bool {
        point.distance(self.shot.lens.eye) < 220.0 && self.shot.lens.project(point).is_some()
    }
}
