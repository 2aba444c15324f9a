use skywright_workspace::{Game, choose_game, sources_in_folder};

use crate::Project;

#[test]
fn a_requested_game_wins_without_a_notice() {
    let project = Project::new();
    project.write("skywright.toml", "game = 'game'");
    let choice = choose_game(Some("starter".into()), &project.path("plugin")).unwrap();
    assert_eq!((choice.game, choice.notice), (Game::Starter, None));
}

#[test]
fn a_folder_is_a_game_a_plugin_or_a_shelf_of_plugins() {
    let project = Project::new();
    project.write("game/keys.txt", "");
    project.write("shelf/b/data/x.txt", "");
    project.write("shelf/Z/data/x.txt", "");
    project.write("shelf/notes/x.txt", "");
    let found = |folder| sources_in_folder(&project.path(folder));
    assert_eq!(found("game"), (Some(project.path("game")), vec![]));
    assert_eq!(found("plugin"), (None, vec![project.path("plugin")]));
    assert_eq!(
        found("shelf"),
        (None, vec![project.path("shelf/Z"), project.path("shelf/b")])
    );
}

#[test]
fn a_shelf_holds_zips_and_image_packs_too_and_a_data_folder_means_its_plugin() {
    let project = Project::new();
    project.write("shelf/art/images/x.png", "");
    let zip = project.write("shelf/ships.zip", "");
    let found = |folder| sources_in_folder(&project.path(folder)).1;
    assert_eq!(found("shelf"), [project.path("shelf/art"), zip]);
    assert_eq!(found("plugin/data"), [project.path("plugin")]);
}
