//! From distances along the trail and across it to slots in the world.

use wits_core::planar::to_world;
use wits_core::{Vec2, Vec3};

use super::ranks::with_troops;
use super::trail::Rung;
use super::{Company, Slot};

impl Company {
    /// Given the members' top speed, it also finds the slots' velocities, and gives the greatest speed.
    pub(super) fn place_slots(&mut self, top: Option<f32>) -> Option<f32> {
        let ([front, back], trail) = (self.extent(), &self.trail);
        // Between two walls, the ranks close up.
        let head = trail.head.min(trail.end() - front).max(trail.start());
        let squeeze = ((head - trail.start()) / back.max(1e-3)).min(1.0);
        let rate = self.tick_rate.per_second() as f32;
        let jump = top.map_or(-1.0, |top| 9.0 * top * top);
        let (mut index, mut folds, mut fastest) = (trail.index_at(head), 0.0, 0.0_f32);
        for (rank, troops) in with_troops(&mut self.ranks, &mut self.troops) {
            let mut line: Option<(f32, Line)> = None;
            for troop in troops {
                let Vec2 { x: right, y: behind } = troop.place.now;
                let (_, line) = match &mut line {
                    Some(known) if known.0 == behind => known,
                    line => {
                        let along = head - squeeze * (rank.back + folds + behind);
                        line.insert((
                            behind,
                            Line::new(trail.around(along, &mut index), rank.size.now.x),
                        ))
                    }
                };
                let position = line.point(right);
                let mut velocity = Vec3::ZERO;
                if let Some(old) = troop.slot {
                    velocity = (position - old.position).with_y(0.0) * rate;
                    let speed = velocity.length_squared();
                    if speed > jump {
                        velocity = old.velocity;
                    } else if !troop.is_away && !troop.is_lost {
                        fastest = fastest.max(speed);
                    }
                }
                troop.slot = Some(Slot { position, velocity, facing: line.facing });
            }
            folds += rank.size.now.y;
        }
        top.map(|_| fastest.sqrt())
    }
}

/// A line across the trail, between two rungs.
struct Line {
    center: Vec3,
    /// A meter to the right.
    right: Vec3,
    rise: [f32; 2],
    middle: f32,
    /// How much a rank is narrowed to fit.
    scale: f32,
    facing: Vec3,
}

impl Line {
    fn new((from, to, share): (&Rung, &Rung, f32), half: f32) -> Self {
        let blend = |from: f32, to: f32| from + (to - from) * share;
        let forward = from.forward.lerp(to.forward, share);
        Self {
            center: from.spot.position().lerp(to.spot.position(), share),
            right: to_world(forward.perp()),
            rise: [0, 1].map(|side| blend(from.rise[side], to.rise[side])),
            middle: blend(from.middle, to.middle),
            scale: (blend(from.half, to.half) / half.max(1e-3)).min(1.0),
            facing: to_world(forward.normalize_or(from.forward)),
        }
    }

    fn point(&self, offset: f32) -> Vec3 {
        let right = self.middle + offset * self.scale;
        let rise = self.rise[usize::from(right > 0.0)] * right.abs();
        self.center + self.right * right + Vec3::Y * rise
    }
}
