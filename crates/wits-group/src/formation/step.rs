//! One tick of a company.

use wits_core::planar::from_world;
use wits_core::trace::Trace;
use wits_core::{AgentId, Error, Vec2};
use wits_nav::{Filter, NavMesh};

use super::company::{Company, Upset};
use super::ranks::{Drill, with_troops};
use super::trail::Ground;
use super::way::Way;
use super::{Leader, Member};

/// The least seconds between two deals after losses, which come thick in a fight.
const DEAL: f32 = 0.5;
/// Slower than this, in meters a second, a leader with no route stands.
const STANDING: f32 = 0.2;

impl Company {
    /// Runs one tick. `members` says how each member stands, and `mesh` is the one that they walk. While
    /// nobody joins or leaves and the company does not turn about, it allocates nothing.
    ///
    /// # Errors
    ///
    /// If a position or a speed is not finite.
    pub fn step(
        &mut self,
        leader: &Leader<'_>,
        members: impl FnMut(AgentId) -> Member,
        mesh: &NavMesh,
        trace: Option<&mut Trace>,
    ) -> Result<(), Error> {
        if !leader.is_finite() {
            return Err(Error::invalid("the leader's pose, speed or route is not finite"));
        }
        let (seconds, any_ground) = (self.tick_rate.seconds_per_tick(), Filter::new());
        let ground = Ground { mesh, filter: leader.filter.unwrap_or(&any_ground) };
        let before = trace.is_some().then(|| self.bearing());
        let muster = self.muster(members, leader.speed)?;
        let top = muster.speed.unwrap_or(leader.speed);
        self.leader_at = leader.position;
        for clock in [&mut self.since_deal, &mut self.since_review, &mut self.since_start] {
            *clock += seconds;
        }

        let guess = [leader.position + leader.velocity.normalize_or_zero() * self.horizon()];
        let is_guess = leader.route.is_empty() && from_world(leader.velocity).length() > STANDING;
        let points = if is_guess { &guess[..] } else { leader.route };
        let way = Way { here: from_world(leader.position), points, is_guess };
        let mut ahead = points.iter().map(|&point| from_world(point - leader.position));
        self.heading = ahead.find_map(Vec2::try_normalize).unwrap_or_default();

        let is_due = |cause: &mut Upset| *cause >= Upset::Joined || self.since_deal >= DEAL;
        let mut upset = self.upset.take_if(is_due);
        if upset.is_some() && self.trail.rungs.is_empty() {
            self.draw_up();
        }
        let mut has_jumped = self.heed_mesh(ground);
        if self.keep_trail(leader, way, ground, &mut has_jumped) {
            upset = Some(Upset::Turned);
        }
        if self.trail.rungs.is_empty() {
            // There is no ground near the leader, so the slots stay as they are.
            self.upset = upset.max(self.upset);
            self.set_pace(leader.speed, &muster);
            return Ok(());
        }
        let advance = self.move_head(top * seconds);
        if upset.is_some() {
            self.reform(ground, advance / seconds);
        } else {
            if self.since_review == 0.0 {
                has_jumped |= self.prepare_ground(ground);
                self.fit_ranks(ground, false);
            }
            self.morph_ranks(advance, top * seconds);
            if let Some(fastest) = self.place_slots((!has_jumped).then_some(top)) {
                self.note_speeds(advance / seconds, fastest, &muster);
            }
        }
        self.set_pace(leader.speed, &muster);
        self.keep_behind(leader.behind);
        if let Some((trace, before)) = trace.zip(before) {
            self.report(&before, upset, trace);
        }
        Ok(())
    }

    /// Draws up the ranks for the ground that they stand on, and deals out the slots.
    fn reform(&mut self, ground: Ground<'_>, speed: f32) {
        /// Folding makes the company longer, which may take it onto more narrow ground.
        const ROUNDS: usize = 4;
        let span = self.span;
        self.draw_up();
        if self.span != span {
            self.trail.measured = f32::MIN;
        }
        for _ in 0..ROUNDS {
            let extent = self.extent();
            self.prepare_ground(ground);
            self.fit_ranks(ground, true);
            if self.extent() == extent {
                break;
            }
        }
        self.place_slots(None);
        for slot in self.troops.iter_mut().filter_map(|troop| troop.slot.as_mut()) {
            slot.velocity = slot.facing * speed.min(self.pace.speed);
        }
        self.deal();
        (self.upset, self.since_deal) = (None, 0.0);
    }

    fn fit_ranks(&mut self, ground: Ground<'_>, at_once: bool) {
        /// The share of the spacing that files close up to, if their bodies allow.
        const TIGHT: f32 = 0.75;
        let rules = &*self.formation.0;
        let tight = (TIGHT * rules.spacing).max(rules.spacing.min(2.0 * ground.mesh.radius()));
        let (drill, mut line) = (Drill { rules, span: self.span, tight }, self.trail.head);
        for (rank, troops) in with_troops(&mut self.ranks, &mut self.troops) {
            rank.fit(troops, line - rank.back, &self.trail, drill);
            if at_once {
                rank.morph(troops, f32::MAX);
            }
            line -= rank.size.now.y;
        }
    }

    /// Ranks fold no faster than the head goes, so that those behind stand but do not walk back. They
    /// unfold at what speed the members have to spare.
    fn morph_ranks(&mut self, advance: f32, stride: f32) {
        let (mut to_fold, mut to_unfold) = (advance.max(0.4 * stride), 0.6 * stride);
        for (rank, troops) in with_troops(&mut self.ranks, &mut self.troops) {
            if !rank.is_settled() {
                let left =
                    if rank.size.goal.y > rank.size.now.y { &mut to_fold } else { &mut to_unfold };
                *left -= rank.morph(troops, left.max(0.1 * stride)).abs();
            }
        }
    }
}
