//! Changing the map with the pointer. A drag is shown as it goes, and written when it ends.

mod actions;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Button, Key, PointerButton, Pos2, Rect, Response, Ui, Vec2};
use skywright_schema::tables::SystemKey;
use skywright_schema::{Key as _, Kind};
use skywright_universe::Government;

use self::actions::Purpose;
use super::chart::Chart;
use crate::panes::PaneContext;
use crate::panes::picker::{Prompt, picker_ui, ranked};

#[derive(Default)]
pub(super) struct Tools {
    tool: Tool,
    government: String,
    attribute: String,
    /// The selected systems, of which the other panes show the last.
    pub(super) chosen: BTreeSet<Arc<str>>,
    pub(super) drag: Option<Drag>,
    /// A move that has been asked for, the revision that does not have it yet, and when to stop
    /// waiting for it.
    settling: Option<(Vec2, u64, Instant)>,
    prompt: Option<Prompt<Purpose>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    Add,
    Link,
    Government,
    Attribute,
}

/// Places are on the map, and not on the screen.
pub(super) enum Drag {
    Move {
        from: Pos2,
        to: Pos2,
    },
    Box {
        from: Pos2,
        to: Pos2,
    },
    Link {
        from: Arc<str>,
        to: Pos2,
    },
    Paint(BTreeSet<Arc<str>>),
    /// Escape has ended it, and the button is still down.
    Dropped,
}

/// Where the pointer is on the map, and the star there.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) point: Pos2,
    pub(super) star: Option<usize>,
}

impl Tools {
    pub(super) fn bar_ui(&mut self, ui: &mut Ui, chart: &Chart, context: &mut PaneContext<'_>) {
        let universe = &context.snapshot.universe;
        for (tool, text, help) in [
            (
                Tool::Select,
                "Select",
                "Drag a system to move it; one of the game's must be selected first. With Shift, select several.",
            ),
            (
                Tool::Add,
                "Add system",
                "Click where the new system is to be.",
            ),
            (
                Tool::Link,
                "Link",
                "Drag from one system to another to link them, or to cut their link.",
            ),
        ] {
            ui.selectable_value(&mut self.tool, tool, text)
                .on_hover_text(help);
        }
        let mut brush = |tool, noun: &str, value: &mut String, names: &dyn Fn() -> Vec<String>| {
            let text = if self.tool == tool {
                format!("Paint {value}")
            } else {
                format!("Paint {noun}…")
            };
            let button = ui
                .add(Button::selectable(self.tool == tool, text))
                .on_hover_text(
                    "Click or drag over systems. With Shift, an attribute is taken away.",
                );
            if let Some(picked) = picker_ui(&button, tool == Tool::Attribute, |typed| {
                ranked(typed, names().iter().map(String::as_str))
            }) {
                (self.tool, *value) = (tool, picked);
            }
        };
        brush(
            Tool::Government,
            "government",
            &mut self.government,
            &|| {
                universe
                    .all::<Government>()
                    .map(|it| universe.name(it.0).to_owned())
                    .collect()
            },
        );
        brush(Tool::Attribute, "attribute", &mut self.attribute, &|| {
            Vec::from_iter(BTreeSet::from_iter(
                universe.atlas().attributes().map(str::to_owned),
            ))
        });
        self.prompt_ui(ui, chart, context);
    }

    /// Says whether the drag is the tool's, so that the camera must leave it alone.
    pub(super) fn follow_pointer(
        &mut self,
        view: &Response,
        chart: &Chart,
        aim: impl Fn(Pos2) -> Aim,
        is_editable: bool,
        context: &mut PaneContext<'_>,
    ) -> bool {
        let (origin, has_shift, escapes) = view.ctx.input(|it| {
            (
                it.pointer.press_origin(),
                it.modifiers.shift,
                it.key_pressed(Key::Escape),
            )
        });
        let name = |aim: Aim| aim.star.map(|it| Arc::clone(&chart.stars[it].name));
        if !is_editable {
            self.tool = Tool::Select;
        }
        if is_editable
            && view.drag_started_by(PointerButton::Primary)
            && let Some(start) = origin.map(&aim)
        {
            self.drag = self.begin(start, chart, has_shift, context);
        }
        if escapes {
            match &mut self.drag {
                Some(drag) => *drag = Drag::Dropped,
                None => self.tool = Tool::Select,
            }
        }
        let now = view.interact_pointer_pos().map(&aim);
        match (&mut self.drag, now) {
            (
                Some(Drag::Move { to, .. } | Drag::Box { to, .. } | Drag::Link { to, .. }),
                Some(now),
            ) => *to = now.point,
            (Some(Drag::Paint(painted)), Some(now)) => painted.extend(name(now)),
            _ => {}
        }
        let is_dragging = self.drag.is_some();
        if let Some(drag) = self.drag.take_if(|_| !view.dragged()) {
            self.finish(drag, now.and_then(name), chart, has_shift, context);
        } else if let Some(now) = now.filter(|_| view.clicked() || view.secondary_clicked()) {
            view.request_focus();
            match (self.tool, name(now)) {
                (Tool::Government | Tool::Attribute, Some(star)) if view.clicked() => {
                    self.finish(Drag::Paint([star].into()), None, chart, has_shift, context)
                }
                (_, Some(star)) => self.choose(star, has_shift, view.secondary_clicked(), context),
                (Tool::Add, None) if view.clicked() => {
                    self.prompt = Some(Prompt::new("New system", "", Purpose::Add(now.point)))
                }
                (_, None) => {}
            }
        }
        is_dragging
    }

    pub(super) fn is_busy(&self) -> bool {
        self.drag.is_some()
    }

    /// How far the selected systems are to be drawn from where the chart has them.
    pub(super) fn shift(&self, chart: &Chart) -> Vec2 {
        match (&self.drag, self.settling) {
            (Some(Drag::Move { from, to }), _) => *to - *from,
            (_, Some((shift, revision, end)))
                if revision == chart.revision && Instant::now() < end =>
            {
                shift
            }
            _ => Vec2::ZERO,
        }
    }

    fn choose(
        &mut self,
        star: Arc<str>,
        adds: bool,
        keeps_others: bool,
        context: &mut PaneContext<'_>,
    ) {
        if adds && self.chosen.len() > 1 && self.chosen.remove(&star) {
            return self.select_first(context);
        }
        if !(adds || keeps_others && self.chosen.contains(&star)) {
            self.chosen.clear();
        }
        context.select(Kind::System, &star);
        self.chosen.insert(star);
    }

    fn select_first(&self, context: &mut PaneContext<'_>) {
        if let Some(first) = self.chosen.first() {
            context.select(Kind::System, first);
        }
    }

    fn begin(
        &mut self,
        start: Aim,
        chart: &Chart,
        has_shift: bool,
        context: &mut PaneContext<'_>,
    ) -> Option<Drag> {
        let (from, to) = (start.point, start.point);
        match (self.tool, start.star.map(|it| &chart.stars[it])) {
            (Tool::Select, _) if has_shift => Some(Drag::Box { from, to }),
            // A drag that was meant to pan must not move the game's own systems.
            (Tool::Select | Tool::Add, Some(star))
                if star.is_from_plugin || self.chosen.contains(&star.name) =>
            {
                self.choose(Arc::clone(&star.name), false, true, context);
                Some(Drag::Move { from, to })
            }
            (Tool::Link, Some(star)) => Some(Drag::Link {
                from: Arc::clone(&star.name),
                to,
            }),
            (Tool::Government | Tool::Attribute, Some(star)) => {
                Some(Drag::Paint([Arc::clone(&star.name)].into()))
            }
            _ => None,
        }
    }

    fn finish(
        &mut self,
        drag: Drag,
        end: Option<Arc<str>>,
        chart: &Chart,
        has_shift: bool,
        context: &mut PaneContext<'_>,
    ) {
        match drag {
            Drag::Move { from, to } => self.move_chosen((to - from).round(), chart, context),
            Drag::Box { from, to } => {
                let inside = chart
                    .stars
                    .iter()
                    .filter(|it| Rect::from_two_pos(from, to).contains(it.position));
                self.chosen = inside.map(|it| Arc::clone(&it.name)).collect();
                self.select_first(context);
            }
            Drag::Link { from, .. } => {
                let Some(to) = end.filter(|it| *it != from) else {
                    return;
                };
                let ends = [&from, &to].map(|it| chart.star(it));
                let is_linked = chart.links.iter().any(|it| {
                    !it.is_one_way && ends.contains(&Some(it.from)) && ends.contains(&Some(it.to))
                });
                context.edit(move |desk| desk.link([&from, &to], !is_linked));
            }
            Drag::Paint(systems) => self.paint(systems, has_shift, context),
            Drag::Dropped => {}
        }
    }

    fn move_chosen(&mut self, shift: Vec2, chart: &Chart, context: &mut PaneContext<'_>) {
        let stars = chart
            .stars
            .iter()
            .filter(|it| self.chosen.contains(&it.name));
        let moves = Vec::from_iter(
            stars.map(|it| (Arc::clone(&it.name), coordinates(it.position + shift))),
        );
        self.settling = Some((
            shift,
            chart.revision,
            Instant::now() + Duration::from_secs(1),
        ));
        context.edit(move |desk| {
            moves
                .iter()
                .try_for_each(|(name, position)| desk.move_system(name, *position))
        });
    }

    fn paint(&self, systems: BTreeSet<Arc<str>>, takes_away: bool, context: &mut PaneContext<'_>) {
        let (tool, government, attribute) =
            (self.tool, self.government.clone(), self.attribute.clone());
        context.edit(move |desk| {
            systems.iter().try_for_each(|name| match tool {
                Tool::Government => desk.set(
                    Kind::System,
                    name,
                    SystemKey::Government.spec(),
                    &[&government],
                ),
                _ => desk.list(
                    Kind::System,
                    name,
                    SystemKey::Attributes.spec(),
                    &attribute,
                    !takes_away,
                ),
            })
        });
    }
}

fn coordinates(point: Pos2) -> [f64; 2] {
    [point.x, point.y].map(f64::from)
}
