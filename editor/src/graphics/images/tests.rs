use skywright_flight::Angle;
use skywright_universe::Sprite;

use crate::graphics::ship::Pose;
use crate::graphics::studio::{Studio, Take};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// The sprite "a", which shows two frames in a second.
fn shot(studio: &mut Studio, scale: f32, seconds: f64) -> Take {
    studio.shoot(|canvas, painter| {
        let pose = Pose {
            center: canvas.size() / 2.0,
            facing: Angle::default(),
            scale,
        };
        painter.seconds = seconds;
        painter.sprite(&mut canvas.list, &Sprite::named("a"), pose);
    })
}

fn faults(studio: &Studio) -> Vec<String> {
    let snapshot = studio.snapshot();
    let faults = studio.offscreen.graphics.images.faults(&snapshot);
    Vec::from_iter(faults.map(|it| format!("{}: {}", it.path.display(), it.message)))
}

#[test]
fn a_doubled_image_is_used_where_the_plain_one_would_be_enlarged() {
    let mut studio = Studio::new("");
    studio.paint("a", [20, 20], RED);
    studio.paint("a@2x", [40, 40], GREEN);
    assert_eq!(shot(&mut studio, 1.0, 0.0).at(0, 0), RED);
    let close = shot(&mut studio, 2.0, 0.0);
    assert_eq!([close.at(19, 0), close.at(20, 0)], [GREEN, [0; 3]]);
}

#[test]
fn the_marks_in_a_name_choose_how_it_blends() {
    let mut studio = Studio::new("");
    studio.paint("ground", [20, 20], [0, 0, 200]);
    for (name, expected) in [("a-", RED), ("b+", [255, 0, 200]), ("c^", [255, 0, 151])] {
        studio.paint(name, [20, 20], RED);
        let take = studio.shoot(|canvas, painter| {
            let pose = Pose {
                center: canvas.size() / 2.0,
                facing: Angle::default(),
                scale: 1.0,
            };
            for sprite in ["ground", &name[..1]] {
                painter.sprite(&mut canvas.list, &Sprite::named(sprite), pose);
            }
        });
        let mut channels = take.at(0, 0).into_iter().zip(expected);
        assert!(
            channels.all(|(a, b)| a.abs_diff(b) < 2),
            "{name}: {:?}",
            take.at(0, 0)
        );
    }
}

#[test]
fn an_avif_sequence_is_a_whole_animation() {
    let mut studio = Studio::new("");
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../core/assets/tests/avif/sequence.avifs"
    );
    studio.save("a.avifs", &std::fs::read(path).unwrap());
    let mut lit = |seconds| {
        shot(&mut studio, 1.0, seconds)
            .at(-10, 0)
            .map(|it| it > 200)
    };
    assert_eq!(lit(0.0), [true, false, false]);
    assert_eq!(lit(1.0), [false, true, false]);
    assert_eq!(lit(2.0), [false, false, true]);
}

#[test]
fn a_bad_frame_is_reported_and_blanks_nothing() {
    let mut studio = Studio::new("");
    studio.paint("a-0", [20, 20], RED);
    studio.paint("a-1", [21, 20], GREEN);
    assert_eq!(shot(&mut studio, 1.0, 0.5).at(0, 0), RED);
    assert!(
        matches!(&faults(&studio)[..], [it] if it.contains("a-1.png") && it.contains("20 by 20"))
    );

    studio.paint("a-1", [20, 20], BLUE);
    assert_eq!(shot(&mut studio, 1.0, 0.5).at(0, 0), BLUE);
    assert_eq!(faults(&studio), [""; 0]);

    studio.save("a-1.png", b"half written");
    assert_eq!(shot(&mut studio, 1.0, 0.5).at(0, 0), BLUE);
    assert_eq!(faults(&studio).len(), 1);
}
