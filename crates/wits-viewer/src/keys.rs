//! The keyboard.

use kiss3d::egui::{Event, Key, Ui};
use wits::Vec2;

use crate::layers::Layer;
use crate::show::{Lock, Show};

/// What the help lists, by topic.
pub(crate) const HELP: [(&str, &[(&str, &str)]); 7] = [
    (
        "Time",
        &[
            ("Space", "Pause, or play"),
            ("Left, Right", "Step a tick; with Shift, a second"),
            ("Up, Down", "Faster, slower"),
            ("Home, End", "Go to the first or the last tick"),
            ("Enter", "Resume from the past, end your orders, or let the AI choose"),
            ("R", "Restart"),
        ],
    ),
    (
        "Camera",
        &[
            ("Drag, Q, E", "Turn"),
            ("W A S D", "Move; or drag with Shift or the middle button"),
            ("Wheel", "Zoom"),
            ("C", "Orbit, follow or first person"),
            ("F", "Go to the selected character"),
        ],
    ),
    (
        "Characters",
        &[
            ("Click", "Select"),
            ("[ and ]", "Select the one before, or the next"),
            ("T", "Take over, or hand back"),
            ("W A S D", "Walk the one that you drive"),
            ("Left button", "Attack toward the pointer; X does too"),
            ("Esc", "Hand back, or select nobody"),
        ],
    ),
    (
        "Duel",
        &[
            ("Left, right button", "A light or a heavy blow; X and Z do too"),
            ("Space, F, E", "Dodge, parry, block"),
            ("V, Q", "Jump, feint"),
            ("G, L", "Lock on to the next enemy, or to none"),
            ("Esc", "Pause"),
        ],
    ),
    (
        "Dogfight",
        &[
            ("Pointer, arrows", "Turn; Q and E roll"),
            ("W, S", "Full speed, or backward"),
            ("A D, R F", "Slide sideways, up or down"),
            ("Left, right button", "Guns, short-range missiles; X and Z do too"),
            ("V, G, Space", "A long-range missile, lightning, the clutch"),
            ("Esc", "Pause"),
        ],
    ),
    (
        "Sea",
        &[
            ("V", "Take or leave the helm or a cannon; mend; dig"),
            ("W S, A D, K", "At the helm: sail, rudder, anchor"),
            ("Left button, Z", "Sword or cannon, pistol"),
            ("B", "Bail, in the hold"),
            ("G", "Climb a ladder or a beach, or jump"),
        ],
    ),
    (
        "View",
        &[
            ("1 to 9, 0", "Switch a layer"),
            ("N", "Night or day"),
            ("P", "Hide the panels"),
            ("H", "This help"),
            ("M", "The menu"),
        ],
    ),
];

/// The keys for a game's buttons, from button 0. The left mouse button is also button 0.
pub(crate) const BUTTONS: [Key; 6] = [Key::X, Key::Z, Key::V, Key::B, Key::G, Key::K];

/// The same in a game with lock-on, each with what a hint calls it. The right mouse button is also button 1.
pub(crate) const FIGHTING: [(Key, &str); 7] = [
    (Key::X, "Left"),
    (Key::Z, "Right"),
    (Key::Space, "Space"),
    (Key::F, "F"),
    (Key::E, "E"),
    (Key::V, "V"),
    (Key::Q, "Q"),
];

/// The same in space.
pub(crate) const FLYING: [(Key, &str); 5] =
    [(Key::X, "Left"), (Key::Space, "Space"), (Key::Z, "Right"), (Key::V, "V"), (Key::G, "G")];

/// Gives whether the menu was asked for.
pub(crate) fn read(ui: &Ui, show: &mut Show, seconds: f32) -> bool {
    if show.panels.was_typing {
        return false;
    }
    let (mut wants_menu, was_fighting) = (false, show.is_fighting());
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Key { key: Key::M, pressed: true, repeat: false, .. } => wants_menu = true,
            Event::Key { key, pressed: true, repeat, modifiers, .. } if !modifiers.command => {
                let ticks =
                    if modifiers.shift { show.moment().rate.per_second().into() } else { 1 };
                match key {
                    Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
                        if was_fighting && show.moment().is_space() => {}
                    Key::ArrowLeft => show.step(-ticks),
                    Key::ArrowRight => show.step(ticks),
                    _ if repeat => {}
                    _ if was_fighting => press_in_fight(key, show),
                    _ => press(key, show),
                }
            }
            // kiss3d passes these on only as text.
            Event::Text(text) => match text.as_str() {
                "[" | "]" if was_fighting => show.shift_lock(text == "]"),
                "[" | "]" => show.select_next(text == "]"),
                "," | "." => show.step(if text == "." { 1 } else { -1 }),
                "?" => show.panels.is_help_open ^= true,
                _ => {
                    let layer = text
                        .parse::<usize>()
                        .ok()
                        .and_then(|number| Layer::ALL.get((number + 9) % 10));
                    layer
                        .into_iter()
                        .for_each(|&layer| show.layers.set(layer, !show.layers.is_on(layer)));
                }
            },
            _ => {}
        }
    }
    show.panels.is_starting = is_held(ui, Key::Space) && (show.panels.is_starting || !was_fighting);
    if !was_fighting {
        show.camera.turn(Vec2::X * axis(ui, Key::E, Key::Q) * 2.0 * seconds);
    }
    if show.driven().is_none() {
        show.camera.pan(stick(ui) * 0.8 * seconds);
    }
    wants_menu
}

fn press_in_fight(key: Key, show: &mut Show) {
    match key {
        Key::Escape => show.play_or_pause(),
        Key::G => show.shift_lock(true),
        Key::L => show.lock = if show.lock == Lock::Off { Lock::Nearest } else { Lock::Off },
        // It lies among the fighter's keys.
        Key::R => {}
        _ if FIGHTING.iter().any(|it| it.0 == key) => {}
        _ => press(key, show),
    }
}

fn press(key: Key, show: &mut Show) {
    match key {
        Key::Space => show.play_or_pause(),
        Key::ArrowUp => show.playback.change_speed(1),
        Key::ArrowDown => show.playback.change_speed(-1),
        Key::Home => show.go_to(0),
        Key::End => show.go_to(*show.reel.ticks().end()),
        Key::Enter => show.resume(),
        Key::R => show.restart(show.reel.title().1),
        Key::C => show.set_camera(show.camera.mode().next()),
        Key::F => show.look_at_selected(),
        Key::T => show.take_over_or_hand_back(),
        Key::N => show.night = Some(!show.is_night()),
        Key::P => show.panels.is_hidden ^= true,
        Key::H => show.panels.is_help_open ^= true,
        Key::Escape if show.panels.is_help_open => show.panels.is_help_open = false,
        Key::Escape if show.panels.order.is_some() => show.panels.order = None,
        Key::Escape if show.hand.as_ref().is_some_and(|it| it.picked > 0) => show.pick_offer(0),
        Key::Escape if show.driven().is_some() => show.hand_back(),
        Key::Escape => show.select(None),
        _ => {}
    }
}

/// Whether a key is down, or was within this frame.
pub(crate) fn is_held(ui: &Ui, key: Key) -> bool {
    !ui.ctx().egui_wants_keyboard_input()
        && ui.input(|input| input.key_down(key) || input.key_pressed(key))
}

/// Whether a key went down in this frame, and does not merely repeat.
pub(crate) fn was_struck(ui: &Ui, struck: Key) -> bool {
    let is_it = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == struck);
    ui.input(|input| input.events.iter().any(is_it))
}

/// Right and ahead.
pub(crate) fn stick(ui: &Ui) -> Vec2 {
    Vec2::new(axis(ui, Key::A, Key::D), axis(ui, Key::S, Key::W)).normalize_or_zero()
}

pub(crate) fn axis(ui: &Ui, less: Key, more: Key) -> f32 {
    f32::from(i8::from(is_held(ui, more)) - i8::from(is_held(ui, less)))
}
