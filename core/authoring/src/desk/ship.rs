//! Gestures on a ship: its hardpoints and its outfits.

use std::sync::Arc;

use skywright_schema::tables::ShipKey;
use skywright_schema::{Argument, Kind, Statement};

use super::{Desk, DeskError, LineRef, Result, written};

impl Desk {
    /// Moves the gun, turret, engine or bay that one of `keys` puts at `from`, or takes it away.
    /// That of a variant may be its base's, which then changes.
    pub fn move_mount(
        &mut self,
        ship: &str,
        keys: &[ShipKey],
        from: [f64; 2],
        to: Option<[f64; 2]>,
    ) -> Result {
        /// Real variants are two or three deep, and a circle of them has no end.
        const DEEPEST: usize = 16;
        let index = Arc::clone(&self.index);
        let base = |name: &&str| {
            let (file, last) = index.roots(Kind::Ship, name).next_back()?;
            index.files()[file]
                .statement(last)
                .filter(|it| it.arguments().len() > 1)?
                .text(0)
        };
        let place = |line: &Statement<'_>| {
            line.spec
                .required
                .iter()
                .position(|it| matches!(it, Argument::Number(_)))
        };
        let is_it = |line: &Statement<'_>| {
            keys.iter().any(|&it| line.is(it))
                && place(line)
                    .is_some_and(|x| [line.number(x), line.number(x + 1)] == from.map(Some))
        };
        let mut lineage = std::iter::successors(Some(ship), base).take(DEEPEST);
        let found = lineage.find_map(|name| {
            index
                .merged(Kind::Ship, name)
                .parts()
                .find(|it| is_it(&it.line))
                .map(|it| (it.origin, it.line))
        });
        let (file, line) = found.ok_or(DeskError::Stale)?;
        let here = LineRef::new(&index.files()[file], line.node);
        let Some((to, x)) = to.zip(place(&line)) else {
            return self.remove(&here);
        };
        let mut tokens = Vec::from_iter(line.node.tokens().map(|it| it.text.to_owned()));
        let x = x + tokens.len() - line.arguments().len();
        tokens.splice(x..x + 2, to.map(|it| (it + 0.0).to_string()));
        self.rewrite(&here, &tokens)
    }

    /// Has a ship carry so many of an outfit. `installed` is all that it has now, which a variant
    /// must restate if it has only inherited that.
    pub fn install(
        &mut self,
        ship: &str,
        outfit: &str,
        count: u32,
        installed: &[(String, u32)],
    ) -> Result {
        let entry = |name: &str, count: u32| {
            Vec::from_iter(
                [name.to_owned()]
                    .into_iter()
                    .chain((count != 1).then(|| count.to_string())),
            )
        };
        let index = Arc::clone(&self.index);
        let merged = index.merged(Kind::Ship, ship);
        let blocks = Vec::from_iter(merged.parts().filter(|it| it.line.is(ShipKey::Outfits)));
        let Some(last) = blocks.last() else {
            let others = installed
                .iter()
                .filter(|it| it.0 != outfit)
                .map(|it| entry(&it.0, it.1));
            let lines = others
                .chain((count > 0).then(|| entry(outfit, count)))
                .map(|it| Ok(format!("\n\t{}", written(&it)?)));
            return self
                .add_line(
                    Kind::Ship,
                    ship,
                    &format!("outfits{}", lines.collect::<Result<String>>()?),
                )
                .map(drop);
        };
        let lines = blocks
            .iter()
            .flat_map(|block| block.line.children().map(|it| (block.origin, it)));
        let same = Vec::from_iter(lines.filter(|it| it.1.text(0) == Some(outfit)));
        let Some((&(file, line), earlier)) = same.split_last() else {
            let block = LineRef::new(&index.files()[last.origin], last.line.node);
            return if count > 0 {
                self.add_under(&block, &written(&entry(outfit, count))?)
                    .map(drop)
            } else {
                Ok(())
            };
        };
        let (here, elsewhere) = (
            LineRef::new(&index.files()[file], line.node),
            earlier
                .iter()
                .map(|it| it.1.number(1).unwrap_or(1.0) as u32)
                .sum(),
        );
        match count.saturating_sub(elsewhere) {
            0 => self.remove(&here),
            rest => self.rewrite(&here, &entry(outfit, rest)),
        }
    }
}
