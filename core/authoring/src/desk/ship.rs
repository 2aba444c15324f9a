//! Gestures on a ship: its variants, its looks and its outfits.

use std::sync::Arc;

use skywright_analysis::{Index, SourceFile};
use skywright_schema::tables::{ShipKey, SpriteKey};
use skywright_schema::{Key, Kind, Statement, Symbol};
use skywright_universe::Merged;

use super::adoption::excerpt;
use super::objects::last_root;
use super::{Desk, DeskError, LineRef, Result, written};
use crate::{append_roots, heading};

impl Desk {
    /// Defines a variant that starts out the same as `ship`.
    ///
    /// One of a variant is a copy of it, since the game finishes ships in the order of their names
    /// and so cannot be relied on to pass a hull down twice.
    pub fn add_variant(&mut self, ship: &str, name: &str) -> Result {
        let index = Arc::clone(&self.index);
        let is_defined = |name| index.is_defined(Symbol::Object(Kind::Ship), name);
        if !is_defined(ship) {
            return Err(DeskError::Stale);
        }
        if name.trim().is_empty() || is_defined(name) {
            return Err(DeskError::Taken);
        }
        let base = base_of(&index, ship);
        let head = heading(Kind::Ship, base.unwrap_or(ship))
            .zip(skywright_syntax::quote(name, Some('"')))
            .ok_or(DeskError::Unwritable)?;
        let mut text = format!("{} {}", head.0, head.1);
        if base.is_some() {
            write_merged(&mut text, &index.merged(Kind::Ship, ship), "\n\t");
        }
        let file = self.home_of(Kind::Ship);
        self.edit(&file, &[append_roots(file.tree(), &text)]);
        Ok(())
    }

    /// Gives a ship a swizzle of its own, or takes that away.
    pub fn set_swizzle(&mut self, ship: &str, swizzle: Option<&str>) -> Result {
        if let Some(swizzle) = swizzle {
            return self.set(Kind::Ship, ship, ShipKey::Swizzle.spec(), &[swizzle]);
        }
        let lines = lines_of(&self.index, ship, &[ShipKey::Swizzle]);
        let (file, line) = lines.last().ok_or(DeskError::Stale)?;
        self.remove(&LineRef::new(file, line.node))
    }

    /// Sets how many frames of a ship's sprite show in a second. A variant first gets a copy of the
    /// sprite that it inherits.
    pub fn set_frame_rate(&mut self, ship: &str, rate: f64) -> Result {
        let index = Arc::clone(&self.index);
        let sprite_of = |name| Some((name, lines_of(&index, name, &[ShipKey::Sprite]).pop()?));
        let found = lineage(&index, ship).find_map(sprite_of);
        let (owner, (file, sprite)) = found.ok_or(DeskError::Stale)?;
        if owner != ship {
            self.add_line(Kind::Ship, ship, excerpt(&sprite).trim_end())?;
            return self.set_frame_rate(ship, rate);
        }
        let tokens = [SpriteKey::FrameRate.spec().words[0], &rate.to_string()];
        let is_pace =
            |it: &Statement<'_>| it.is(SpriteKey::FrameRate) || it.is(SpriteKey::FrameTime);
        match sprite.children().filter(is_pace).last() {
            Some(pace) => self.rewrite(&LineRef::new(file, pace.node), &tokens),
            None => self
                .add_under(&LineRef::new(file, sprite.node), &written(&tokens)?)
                .map(drop),
        }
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
        self.list_outfit(ship, outfit, count, installed)?;
        self.unmount(ship, outfit, count)
    }

    fn list_outfit(
        &mut self,
        ship: &str,
        outfit: &str,
        count: u32,
        installed: &[(String, u32)],
    ) -> Result {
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
            let block = outfits_block(installed, outfit, count)?;
            return self.add_line(Kind::Ship, ship, &block).map(drop);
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
        let here = LineRef::new(&index.files()[file], line.node);
        let elsewhere: u32 = earlier
            .iter()
            .map(|it| it.1.number(1).unwrap_or(1.0) as u32)
            .sum();
        match count.checked_sub(elsewhere) {
            Some(0) => self.remove(&here),
            Some(rest) => self.rewrite(&here, &entry(outfit, rest)),
            None => {
                self.remove(&here)?;
                self.list_outfit(ship, outfit, count, installed)
            }
        }
    }
}

/// The tokens of a line under `outfits`.
fn entry(outfit: &str, count: u32) -> Vec<String> {
    match count {
        1 => vec![outfit.to_owned()],
        _ => vec![outfit.to_owned(), count.to_string()],
    }
}

/// A whole `outfits` block of what is installed, but with so many of one outfit.
fn outfits_block(installed: &[(String, u32)], outfit: &str, count: u32) -> Result<String> {
    let is_new = installed.iter().all(|it| it.0 != outfit);
    let lines = installed
        .iter()
        .map(|it| (&*it.0, if it.0 == outfit { count } else { it.1 }))
        .chain(is_new.then_some((outfit, count)))
        .filter(|it| it.1 > 0)
        .map(|(name, count)| Ok(format!("\n\t{}", written(&entry(name, count))?)));
    Ok(format!("outfits{}", lines.collect::<Result<String>>()?))
}

fn base_of<'a>(index: &'a Index, ship: &str) -> Option<&'a str> {
    let (file, last) = last_root(index, Kind::Ship, ship).ok()?;
    file.statement(last)
        .filter(|it| it.arguments().len() > 1)?
        .text(0)
}

/// A ship, the one that it is a variant of, and so on.
pub(super) fn lineage<'a>(index: &'a Index, ship: &'a str) -> impl Iterator<Item = &'a str> {
    /// Real variants are two or three deep, and a circle of them has no end.
    const DEEPEST: usize = 16;
    std::iter::successors(Some(ship), |it| base_of(index, it)).take(DEEPEST)
}

/// The lines of these keys that count for a ship, without those that it inherits.
pub(super) fn lines_of<'a>(
    index: &'a Index,
    ship: &str,
    keys: &[ShipKey],
) -> Vec<(&'a SourceFile, Statement<'a>)> {
    let merged = index.merged(Kind::Ship, ship);
    let parts = merged.parts();
    parts
        .filter(|part| keys.iter().any(|&it| part.line.is(it)))
        .map(|part| (&*index.files()[part.origin], part.line))
        .collect()
}

/// Writes what is left of several definitions as one, with `margin` before each line.
fn write_merged(text: &mut String, merged: &Merged<'_, usize>, margin: &str) {
    let mut parts = Vec::from_iter(merged.parts());
    // Each word of a list is a part of its own.
    parts.dedup_by_key(|it| (it.origin, it.line.node.id()));
    for part in parts {
        match &part.block {
            Some(block) => {
                text.extend([margin, part.line.node.text()]);
                write_merged(text, block, &format!("{margin}\t"));
            }
            None => text.extend(excerpt(&part.line).lines().flat_map(|it| [margin, it])),
        }
    }
}
