//! The adapter's side of the pass: its pipelines, and the buffers and maps that they read.

use kiss3d::context::Context;
use wgpu::{BindingResource, BindingType, CompareFunction, TextureFormat, TextureUsages};

use super::{Instance, Uniforms, mesh, sketch, torchlight};

pub(super) const SHADOW_SIZE: u32 = 2048;

pub(super) struct Pipelines {
    pub(super) shadow: wgpu::RenderPipeline,
    pub(super) solid: wgpu::RenderPipeline,
    pub(super) sky: wgpu::RenderPipeline,
    pub(super) sketch: wgpu::RenderPipeline,
    pub(super) hidden: wgpu::RenderPipeline,
    pub(super) uniforms: wgpu::Buffer,
    pub(super) shadow_map: wgpu::TextureView,
    pub(super) torchlight: wgpu::Texture,
    /// The uniforms, and the two maps.
    pub(super) frame: wgpu::BindGroup,
    pub(super) maps: wgpu::BindGroup,
}

impl Pipelines {
    pub(super) fn new(samples: u32) -> Self {
        let device = &*Context::get().device;
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Uniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let ty = wgpu::BufferBindingType::Uniform;
        let buffer = BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let (frame_layout, frame) = group(device, &[(buffer, uniforms.as_entire_binding())]);

        let depth = Context::depth_format();
        let shadow_map = map(device, SHADOW_SIZE, depth, TextureUsages::RENDER_ATTACHMENT);
        let shadow_map = shadow_map.create_view(&Default::default());
        let torchlight =
            map(device, torchlight::SIZE, TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST);
        let (maps_layout, maps) =
            maps(device, &shadow_map, &torchlight.create_view(&Default::default()));

        let module = device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        let pipeline = |name: &str, buffers: &[Option<wgpu::VertexBufferLayout<'_>>]| {
            let (is_shadow, is_solid) = (name == "shadow", matches!(name, "shadow" | "solid"));
            let groups = [Some(&frame_layout), Some(&maps_layout)];
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups[..if is_shadow { 1 } else { 2 }],
                ..Default::default()
            });
            let (vertex, fragment) = (format!("{name}_vertex"), format!("{name}_fragment"));
            let mut target = wgpu::ColorTargetState::from(Context::render_format());
            target.blend =
                matches!(name, "sketch" | "hidden").then_some(wgpu::BlendState::ALPHA_BLENDING);
            let targets = [Some(target)];
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(&vertex),
                    buffers,
                    compilation_options: Default::default(),
                },
                fragment: (!is_shadow).then(|| wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(&fragment),
                    targets: &targets,
                    compilation_options: Default::default(),
                }),
                primitive: wgpu::PrimitiveState {
                    cull_mode: is_solid.then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: depth,
                    depth_write_enabled: Some(is_solid),
                    depth_compare: Some(if name == "hidden" {
                        CompareFunction::Greater
                    } else {
                        CompareFunction::LessEqual
                    }),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState {
                    count: if is_shadow { 1 } else { samples },
                    ..Default::default()
                },
                multiview_mask: None,
                cache: None,
            })
        };
        let corner = wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4];
        let copy =
            wgpu::vertex_attr_array![2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Unorm8x4];
        let stroke = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Unorm8x4];
        let models = [
            layout::<mesh::Vertex>(wgpu::VertexStepMode::Vertex, &corner),
            layout::<Instance>(wgpu::VertexStepMode::Instance, &copy),
        ];
        let strokes = [layout::<sketch::Vertex>(wgpu::VertexStepMode::Vertex, &stroke)];
        Self {
            shadow: pipeline("shadow", &models),
            solid: pipeline("solid", &models),
            sky: pipeline("sky", &[]),
            sketch: pipeline("sketch", &strokes),
            hidden: pipeline("hidden", &strokes),
            uniforms,
            shadow_map,
            torchlight,
            frame,
            maps,
        }
    }
}

fn layout<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

fn map(
    device: &wgpu::Device,
    size: u32,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size, height: size, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

fn maps(
    device: &wgpu::Device,
    shadows: &wgpu::TextureView,
    torchlight: &wgpu::TextureView,
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    use wgpu::{SamplerBindingType, TextureSampleType};
    let [comparing, blending] = [Some(CompareFunction::LessEqual), None].map(|compare| {
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter,
            min_filter,
            compare,
            ..Default::default()
        })
    });
    let texture = |sample_type, view| {
        let view_dimension = wgpu::TextureViewDimension::D2;
        let sort = BindingType::Texture { sample_type, view_dimension, multisampled: false };
        (sort, BindingResource::TextureView(view))
    };
    let sampler = |sort, sampler| (BindingType::Sampler(sort), BindingResource::Sampler(sampler));
    let bindings = [
        texture(TextureSampleType::Depth, shadows),
        sampler(SamplerBindingType::Comparison, &comparing),
        texture(TextureSampleType::Float { filterable: true }, torchlight),
        sampler(SamplerBindingType::Filtering, &blending),
    ];
    group(device, &bindings)
}

fn group(
    device: &wgpu::Device,
    bindings: &[(BindingType, BindingResource<'_>)],
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let (sorts, entries): (Vec<_>, Vec<_>) = (0..)
        .zip(bindings.iter().cloned())
        .map(|(binding, (ty, resource))| {
            let sort = wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            (sort, wgpu::BindGroupEntry { binding, resource })
        })
        .unzip();
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &sorts,
    });
    let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries };
    let group = device.create_bind_group(&descriptor);
    (layout, group)
}
