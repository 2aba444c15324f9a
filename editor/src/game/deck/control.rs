//! The form with which a play-tester changes the game.

use chrono::Days;
use egui::{DragValue, Grid, ScrollArea, Ui};
use skywright_playtest::{Game, Intervention};
use skywright_schema::Kind;

use super::Booth;
use super::fields::{name_ui, value_ui};
use crate::panes::widgets::{name_input, section_ui};

const FIELD_WIDTH: f32 = 100.0;

pub(super) struct ControlForm {
    /// Whose reputation is shown, and for whom a ship is spawned. With none, that of the system.
    government: Option<String>,
    outfits: i32,
}

impl Default for ControlForm {
    fn default() -> Self {
        Self {
            government: None,
            outfits: 1,
        }
    }
}

impl ControlForm {
    pub(super) fn ui(&mut self, ui: &mut Ui, booth: &mut Booth<'_>) {
        let mut wishes = Vec::new();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let game = booth.director.game();
            pilot_ui(ui, game, &mut wishes);
            self.world_ui(ui, game, &mut wishes);
            section_ui(ui, "Stop the game");
            ui.checkbox(
                &mut booth.director.breakpoints.on_failure,
                "When a mission fails",
            );
            ui.weak("To stop when a condition changes, mark it under Conditions.");
        });
        wishes.into_iter().for_each(|it| booth.intervene(it));
    }

    fn world_ui(&mut self, ui: &mut Ui, game: &Game, wishes: &mut Vec<Intervention>) {
        let pilot = game.pilot();
        section_ui(ui, "Change");
        Grid::new("deeds")
            .num_columns(2)
            .min_col_width(62.0)
            .show(ui, |ui| {
                row_ui(ui, "Teleport to", |ui| {
                    wishes.extend(
                        name_ui(ui, "System…", Kind::System, game).map(Intervention::Teleport),
                    );
                    wishes
                        .extend(name_ui(ui, "Planet…", Kind::Planet, game).map(Intervention::Land));
                });
                row_ui(ui, "Give", |ui| {
                    wishes
                        .extend(name_ui(ui, "Ship…", Kind::Ship, game).map(Intervention::GiveShip));
                    wishes.extend(
                        name_ui(ui, "Outfit…", Kind::Outfit, game)
                            .map(|it| Intervention::GiveOutfit(it, self.outfits)),
                    );
                    let count = ui.add(
                        DragValue::new(&mut self.outfits)
                            .range(-9999..=9999)
                            .prefix("× "),
                    );
                    name_input(
                        &count.on_hover_text("How many outfits. Less than 0 takes them away."),
                        "Outfits to give",
                    );
                });
                row_ui(ui, "Spawn", |ui| {
                    wishes.extend(
                        name_ui(ui, "Fleet…", Kind::Fleet, game).map(Intervention::SpawnFleet),
                    )
                });
                row_ui(ui, "Fire", |ui| {
                    wishes.extend(name_ui(ui, "Event…", Kind::Event, game).map(Intervention::Event))
                });
            });
        section_ui(ui, "Government");
        let local = pilot
            .system()
            .and_then(|it| it.government)
            .map(|it| pilot.universe().name(it).to_owned());
        let government = self.government.clone().or(local).unwrap_or_default();
        let picked = name_ui(ui, &format!("{government}…"), Kind::Government, game);
        self.government = picked.or(self.government.take());
        Grid::new("government")
            .num_columns(2)
            .min_col_width(62.0)
            .show(ui, |ui| {
                row_ui(ui, "Reputation", |ui| {
                    let reputation = (pilot.reputation(&government) * 100.0).round() / 100.0;
                    let wanted = value_ui(ui, "Reputation", &reputation, FIELD_WIDTH);
                    wishes
                        .extend(wanted.map(|it| Intervention::Reputation(government.clone(), it)));
                });
                row_ui(ui, "Spawn", |ui| {
                    let ship = name_ui(ui, "A ship of theirs…", Kind::Ship, game);
                    wishes.extend(ship.map(|it| Intervention::SpawnShip(it, government.clone())));
                });
            });
    }
}

fn pilot_ui(ui: &mut Ui, game: &Game, wishes: &mut Vec<Intervention>) {
    let pilot = game.pilot();
    section_ui(ui, "Pilot");
    Grid::new("pilot")
        .num_columns(2)
        .min_col_width(62.0)
        .show(ui, |ui| {
            row_ui(ui, "Credits", |ui| {
                wishes.extend(
                    value_ui(ui, "Credits", &pilot.account().credits, FIELD_WIDTH)
                        .map(Intervention::Credits),
                );
            });
            row_ui(ui, "Date", |ui| {
                wishes.extend(
                    value_ui(ui, "Date", &pilot.date(), FIELD_WIDTH).map(Intervention::Date),
                );
                let tomorrow = pilot.date().checked_add_days(Days::new(1));
                wishes.extend(
                    tomorrow
                        .filter(|_| ui.button("+1 day").clicked())
                        .map(Intervention::Date),
                );
            });
        });
    ui.horizontal(|ui| {
        let mut is_invulnerable = game.is_invulnerable();
        if ui.checkbox(&mut is_invulnerable, "Invulnerable").changed() {
            wishes.push(Intervention::Invulnerability(is_invulnerable));
        }
        wishes.extend(
            ui.button("Repair and refuel")
                .clicked()
                .then_some(Intervention::Repair),
        );
    });
}

fn row_ui(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.weak(title);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        contents(ui);
    });
    ui.end_row();
}
