//! The light of all torches, painted into one map as seen from above. So a thousand cost the shader
//! no more than one. A texel holds the mean way to the flames that reach it, and their strength.

use kiss3d::context::Context;
use wits::glam::{UVec2, Vec2, Vec3, Vec4};
use wits::planar::from_world;

use super::Picture;

pub(super) const SIZE: u32 = 384;
/// The meters that a byte spans. The shader has the same.
const SPAN: f32 = 24.0;

/// Gives the map's corner in X and Z, the share of it that a meter is, and its height, relative to the eye.
pub(super) fn paint(picture: &Picture, texture: &wgpu::Texture) -> [f32; 4] {
    if !picture.weather.is_night {
        return [0.0; 4];
    }
    let (center, radius) = picture.lens.nearby();
    let texel = 3.0 * radius / SIZE as f32;
    let corner = ((from_world(center) / texel).round() - SIZE as f32 / 2.0) * texel;
    let mut light = vec![Vec4::ZERO; (SIZE * SIZE) as usize];
    for &(flame, reach) in &picture.torches {
        let (middle, reach) = ((from_world(flame) - corner) / texel, reach / texel);
        // The rim stays dark, since the shader repeats it for all that lies beyond.
        let [low, high] = [-reach, reach + 1.0]
            .map(|offset| (middle + offset).as_uvec2().clamp(UVec2::ONE, UVec2::splat(SIZE - 1)));
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let offset = (middle - Vec2::new(x as f32, y as f32) - 0.5) * texel;
            let away = offset.length_squared() / (reach * texel).powi(2);
            let strength = (1.0 - away).max(0.0).powi(2) / (1.0 + 7.0 * away);
            let toward = Vec3::new(offset.x, flame.y - center.y.round(), offset.y);
            light[(y * SIZE + x) as usize] += toward.extend(1.0) * strength;
        }
    }
    let encode = |sum: &Vec4| match sum.w {
        0.0 => [128, 128, 128, 0],
        // The root keeps steps from showing in the dark, and the division keeps many flames from glaring.
        _ => ((sum.truncate() / sum.w / SPAN + 0.5).extend((sum.w / (1.0 + sum.w)).sqrt()) * 255.0)
            .to_array()
            .map(|it| it as u8),
    };
    let bytes: Vec<u8> = light.iter().flat_map(encode).collect();
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE), ..Default::default() };
    Context::get().queue.write_texture(texture.as_image_copy(), &bytes, layout, texture.size());
    let corner = corner - from_world(picture.lens.eye);
    [corner.x, corner.y, 1.0 / (texel * SIZE as f32), center.y.round() - picture.lens.eye.y]
}
