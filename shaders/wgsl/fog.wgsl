// A veil over the whole view, which a coarse mask clears in places.

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) mask_point: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    @location(0) mask_top_left: vec2f,
    @location(1) mask_size: vec2f,
    @location(2) color: vec4f,
) -> Fragment {
    let point = (corner_of(vertex) * 0.5 + 0.5) * view.size;
    return Fragment(clip_from_view(point), (point - mask_top_left) / mask_size, color);
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    let clearing = textureSampleLevel(image, image_sampler, in.mask_point, 0, 0.0).r;
    let is_on_mask = all(in.mask_point == saturate(in.mask_point));
    // Easing hides the creases between the mask's large texels.
    return in.color * (1.0 - select(0.0, smoothstep(0.0, 1.0, clearing), is_on_mask));
}
