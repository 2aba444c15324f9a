//! A model and its variants.

use std::sync::Arc;

use egui::{ComboBox, Ui};
use skywright_schema::Kind;
use skywright_universe::{Id, Ship, Universe};

use crate::panes::PaneContext;
use crate::panes::picker::{Prompt, prompt_ui};
use crate::panes::widgets::{self, Row};

#[derive(Default)]
pub(super) struct Variants {
    /// Asks for the name of a new variant of this ship.
    prompt: Option<Prompt<Arc<str>>>,
}

impl Variants {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        name: &Arc<str>,
        is_editable: bool,
        context: &mut PaneContext<'_>,
    ) {
        let universe = &context.snapshot.universe;
        let model = universe
            .find::<Ship>(name)
            .map(|it| model_of(universe, it.0));
        let picker = ComboBox::from_id_salt("variant")
            .selected_text(&**name)
            .width(190.0)
            .height(400.0)
            .truncate();
        let picker = picker.show_ui(ui, |ui| {
            ui.set_min_width(320.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut family = Vec::from_iter(
                universe
                    .all::<Ship>()
                    .filter(|it| Some(model_of(universe, it.0)) == model),
            );
            family.sort_by_key(|it| Some(it.0) != model);
            for (id, ship) in family {
                let (other, detail) = match ship.base {
                    _ if Some(id) == model => (universe.name(id), "model".to_owned()),
                    Some(base) if Some(base) != model => {
                        (universe.name(id), format!("of {}", universe.name(base)))
                    }
                    _ => (universe.name(id), "variant".to_owned()),
                };
                let row = Row {
                    is_selected: other == &**name,
                    ..Row::new(other, &detail)
                };
                if row.ui(ui).clicked() {
                    context.select(Kind::Ship, other);
                }
            }
        });
        widgets::name_input(&picker.response, "Variant");

        if let Some(model) = model.filter(|_| is_editable)
            && ui.button("New variant…").clicked()
        {
            let suggestion = format!("{} (Custom)", universe.name(model));
            self.prompt = Some(Prompt::new(
                format!("A variant of {name}"),
                &suggestion,
                Arc::clone(name),
            ));
        }
        let is_taken = |_: &_, name: &str| universe.find::<Ship>(name).is_some();
        if let Some((ship, variant)) = prompt_ui(ui, &mut self.prompt, is_taken) {
            context.edit_and_select(Kind::Ship, &variant.clone(), move |desk| {
                desk.add_variant(&ship, &variant)
            });
        }
    }
}

/// The first of a ship's line that is defined.
fn model_of(universe: &Universe, ship: Id<Ship>) -> Id<Ship> {
    /// A circle of variants has no end.
    const DEEPEST: usize = 16;
    let base = |&id: &Id<Ship>| {
        universe
            .get(id)?
            .base
            .filter(|&it| universe.get(it).is_some())
    };
    std::iter::successors(Some(ship), base)
        .take(DEEPEST)
        .last()
        .unwrap_or(ship)
}
