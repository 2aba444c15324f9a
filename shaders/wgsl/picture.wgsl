// The vertex stage that sprites and outlines share: an image, turned and scaled.

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) image_point: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    @location(0) center: vec2f,
    @location(1) size: vec2f,
    @location(2) up: vec2f,
    @location(3) color: vec4f,
) -> Fragment {
    let corner = corner_of(vertex);
    let local = corner * size * 0.5;
    let point = center + across(up) * local.x - up * local.y;
    return Fragment(clip_from_view(point), corner * 0.5 + 0.5, color);
}
