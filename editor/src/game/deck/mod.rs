//! The play-tester's controls around the game: transport, timeline, notices and tools.

mod conditions;
mod control;
mod fields;
mod log;
mod notices;
mod overlay;
mod record;
mod ship;
mod transport;

use egui::{Frame, Margin, Panel, Ui};
use skywright_campaign::{Anchor, Uuid};
use skywright_playtest::{Director, Intervention, Shortcut};

use self::conditions::ConditionList;
use self::control::ControlForm;
use self::log::LogView;
pub(super) use self::overlay::Overlays;
use self::record::Recorder;
use self::transport::Transport;
use crate::panes::widgets;
use crate::selection::Place;

/// What the game asks of the window that it is in.
pub(crate) enum Request {
    /// To show a line.
    Show(Place),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Log,
    Control,
    Conditions,
    Ship,
    Record,
}

#[derive(Default)]
pub(super) struct Deck {
    pub(super) transport: Transport,
    pub(super) overlays: Overlays,
    /// The ship that was last clicked or targeted. With none, it is the flagship.
    pub(super) inspected: Option<Uuid>,
    /// What the flagship had targeted in the last frame.
    target: Option<Uuid>,
    shows_tools: bool,
    tool: Tool,
    log: LogView,
    control: ControlForm,
    conditions: ConditionList,
    recorder: Recorder,
    /// Why the last thing that was asked for has not been done.
    pub(super) refusal: Option<String>,
    /// Where the play-tester has asked to begin anew.
    pub(super) shortcut: Option<Shortcut>,
}

/// What each part of the deck is given.
struct Booth<'a> {
    director: &'a mut Director,
    requests: &'a mut Vec<Request>,
    refusal: &'a mut Option<String>,
    shortcut: Option<Shortcut>,
    /// Whether the game has been changed, so that its screen may have something to answer.
    has_acted: bool,
}

impl Booth<'_> {
    fn intervene(&mut self, intervention: Intervention) {
        let outcome = self.director.intervene(&intervention);
        self.has_acted |= outcome.is_ok();
        *self.refusal = outcome.err().map(|it| format!("{intervention}: {it}."));
    }

    fn show(&mut self, anchor: &Anchor) {
        match anchor.locate(&self.director.game().files().index) {
            Some(location) => self.requests.push(Request::Show(location.into())),
            None => *self.refusal = Some("That is no longer in the files.".to_owned()),
        }
    }
}

impl Deck {
    /// Takes its room from the edges of `ui`. Says whether it has changed the game.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        director: &mut Director,
        has_keyboard: bool,
        requests: &mut Vec<Request>,
    ) -> bool {
        let target = director
            .game()
            .space()
            .and_then(|it| it.target())
            .map(|it| it.body.id);
        if std::mem::replace(&mut self.target, target) != target {
            self.inspected = target.or(self.inspected);
        }
        let mut refusal = self.refusal.take();
        let mut booth = Booth {
            director,
            requests,
            refusal: &mut refusal,
            shortcut: None,
            has_acted: false,
        };
        let frame = Frame::new().fill(ui.visuals().panel_fill);
        Panel::bottom("transport")
            .frame(frame.inner_margin(Margin::symmetric(8, 4)))
            .show(ui, |ui| {
                self.transport_ui(ui, &mut booth, has_keyboard);
            });
        notices::notices_ui(ui, &mut booth, &mut self.transport);
        if self.shows_tools {
            let room = ui.available_width();
            let panel = Panel::right("tools")
                .frame(frame)
                .default_size((room * 0.3).clamp(270.0, 340.0));
            panel
                .size_range(room.min(270.0)..=(room * 0.7).max(room.min(270.0)))
                .show(ui, |ui| self.tools_ui(ui, &mut booth));
        }
        let has_acted = booth.has_acted;
        self.shortcut = booth.shortcut;
        self.refusal = refusal;
        has_acted
    }

    /// Whether the ship that is inspected is to be marked in the view.
    pub(super) fn is_inspecting(&self) -> bool {
        self.shows_tools && self.tool == Tool::Ship
    }

    /// A click on a ship turns open tools to it.
    pub(super) fn inspect(&mut self, ship: Uuid) {
        self.inspected = Some(ship);
        self.tool = Tool::Ship;
    }

    fn tools_ui(&mut self, ui: &mut Ui, booth: &mut Booth<'_>) {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::toolbar_ui(ui, |ui| {
            (
                ui.spacing_mut().item_spacing.x,
                ui.spacing_mut().button_padding.x,
            ) = (1.0, 4.0);
            let tools = [
                (Tool::Log, "Log"),
                (Tool::Control, "Control"),
                (Tool::Conditions, "Conditions"),
                (Tool::Ship, "Ship"),
                (Tool::Record, "Record"),
            ];
            for (tool, title) in tools {
                ui.selectable_value(&mut self.tool, tool, title);
            }
        });
        Frame::new()
            .inner_margin(Margin::symmetric(8, 2))
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.take_available_space();
                match self.tool {
                    Tool::Log => self.log.ui(ui, booth),
                    _ if !booth.director.game().can_resume() => drop(
                        ui.weak("There is no pilot. Begin a game, or go back on the timeline."),
                    ),
                    Tool::Control => self.control.ui(ui, booth),
                    Tool::Conditions => self.conditions.ui(ui, booth),
                    Tool::Ship => ship::ship_ui(ui, booth, self.inspected),
                    Tool::Record => self.recorder.ui(ui, booth),
                }
            });
    }
}
