//! Fleets that cannot appear, or cannot travel.

use skywright_schema::tables::FleetKey;
use skywright_schema::{Kind, Statement, Symbol};
use skywright_universe::{Loadout, Ship};

use super::{Context, Subject};
use crate::findings::{Findings, quoted};
use crate::{Code, Role};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    for (definition, root) in subject.roots(Kind::Fleet) {
        check_variants(context, &root, findings);
        if !context.is_last_checked(subject, definition)
            || findings.has_garbled(root.node.subtree_span())
        {
            continue;
        }
        let merged = context.merged(Kind::Fleet, &definition.name);
        let has = |key| merged.parts().any(|it| it.line.is(key));
        let is_changed_later = context.index.has(
            Symbol::Object(Kind::Fleet),
            &definition.name,
            Role::Introduces,
        );
        let lack = match (
            has(FleetKey::Variant),
            has(FleetKey::Government) || is_changed_later,
        ) {
            (false, _) => "`variant`, and so no ships",
            (true, false) => "`government`",
            (true, true) => continue,
        };
        findings.report(Code::IncompleteDefinition, definition.name_span, || {
            format!(
                "the fleet {} has no {lack}; add one",
                quoted(&definition.name)
            )
        });
    }
    for fleet in subject.lines(&subject.file.outline.fleets) {
        if !fleet.children().any(|it| it.is(FleetKey::Variant))
            && !findings.has_garbled(fleet.node.subtree_span())
        {
            findings.report(
                Code::IncompleteDefinition,
                fleet.key_span(),
                || "this fleet has no `variant`, and so no ships; add one",
            );
        }
    }
}

fn check_variants(context: &Context<'_>, fleet: &Statement<'_>, findings: &mut Findings) {
    let universe = context.universe;
    let is_carried = |line: Statement<'_>| {
        let Some((id, ship)) = universe.find::<Ship>(line.node.first().text) else {
            return false;
        };
        let is_bay_type = |ship: &Ship| {
            ship.hull
                .category
                .as_deref()
                .map(|it| context.index.is_defined(Symbol::BayType, it))
        };
        let model = ship.base.and_then(|base| universe.get(base));
        is_bay_type(ship)
            .or_else(|| is_bay_type(model?))
            .unwrap_or(false)
            && Loadout::of(universe, id).is_some_and(|it| {
                use skywright_schema::attribute::{HYPERDRIVE, JUMP_DRIVE};
                it.totals.get(HYPERDRIVE) + it.totals.get(JUMP_DRIVE) == 0.0
            })
    };
    for variant in fleet
        .children()
        .filter(|it| it.is(FleetKey::Variant) && !it.removes())
    {
        if variant.node.has_children() && variant.children().all(is_carried) {
            findings.report(
                Code::NoCarrier,
                variant.key_span(),
                || "all these ships must be carried, so they cannot jump in; add a carrier",
            );
        }
    }
}
