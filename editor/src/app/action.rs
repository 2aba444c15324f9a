//! What the menus and their shortcuts do.

use egui::{Button, Key, KeyboardShortcut, MenuBar, Modifiers, ThemePreference, Ui};

use crate::panes::Pane;
use crate::panes::launch::PLAY_FROM_HERE;

#[derive(Clone, Copy)]
pub(super) enum Action {
    NewPlugin,
    OpenPlugin,
    NewFile,
    Save,
    SaveAll,
    OpenInTextEditor,
    Publish,
    Quit,
    Undo,
    Redo,
    Find,
    GoToAnything,
    Commands,
    Back,
    Forward,
    Fly,
    PlayFromHere,
    RunRealGame,
    Show(Pane),
    ResetLayout,
    Theme(ThemePreference),
    ZoomIn,
    ZoomOut,
    ResetZoom,
    Tour,
}

const THEMES: [Action; 3] = [
    Action::Theme(ThemePreference::Dark),
    Action::Theme(ThemePreference::Light),
    Action::Theme(ThemePreference::System),
];

impl Action {
    /// One whose shortcut has Shift comes before the one without, which would take that too.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Action::*;
        let plain = [
            NewFile,
            NewPlugin,
            OpenPlugin,
            SaveAll,
            Save,
            OpenInTextEditor,
            Publish,
            Quit,
            Redo,
            Undo,
            Find,
            Commands,
            GoToAnything,
            Back,
            Forward,
            PlayFromHere,
            RunRealGame,
            Fly,
            ResetLayout,
            ZoomIn,
            ZoomOut,
            ResetZoom,
            Tour,
        ];
        plain.into_iter().chain(THEMES).chain(Pane::ALL.map(Show))
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::NewPlugin => "New plugin…",
            Self::OpenPlugin => "Open a plugin…",
            Self::NewFile => "New data file…",
            Self::Save => "Save",
            Self::SaveAll => "Save all",
            Self::OpenInTextEditor => "Open in my editor",
            Self::Publish => "Publish…",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Find => "Find in file",
            Self::GoToAnything => "Go to anything…",
            Self::Commands => "Commands…",
            Self::Back => "Back",
            Self::Forward => "Forward",
            Self::Fly => "Fly",
            Self::PlayFromHere => PLAY_FROM_HERE,
            Self::RunRealGame => "Run in the real game",
            Self::Show(pane) => pane.title(),
            Self::ResetLayout => "Reset the layout",
            Self::Theme(ThemePreference::Dark) => "Dark theme",
            Self::Theme(ThemePreference::Light) => "Light theme",
            Self::Theme(ThemePreference::System) => "The system's theme",
            Self::ZoomIn => "Larger",
            Self::ZoomOut => "Smaller",
            Self::ResetZoom => "Actual size",
            Self::Tour => "Take the tour",
        }
    }

    /// Whether a field must first lose the keyboard, and so give up what is typed in it.
    pub(super) fn ends_typing(self) -> bool {
        matches!(
            self,
            Self::Save
                | Self::SaveAll
                | Self::Quit
                | Self::Back
                | Self::Forward
                | Self::RunRealGame
        )
    }

    pub(super) fn shortcut(self) -> Option<KeyboardShortcut> {
        let (modifiers, key) = match self {
            Self::NewPlugin => (Modifiers::COMMAND, Key::N),
            Self::OpenPlugin => (Modifiers::COMMAND, Key::O),
            Self::NewFile => (Modifiers::COMMAND | Modifiers::SHIFT, Key::N),
            Self::Save => (Modifiers::COMMAND, Key::S),
            Self::SaveAll => (Modifiers::COMMAND | Modifiers::SHIFT, Key::S),
            Self::OpenInTextEditor => (Modifiers::COMMAND, Key::E),
            Self::Quit => (Modifiers::COMMAND, Key::Q),
            Self::Undo => (Modifiers::COMMAND, Key::Z),
            Self::Redo => (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z),
            Self::Find => (Modifiers::COMMAND, Key::F),
            Self::GoToAnything => (Modifiers::COMMAND, Key::P),
            Self::Commands => (Modifiers::COMMAND | Modifiers::SHIFT, Key::P),
            Self::Back => (Modifiers::COMMAND, Key::OpenBracket),
            Self::Forward => (Modifiers::COMMAND, Key::CloseBracket),
            Self::Fly => (Modifiers::NONE, Key::F5),
            Self::PlayFromHere => (Modifiers::SHIFT, Key::F5),
            // Command and F5 turns on VoiceOver.
            Self::RunRealGame if cfg!(target_os = "macos") => (Modifiers::CTRL, Key::F5),
            Self::RunRealGame => (Modifiers::COMMAND, Key::F5),
            Self::ZoomIn => (Modifiers::COMMAND, Key::Plus),
            Self::ZoomOut => (Modifiers::COMMAND, Key::Minus),
            Self::ResetZoom => (Modifiers::COMMAND, Key::Num0),
            Self::Publish | Self::Show(_) | Self::ResetLayout | Self::Theme(_) | Self::Tour => {
                return None;
            }
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }
}

/// Gives the action that was picked, from a menu or by its shortcut.
pub(super) fn menu_ui(ui: &mut Ui) -> Option<Action> {
    let mut picked = take_shortcut(ui);
    let menus: [(&str, &[&[Action]]); 5] = [
        (
            "File",
            &[
                &[
                    Action::NewPlugin,
                    Action::OpenPlugin,
                    Action::OpenInTextEditor,
                ],
                &[Action::NewFile, Action::Save, Action::SaveAll],
                &[Action::Publish],
                &[Action::Quit],
            ],
        ),
        ("Edit", &[&[Action::Undo, Action::Redo], &[Action::Find]]),
        (
            "Go",
            &[
                &[Action::GoToAnything, Action::Commands],
                &[Action::Back, Action::Forward],
            ],
        ),
        (
            "View",
            &[
                &[Action::Fly, Action::PlayFromHere, Action::RunRealGame],
                &Pane::ALL.map(Action::Show),
                &[Action::ResetLayout],
                &THEMES,
                &[Action::ZoomIn, Action::ZoomOut, Action::ResetZoom],
            ],
        ),
        ("Help", &[&[Action::Tour]]),
    ];
    MenuBar::new().ui(ui, |ui| {
        for (title, groups) in menus {
            ui.menu_button(title, |ui| {
                for (index, &group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for &action in group {
                        let keys = action
                            .shortcut()
                            .map(|keys| keys_text(ui, keys))
                            .unwrap_or_default();
                        if ui
                            .add(Button::new(action.label()).shortcut_text(keys))
                            .clicked()
                        {
                            picked = Some(action);
                        }
                    }
                }
            });
        }
    });
    picked
}

/// The action whose keys have been pressed.
fn take_shortcut(ui: &Ui) -> Option<Action> {
    // A field that is being typed in has a history of its own.
    let is_in_field = ui.ctx().text_edit_focused();
    let shortcuts = Action::all().filter_map(|it| Some((it, it.shortcut()?)));
    let mut shortcuts = shortcuts
        .chain([(
            Action::Redo,
            KeyboardShortcut::new(Modifiers::COMMAND, Key::Y),
        )])
        .filter(|it| !(is_in_field && matches!(it.0, Action::Undo | Action::Redo)));
    shortcuts
        .find(|(_, keys)| ui.input_mut(|input| input.consume_shortcut(keys)))
        .map(|it| it.0)
}

/// A shortcut as its keys are marked: `Ctrl+[` where egui would say `Ctrl+OpenBracket`.
pub(super) fn keys_text(ui: &Ui, keys: KeyboardShortcut) -> String {
    let key = keys.logical_key;
    ui.format_shortcut(&keys)
        .replace(key.name(), key.symbol_or_name())
}
