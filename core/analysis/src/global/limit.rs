//! Objects of which Skywright keeps less than the game does.

use skywright_schema::Kind;
use skywright_universe::{Fleet, LONGEST_LIST, Planet, System, Wormhole};

use super::{Context, Subject};
use crate::Code;
use crate::findings::Findings;

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    let (universe, all) = (context.universe, subject.file.definitions());
    for definition in subject.definitions(all) {
        let name = &definition.name;
        let is_cut_short = match definition.kind {
            Kind::System => universe.find::<System>(name).map(|it| it.1.is_cut_short),
            Kind::Planet => universe.find::<Planet>(name).map(|it| it.1.is_cut_short),
            Kind::Fleet => universe.find::<Fleet>(name).map(|it| it.1.is_cut_short),
            Kind::Wormhole => universe.find::<Wormhole>(name).map(|it| it.1.is_cut_short),
            _ => None,
        };
        if is_cut_short == Some(true) && context.is_last_checked(subject, definition) {
            findings.report(Code::PastLimit, definition.name_span, || {
                format!(
                    "a list of this {} is past the limit of {LONGEST_LIST} items, and Skywright leaves out the rest",
                    definition.kind
                )
            });
        }
    }
}
