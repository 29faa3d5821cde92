//! Turns the keyboard and the mouse into the [`Controls`] of the character that is taken over.

use kiss3d::egui::Ui;
use wits::{AgentId, Controls, Vec3};

use crate::camera::Mode;
use crate::keys;
use crate::reel::Input;
use crate::show::Show;

/// How far above a point of the ground the sights are, which is about a chest.
const CHEST: f32 = 1.2;

/// What is under the pointer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pointing {
    pub(crate) agent: Option<AgentId>,
    pub(crate) ground: Option<Vec3>,
    /// Whether the left button is down on the scene, or was within this frame.
    pub(crate) is_pressed: bool,
    /// The same for the right one.
    pub(crate) is_secondary: bool,
}

/// With a lock, ahead is toward the target, wherever the camera is.
pub(crate) fn fight(ui: &Ui, show: &mut Show, pointing: Pointing) {
    let Some((agent, held)) =
        show.driven().filter(|_| show.is_fighting() && show.playback.goal.is_none())
    else {
        return;
    };
    let (lock, stick) = (show.keep_lock(), keys::stick(ui));
    let ahead = lock
        .and_then(|(_, way)| way.try_normalize())
        .unwrap_or(show.camera.on_ground(wits::Vec2::Y));
    let mut controls = Controls::moving(ahead * stick.y + ahead.cross(Vec3::Y) * stick.x);
    controls.target = lock.map(|(target, _)| target);
    let by_mouse = [pointing.is_pressed, pointing.is_secondary];
    for (button, (key, _)) in (0..).zip(keys::FIGHTING) {
        let is_clicked = by_mouse.get(button as usize) == Some(&true);
        if is_clicked || keys::is_held(ui, key) && !show.panels.is_starting {
            controls = controls.pressing(button);
        }
    }
    if controls != held {
        show.give(Input::Drive(agent, controls));
    }
}

pub(crate) fn drive(ui: &Ui, show: &mut Show, pointing: Pointing) {
    let Some((agent, held)) = show.driven().filter(|_| show.playback.goal.is_none()) else {
        return;
    };
    let position_of = |agent| Some(show.moment().actor(agent)?.pose?.position);
    let mut controls = Controls::moving(show.camera.on_ground(keys::stick(ui)));
    for (button, key) in (0..).zip(keys::BUTTONS) {
        if keys::is_held(ui, key) || button == 0 && pointing.is_pressed {
            controls = controls.pressing(button);
        }
    }
    let ahead = show.camera.on_ground(wits::Vec2::Y);
    // The sights count only while a button is held, so that a moving mouse is no stream of inputs.
    if let Some(here) = position_of(agent).filter(|_| controls.buttons != 0) {
        controls.target = pointing.agent.filter(|&other| position_of(other) != Some(here));
        let is_character = |&other: &AgentId| {
            show.moment().actor(other).is_some_and(|it| show.moment().is_character(it))
        };
        let aim = controls.target.filter(is_character).and_then(position_of).or(pointing.ground);
        let aim = aim.unwrap_or(here + ahead * 100.0);
        controls = controls.aiming_at(aim + Vec3::Y * CHEST).facing((aim - here).with_y(0.0));
    } else if show.camera.mode() == Mode::FirstPerson {
        controls = controls.facing(ahead);
    }
    if controls != held {
        show.give(Input::Drive(agent, controls));
    }
}
