//! `skywright duel`

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write as _};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Context as _;
use clap::Args;
use serde_json::{Map, Value, json};
use skywright_assist::figures::counted;
use skywright_playtest::duel::{
    Band, Corner, Duel, Entry, Gauge, Plan, Progress, Rate, Report, Spread,
};

use super::{Format, SourceArguments, Status, load_whole, note, print, printable};
use crate::panes::arena::figures::{self, Figure};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "duel my-plugin --left Kite --right Sparrow",
    r#"duel my-plugin --left "3x Kite" --right Falcon --runs 500"#,
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// A ship, a variant or a fleet; repeat it for a side of several kinds
    ///
    /// "3x NAME" asks for three. "ship:NAME" and "fleet:NAME" say which is meant where there are both.
    #[arg(long, value_name = "NAME", required = true)]
    left: Vec<String>,
    /// Its opponent, likewise
    #[arg(long, value_name = "NAME", required = true)]
    right: Vec<String>,
    /// How many fights there are
    #[arg(long, value_name = "N", default_value_t = Plan::USUAL_RUNS)]
    runs: u32,
    /// Decides all chance
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// When a fight is called a draw
    #[arg(long, value_name = "SECONDS", default_value_t = Plan::USUAL_TIME_LIMIT)]
    time_limit: u32,
    /// How to write the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let snapshot = load_whole(&arguments.sources.resolve()?)?;
    let entry = |text: &String| Entry::parse(text, &snapshot.universe);
    let plan = Plan {
        teams: [arguments.left, arguments.right].map(|it| it.iter().map(entry).collect()),
        runs: arguments.runs,
        seed: arguments.seed,
        time_limit: arguments.time_limit,
    };
    let duel =
        Duel::new(&snapshot, plan).map_err(|it| anyhow::anyhow!(printable(&it.to_string())))?;
    for text in &duel.notes {
        note(format_args!("note: {}", printable(text)));
    }
    let report = fight(&duel).context("the duel was called off")?;
    print(&match arguments.format {
        Format::Text => printable(&text(&duel, &report)?),
        Format::Json => format!("{:#}\n", json(&duel, &report)),
    })?;
    Ok(Status::Fine)
}

/// Counts the fights on a terminal as they end.
fn fight(duel: &Duel) -> Option<Report> {
    let (progress, (running, ended)) = (&Progress::default(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        if io::stderr().is_terminal() {
            scope.spawn(move || {
                while ended.recv_timeout(Duration::from_millis(200))
                    == Err(RecvTimeoutError::Timeout)
                {
                    _ = write!(
                        io::stderr(),
                        "\rFought {} of {}",
                        progress.fought(),
                        duel.plan.runs
                    );
                }
                _ = write!(io::stderr(), "\r{:24}\r", "");
            });
        }
        let report = duel.run(progress);
        drop(running);
        report
    })
}

fn text(duel: &Duel, report: &Report) -> Result<String, std::fmt::Error> {
    const PLOT_WIDTH: usize = 60;
    let ([left, right], plan) = (duel.teams.each_ref().map(|it| &it.name), &duel.plan);
    let fights = counted(plan.runs as usize, "fight");
    let mut text = format!("{left} against {right}: {fights}, seed {}\n\n", plan.seed);
    let mut rows = vec![("", [left.clone(), right.clone()])];
    rows.extend(Figure::ALL.map(|it| {
        (
            it.title(),
            Corner::BOTH.map(|corner| it.text(duel, report, corner)),
        )
    }));
    let width = rows
        .iter()
        .map(|it| it.1[0].chars().count())
        .max()
        .unwrap_or(0);
    for (title, [left, right]) in rows {
        writeln!(text, "{title:<17}{left:<width$}    {right}")?;
    }
    writeln!(text, "{:<17}{}\n", "Draws", figures::draws(duel, report))?;
    for gauge in Gauge::ALL {
        for (standing, (title, corner)) in report
            .standings
            .iter()
            .zip([(gauge.title(), "left"), ("", "right")])
        {
            let curve = &standing.curves[gauge as usize];
            let end = figures::percent(curve.last().map_or(0.0, |it| it.mean));
            writeln!(
                text,
                "{title:<10}{corner:<7}{}{end:>5}",
                sparkline(curve, PLOT_WIDTH)
            )?;
        }
    }
    let end = figures::seconds(report.curve_seconds());
    writeln!(text, "{:<17}0 s{end:>rest$}\n", "", rest = PLOT_WIDTH - 3)?;
    text.push_str("In brackets: a rate's 95% interval, and the middle 80% of times.\n");
    Ok(text)
}

fn sparkline(curve: &[Band], width: usize) -> String {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let bar = |column: usize| {
        let point = column * curve.len().saturating_sub(1) / (width - 1);
        let level = curve.get(point).map_or(0.0, |it| it.mean);
        BARS[(8.0 * level.clamp(0.0, 1.0)).round() as usize]
    };
    (0..width).map(bar).collect()
}

fn json(duel: &Duel, report: &Report) -> Value {
    let [left, right] = Corner::BOTH.map(|corner| {
        let (team, standing) = (
            &duel.teams[corner as usize],
            &report.standings[corner as usize],
        );
        let curves = Gauge::ALL.map(|it| {
            (
                it.title().to_lowercase(),
                curve_json(&standing.curves[it as usize]),
            )
        });
        let Rate {
            count,
            share,
            interval,
            ..
        } = standing.wins;
        json!({
            "name": team.name,
            "ships": team.ships,
            "cost": team.cost.round(),
            "wins": count,
            "win_rate": rounded(share),
            "win_interval": interval.map(rounded),
            "time_to_disable": standing.time_to_disable.map(spread_json),
            "time_to_kill": standing.time_to_kill.map(spread_json),
            "ships_lost": rounded(standing.ships_lost),
            "curves": Map::from_iter(curves),
        })
    });
    json!({
        "runs": duel.plan.runs,
        "seed": duel.plan.seed,
        "time_limit": duel.plan.time_limit,
        "left": left,
        "right": right,
        "draws": report.draws.count,
        "curve_step": report.curve_step,
        "notes": duel.notes,
    })
}

fn spread_json(spread: Spread) -> Value {
    json!({
        "fights": spread.count,
        "median": rounded(spread.median),
        "low": rounded(spread.low),
        "high": rounded(spread.high),
    })
}

fn curve_json(curve: &[Band]) -> Value {
    let part = |of: fn(&Band) -> f64| Vec::from_iter(curve.iter().map(of).map(rounded));
    json!({ "mean": part(|it| it.mean), "low": part(|it| it.low), "high": part(|it| it.high) })
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
