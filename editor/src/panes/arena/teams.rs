//! Picking who fights.

use std::sync::Arc;

use egui::{Button, DragValue, Frame, Margin, RichText, Ui};
use skywright_playtest::duel::{Corner, Entry, MOST_SHIPS};
use skywright_schema::{Kind, attribute};
use skywright_universe::{Fleet, Loadout, Ship, Universe};

use super::color_of;
use crate::panes::picker::{Choice, picker_ui};
use crate::panes::{PaneContext, widgets};
use crate::selection::{Selection, Subject};
use crate::theme;

#[derive(Default)]
pub(super) struct Teams {
    /// Until then they follow the selection. Afterwards, looking at another ship must not change them.
    is_settled: bool,
}

impl Teams {
    pub(super) fn settle(&mut self) {
        self.is_settled = true;
    }

    pub(super) fn follow_selection(&self, teams: &mut [Vec<Entry>; 2], context: &PaneContext<'_>) {
        let is_new = |it: &Entry| !self.is_settled && teams[0].first() != Some(it);
        if let Some(entry) = selected(context.selection).filter(is_new) {
            let rival = rival(&entry, &context.snapshot.universe).unwrap_or_else(|| entry.clone());
            *teams = [vec![entry], vec![rival]];
        }
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        teams: &mut [Vec<Entry>; 2],
        context: &PaneContext<'_>,
    ) {
        let before = teams.clone();
        let margin = Margin {
            bottom: 0,
            ..Margin::same(8)
        };
        Frame::new().inner_margin(margin).show(ui, |ui| {
            ui.columns(2, |columns| {
                for (ui, corner) in columns.iter_mut().zip(Corner::BOTH) {
                    ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
                    team_ui(ui, corner, &mut teams[corner as usize], context);
                }
            });
        });
        self.is_settled |= *teams != before;
    }
}

fn team_ui(ui: &mut Ui, corner: Corner, team: &mut Vec<Entry>, context: &PaneContext<'_>) {
    const BUTTON_WIDTH: f32 = 24.0;
    let side = ["Left", "Right"][corner as usize];
    let color = theme::on(ui, color_of(corner));
    let pick = |button| picked(&button, context);
    let add_ui = |ui: &mut Ui| {
        let button = ui.add_sized(
            [BUTTON_WIDTH, ui.spacing().interact_size.y],
            Button::new("+"),
        );
        widgets::name_input(&button, &format!("Add to the {} side", side.to_lowercase()));
        pick(button.on_hover_text("Add another ship or fleet to this side"))
    };
    let (mut added, mut removed) = (None, None);
    for (index, entry) in team.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let count = DragValue::new(&mut entry.count)
                .range(1..=MOST_SHIPS)
                .speed(0.1);
            let count = ui.add(count.suffix(" ×").update_while_editing(false));
            widgets::name_input(&count, &format!("{side} count"));
            let kind = if entry.kind == Some(Kind::Fleet) {
                "fleet"
            } else {
                ""
            };
            let name = Button::new(RichText::new(&*entry.name).color(color)).truncate();
            let size = [
                (ui.available_width() - BUTTON_WIDTH - 4.0).max(20.0),
                ui.spacing().interact_size.y,
            ];
            let name = ui.add_sized(size, name.shortcut_text(kind));
            widgets::name_input(&name, &format!("{side} side: {}", entry.name));
            if let Some(other) = pick(name) {
                (entry.name, entry.kind) = (other.name, other.kind);
            }
            if index == 0 {
                added = add_ui(ui);
            } else {
                let button = ui.add_sized([BUTTON_WIDTH, size[1]], Button::new("×"));
                widgets::name_input(&button, &format!("Remove {}", entry.name));
                removed = removed.or(button.clicked().then_some(index));
            }
        });
    }
    if team.is_empty() {
        added = ui.horizontal(add_ui).inner;
    }
    removed.inspect(|&it| drop(team.remove(it)));
    team.extend(added);
}

/// Lists what is selected first, and a fleet under the name that the command line would take.
fn picked(button: &egui::Response, context: &PaneContext<'_>) -> Option<Entry> {
    let universe = &context.snapshot.universe;
    let choices = |typed: &str| {
        let ships = universe
            .all::<Ship>()
            .map(|it| (universe.name(it.0), Kind::Ship));
        let fleets = universe
            .all::<Fleet>()
            .map(|it| (universe.name(it.0), Kind::Fleet));
        let mut names = skywright_assist::rank(typed, ships.chain(fleets), |it| it.0);
        if let Some(entry) = selected(context.selection).filter(|_| typed.is_empty()) {
            names.sort_by_key(|it| (it.0, Some(it.1)) != (&*entry.name, entry.kind));
        }
        let choice = |(name, kind): (&str, Kind)| -> Choice {
            match kind == Kind::Fleet && universe.find::<Ship>(name).is_some() {
                true => (format!("fleet:{name}"), kind.to_string()),
                false => (name.to_owned(), kind.to_string()),
            }
        };
        names.into_iter().map(choice).collect()
    };
    let mut entry = Entry::parse(&picker_ui(button, false, choices)?, universe);
    let is_ship = universe.find::<Ship>(&entry.name).is_some();
    entry
        .kind
        .get_or_insert(if is_ship { Kind::Ship } else { Kind::Fleet });
    Some(entry)
}

fn selected(selection: &Selection) -> Option<Entry> {
    match &selection.latest {
        Some(Subject::Object(Kind::Fleet, name)) => Some(one(Kind::Fleet, Arc::clone(name))),
        _ => Some(one(Kind::Ship, selection.ship.clone()?)),
    }
}

fn one(kind: Kind, name: Arc<str>) -> Entry {
    Entry {
        name,
        kind: Some(kind),
        count: 1,
    }
}

/// The other fleet, or armed model, that costs most nearly the same.
fn rival(entry: &Entry, universe: &Universe) -> Option<Entry> {
    let nearest = |cost: f64, others: &mut dyn Iterator<Item = (&str, f64)>| {
        let others = others.filter(|it| *it.0 != *entry.name && it.1 > 0.0);
        let nearest = others.min_by(|a, b| (a.1 - cost).abs().total_cmp(&(b.1 - cost).abs()));
        Some(one(entry.kind?, nearest?.0.into()))
    };
    if entry.kind == Some(Kind::Fleet) {
        let cost = universe.find::<Fleet>(&entry.name)?.1.strength(universe);
        let fleets = universe.all::<Fleet>();
        return nearest(
            cost,
            &mut fleets.map(|it| (universe.name(it.0), it.1.strength(universe))),
        );
    }
    let own = Loadout::of(universe, universe.find::<Ship>(&entry.name)?.0)?;
    let models = universe.all::<Ship>().filter(|it| it.1.base.is_none());
    let mut armed = models.filter_map(|(id, _)| {
        let loadout = Loadout::of(universe, id)?;
        let is_armed = loadout.ship.hardpoints.iter().any(|it| it.outfit.is_some());
        is_armed.then(|| (universe.name(id), loadout.totals.get(attribute::COST)))
    });
    nearest(own.totals.get(attribute::COST), &mut armed)
}
