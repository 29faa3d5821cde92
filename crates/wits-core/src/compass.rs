//! Eight-way directions.

use std::f32::consts::FRAC_1_SQRT_2;

use serde::{Deserialize, Serialize};

use crate::{Error, Quat, Vec2, Vec3};

/// One of eight directions, as a character has them: north is ahead, and east is to its right.
///
/// ```
/// use wits_core::{Compass, Quat, Vec3};
///
/// let facing_x = Quat::from_rotation_arc(Vec3::NEG_Z, Vec3::X);
/// assert_eq!(Compass::of(facing_x, Vec3::new(-2.0, 0.0, 1.8)), Some(Compass::SouthEast));
/// assert!(Compass::South.direction(facing_x).abs_diff_eq(Vec3::NEG_X, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Compass {
    /// Ahead.
    North,
    /// Ahead and to the right.
    NorthEast,
    /// To the right.
    East,
    /// Back and to the right.
    SouthEast,
    /// Back.
    South,
    /// Back and to the left.
    SouthWest,
    /// To the left.
    West,
    /// Ahead and to the left.
    NorthWest,
}

impl Compass {
    /// Clockwise from north, as seen from above.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// The nearest to a direction in the world, for one whose rotation takes -Z to the way it faces.
    /// `None` if the direction has no length as seen from above.
    pub fn of(rotation: Quat, direction: Vec3) -> Option<Self> {
        let way = direction.with_y(0.0).try_normalize()?;
        let nearness = |it: &Self| it.direction(rotation).dot(way);
        Self::ALL.into_iter().max_by(|a, b| nearness(a).total_cmp(&nearness(b)))
    }

    /// Where it points in the world. That is level, and a meter long.
    pub fn direction(self, rotation: Quat) -> Vec3 {
        let sides = [0.0, FRAC_1_SQRT_2, 1.0, FRAC_1_SQRT_2];
        let side = |index: usize| sides[index % 4] * if index % 8 < 4 { 1.0 } else { -1.0 };
        let (own, ahead) =
            (Vec2::new(side(self as usize), side(self as usize + 2)), ahead_of(rotation));
        ahead.cross(Vec3::Y) * own.x + ahead * own.y
    }

    /// What files call it, such as `ne`.
    pub fn name(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }

    /// Those that a text such as `s sw se` names.
    pub fn list(text: &str) -> impl Iterator<Item = Result<Self, Error>> {
        text.split([' ', ',']).filter(|word| !word.is_empty()).map(|word| {
            Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(word)).ok_or_else(|| {
                Error::invalid(format!("unknown direction {word:?}"))
                    .with_help("the directions are n, ne, e, se, s, sw, w and nw, where n is ahead")
            })
        })
    }
}

fn ahead_of(rotation: Quat) -> Vec3 {
    (rotation * Vec3::NEG_Z).with_y(0.0).normalize_or(Vec3::NEG_Z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_direction_takes_in_45_degrees_whichever_way_one_faces() {
        let turned = |degrees: f32| {
            let (sine, cosine) = libm::sincosf(degrees.to_radians());
            Vec3::new(sine, 0.0, -cosine)
        };
        for facing in (0..360).step_by(7).map(|degrees| degrees as f32) {
            let (sine, cosine) = libm::sincosf(-facing.to_radians() / 2.0);
            let rotation = Quat::from_xyzw(0.0, sine, 0.0, cosine);
            for (compass, middle) in Compass::ALL.into_iter().zip((0..).step_by(45)) {
                let middle = facing + middle as f32;
                assert!(compass.direction(rotation).abs_diff_eq(turned(middle), 1e-5));
                for off in [-22.4, 0.0, 22.4] {
                    assert_eq!(
                        Compass::of(rotation, turned(middle + off) * 3.0 + Vec3::Y),
                        Some(compass)
                    );
                }
            }
        }
    }

    #[test]
    fn what_points_nowhere_has_no_direction() {
        for direction in [Vec3::ZERO, Vec3::Y, Vec3::NAN, Vec3::INFINITY] {
            assert_eq!(Compass::of(Quat::IDENTITY, direction), None);
        }
    }
}
