//! The jobs on offer and the missions under way, on either side of the map.

use egui::{Color32, Ui};
use skywright_campaign::Contract;
use skywright_playtest::{Board, Input};

use super::chart::{Chart, Focus, JOB_COLOR, MISSION_COLOR};
use super::sheets;
use super::stage::{Button, Stage};
use super::widgets::{figure_ui, prose_ui, row_ui, section_ui};
use crate::theme;

pub(super) fn board_ui(ui: &mut Ui, stage: &mut Stage<'_>, board: &Board, chart: &mut Chart) {
    let pilot = stage.pilot;
    let mut page = stage.page(f32::INFINITY, f32::INFINITY);
    let width = (page.size().x * 0.26).min(22.0);
    let (mut left, mut right) = (page.left(width), page.right(width));
    let (footer, details) = (page.footer(), page.bottom(12.5));
    let mission = board.mission.and_then(|it| pilot.mission(it));
    let system = mission.and_then(|it| pilot.home_of(&it.destination));
    chart.ui(
        ui,
        stage,
        &Focus {
            system,
            mission,
            window: page.rect,
        },
    );

    let job = pilot.jobs().iter().find(|it| Some(it.id) == board.mission);
    let accept = Button::new("Accept", 'a').enabled(job.is_some_and(|it| pilot.can_accept(it)));
    stage.button_ui(ui, left.footer(), accept.lit(true));
    let abort = Button::new("Give up", 'A').enabled(mission.is_some() && job.is_none());
    stage.button_ui(ui, right.footer(), abort);
    let plot = system.map(|it| Input::Plot(it.into(), false));
    let is_reachable = system
        .and_then(|it| pilot.known_route(&pilot.here().system, it))
        .is_some();
    let plot = Button::sending("Set course", plot).enabled(is_reachable);
    stage.buttons_ui(
        ui,
        footer,
        [plot, Button::new("Map", 'p'), Button::new("Done", 'd')],
    );

    left.bottom(2.9).panel(ui).column_ui(ui, "room", |ui| {
        figure_ui(ui, "Free", &sheets::load(pilot.free_room()));
    });
    left.panel(ui).scroll_ui(ui, "jobs", "", |ui| {
        let color = |it| {
            if pilot.can_accept(it) {
                JOB_COLOR
            } else {
                theme::DIM
            }
        };
        let jobs = pilot.jobs().iter().map(|it| (it, color(it)));
        list_ui(ui, stage, board, "Jobs here", jobs.collect());
    });
    right.panel(ui).scroll_ui(ui, "missions", "", |ui| {
        let color = |it| match (pilot.has_failed(it), pilot.is_ready(it)) {
            (true, _) => theme::RED,
            (_, true) => MISSION_COLOR,
            _ => theme::TEXT,
        };
        let missions = Board::accepted(pilot).map(|it| (it, color(it)));
        list_ui(ui, stage, board, "Your missions", missions.collect());
    });
    let subject = mission.map_or("", |it| &it.description);
    details
        .panel(ui)
        .scroll_ui(ui, "details", subject, |ui| match mission {
            Some(mission) => sheets::mission_ui(ui, pilot, mission),
            None => prose_ui(
                ui,
                "Pick a job or a mission to see where it leads.",
                theme::DIM,
            ),
        });
}

fn list_ui(
    ui: &mut Ui,
    stage: &mut Stage<'_>,
    board: &Board,
    title: &str,
    missions: Vec<(&Contract, Color32)>,
) {
    section_ui(ui, title);
    if missions.is_empty() {
        ui.weak("There are none.");
    }
    for (mission, color) in missions {
        if row_ui(
            ui,
            (&mission.title, color),
            "",
            board.mission == Some(mission.id),
        )
        .clicked()
        {
            stage.inputs.push(Input::SelectId(mission.id));
        }
    }
}
