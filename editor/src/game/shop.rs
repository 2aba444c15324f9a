//! A shipyard or an outfitter: shelves, the ware that is selected, and the pilot's ships.

use std::sync::Arc;

use egui::{Align2, Ui, vec2};
use skywright_campaign::{Pilot, Store, model_name};
use skywright_playtest::{Input, ShopKind, ShopView};
use skywright_script::numeral::grouped;
use skywright_universe::Outfit;

use super::sheets;
use super::stage::{Button, Fit, Stage};
use super::widgets::{
    Cut, figure_ui, gap_ui, heading_ui, item_ui, line_ui, paint_line, prose_ui, row_ui, section_ui,
};
use crate::theme;

/// What a shelf shows of a ship or an outfit.
struct Tile {
    picture: Option<String>,
    price: i64,
    /// How many the pilot has at hand.
    owned: i64,
}

pub(super) fn shop_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &ShopView) {
    stage.paint_backdrop(ui);
    let mut page = stage.page(110.0, 70.0);
    let mut side = page.right(15.5);
    deals_ui(ui, stage, view, &mut side);
    side.panel(ui)
        .scroll_ui(ui, "fleet", "", |ui| fleet_ui(ui, stage, view));
    let width = (page.size().x * 0.33).clamp(16.5, 22.0);
    let subject = view.ware.as_deref().unwrap_or_default();
    page.right(width)
        .panel(ui)
        .scroll_ui(ui, "ware", subject, |ui| match (&view.ware, view.kind) {
            (Some(ship), ShopKind::Shipyard) => ship_ui(ui, stage, ship),
            (Some(outfit), ShopKind::Outfitter) => outfit_ui(ui, stage, view, outfit),
            (None, _) => prose_ui(
                ui,
                "Pick something from the shelves to see it here.",
                theme::DIM,
            ),
        });
    let (mut shelves, title) = (page.panel(ui), format!("{:?}", view.kind));
    line_ui(
        ui,
        shelves.top(1.6).rect,
        Align2::LEFT_CENTER,
        &title,
        1.4,
        theme::BRIGHT,
    );
    shelves.scroll_ui(ui, "shelves", &title, |ui| shelves_ui(ui, stage, view));
}

fn shelves_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &ShopView) {
    const LEAST_WIDTH: f32 = 10.0;
    let columns = (ui.available_width() / (LEAST_WIDTH * stage.em))
        .floor()
        .max(1.0);
    let size = vec2((ui.available_width() / columns).floor(), stage.em * 11.0);
    let mut rows = 0..;
    for (category, wares) in &view.shelves {
        section_ui(ui, category);
        for line in wares.chunks(columns as usize) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (ware, row) in line.iter().zip(&mut rows) {
                    if tile_ui(ui, stage, view, ware, size) {
                        stage.inputs.push(Input::Select(row));
                    }
                }
            });
        }
    }
}

/// Says whether it was clicked.
fn tile_ui(
    ui: &mut Ui,
    stage: &mut Stage<'_>,
    view: &ShopView,
    ware: &Arc<str>,
    size: egui::Vec2,
) -> bool {
    let pilot = stage.pilot;
    let name = match view.kind {
        ShopKind::Shipyard => model_name(pilot, ware),
        ShopKind::Outfitter => sheets::outfit_name(pilot.universe(), ware),
    };
    let response = item_ui(ui, size, name, view.ware.as_ref() == Some(ware));
    if !ui.is_rect_visible(response.rect) {
        return false;
    }
    let tile = Tile::new(pilot, view, ware);
    let mut room = stage.cut(response.rect.shrink(stage.em * 0.4));
    let is_too_dear = tile.price > pilot.account().credits;
    let price_color = if is_too_dear { theme::RED } else { theme::DIM };
    let caption = room.bottom(2.3).rect;
    paint_line(ui, caption, Align2::CENTER_TOP, name, 0.95, theme::BRIGHT);
    paint_line(
        ui,
        caption,
        Align2::CENTER_BOTTOM,
        &grouped(tile.price),
        0.85,
        price_color,
    );
    match &tile.picture {
        Some(picture) => stage.paint_picture(ui, room.rect, picture, Fit::Within),
        None => {
            _ = paint_line(
                ui,
                room.rect,
                Align2::CENTER_CENTER,
                "No picture",
                0.85,
                theme::BORDER,
            )
        }
    }
    if tile.owned > 0 {
        let count = format!("× {}", grouped(tile.owned));
        paint_line(ui, room.rect, Align2::RIGHT_TOP, &count, 0.85, theme::GREEN);
    }
    response.clicked()
}

impl Tile {
    fn new(pilot: &Pilot, view: &ShopView, ware: &str) -> Self {
        match view.kind {
            ShopKind::Shipyard => {
                let ship = pilot.stock_ship(ware);
                Self {
                    picture: ship
                        .as_ref()
                        .and_then(sheets::ship_picture)
                        .map(str::to_owned),
                    price: ship.map_or(0, |it| pilot.ship_price(&it)),
                    owned: pilot.fleet().iter().filter(|it| *it.model == *ware).count() as i64,
                }
            }
            ShopKind::Outfitter => {
                let outfit = pilot.universe().find::<Outfit>(ware);
                Self {
                    picture: outfit.and_then(|it| Some(it.1.thumbnail.as_ref()?.name.to_string())),
                    price: pilot.outfit_prices(ware)[0],
                    owned: holdings(pilot, view, ware).iter().map(|it| it.1).sum(),
                }
            }
        }
    }
}

fn holdings(pilot: &Pilot, view: &ShopView, outfit: &str) -> [(&'static str, i64); 3] {
    let stores = [
        ("Installed", view.ship.map(Store::Ship)),
        ("In cargo", Some(Store::Cargo)),
        ("In storage", Some(Store::Storage)),
    ];
    stores.map(|(name, store)| (name, store.map_or(0, |it| pilot.count_in(it, outfit))))
}

fn ship_ui(ui: &mut Ui, stage: &mut Stage<'_>, name: &str) {
    let pilot = stage.pilot;
    let Some(ship) = pilot.stock_ship(name) else {
        return prose_ui(ui, "This ship is no longer defined.", theme::DIM);
    };
    heading_ui(ui, model_name(pilot, name));
    if let Some(picture) = sheets::ship_picture(&ship) {
        stage.picture_ui(ui, picture, 9.0);
    }
    figure_ui(ui, "Price", &grouped(pilot.ship_price(&ship)));
    sheets::ship_figures_ui(ui, pilot.universe(), &ship);
    gap_ui(ui, 0.7);
    prose_ui(
        ui,
        &sheets::description(pilot, &ship.loadout.ship.description),
        theme::TEXT,
    );
    sheets::ship_outfits_ui(ui, pilot.universe(), &ship);
}

fn outfit_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &ShopView, name: &str) {
    let (pilot, universe) = (stage.pilot, stage.pilot.universe());
    let Some((_, outfit)) = universe.find::<Outfit>(name) else {
        return prose_ui(ui, "This outfit is no longer defined.", theme::DIM);
    };
    heading_ui(ui, sheets::outfit_name(universe, name));
    if let Some(picture) = &outfit.thumbnail {
        stage.picture_ui(ui, &picture.name, 9.0);
    }
    let [asked, paid] = pilot.outfit_prices(name);
    let is_for_sale = pilot.count_in(Store::Shop, name) > 0;
    figure_ui(
        ui,
        "Price",
        &if is_for_sale {
            grouped(asked)
        } else {
            "not sold here".to_owned()
        },
    );
    let held = holdings(pilot, view, name);
    if held.iter().any(|it| it.1 > 0) {
        figure_ui(ui, "Sells for", &grouped(paid));
    }
    for (place, count) in held.into_iter().filter(|it| it.1 > 0) {
        figure_ui(ui, place, &grouped(count));
    }
    section_ui(ui, "Attributes");
    sheets::outfit_figures_ui(ui, universe, outfit);
    gap_ui(ui, 0.7);
    prose_ui(
        ui,
        &sheets::description(pilot, &outfit.description),
        theme::TEXT,
    );
}

fn fleet_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &ShopView) {
    let pilot = stage.pilot;
    section_ui(ui, "Your ships");
    for ship in ShopView::ships(pilot) {
        let detail = if ship.is_parked { "parked" } else { "" };
        if row_ui(
            ui,
            (&ship.name, theme::TEXT),
            detail,
            view.ship == Some(ship.id),
        )
        .clicked()
        {
            stage.inputs.push(Input::SelectId(ship.id));
        }
    }
    let Some(ship) = view.ship.and_then(|it| pilot.vessel(it)) else {
        return prose_ui(ui, "You have none here.", theme::DIM);
    };
    if let Some(picture) = sheets::ship_picture(ship) {
        stage.picture_ui(ui, picture, 7.0);
    }
    figure_ui(ui, "Model", model_name(pilot, &ship.model));
    figure_ui(ui, "Worth", &grouped(pilot.ship_value(ship)));
    sheets::ship_figures_ui(ui, pilot.universe(), ship);
    sheets::ship_outfits_ui(ui, pilot.universe(), ship);
}

/// The money and the buttons, cut from the bottom of `side`.
fn deals_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &ShopView, side: &mut Cut) {
    let pilot = stage.pilot;
    let (has_ware, has_ship) = (view.ware.is_some(), view.ship.is_some());
    let held = view
        .ware
        .as_ref()
        .map(|it| holdings(pilot, view, it).map(|it| it.1 > 0));
    let [is_installed, is_in_cargo, is_stored] = held.unwrap_or_default();
    let button = |text, key: char, is_enabled| Button::new(text, key).enabled(is_enabled);
    let buy = button("Buy", 'b', has_ware).lit(true);
    let is_parked = view
        .ship
        .and_then(|it| pilot.vessel(it))
        .is_some_and(|it| it.is_parked);
    let park = button(if is_parked { "Unpark" } else { "Park" }, 'k', has_ship);
    let mut rows = match view.kind {
        ShopKind::Shipyard => vec![
            vec![buy, button("Sell", 's', has_ship)],
            vec![button(
                "Sell the hull only",
                'u',
                has_ship && pilot.has_outfitter(),
            )],
        ],
        ShopKind::Outfitter => vec![
            vec![
                buy,
                button("Sell", 's', is_installed || is_in_cargo || is_stored),
            ],
            vec![
                button("Install", 'i', has_ship && (is_in_cargo || is_stored)),
                button("Uninstall", 'u', is_installed),
            ],
            vec![
                button("To cargo", 'c', has_ware),
                button("Store", 'r', is_installed || is_in_cargo),
            ],
        ],
    };
    rows.push(vec![park, Button::new("Leave", 'l')]);
    for row in rows.into_iter().rev() {
        stage.buttons_ui(ui, side.footer(), row);
    }
    side.bottom(4.2).panel(ui).column_ui(ui, "purse", |ui| {
        figure_ui(ui, "Credits", &grouped(pilot.account().credits));
        figure_ui(ui, "Cargo free", &grouped(pilot.free_room().tons));
    });
}
