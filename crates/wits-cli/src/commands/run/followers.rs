//! All that the flags ask to follow a run, tick by tick.

use indicatif::ProgressBar;
use wits::Error;

use super::Flags;
use super::play::Player;
use super::record::Recorder;
use super::story::Story;
use super::tale::Teller;
use super::trails::Trails;
use super::verify::Verifier;
use super::watch::Watch;
use crate::failure::{Failure, warn};
use crate::lines::Lines;
use crate::progress;
use crate::runs::{Session, Subject, Verified, Watcher};
use crate::wording::count;

pub(super) struct Followers<'a> {
    log: Option<Lines>,
    recorder: Option<Recorder>,
    verifier: Option<Verifier<'a>>,
    bar: Option<ProgressBar>,
    /// These three are for scenarios.
    watch: Option<Watch>,
    pub(super) trails: Option<Trails>,
    pub(super) story: Option<Story>,
    pub(super) player: Option<Player<'a>>,
}

impl<'a> Followers<'a> {
    pub(super) fn new(
        flags: &'a Flags,
        json: bool,
        teller: Teller<'a>,
        subject: &'a Subject,
        session: &mut Session,
    ) -> Result<Self, Failure> {
        if let Session::Game(game) = session {
            if flags.play && game.side().is_none() {
                let error = Error::invalid("this game takes no typed orders");
                return Err(error
                    .with_help("play it in the window: wits-viewer GAME --play")
                    .into());
            }
            game.set_played(flags.play);
        }
        let recorder = flags.record.as_ref();
        let recorder =
            recorder.map(|path| Recorder::start(path, &flags.record_agent, teller, session));
        let (scenario, run) = (subject.scenario(), session.scenario());
        let is_told = !json || flags.watch || flags.picture.is_some();
        Ok(Self {
            recorder: recorder.transpose()?,
            log: flags.log.as_deref().map(Lines::create).transpose()?,
            verifier: flags.verify.then(|| Verifier::new(scenario, session)),
            bar: (!flags.watch && !flags.play).then(|| match flags.ticks {
                Some(ticks) => progress::bar("Running", ticks),
                None => progress::counter("Running, tick"),
            }),
            watch: scenario.filter(|_| flags.watch).map(|scenario| Watch::new(json, scenario)),
            trails: run.filter(|_| flags.picture.is_some()).map(Trails::new),
            story: run.filter(|_| is_told).and_then(Story::of),
            player: flags.play.then(|| Player::new(teller, flags.picture.as_deref(), json)),
        })
    }

    /// Gives a player the turn, if the game waits for orders. Says whether to go on.
    pub(super) fn begin(&mut self, session: &mut Session) -> Result<bool, Failure> {
        let (Some(player), Session::Game(game)) = (&mut self.player, &mut *session) else {
            return Ok(true);
        };
        let turn = player.take_turn(&mut **game)?;
        if let Some(verifier) = self.verifier.as_mut().filter(|_| turn.gave_orders) {
            verifier.start_anew(session)?;
        }
        Ok(!turn.quits)
    }

    pub(super) fn finish(&mut self) -> Result<Option<Verified>, Failure> {
        self.bar = None;
        self.log.take().map(Lines::finish).transpose()?;
        self.recorder.take().map(Recorder::finish).transpose()?;
        if let Some(unread @ 1..) = self.player.as_ref().map(Player::unread) {
            warn(&format!("the game ended with {} not read", count(unread, "order")));
        }
        self.verifier.take().map(Verifier::finish).transpose()
    }
}

impl Watcher for Followers<'_> {
    fn note(&mut self, session: &Session) -> Result<(), Failure> {
        if let Some(log) = &mut self.log {
            log.json(&session.log())?;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.follow(session)?;
        }
        if let Some(run) = session.scenario() {
            self.trails.iter_mut().for_each(|trails| trails.follow(run));
            self.story.iter_mut().for_each(|story| story.follow(run));
        }
        Ok(())
    }

    fn pause(&mut self, session: &mut Session) -> Result<bool, Failure> {
        self.recorder.iter_mut().for_each(|recorder| recorder.look_for_agents(session));
        if let Some(verifier) = &mut self.verifier {
            verifier.follow(session)?;
        }
        self.bar.iter().for_each(|bar| bar.set_position(session.tick()));
        if let (Some(watch), Session::Scenario(run)) = (&mut self.watch, &mut *session) {
            // It ends by an interrupt, which would cut a line short.
            self.log.as_mut().map(Lines::flush).transpose()?;
            watch.follow(run, self.story.as_mut(), self.trails.is_some())?;
            return Ok(watch.is_read);
        }
        self.begin(session)
    }

    fn holds_open(&self) -> bool {
        self.watch.is_some()
    }
}
