//! Saved games, in the game's own format.

mod read;
mod write;

use skywright_schema::Key;
use skywright_schema::tables::SaveKey;
use skywright_syntax::Tree;

use crate::OriginError;

pub(crate) const SALARY_PREFIX: &str = "salary: ";

/// The game writes `playtime` near the top and `start` near the end. One that is written by hand has neither.
pub(crate) fn refuse_damage(tree: &Tree) -> Result<(), OriginError> {
    let has = |key| SaveKey::table().read(tree.roots()).any(|it| it.is(key));
    match tree.nodes().last() {
        Some(last) if has(SaveKey::Playtime) && !has(SaveKey::Start) => {
            Err(OriginError::CutOff(last.line() + 1))
        }
        _ => Ok(()),
    }
}
