// An arrowhead that is brightest at its tip.

struct Fragment {
    @builtin(position) position: vec4f,
    // Back from the tip, and across from the middle.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) size: vec2f,
    @location(2) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    @location(0) tip: vec2f,
    @location(1) direction: vec2f,
    @location(2) span: f32,
    @location(3) width: f32,
    @location(4) color: vec4f,
) -> Fragment {
    let size = vec2f(span, width * 0.5);
    let corner = corner_of(vertex);
    let local = vec2f(max(corner.x, 0.0), corner.y) * size + corner * fringe();
    let point = tip - direction * local.x + across(direction) * local.y;
    return Fragment(clip_from_view(point), local, size, color);
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    let past_a_side = dot(vec2f(in.local.x, abs(in.local.y)), across(normalize(in.size)));
    let past_the_base = in.local.x - in.size.x;
    let fade = 1.0 - 0.4 * saturate(in.local.x / in.size.x);
    return in.color * fade * coverage(max(past_a_side, past_the_base));
}
