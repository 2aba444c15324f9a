//! Colours and type.

use egui::{Color32, FontId, Stroke, TextStyle, Theme, vec2};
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

/// An opaque background with a hint of `color`.
pub(crate) fn tinted(color: Color32) -> Color32 {
    PANEL.lerp_to_gamma(color, 0.14)
}

pub(crate) fn apply(context: &egui::Context) {
    // The views show space, and a light frame around them would glare.
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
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

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.window_stroke = Stroke::new(1.0, BORDER);
        visuals.extreme_bg_color = WELL;
        visuals.hyperlink_color = BLUE;
        visuals.weak_text_color = Some(DIM);
        visuals.selection.bg_fill = SELECTED;
        visuals.selection.stroke.color = BRIGHT;
        // Blinking would keep an idle editor repainting.
        visuals.text_cursor.blink = false;

        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = RAISED;
        widgets.inactive.fg_stroke.color = TEXT;
        for (state, fill) in [
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, BORDER),
            (&mut widgets.open, BORDER),
            (&mut widgets.active, SELECTED),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        }
    });
}
