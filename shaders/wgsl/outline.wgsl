// The edges in an image, as a line drawing: its silhouette, and more faintly its markings.

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, picture: Picture) -> PictureFragment {
    return vertex_at(corner_of(vertex) * 0.5 + 0.5, picture);
}

@fragment
fn fragment_main(in: PictureFragment) -> @location(0) vec4f {
    // Neighbours are a share of a pixel of the screen away, so lines are as thin at any size. With
    // no more than a half, a shape that fills its image would have no edge.
    let right = dpdx(in.image_point) * 0.6;
    let down = dpdy(in.image_point) * 0.6;
    var slope = vec2f(0.0);
    for (var y = -1.0; y <= 1.0; y += 1.0) {
        for (var x = -1.0; x <= 1.0; x += 1.0) {
            let point = in.image_point + right * x + down * y;
            let texel = texel_at(point, in.frames, in.level);
            let tone = select(0.0, texel.a + dot(texel.rgb, vec3f(0.4)), is_on_image(point));
            // The weights of the Sobel operator.
            slope += vec2f(x * (2.0 - abs(y)), y * (2.0 - abs(x))) * tone;
        }
    }
    return in.color * saturate(length(slope) * 0.19);
}
