// What the shaders of images share: placing one, and fading from a frame into the next.

// The fields that each of their instances begins with.
struct Picture {
    @location(0) center: vec2f,
    @location(1) size: vec2f,
    @location(2) up: vec2f,
    @location(3) color: vec4f,
    @location(4) frames: vec3f,
}

struct PictureFragment {
    @builtin(position) position: vec4f,
    @location(0) image_point: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) frames: vec3f,
    @location(3) @interpolate(flat) level: f32,
}

// From (0, 0) at the top left of the image to (1, 1) at its bottom right.
fn vertex_at(point: vec2f, picture: Picture) -> PictureFragment {
    let local = (point - 0.5) * picture.size;
    let position = clip_from_view(picture.center + across(picture.up) * local.x - picture.up * local.y);
    return PictureFragment(position, point, picture.color, picture.frames, level_for(picture.size));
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
