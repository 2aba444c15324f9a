// An image that is smeared by its motion, and whose channels are mixed anew except where the red of
// a mask protects it.

@group(2) @binding(0) var mask: texture_2d_array<f32>;
@group(2) @binding(1) var mask_sampler: sampler;

// To each side of the middle of a smear.
const MOST_SAMPLES: f32 = 6.0;

// It begins as a `PictureFragment` does, since such structs cannot be nested.
struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) image_point: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) frames: vec3f,
    @location(3) @interpolate(flat) level: f32,
    // From the middle of the smear to its end, as a share of the image.
    @location(4) @interpolate(flat) reach: vec2f,
    @location(5) @interpolate(flat) samples: f32,
    @location(6) @interpolate(flat) red: vec4f,
    @location(7) @interpolate(flat) green: vec4f,
    @location(8) @interpolate(flat) blue: vec4f,
    @location(9) @interpolate(flat) alpha: vec4f,
    @location(10) @interpolate(flat) mask_layer: f32,
}

@vertex
fn vertex_main(
    @builtin(vertex_index) vertex: u32,
    picture: Picture,
    @location(5) smear: vec2f,
    @location(6) red: vec4f,
    @location(7) green: vec4f,
    @location(8) blue: vec4f,
    @location(9) alpha: vec4f,
    @location(10) mask_layer: f32,
) -> Fragment {
    let samples = min(floor(length(smear) * 0.5 * view.pixels_per_point), MOST_SAMPLES);
    let along_image = vec2f(dot(smear, across(picture.up)), -dot(smear, picture.up));
    let reach = select(vec2f(0.0), along_image * 0.5 / picture.size, samples > 0.0);
    let plain = vertex_at(corner_of(vertex) * (0.5 + abs(reach)) + 0.5, picture);
    return Fragment(
        plain.position, plain.image_point, plain.color, plain.frames, plain.level,
        reach, samples, red, green, blue, alpha, mask_layer,
    );
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    // The weights fall evenly to nothing at the ends of the smear, and add up to one.
    let spread = in.samples + 1.0;
    var texel = vec4f(0.0);
    for (var index = -in.samples; index <= in.samples; index += 1.0) {
        let point = in.image_point + in.reach * index / max(in.samples, 1.0);
        let weight = select(0.0, (spread - abs(index)) / (spread * spread), is_on_image(point));
        texel += texel_at(point, in.frames, in.level) * weight;
    }
    var kept = 0.0;
    if in.mask_layer >= 0.0 {
        kept = textureSampleLevel(mask, mask_sampler, in.image_point, i32(in.mask_layer), in.level).r;
    }
    let mixed = saturate(texel * mat4x4f(in.red, in.green, in.blue, in.alpha));
    return mix(mixed, texel, kept) * in.color;
}
