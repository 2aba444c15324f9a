// An image as it is, which may be cut short. Additive images have no alpha, so they need no other
// blend function.

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) image_point: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) frames: vec3f,
    @location(3) @interpolate(flat) level: f32,
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    @location(0) center: vec2f,
    @location(1) size: vec2f,
    @location(2) up: vec2f,
    @location(3) color: vec4f,
    @location(4) frames: vec3f,
    @location(5) shown: f32,
) -> Fragment {
    let point = max(corner_of(vertex) * 0.5 + 0.5, vec2f(0.0, 1.0 - saturate(shown)));
    return Fragment(placed((point - 0.5) * size, center, up), point, color, frames, level_for(size));
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    return texel_at(in.image_point, in.frames, in.level) * in.color;
}
