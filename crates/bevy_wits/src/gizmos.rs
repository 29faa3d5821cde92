//! Debug lines as Bevy's gizmos.

use bevy_app::{App, Plugin, Update};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::Reflect;

use crate::{Ai, DebugLine};

/// Lines lie so far above the ground, which would hide them otherwise.
const LIFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);

/// Draws navmeshes, routes and what agents see. Add it after Bevy's `GizmoPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct WitsGizmosPlugin;

/// Which lines are drawn, in Bevy's `GizmoConfigStore`. By default, all.
#[derive(Clone, Debug, GizmoConfigGroup, Reflect)]
#[non_exhaustive]
pub struct AiGizmos {
    /// The edges of navmeshes.
    pub borders: bool,
    /// Each agent's way.
    pub routes: bool,
    /// Whom each agent sees and remembers.
    pub senses: bool,
}

impl Default for AiGizmos {
    fn default() -> Self {
        Self { borders: true, routes: true, senses: true }
    }
}

impl Plugin for WitsGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<AiGizmos>().add_systems(Update, draw);
    }
}

fn draw(ai: Res<Ai>, mut gizmos: Gizmos<AiGizmos>) {
    let AiGizmos { borders, routes, senses } = *gizmos.config_ext;
    let sorts = [
        (DebugLine::Border, borders),
        (DebugLine::Route, routes),
        (DebugLine::Sight, senses),
        (DebugLine::Memory, senses),
    ];
    let wanted: Vec<_> =
        sorts.into_iter().filter(|it| it.1 && gizmos.config.enabled).map(|it| it.0).collect();
    ai.debug_lines(&wanted, |sort, [from, to]| {
        let color = match sort {
            DebugLine::Border => Color::srgb(0.2, 0.7, 0.9),
            DebugLine::Route => Color::srgb(1.0, 0.8, 0.2),
            DebugLine::Sight => Color::srgb(1.0, 0.25, 0.2),
            DebugLine::Memory => Color::srgb(0.6, 0.4, 0.7),
        };
        gizmos.line(from + LIFT, to + LIFT, color);
    });
}
