use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use skywright_schema::read;
use skywright_schema::tables::WormholeKey;
use skywright_syntax::Node;

use super::{LONGEST_LIST, System};
use crate::Id;
use crate::id::Names;
use crate::universe::Load;

/// Where landing on a planet leads.
#[derive(Clone, Debug, Default)]
pub struct Wormhole {
    /// For each system that it can be entered in, the one that it comes out in.
    pub links: IndexMap<Id<System>, Id<System>, FxBuildHasher>,
    /// Whether a list of it has grown past [`LONGEST_LIST`], and lost the rest.
    pub is_cut_short: bool,
}

impl Load for Wormhole {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use WormholeKey as Key;
        for (key, line) in read::<Key>(node) {
            match key {
                Key::Link => {
                    if line.clears {
                        self.links.clear();
                    }
                    let [from, to] = [0, 1].map(|index| Some(names.intern(line.text(index)?)));
                    match from.zip(to) {
                        Some((from, to)) if !line.removes() => drop(self.links.insert(from, to)),
                        Some(link) => self.links.retain(|&from, &mut to| (from, to) != link),
                        None => {}
                    }
                    self.is_cut_short |= self.links.len() > LONGEST_LIST;
                    self.links.truncate(LONGEST_LIST);
                }
                Key::DisplayName | Key::Mappable | Key::Rgb | Key::Color => {}
            }
        }
    }
}
