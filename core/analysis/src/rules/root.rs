//! Lines at the left margin that the game skips.

use skywright_schema::tables::RootKey;
use skywright_schema::{Key, read_roots};
use skywright_syntax::Tree;

use super::{Findings, quoted};
use crate::Code;
use crate::suggest::did_you_mean;

pub(super) fn check(tree: &Tree, findings: &mut Findings) {
    let mut known = read_roots(tree).map(|(_, root)| root.node.id()).peekable();
    for root in tree
        .roots()
        .filter(|root| known.next_if_eq(&root.id()).is_none())
    {
        let word = root.first();
        findings.report(Code::UnknownRoot, word.span, || {
            let keywords = RootKey::table().keys.iter().map(|key| key.words[0]);
            let mut advice = did_you_mean(word.text, keywords);
            if advice.is_empty() {
                advice = "; indent it if it belongs to the definition above".into();
            }
            format!(
                "the game skips this line: {} starts no definition{advice}",
                quoted(word.text)
            )
        });
    }
}
