//! Play from here, on a sample of real missions. `scripts/bench shortcuts` counts all.

use crate::census::{BASE_TARGET, CORPUS_TARGET, Census};
use crate::{plugins, resources};

#[test]
fn nearly_every_mission_of_the_game_is_offered() {
    let mut census = Census::default();
    census.count(&resources(), None, 11);
    println!("{census}");
    assert!(census.share() >= BASE_TARGET);
}

#[test]
fn most_missions_of_the_corpus_are_offered() {
    let mut census = Census::default();
    for plugin in plugins() {
        census.count(&resources(), Some(&plugin), 31);
    }
    println!("{census}");
    assert!(census.share() >= CORPUS_TARGET);
}
