//! One of the game's screens, drawn from its `interface`.

mod marks;
mod samples;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use egui::{Color32, Pos2, Rect, ScrollArea, Slider, Stroke, StrokeKind, Ui};
use glam::UVec2;
use skywright_assist::figures::number;
use skywright_schema::Kind;
use skywright_syntax::Position;
use skywright_universe::{Element, Interface};
use skywright_workspace::Snapshot;

use super::last_good::LastGood;
use super::picker::{picker_ui, ranked};
use super::{Command, PaneContext, widgets};
use crate::graphics::interface::Painter;
use crate::graphics::{Camera, Canvas, Wheel};
use crate::selection::{Place, Subject};
use crate::theme;

/// The first is the smallest that the game allows.
const SCREENS: [UVec2; 5] = [
    UVec2::new(1024, 768),
    UVec2::new(1280, 800),
    UVec2::new(1600, 900),
    UVec2::new(1920, 1080),
    UVec2::new(2560, 1440),
];

pub(crate) struct InterfacePane {
    last_good: LastGood,
    name: Option<Arc<str>>,
    screen: UVec2,
    /// How full bars and rings are.
    level: f32,
    shows_marks: bool,
    /// The flags that the user has set or unset.
    chosen: BTreeMap<Arc<str>, bool>,
    camera: Camera,
    /// Whether the camera keeps the whole screen in view.
    is_fitted: bool,
}

impl Default for InterfacePane {
    fn default() -> Self {
        Self {
            last_good: LastGood::default(),
            name: None,
            screen: SCREENS[0],
            level: 0.75,
            shows_marks: true,
            chosen: BTreeMap::new(),
            camera: Camera::new(0.05..=4.0),
            is_fitted: true,
        }
    }
}

impl InterfacePane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        if let Some(Subject::Object(Kind::Interface, name)) = &context.selection.latest {
            self.name = Some(Arc::clone(name));
        }
        let name = self.name.clone();
        let name = name.or_else(|| first_interface(context.snapshot));
        let snapshot = self.last_good.snapshot_ui(ui, context.snapshot, |it| {
            name.as_ref()
                .is_some_and(|name| it.universe.find::<Interface>(name).is_some())
        });
        let found = name.and_then(|it| Some((snapshot.universe.find::<Interface>(&it)?.1, it)));
        let Some((interface, name)) = found else {
            return widgets::placeholder_ui(
                ui,
                "Pick an interface in the browser, or make one with New in the form.",
            );
        };
        widgets::toolbar_ui(ui, |ui| self.toolbar_ui(ui, &name, context));
        let flags = self.inputs_ui(ui, interface);
        let mut feed = samples::feed(interface, self.level, &snapshot, context.selection);
        feed.flags = flags;

        let view = widgets::view_ui(ui, "Interface preview");
        let screen = self.screen.as_vec2();
        let screen = Rect::from_center_size(Pos2::ZERO, egui::vec2(screen.x, screen.y));
        if self.is_fitted {
            self.camera.center = Pos2::ZERO;
            let room = view.rect.shrink(8.0).size() / screen.size();
            self.camera.set_zoom(room.min_elem().min(1.0));
        }
        let before = (self.camera.center, self.camera.zoom());
        self.camera.follow_pointer(&view, Wheel::Zooms);
        self.is_fitted &= before == (self.camera.center, self.camera.zoom());
        let view_from_game = self.camera.screen_from_world(view.rect);

        // What lies off the screen is cut, as it is in the game.
        let shown = (view_from_game * screen).intersect(view.rect);
        let surround = ui.painter_at(view.rect);
        surround.rect_filled(view.rect, 0.0, theme::WELL);
        if !shown.intersect(ui.ctx().content_rect()).is_positive() {
            return;
        }
        let border = Stroke::new(1.0, theme::BORDER);
        surround.rect_stroke(view_from_game * screen, 0.0, border, StrokeKind::Outside);
        let mut canvas = Canvas::new(ui, shown, Color32::BLACK);
        let mut painter = Painter {
            canvas: &mut canvas,
            images: &mut context.graphics.images,
            snapshot: context.snapshot,
            universe: &context.snapshot.universe,
            feed: &feed,
            screen: self.screen.as_dvec2(),
            view_from_game,
            pointer: view.hover_pos(),
        };
        let painted = painter.paint(interface);
        let pointer = view.interact_pointer_pos().or(view.hover_pos());
        let pointed = marks::paint(&painter, &painted, self.shows_marks, pointer);
        canvas.finish(&context.graphics.renderer);
        if let Some(pointed) = pointed {
            let place = place_of(&snapshot, &name, pointed.element);
            let view = view.on_hover_ui_at_pointer(|ui| {
                marks::description_ui(ui, pointed, self.screen.as_dvec2(), place.as_ref());
            });
            let place = place.filter(|_| view.clicked());
            context.commands.extend(place.map(Command::GoTo));
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, name: &str, context: &mut PaneContext<'_>) {
        let universe = &context.snapshot.universe;
        let button = ui.button(name);
        widgets::name_input(&button, &format!("Shown: {name}"));
        let names = || universe.all::<Interface>().map(|it| universe.name(it.0));
        if let Some(picked) = picker_ui(&button, false, |typed| ranked(typed, names())) {
            context.open(Kind::Interface, &picked);
        }
        let title = |screen: UVec2| format!("{} × {}", screen.x, screen.y);
        ui.menu_button(format!("Screen: {}", title(self.screen)), |ui| {
            for screen in SCREENS {
                ui.selectable_value(&mut self.screen, screen, title(screen));
            }
        });
        if widgets::switch_ui(ui, &mut self.is_fitted, "Fit").clicked() && !self.is_fitted {
            self.camera.set_zoom(1.0);
        }
        widgets::switch_ui(ui, &mut self.shows_marks, "Points and boxes");
        ui.spacing_mut().slider_width = 70.0;
        let slider = Slider::new(&mut self.level, 0.0..=1.0);
        ui.add(slider.show_value(false).text("Bars"));
    }

    /// A check box for each flag, and the numbers that it gives the game. Gives the flags that are set.
    fn inputs_ui(&mut self, ui: &mut Ui, interface: &Interface) -> BTreeSet<Arc<str>> {
        let mut flags = samples::usual_flags(interface, self.screen.as_dvec2());
        let values = interface
            .values
            .iter()
            .map(|(name, it)| (name, std::slice::from_ref(it)));
        let lists = interface.lists.iter().map(|(name, it)| (name, &it[..]));
        let figures = Vec::from_iter(values.chain(lists).map(|(name, numbers)| {
            let numbers = Vec::from_iter(numbers.iter().map(|&it| number(it)));
            format!("{name} = {}", numbers.join(", "))
        }));
        let contents = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            // A name goes to the next row whole.
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (name, is_set) in &mut flags {
                *is_set = self.chosen.get(name).copied().unwrap_or(*is_set);
                if ui.checkbox(is_set, &**name).changed() {
                    self.chosen.insert(Arc::clone(name), *is_set);
                }
            }
        };
        let has_flags = interface
            .elements
            .iter()
            .any(|it| it.visible_if.is_some() || it.active_if.is_some());
        ScrollArea::vertical()
            .id_salt("inputs")
            .max_height(ui.available_height() * 0.3)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                if has_flags {
                    widgets::toolbar_ui(ui, contents);
                }
                if !figures.is_empty() {
                    widgets::toolbar_ui(ui, |ui| {
                        ui.spacing_mut().item_spacing = egui::vec2(14.0, 0.0);
                        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                        for figure in figures {
                            ui.weak(egui::RichText::new(figure).small());
                        }
                    });
                }
            });
        flags.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }
}

/// The first in the last file that has any, which is a plugin's if one has.
fn first_interface(snapshot: &Snapshot) -> Option<Arc<str>> {
    let files = snapshot.index.files().iter().rev();
    let mut definitions = files.flat_map(|it| it.definitions());
    let definition = definitions.find(|it| it.kind == Kind::Interface)?;
    Some(Arc::clone(&definition.name))
}

fn place_of(snapshot: &Snapshot, interface: &Arc<str>, element: &Element) -> Option<Place> {
    let heading = Subject::Object(Kind::Interface, Arc::clone(interface)).place(snapshot)?;
    let position = Position {
        line: heading.position.line + element.line,
        column: usize::MAX,
    };
    Some(Place {
        position,
        ..heading
    })
}
