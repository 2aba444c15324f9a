// A cluster of stars, scattered by a hash so that none is stored. Each is a soft dot that motion
// draws out, and so makes fainter. An instance has six vertices for each of its stars.

struct Fragment {
    @builtin(position) position: vec4f,
    // From -1 to 1 along the star and across it.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) brightness: f32,
}

// Four numbers from 0 to 1, by the PCG hash.
fn chances(seed: u32) -> vec4f {
    let state = (seed * 4u + vec4u(0u, 1u, 2u, 3u)) * 747796405u + 2891336453u;
    let word = ((state >> ((state >> vec4u(28u)) + 4u)) ^ state) * 277803737u;
    return vec4f(((word >> vec4u(22u)) ^ word) >> vec4u(8u)) / 16777216.0;
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    @location(0) center: vec2f,
    @location(1) spread: f32,
    @location(2) seed: u32,
    @location(3) streak: vec2f,
    @location(4) radius: f32,
    @location(5) brightness: f32,
) -> Fragment {
    let chance = chances(seed + vertex / 6u);
    let star = center + (chance.xy * 2.0 - 1.0) * spread;
    let magnitude = 0.57 + 0.43 * chance.z;

    // Two triangles, with the corners 0 1 2 and 1 2 3.
    let corner = corner_of(vertex % 3u + vertex / 3u % 2u);
    let stretch = length(streak) * 0.5;
    let direction = select(vec2f(1.0, 0.0), normalize(streak), stretch > 1e-4);
    let offset = corner * (radius * magnitude + vec2f(stretch, 0.0));
    let point = star + direction * offset.x + across(direction) * offset.y;
    let dilution = radius * 2.0 / (radius * 2.0 + stretch);
    return Fragment(clip_from_view(point), corner, brightness * magnitude * mix(dilution, 1.0, 0.12));
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    return vec4f(in.brightness * saturate(1.0 - length(in.local)));
}
