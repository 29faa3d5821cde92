//! How a fighter holds itself in each part of an ability. What is coming shows early in the wind-up.

use wits::glam::Vec3;

/// In radians, and meters for the crouch.
#[derive(Clone, Copy)]
pub(super) struct Posture {
    /// The weapon arm's rise from hanging, its turn to the left, and the bend of the wrist.
    pub(super) arm: Vec3,
    /// The trunk's turn to the left, its lean backward, and how low it is.
    pub(super) trunk: Vec3,
    /// How far the other arm is raised, from 0 to 1.
    pub(super) guard: f32,
}

const fn posture([rise, turn, wrist, twist, lean, crouch, guard]: [f32; 7]) -> Posture {
    Posture { arm: Vec3::new(rise, turn, wrist), trunk: Vec3::new(twist, lean, crouch), guard }
}

const READY: Posture = posture([0.65, -0.1, 0.15, -0.15, -0.05, 0.05, 0.35]);
const REELING: Posture = posture([0.9, -1.3, 0.2, -0.3, 0.5, 0.12, 0.0]);
const GUARD: [f32; 7] = [1.1, 0.9, 0.1, -0.25, -0.15, 0.14, 1.0];
const DUCK: [f32; 7] = [0.3, -0.6, 0.2, 0.0, -0.35, 0.3, 0.6];
const TUCK: [f32; 7] = [1.1, -0.9, 0.2, 0.0, -0.2, 0.2, 0.5];

/// Each look's posture at the end of the wind-up, and at the end of the active phase.
const LOOKS: [(&str, [[f32; 7]; 2]); 9] = [
    (
        "slash",
        [[1.85, -1.6, -0.6, -0.75, 0.1, 0.08, 0.3], [1.35, 0.9, -1.3, 0.6, -0.25, 0.16, 0.0]],
    ),
    (
        "backslash",
        [[1.9, 1.4, -0.5, 0.8, 0.05, 0.08, 0.0], [1.35, -1.0, -1.3, -0.55, -0.25, 0.16, 0.2]],
    ),
    (
        "thrust",
        [[-0.6, 0.6, 0.7, -0.85, 0.15, 0.14, 0.5], [1.6, -0.4, -1.45, 0.5, -0.35, 0.22, 0.0]],
    ),
    (
        "overhead",
        [[3.2, 0.0, -0.4, -0.25, 0.3, 0.0, 0.2], [1.35, 0.0, -1.25, 0.2, -0.5, 0.25, 0.0]],
    ),
    ("sweep", [[1.2, -1.7, -1.3, -1.0, -0.1, 0.3, 0.0], [1.2, 1.2, -1.3, 1.1, -0.3, 0.36, 0.0]]),
    ("parry", [[1.3, 0.8, 0.2, 0.4, 0.0, 0.1, 0.1], [1.6, -0.7, -0.2, -0.2, 0.12, 0.1, 0.1]]),
    ("block", [GUARD, GUARD]),
    ("dodge", [DUCK, DUCK]),
    ("jump", [DUCK, TUCK]),
];

impl Posture {
    /// `share` is how much of the phase is over. A strike of an unknown look is a slash.
    pub(super) fn of(looks: &str, is_strike: bool, phase: &str, share: f32) -> Self {
        let known =
            LOOKS.iter().find(|(name, _)| *name == looks).or(is_strike.then_some(&LOOKS[0]));
        let [cocked, spent] = known.map_or([READY; 2], |(_, ends)| ends.map(posture));
        let early = |share: f32| 1.0 - (1.0 - share.clamp(0.0, 1.0)).powi(3);
        match phase {
            "wind_up" => READY.toward(cocked, early(share)),
            "active" => cocked.toward(spent, share),
            "recovery" => spent.toward(READY, ((share - 0.4) / 0.6).clamp(0.0, 1.0)),
            "staggered" => READY.toward(REELING, early(share * 5.0).min(early(3.0 - 3.0 * share))),
            _ => READY,
        }
    }

    fn toward(self, other: Self, share: f32) -> Self {
        let guard = self.guard + (other.guard - self.guard) * share;
        Self {
            arm: self.arm.lerp(other.arm, share),
            trunk: self.trunk.lerp(other.trunk, share),
            guard,
        }
    }
}
