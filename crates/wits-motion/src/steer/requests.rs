//! Shares a mover's acceleration out by priority.

use wits_core::Vec3;

const MOST: usize = 8;

/// One of some [`Requests`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// What asked, such as `avoid`.
    pub name: &'static str,
    /// The acceleration that it asked for.
    pub asked: Vec3,
    /// What it got.
    pub granted: Vec3,
}

/// Up to eight accelerations, added from the most important. Each gets what the earlier ones have left, and
/// nothing that would undo one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Requests {
    all: [Request; MOST],
    count: usize,
    left: f32,
}

impl Requests {
    /// With so much to share out.
    pub fn new(acceleration: f32) -> Self {
        Self { left: acceleration, ..Self::default() }
    }

    /// Adds the next. One that asks for nothing is left out.
    #[inline]
    pub fn add(&mut self, name: &'static str, asked: Vec3) {
        if asked == Vec3::ZERO || !asked.is_finite() || self.count == MOST {
            return;
        }
        let against = |way: Vec3, earlier: &Request| match way.dot(earlier.granted) {
            share if share < 0.0 => {
                way - earlier.granted * (share / earlier.granted.length_squared())
            }
            _ => way,
        };
        // The most important comes last, so that it is never undone.
        let granted = self.all().iter().rev().fold(asked, against);
        let granted = if granted.is_finite() && self.left > 0.0 {
            granted.clamp_length_max(self.left)
        } else {
            Vec3::ZERO
        };
        self.all[self.count] = Request { name, asked, granted };
        (self.count, self.left) = (self.count + 1, self.left - granted.length());
    }

    /// In the order in which they were added.
    pub fn all(&self) -> &[Request] {
        &self.all[..self.count]
    }

    /// The sum of what they got.
    pub fn total(&self) -> Vec3 {
        self.all().iter().map(|it| it.granted).sum()
    }

    /// The one that got most.
    pub fn winner(&self) -> Option<&Request> {
        self.all()
            .iter()
            .rev()
            .max_by(|a, b| a.granted.length_squared().total_cmp(&b.granted.length_squared()))
    }
}
