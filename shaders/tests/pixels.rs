//! Each shader, drawn by a real adapter (Mesa's software one will do) and read back.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, vec2};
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
        let (gpu, renderer) = &*GPU;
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
    let mix = [
        [0.0, 0.0, 1.0, 0.0],
        [0.5, 0.5, 0.0, 0.0],
        [1.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 1.0],
    ];
    Image::of(|list| list.swizzled(&orange, None, picture, mix)).assert(8, 32, [0, 150, 200]);
    let masked = Image::of(|list| list.swizzled(&orange, Some(&left), picture, mix));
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
    image.assert(16, 32, [0, 0, 255]);
    image.assert(32, 47, [0, 0, 255]);
    image.assert(32, 32, DARK);
    image.assert(8, 32, DARK);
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
