//! The part of the window that shows the scene: what the pointer does there, and the picture.

use kiss3d::egui::{self, PointerButton, Response, Sense, Ui};
use wits::{Geometry, Vec2, Vec3};

use crate::camera::Mode;
use crate::layers::Board;
use crate::panels;
use crate::pilot::{self, Pointing};
use crate::render::Picture;
use crate::scene::{self, figure_of};
use crate::show::Show;

/// The radians that the camera turns for each point that the pointer is dragged.
const TURN: f32 = 0.006;

pub(crate) fn run(ui: &mut Ui, show: &mut Show, seconds: f32) -> Picture {
    let response = ui.interact(
        ui.available_rect_before_wrap(),
        egui::Id::new("scene"),
        Sense::CLICK | Sense::DRAG,
    );
    show.scene.ground.update(show.reel.moment());
    move_camera(ui, &response, show, seconds);

    let shot = show.shot(ui);
    let pointer =
        response.hover_pos().or(response.interact_pointer_pos()).map(|at| Vec2::new(at.x, at.y));
    let pointing = pointer.map_or(Pointing::default(), |pointer| {
        let way = shot.lens.ray(pointer);
        let is_down =
            response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        Pointing {
            agent: scene::agent_along(show.moment(), shot, way),
            ground: show.scene.ground.hit(shot.lens.eye, way),
            is_pressed: is_down || response.clicked(),
            is_secondary: response.secondary_clicked()
                || response.is_pointer_button_down_on()
                    && ui.input(|it| it.pointer.secondary_down()),
        }
    });
    if show.panels.order.is_some() {
        pointing
            .ground
            .filter(|_| response.clicked())
            .into_iter()
            .for_each(|at| panels::place_order(show, at));
    } else if show.played_team().is_some() {
        if response.clicked() {
            show.click_tile(pointing);
        } else if response.secondary_clicked() {
            show.pick_offer(0);
        }
    } else if show.driven().is_some() && show.moment().is_space() {
        let middle = response.rect.center();
        let push =
            pointer.map(|at| (at - Vec2::new(middle.x, middle.y)) / (0.4 * response.rect.height()));
        pilot::fly(ui, show, pointing, push.unwrap_or_default());
    } else if show.driven().is_some() && show.has_lock_on() {
        pilot::fight(ui, show, pointing);
    } else if show.driven().is_some() && show.moment().water().is_some() {
        pilot::sail(ui, show, pointing);
    } else if show.driven().is_some() {
        pilot::drive(ui, show, pointing);
    } else if response.clicked() {
        show.select(pointing.agent);
    }

    let mut picture = show.picture(ui);
    let mut board =
        Board::new(show.reel.moment(), &show.scene.ground, shot, show.selected(), pointing);
    if !show.is_at_arms() && !show.moment().is_space() {
        board.mark_choices(show.panels.order.is_some());
    }
    let tiles = board.tiles(show.hand.as_ref(), show.pointed_preview(pointing));
    let sketches = show.layers.draw(&mut board);
    picture.sketches.splice(..0, [tiles].into_iter().chain(sketches));
    panels::show_vitals(ui, &response, show, shot);
    panels::show_cockpit(ui, &response, show, shot);
    panels::show_plates(ui, &response, show, shot);
    panels::show_labels(ui, &response, &board, pointer);
    picture
}

fn move_camera(ui: &Ui, response: &Response, show: &mut Show, seconds: f32) {
    let (is_driving, drag) = (show.driven().is_some(), response.drag_delta());
    let is_left = response.dragged_by(PointerButton::Primary) && !is_driving;
    if response.dragged_by(PointerButton::Middle) && !is_driving
        || is_left && ui.input(|it| it.modifiers.shift)
    {
        show.camera.pan(Vec2::new(-drag.x, 1.4 * drag.y) * show.shot(ui).lens.pixel());
    } else if is_left
        || response.dragged_by(if show.is_fighting() {
            PointerButton::Middle
        } else {
            PointerButton::Secondary
        })
    {
        show.camera.turn(Vec2::new(-drag.x, drag.y) * TURN);
    }
    if response.contains_pointer() {
        show.camera.zoom((-0.012 * ui.input(|input| input.smooth_scroll_delta.y)).exp());
    }
    let locked = (is_driving && show.has_lock_on()).then(|| show.keep_lock()).flatten();
    let (moment, blend) = (show.reel.moment(), show.shot(ui).blend);
    let subject = show
        .selected_actor()
        .and_then(|it| Some((it.place(moment, blend)?, figure_of(it, moment)?.size.y)));
    let wall = |from: Vec3, to: Vec3| {
        let hits = [
            show.scene.ground.solids().cast_ray(from, to),
            scene::building_between(moment, from, to),
        ];
        hits.into_iter().flatten().reduce(f32::min)
    };
    let frame = show.selected_actor().and_then(|it| moment.actor(it.aboard?));
    let frame = frame.and_then(|it| Some((it.id, it.place(moment, blend)?)));
    show.camera.turn_with(frame);
    let locked = locked.and_then(|(agent, _)| moment.actor(agent)?.place(moment, blend));
    if let Some(((here, _), there)) =
        subject.zip(locked).filter(|_| show.camera.mode() == Mode::Follow)
    {
        show.camera.swing_behind((there.translation - here.translation).into(), seconds);
    }
    match subject.filter(|_| moment.is_space() && show.camera.mode() != Mode::Orbit) {
        Some((ship, size)) => show.camera.ride(ship, size, seconds),
        None => show.camera.update(subject, is_driving, wall, seconds),
    }
    let (middle, inner) = (
        ui.ctx().viewport_rect().center().x,
        response.rect.x_range().shrink(0.3 * response.rect.width()),
    );
    // A board or an arena is to be seen whole, and sights belong in the middle.
    let wanted = if moment.grid().is_some() || show.has_action() {
        response.rect.center().x
    } else {
        middle
    };
    show.camera.shift = wanted.max(inner.min).min(inner.max) - middle;
}
