//! The ships of a mission, and what must be done to them.

use skywright_schema::Statement;
use skywright_schema::tables::NpcKey;

use crate::Code;
use crate::findings::Findings;

pub(super) fn check_objectives(npc: &Statement<'_>, findings: &mut Findings) {
    const CLASHES: [(&str, &str, &str); 5] = [
        ("save", "kill", "cannot both be met"),
        ("save", "capture", "cannot both be met"),
        ("evade", "accompany", "can both be met only by a kill"),
        ("evade", "kill", "say the same twice"),
        ("evade", "capture", "say the same twice"),
    ];
    let find = |word| npc.arguments().find(|it| it.text == word);
    for (first, second, reason) in CLASHES {
        if let Some((a, b)) = find(first).zip(find(second)) {
            findings.report(Code::ConflictingKeys, a.span.cover(b.span), || {
                format!("`{first}` and `{second}` {reason}; keep one")
            });
        }
    }
}

pub(super) fn check(npc: &Statement<'_>, findings: &mut Findings) {
    use NpcKey::*;
    let find = |keys: &[NpcKey]| {
        npc.children()
            .find(|line| keys.iter().any(|&key| line.is(key)))
    };
    let must = |objective| npc.arguments().any(|it| it.text == objective);
    if find(&[Ship, NamedShip, OwnShip, Fleet, OwnFleet]).is_none() {
        findings.report(
            Code::IncompleteDefinition,
            npc.key_span(),
            || "this NPC has no ships; indent a `ship` or a `fleet` under it",
        );
    } else if (must("kill") || must("evade")) && find(&[Government]).is_none() {
        findings.report(
            Code::DoubtfulNpc,
            npc.key_span(),
            || "with no `government`, these targets belong to the pilot's side; give them one",
        );
    }
    let staying =
        find(&[Personality]).and_then(|line| line.items().find(|it| it.text == "staying"));
    if let Some(staying) = staying.filter(|_| must("accompany") && find(&[AtDestination]).is_none())
    {
        findings.report(
            Code::DoubtfulNpc,
            staying.span,
            || "these ships must come along, but `staying` keeps them in their system",
        );
    }
}
