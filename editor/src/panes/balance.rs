//! Where a ship or an outfit stands among the game's own of its category.

use std::sync::Arc;

use egui::{Align2, Id, Rect, Role, Sense, TextStyle, Ui, WidgetInfo, pos2, vec2};
use skywright_assist::figures::{counted, number};
use skywright_schema::tables::WeaponKey;
use skywright_schema::{Kind, attribute};
use skywright_universe::{FRAMES_PER_SECOND, Loadout, Outfit, Ship, Universe};
use skywright_workspace::Snapshot;

use super::widgets::section_ui;
use crate::theme;

type Figures = Vec<(String, f64)>;

/// One figure: the object's own, and those of its peers that have it, in order.
struct Strip {
    title: String,
    own: f64,
    peers: Vec<(f64, String)>,
}

pub(super) fn balance_ui(ui: &mut Ui, snapshot: &Snapshot, kind: Kind, name: &str) {
    type Known = (u64, String, Arc<[Strip]>);
    let id = Id::unique(("balance", kind));
    let known = ui
        .data(|it| it.get_temp::<Known>(id))
        .filter(|it| it.0 == snapshot.revision && it.1 == name);
    let known = known.unwrap_or_else(|| {
        (
            snapshot.revision,
            name.to_owned(),
            strips(snapshot, kind, name).into(),
        )
    });
    if !known.2.is_empty() {
        section_ui(ui, "Among its category");
    }
    known.2.iter().for_each(|it| strip_ui(ui, it));
    ui.data_mut(|it| _ = it.insert_temp(id, known));
}

fn strips(snapshot: &Snapshot, kind: Kind, name: &str) -> Vec<Strip> {
    let universe = &snapshot.universe;
    let is_peer = |other: &str| {
        other != name
            && snapshot
                .index
                .roots(kind, other)
                .next()
                .is_some_and(|it| !snapshot.files[it.0].is_plugin)
    };
    let (own, peers): (_, Vec<(&str, Figures)>) = match kind {
        Kind::Ship => {
            let Some(own) = universe
                .find::<Ship>(name)
                .and_then(|it| Loadout::of(universe, it.0))
            else {
                return Vec::new();
            };
            let models = universe.all::<Ship>().filter(|(id, it)| {
                it.base.is_none()
                    && it.hull.category == own.ship.hull.category
                    && is_peer(universe.name(*id))
            });
            (
                of_ship(&own, universe),
                models
                    .filter_map(|(id, _)| {
                        Some((
                            universe.name(id),
                            of_ship(&Loadout::of(universe, id)?, universe),
                        ))
                    })
                    .collect(),
            )
        }
        _ => {
            let Some((_, own)) = universe.find::<Outfit>(name) else {
                return Vec::new();
            };
            let others = universe
                .all::<Outfit>()
                .filter(|(id, it)| it.category == own.category && is_peer(universe.name(*id)));
            (
                of_outfit(own, universe),
                others
                    .map(|(id, it)| (universe.name(id), of_outfit(it, universe)))
                    .collect(),
            )
        }
    };
    let strip = |(title, own): (String, f64)| {
        let having = peers.iter().filter_map(|(name, figures)| {
            Some((
                figures.iter().find(|it| it.0 == title)?.1,
                (*name).to_owned(),
            ))
        });
        let mut peers = Vec::from_iter(having);
        peers.sort_by(|a, b| a.0.total_cmp(&b.0));
        (!peers.is_empty()).then_some(Strip { title, own, peers })
    };
    own.into_iter().filter_map(strip).collect()
}

/// Shield and hull damage in a second, together.
fn firepower(outfit: &Outfit, universe: &Universe) -> f64 {
    outfit.weapon.as_deref().map_or(0.0, |it| {
        (it.damage(WeaponKey::ShieldDamage, universe) + it.damage(WeaponKey::HullDamage, universe))
            * FRAMES_PER_SECOND
            / it.get(WeaponKey::Reload).max(1.0)
    })
}

fn of_ship(loadout: &Loadout, universe: &Universe) -> Figures {
    let (performance, total) = (loadout.performance(), |name| loadout.totals.get(name));
    let weapons = loadout
        .parts(universe)
        .filter(|it| it.0.mounting().is_some());
    positive([
        ("Cost", total(attribute::COST)),
        ("Shields and hull", loadout.shields() + loadout.hull()),
        (
            "Damage a second",
            weapons
                .map(|(it, count)| firepower(it, universe) * f64::from(count))
                .sum(),
        ),
        (
            "Top speed",
            performance.top_speed().unwrap_or_default() * FRAMES_PER_SECOND,
        ),
        ("Turning", performance.turn_rate * FRAMES_PER_SECOND),
        (
            "Outfit space",
            loadout.ship.hull.attributes.get(attribute::OUTFIT_SPACE),
        ),
        (
            "Energy a second",
            (total(attribute::ENERGY_GENERATION) + total(attribute::SOLAR_COLLECTION)
                - total(attribute::ENERGY_CONSUMPTION))
                * FRAMES_PER_SECOND,
        ),
        (
            "Idle heat, in % of the most",
            loadout.idle_heat() / loadout.maximum_heat() * 100.0,
        ),
    ])
}

/// What it gives for each ton of outfit space that it takes, which is how outfits are compared.
fn of_outfit(outfit: &Outfit, universe: &Universe) -> Figures {
    let size = -outfit.attributes.get(attribute::OUTFIT_SPACE);
    let gifts = outfit
        .attributes
        .iter()
        .filter(|it| it.0 != attribute::MASS)
        .chain([("damage a second", firepower(outfit, universe))]);
    let range = outfit
        .weapon
        .as_deref()
        .map_or(0.0, |it| it.range(universe));
    positive(
        gifts
            .map(|(name, value)| {
                if size > 0.0 {
                    (format!("{name}, by the ton"), value / size)
                } else {
                    (name.to_owned(), value)
                }
            })
            .chain([("range".to_owned(), range)]),
    )
}

fn positive(figures: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Figures {
    figures
        .into_iter()
        .filter(|it| it.1.is_finite() && it.1 > 0.0)
        .map(|(title, value)| (title.into(), value))
        .collect()
}

/// The scale is logarithmic, since the game's figures span many powers of ten.
fn strip_ui(ui: &mut Ui, Strip { title, own, peers }: &Strip) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
    let rank = format!(
        "More than {} of {}",
        peers.partition_point(|it| it.0 < *own),
        counted(peers.len(), "other")
    );
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Label,
            true,
            format!("{title}, {}. {rank}", number(*own)),
        )
    });
    let (painter, font) = (ui.painter_at(rect), TextStyle::Small.resolve(ui.style()));
    let figure = painter.text(
        rect.right_top(),
        Align2::RIGHT_TOP,
        number(*own),
        font.clone(),
        theme::on(ui, theme::TEXT),
    );
    painter
        .with_clip_rect(rect.with_max_x(figure.left() - 6.0))
        .text(
            rect.left_top(),
            Align2::LEFT_TOP,
            title,
            font,
            theme::on(ui, theme::DIM),
        );
    let [least, most] = [peers[0].0.min(*own), peers[peers.len() - 1].0.max(*own)].map(f64::ln);
    let track = Rect::from_x_y_ranges(
        rect.x_range().shrink(5.0),
        rect.bottom() - 15.0..=rect.bottom() - 5.0,
    );
    let x = |value: f64| {
        egui::lerp(
            track.x_range(),
            ((value.ln() - least) / (most - least).max(1e-9)) as f32,
        )
    };
    painter.hline(
        track.x_range(),
        track.center().y,
        (1.0, theme::on(ui, theme::BORDER)),
    );
    for (value, _) in peers {
        painter.vline(
            x(*value),
            track.y_range(),
            (1.0, theme::on(ui, theme::BLUE).gamma_multiply(0.55)),
        );
    }
    painter.circle_filled(
        pos2(x(*own), track.center().y),
        4.0,
        theme::on(ui, theme::YELLOW),
    );
    let nearest = response.hover_pos().and_then(|pointer| {
        peers
            .iter()
            .min_by_key(|it| (x(it.0) - pointer.x).abs() as u32)
    });
    if let Some((value, name)) = nearest {
        response.on_hover_text_at_pointer(format!("{rank}\n{name}: {}", number(*value)));
    }
}
