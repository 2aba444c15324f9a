use std::collections::BTreeSet;

use skywright_campaign::{Stretch, mission_wording};
use skywright_schema::read_roots;
use skywright_syntax::Tree;

use crate::{mission, new_pilot};

/// The texts of the first mission for each of some seeds, with what is filled in set in brackets.
fn read(plugin: &str, seeds: u64) -> Vec<Vec<String>> {
    let (pilot, tree) = (new_pilot(plugin), Tree::parse(plugin));
    let (_, root) = read_roots(&tree).next().unwrap();
    let marked = |stretch| match stretch {
        Stretch::Written(text) => text,
        Stretch::Filled(text) => format!("[{text}]"),
        Stretch::Unfilled(text) => format!("{text}?"),
    };
    let texts = |seed| {
        let wording = mission_wording(&pilot, &root, seed).into_values();
        Vec::from_iter(wording.map(|it| String::from_iter(it.into_iter().map(marked))))
    };
    (0..seeds).map(texts).collect()
}

#[test]
fn each_text_is_filled_and_tells_of_the_pay_of_its_own_action() {
    let lines = "name `To <planet>`\ndescription `<cargo> for <boss>, <payment>. <nothing>`\n\
        blocked `You need <capacity>.`\nclearance Land.\npassengers 1\ncargo wax 5\nsubstitutions\n <boss> Ada\n\
        on accept\n payment 30\n dialog `Take <payment> now.`\n\
        on complete\n payment 2000\n dialog phrase thanks";
    let plugin = mission("M", lines) + "phrase thanks\n word\n  `Here is <payment>.`\n";
    assert_eq!(
        read(&plugin, 1)[0],
        [
            "To [Dripping]",
            "[5 tons of wax] for [Ada], [2,000 credits]. <nothing>?",
            "You need [another bunk and 5 more tons of cargo space].",
            "Take [30 credits] now.",
            "[Here is 2,000 credits.]"
        ]
    );
}

#[test]
fn the_texts_of_one_offer_agree_and_other_seeds_give_other_offers() {
    let lines = "passengers 2 90\ndescription <bunks>\non visit\n dialog <bunks>";
    let offers = read(&mission("M", lines), 8);
    assert!(offers.iter().all(|it| it.len() == 2 && it[0] == it[1]));
    assert!(BTreeSet::from_iter(offers).len() > 4);
}
