// An image whose channels are mixed anew, except where the red of a mask protects it.

@group(2) @binding(0) var mask: texture_2d<f32>;
@group(2) @binding(1) var mask_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) image_point: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) red: vec4f,
    @location(3) @interpolate(flat) green: vec4f,
    @location(4) @interpolate(flat) blue: vec4f,
    @location(5) @interpolate(flat) alpha: vec4f,
    @location(6) @interpolate(flat) protection: f32,
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    @location(0) center: vec2f,
    @location(1) size: vec2f,
    @location(2) up: vec2f,
    @location(3) color: vec4f,
    @location(4) red: vec4f,
    @location(5) green: vec4f,
    @location(6) blue: vec4f,
    @location(7) alpha: vec4f,
    @location(8) protection: f32,
) -> Fragment {
    let corner = corner_of(vertex);
    let local = corner * size * 0.5;
    let position = clip_from_view(center + across(up) * local.x - up * local.y);
    return Fragment(position, corner * 0.5 + 0.5, color, red, green, blue, alpha, protection);
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    let texel = textureSample(image, image_sampler, in.image_point);
    let mixed = saturate(texel * mat4x4f(in.red, in.green, in.blue, in.alpha));
    let kept = textureSample(mask, mask_sampler, in.image_point).r * in.protection;
    return mix(mixed, texel, kept) * in.color;
}
