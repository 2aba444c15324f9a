//! How a ship or a fleet is asked for.

use std::fmt;
use std::sync::Arc;

use skywright_schema::Kind;
use skywright_universe::{Fleet, Ship, Universe};

const KINDS: [Kind; 2] = [Kind::Ship, Kind::Fleet];

/// So many of a ship, or of a fleet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Its name.
    pub name: Arc<str>,
    /// Which it is. With none, it is a ship if there is one of that name.
    pub kind: Option<Kind>,
    /// How many there are.
    pub count: u32,
}

impl Entry {
    /// Reads `[COUNTx ][ship:|fleet:]NAME`. A name that only looks like that is taken as it is.
    pub fn parse(text: &str, universe: &Universe) -> Self {
        let is_name =
            |it| universe.find::<Ship>(it).is_some() || universe.find::<Fleet>(it).is_some();
        let (count, rest) = split_count(text)
            .filter(|_| !is_name(text))
            .unwrap_or((1, text));
        let named = KINDS.into_iter().find_map(|kind| {
            let name = rest.strip_prefix(kind.keyword())?.strip_prefix(':')?;
            Some((Some(kind), name.trim_start()))
        });
        let (kind, name) = named.filter(|_| !is_name(rest)).unwrap_or((None, rest));
        Self {
            name: name.into(),
            kind,
            count,
        }
    }
}

fn split_count(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit())?);
    let name = rest
        .trim_start()
        .strip_prefix(['x', '×'])?
        .strip_prefix(' ')?;
    // One that is too large to read is refused with the others that are past the limit.
    let count = digits.parse().unwrap_or(u32::MAX);
    (!digits.is_empty()).then_some((count, name.trim_start()))
}

impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count != 1 {
            write!(formatter, "{}x ", self.count)?;
        }
        formatter.write_str(&self.name)
    }
}
