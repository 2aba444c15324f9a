//! Gestures on the places of a hull: guns, turrets, engines and bays.

use std::sync::Arc;

use skywright_analysis::{Index, SourceFile};
use skywright_schema::tables::{HardpointKey, ShipKey};
use skywright_schema::{Argument, Key, Kind, Statement};
use skywright_syntax::Edit;
use skywright_universe::{Hardpoint, Sweep, WeaponKind};

use super::adoption::excerpt;
use super::lines::key_length;
use super::ship::{lineage, lines_of};
use super::{Desk, DeskError, LineRef, Result, written};
use crate::addition::add_after;

const GUNS: [ShipKey; 2] = [ShipKey::Gun, ShipKey::UnplacedGun];
const TURRETS: [ShipKey; 2] = [ShipKey::Turret, ShipKey::UnplacedTurret];
const WEAPONS: [ShipKey; 4] = [GUNS[0], GUNS[1], TURRETS[0], TURRETS[1]];
const BAYS: [ShipKey; 3] = [ShipKey::Bay, ShipKey::Fighter, ShipKey::Drone];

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
        let mut mounts = lines_of(&index, ship, keys).into_iter();
        let found = mounts.find(|it| position(&it.1) == Some(from));
        let (file, line) = found.ok_or(DeskError::Stale)?;
        let here = LineRef::new(file, line.node);
        let Some((to, x)) = to.zip(place(&line)) else {
            return self.remove(&here);
        };
        let mut tokens = Vec::from_iter(line.node.tokens().map(|it| it.text.to_owned()));
        let x = x + key_length(&line);
        tokens.splice(x..x + 2, to.map(|it| (it + 0.0).to_string()));
        self.rewrite(&here, &tokens)
    }

    /// Gives the angle, the arc and the blind spots of `aimed` to the ship's hardpoint at that
    /// place. Several may share a place, so `nth` says which of the ship's guns, or turrets, it is.
    pub fn aim_hardpoint(&mut self, ship: &str, nth: usize, aimed: &Hardpoint) -> Result {
        let keys = match aimed.kind {
            WeaponKind::Gun => GUNS,
            WeaponKind::Turret => TURRETS,
        };
        self.restate_mounts(ship, keys[0])?;
        let mount = Nth { ship, keys, nth };
        let (_, line) = mount.find(&self.index)?;
        if position(&line) != Some(aimed.mount.position.into()) {
            return Err(DeskError::Stale);
        }
        // Without an angle, a hardpoint points at the middle of its arc.
        let needs_angle = aimed.mount.angle != 0.0
            || aimed.arc.is_some_and(|it| it.from != -it.to)
            || line.children().any(|it| it.is(HardpointKey::Angle));
        let ends = |it: &Sweep| vec![it.from, it.to];
        let angles = Vec::from_iter(needs_angle.then(|| vec![aimed.mount.angle]));
        self.set_settings(mount, HardpointKey::Angle, &angles)?;
        let arcs = Vec::from_iter(aimed.arc.iter().map(ends));
        self.set_settings(mount, HardpointKey::Arc, &arcs)?;
        let blindspots = Vec::from_iter(aimed.blindspots.iter().map(ends));
        self.set_settings(mount, HardpointKey::Blindspot, &blindspots)
    }

    /// Empties the last hardpoints that name an outfit, until no more than `count` do.
    pub(super) fn unmount(&mut self, ship: &str, outfit: &str, count: u32) -> Result {
        loop {
            let index = Arc::clone(&self.index);
            let mut naming = lines_of(&index, ship, &WEAPONS);
            naming.retain(|(_, it)| it.text(weapon_place(it)) == Some(outfit));
            let Some((file, line)) = naming.last().filter(|_| naming.len() > count as usize) else {
                return Ok(());
            };
            let tokens = line.node.tokens().take(1 + weapon_place(line));
            let tokens = Vec::from_iter(tokens.map(|it| it.text));
            self.rewrite(&LineRef::new(file, line.node), &tokens)?;
        }
    }

    /// Leaves one line of `key` under a hardpoint for each of these lists of numbers.
    fn set_settings(&mut self, mount: Nth<'_>, key: HardpointKey, wanted: &[Vec<f64>]) -> Result {
        let setting = |index: &Index, nth: usize| -> Result<_> {
            let (file, line) = mount.find(index)?;
            let found = line.children().filter(|it| it.is(key)).nth(nth);
            Ok(found.map(|it| LineRef::new(file, it.node)))
        };
        for (nth, numbers) in wanted.iter().enumerate() {
            let mut tokens = vec![key.spec().spelling()];
            tokens.extend(numbers.iter().map(|it| (it + 0.0).to_string()));
            match setting(&self.index, nth)? {
                Some(line) => self.rewrite(&line, &tokens)?,
                None => drop(self.add_under(&mount.line(&self.index)?, &written(&tokens)?)?),
            }
        }
        while let Some(surplus) = setting(&self.index, wanted.len())? {
            self.remove(&surplus)?;
        }
        Ok(())
    }

    /// Gives a variant its own copy of the mounts that it inherits, since one of its own would
    /// displace them all.
    fn restate_mounts(&mut self, ship: &str, key: ShipKey) -> Result {
        let kin = [&WEAPONS[..], &BAYS]
            .into_iter()
            .find(|all| all.contains(&key))
            .unwrap_or(std::slice::from_ref(&key));
        let index = Arc::clone(&self.index);
        // To the game, a weapon at the very middle has no place of its own.
        let is_placed = |it: [f64; 2]| kin != WEAPONS || it != [0.0; 2];
        let has_places = |name: &&str| {
            let mounts = lines_of(&index, name, kin);
            mounts
                .iter()
                .filter_map(|it| position(&it.1))
                .any(is_placed)
        };
        let base = lineage(&index, ship).find(has_places);
        let Some(base) = base
            .or(lineage(&index, ship).last())
            .filter(|&it| it != ship)
        else {
            return Ok(());
        };
        if kin == WEAPONS {
            return self.place_weapons(ship, base);
        }
        for (_, mount) in lines_of(&index, base, kin) {
            self.add_line(Kind::Ship, ship, excerpt(&mount).trim_end())?;
        }
        Ok(())
    }

    /// Gives a variant the hardpoints of `base`. They hold what its own lines name, in order, or
    /// else, if it has no outfits of its own either, what they hold on the base.
    fn place_weapons(&mut self, ship: &str, base: &str) -> Result {
        let index = Arc::clone(&self.index);
        let says_nothing = |keys| lines_of(&index, ship, keys).is_empty();
        let inherits_weapons = says_nothing(&WEAPONS[..])
            && says_nothing(&[ShipKey::Outfits])
            && lineage(&index, ship).nth(1) == Some(base);
        let mut counts = [(GUNS, 0), (TURRETS, 0)];
        for (_, original) in lines_of(&index, base, &WEAPONS) {
            let is_turret = TURRETS.iter().any(|&it| original.is(it));
            let (keys, nth) = &mut counts[usize::from(is_turret)];
            let mount = Nth {
                ship,
                keys: *keys,
                nth: *nth,
            };
            *nth += 1;
            let head = match position(&original) {
                Some(_) if inherits_weapons => original.node.text().to_owned(),
                Some(_) => written(&Vec::from_iter(
                    original.node.tokens().take(3).map(|it| it.text),
                ))?,
                None => format!("{} 0 0", original.node.first().text),
            };
            let settings = excerpt(&original).split_off(original.node.text().len());
            match mount.line(&self.index) {
                Ok(line) => self.place_weapon(&line, &head, &settings)?,
                Err(_) => drop(self.add_line(Kind::Ship, ship, (head + &settings).trim_end())?),
            }
        }
        // The game passes over what the base has no hardpoint for.
        for (keys, nth) in counts {
            while let Ok(surplus) = (Nth { ship, keys, nth }).line(&self.index) {
                self.remove(&surplus)?;
            }
        }
        Ok(())
    }

    /// Puts `head` before the weapon that a line names, and `settings` in place of its own, which
    /// the game has passed over so far.
    fn place_weapon(&mut self, line: &LineRef, head: &str, settings: &str) -> Result {
        let (line, index) = (self.adopt(line)?, Arc::clone(&self.index));
        let (file, node) = line.resolve(&index)?;
        let last = node.token(2).unwrap_or(node.first());
        let mut edits = vec![Edit::replace(node.first().span.cover(last.span), head)];
        let mut under = add_after(node, settings.trim_matches('\n'));
        let tree = file.tree();
        let end_of_line = tree.lines().content(tree.text(), node.line()).end;
        under.span = (end_of_line..under.span.end()).into();
        edits.push(under);
        self.edit(file, &edits);
        Ok(())
    }
}

/// One of a ship's guns or turrets, which can be found again after each edit has moved its line.
#[derive(Clone, Copy)]
struct Nth<'a> {
    ship: &'a str,
    keys: [ShipKey; 2],
    nth: usize,
}

impl Nth<'_> {
    fn find(self, index: &Index) -> Result<(&SourceFile, Statement<'_>)> {
        let lines = lines_of(index, self.ship, &self.keys);
        lines.get(self.nth).copied().ok_or(DeskError::Stale)
    }

    fn line(self, index: &Index) -> Result<LineRef> {
        let (file, line) = self.find(index)?;
        Ok(LineRef::new(file, line.node))
    }
}

/// Which of a mount's arguments is its x.
fn place(mount: &Statement<'_>) -> Option<usize> {
    mount
        .spec
        .required
        .iter()
        .position(|it| matches!(it, Argument::Number(_)))
}

/// Which of a hardpoint's arguments names its weapon.
fn weapon_place(hardpoint: &Statement<'_>) -> usize {
    place(hardpoint).map_or(0, |x| x + 2)
}

fn position(mount: &Statement<'_>) -> Option<[f64; 2]> {
    let x = place(mount)?;
    Some([mount.number(x)?, mount.number(x + 1)?])
}
