//! Tells teammates what an agent has sensed.

use super::Presence;
use super::crowd::Crowd;
use super::observer::{News, Now, Observer};

/// A report, the place of the observer that it is for, and how long the telling takes.
pub(super) type Letter = (usize, News, f32);

impl Observer {
    /// Only what it sensed itself is told, so no report can echo.
    pub(super) fn share(
        &mut self,
        body: &Presence,
        crowd: &Crowd,
        now: Now<'_>,
        letters: &mut Vec<Letter>,
    ) {
        let senses = &self.senses;
        if senses.share_range == 0.0 || body.team.is_none() {
            return;
        }
        let interval = now.rate.ticks_in(senses.share_interval);
        for known in self.contacts.iter_mut().filter(|known| known.is_untold) {
            if known.shared_at.is_some_and(|tick| now.tick.saturating_sub(tick) < interval) {
                continue;
            }
            (known.shared_at, known.is_untold) = (Some(now.tick), false);
            let repeats_within = interval.saturating_add(now.rate.per_second().into());
            let report = News::Report { by: body.id, fix: known.fix(), repeats_within };
            crowd.grid.visit(body.position, senses.share_range, |index, _| {
                let mate = &crowd.bodies[index as usize];
                if mate.team == body.team && mate.id != body.id && mate.id != known.id {
                    let place = crowd.observer_of(index);
                    letters.extend(place.map(|place| (place, report, senses.share_delay)));
                }
            });
        }
    }
}
