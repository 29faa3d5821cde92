//! Moves a show on by the clock. The game keeps its fixed tick, and the picture lies between two.

use std::time::{Duration, Instant};

use wits::Error;

use super::Show;
use crate::camera::Camera;
use crate::reel::{Input, Live, News, Reel};

pub(crate) const SPEEDS: [f32; 9] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// The most of a frame that is spent on ticks. Beyond that the game slows, and the window does not.
const BUDGET: Duration = Duration::from_millis(60);
/// The seconds for which a game runs on after it is over, before it is paused.
const AFTERMATH: f32 = 2.5;

pub(crate) struct Playback {
    pub(crate) is_paused: bool,
    pub(crate) speed: f32,
    /// The share of a tick that has passed since the last one.
    owed: f32,
    /// The tick that is being sought.
    pub(crate) goal: Option<u64>,
    /// The tick in which the game was first seen to be over.
    ended_at: Option<u64>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { is_paused: false, speed: 1.0, owed: 1.0, goal: None, ended_at: None }
    }
}

impl Playback {
    pub(super) fn blend(&self) -> f32 {
        self.owed.min(1.0)
    }

    pub(crate) fn change_speed(&mut self, steps: isize) {
        let at = SPEEDS.iter().position(|&speed| speed >= self.speed).unwrap_or(0);
        self.speed = SPEEDS[at.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
    }
}

impl Show {
    pub(crate) fn advance(&mut self, seconds: f32) {
        self.notice.take_if(|(_, left)| std::mem::replace(left, *left - seconds) < 0.0);
        self.take_up_news();
        let (playback, now) = (&mut self.playback, self.reel.moment().tick);
        let goal = playback.goal.unwrap_or_else(|| {
            let rate = self.reel.moment().rate.per_second() as f32;
            let owed = playback.owed
                + if playback.is_paused { 0.0 } else { seconds * playback.speed * rate };
            let ticks = (owed.ceil() - 1.0).max(0.0);
            playback.owed = owed - ticks;
            now.saturating_add(ticks as u64)
        });
        let arrived = if goal == now {
            Ok(true)
        } else {
            self.reel.seek(goal, Some(Instant::now() + BUDGET))
        };
        if playback.is_paused || self.reel.moment().tick < goal {
            playback.owed = 1.0;
        }
        match arrived {
            Ok(has_arrived) => drop(playback.goal.take_if(|_| has_arrived)),
            Err(error) => self.stop_at(error),
        }
        self.pause_at_end();
        self.reel.look_as(self.played_team().or(self.eyes));
        self.update_hand(seconds);
        if self.reel.live().is_some_and(Live::has_lost_its_driver) {
            self.give(Input::HandBack);
            self.tell(&self.last_words());
        }
    }

    /// What became of the selected character, who is gone.
    fn last_words(&self) -> String {
        let last = self.selected_actor().and_then(|actor| actor.happenings.back());
        let fate = last.map_or("gone".to_owned(), |last| crate::words::told(last, self.moment()));
        format!("{}: {fate}.", crate::words::capital(&self.selected_name().unwrap_or_default()))
    }

    fn stop_at(&mut self, error: Error) {
        (self.fault, self.playback.goal, self.playback.is_paused) = (Some(error), None, true);
    }

    fn pause_at_end(&mut self) {
        let (playback, moment) = (&mut self.playback, self.reel.moment());
        match self.reel.live() {
            None => playback.is_paused |= moment.tick >= *self.reel.ticks().end(),
            Some(live) if !live.session().is_over() => {
                (playback.ended_at, self.panels.has_seen_end) = (None, false)
            }
            Some(live) => {
                let seconds = if live.session().scenario().is_some() { 0.0 } else { AFTERMATH };
                let last = *playback.ended_at.get_or_insert(moment.tick);
                if moment.tick >= last.saturating_add(moment.rate.ticks_in(seconds)) {
                    (playback.is_paused, playback.ended_at) = (true, Some(u64::MAX));
                }
            }
        }
    }

    fn take_up_news(&mut self) {
        let live = match &mut self.reel {
            Reel::Live(live) => live,
            Reel::Recording(recording) => {
                recording.collect_marks(false);
                return self.warnings.extend(recording.new_warnings());
            }
        };
        let edited = match self.workshop.as_mut().and_then(|workshop| workshop.news()) {
            None => return,
            Some(News::Loaded((subject, warnings))) => {
                live.edit(subject).map(|goal| (goal, warnings))
            }
            Some(News::Broken(error)) => Err(error),
            Some(News::Refused(error, _)) => {
                self.panels.forget_dials();
                return self.tell(&crate::words::refusal(&error));
            }
        };
        match edited {
            Ok((goal, warnings)) => {
                (self.fault, self.warnings) = (None, warnings);
                self.playback.goal = self.playback.goal.or(goal);
                self.panels.forget_dials();
                self.tell(match goal {
                    None => "Applied.",
                    Some(_) => {
                        "Applied. That changes how it begins, so it is played again up to here."
                    }
                });
            }
            Err(error) => (self.fault, self.notice) = (Some(error), None),
        }
    }

    /// Pauses, and goes to a tick.
    pub(crate) fn go_to(&mut self, tick: u64) {
        (self.playback.is_paused, self.playback.goal) = (true, Some(tick));
    }

    pub(crate) fn step(&mut self, ticks: i64) {
        self.reel.live_mut().filter(|_| ticks > 0).into_iter().for_each(Live::end_prompt);
        self.go_to(self.playback.goal.unwrap_or(self.moment().tick).saturating_add_signed(ticks));
    }

    pub(crate) fn play_or_pause(&mut self) {
        self.playback.is_paused ^= true;
        if self.reel.live().is_none() && self.moment().tick >= *self.reel.ticks().end() {
            self.playback.goal = Some(0);
        }
    }

    /// Goes on from the past, or from a wait for orders.
    pub(crate) fn resume(&mut self) {
        let Some(live) = self.reel.live_mut().filter(|_| self.playback.goal.is_none()) else {
            return;
        };
        if !live.is_in_the_past() {
            live.end_prompt();
        }
        self.playback.is_paused = false;
        let driven = live.resume().map(|()| live.driven());
        match driven {
            Ok(Some((agent, _))) => self.selected = Some((agent, self.moment().name(agent))),
            Ok(None) => {}
            Err(error) => self.stop_at(error),
        }
    }

    pub(crate) fn undo_order(&mut self) {
        match self.reel.live_mut().map_or(Ok(None), Live::undo_order) {
            Ok(goal) => self.playback.goal = goal,
            Err(error) => self.stop_at(error),
        }
    }

    pub(crate) fn restart(&mut self, seed: u64) {
        let played = self.has_played.filter(|_| self.has_action());
        let Some(old) = self.reel.live_mut() else { return self.playback.goal = Some(0) };
        let is_commanded = old.is_commanded();
        match Live::start(old.subject().clone(), seed) {
            Ok(live) => *old = live,
            Err(error) => return self.stop_at(error),
        }
        self.playback = Playback { speed: self.playback.speed, ..Playback::default() };
        self.select(None);
        self.scene.ground.update(self.reel.moment());
        self.camera = Camera::over(self.reel.moment(), &self.scene.ground);
        self.panels.seed = None;
        if is_commanded {
            self.give(Input::Command(true));
        }
        self.follow_first_ship();
        played.into_iter().for_each(|agent| self.step_into(agent));
    }

    /// Behind the menu. A show that was not asked for plays, and the camera circles it.
    pub(crate) fn idle(&mut self, seconds: f32, is_backdrop: bool) {
        if is_backdrop {
            self.advance(seconds);
            self.camera.turn(wits::Vec2::new(0.05 * seconds, 0.0));
            if self.playback.is_paused {
                self.restart(self.reel.title().1 + 1);
            }
        }
    }

    /// For a screenshot.
    pub(crate) fn hold_still(&mut self) {
        self.playback.is_paused = true;
        if let Reel::Recording(recording) = &mut self.reel {
            recording.collect_marks(true);
        }
    }
}
