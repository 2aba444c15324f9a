//! What a condition means, who sets it and who reads it.

use skywright_analysis::Role;
use skywright_schema::condition::{EVENT_PREFIX, MissionState, built_in};
use skywright_schema::{Kind, Symbol};

use super::Writer;

impl<'a> Writer<'a> {
    pub(super) fn condition(&mut self, name: &'a str) {
        let built_in = built_in(name);
        let meaning = match (
            &built_in,
            MissionState::split(name),
            name.strip_prefix(EVENT_PREFIX),
        ) {
            (None, ..) => String::new(),
            (Some(it), ..) if it.is_read_only => {
                "The game works it out, and ignores what is assigned to it.".to_owned()
            }
            (_, _, Some(event)) => format!(
                "The game sets it as the event {} happens.",
                self.name(Kind::Event, event)
            ),
            (_, Some((mission, state)), _) => format!(
                "How often the mission {} {}.",
                self.name(Kind::Mission, mission),
                state.meaning()
            ),
            _ => "Both the game and the story change it.".to_owned(),
        };
        self.page
            .paragraph(super::built_in::meaning(name).unwrap_or_default());
        self.page.paragraph(meaning);
        let setters = self.owners(self.places(Symbol::Condition, name, &[Role::Defines]));
        let readers =
            self.owners(self.places(Symbol::Condition, name, &[Role::Requires, Role::Reads]));
        let or_nothing = |list: String| {
            if list.is_empty() && built_in.is_none() {
                "nothing".to_owned()
            } else {
                list
            }
        };
        self.page.fact("Set by", or_nothing(setters));
        self.page.fact("Read by", or_nothing(readers));
    }
}
