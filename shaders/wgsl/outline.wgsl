// The edges in an image, as a line drawing: its silhouette, and more faintly its markings.

fn tone(point: vec2f, right: vec2f, down: vec2f) -> f32 {
    let texel = textureSampleGrad(image, image_sampler, point, right, down);
    let is_inside = all(point == saturate(point));
    return select(0.0, texel.a + dot(texel.rgb, vec3f(0.15)), is_inside);
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    // Neighbours are a pixel of the screen away, so lines are as thin at any size.
    let right = dpdx(in.image_point);
    let down = dpdy(in.image_point);
    var slope = vec2f(0.0);
    for (var y = -1.0; y <= 1.0; y += 1.0) {
        for (var x = -1.0; x <= 1.0; x += 1.0) {
            // The weights of the Sobel operator.
            let weight = vec2f(x * (2.0 - abs(y)), y * (2.0 - abs(x)));
            slope += weight * tone(in.image_point + right * x + down * y, right, down);
        }
    }
    return in.color * saturate(length(slope) * 0.3);
}
