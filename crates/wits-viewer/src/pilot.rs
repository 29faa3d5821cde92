//! Turns the keyboard and the mouse into the [`Controls`] of the character that is taken over.

use kiss3d::egui::{Key, Ui};
use wits::{AgentId, Controls, Vec2, Vec3};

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
    let ahead =
        lock.and_then(|(_, way)| way.try_normalize()).unwrap_or(show.camera.on_ground(Vec2::Y));
    let mut controls = Controls::moving(ahead * stick.y + ahead.cross(Vec3::Y) * stick.x);
    controls.target = lock.map(|(target, _)| target);
    let controls = with_buttons(
        ui,
        show,
        controls,
        &keys::FIGHTING,
        &[pointing.is_pressed, pointing.is_secondary],
    );
    if controls != held {
        show.give(Input::Drive(agent, controls));
    }
}

/// Both lists are from button 0.
fn with_buttons(
    ui: &Ui,
    show: &Show,
    controls: Controls,
    keys: &[(Key, &str)],
    clicks: &[bool],
) -> Controls {
    let held = keys.iter().enumerate().filter(|&(button, &(key, _))| {
        clicks.get(button) == Some(&true) || keys::is_held(ui, key) && !show.panels.is_starting
    });
    held.fold(controls, |controls, (button, _)| controls.pressing(button as u32))
}

/// `push` is the pointer from the middle of the scene, right and down, where 1 is a full stick.
pub(crate) fn fly(ui: &Ui, show: &mut Show, pointing: Pointing, push: Vec2) {
    /// The share of its top speed that a ship keeps with no key held.
    const CRUISE: f32 = 0.55;
    let Some((agent, held)) =
        show.driven().filter(|_| show.is_fighting() && show.playback.goal.is_none())
    else {
        return;
    };
    let axis = |less, more| keys::axis(ui, less, more);
    let ahead = Some(axis(Key::S, Key::W)).filter(|&it| it != 0.0).unwrap_or(CRUISE);
    // Fine near the middle, and in steps, so that a trembling mouse is no stream of inputs.
    let push = push.clamp_length_max(1.0);
    let push = (push * push.length().sqrt() * 64.0).round() / 64.0;
    let keyed =
        Vec2::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
    let push = if keyed == Vec2::ZERO { push } else { keyed };
    let controls = Controls::moving(
        Vec3::new(axis(Key::A, Key::D), axis(Key::F, Key::R), -ahead).clamp_length_max(1.0),
    )
    .turning(Vec3::new(-push.y, -push.x, axis(Key::E, Key::Q)));
    let controls = with_buttons(
        ui,
        show,
        controls,
        &keys::FLYING,
        &[pointing.is_pressed, false, pointing.is_secondary],
    );
    if controls != held {
        show.give(Input::Drive(agent, controls));
    }
}

/// At sea, one tap takes a station and the next leaves it. At the helm, the keys that walk steer.
pub(crate) fn sail(ui: &Ui, show: &mut Show, pointing: Pointing) {
    const USE: u32 = 2;
    let Some((agent, held)) = show.driven().filter(|_| show.playback.goal.is_none()) else {
        return;
    };
    let Some(me) = show.moment().actor(agent) else { return };
    let (here, aboard, key) =
        (me.pose.map_or(Vec3::ZERO, |it| it.position), me.aboard, keys::BUTTONS[USE as usize]);
    let station =
        me.stance.and_then(|it| it.ability).filter(|&it| held.is_pressed(USE) && it != "slash");
    show.panels.is_letting_go = keys::is_held(ui, key)
        && (show.panels.is_letting_go || station.is_some() && keys::was_struck(ui, key));

    let mut controls = match station.filter(|&it| it == "steering") {
        Some(_) => Controls::default().turning(Vec3::new(
            keys::axis(ui, Key::S, Key::W),
            keys::axis(ui, Key::D, Key::A),
            0.0,
        )),
        None => Controls::moving(show.camera.on_ground(keys::stick(ui))),
    };
    for (button, key) in (0..).zip(keys::BUTTONS) {
        let is_down = keys::is_held(ui, key) || button == 0 && pointing.is_pressed;
        if if button == USE {
            (is_down || station.is_some()) && !show.panels.is_letting_go
        } else {
            is_down
        } {
            controls = controls.pressing(button);
        }
    }
    if controls.is_pressed(0) || controls.is_pressed(1) {
        controls.target = pointing.agent.filter(|&other| other != agent && Some(other) != aboard);
        let middle = |other| {
            let actor = show.moment().actor(other)?;
            Some(actor.pose?.position + Vec3::Y * 0.5 * actor.figure?.size.y)
        };
        let far = here + show.camera.on_ground(Vec2::Y) * 200.0;
        let aim = controls
            .target
            .and_then(middle)
            .unwrap_or(pointing.ground.unwrap_or(far) + Vec3::Y * CHEST);
        controls = controls.aiming_at(aim).facing((aim - here).with_y(0.0));
    } else if show.camera.mode() == Mode::FirstPerson {
        controls = controls.facing(show.camera.on_ground(Vec2::Y));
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
    let ahead = show.camera.on_ground(Vec2::Y);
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
