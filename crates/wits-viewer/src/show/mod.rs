//! One game or recording as it is being watched: the reel, and all that the person has chosen.

mod fight;
mod hand;
mod opening;
mod playback;

use kiss3d::egui;
use wits::glam::Vec2;
use wits::{AgentId, Controls, Error, Name};

pub(crate) use self::fight::Lock;
pub(crate) use self::hand::Hand;
pub(crate) use self::opening::Program;
pub(crate) use self::playback::{Playback, SPEEDS};
use crate::camera::{Camera, Mode};
use crate::layers::Layers;
use crate::panels::Panels;
use crate::reel::{Actor, Input, Moment, Reel, Workshop};
use crate::render::Picture;
use crate::scene::{Scene, Shot};

/// The seconds for which a notice stays.
const NOTICE_SECONDS: f32 = 4.0;

pub(crate) struct Show {
    pub(crate) reel: Reel,
    /// A recording has none.
    pub(crate) workshop: Option<Workshop>,
    pub(crate) playback: Playback,
    pub(crate) scene: Scene,
    pub(crate) camera: Camera,
    pub(crate) layers: Layers,
    pub(crate) panels: Panels,
    /// With its name, which the moment forgets once it is gone.
    selected: Option<(AgentId, String)>,
    /// The team whose fog of war is shown, while nobody is commanded.
    pub(crate) eyes: Option<Name>,
    /// `None` unless the game waits for an order that is given by pointing.
    pub(crate) hand: Option<Hand>,
    pub(crate) lock: Lock,
    /// Whom the person took over last, unless that was handed back. It is theirs again after a restart.
    has_played: Option<AgentId>,
    /// `None` leaves it to the game.
    pub(crate) night: Option<bool>,
    /// What is wrong with the edited assets, or what stopped the game.
    pub(crate) fault: Option<Error>,
    pub(crate) warnings: Vec<String>,
    /// With the seconds that it has left.
    pub(crate) notice: Option<(String, f32)>,
}

impl Show {
    pub(crate) fn moment(&self) -> &Moment {
        self.reel.moment()
    }

    pub(crate) fn selected(&self) -> Option<AgentId> {
        self.selected.as_ref().map(|(agent, _)| *agent)
    }

    pub(crate) fn selected_name(&self) -> Option<String> {
        self.selected_actor().map(Actor::name).or_else(|| Some(self.selected.clone()?.1))
    }

    pub(crate) fn selected_actor(&self) -> Option<&Actor> {
        self.moment().remembered(self.selected()?)
    }

    pub(crate) fn select(&mut self, agent: Option<AgentId>) {
        if agent != self.selected() {
            self.hand_back();
            self.selected = agent.map(|agent| (agent, self.moment().name(agent)));
        }
        if agent.is_none() {
            self.camera.set_mode(Mode::Orbit);
        }
    }

    /// The next or the one before of those who have a mind or a body.
    pub(crate) fn select_next(&mut self, is_forward: bool) {
        let cast = self.moment().actors().filter(|actor| self.moment().is_character(actor));
        let mut ids: Vec<AgentId> = cast.map(|actor| actor.id).collect();
        if !is_forward {
            ids.reverse();
        }
        let after = ids.iter().position(|&id| Some(id) == self.selected()).map_or(0, |at| at + 1);
        self.select(ids.get(after).or(ids.first()).copied());
    }

    pub(crate) fn set_camera(&mut self, mode: Mode) {
        if mode != Mode::Orbit && self.selected().is_none() {
            self.select_next(true);
        }
        self.camera.set_mode(if self.selected().is_some() { mode } else { Mode::Orbit });
    }

    /// Whom the person drives now. In the past, that is only replayed.
    pub(crate) fn driven(&self) -> Option<(AgentId, Controls)> {
        self.reel.live().filter(|live| !live.is_in_the_past())?.driven()
    }

    pub(crate) fn can_take_over(&self) -> bool {
        let actor = self.selected().and_then(|agent| self.moment().actor(agent));
        self.reel.live().is_some()
            && self.moment().grid().is_none()
            && actor.is_some_and(|it| it.pose.is_some() && self.moment().is_character(it))
    }

    pub(crate) fn take_over_or_hand_back(&mut self) {
        match (self.driven(), self.selected()) {
            _ if self.reel.live().is_none() => {
                self.tell("Nobody can be taken over in a recording.")
            }
            (Some(_), _) => self.hand_back(),
            (None, None) => self.tell("Click a character first."),
            (None, Some(agent)) => {
                if self.give(Input::Drive(agent, Controls::default())) {
                    (self.playback.is_paused, self.has_played) = (false, Some(agent));
                    if self.camera.mode() == Mode::Orbit {
                        self.camera.set_mode(Mode::Follow);
                    }
                    if self.has_lock_on() {
                        self.camera.close_in();
                    }
                }
            }
        }
    }

    pub(crate) fn hand_back(&mut self) {
        if self.driven().is_some() {
            self.give(Input::HandBack);
            self.has_played = None;
        }
    }

    /// Gives whether the game took it, and tells its answer.
    pub(crate) fn give(&mut self, input: Input) -> bool {
        let Some(answer) = self.reel.live_mut().map(|live| live.give(input)) else { return false };
        match &answer {
            Ok(answer) if answer.is_empty() => {}
            Ok(answer) => self.tell(answer),
            Err(error) => self.tell(&crate::words::refusal(error)),
        }
        answer.is_ok()
    }

    pub(crate) fn tell(&mut self, text: &str) {
        self.notice = Some((text.to_owned(), NOTICE_SECONDS));
    }

    /// The side that the person commands, if it has a fog of war.
    pub(crate) fn played_team(&self) -> Option<Name> {
        let side = self.reel.live().filter(|live| live.is_commanded())?.game()?.side()?;
        self.moment().fogs.keys().copied().find(|team| *team == side)
    }

    pub(crate) fn is_night(&self) -> bool {
        self.night.unwrap_or_else(|| self.moment().stage().is_some_and(|stage| stage.is_night))
    }

    pub(crate) fn shot(&self, ui: &egui::Ui) -> Shot {
        let size = ui.ctx().viewport_rect().size();
        Shot {
            lens: self.camera.lens(Vec2::new(size.x, size.y).max(Vec2::ONE)),
            blend: self.playback.blend(),
            is_night: self.is_night(),
            subject: self.selected(),
            viewer: self.selected().filter(|_| self.camera.mode() == Mode::FirstPerson),
        }
    }

    /// The scene alone.
    pub(crate) fn picture(&mut self, ui: &egui::Ui) -> Picture {
        let shot = self.shot(ui);
        self.scene.ground.update(self.reel.moment());
        self.scene.picture(self.reel.moment(), shot)
    }

    pub(crate) fn title(&self) -> String {
        let ((name, seed), tick) = (self.reel.title(), self.moment().tick);
        let state = if self.playback.is_paused { "paused" } else { "playing" };
        let state = if self.hand.is_some() { "your turn" } else { state };
        let verb = if self.driven().is_some() { "driving" } else { "selected" };
        let selected =
            self.selected_name().map(|name| format!(", {verb} {name}")).unwrap_or_default();
        let fault = if self.fault.is_some() { ", error" } else { "" };
        format!("{name}, seed {seed}, tick {tick}, {state}{selected}{fault} - Wits")
    }

    pub(crate) fn tuned(&self) -> Option<String> {
        let flags = self.workshop.as_ref()?.overrides().iter();
        let flags: Vec<String> = flags.map(|(key, value)| format!("--set {key}={value}")).collect();
        (!flags.is_empty()).then(|| flags.join(" "))
    }
}
