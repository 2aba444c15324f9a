//! The ways in which a [`User`] plays the game.

use egui::{Key, Modifiers, Rect, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::user::User;

impl User {
    pub(crate) fn plays(&mut self) {
        self.clicks("Play-test");
        self.clicks("Whole game");
        self.waits_for("New pilot");
    }

    /// Clicks the button, row or field of the top screen whose label begins so.
    #[track_caller]
    pub(crate) fn chooses(&mut self, label: &str) {
        let mut place = None;
        self.waits_until(label, |user| {
            place = user.control(label);
            place.is_some()
        });
        self.clicks_at(place.unwrap().center());
    }

    pub(crate) fn hits(&mut self, key: Key) {
        self.presses(Modifiers::NONE, key);
    }

    /// Gives the first answer until the conversation is over.
    #[track_caller]
    pub(crate) fn agrees(&mut self) {
        self.waits_until("the last line", |user| {
            let is_over = user.control("Done").is_some();
            user.hits(if is_over { Key::Enter } else { Key::Num1 });
            is_over
        });
    }

    #[track_caller]
    pub(crate) fn signs(&mut self, first: &str, last: &str) {
        self.chooses("First name");
        self.types(first);
        self.hits(Key::Tab);
        self.types(last);
        self.chooses("Sign");
    }

    pub(crate) fn control(&self, label: &str) -> Option<Rect> {
        let view = self.finds("Game view").rect();
        let nodes = self
            .harness
            .query_all_by_label_contains(label)
            .filter(|it| {
                let node = it.accesskit_node();
                matches!(node.role(), Role::Button | Role::ListItem | Role::TextInput)
                    && !node.is_disabled()
                    && node.label().is_some_and(|it| it.starts_with(label))
                    && view.contains(it.rect().center())
            });
        let shortest = nodes.min_by_key(|it| it.accesskit_node().label().map(|it| it.len()));
        shortest.map(|it| it.rect())
    }
}
