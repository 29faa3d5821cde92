//! The pictures' colors.

/// A color in sRGB, with an opacity from 0 to 255.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Color {
    pub(super) rgb: [u8; 3],
    pub(super) opacity: u8,
}

impl Color {
    pub(super) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self { rgb: [red, green, blue], opacity: 255 }
    }

    pub(super) const fn faded(self, opacity: f32) -> Self {
        Self { opacity: (opacity * 255.0) as u8, ..self }
    }

    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        let mix = |channel: usize| {
            let (from, to) = (f32::from(self.rgb[channel]), f32::from(other.rgb[channel]));
            (from + (to - from) * share.clamp(0.0, 1.0) + 0.5) as u8
        };
        Self { rgb: [mix(0), mix(1), mix(2)], ..self }
    }
}

pub(super) const WHITE: Color = Color::hex(0xffffff);
pub(super) const INK: Color = Color::hex(0x1f2933);
pub(super) const PALE_INK: Color = Color::hex(0x66707a);
/// Where there is no level.
pub(super) const VOID: Color = Color::hex(0xf5f4f0);
/// A tile map's blocked cells.
pub(super) const BLOCKED: Color = Color::hex(0x70747c);
pub(super) const WALL: Color = Color::hex(0x27484a);
pub(super) const OBSTACLE: Color = Color::hex(0x7a4a32);
pub(super) const LINK: Color = Color::hex(0x2b2350);
pub(super) const ALERT: Color = Color::hex(0xc62828);

/// Level geometry, from its lowest (0) to its highest (1).
pub(super) fn level(height: f32) -> Color {
    ramp(&[0xece7da, 0xd0c9bb, 0xa39e97, 0x7d7c82], height)
}

/// Plain ground, from the lowest (0) to the highest (1).
pub(super) fn ground(height: f32) -> Color {
    ramp(&[0xf0f7dc, 0xc6e8b4, 0x9adbc6, 0x84c3ea], height)
}

/// Ground of a cost other than 1: from tan to plum as it gets dearer, and from yellow to olive as
/// it gets cheaper.
pub(super) fn cost(cost: f32) -> Color {
    if cost < 1.0 {
        ramp(&[0xffe9a0, 0xffe285, 0xffdb6a, 0xe6c200, 0xb0a800, 0x7f8c00], 1.0 - cost)
    } else {
        ramp(&[0xf2cfa6, 0xd9a06b, 0xb5693f, 0x96146e], 1.0 - cost.sqrt().recip())
    }
}

/// The largest islands, which have a color each.
pub(super) const LARGE_ISLANDS: [u32; 6] =
    [0xb9e4b0, 0x7db9f0, 0xf59ab5, 0xb9a0ee, 0x4fcfc9, 0xf58b73];

/// Islands, from the largest down.
pub(super) fn island(rank: usize) -> Color {
    const SMALL_ISLANDS: [u32; 5] = [0xd5dd52, 0xd765d0, 0x3fa55f, 0x5f6fe0, 0xe0506a];
    Color::hex(
        LARGE_ISLANDS.get(rank).copied().unwrap_or(SMALL_ISLANDS[rank % SMALL_ISLANDS.len()]),
    )
}

pub(super) fn route(index: usize) -> Color {
    const CYCLE: [u32; 10] = [
        0xd1342f, 0x1560bd, 0x7b2fb5, 0xd96a00, 0x0a7d55, 0xc2258a, 0x37474f, 0x00839b, 0x7a6a00,
        0x8d4a2b,
    ];
    Color::hex(CYCLE[index % CYCLE.len()])
}

fn ramp(stops: &[u32], share: f32) -> Color {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let below = (place as usize).min(stops.len() - 2);
    Color::hex(stops[below]).toward(Color::hex(stops[below + 1]), place - below as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(a: Color, b: Color) -> u32 {
        a.rgb.into_iter().zip(b.rgb).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    }

    #[test]
    fn cheap_costs_differ_from_each_other_and_dear_ones_from_obstacles() {
        assert!(difference(cost(0.3), cost(0.6)) > 150);
        assert!(difference(cost(0.1), cost(0.3)) > 60);
        for dear in [10.0, 50.0, 500.0, 1e9] {
            assert!(difference(cost(dear), OBSTACLE) > 80, "cost {dear}");
        }
    }
}
