// What the shaders of images share: placing one, and fading from a frame into the next.

// From a point of an upright image, measured from its middle, to the view.
fn placed(local: vec2f, center: vec2f, up: vec2f) -> vec4f {
    return clip_from_view(center + across(up) * local.x - up * local.y);
}

// The mipmap for an image of `size` points. Filtering alone serves down to half size, which is what
// ships are drawn at, and keeps them sharp.
fn level_for(size: vec2f) -> f32 {
    let texels = vec2f(textureDimensions(image)) / max(abs(size) * view.pixels_per_point, vec2f(1e-3));
    return max(log2(min(texels.x, texels.y)) - 1.0, 0.0);
}

// `frames` holds two layers of the image, and the share of the second.
fn texel_at(point: vec2f, frames: vec3f, level: f32) -> vec4f {
    let first = textureSampleLevel(image, image_sampler, point, i32(frames.x), level);
    if frames.z == 0.0 {
        return first;
    }
    return mix(first, textureSampleLevel(image, image_sampler, point, i32(frames.y), level), frames.z);
}

fn is_on_image(point: vec2f) -> bool {
    return all(point == saturate(point));
}
