//! Each shader, drawn by a real adapter (Mesa's software one will do) and read back.

use std::sync::LazyLock;

use glam::{DVec2, UVec2, Vec2, vec2};
use skywright_shaders::*;

const SIDE: u32 = 64;
const CENTER: Vec2 = Vec2::splat(32.0);
const RED: Color = Color::rgb(1.0, 0.0, 0.0);
const BLUE: Color = Color::rgb(0.0, 0.0, 1.0);
const DARK: [u8; 3] = [0; 3];

static GPU: LazyLock<(Headless, Renderer)> = LazyLock::new(|| {
    let gpu = Headless::new().expect("these tests need a graphics adapter");
    let renderer = Renderer::new(&gpu.device, &gpu.queue, Headless::FORMAT);
    (gpu, renderer)
});

struct Image(Vec<u8>);

impl Image {
    fn of(draw: impl FnOnce(&mut DrawList)) -> Self {
        Self::by(&GPU.1, draw)
    }

    fn of_layer(draw: impl FnOnce(&mut Layer)) -> Self {
        let mut layer = Layer::default();
        draw(&mut layer);
        Self::of(|list| list.layer(layer))
    }

    fn by(renderer: &Renderer, draw: impl FnOnce(&mut DrawList)) -> Self {
        let gpu = &GPU.0;
        let mut list = DrawList::default();
        draw(&mut list);
        let frame = renderer.prepare(list, Vec2::splat(SIDE as f32), 1.0);
        Self(
            gpu.capture(UVec2::splat(SIDE), |pass| frame.paint(pass))
                .expect("a picture"),
        )
    }

    fn at(&self, x: u32, y: u32) -> [u8; 3] {
        let start = ((y * SIDE + x) * 4) as usize;
        [0, 1, 2].map(|channel| self.0[start + channel])
    }

    #[track_caller]
    fn assert(&self, x: u32, y: u32, expected: [u8; 3]) {
        let actual = self.at(x, y);
        let is_near = actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 4);
        assert!(is_near, "({x}, {y}) is {actual:?}, not {expected:?}");
    }
}

fn texture(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    let bytes: Vec<u8> = (0..side * side)
        .flat_map(|index| pixel(index % side, index / side))
        .collect();
    GPU.1.upload(&[Pixels {
        size: UVec2::splat(side),
        bytes: &bytes,
    }])
}

/// A frame of one pixel for each colour.
fn animation(colors: &[[u8; 4]]) -> Texture {
    let size = UVec2::ONE;
    let frames = Vec::from_iter(colors.iter().map(|bytes| [Pixels { size, bytes }]));
    GPU.1
        .upload_animation(&Vec::from_iter(frames.iter().map(|it| &it[..])))
}

fn square(side: f32) -> Picture {
    Picture::upright(CENTER, Vec2::splat(side))
}

fn backdrop(color: Color) -> Fill {
    Fill {
        top_left: Vec2::ZERO,
        size: Vec2::splat(SIDE as f32),
        color,
    }
}

#[test]
fn fill_covers_exactly_its_rectangle_and_blends_in_order() {
    let image = Image::of(|list| {
        list.fill(backdrop(BLUE));
        list.fill(Fill {
            top_left: vec2(10.0, 20.0),
            size: vec2(5.0, 30.0),
            color: RED.faded(0.5),
        });
    });
    image.assert(10, 20, [128, 0, 128]);
    image.assert(14, 49, [128, 0, 128]);
    for (x, y) in [(9, 20), (10, 19), (15, 49), (14, 50)] {
        image.assert(x, y, [0, 0, 255]);
    }
}

#[test]
fn fog_veils_all_but_where_its_mask_is_red() {
    let mask = texture(8, |x, _| [if x < 4 { 255 } else { 0 }, 0, 0, 255]);
    let image = Image::of(|list| {
        list.fill(backdrop(Color::WHITE));
        let color = Color::BLACK.faded(0.75);
        list.fog(
            &mask,
            Fog {
                mask_top_left: Vec2::splat(16.0),
                mask_size: Vec2::splat(32.0),
                color,
            },
        );
    });
    image.assert(20, 32, [255; 3]);
    image.assert(44, 32, [64; 3]);
    image.assert(8, 32, [64; 3]);
    assert!((80..240).contains(&image.at(32, 32)[0]), "the edge is soft");
}

#[test]
fn line_has_its_width_round_ends_and_a_gradient() {
    let (start, end) = (vec2(12.5, 32.0), vec2(52.5, 32.0));
    let image = Image::of(|list| {
        list.line(Line {
            start,
            end,
            width: 10.0,
            start_color: RED,
            end_color: BLUE,
        });
        list.line(Line::solid(
            vec2(8.0, 8.0),
            vec2(8.0, 8.0),
            6.0,
            Color::WHITE,
        ));
    });
    image.assert(9, 32, [255, 0, 0]);
    image.assert(32, 36, [128, 0, 128]);
    image.assert(55, 32, [0, 0, 255]);
    image.assert(32, 37, DARK);
    image.assert(7, 27, DARK);
    image.assert(8, 8, [255; 3]);
}

#[test]
fn ring_is_hollow_and_an_arc_runs_clockwise_from_the_top() {
    let ring = Ring::circle(CENTER, 20.0, 4.0, RED);
    let whole = Image::of(|list| list.ring(ring));
    let quarter = Image::of(|list| {
        list.ring(Ring {
            fraction: 0.25,
            ..ring
        })
    });
    for (x, y) in [(46, 17), (46, 46), (17, 46), (17, 17)] {
        whole.assert(x, y, [255, 0, 0]);
        quarter.assert(
            x,
            y,
            if (x, y) == (46, 17) {
                [255, 0, 0]
            } else {
                DARK
            },
        );
    }
    whole.assert(32, 32, DARK);
    whole.assert(55, 32, DARK);
    Image::of(|list| list.ring(Ring::disc(CENTER, 9.0, RED))).assert(32, 32, [255, 0, 0]);
}

#[test]
fn pointer_narrows_and_brightens_toward_its_tip() {
    let image = Image::of(|list| {
        list.pointer(Pointer {
            tip: vec2(52.0, 32.0),
            direction: Vec2::X,
            length: 40.0,
            width: 30.0,
            color: RED,
        });
    });
    assert!(image.at(46, 32)[0] > 230);
    assert!((140..180).contains(&image.at(14, 43)[0]));
    for (x, y) in [(46, 43), (46, 20), (10, 32), (54, 32)] {
        image.assert(x, y, DARK);
    }
}

#[test]
fn sprite_turns_to_face_its_direction() {
    let red_top_left = texture(16, |x, y| {
        if x < 8 && y < 8 {
            [255, 0, 0, 255]
        } else {
            [0, 0, 255, 255]
        }
    });
    let upright = Picture::upright(CENTER, vec2(20.0, 40.0));
    let image = Image::of(|list| list.sprite(&red_top_left, upright));
    image.assert(25, 15, [255, 0, 0]);
    image.assert(38, 15, [0, 0, 255]);
    image.assert(15, 25, DARK);
    let turned = Image::of(|list| {
        list.sprite(
            &red_top_left,
            Picture {
                up: Vec2::X,
                ..upright
            },
        )
    });
    turned.assert(48, 25, [255, 0, 0]);
    turned.assert(15, 25, [0, 0, 255]);
}

#[test]
fn swizzle_mixes_channels_except_where_its_mask_is_white() {
    let orange = texture(8, |_, _| [200, 100, 0, 255]);
    let left = texture(8, |x, _| if x < 4 { [255; 4] } else { [0, 0, 0, 255] });
    let picture = Picture::upright(CENTER, Vec2::splat(SIDE as f32));
    let swizzle = [
        [0.0, 0.0, 1.0, 0.0],
        [0.5, 0.5, 0.0, 0.0],
        [1.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 1.0],
    ];
    let [whole, masked] = [None, Some(&left)].map(|mask| {
        let finish = Finish {
            swizzle,
            mask,
            ..Finish::default()
        };
        Image::of_layer(|layer| layer.sprite(&orange, picture, finish))
    });
    whole.assert(8, 32, [0, 150, 200]);
    masked.assert(8, 32, [200, 100, 0]);
    masked.assert(56, 32, [0, 150, 200]);
}

#[test]
fn sprite_without_alpha_adds_light() {
    let glow = texture(1, |_, _| [0, 200, 0, 0]);
    let image = Image::of(|list| {
        list.fill(backdrop(RED));
        list.sprite(&glow, Picture::upright(CENTER, Vec2::splat(8.0)));
    });
    image.assert(32, 32, [255, 200, 0]);
}

#[test]
fn outline_draws_the_edge_of_a_shape_and_not_its_inside() {
    let square = texture(SIDE, |x, y| {
        if (16..48).contains(&x) && (16..48).contains(&y) {
            [90, 90, 90, 255]
        } else {
            [0; 4]
        }
    });
    let picture = Picture {
        color: BLUE,
        ..Picture::upright(CENTER, Vec2::splat(SIDE as f32))
    };
    let image = Image::of(|list| list.outline(&square, picture));
    image.assert(16, 32, [0, 0, 165]);
    image.assert(32, 47, [0, 0, 165]);
    image.assert(17, 32, DARK);
    image.assert(14, 32, DARK);
}

#[test]
fn neighbours_of_one_kind_and_texture_share_a_draw_call() {
    let (first, second) = (texture(1, |_, _| [0; 4]), texture(1, |_, _| [0; 4]));
    let mut list = DrawList::default();
    (0..100).for_each(|_| list.fill(backdrop(RED)));
    for image in [&first, &first, &second] {
        list.sprite(image, Picture::upright(CENTER, Vec2::ONE));
    }
    assert_eq!(list.draw_calls(), 3);
    Image::of(|_| {}).assert(0, 0, DARK);
}

#[test]
fn a_frame_fades_into_the_next_and_the_last_into_the_first() {
    let film = animation(&[[200, 0, 0, 255], [0, 200, 0, 255], [0, 0, 200, 255]]);
    for (frame, expected) in [
        (1.0, [0, 200, 0]),
        (0.25, [150, 50, 0]),
        (2.5, [100, 0, 100]),
        (5.0, [0, 0, 200]),
        (f32::NAN, [200, 0, 0]),
        (f32::INFINITY, [200, 0, 0]),
    ] {
        let film = film.clone().at_frame(frame);
        Image::of(|list| list.sprite(&film, square(8.0))).assert(32, 32, expected);
        Image::of_layer(|layer| layer.sprite(&film, square(8.0), Finish::default()))
            .assert(32, 32, expected);
    }
}

#[test]
fn an_animation_of_any_length_plays_to_its_end() {
    for frames in [6, 5000] {
        let color = |frame| [if frame < frames / 2 { 0 } else { 255 }, 0, 255, 255];
        let film = animation(&Vec::from_iter((0..frames).map(color)));
        assert_eq!(film.frames(), frames);
        for (frame, red) in [(frames / 3, 0), (frames * 2 / 3, 255)] {
            let film = film.clone().at_frame(frame as f32);
            Image::of(|list| list.sprite(&film, square(8.0))).assert(32, 32, [red, 0, 255]);
        }
    }
}

#[test]
fn each_frame_may_have_its_own_mask() {
    let hull = animation(&[[255, 0, 0, 255]; 2]);
    let masks = animation(&[[0, 0, 0, 255], [255; 4]]);
    for (frame, expected) in [(0.0, DARK), (1.0, [255, 0, 0])] {
        let mask = masks.clone().at_frame(frame);
        let finish = Finish {
            swizzle: [[0.0; 4]; 4],
            mask: Some(&mask),
            ..Finish::default()
        };
        Image::of_layer(|layer| layer.sprite(&hull, square(8.0), finish)).assert(32, 32, expected);
    }
}

#[test]
fn motion_smears_a_sprite_along_its_way_and_keeps_its_light() {
    let white = animation(&[[255; 4]]);
    for up in [Vec2::NEG_Y, Vec2::X] {
        let finish = Finish {
            smear: vec2(24.0, 0.0),
            ..Finish::default()
        };
        let picture = Picture { up, ..square(8.0) };
        let image = Image::of_layer(|layer| layer.sprite(&white, picture, finish));
        let red = |x| u32::from(image.at(x, 32)[0]);
        assert!(red(32) < 200 && red(32) > red(40) && red(40) > red(46) && red(46) > 0);
        assert_eq!(red(23), red(40));
        assert!((0..SIDE).map(red).sum::<u32>().abs_diff(8 * 255) < 40);
        image.assert(50, 32, DARK);
        image.assert(32, 37, DARK);
    }
}

#[test]
fn a_clipped_image_keeps_its_tail_unstretched() {
    let red_nose = texture(16, |_, y| {
        if y < 8 {
            [255, 0, 0, 255]
        } else {
            [0, 0, 255, 255]
        }
    });
    let beam = Picture {
        color: Color::WHITE.faded(0.5),
        ..Picture::upright(CENTER, vec2(8.0, 40.0))
    };
    let image = Image::of_layer(|layer| layer.clipped(&red_nose, beam, 0.75));
    image.assert(32, 21, DARK);
    image.assert(32, 22, [128, 0, 0]);
    image.assert(32, 35, [0, 0, 128]);
    image.assert(32, 51, [0, 0, 128]);
    Image::of_layer(|layer| layer.clipped(&red_nose, beam, 0.0)).assert(32, 51, DARK);
}

#[test]
fn a_layer_takes_a_call_for_each_texture_and_puts_small_images_on_top() {
    let (small, large) = (
        animation(&[[255, 0, 0, 255]; 3]),
        texture(4, |_, _| [0, 0, 255, 255]),
    );
    let (mut layer, mut list) = (Layer::default(), DrawList::default());
    for index in 0..1000_u16 {
        let mut finish = Finish::default();
        finish.swizzle[1][1] = f32::from(index);
        layer.sprite(&small.clone().at_frame(index.into()), square(8.0), finish);
        layer.sprite(&large, square(16.0), finish);
    }
    list.layer(layer);
    assert_eq!((list.draw_calls(), list.instances()), (2, 2000));
    let image = Image::of(|it| *it = list);
    image.assert(32, 32, [255, 0, 0]);
    image.assert(38, 32, [0, 0, 255]);
}

const STARS: Starfield = Starfield {
    seed: 1,
    view: Vec2::splat(SIDE as f32),
    center: DVec2::new(-5e6, 7e6),
    scale: 0.5,
    density: 0.003,
    radius: 2.0,
    brightness: 1.0,
    streak: Vec2::ZERO,
};

fn sky(stars: Starfield) -> Image {
    Image::of(|list| list.starfield(stars))
}

fn lit_pixels(image: &Image) -> impl Iterator<Item = (u32, u32)> {
    let pixels = (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE));
    pixels.filter(|&(x, y)| image.at(x, y) != DARK)
}

#[test]
fn stars_slide_by_their_scale_and_stay_the_same_stars() {
    let center = STARS.center + DVec2::new(80.0, 0.0);
    let (before, after) = (sky(STARS), sky(Starfield { center, ..STARS }));
    assert!(lit_pixels(&before).any(|(x, _)| x >= 40));
    for (x, y) in (0..24).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        after.assert(x, y, before.at(x + 40, y));
    }
    assert_ne!(before.0, sky(Starfield { seed: 2, ..STARS }).0);
}

#[test]
fn stars_follow_their_density_whatever_it_is() {
    let lit = |density| lit_pixels(&sky(Starfield { density, ..STARS })).count();
    assert!(lit(0.001) > 0 && lit(0.004) > lit(0.001) * 2);
    assert_eq!([0.0, -1.0, f32::NAN].map(lit), [0; 3]);
    assert!(lit(f32::INFINITY) > 0);
    let center = DVec2::NAN;
    assert_eq!(lit_pixels(&sky(Starfield { center, ..STARS })).count(), 0);
}

#[test]
fn speed_draws_stars_out_and_dims_them() {
    let streak = vec2(0.0, 30.0);
    let (still, fast) = (sky(STARS), sky(Starfield { streak, ..STARS }));
    let contrast = |[dx, dy]: [u32; 2]| -> u32 {
        let pixels = lit_pixels(&fast).filter(|&(x, y)| x.max(y) < SIDE - 1);
        pixels
            .map(|(x, y)| u32::from(fast.at(x, y)[0].abs_diff(fast.at(x + dx, y + dy)[0])))
            .sum()
    };
    assert!(contrast([1, 0]) > contrast([0, 1]) * 4);
    let brightest = |image: &Image| lit_pixels(image).map(|(x, y)| image.at(x, y)[0]).max();
    assert!(brightest(&fast) < brightest(&still));
}

#[test]
fn a_changed_shader_is_used_and_a_broken_one_leaves_the_last_that_worked() {
    let folder = tempfile::tempdir().expect("a folder");
    let write =
        |name: &str, text: &str| std::fs::write(folder.path().join(name), text).expect("a file");
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/wgsl")).expect("the shaders")
    {
        let entry = entry.expect("a shader");
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).expect("a copy");
    }
    let renderer = Renderer::new(&GPU.0.device, &GPU.0.queue, Headless::FORMAT);
    let filled = || Image::by(&renderer, |list| list.fill(backdrop(RED))).at(0, 0);
    let fill = include_str!("../wgsl/fill.wgsl");

    write(
        "fill.wgsl",
        &fill.replace("return in.color;", "return in.color.bgra;"),
    );
    assert_eq!(renderer.reload(folder.path()), []);
    assert_eq!(filled(), [0, 0, 255]);

    let misspelt = fill.replace("return in.color;", "return colour;");
    let mismatched = fill.replace("@location(2) color", "@location(9) color");
    for (text, complaint) in [
        (&*misspelt, "colour"),
        (&mismatched, "ocation"),
        ("", "entry point"),
    ] {
        write("fill.wgsl", text);
        let errors = renderer.reload(folder.path());
        assert!(
            matches!(&errors[..], [it] if it.file == "fill.wgsl" && it.reason.contains(complaint)),
            "{errors:?}"
        );
        assert_eq!(filled(), [0, 0, 255]);
    }

    write("fill.wgsl", fill);
    assert_eq!(renderer.reload(folder.path()), []);
    assert_eq!(filled(), [255, 0, 0]);
    std::fs::remove_file(folder.path().join("common.wgsl")).expect("a file");
    assert!(matches!(&renderer.reload(folder.path())[..], [it] if it.file == "common.wgsl"));
}

#[test]
fn the_weakest_adapter_takes_every_shader_and_leaves_out_what_it_cannot_hold() {
    let limits = wgpu::Limits {
        max_buffer_size: 1 << 20,
        ..wgpu::Limits::downlevel_webgl2_defaults()
    };
    let wanted = wgpu::DeviceDescriptor {
        required_limits: limits,
        ..Default::default()
    };
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
    let renderer = Renderer::new(&device, &queue, Headless::FORMAT);
    assert_eq!(renderer.max_texture_side(), 2048);

    let blue = [Pixels {
        size: UVec2::ONE,
        bytes: &[0, 0, 255, 255],
    }];
    let film = renderer.upload_animation(&[&blue[..]; 300]);
    let mut list = DrawList::default();
    (0..40_000).for_each(|_| list.fill(backdrop(RED)));
    list.sprite(&film.at_frame(299.0), square(8.0));
    let frame = renderer.prepare(list, Vec2::splat(SIDE as f32), 1.0);
    let picture = Headless { device, queue }.capture(UVec2::splat(SIDE), |pass| frame.paint(pass));
    let image = Image(picture.unwrap());
    image.assert(32, 32, [0, 0, 255]);
    image.assert(2, 2, DARK);
}
