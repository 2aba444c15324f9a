//! A conversation: what has been said, and under it the way to answer.

use egui::{Align, Align2, Ui, vec2};
use skywright_campaign::Passage;
use skywright_playtest::{Input, Key, TalkView};
use skywright_script::{Answer, Stop};

use super::stage::{Button, Stage};
use super::widgets::{
    BUTTON_HEIGHT, Cut, field_ui, gap_ui, has_changed, item_ui, paint_line, paragraph,
    prose_height, prose_ui,
};
use crate::theme;

const WIDTH: f32 = 44.0;
const SCENE_HEIGHT: f32 = 14.0;
/// The room for an answer's number, and that around its text.
const ANSWER_MARGIN: egui::Vec2 = vec2(2.0, 0.3);

pub(super) fn talk_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &TalkView) {
    let mut page = stage.page(WIDTH, height_of(ui, view).min(46.0)).panel(ui);
    match &view.talk.stop {
        Stop::Name => name_ui(ui, stage, view, page.bottom(BUTTON_HEIGHT)),
        Stop::Choice(answers) => answers_ui(ui, stage, answers, view.row, &mut page),
        _ => {
            let done = page.bottom(BUTTON_HEIGHT).right(8.0);
            stage.button_ui(ui, done.rect, Button::new("Done", Key::Return).lit(true));
        }
    }
    ui.painter().hline(
        page.rect.x_range(),
        page.rect.bottom() + 2.0,
        (1.0, theme::RAISED),
    );
    page.scroll_ui(ui, "transcript", "", |ui| {
        transcript_ui(ui, stage, &view.talk.transcript)
    });
}

/// About what the whole panel needs, and no less.
fn height_of(ui: &Ui, view: &TalkView) -> f32 {
    let lines = |text| prose_height(ui, text, WIDTH - 4.6);
    let said = view.talk.transcript.iter().map(|passage| match passage {
        Passage::Text(text) | Passage::Answer(text) => lines(text),
        Passage::Scene(_) => SCENE_HEIGHT + 1.0,
    });
    let to_answer = match &view.talk.stop {
        Stop::Choice(answers) => answers.iter().map(|it| lines(&it.text) + 0.2).sum(),
        _ => BUTTON_HEIGHT,
    };
    // The answers get at most half.
    said.sum::<f32>().max(to_answer) + to_answer + 3.0
}

/// When more is said, it scrolls to the start of that, however much there is.
fn transcript_ui(ui: &mut Ui, stage: &mut Stage<'_>, transcript: &[Passage]) {
    stage.follow_page_keys(ui);
    let is_new = has_changed(ui, ui.scope_id().with("said"), transcript.len());
    let latest = transcript
        .iter()
        .rposition(|it| matches!(it, Passage::Answer(_)))
        .unwrap_or(0);
    for (index, passage) in transcript.iter().enumerate() {
        if is_new && index == latest {
            ui.scroll_to_cursor(Some(Align::TOP));
        }
        match passage {
            Passage::Text(text) => prose_ui(
                ui,
                text,
                if index < latest {
                    theme::DIM
                } else {
                    theme::TEXT
                },
            ),
            Passage::Answer(text) => prose_ui(ui, text, theme::BLUE),
            Passage::Scene(image) => {
                stage.picture_ui(ui, image, SCENE_HEIGHT);
                gap_ui(ui, 0.6);
            }
        }
    }
}

/// Cuts the room that the answers need from `page`, up to half of it.
fn answers_ui(ui: &mut Ui, stage: &mut Stage<'_>, answers: &[Answer], row: usize, page: &mut Cut) {
    let margin = ANSWER_MARGIN * stage.em;
    let galleys = Vec::from_iter(answers.iter().map(|answer| {
        let color = if answer.is_active {
            theme::BRIGHT
        } else {
            theme::DIM
        };
        paragraph(ui, &answer.text, page.rect.width() - margin.x * 1.5, color)
    }));
    let gaps = margin.y * 2.0 + ui.spacing().item_spacing.y;
    let height = galleys.iter().map(|it| it.size().y + gaps).sum::<f32>() / stage.em;
    let room = page.bottom((height + 0.1).min(page.size().y / 2.0));
    room.scroll_ui(ui, "answers", "", |ui| {
        for (index, galley) in galleys.into_iter().enumerate() {
            let size = vec2(ui.available_width(), galley.size().y + margin.y * 2.0);
            let response = item_ui(ui, size, galley.text(), index == row);
            let number = response.rect.shrink2(vec2(stage.em * 0.5, margin.y));
            paint_line(
                ui,
                number,
                Align2::LEFT_TOP,
                &(index + 1).to_string(),
                1.0,
                theme::BLUE,
            );
            ui.painter()
                .galley(response.rect.min + margin, galley, theme::BRIGHT);
            if response.clicked() {
                stage
                    .inputs
                    .extend([Input::Select(index), Input::Press(Key::Return.into())]);
            }
        }
    });
}

fn name_ui(ui: &Ui, stage: &mut Stage<'_>, view: &TalkView, mut room: Cut) {
    let is_whole = view.name.iter().all(|it| !it.trim().is_empty());
    let done = Button::new("Sign", Key::Return).enabled(is_whole).lit(true);
    stage.button_ui(ui, room.right(8.0).rect, done);
    for (row, (rect, title)) in room.columns(2).zip(["First name", "Last name"]).enumerate() {
        if field_ui(ui, rect, title, &view.name[row], view.row == row).clicked() {
            stage.inputs.push(Input::Select(row));
        }
    }
}
