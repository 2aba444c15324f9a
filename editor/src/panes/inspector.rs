//! The main facts of whatever was selected last, and where it is defined.

use std::sync::Arc;

use egui::{Frame, RichText, ScrollArea, Ui};
use skywright_analysis::{Role, Target};
use skywright_assist::figures::{counted, number};
use skywright_schema::{Kind, Symbol};
use skywright_universe::{Government, Id, Outfit, Planet, Ship, System, Universe};
use skywright_workspace::Snapshot;

use super::balance::balance_ui;
use super::last_good::LastGood;
use super::map::government_color;
use super::widgets::{self, figure_ui, section_ui};
use super::{Command, PaneContext};
use crate::selection::{Place, Subject};
use crate::theme;

#[derive(Default)]
pub(crate) struct InspectorPane {
    last_good: LastGood,
}

impl InspectorPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let Some((kind, name)) = context.selection.latest.as_ref().map(Subject::owner) else {
            return widgets::placeholder_ui(ui, "Pick something in the browser or on the map.");
        };
        let snapshot = self.last_good.snapshot_ui(ui, context.snapshot, |it| {
            it.index.definitions(kind, name).next().is_some()
        });
        ScrollArea::vertical()
            .id_salt((kind, name))
            .auto_shrink(false)
            .show(ui, |ui| {
                Frame::new()
                    .inner_margin(widgets::SCROLLED_MARGIN)
                    .show(ui, |ui| {
                        ui.spacing_mut().item_spacing.y = 3.0;
                        ui.spacing_mut().interact_size.y = 16.0;
                        ui.weak(RichText::new(kind.keyword().to_uppercase()).small());
                        ui.heading(RichText::new(&**name).color(theme::on(ui, theme::BRIGHT)));
                        context.play_from_ui(ui, Subject::Object(kind, Arc::clone(name)));
                        details_ui(ui, &snapshot.universe, kind, name, context);
                        conversations_ui(ui, &snapshot, kind, name, context);
                        uses_ui(ui, &snapshot, kind, name, context);
                        definitions_ui(ui, &snapshot, kind, name, context);
                    });
            });
    }
}

/// The conversations that are written inside an object.
fn conversations_ui(
    ui: &mut Ui,
    snapshot: &Snapshot,
    kind: Kind,
    name: &Arc<str>,
    context: &mut PaneContext<'_>,
) {
    let definitions = snapshot.index.definitions(kind, name);
    let sites = definitions.flat_map(|it| it.file.conversations());
    let mut owned = sites
        .filter(|it| {
            it.name.owner_kind == kind && it.name.owner == *name && !it.name.occasion.is_empty()
        })
        .peekable();
    if owned.peek().is_some() {
        section_ui(ui, "Conversations");
    }
    for site in owned {
        if ui.link(&site.name.occasion).clicked() {
            context
                .commands
                .push(Command::Open(Subject::Conversation(site.name.clone())));
        }
    }
}

fn definitions_ui(
    ui: &mut Ui,
    snapshot: &Snapshot,
    kind: Kind,
    name: &str,
    context: &mut PaneContext<'_>,
) {
    section_ui(ui, "Defined in");
    for place in snapshot.index.definitions(kind, name).map(Place::from) {
        let file = place.path.file_name().unwrap_or_default().display();
        let owner = match snapshot.status(&place.path) {
            Some(status) if !status.is_plugin => "The game's ",
            _ => "",
        };
        let line = place.position.line + 1;
        let link = ui.link(format!("{owner}{file}, line {line}"));
        if link
            .on_hover_text(place.path.display().to_string())
            .clicked()
        {
            context.commands.push(Command::GoTo(place));
        }
    }
}

/// The definitions that name an object, each as a link to where it does.
fn uses_ui(
    ui: &mut Ui,
    snapshot: &Snapshot,
    kind: Kind,
    name: &str,
    context: &mut PaneContext<'_>,
) {
    const MOST_LISTED: usize = 200;
    ui.add_space(6.0);
    ui.collapsing("Find its uses", |ui| {
        let all = snapshot
            .index
            .files()
            .iter()
            .flat_map(|it| it.occurrences(Target::Name(Symbol::Object(kind), name)));
        let mut uses =
            Vec::from_iter(all.filter(|it| it.role != Role::Defines).filter_map(|it| {
                Some((it.location.file.owner_of(it.location.span)?, it.location))
            }));
        uses.dedup_by_key(|it| (it.0.kind, it.0.name.clone()));
        ui.weak(format!("In {}", counted(uses.len(), "definition")));
        for (owner, location) in uses.into_iter().take(MOST_LISTED) {
            if ui.link(format!("{} {}", owner.kind, owner.name)).clicked() {
                context.commands.push(Command::GoTo(location.into()));
            }
        }
    });
}

fn details_ui(
    ui: &mut Ui,
    universe: &Universe,
    kind: Kind,
    name: &Arc<str>,
    context: &mut PaneContext<'_>,
) {
    if kind == Kind::System
        && let Some((_, system)) = universe.find::<System>(name)
    {
        system_ui(ui, universe, system, context);
    } else if kind == Kind::Planet
        && let Some((id, planet)) = universe.find::<Planet>(name)
    {
        planet_ui(ui, universe, id, planet, context);
    } else if kind == Kind::Government
        && let Some((id, _)) = universe.find::<Government>(name)
    {
        widgets::legend_ui(
            ui,
            government_color(universe, Some(id)),
            "Its colour on the map",
        );
        let held = universe
            .all::<System>()
            .filter(|(_, system)| system.government == Some(id));
        links_ui(
            ui,
            "Systems",
            Kind::System,
            held.map(|(id, _)| universe.name(id)),
            context,
        );
    } else if kind == Kind::Outfit
        && let Some((_, outfit)) = universe.find::<Outfit>(name)
    {
        ui.weak(outfit.category.as_deref().unwrap_or("No category"));
        section_ui(ui, "Attributes");
        for (attribute, value) in outfit.attributes.iter() {
            figure_ui(ui, attribute, &number(value), theme::TEXT);
        }
        balance_ui(ui, context.snapshot, kind, name);
        description_ui(ui, &outfit.description);
    } else if kind == Kind::Ship
        && let Some((_, ship)) = universe.find::<Ship>(name)
    {
        links_ui(
            ui,
            "Variant of",
            Kind::Ship,
            ship.base.map(|base| universe.name(base)),
            context,
        );
        description_ui(ui, &ship.description);
    }
}

fn system_ui(ui: &mut Ui, universe: &Universe, system: &System, context: &mut PaneContext<'_>) {
    if let Some(government) = system.government {
        widgets::legend_ui(
            ui,
            government_color(universe, Some(government)),
            universe.name(government),
        );
    }
    let position = system.position.map(|it| {
        format!(
            "{}  {}",
            (it.x * 10.0).round() / 10.0,
            (it.y * 10.0).round() / 10.0
        )
    });
    figure_ui(
        ui,
        "Position",
        position.as_deref().unwrap_or("none"),
        theme::TEXT,
    );
    ui.add_space(4.0);
    if ui.button("Fly here").clicked() {
        context.commands.push(Command::Fly);
    }
    let planets = system.objects.iter().filter_map(|object| object.planet);
    links_ui(
        ui,
        "Planets",
        Kind::Planet,
        planets.map(|id| universe.name(id)),
        context,
    );
    links_ui(
        ui,
        "Links",
        Kind::System,
        system.links.iter().map(|&id| universe.name(id)),
        context,
    );
    attributes_ui(ui, system.attributes.iter().map(|it| it.as_str()));
}

fn planet_ui(
    ui: &mut Ui,
    universe: &Universe,
    id: Id<Planet>,
    planet: &Planet,
    context: &mut PaneContext<'_>,
) {
    let homes = universe
        .all::<System>()
        .filter(|(_, it)| it.objects.iter().any(|object| object.planet == Some(id)));
    links_ui(
        ui,
        "System",
        Kind::System,
        homes.map(|(id, _)| universe.name(id)),
        context,
    );
    links_ui(
        ui,
        "Government",
        Kind::Government,
        planet.government.map(|id| universe.name(id)),
        context,
    );
    links_ui(
        ui,
        "Shipyards",
        Kind::Shipyard,
        planet.shipyards.iter().map(|&id| universe.name(id)),
        context,
    );
    links_ui(
        ui,
        "Outfitters",
        Kind::Outfitter,
        planet.outfitters.iter().map(|&id| universe.name(id)),
        context,
    );
    attributes_ui(ui, planet.attributes.iter().map(|it| it.as_str()));
    description_ui(ui, &planet.description);
}

fn links_ui<'a>(
    ui: &mut Ui,
    title: &str,
    kind: Kind,
    names: impl IntoIterator<Item = &'a str>,
    context: &mut PaneContext<'_>,
) {
    let mut names = names.into_iter().peekable();
    if names.peek().is_none() {
        return;
    }
    section_ui(ui, title);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        // A name goes to the next row whole.
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for name in names {
            if context
                .snapshot
                .index
                .definitions(kind, name)
                .next()
                .is_none()
            {
                ui.colored_label(theme::on(ui, theme::RED), name)
                    .on_hover_text(format!("No such {kind} is defined."));
            } else if ui.link(name).clicked() {
                context.open(kind, name);
            }
        }
    });
}

fn attributes_ui<'a>(ui: &mut Ui, attributes: impl Iterator<Item = &'a str>) {
    let attributes = Vec::from_iter(attributes);
    if !attributes.is_empty() {
        section_ui(ui, "Attributes");
        ui.label(attributes.join(", "));
    }
}

fn description_ui(ui: &mut Ui, paragraphs: &[String]) {
    if !paragraphs.is_empty() {
        section_ui(ui, "Description");
    }
    for paragraph in paragraphs {
        ui.label(paragraph.trim());
    }
}
