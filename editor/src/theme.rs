//! Colours and type.
//!
//! The constants are those of the dark theme, and of the views, which show space in either theme.
//! What is drawn on a panel takes its colour through [`on`].

use egui::{Color32, FontId, Stroke, Style, TextStyle, Theme, Ui, vec2};
use skywright_analysis::Severity;

pub(crate) const SPACE: Color32 = Color32::from_rgb(6, 8, 14);
pub(crate) const WELL: Color32 = Color32::from_rgb(16, 19, 27);
pub(crate) const PANEL: Color32 = Color32::from_rgb(24, 28, 38);
pub(crate) const RAISED: Color32 = Color32::from_rgb(38, 44, 59);
pub(crate) const BORDER: Color32 = Color32::from_rgb(54, 62, 81);
pub(crate) const SELECTED: Color32 = Color32::from_rgb(41, 74, 122);

pub(crate) const BRIGHT: Color32 = Color32::from_rgb(244, 247, 252);
pub(crate) const TEXT: Color32 = Color32::from_rgb(212, 218, 230);
pub(crate) const DIM: Color32 = Color32::from_rgb(143, 153, 174);

pub(crate) const BLUE: Color32 = Color32::from_rgb(112, 180, 255);
pub(crate) const GREEN: Color32 = Color32::from_rgb(128, 214, 150);
pub(crate) const VIOLET: Color32 = Color32::from_rgb(196, 158, 255);
pub(crate) const YELLOW: Color32 = Color32::from_rgb(240, 204, 104);
pub(crate) const ORANGE: Color32 = Color32::from_rgb(255, 158, 84);
pub(crate) const RED: Color32 = Color32::from_rgb(255, 108, 112);

pub(crate) fn severity_color(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => RED,
        Severity::Warning => YELLOW,
        Severity::Hint => BLUE,
    }
}

/// The colour that does the job of one of the constants in the theme of `ui`. Others stay as they are.
pub(crate) fn on(ui: &Ui, color: Color32) -> Color32 {
    suited(Theme::from_dark_mode(ui.visuals().dark_mode), color)
}

fn suited(theme: Theme, color: Color32) -> Color32 {
    let [red, green, blue] = match color {
        _ if theme == Theme::Dark => return color,
        WELL => [255, 255, 255],
        PANEL => [243, 245, 249],
        RAISED => [222, 227, 236],
        BORDER => [197, 204, 218],
        SELECTED => [192, 216, 250],
        BRIGHT => [10, 14, 24],
        TEXT => [36, 42, 56],
        DIM => [90, 100, 120],
        BLUE => [16, 92, 190],
        GREEN => [20, 116, 56],
        VIOLET => [112, 56, 196],
        YELLOW => [134, 96, 0],
        ORANGE => [176, 74, 0],
        RED => [194, 30, 42],
        _ => return color,
    };
    Color32::from_rgb(red, green, blue)
}

/// An opaque background with a hint of `color`.
pub(crate) fn tinted(color: Color32) -> Color32 {
    PANEL.lerp_to_gamma(color, 0.14)
}

/// Sets up both themes, and starts with the dark one.
pub(crate) fn apply(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    for theme in [Theme::Dark, Theme::Light] {
        context.style_mut_of(theme, |style| {
            set_measures(style);
            set_colors(style, theme);
        });
    }
}

fn set_measures(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Heading, FontId::proportional(19.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.spacing.item_spacing = vec2(8.0, 4.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size.y = 20.0;
    style.interaction.selectable_labels = false;
    // The band would pull a jump to a far line back toward the end of what was shown before.
    style.spacing.scroll.kinetic.rubber_band = false;
}

fn set_colors(style: &mut Style, theme: Theme) {
    let [well, panel, raised, border, selected] =
        [WELL, PANEL, RAISED, BORDER, SELECTED].map(|it| suited(theme, it));
    let [bright, text, dim, blue] = [BRIGHT, TEXT, DIM, BLUE].map(|it| suited(theme, it));
    let visuals = &mut style.visuals;
    visuals.panel_fill = panel;
    visuals.window_fill = panel;
    visuals.window_stroke = Stroke::new(1.0, border);
    visuals.extreme_bg_color = well;
    visuals.hyperlink_color = blue;
    visuals.weak_text_color = Some(dim);
    visuals.selection.bg_fill = selected;
    visuals.selection.stroke.color = bright;
    // Blinking would keep an idle editor repainting.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = text;
    widgets.noninteractive.bg_stroke.color = raised;
    widgets.inactive.fg_stroke.color = text;
    for (state, fill) in [
        (&mut widgets.inactive, raised),
        (&mut widgets.hovered, border),
        (&mut widgets.open, border),
        (&mut widgets.active, selected),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_has_the_contrast_that_wcag_asks_for_in_both_themes() {
        let luminance = |color: Color32| {
            let linear = egui::Rgba::from(color);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        for theme in [Theme::Dark, Theme::Light] {
            for ink in [BRIGHT, TEXT, DIM, BLUE, GREEN, VIOLET, YELLOW, ORANGE, RED] {
                for ground in [WELL, PANEL] {
                    let [a, b] = [ink, ground].map(|it| luminance(suited(theme, it)));
                    assert!(a.max(b) / a.min(b) >= 4.5, "{ink:?} in {theme:?}");
                }
            }
        }
    }
}
