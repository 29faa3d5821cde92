//! The ways in which a taut path can bend around a corner.

use glam::DVec2;

use super::sight::Cone;
use crate::plane::lattice::{cross, floor};

/// The side of a path on which the wall lies as the path bends around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    Right = 0,
    Left = 1,
}

/// The directions of the two walls at a corner, as the outline runs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corner {
    pub(crate) into: DVec2,
    pub(crate) out: DVec2,
}

impl Corner {
    /// The hand on which a path that arrives along `direction` has the wall, or `None` if it runs
    /// into the corner. Along a wall of no thickness, only the side it was seen from can tell.
    #[inline]
    pub(crate) fn hand(self, direction: DVec2, seen_at_end: bool) -> Option<Hand> {
        let (out, into) = (cross(self.out, direction), cross(self.into, direction));
        let (right, left) = (out >= 0.0 && into <= 0.0, out <= 0.0 && into >= 0.0);
        if right && (seen_at_end || !left) { Some(Hand::Right) } else { left.then_some(Hand::Left) }
    }

    /// The directions in which such a path can go on: from straight ahead around to the wall.
    #[inline]
    fn onward(self, hand: Hand, direction: DVec2) -> Cone {
        match hand {
            Hand::Right => Cone { right: self.out, left: direction },
            Hand::Left => Cone { right: direction, left: -self.into },
        }
    }

    /// The directions in which a path that arrives along `direction` stays taut, if there are any.
    pub(crate) fn taut(self, direction: DVec2, seen_at_end: bool) -> Option<Cone> {
        self.hand(direction, seen_at_end).map(|hand| self.onward(hand, direction))
    }

    /// The directions in which any path can leave with the wall on this hand.
    pub(crate) fn widest(self, hand: Hand) -> Cone {
        self.onward(hand, if hand == Hand::Right { self.into } else { -self.out })
    }

    /// A number that grows with the angle between the wall ahead and `direction`. It is coarse, so a
    /// comparison of two may let a slack path pass, but stops no taut one.
    #[inline]
    pub(crate) fn openness(self, hand: Hand, direction: DVec2) -> u16 {
        let wall = [self.out, -self.into][hand as usize];
        let along = wall.dot(direction);
        // The odd offset keeps simple ratios, which grids are full of, away from the steps.
        floor(32_000.371 - 32_000.0 * along / (along.abs() + cross(wall, direction).abs())) as u16
    }
}
