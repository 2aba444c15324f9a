//! The market, the bank and the hiring hall.

use egui::{Color32, Ui};
use skywright_campaign::{Commodity, Pilot};
use skywright_playtest::{Input, Key};
use skywright_script::numeral::{self, grouped};

use super::stage::{Button, Stage};
use super::table::{header_ui, table_row_ui};
use super::widgets::{Cut, figure_ui, prose_ui, section_ui};
use crate::theme;

pub(super) fn trading_ui(ui: &mut Ui, stage: &mut Stage<'_>, row: Option<usize>, mut room: Cut) {
    const ENDS: [f32; 5] = [0.32, 0.45, 0.68, 0.85, 1.0];
    let pilot = stage.pilot;
    let selected = row.and_then(|it| pilot.commodities().nth(it));
    let is_held = selected.is_some_and(|it| pilot.cargo().goods.get(&it.name) > 0);
    let buttons = [
        Button::new("Buy", '=').enabled(selected.is_some()),
        Button::new("Buy all", 'u').enabled(selected.is_some()),
        Button::new("Sell", '-').enabled(is_held),
        Button::new("Sell all", 'e'),
    ];
    stage.buttons_ui(ui, room.footer(), buttons);
    room.scroll_ui(ui, "market", "", |ui| {
        header_ui(
            ui,
            ENDS,
            ["Commodity", "Price", "", "Profit a ton", "In hold"],
        );
        for (index, commodity) in pilot.commodities().enumerate() {
            if table_row_ui(ui, ENDS, trade_cells(pilot, commodity), row == Some(index)).clicked() {
                stage.inputs.push(Input::Select(index));
            }
        }
        if pilot.commodities().next().is_none() {
            ui.weak("No commodities are defined.");
        }
    });
}

fn trade_cells(pilot: &Pilot, commodity: &Commodity) -> [(String, Color32); 5] {
    const LEVELS: [&str; 5] = ["very low", "low", "medium", "high", "very high"];
    let price = pilot.price(&pilot.here().system, &commodity.name);
    let share = price.and_then(|it| price_share(commodity, it));
    let level = share.map_or("", |it| LEVELS[((it * 5.0) as usize).min(4)]);
    let held = pilot.cargo().goods.get(&commodity.name);
    let profit = price
        .filter(|_| held > 0)
        .map(|it| it - pilot.cost_basis(&commodity.name, held) / held);
    let profit_color = if profit < Some(0) {
        theme::RED
    } else {
        theme::GREEN
    };
    [
        (commodity.name.to_string(), theme::TEXT),
        (price.map_or("-".to_owned(), grouped), theme::BRIGHT),
        (level.to_owned(), price_color(share)),
        (
            profit.map(|it| format!("{it:+}")).unwrap_or_default(),
            profit_color,
        ),
        (
            Some(held)
                .filter(|&it| it > 0)
                .map(grouped)
                .unwrap_or_default(),
            theme::BRIGHT,
        ),
    ]
}

/// Where a price lies in a commodity's usual range, from 0 to 1.
pub(super) fn price_share(commodity: &Commodity, price: i64) -> Option<f32> {
    let [low, high] = commodity.prices.filter(|[low, high]| low < high)?;
    Some(((price as f64 - low) / (high - low)).clamp(0.0, 1.0) as f32)
}

pub(super) fn price_color(share: Option<f32>) -> Color32 {
    match share {
        None => theme::DIM,
        Some(share @ ..0.5) => theme::BLUE.lerp_to_gamma(theme::TEXT, share * 2.0),
        Some(share) => theme::TEXT.lerp_to_gamma(theme::ORANGE, share * 2.0 - 1.0),
    }
}

pub(super) fn bank_ui(ui: &mut Ui, stage: &mut Stage<'_>, row: Option<usize>, mut room: Cut) {
    const ENDS: [f32; 5] = [0.3, 0.5, 0.67, 0.83, 1.0];
    let (account, upkeep) = (stage.pilot.account(), stage.pilot.upkeep());
    let loans = &account.loans;
    let buttons = [
        Button::new("Pay extra", Key::Return).enabled(row.is_some_and(|it| it < loans.len())),
        Button::new("Pay all", 'a').enabled(!loans.is_empty()),
        Button::new("Borrow", Key::Return)
            .after(Input::Select(loans.len()))
            .enabled(account.credit_line() > 0),
    ];
    stage.buttons_ui(ui, room.footer(), buttons);
    room.scroll_ui(ui, "bank", "", |ui| {
        header_ui(
            ui,
            ENDS,
            ["Loan", "Principal", "Interest", "Days left", "Each day"],
        );
        let lines = loans.iter().map(|it| {
            let interest = format!("{:.3}%", it.interest * 100.0);
            [
                it.kind.clone(),
                grouped(it.principal),
                interest,
                grouped(it.term),
                grouped(it.payment()),
            ]
        });
        let offer = [
            "A new loan",
            &format!("up to {}", grouped(account.credit_line())),
            "",
            "",
            "",
        ]
        .map(str::to_owned);
        for (index, cells) in lines.chain([offer]).enumerate() {
            let color = if index < loans.len() {
                theme::TEXT
            } else {
                theme::DIM
            };
            if table_row_ui(ui, ENDS, cells.map(|it| (it, color)), row == Some(index)).clicked() {
                stage.inputs.push(Input::Select(index));
            }
        }
        section_ui(ui, "Your account");
        figure_ui(ui, "Credit score", &grouped(account.score));
        figure_ui(ui, "Salaries each day", &grouped(upkeep.salaries));
        let occasional = [
            ("Maintenance each day", upkeep.maintenance),
            ("Income each day", upkeep.income),
            ("Salaries overdue", account.overdue_salaries),
            ("Maintenance overdue", account.overdue_maintenance),
        ];
        for (name, sum) in occasional.into_iter().filter(|it| it.1 != 0) {
            figure_ui(ui, name, &grouped(sum));
        }
    });
}

pub(super) fn hiring_ui(ui: &mut Ui, stage: &mut Stage<'_>, mut room: Cut) {
    let pilot = stage.pilot;
    let buttons = [
        Button::new("Hire", 'h').enabled(pilot.hirable_crew() > 0),
        Button::new("Fire", 'f').enabled(pilot.spare_crew() > 0),
    ];
    stage.buttons_ui(ui, room.footer(), buttons);
    room.scroll_ui(ui, "hiring", "", |ui| {
        let Some(ship) = pilot.flagship() else {
            return prose_ui(ui, "You have no flagship to hire a crew for.", theme::DIM);
        };
        let text = "Every ship gets the crew that it needs by itself. Those that you hire here join \
            your flagship, and take bunks that passengers could have.";
        prose_ui(ui, text, theme::TEXT);
        section_ui(ui, &ship.name);
        let figures = [
            ("Bunks", ship.bunks()),
            ("Required crew", ship.required_crew()),
            ("Extra crew", pilot.spare_crew()),
            ("Passengers", pilot.cargo().mission_load().people),
            ("Free bunks", pilot.free_room().people),
        ];
        for (name, count) in figures {
            figure_ui(ui, name, &grouped(count));
        }
        figure_ui(ui, "Salaries each day", &numeral::credits(pilot.upkeep().salaries));
    });
}
