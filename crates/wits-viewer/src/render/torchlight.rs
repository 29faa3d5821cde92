//! The light of all torches, painted into one map as seen from above. So a thousand cost the shader
//! no more than one.

use kiss3d::context::Context;
use wits::glam::{UVec2, Vec2};
use wits::planar::from_world;

use super::Picture;

pub(super) const SIZE: u32 = 384;

/// Gives the map's corner in X and Z, relative to the eye, and the share of it that a meter is.
pub(super) fn paint(picture: &Picture, texture: &wgpu::Texture) -> [f32; 4] {
    if !picture.weather.is_night {
        return [0.0; 4];
    }
    let (center, radius) = picture.lens.nearby();
    let texel = 3.0 * radius / SIZE as f32;
    let corner = ((from_world(center) / texel).round() - SIZE as f32 / 2.0) * texel;
    let mut light = vec![0.0f32; (SIZE * SIZE) as usize];
    for &(flame, reach) in &picture.torches {
        let (middle, reach) = ((from_world(flame) - corner) / texel, reach / texel);
        // The rim stays dark, since the shader repeats it for all that lies beyond.
        let [low, high] = [-reach, reach + 1.0]
            .map(|offset| (middle + offset).as_uvec2().clamp(UVec2::ONE, UVec2::splat(SIZE - 1)));
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let away =
                (Vec2::new(x as f32, y as f32) + 0.5).distance_squared(middle) / (reach * reach);
            light[(y * SIZE + x) as usize] += (1.0 - away).max(0.0).powi(2) / (1.0 + 5.0 * away);
        }
    }
    // The root keeps steps from showing in the dark, and the division keeps a crowd of flames from glaring.
    let bytes: Vec<u8> = light.iter().map(|it| ((it / (0.8 + it)).sqrt() * 255.0) as u8).collect();
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIZE), ..Default::default() };
    Context::get().queue.write_texture(texture.as_image_copy(), &bytes, layout, texture.size());
    let corner = corner - from_world(picture.lens.eye);
    [corner.x, corner.y, 1.0 / (texel * SIZE as f32), 0.0]
}
