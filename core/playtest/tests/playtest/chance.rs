//! Any keys at all, from where any of the scripts leaves off.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use skywright_playtest::script::{self, Status};
use skywright_playtest::{Game, Key, Preferences, Steering, Stroke};

use crate::{load, resumed, value};

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let snapshot = load("");
    let tests = script::tests(&snapshot)
        .into_iter()
        .filter(|it| it.status == Status::Active);
    tests
        .map(|it| script::run(&snapshot, &it, 0, Preferences::default()).game)
        .collect()
});

#[derive(Clone, Debug)]
enum Input {
    Press(Stroke),
    Select(usize),
    Plot(&'static str),
    Wait(u16),
}

fn input() -> impl Strategy<Value = Input> {
    let named = [
        Key::Return,
        Key::Return,
        Key::Down,
        Key::Right,
        Key::Tab,
        Key::Escape,
    ];
    let keys = Vec::from_iter(
        "abcdddefhijjklllmoprstu12=-"
            .chars()
            .map(Key::Char)
            .chain(named),
    );
    let stroke = (select(keys), prop::bool::weighted(0.1)).prop_map(|(key, shift)| Stroke {
        shift,
        ..key.into()
    });
    prop_oneof![
        12 => stroke.prop_map(Input::Press),
        2 => (0..6_usize).prop_map(Input::Select),
        1 => select(&["Keel", "Mast", "Prow", "Reef", "Nowhere"][..]).prop_map(Input::Plot),
        2 => (0..700_u16).prop_map(Input::Wait),
    ]
}

fn give(game: &mut Game, input: &Input) {
    match *input {
        Input::Press(stroke) => game.press(stroke),
        Input::Select(row) => game.select(row),
        Input::Plot(system) => game.plot(system, false),
        Input::Wait(frames) => (0..frames).for_each(|_| game.step(Steering::default())),
    }
    game.step(Steering::default());
}

fn readings(game: &Game) -> [i64; 7] {
    [
        "credits",
        "net worth",
        "unpaid fines",
        "days since epoch",
        "total ships (all)",
        "player strength",
        "outfit (all): Flint Gun",
    ]
    .map(|it| value(game, it))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_same_keys_give_the_same_game(start: prop::sample::Index, inputs in prop::collection::vec(input(), 0..60)) {
        let [first, second] = [0; 2].map(|_| {
            let mut game = start.get(&GAMES).clone();
            inputs.iter().for_each(|it| give(&mut game, it));
            (game.pilot().save(), readings(&game), game.space().map(|it| it.flagship().craft.motion))
        });
        prop_assert!(first.2.is_none_or(|it| it.position.is_finite()));
        prop_assert_eq!(first, second);
    }

    #[test]
    fn a_saved_game_loads_as_it_was(start: prop::sample::Index, inputs in prop::collection::vec(input(), 0..60)) {
        let mut game = start.get(&GAMES).clone();
        for (count, input) in inputs.iter().enumerate() {
            give(&mut game, input);
            if let Some(save) = game.pilot().save().filter(|_| count % 10 == 0) {
                let mut loaded = game.pilot().successor();
                loaded.begin(&crate::origin(&save)).unwrap();
                let again = loaded.save().unwrap();
                prop_assert_eq!(&again, &save);
                let is_settled = game.pilot().missions().is_empty();
                prop_assert!(!is_settled || readings(&resumed(game.pilot().snapshot(), &save)) == readings(&game));
            }
        }
    }
}
