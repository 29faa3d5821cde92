//! Runs the frames of one show at a time, and opens another from the menu.

use std::path::{Path, PathBuf};
use std::time::Instant;

use kiss3d::egui;
use wits::Error;

use crate::flags::Flags;
use crate::panels::{self, Menu};
use crate::render::Picture;
use crate::screen::Screen;
use crate::show::{Program, Show};
use crate::{keys, stagehand};

/// A frame that took longer moves the game on by only so many seconds.
const LONGEST_FRAME: f32 = 0.5;

pub(crate) struct App {
    show: Show,
    menu: Menu,
    /// What the command line gave for a game, until one is picked from the menu.
    pending: Option<Program>,
    last_frame: Instant,
}

impl App {
    pub(crate) fn new(flags: &Flags) -> Result<Self, Error> {
        let mut menu = Menu::new(flags.seed.unwrap_or(0));
        let program = Program::of(flags);
        let is_menu = flags.name.is_none() && flags.tick.is_none() && flags.select.is_none();
        let (show, pending) = match is_menu {
            true => (Show::behind_menu()?, Some(program)),
            false => (Show::as_flagged(&program, flags)?, None),
        };
        (menu.is_open, menu.can_close) = (is_menu, !is_menu);
        Ok(Self { show, menu, pending, last_frame: Instant::now() })
    }

    /// Gives whether the window is still open.
    pub(crate) fn frame(&mut self, screen: &mut Screen) -> bool {
        let seconds =
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        screen.dropped_file().into_iter().for_each(|path| self.open(path));
        let is_open = screen.frame(|ui| self.run(ui, seconds.min(LONGEST_FRAME)));
        screen.set_title(if self.menu.is_open { "Wits".to_owned() } else { self.show.title() });
        is_open
    }

    pub(crate) fn screenshot(&mut self, screen: &mut Screen, path: &Path) -> Result<(), Error> {
        /// egui lays some things out by their size in the frame before.
        const FRAMES: usize = 4;
        self.show.hold_still();
        for _ in 0..FRAMES {
            screen.frame(|ui| {
                ui.ctx().all_styles_mut(|style| style.animation_time = 0.0);
                self.run(ui, 0.0)
            });
        }
        screen.save(path)
    }

    pub(crate) fn warnings(&self) -> &[String] {
        &self.show.warnings
    }

    /// The flags that give the values which sliders have set.
    pub(crate) fn tuned(&self) -> Option<String> {
        self.show.tuned()
    }

    fn run(&mut self, ui: &mut egui::Ui, seconds: f32) -> Picture {
        if self.menu.is_open {
            self.show.idle(seconds, !self.menu.can_close);
            self.menu.show(ui).into_iter().for_each(|name| self.open(name));
            return self.show.picture(ui);
        }
        let is_asked = keys::read(ui, &mut self.show, seconds);
        self.show.advance(seconds);
        if is_asked | panels::show(ui, &mut self.show) {
            self.menu = Menu::new(self.show.reel.title().1);
            (self.menu.is_open, self.menu.can_close) = (true, true);
        }
        self.show.panels.was_typing = ui.ctx().egui_wants_keyboard_input();
        stagehand::run(ui, &mut self.show, seconds)
    }

    fn open(&mut self, name: PathBuf) {
        let program = self.pending.clone().unwrap_or_default();
        let is_played = program.is_commanded;
        match Show::open(&Program { name, seed: self.menu.seed, ..program }) {
            Ok(mut show) => {
                show.follow_first_ship();
                show.hero().filter(|_| is_played).into_iter().for_each(|it| show.step_into(it));
                (self.show, self.pending) = (show, None);
                (self.menu.is_open, self.menu.can_close, self.menu.error) = (false, true, None);
            }
            Err(error) => (self.menu.is_open, self.menu.error) = (true, Some(error)),
        }
    }
}
