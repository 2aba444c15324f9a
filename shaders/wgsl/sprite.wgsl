// An image. Additive images have no alpha, so they need no other blend function.

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    return textureSample(image, image_sampler, in.image_point) * in.color;
}
