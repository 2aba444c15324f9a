//! Trying swizzles on a ship.

use std::sync::Arc;

use egui::Ui;
use skywright_assist::rank;
use skywright_universe::{Government, Id, Loadout, Ship, Swizzle, Universe};

use crate::panes::PaneContext;
use crate::panes::picker::{Choice, picker_ui};

/// The colours that a ship is shown in.
#[derive(Default, PartialEq)]
pub(super) enum Livery {
    #[default]
    Own,
    Swizzle(String),
    Government(String),
}

impl Livery {
    pub(super) fn swizzle(&self, loadout: &Loadout, universe: &Universe) -> Option<Id<Swizzle>> {
        match self {
            Self::Own => loadout.ship.swizzle,
            Self::Swizzle(name) => Some(universe.find(name)?.0),
            Self::Government(name) => universe.find::<Government>(name)?.1.swizzle,
        }
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        ship: &Arc<str>,
        loadout: &Loadout,
        is_editable: bool,
        context: &mut PaneContext<'_>,
    ) {
        let universe = &context.snapshot.universe;
        let shown = self.swizzle(loadout, universe);
        let name = shown.map(|id| universe.name(id).to_string());
        let button = ui.add_enabled(
            universe.all::<Swizzle>().next().is_some(),
            egui::Button::new(format!("Swizzle: {}", name.as_deref().unwrap_or("none"))),
        );
        let button = button.on_disabled_hover_text("Nothing that is loaded defines a swizzle.");
        if let Some(swizzle) = picker_ui(&button, false, |typed| swizzles(typed, universe)) {
            *self = Self::Swizzle(swizzle);
        }
        let button = ui.button(match self {
            Self::Government(name) => format!("As flown by {name}"),
            Self::Own | Self::Swizzle(_) => "As flown by…".to_owned(),
        });
        if let Some(government) = picker_ui(&button, false, |typed| governments(typed, universe)) {
            *self = Self::Government(government);
        }

        let is_written = universe
            .find::<Ship>(ship)
            .is_some_and(|it| it.1.swizzle.is_some());
        let is_tried = shown != loadout.ship.swizzle;
        let (text, tip, swizzle) = match is_tried {
            true => (
                "Keep swizzle",
                "The ship has these colours, whoever flies it.",
                name,
            ),
            false => (
                "Remove swizzle",
                "The ship takes the colours of its government.",
                None,
            ),
        };
        let is_offered = is_editable
            && if is_tried {
                swizzle.is_some()
            } else {
                is_written
            };
        if is_offered && ui.button(text).on_hover_text(tip).clicked() {
            let ship = Arc::clone(ship);
            context.edit(move |desk| desk.set_swizzle(&ship, swizzle.as_deref()));
            *self = Self::Own;
        }
        if is_tried && ui.button("Its own colours").clicked() {
            *self = Self::Own;
        }
    }
}

/// Most are only numbers, so each is told by the governments that use it.
fn swizzles(typed: &str, universe: &Universe) -> Vec<Choice> {
    let mut all = rank(
        typed,
        universe
            .all::<Swizzle>()
            .map(|(id, _)| (universe.name(id), id)),
        |it| it.0,
    );
    if typed.is_empty() {
        all.sort_by_key(|it| it.0.parse().unwrap_or(u32::MAX));
    }
    let choice = |(name, id): (&str, _)| {
        let users = universe
            .all::<Government>()
            .filter(|it| it.1.swizzle == Some(id));
        let users = Vec::from_iter(users.map(|it| universe.name(it.0)).take(6));
        (name.to_owned(), users.join(", "))
    };
    all.into_iter().map(choice).collect()
}

fn governments(typed: &str, universe: &Universe) -> Vec<Choice> {
    let all = universe
        .all::<Government>()
        .map(|(id, it)| (universe.name(id), it.swizzle));
    let choice = |(name, swizzle): (&str, Option<_>)| {
        let detail = swizzle.map(|id| format!("swizzle {}", universe.name::<Swizzle>(id)));
        (name.to_owned(), detail.unwrap_or_default())
    };
    rank(typed, all, |it| it.0)
        .into_iter()
        .map(choice)
        .collect()
}
