//! `skywright table`: the tables that the game prints, for the same flags and to the letter.

mod outfits;
mod places;
mod ships;
mod shops;

use std::collections::BTreeSet;
use std::io::Read;

use clap::{Args, Parser};
use skywright_schema::Symbol;
use skywright_universe::{Id, Object, Universe};
use skywright_workspace::{Snapshot, Sources};

use super::{SourceArguments, Status, load_whole, print};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "table my-plugin -- -s --loaded --variants",
    "table my-plugin -- -o -a",
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// The game's own flags; "-- --help" lists them
    #[arg(last = true, required = true, allow_hyphen_values = true)]
    flags: Vec<String>,
}

/// The tables. One that comes first takes the others as its options.
#[derive(Parser)]
#[command(
    name = "skywright table --",
    no_binary_name = true,
    args_override_self = true
)]
struct Flags {
    /// Ships' hulls; with --loaded, --list or --sales, other tables of ships
    #[arg(short, long)]
    ships: bool,
    /// Ships with their outfits
    #[arg(long)]
    loaded: bool,
    /// Only the names of ships
    #[arg(long)]
    list: bool,
    /// With --loaded or --list, variants too
    #[arg(long)]
    variants: bool,
    /// The names of outfits; with --all or --sales, other tables of outfits
    #[arg(short, long)]
    outfits: bool,
    /// Every attribute of every outfit
    #[arg(short, long)]
    all: bool,
    /// Weapons
    #[arg(short, long)]
    weapons: bool,
    /// Engines
    #[arg(short, long)]
    engines: bool,
    /// Generators and batteries
    #[arg(long)]
    power: bool,
    /// What each shop sells; after -s or -o, where each item is sold
    #[arg(long)]
    sales: bool,
    /// The names of planets; with --descriptions or --attributes, those
    #[arg(long)]
    planets: bool,
    /// The names of systems; with --attributes, those
    #[arg(long)]
    systems: bool,
    /// The texts of planets and their ports
    #[arg(long)]
    descriptions: bool,
    /// The attributes of each place
    #[arg(long)]
    attributes: bool,
    /// With --attributes, the places of each attribute
    #[arg(long)]
    reverse: bool,
    /// The places that pass the `location` filter on standard input, after any `event` there
    #[arg(long)]
    matches: bool,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let flags = Flags::parse_from(&arguments.flags);
    let snapshot = load_whole(&Sources {
        skips_dependencies: true,
        ..arguments.sources.resolve()?
    })?;
    let mut table = Table {
        snapshot: &snapshot,
        universe: &snapshot.universe,
        text: String::new(),
    };
    let first = arguments
        .flags
        .iter()
        .find(|it| ["-s", "--ships", "-o", "--outfits", "--sales"].contains(&it.as_str()));
    match first.map(String::as_str) {
        Some("--sales") if !(flags.weapons || flags.engines || flags.power) => table.shops(&flags),
        Some("-s" | "--ships") => table.ships(&flags),
        _ if flags.outfits || flags.weapons || flags.engines || flags.power => {
            table.outfits(&flags)
        }
        _ if flags.planets || flags.systems => table.places(&flags),
        _ if flags.matches => {
            let mut input = Vec::new();
            std::io::stdin().read_to_end(&mut input)?;
            table.matches(&input)?;
        }
        _ => anyhow::bail!("these flags name no table; `skywright table -- --help` lists them"),
    }
    print(&table.text)?;
    Ok(Status::Fine)
}

/// The text so far, and what it is made from.
struct Table<'a> {
    snapshot: &'a Snapshot,
    universe: &'a Universe,
    text: String,
}

impl<'a> Table<'a> {
    /// The game lists every name that it has met, whether or not anything defines it.
    fn objects<T: Object + 'a>(&self) -> Vec<Listed<'a, T>> {
        let universe = self.universe;
        let met = self.snapshot.index.files().iter().flat_map(|file| {
            let mentions = file
                .mentions()
                .iter()
                .filter(|it| it.is_eager && it.symbol == Symbol::Object(T::KIND));
            mentions.map(|mention| file.name_of(mention))
        });
        let names: BTreeSet<_> = met
            .chain(universe.all::<T>().map(|(id, _)| universe.name(id)))
            .collect();
        names
            .into_iter()
            .map(|name| (name, universe.find(name)))
            .collect()
    }

    fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.text
            .extend([cells.into_iter().collect::<Vec<_>>().join(","), "\n".into()]);
    }

    /// A name, and then a list that is set apart by semicolons.
    fn list_row<'b>(&mut self, name: &str, items: impl IntoIterator<Item = &'b str>) {
        let items: Vec<_> = items.into_iter().map(quoted).collect();
        self.row(
            [quoted(name)]
                .into_iter()
                .chain((!items.is_empty()).then(|| items.join(";"))),
        );
    }

    /// A row for each item: its name, its category if the table has that, and the columns.
    fn grid<T>(
        &mut self,
        heads: &[&str],
        columns: &[Column<T>],
        items: impl IntoIterator<Item = (Vec<String>, T)>,
    ) {
        self.row(
            heads
                .iter()
                .map(|&it| it.to_owned())
                .chain(columns.iter().map(|it| it.0.to_owned())),
        );
        for (leading, item) in items {
            self.row(
                leading
                    .into_iter()
                    .chain(columns.iter().map(|(_, figure)| number(figure(&item)))),
            );
        }
    }
}

/// A name, and its object if that is defined.
type Listed<'a, T> = (&'a str, Option<(Id<T>, &'a T)>);

/// A heading as it is printed, and the figure under it.
type Column<T> = (&'static str, fn(&T) -> f64);

/// A name as the game writes it in a table.
fn quoted(name: &str) -> String {
    if name.contains('"') {
        format!("`{name}`")
    } else if name.is_empty() || name.contains(|it: char| it.is_ascii_whitespace() || it == '`') {
        format!("\"{name}\"")
    } else {
        name.to_owned()
    }
}

/// Six significant digits, as the game gives.
fn number(value: f64) -> String {
    let scientific = format!("{value:.5e}");
    let Some((digits, power)) = scientific
        .split_once('e')
        .and_then(|(a, b)| Some((a, b.parse::<i32>().ok()?)))
    else {
        return scientific.to_lowercase();
    };
    let trimmed = |text: &str| {
        if text.contains('.') {
            text.trim_end_matches('0').trim_end_matches('.')
        } else {
            text
        }
        .to_owned()
    };
    match power {
        -4..6 => trimmed(&format!("{value:.*}", (5 - power) as usize)),
        _ => format!("{}e{power:+03}", trimmed(digits)),
    }
}

/// Costs are whole, and are printed in full.
fn credits(value: f64) -> String {
    (value as i64).to_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_have_six_significant_digits() {
        let cases = [
            (0.0, "0"),
            (100.0, "100"),
            (0.123456789, "0.123457"),
            (999999.5, "1e+06"),
            (-0.00001234, "-1.234e-05"),
            (f64::NAN, "nan"),
            (f64::INFINITY, "inf"),
        ];
        for (value, text) in cases {
            assert_eq!(super::number(value), text);
        }
    }
}
