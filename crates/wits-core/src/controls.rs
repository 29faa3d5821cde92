use serde::{Deserialize, Serialize};

use crate::{AgentId, Error, Vec3};

/// What a player's devices, or an AI, ask of a character. The default asks for nothing.
///
/// ```
/// use wits_core::{Controls, Vec3};
///
/// const ATTACK: u32 = 0;
/// let charge = Controls::moving(Vec3::NEG_Z).pressing(ATTACK).aiming_at(Vec3::new(0.0, 1.0, -9.0));
/// assert!(charge.is_pressed(ATTACK) && !charge.is_pressed(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Controls {
    /// The stick: in world space for a walker, and in its own axes for a craft, where -Z is ahead. A
    /// length of 1 or more asks for the top speed.
    pub movement: Vec3,
    /// A craft's joystick, each from -1 to 1: nose up, nose left, and roll left.
    #[serde(skip_serializing_if = "is_centered")]
    pub turn: Vec3,
    /// The direction to turn toward. With `None`, a character faces the way that it moves.
    pub facing: Option<Vec3>,
    /// The point under the sights.
    pub aim: Option<Vec3>,
    /// Whom it has locked on to.
    pub target: Option<AgentId>,
    /// Bit N is set while button N is held. A game says what each one does.
    pub buttons: u32,
}

fn is_centered(stick: &Vec3) -> bool {
    *stick == Vec3::ZERO
}

impl Controls {
    /// The stick pushed this way, and nothing else.
    pub fn moving(movement: Vec3) -> Self {
        Self { movement, ..Self::default() }
    }

    /// With a direction to face.
    #[must_use]
    pub fn facing(self, direction: Vec3) -> Self {
        Self { facing: direction.try_normalize(), ..self }
    }

    /// With a craft's joystick pushed.
    #[must_use]
    pub fn turning(self, turn: Vec3) -> Self {
        Self { turn, ..self }
    }

    /// With a point to aim at.
    #[must_use]
    pub fn aiming_at(self, point: Vec3) -> Self {
        Self { aim: Some(point), ..self }
    }

    /// With a target.
    #[must_use]
    pub fn locked_on(self, target: AgentId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// With one more of the buttons 0 to 31 held.
    #[must_use]
    pub fn pressing(self, button: u32) -> Self {
        Self { buttons: self.buttons | 1u32.checked_shl(button).unwrap_or(0), ..self }
    }

    /// Whether a button is held.
    pub fn is_pressed(&self, button: u32) -> bool {
        self.buttons.checked_shr(button).is_some_and(|bits| bits & 1 != 0)
    }

    /// Refuses a number that is not finite.
    pub fn check(&self) -> Result<(), Error> {
        let parts = [
            ("movement", Some(self.movement)),
            ("turn", Some(self.turn)),
            ("facing", self.facing),
            ("aim", self.aim),
        ];
        match parts.iter().find(|(_, vector)| vector.is_some_and(|it| !it.is_finite())) {
            Some((name, _)) => Err(Error::invalid(format!("the controls' {name} is not finite"))),
            None => Ok(()),
        }
    }
}
