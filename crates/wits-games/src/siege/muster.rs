//! Where the squads of a wave gather, and so how large the field is.

use std::f32::consts::{PI, TAU};

use wits::planar::direction;
use wits::{Random, Vec2};

use super::settings::Settings;

/// Between those who stand side by side.
const FILE_SPACING: f32 = 1.2;
const RANK_SPACING: f32 = 1.4;
/// Between two squads.
const LANE: f32 = 5.0;
/// Between the farthest troop and the edge of the field.
const MARGIN: f32 = 8.0;

/// Each squad stands in a block that faces the runestone. The blocks lie side by side along a circle
/// around it, and go on in a wider circle when that is full.
pub(super) struct Muster {
    /// Where each squad's leader stands.
    pub(super) camps: Vec<Vec2>,
    /// Half the side of the square field.
    pub(super) reach: f32,
    files: u32,
}

impl Muster {
    pub(super) fn new(settings: &Settings, random: &mut Random) -> Self {
        let files = (settings.squad_size as f32).sqrt().ceil() as u32;
        let half_width = (files as f32 * FILE_SPACING + LANE) / 2.0;
        let depth = settings.squad_size.div_ceil(files) as f32 * RANK_SPACING + LANE;
        let plan = &settings.fortress;
        let bearing = random.range(0.0, TAU);
        let mut radius =
            plan.outer.radius * (1.0 + plan.irregularity) + settings.march.camp_distance;
        let mut camps = Vec::new();
        while let left @ 1.. = settings.squads - camps.len() as u32 {
            let half_angle = libm::atan2f(half_width, radius);
            let count = left.min((PI / half_angle) as u32);
            let angle =
                |number: u32| bearing + half_angle * (2.0 * number as f32 + 1.0 - count as f32);
            camps.extend((0..count).map(|number| direction(angle(number)) * radius));
            radius = Vec2::new(radius + depth, half_width).length();
        }
        Self { camps, reach: (radius + MARGIN).ceil(), files }
    }

    /// Where one of a squad's troops stands, counted from the front.
    pub(super) fn place(&self, camp: Vec2, number: u32) -> Vec2 {
        let (back, files) = (camp.normalize(), self.files);
        let across = (number % files) as f32 - (files - 1) as f32 / 2.0;
        camp + back * (1 + number / files) as f32 * RANK_SPACING
            + back.perp() * across * FILE_SPACING
    }
}
