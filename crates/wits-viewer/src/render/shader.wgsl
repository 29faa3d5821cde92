// Every position here is relative to the eye. `Uniforms` says what each W holds.
struct Frame {
    to_screen: mat4x4f,
    from_screen: mat4x4f,
    to_shadow: mat4x4f,
    eye: vec4f,
    sun: vec4f,
    sunlight: vec4f,
    skylight: vec4f,
    zenith: vec4f,
    horizon: vec4f,
    torchlight: vec4f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var comparing: sampler_comparison;
@group(1) @binding(2) var torchlight_map: texture_2d<f32>;
@group(1) @binding(3) var blending: sampler;

const TINT = 1u;
const GLOW = 2u;
const GROUND = 3u;
const FLAME = vec3f(3.0, 1.25, 0.36);

fn linear(color: vec3f) -> vec3f {
    return pow(color, vec3f(2.2));
}

fn hash(cell: vec2i) -> f32 {
    var bits = u32(cell.x) * 0x9e3779b1u ^ u32(cell.y) * 0x85ebca77u;
    bits = (bits ^ bits >> 15u) * 0x2c1b3c6du;
    return f32(bits >> 16u) / 65535.0;
}

// Models

struct Corner {
    @location(0) position: vec3f,
    @location(1) paint: vec4f,
    @location(2) row_x: vec4f,
    @location(3) row_y: vec4f,
    @location(4) row_z: vec4f,
    @location(5) tint: vec4f,
}

struct Face {
    @builtin(position) screen: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(flat, either) color: vec3f,
    @location(2) @interpolate(flat, either) sort: u32,
}

fn placed(corner: Corner) -> vec3f {
    let own = corner.position;
    let turned = vec3f(dot(corner.row_x.xyz, own), dot(corner.row_y.xyz, own), dot(corner.row_z.xyz, own));
    return turned + (vec3f(corner.row_x.w, corner.row_y.w, corner.row_z.w) - frame.eye.xyz);
}

@vertex
fn shadow_vertex(corner: Corner) -> @builtin(position) vec4f {
    return frame.to_shadow * vec4f(placed(corner), 1.0);
}

@vertex
fn solid_vertex(corner: Corner) -> Face {
    let position = placed(corner);
    let sort = u32(corner.paint.a * 255.0 + 0.5);
    let color = corner.paint.rgb * select(vec3f(1.0), corner.tint.rgb, sort == TINT);
    return Face(frame.to_screen * vec4f(position, 1.0), position, linear(mix(color, vec3f(1.0), corner.tint.a)), sort);
}

fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    let texel = frame.sun.w;
    let place = (frame.to_shadow * vec4f(position + (normal * 1.6 + frame.sun.xyz) * texel, 1.0)).xyz;
    let middle = place.xy * vec2f(0.5, -0.5) + 0.5;
    let step = 0.5 / vec2f(textureDimensions(shadow_map));
    let lit = textureSampleCompareLevel(shadow_map, comparing, middle + step, place.z)
        + textureSampleCompareLevel(shadow_map, comparing, middle - step, place.z);
    return mix(lit / 2.0, 1.0, smoothstep(0.85, 1.0, max(abs(place.x), abs(place.y))));
}

fn torchlit(position: vec3f, normal: vec3f) -> vec3f {
    // Read a little way off the face, so that a wall gets the flames on its own side.
    let place = (position.xz + normal.xz * 0.6 - frame.torchlight.xy) * frame.torchlight.z;
    let texel = textureSampleLevel(torchlight_map, blending, place, 0.0);
    let way = (texel.xyz - 0.5) * 24.0 + vec3f(0.0, frame.torchlight.w - position.y, 0.0) + normal * 0.9;
    let facing = 0.1 + 0.9 * max(dot(normal, normalize(way)), 0.0);
    return FLAME * texel.w * texel.w * facing / (1.0 + 0.1 * way.y * way.y);
}

// The brightness of the ground's patches: facets of a lattice of triangles.
fn patches(place: vec2f) -> f32 {
    let skewed = vec2f(place.x + 0.58 * place.y, 1.15 * place.y) / 3.1;
    let within = fract(skewed);
    let cell = vec2i(floor(skewed));
    let swell = sin(f32(cell.x) * 0.31 + 2.0 * sin(f32(cell.y) * 0.23)) * sin(f32(cell.y) * 0.37);
    return 0.95 + 0.09 * hash(cell * 2 + vec2i(i32(within.x > within.y), 0)) + 0.1 * swell;
}

@fragment
fn solid_fragment(face: Face) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(face.position), dpdx(face.position)));
    var light = frame.skylight.rgb * mix(vec3f(0.62, 0.56, 0.46), vec3f(1.0), 0.5 + 0.5 * normal.y);
    light += frame.sunlight.rgb * max(dot(normal, frame.sun.xyz), 0.0) * sunlit(face.position, normal);
    var color = face.color * light;
    if frame.sunlight.w > 0.0 {
        // Moonlight shows little color.
        let gray = vec3f(dot(face.color, vec3f(0.3, 0.55, 0.15)));
        color = mix(face.color, gray, 0.55) * light + mix(face.color, gray, 0.25) * torchlit(face.position, normal);
    }
    if face.sort == GLOW {
        color = face.color * 2.2;
    }
    if face.sort == GROUND {
        color *= patches(face.position.xz + frame.eye.xz);
    }
    let depth = max(length(face.position) - frame.horizon.w, 0.0) / (260.0 + 2.0 * frame.horizon.w);
    return vec4f(mix(frame.horizon.rgb, color, exp(-depth * (1.0 + 1.5 * depth))), 1.0);
}

// The sky

struct Sky {
    @builtin(position) screen: vec4f,
    @location(0) way: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Sky {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Sky(vec4f(corner, 1.0, 1.0), (frame.from_screen * vec4f(corner, 0.5, 1.0)).xyz);
}

// A band of nebula, and at most one star in each cell of a lattice.
fn deep_space(way: vec3f) -> vec3f {
    let band = way.y + 0.35 * way.x + 0.12 * sin(5.0 * way.z + 2.0 * sin(4.0 * way.x));
    let cloud = exp(-9.0 * band * band) * (0.65 + 0.35 * sin(7.0 * way.x + 3.0 * sin(6.0 * way.z + 9.0 * way.y)));
    let tint = mix(frame.horizon.rgb, frame.horizon.grb, 0.5 + 0.5 * sin(3.0 * way.z));
    let cell = vec3i(floor(way * 110.0));
    let luck = hash(cell.xy + cell.z * vec2i(317, 911));
    let star = smoothstep(0.97, 1.0, luck) * (1.0 - smoothstep(0.05, 0.2, length(fract(way * 110.0) - 0.5)));
    return frame.zenith.rgb + tint * cloud + star;
}

@fragment
fn sky_fragment(sky: Sky) -> @location(0) vec4f {
    let way = normalize(sky.way);
    var color = mix(frame.horizon.rgb, frame.zenith.rgb, smoothstep(0.0, 0.5, way.y));
    if frame.zenith.w > 0.0 {
        color = deep_space(way);
    }
    let toward = max(dot(way, frame.sun.xyz), 0.0);
    color += frame.sunlight.rgb * (0.12 * pow(toward, 40.0) + 6.0 * smoothstep(0.9995, 0.9996, toward));
    let cell = vec2i(floor(way.xz / (1.0 + abs(way.y)) * 900.0));
    color += frame.sunlight.w * smoothstep(0.9985, 1.0, hash(cell)) * smoothstep(0.03, 0.3, way.y);
    return vec4f(color, 1.0);
}

// Sketches

struct Stroke {
    @builtin(position) screen: vec4f,
    @location(0) ink: vec4f,
}

fn stroke(point: vec3f, along: vec4f, ink: vec4f) -> Stroke {
    var position = point - frame.eye.xyz;
    let distance = max(length(position), 1e-3);
    let side = cross(along.xyz, position / distance);
    position += side / max(length(side), 1e-3) * along.w * frame.eye.w * distance;
    // Moved toward the eye, which changes only its depth, so that bumps in the ground do not hide it.
    position *= 1.0 - min(0.3 / distance + 0.001, 0.3);
    return Stroke(frame.to_screen * vec4f(position, 1.0), vec4f(linear(ink.rgb), ink.a));
}

@vertex
fn sketch_vertex(@location(0) point: vec3f, @location(1) along: vec4f, @location(2) ink: vec4f) -> Stroke {
    return stroke(point, along, ink);
}

// Behind something, lines show faintly, and faces not at all.
@vertex
fn hidden_vertex(@location(0) point: vec3f, @location(1) along: vec4f, @location(2) ink: vec4f) -> Stroke {
    return stroke(select(point, frame.eye.xyz, along.w == 0.0), along, ink * vec4f(1.0, 1.0, 1.0, 0.3));
}

@fragment
fn hidden_fragment(stroke: Stroke) -> @location(0) vec4f {
    return stroke.ink;
}

@fragment
fn sketch_fragment(stroke: Stroke) -> @location(0) vec4f {
    return stroke.ink;
}
