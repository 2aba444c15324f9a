// A line with round ends, whose colour changes along it. With no length, it is a dot.

struct Fragment {
    @builtin(position) position: vec4f,
    // Along the line from its start, and across it from its middle.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) span: f32,
    @location(2) @interpolate(flat) radius: f32,
    @location(3) @interpolate(flat) start_color: vec4f,
    @location(4) @interpolate(flat) end_color: vec4f,
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    @location(0) start: vec2f,
    @location(1) end: vec2f,
    @location(2) width: f32,
    @location(3) start_color: vec4f,
    @location(4) end_color: vec4f,
) -> Fragment {
    let span = distance(start, end);
    let direction = select(vec2f(1.0, 0.0), (end - start) / span, span > 1e-4);
    let corner = corner_of(vertex);
    let local = vec2f(max(corner.x, 0.0) * span, 0.0) + corner * (width * 0.5 + fringe());
    let point = start + direction * local.x + across(direction) * local.y;
    return Fragment(clip_from_view(point), local, span, width * 0.5, start_color, end_color);
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    let nearest = clamp(in.local.x, 0.0, in.span);
    let color = mix(in.start_color, in.end_color, nearest / max(in.span, 1e-4));
    return color * coverage(distance(in.local, vec2f(nearest, 0.0)) - in.radius);
}
