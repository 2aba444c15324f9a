// A circle, or an arc of one that runs clockwise from the top.

const TURN: f32 = 6.2831853;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) radius: f32,
    @location(2) @interpolate(flat) half_width: f32,
    @location(3) @interpolate(flat) fraction: f32,
    @location(4) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    @location(0) center: vec2f,
    @location(1) radius: f32,
    @location(2) width: f32,
    @location(3) fraction: f32,
    @location(4) color: vec4f,
) -> Fragment {
    let local = corner_of(vertex) * (radius + width * 0.5 + fringe());
    return Fragment(clip_from_view(center + local), local, radius, width * 0.5, fraction, color);
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    var outside = abs(length(in.local) - in.radius) - in.half_width;
    if in.fraction < 1.0 {
        let turned = fract(atan2(in.local.x, -in.local.y) / TURN);
        let past_the_ends = abs(turned - in.fraction * 0.5) - in.fraction * 0.5;
        outside = max(outside, past_the_ends * TURN * in.radius);
    }
    return in.color * coverage(outside);
}
