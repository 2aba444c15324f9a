//! Banners over the game: a breakpoint, a refusal, and what an edit could not change.

use egui::Ui;
use skywright_campaign::Snag;
use skywright_playtest::Shortcut;

use super::Booth;
use super::transport::Transport;
use crate::panes::widgets::banner_ui;
use crate::theme;

/// More would leave the game no room.
const MOST_SNAGS: usize = 2;

pub(super) fn notices_ui(ui: &mut Ui, booth: &mut Booth<'_>, transport: &mut Transport) {
    if let Some(halt) = booth.director.halt().cloned() {
        banner_ui(
            ui,
            theme::ORANGE,
            &format!("Stopped. {}.", halt.text),
            |ui| {
                if ui.button("Go on").on_hover_text("F9").clicked() {
                    transport.play(booth.director);
                    booth.has_acted = true;
                }
                if let Some(anchor) = halt.anchor
                    && ui.button("Show the line").clicked()
                {
                    booth.show(&anchor);
                }
            },
        );
    }
    if let Some(refusal) = booth.refusal.clone() {
        banner_ui(ui, theme::RED, &refusal, |ui| {
            booth.refusal.take_if(|_| ui.button("OK").clicked());
        });
    }
    let snags = Vec::from_iter(booth.director.game().snags().cloned());
    let (shown, rest) = snags.split_at(snags.len().min(MOST_SNAGS));
    for (index, snag) in shown.iter().enumerate() {
        banner_ui(ui, theme::YELLOW, &snag.text, |ui| {
            offer_ui(ui, snag, booth, transport);
            if index + 1 == MOST_SNAGS && !rest.is_empty() {
                let texts = Vec::from_iter(rest.iter().take(20).map(|it| &*it.text));
                ui.weak(format!("And {} more", rest.len()))
                    .on_hover_text(texts.join("\n"));
            }
            if ui.button("Hide").clicked() {
                booth.director.dismiss(snag);
            }
        });
    }
}

fn offer_ui(ui: &mut Ui, snag: &Snag, booth: &mut Booth<'_>, transport: &mut Transport) {
    let Some(mission) = snag.mission else {
        return;
    };
    if booth.director.timeline().offer_of(mission).is_some() {
        if ui.button("Back to its offer").clicked() {
            booth.has_acted |= booth.director.return_to_offer(mission);
            transport.play(booth.director);
        }
    } else if let Some(contract) = booth.director.game().pilot().mission(mission) {
        let hint = "The timeline does not reach its offer, so this begins with a scratch pilot";
        if ui
            .button("Play from its offer")
            .on_hover_text(hint)
            .clicked()
        {
            booth.shortcut = Some(Shortcut {
                mission: Some(contract.name.to_string()),
                ..Shortcut::default()
            });
        }
    }
}
