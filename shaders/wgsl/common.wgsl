// Part of every other shader. Most instances are one quad, drawn as a strip of four vertices, in
// points from the top left of the view. All colours are premultiplied.

struct View {
    size: vec2f,
    pixels_per_point: f32,
    _padding: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var image: texture_2d_array<f32>;
@group(1) @binding(1) var image_sampler: sampler;

// From (-1, -1) at the top left to (1, 1) at the bottom right.
fn corner_of(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

fn clip_from_view(point: vec2f) -> vec4f {
    return vec4f((point / view.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

// A quarter turn clockwise, since y points down.
fn across(direction: vec2f) -> vec2f {
    return vec2f(-direction.y, direction.x);
}

// How far a quad must reach past its shape to hold the smoothed edge.
fn fringe() -> f32 {
    return 1.0 / view.pixels_per_point;
}

// The share of a pixel that a shape covers, given the distance outside its edge in points.
fn coverage(outside: f32) -> f32 {
    return saturate(0.5 - outside * view.pixels_per_point);
}
