// An image as it is, which may be cut short. Additive images have no alpha, so they need no other
// blend function.

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    picture: Picture,
    @location(5) shown: f32,
) -> PictureFragment {
    return vertex_at(max(corner_of(vertex) * 0.5 + 0.5, vec2f(0.0, 1.0 - saturate(shown))), picture);
}

@fragment
fn fragment_main(in: PictureFragment) -> @location(0) vec4f {
    return texel_at(in.image_point, in.frames, in.level) * in.color;
}
