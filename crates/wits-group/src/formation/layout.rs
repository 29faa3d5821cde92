//! Where a shape's slots are on open ground, for so many members.

use wits_core::{Name, Vec2};

use super::asset::{Rules, Shape};

/// A slot: the meters to the leader's right and behind it, and the tier of the member that gets it.
pub(super) type Spot = (Vec2, usize);

/// How many files a block should have. A square keeps those that it `has` while they are nearly
/// right, so that one loss does not reshuffle it.
pub(super) fn files_for(rules: &Rules, members: usize, has: usize) -> usize {
    let even = (members as f32).sqrt().ceil() as usize;
    let files = match (&rules.shape, rules.files) {
        (_, Some(files)) => files as usize,
        (Shape::Column, _) => 2,
        (Shape::Square, _) if has == even + 1 => has,
        (Shape::Square, _) => even,
        (Shape::Slots(slots), _) => {
            let half = slots.iter().map(|(at, _)| at.x.abs()).fold(0.0, f32::max);
            ((2.0 * half / rules.spacing) as usize + 1).max(2)
        }
        _ => members,
    };
    files.min(members).max(1)
}

/// A slot for each member. `counts` says how many there are of each tier.
pub(super) fn spots(rules: &Rules, counts: &[usize], files: usize) -> Vec<Spot> {
    let members = counts.iter().sum();
    let mut sheet = Sheet { rules, points: Vec::with_capacity(members), back: 0.0 };
    match &rules.shape {
        Shape::Line => {
            // The last tier is of those who are left behind, and the one before has no listed role.
            let (listed, rest) = counts.split_at(counts.len() - 2);
            for &count in listed.iter().chain(rest) {
                sheet.block(count, files.min(count));
            }
        }
        Shape::Column | Shape::Square => sheet.block(members, files),
        Shape::Wedge => sheet.wedge(members, rules.files.map_or(usize::MAX, |_| files)),
        Shape::Slots(slots) => return listed(sheet, slots, counts.to_vec(), files),
    }
    sheet.points.into_iter().zip(tiers(counts)).collect()
}

/// Slots with a role go to that role first. The rest are filled in order.
fn listed(
    mut sheet: Sheet<'_>,
    slots: &[(Vec2, Option<Name>)],
    mut counts: Vec<usize>,
    files: usize,
) -> Vec<Spot> {
    let mut spots = Vec::new();
    for &(at, role) in slots {
        let tier = sheet.rules.tier(role);
        if role.is_some() && counts[tier] > 0 {
            counts[tier] -= 1;
            spots.push((at, tier));
        } else {
            sheet.points.push(at);
        }
        sheet.back = sheet.back.max(at.y);
    }
    let extra = counts.iter().sum::<usize>().saturating_sub(sheet.points.len());
    sheet.block(extra, files);
    spots.extend(sheet.points.into_iter().zip(tiers(&counts)));
    spots
}

fn tiers(counts: &[usize]) -> impl Iterator<Item = usize> {
    counts.iter().enumerate().flat_map(|(tier, &count)| std::iter::repeat_n(tier, count))
}

/// Points in the order in which they are filled.
struct Sheet<'a> {
    rules: &'a Rules,
    points: Vec<Vec2>,
    /// How far behind the leader the last rank is.
    back: f32,
}

impl Sheet<'_> {
    /// A short last rank stays in its files, so that a loss moves nobody by half a step.
    fn block(&mut self, mut members: usize, files: usize) {
        while members > 0 {
            members -= self.rank(files, members, |step| step);
        }
    }

    /// A rank is filled from its ends, which keeps the outline whole and the first roles outside.
    fn wedge(&mut self, mut members: usize, most_files: usize) {
        let mut files = 1;
        while members > 0 {
            files = most_files.min(files + 1);
            members -= self.rank(files, members, |step| files - 1 - step);
        }
    }

    /// Adds a rank of at most so many members, and says how many. `order` counts from the middle.
    fn rank(&mut self, files: usize, members: usize, order: impl Fn(usize) -> usize) -> usize {
        self.back += self.rules.depth;
        for step in (0..files.min(members)).map(order) {
            let out = if files.is_multiple_of(2) {
                (step / 2) as f32 + 0.5
            } else {
                step.div_ceil(2) as f32
            };
            let side = if step % 2 == 0 { 1.0 } else { -1.0 };
            self.points.push(Vec2::new(side * out * self.rules.spacing, self.back));
        }
        files.min(members)
    }
}
