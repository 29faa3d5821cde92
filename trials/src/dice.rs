//! Choices, read off any bytes.

use wits::{AgentId, Controls, Quat, Random, Vec2, Vec3};

/// The numbers that break arithmetic.
const AWKWARD: [f32; 16] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    f32::MIN_POSITIVE,
    0.0,
    -0.0,
    -1.0,
    1e-30,
    1e-6,
    9e4,
    1e9,
    -1e9,
    1e20,
    f32::NAN,
];

/// Each choice takes a byte or two, so that a small change of the bytes is a small change of the
/// choices. When the bytes are spent, every choice is the first.
#[derive(Debug)]
pub struct Dice<'a>(&'a [u8]);

impl<'a> Dice<'a> {
    /// Dice that read these bytes.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Bytes for one case of a seeded test.
    pub fn bytes_for(seed: u64) -> Vec<u8> {
        let mut random = Random::new(seed);
        (0..2000).map(|_| random.next_u32() as u8).collect()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    pub(crate) fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        let high = if count > 64 { usize::from(self.byte()) << 8 } else { 0 };
        (high | usize::from(self.byte())) % count.max(1)
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub(crate) fn flag(&mut self) -> bool {
        self.one_in(2)
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub(crate) fn any_of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub(crate) fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    pub(crate) fn several<T>(
        &mut self,
        most: usize,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| make(self)).collect()
    }

    pub(crate) fn awkward(&mut self) -> f32 {
        self.pick(&AWKWARD)
    }

    /// One of few enough values that things often touch or coincide.
    pub(crate) fn sound(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * f32::from(self.byte() % 65) / 64.0
    }

    /// Mostly from 0 to `high`.
    pub(crate) fn number(&mut self, high: f32) -> f32 {
        if self.one_in(12) { self.awkward() } else { self.sound(0.0, high) }
    }

    /// Mostly the usual value.
    pub(crate) fn vary(&mut self, values: &mut [&mut f32]) {
        for _ in 0..self.below(3) {
            let value = &mut *values[self.below(values.len())];
            *value = if self.flag() { self.awkward() } else { self.sound(0.0, 3.0 * *value) };
        }
    }

    pub(crate) fn count(&mut self, most: u32) -> u32 {
        match self.one_in(12) {
            true => self.pick(&[u32::MAX, 1 << 31, 70_000, 255, 32]),
            false => self.below(most as usize + 1) as u32,
        }
    }

    /// Mostly one tick.
    pub(crate) fn seconds(&mut self) -> f32 {
        if self.one_in(16) { self.awkward() } else { 1.0 / 60.0 }
    }

    /// Mostly on the ground of the specimens' yard.
    pub(crate) fn point(&mut self) -> Vec3 {
        let point = Vec3::new(self.sound(-4.0, 28.0), 0.0, self.sound(-4.0, 28.0));
        self.spoiled(point)
    }

    pub(crate) fn flat(&mut self) -> Vec2 {
        wits::planar::from_world(self.point())
    }

    pub(crate) fn vector(&mut self, most: f32) -> Vec3 {
        let vector = Vec3::from([(); 3].map(|()| self.sound(-most, most)));
        if self.one_in(16) { Vec3::ZERO } else { self.spoiled(vector) }
    }

    fn spoiled(&mut self, mut vector: Vec3) -> Vec3 {
        if self.one_in(10) {
            vector[self.below(3)] = self.awkward();
        }
        vector
    }

    pub(crate) fn rotation(&mut self) -> Quat {
        match self.one_in(8) {
            true => Quat::from_vec4(self.vector(1.0).extend(self.number(1.0))),
            false => Quat::from_rotation_y(self.sound(-3.0, 3.0)),
        }
    }

    /// Mostly one of the first few slots, which may be empty or have had another agent before.
    pub(crate) fn agent(&mut self) -> AgentId {
        AgentId::from_bits(match self.one_in(12) {
            true => self.pick(&[u64::MAX, 1 << 32, 1 << 63, u32::MAX.into()]),
            false => self.below(8) as u64,
        })
    }

    pub(crate) fn word(&mut self) -> &'static str {
        self.pick(&["red", "blue", "danger", "alarm", "mud", "target", "", "é \u{0}<"])
    }

    pub(crate) fn controls(&mut self) -> Controls {
        let mut controls = Controls::moving(self.vector(1.0)).turning(self.vector(1.0));
        controls.facing = self.maybe(|dice| dice.vector(1.0));
        (controls.aim, controls.target) = (self.maybe(Self::point), self.maybe(Self::agent));
        controls.buttons = self.count(63);
        controls
    }
}
