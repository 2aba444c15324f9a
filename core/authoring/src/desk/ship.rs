//! Gestures on a ship: its hardpoints and its outfits.

use std::sync::Arc;

use skywright_analysis::Index;
use skywright_schema::tables::ShipKey;
use skywright_schema::{Argument, Key, Kind, Statement};

use super::adoption::excerpt;
use super::{Desk, DeskError, LineRef, Result, written};

impl Desk {
    /// Adds a gun, a turret, an engine or a bay for fighters.
    pub fn add_mount(&mut self, ship: &str, key: ShipKey, [x, y]: [f64; 2]) -> Result {
        self.restate_mounts(ship, key)?;
        let kind = if key == ShipKey::Bay { " Fighter" } else { "" };
        let line = format!("{}{kind} {} {}", key.spec().spelling(), x + 0.0, y + 0.0);
        self.add_line(Kind::Ship, ship, &line).map(drop)
    }

    /// Moves the gun, turret, engine or bay that one of `keys` puts at `from`, or takes it away.
    pub fn move_mount(
        &mut self,
        ship: &str,
        keys: &[ShipKey],
        from: [f64; 2],
        to: Option<[f64; 2]>,
    ) -> Result {
        keys.iter()
            .try_for_each(|&it| self.restate_mounts(ship, it))?;
        let index = Arc::clone(&self.index);
        let is_it = |line: &Statement<'_>| {
            keys.iter().any(|&it| line.is(it))
                && place(line)
                    .is_some_and(|x| [line.number(x), line.number(x + 1)] == from.map(Some))
        };
        let merged = index.merged(Kind::Ship, ship);
        let found = merged
            .parts()
            .find(|it| is_it(&it.line))
            .map(|it| (it.origin, it.line));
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

    /// Gives a variant its own copy of the mounts that it inherits, since one of its own would
    /// displace them all.
    fn restate_mounts(&mut self, ship: &str, key: ShipKey) -> Result {
        /// Real variants are two or three deep, and a circle of them has no end.
        const DEEPEST: usize = 16;
        const WEAPONS: [ShipKey; 4] = [
            ShipKey::Gun,
            ShipKey::Turret,
            ShipKey::UnplacedGun,
            ShipKey::UnplacedTurret,
        ];
        const BAYS: [ShipKey; 3] = [ShipKey::Bay, ShipKey::Fighter, ShipKey::Drone];
        let kin = [&WEAPONS[..], &BAYS]
            .into_iter()
            .find(|all| all.contains(&key))
            .unwrap_or(std::slice::from_ref(&key));
        let index = Arc::clone(&self.index);
        let mounts = |name: &str| {
            let merged = index.merged(Kind::Ship, name);
            Vec::from_iter(
                merged
                    .parts()
                    .map(|it| it.line)
                    .filter(|line| kin.iter().any(|&it| line.is(it))),
            )
        };
        let mut lineage = std::iter::successors(Some(ship), |it| base_of(&index, it)).take(DEEPEST);
        let Some(base) = lineage
            .find(|it| mounts(it).iter().any(|it| place(it).is_some()))
            .filter(|&it| it != ship)
        else {
            return Ok(());
        };
        if !mounts(ship).is_empty() {
            return Err(DeskError::Inherited(base.to_owned()));
        }
        for mount in mounts(base) {
            let mut copy = excerpt(&mount);
            // A variant inherits where weapons go, and not which.
            if kin == WEAPONS {
                let head = written(&Vec::from_iter(
                    mount.node.tokens().take(3).map(|it| it.text),
                ))?;
                copy.replace_range(..mount.node.text().len(), &head);
            }
            self.add_line(Kind::Ship, ship, copy.trim_end())?;
        }
        Ok(())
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
        if count == 0
            && installed.iter().all(|it| it.0 == outfit)
            && base_of(&index, ship).is_some()
        {
            return Err(DeskError::Irreplaceable);
        }
        let merged = index.merged(Kind::Ship, ship);
        let blocks = Vec::from_iter(merged.parts().filter(|it| it.line.is(ShipKey::Outfits)));
        let Some(last) = blocks.last() else {
            let is_new = installed.iter().all(|it| it.0 != outfit);
            let lines = installed
                .iter()
                .map(|it| (&*it.0, if it.0 == outfit { count } else { it.1 }))
                .chain(is_new.then_some((outfit, count)))
                .filter(|it| it.1 > 0)
                .map(|it| entry(it.0, it.1))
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

fn base_of<'a>(index: &'a Index, ship: &str) -> Option<&'a str> {
    let (file, last) = index.roots(Kind::Ship, ship).next_back()?;
    index.files()[file]
        .statement(last)
        .filter(|it| it.arguments().len() > 1)?
        .text(0)
}

/// Which of a mount's arguments is its x.
fn place(mount: &Statement<'_>) -> Option<usize> {
    mount
        .spec
        .required
        .iter()
        .position(|it| matches!(it, Argument::Number(_)))
}
