//! Draws a [`Picture`] in a pass of kiss3d's frame.
//!
//! kiss3d's own material has no colors on vertices, and its many features are slow with no GPU. This
//! pass has only what low-poly models need: flat light, one shadow map, torchlight and fog.

mod mesh;
mod picture;
mod pipelines;
mod sketch;
mod torchlight;

use std::cell::OnceCell;

use bytemuck::{Pod, Zeroable};
use kiss3d::camera::Camera3d;
use kiss3d::context::Context;
use kiss3d::renderer::Renderer3d;
use kiss3d::resource::RenderContext;
use wits::glam::camera::rh::{proj, view};
use wits::glam::{Mat4, Vec3};

pub(crate) use self::mesh::{Mesh, Paint};
pub(crate) use self::picture::{Batch, Instance, Lens, Picture, Rgb, Weather, mix};
use self::pipelines::{Pipelines, SHADOW_SIZE};
pub(crate) use self::sketch::{Ink, Sketch};

/// As `Frame` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Uniforms {
    to_screen: [f32; 16],
    from_screen: [f32; 16],
    to_shadow: [f32; 16],
    /// W is the size of a pixel at a distance of 1.
    eye: [f32; 4],
    /// W is the size of a texel of the shadow map.
    sun: [f32; 4],
    /// W is 1 at night.
    sunlight: [f32; 4],
    skylight: [f32; 4],
    /// W is 1 in space.
    zenith: [f32; 4],
    /// W is the distance at which fog begins.
    horizon: [f32; 4],
    /// As [`torchlight::paint`] gives it.
    torchlight: [f32; 4],
}

pub(crate) struct Renderer {
    pipelines: Pipelines,
}

/// A picture whose data is on the graphics adapter.
pub(crate) struct Prepared<'a> {
    pipelines: &'a Pipelines,
    picture: &'a Picture,
    instances: wgpu::Buffer,
}

impl Renderer {
    pub(crate) fn new(samples: u32) -> Self {
        Self { pipelines: Pipelines::new(samples) }
    }

    /// Also draws the shadow map, which must be done before kiss3d's frame.
    pub(crate) fn prepare<'a>(&'a self, picture: &'a Picture) -> Prepared<'a> {
        let (context, pipelines) = (Context::get(), &self.pipelines);
        let torchlight = torchlight::paint(picture, &pipelines.torchlight);
        let uniforms = uniforms(picture, torchlight);
        context.queue.write_buffer(&pipelines.uniforms, 0, bytemuck::bytes_of(&uniforms));

        let all = picture.batches.iter().flat_map(|batch| &batch.instances).copied();
        let all: Vec<Instance> = all.chain([Instance::zeroed()]).collect();
        let prepared = Prepared { pipelines, picture, instances: upload(&all) };
        let mut encoder = context.create_command_encoder(Some("shadows"));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &pipelines.shadow_map,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &pipelines.frame, &[]);
        pass.set_pipeline(&pipelines.shadow);
        prepared.draw_batches(&mut pass, |mesh| !mesh.is_flat());
        drop(pass);
        context.queue.submit([encoder.finish()]);
        prepared
    }
}

impl Prepared<'_> {
    /// One call for each model, however many there are of it.
    fn draw_batches(&self, pass: &mut wgpu::RenderPass<'_>, is_wanted: impl Fn(&Mesh) -> bool) {
        pass.set_vertex_buffer(1, self.instances.slice(..));
        let mut end = 0;
        for Batch { mesh, instances } in &self.picture.batches {
            let start = end;
            end += instances.len() as u32;
            if start < end && is_wanted(mesh) {
                draw(pass, &mesh.vertices, &mesh.buffer, start..end);
            }
        }
    }
}

impl Renderer3d for Prepared<'_> {
    fn render(
        &mut self,
        _: usize,
        _: &mut dyn Camera3d,
        pass: &mut wgpu::RenderPass<'_>,
        _: &RenderContext,
    ) {
        let pipelines = self.pipelines;
        pass.set_bind_group(0, &pipelines.frame, &[]);
        pass.set_bind_group(1, &pipelines.maps, &[]);
        pass.set_pipeline(&pipelines.solid);
        self.draw_batches(pass, |_| true);
        pass.set_pipeline(&pipelines.sky);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&pipelines.hidden);
        for sketch in self.picture.sketches.iter().filter(|sketch| sketch.shows_through) {
            draw(pass, &sketch.vertices, &sketch.buffer, 0..1);
        }
        pass.set_pipeline(&pipelines.sketch);
        for sketch in &self.picture.sketches {
            draw(pass, &sketch.vertices, &sketch.buffer, 0..1);
        }
    }
}

fn draw<V: Pod>(
    pass: &mut wgpu::RenderPass<'_>,
    vertices: &[V],
    buffer: &OnceCell<wgpu::Buffer>,
    instances: std::ops::Range<u32>,
) {
    /// Every adapter takes a buffer of this many bytes.
    const LARGEST: usize = 256 << 20;
    let vertices = &vertices[..vertices.len().min(LARGEST / size_of::<V>())];
    if !vertices.is_empty() {
        pass.set_vertex_buffer(0, buffer.get_or_init(|| upload(vertices)).slice(..));
        pass.draw(0..vertices.len() as u32, instances);
    }
}

fn upload<T: Pod>(items: &[T]) -> wgpu::Buffer {
    Context::get().create_buffer_init(None, bytemuck::cast_slice(items), wgpu::BufferUsages::VERTEX)
}

fn uniforms(picture: &Picture, torchlight: [f32; 4]) -> Uniforms {
    let Picture { lens, weather, .. } = picture;
    let (to_shadow, texel) = shadow_view(lens, weather.sun);
    let with = |vector: Vec3, w: f32| vector.extend(w).to_array();
    Uniforms {
        to_screen: lens.to_screen().to_cols_array(),
        from_screen: lens.to_screen().inverse().to_cols_array(),
        to_shadow: to_shadow.to_cols_array(),
        eye: with(lens.eye, lens.pixel()),
        sun: with(weather.sun, texel),
        sunlight: with(weather.sunlight, u8::from(weather.is_night).into()),
        skylight: with(weather.skylight, 0.0),
        zenith: with(weather.zenith, u8::from(weather.is_space).into()),
        horizon: with(
            weather.horizon,
            if weather.is_space { 1e6 } else { 30.0 + 1.1 * lens.distance },
        ),
        torchlight,
    }
}

/// From points relative to the eye into the shadow map, and the size of its texels. It moves by whole
/// texels, so that edges do not crawl.
fn shadow_view(lens: &Lens, sun: Vec3) -> (Mat4, f32) {
    let (center, radius) = lens.nearby();
    let (turn, texel) =
        (view::look_to_mat4(Vec3::ZERO, -sun, Vec3::Y), 2.0 * radius / SHADOW_SIZE as f32);
    let center = (turn.transform_point3(center) / texel).round() * texel;
    let shift = Mat4::from_translation(turn.transform_point3(lens.eye) - center);
    let depth = 2.0 * radius + 60.0;
    let projection = proj::directx::orthographic(-radius, radius, -radius, radius, -depth, depth);
    (projection * shift * turn, texel)
}
