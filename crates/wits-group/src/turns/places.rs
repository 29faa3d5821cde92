//! The slots and waiting places around a target, and which of them have ground.

use serde::{Deserialize, Serialize};
use wits_core::{Vec2, Vec3, planar};
use wits_nav::{Filter, Location, NavMesh, SnapRange};

use super::TurnRules;
use crate::footprint::{Beside, Footprint, nearest_on};

/// Beyond these, an attacker waits where it stands.
const MOST_ROWS: u32 = 32;
const MOST_PLACES: usize = 8192;
/// The share of its spacing by which a place may be moved to find ground.
const NUDGE: f32 = 0.15;
/// How far a target may move before its ground is looked at again, in meters.
const DRIFT: f32 = 0.2;

/// Places are kept from the target's center, so moving a target costs nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Place {
    pub(super) beside: Beside,
    /// 0 for a slot.
    pub(super) row: u32,
    /// `None` if it cannot be used.
    pub(super) ground: Option<Ground>,
    pub(super) is_taken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ground {
    location: Location,
    pub(super) offset: Vec3,
    /// Places with the same number are on one side of whatever meets the target, such as a wall.
    pub(super) side: u32,
}

impl Place {
    /// Whether a point is in front of the part of the edge that this place faces.
    pub(super) fn faces(&self, point: Vec2) -> bool {
        (point - self.beside.aim).dot(self.beside.point - self.beside.aim) >= 0.0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Places {
    /// Row by row. Rows are added as they are needed.
    pub(super) all: Vec<Place>,
    rows: u32,
    /// Whether the mesh runs through the target, so that a path could as well.
    is_open: bool,
    /// The mesh's revision and the target's center when the ground was looked at.
    surveyed: Option<(u64, Vec3)>,
}

/// What places are made from.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) mesh: &'a NavMesh,
    pub(super) footprint: &'a Footprint,
    pub(super) rules: &'a TurnRules,
}

impl Site<'_> {
    fn ground_at(&self, offset: Vec2, within: f32) -> Option<Location> {
        let vertical = self.mesh.settings().height + 0.5 * offset.length();
        let range = SnapRange { horizontal: within, vertical };
        self.mesh.nearest_within(self.footprint.at(offset), range, &Filter::new())
    }

    fn walk(&self, from: Location, to: Vec3) -> Vec3 {
        self.mesh.walk_ray(from, to, &Filter::new()).end.position()
    }

    fn is_clear(&self, from: Location, to: Location) -> bool {
        self.walk(from, to.position()).distance(to.position()) < 0.1
    }
}

impl Places {
    pub(super) fn slots(&self) -> &[Place] {
        &self.all[..self.all.partition_point(|place| place.row == 0)]
    }

    pub(super) fn is_outdated(&self, site: Site<'_>, minds_drift: bool) -> bool {
        self.surveyed.is_none_or(|(revision, center)| {
            revision != site.mesh.revision()
                || minds_drift && center.distance(site.footprint.center()) > DRIFT
        })
    }

    /// Finds the ground of every place again.
    pub(super) fn survey(&mut self, site: Site<'_>) {
        self.surveyed = Some((site.mesh.revision(), site.footprint.center()));
        if self.rows == 0 {
            self.push_row(site);
        }
        let count = self.slots().len();
        let is_on_mesh = |offset: Vec2| site.ground_at(offset, 0.05).is_some();
        self.is_open =
            is_on_mesh(Vec2::ZERO) && self.slots().iter().any(|slot| is_on_mesh(slot.beside.aim));
        for index in 0..count {
            self.all[index].ground = self.slot_ground(site, index);
        }
        self.close_the_circle(site);
        self.survey_waiting_places(site, count);
    }

    /// Adds a row for those who wait. False if there can be no more.
    pub(super) fn grow(&mut self, site: Site<'_>) -> bool {
        let first = self.all.len();
        if self.rows >= MOST_ROWS || first >= MOST_PLACES {
            return false;
        }
        self.push_row(site);
        self.survey_waiting_places(site, first);
        true
    }

    fn push_row(&mut self, site: Site<'_>) {
        let (row, (distance, spacing)) = (self.rows, site.rules.row(self.rows));
        // Nearer than this, a solid target leaves no ground.
        let distance = distance.max(site.mesh.radius() + 0.05);
        site.footprint.around(distance, spacing, |beside| {
            self.all.push(Place { beside, row, ground: None, is_taken: false });
        });
        self.rows += 1;
    }

    /// A slot needs ground, and nothing between it and the target.
    fn slot_ground(&self, site: Site<'_>, index: usize) -> Option<Ground> {
        let Site { mesh, footprint, rules } = site;
        let Beside { point, aim } = self.all[index].beside;
        let slop = 0.5 * mesh.snap_range().horizontal - mesh.radius();
        let nudge = NUDGE * rules.spacing;
        let location = site.ground_at(point, if self.is_open { nudge } else { nudge.max(slop) })?;
        let gap = if self.is_open { 0.05 } else { mesh.radius() + slop };
        if !rules.crosses_gaps && footprint.distance(site.walk(location, footprint.at(aim))) > gap {
            return None;
        }
        // Around a circle, a side ends where the way to the next slot is blocked. An outline's sides
        // are its edges, which `Place::faces` tells apart.
        let mut earlier = self.all[..index].iter().rev().filter_map(|slot| slot.ground);
        let joined = match footprint.is_round() {
            true => earlier.next().filter(|last| site.is_clear(last.location, location)),
            false => earlier.find(|other| mesh.same_island(other.location, location)),
        };
        let side = joined.map_or(index as u32, |other| other.side);
        Some(Ground { location, offset: location.position() - footprint.center(), side })
    }

    fn close_the_circle(&mut self, site: Site<'_>) {
        let (count, mut grounds) =
            (self.slots().len(), self.slots().iter().filter_map(|it| it.ground));
        let Some((first, last)) = grounds.next().zip(grounds.next_back()) else { return };
        if site.footprint.is_round() && site.is_clear(last.location, first.location) {
            let grounds = self.all[..count].iter_mut().filter_map(|slot| slot.ground.as_mut());
            grounds.filter(|it| it.side == last.side).for_each(|it| it.side = first.side);
        }
    }

    /// A waiting place needs a straight walk to the nearest slot, and is on that slot's side.
    fn survey_waiting_places(&mut self, site: Site<'_>, first: usize) {
        for index in first..self.all.len() {
            let Place { beside, row, .. } = self.all[index];
            let ground = site.ground_at(beside.point, NUDGE * site.rules.row(row).1);
            self.all[index].ground = ground.and_then(|location| {
                let slot = self.nearest_slot(beside.point, |_| true)?;
                let offset = location.position() - site.footprint.center();
                site.is_clear(location, slot.location).then_some(Ground {
                    location,
                    offset,
                    ..slot
                })
            });
        }
    }

    fn nearest_slot(&self, to: Vec2, accepts: impl Fn(&Ground) -> bool) -> Option<Ground> {
        let distance = |ground: &Ground| planar::from_world(ground.offset).distance_squared(to);
        let usable = self.slots().iter().filter_map(|slot| slot.ground).filter(accepts);
        usable.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The side of the nearest slot that can be reached from a position.
    pub(super) fn side_of(&self, site: Site<'_>, position: Vec3) -> Option<u32> {
        let from = site.mesh.nearest(position)?;
        let is_reached = |slot: &Ground| site.mesh.can_reach(from, slot.location, &Filter::new());
        Some(self.nearest_slot(site.footprint.offset_of(position), is_reached)?.side)
    }

    /// A point to walk by, where the straight way between two offsets leads through the slots of a
    /// round target that the mesh does not keep anyone out of.
    pub(super) fn way_around(&self, site: Site<'_>, from: Vec2, to: Vec2) -> Option<Vec3> {
        let slots = self.slots().first().filter(|_| self.is_open && site.footprint.is_round())?;
        let inner = slots.beside.point.length();
        if nearest_on([from, to], Vec2::ZERO).length() >= 0.9 * inner.min(from.length()) {
            return None;
        }
        let radius = inner + site.rules.spacing;
        let tangent = libm::acosf((radius / from.length()).min(1.0));
        let angle = libm::atan2f(from.perp_dot(to), from.dot(to));
        let step = (tangent + 0.7).min(angle.abs()).copysign(angle);
        let (sin, cos) = libm::sincosf(step);
        let point = Vec2::new(cos, sin).rotate(from.normalize_or(Vec2::X)) * radius;
        Some(site.ground_at(point, site.rules.spacing)?.position() - site.footprint.center())
    }
}
