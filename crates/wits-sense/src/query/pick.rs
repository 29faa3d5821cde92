//! Scores the points that passed, and picks among them.

use wits_core::trace::Fate;
use wits_core::{FrameId, FramePoint};

use super::{Claims, Pick, QueryRun, Spot, Stage};

impl QueryRun {
    /// Scores, picks and claims in one step, so that no other run can take the spot in between.
    /// Returns the work done.
    pub(super) fn pick(
        &mut self,
        stage: &Stage,
        claims: &mut Claims,
        frame: Option<FrameId>,
    ) -> u32 {
        let place = |spot: &Spot| FramePoint { frame, position: spot.position };
        self.score(stage);
        let Self { spots, chosen, question, .. } = self;
        chosen.clear();
        chosen
            .extend((0..spots.len() as u32).filter(|&at| spots[at as usize].fate == Fate::Passed));
        let score = |&at: &u32| spots[at as usize].score;
        chosen.sort_unstable_by(|a, b| score(b).total_cmp(&score(a)).then(a.cmp(b)));
        let mut work = 1 + chosen.len() * (2 + stage.tests.len()) / 2;

        let radius = stage.claim.and_then(|radius| question.size(radius));
        let mut best = None;
        chosen.retain(|&at| {
            let spot = &mut spots[at as usize];
            let is_wanted = best.is_none_or(|best: f32| match stage.pick {
                Pick::Best => false,
                Pick::Random(share) => spot.score >= best * share,
                Pick::All => true,
            });
            if let Some(radius) = radius.filter(|_| is_wanted) {
                work += claims.iter().len() / 16;
                if let Some(owner) = claims.holder(place(spot), radius, question.asker) {
                    spot.fate = Fate::Claimed(owner);
                    return false;
                }
            }
            best = best.or(Some(spot.score));
            is_wanted
        });
        if matches!(stage.pick, Pick::Random(_)) && !chosen.is_empty() {
            chosen[0] = chosen[self.random.below(chosen.len() as u32) as usize];
            chosen.truncate(1);
        }
        chosen.iter().for_each(|&at| spots[at as usize].fate = Fate::Chosen);
        if let (Some(radius), Some(&at)) = (radius, chosen.first()) {
            claims.claim(question.asker, place(&spots[at as usize]), radius);
        }
        work.min(u32::MAX as usize) as u32
    }

    /// Scores in the order written, so that the order in which tests ran cannot change a bit.
    fn score(&mut self, stage: &Stage) {
        let is_in = |spot: &Spot| spot.fate == Fate::Passed;
        self.spots.iter_mut().for_each(|spot| spot.score = is_in(spot).into());
        let tests = stage.tests.iter().enumerate();
        let scoring = tests.filter_map(|(which, test)| Some((which, test.liking.as_ref()?)));
        for (factor, (which, liking)) in scoring.enumerate() {
            let column = || self.values.iter().skip(which).step_by(stage.tests.len());
            let passed = self.spots.iter().zip(column()).filter(|(spot, _)| is_in(spot));
            let known = passed.filter_map(|(_, value)| value.map(f64::from));
            let (low, high) = known
                .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
                    (low.min(value), high.max(value))
                });
            // Points on a ring differ in their distance by rounding alone, which must not decide.
            let is_level = high - low <= liking.noise.max(1e-6 * high.abs().max(low.abs()));
            for (spot, value) in self.spots.iter_mut().zip(column()).filter(|it| is_in(it.0)) {
                let input = match *value {
                    None => f32::NAN,
                    Some(value) if !liking.is_relative => value,
                    Some(_) if is_level => continue,
                    Some(value) => ((f64::from(value) - low) / (high - low)) as f32,
                };
                spot.score = stage.scorer.lower(spot.score, factor, input);
            }
        }
    }
}
