//! Opens a show, and sets it up as the command line asks.

use std::path::PathBuf;

use wits::{AgentId, Error, Name};
use wits_games::{Session, Source};

use super::{Playback, Show};
use crate::camera::Camera;
use crate::flags::Flags;
use crate::reel::{Input, Live, Overrides, Recording, Reel, Workshop};
use crate::scene::Scene;

/// A scenario that does not end is run for at most so many seconds to reach a tick.
const LONGEST_RUN: f32 = 86_400.0;

/// What to show.
#[derive(Clone, Default)]
pub(crate) struct Program {
    pub(crate) name: PathBuf,
    pub(crate) seed: u64,
    pub(crate) overrides: Overrides,
    pub(crate) assets: Option<PathBuf>,
    pub(crate) is_commanded: bool,
}

impl Program {
    pub(crate) fn of(flags: &Flags) -> Self {
        Self {
            name: flags.name.clone().unwrap_or_else(|| "siege".into()),
            seed: flags.seed.unwrap_or(0),
            overrides: flags.set.clone(),
            assets: flags.assets.clone(),
            is_commanded: flags.play,
        }
    }
}

impl Show {
    pub(crate) fn open(program: &Program) -> Result<Self, Error> {
        let (reel, workshop, warnings) = if Reel::is_recording(&program.name) {
            (Reel::Recording(Box::new(Recording::open(&program.name)?)), None, Vec::new())
        } else {
            let source = Source::new(&program.name, program.assets.clone());
            let (workshop, (subject, warnings)) =
                Workshop::open(source, program.overrides.clone())?;
            let mut live = Live::start(subject, program.seed)?;
            if program.is_commanded {
                live.give(Input::Command(true))?;
            }
            (Reel::Live(Box::new(live)), Some(workshop), warnings)
        };
        let mut scene = Scene::new();
        scene.ground.update(reel.moment());
        let camera = Camera::over(reel.moment(), &scene.ground);
        let (layers, panels, selected, night, fault, notice) = Default::default();
        let playback = Playback::default();
        Ok(Self {
            reel,
            workshop,
            playback,
            scene,
            camera,
            layers,
            panels,
            selected,
            eyes: None,
            hand: None,
            lock: Default::default(),
            has_played: None,
            night,
            fault,
            warnings,
            notice,
        })
    }

    /// A siege that is under way.
    pub(crate) fn behind_menu() -> Result<Self, Error> {
        let mut show = Self::open(&Program { name: "siege".into(), ..Program::default() })?;
        show.reel.seek(600, None)?;
        show.camera.set_view(wits::Vec3::new(
            show.moment().bearing().to_degrees() - 30.0,
            17.0,
            70.0,
        ));
        Ok(show)
    }

    pub(crate) fn as_flagged(program: &Program, flags: &Flags) -> Result<Self, Error> {
        let given = [("--seed", flags.seed.is_some()), ("--set", !flags.set.is_empty())];
        let given =
            given.into_iter().chain([("--assets", flags.assets.is_some()), ("--play", flags.play)]);
        if let Some((flag, _)) =
            given.into_iter().find(|it| it.1 && Reel::is_recording(&program.name))
        {
            return Err(Error::invalid(format!(
                "{flag} is for a game, and a recording cannot be changed"
            )));
        }
        let mut show = Self::open(program)?;
        // Before the first tick, nobody has sensed or thought.
        let first = (flags.screenshot.is_some() || flags.select.is_some())
            .then(|| *show.reel.ticks().start().max(&1));
        if let Some(tick) = flags.tick.or(first) {
            show.go_to_start(tick, flags.tick.is_some())?;
        }
        show.scene.ground.update(show.reel.moment());
        if let Some(name) = &flags.select {
            show.select(Some(show.find(name)?));
            show.look_at_selected();
            show.panels.tab = flags.tab;
        }
        show.camera.set_mode(flags.camera);
        if flags.select.is_none() && flags.look_at.is_none() && flags.view.is_none() {
            show.follow_first_ship();
        }
        if let Some(hero) = show.hero().filter(|_| flags.play) {
            show.step_into(show.selected().unwrap_or(hero));
        }
        flags.look_at.into_iter().for_each(|point| show.camera.look_at(point));
        flags.view.into_iter().for_each(|view| show.camera.set_view(view));
        show.camera.settle();
        flags.layers.iter().for_each(|&layer| show.layers.set(layer, true));
        (show.panels.drawer, show.panels.is_hidden) = (flags.drawer, flags.no_panels);
        show.night = flags.night.then_some(true);
        if let Some(team) = &flags.fog {
            let teams = || show.moment().fogs.keys().copied();
            let unknown =
                || Error::unknown("team with a fog of war", team, teams().map(Name::as_str));
            show.eyes = Some(teams().find(|it| it.as_str() == team).ok_or_else(unknown)?);
        }
        Ok(show)
    }

    fn go_to_start(&mut self, tick: u64, is_asked: bool) -> Result<(), Error> {
        self.playback.is_paused = is_asked;
        let (rate, ticks) = (self.moment().rate, self.reel.ticks());
        let beyond = |last: u64, what: &str| {
            Error::invalid(format!("there is no tick {tick}: {what} {last}"))
        };
        match &mut self.reel {
            Reel::Recording(_) if tick > *ticks.end() => {
                return Err(beyond(*ticks.end(), "the recording ends at tick"));
            }
            Reel::Recording(_) if tick < *ticks.start() => {
                return Err(beyond(*ticks.start(), "the recording starts at tick"));
            }
            Reel::Live(_) if tick > rate.ticks_in(LONGEST_RUN) => {
                return Err(beyond(
                    rate.ticks_in(LONGEST_RUN),
                    "the viewer runs at most a day ahead, to tick",
                ));
            }
            _ => {}
        }
        let mut ended_at = None;
        while self.moment().tick < tick {
            let next = if self.reel.live().is_some() { self.moment().tick + 1 } else { tick };
            if let Some(live) = self.reel.live_mut() {
                if live.prompt().is_some() && !is_asked {
                    break;
                }
                live.end_prompt();
                // A scenario may be watched on, and a game for long enough to see the dust settle.
                if matches!(live.session(), Session::Game(game) if game.outcome().is_some()) {
                    let end = *ended_at.get_or_insert(next - 1);
                    if tick > end + rate.ticks_in(crate::reel::LINGER) {
                        return Err(beyond(end, "the game is over at tick"));
                    }
                }
            }
            self.reel.seek(next, None)?;
        }
        Ok(())
    }

    /// By name, or else by id.
    fn find(&self, wanted: &str) -> Result<AgentId, Error> {
        let cast = self.moment().actors().filter(|actor| !actor.is_scenery());
        let names: Vec<(AgentId, String)> = cast.map(|actor| (actor.id, actor.name())).collect();
        let by_id = || names.iter().find(|(id, _)| wanted.parse() == Ok(id.to_bits()));
        names.iter().find(|(_, name)| name == wanted).or_else(by_id).map(|(id, _)| *id).ok_or_else(
            || {
                let unknown = Error::unknown(
                    "character",
                    wanted,
                    names.iter().map(|(_, name)| name.as_str()),
                );
                let error = Error::invalid(format!(
                    "nobody is named {wanted:?} at tick {}",
                    self.moment().tick
                ));
                error.with_help(unknown.help().unwrap_or("the Cast tab lists them: --drawer cast"))
            },
        )
    }

    pub(crate) fn look_at_selected(&mut self) {
        let place = self.selected_actor().and_then(|actor| actor.place(self.moment(), 1.0));
        let ship =
            self.selected_actor().and_then(|it| it.figure).filter(|_| self.moment().is_space());
        let size = ship.map_or(0.0, |it| it.size.x);
        place.into_iter().for_each(|place| self.camera.approach(place.translation.into(), size));
    }
}
