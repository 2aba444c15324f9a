// An upright rectangle of one colour.

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    @location(0) top_left: vec2f,
    @location(1) size: vec2f,
    @location(2) color: vec4f,
) -> Fragment {
    return Fragment(clip_from_view(top_left + (corner_of(vertex) * 0.5 + 0.5) * size), color);
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    return in.color;
}
