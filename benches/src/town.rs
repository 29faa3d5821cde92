//! A square level of any size, with the same density of walls.

use anyhow::Result;
use glam::{Vec2, Vec3};
use wits_core::Random;
use wits_nav::{Level, Part};

const BLOCK: f32 = 12.0;

/// A floor from the origin, with a wall of 4 to 10 m at a random place in each block of about 12 m.
pub fn town(width: f32, random: &mut Random) -> Result<Level> {
    let mut level = Level::new();
    let blocks = (width / BLOCK).round() as u32;
    let block = width / blocks as f32;
    for number in 0..blocks * blocks {
        let corner = Vec2::new((number % blocks) as f32, (number / blocks) as f32) * block;
        level.add(&format!("floor {number}"), Part::floor(corner, corner + block, 0.0))?;
        let length = random.range(4.0, 10.0);
        let [x, z] = if random.below(2) == 0 { [length, 0.4] } else { [0.4, length] };
        let low = corner + Vec2::new(random.range(0.0, block - x), random.range(0.0, block - z));
        let low = Vec3::new(low.x, 0.0, low.y);
        level.add(&format!("wall {number}"), Part::cuboid(low, low + Vec3::new(x, 3.0, z)))?;
    }
    Ok(level)
}

pub fn random_point(width: f32, random: &mut Random) -> Vec3 {
    Vec3::new(random.range(0.0, width), 0.0, random.range(0.0, width))
}
