//! Who gets which slot: the pairing with the least sum of squared distances.
//!
//! In such a pairing no two members would gain by a swap, which means `(a - b) . (A - B) >= 0` for
//! members `a`, `b` and their slots `A`, `B`. So if all walk straight and arrive together, no two
//! change sides or come nearer than 0.7 of the lesser of their first and last distance. And since a
//! long walk costs more than several short ones, a file steps up into a hole one by one.

use wits_core::Vec2;
use wits_core::glam::DVec2;

const NOBODY: usize = usize::MAX;

/// For each member, the index of its slot. There are as many slots as members.
///
/// Each member in turn gets a slot along the cheapest chain of exchanges (Jonker and Volgenant).
pub(super) fn assign(members: &[Vec2], slots: &[Vec2]) -> Vec<usize> {
    let (members, slots) = (centered(members), centered(slots));
    let mut market = Market {
        prices: opening_prices(&members, &slots),
        owners: vec![NOBODY; slots.len()],
        choices: vec![NOBODY; slots.len()],
        offers: Vec::with_capacity(slots.len()),
        members,
        slots,
    };
    (0..market.members.len()).for_each(|member| market.seat(member));
    market.choices
}

/// Moving either set as a whole changes every pairing's sum alike.
fn centered(points: &[Vec2]) -> Vec<DVec2> {
    let mean =
        points.iter().map(|point| point.as_dvec2()).sum::<DVec2>() / points.len().max(1) as f64;
    points.iter().map(|point| point.as_dvec2() - mean).collect()
}

/// Any prices lead to the best pairing, but good ones make the chains short. These are exact if the
/// members stand in a stretched copy of the slots.
fn opening_prices(members: &[DVec2], slots: &[DVec2]) -> Vec<f64> {
    // The entries xx, xy and yy of a set's covariance, kept from being flat.
    let spread = |points: &[DVec2]| {
        points.iter().fold([0.01, 0.0, 0.01], |[xx, xy, yy], point| {
            [xx + point.x * point.x, xy + point.x * point.y, yy + point.y * point.y]
        })
    };
    let (m, s) = (spread(members), spread(slots));
    // The symmetric map that takes the one covariance to the other, in closed form.
    let [m_area, s_area] = [m, s].map(|[xx, xy, yy]| (xx * yy - xy * xy).max(1e-9).sqrt());
    let scale = (m[0] * s[0] + 2.0 * m[1] * s[1] + m[2] * s[2] + 2.0 * m_area * s_area).sqrt();
    let ratio = m_area / s_area;
    let [xx, xy, yy] = [m[0] + ratio * s[2], m[1] - ratio * s[1], m[2] + ratio * s[0]];
    let price = |at: &DVec2| 0.5 * (xx * at.x * at.x + 2.0 * xy * at.x * at.y + yy * at.y * at.y);
    slots.iter().map(|at| price(at) / scale).collect()
}

struct Market {
    members: Vec<DVec2>,
    slots: Vec<DVec2>,
    /// Every member that has a slot finds it the cheapest, at these prices.
    prices: Vec<f64>,
    owners: Vec<usize>,
    choices: Vec<usize>,
    offers: Vec<Offer>,
}

/// The cheapest chain so far that ends with a member taking a slot.
#[derive(Clone, Copy)]
struct Offer {
    slot: usize,
    member: usize,
    cost: f64,
}

impl Market {
    /// Of a squared distance, only the cross term depends on the pairing.
    fn cost(&self, member: usize, slot: usize) -> f64 {
        self.prices[slot] - self.members[member].dot(self.slots[slot])
    }

    fn seat(&mut self, newcomer: usize) {
        let mut offers = std::mem::take(&mut self.offers);
        offers.clear();
        offers.extend((0..self.slots.len()).map(|slot| Offer {
            slot,
            member: newcomer,
            cost: f64::MAX,
        }));
        // The offers before `settled` are final.
        let (mut settled, mut member, mut base) = (0, newcomer, 0.0);
        let last = loop {
            let mut best = (f64::MAX, settled);
            for (index, offer) in offers.iter_mut().enumerate().skip(settled) {
                let cost = base + self.cost(member, offer.slot);
                if cost < offer.cost {
                    (offer.cost, offer.member) = (cost, member);
                }
                if offer.cost < best.0 {
                    best = (offer.cost, index);
                }
            }
            offers.swap(settled, best.1);
            let offer = offers[settled];
            settled += 1;
            member = self.owners[offer.slot];
            if member == NOBODY {
                break offer;
            }
            base = offer.cost - self.cost(member, offer.slot);
        };
        // A member's own slot was settled before any that it was offered, so one pass back does it.
        let mut wanted = last.slot;
        for offer in offers[..settled].iter().rev() {
            self.prices[offer.slot] += last.cost - offer.cost;
            if offer.slot == wanted {
                self.owners[wanted] = offer.member;
                wanted = std::mem::replace(&mut self.choices[offer.member], wanted);
            }
        }
        self.offers = offers;
    }
}
