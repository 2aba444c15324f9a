//! Outfits and weapons that cannot do what they are for.

use skywright_schema::tables::{OutfitKey, WeaponKey};
use skywright_schema::{Key, Kind, Statement, attribute};
use skywright_syntax::{Edit, Token, quote};
use skywright_universe::{Definition, Outfit, Universe, Weapon, WeaponKind};

use super::{Context, Subject, submunition};
use crate::Code;
use crate::findings::{Findings, Report, quoted};
use crate::local::add_line_after;

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    for (definition, root) in subject.roots(Kind::Outfit) {
        check_plural(context, subject, definition, &root, findings);
        let Some((id, outfit)) = context.universe.find::<Outfit>(&definition.name) else {
            continue;
        };
        let is_whole = context.is_last_checked(subject, definition)
            && !findings.has_garbled(root.node.subtree_span());
        if is_whole && outfit.category.is_none() && context.is_sold(Kind::Outfit, &definition.name)
        {
            findings.report(
                Code::IncompleteDefinition,
                definition.name_span,
                || "this outfit is for sale, but no outfitter lists one without a `category`",
            );
        }
        let Some(weapon) = &outfit.weapon else {
            continue;
        };
        check_signs(&root, findings);
        for block in root.children().filter(|line| line.is(OutfitKey::Weapon)) {
            submunition::check(context, id, &block, findings);
            check_outdated(outfit, weapon, &block, findings);
            if is_whole {
                check_timing(context.universe, outfit, weapon, &block, findings);
            }
        }
    }
}

/// The game settles the plural at the end of an object's first definition.
pub(super) fn check_plural(
    context: &Context<'_>,
    subject: Subject<'_>,
    definition: &Definition,
    root: &Statement<'_>,
    findings: &mut Findings,
) {
    // A ship spells these keys as an outfit does.
    let value = |key: OutfitKey| {
        let lines = (root.node.children()).filter(|it| it.first().text == key.spec().words[0]);
        lines.filter_map(|it| Some(it.token(1)?.text)).last()
    };
    let name = value(OutfitKey::DisplayName).unwrap_or(&definition.name);
    let is_unclear = match definition.kind {
        Kind::Ship => name.ends_with(['s', 'z']),
        _ => {
            ["s", "z", "x", "ch", "sh"]
                .iter()
                .any(|it| name.ends_with(it))
                && root.children().any(|it| it.is(OutfitKey::Category))
        }
    };
    if is_unclear
        && value(OutfitKey::Plural).is_none()
        && (definition.overwrites || context.is_first(subject, definition))
    {
        findings.report(Code::MissingPlural, definition.name_span, || {
            let indentation = root
                .node
                .children()
                .next()
                .map_or("\t", |it| it.indentation());
            let line = quote(name, Some('"'))
                .map(|name| add_line_after(root.node, indentation, &format!("plural {name}")));
            Report::from(format!(
                "the game would call several of these {}; add a `plural` line",
                quoted(&format!("{name}s"))
            ))
            .guess(line)
        });
    }
}

fn check_signs(root: &Statement<'_>, findings: &mut Findings) {
    let mounts = root.children().filter(|it| {
        [attribute::GUN_PORTS, attribute::TURRET_MOUNTS].contains(&it.node.first().text)
    });
    let counts: Vec<Token<'_>> = mounts.filter_map(|line| line.argument(1)).collect();
    // A weapon may trade one kind of hardpoint for the other.
    if let [count] = counts[..]
        && count.number().is_some_and(|it| it > 0.0)
    {
        findings.report(Code::WrongSign, count.span, || {
            Report::from("a weapon takes its hardpoint, so this should be negative")
                .guess([Edit::replace(count.span, format!("-{}", count.text))])
        });
    }
}

fn check_outdated(
    outfit: &Outfit,
    weapon: &Weapon,
    block: &Statement<'_>,
    findings: &mut Findings,
) {
    use WeaponKey::*;
    let lacks = |keys: &[WeaponKey]| keys.iter().all(|&key| weapon.get(key) <= 0.0);
    let add = |text| {
        block
            .node
            .children()
            .next()
            .map(|first| add_line_after(block.node, first.indentation(), text))
    };
    let homing = block
        .children()
        .find(|it| it.is(Homing))
        .filter(|_| weapon.homing.is_some());
    let is_stated = |key| block.children().any(|it| it.is(key));
    if let Some(line) =
        homing.filter(|_| lacks(&[Tracking, OpticalTracking, InfraredTracking, RadarTracking]))
    {
        findings.report(Code::Deprecated, line.key_span(), || {
            Report::from("`homing` with no kind of tracking is outdated; add `tracking 1`, which the game assumes")
                .fix(add("tracking 1").filter(|_| !is_stated(Tracking)))
        });
    }
    if outfit.mounting() == Some(WeaponKind::Turret)
        && weapon.get(TurretTurn) == 0.0
        && lacks(&[AntiMissile, TractorBeam])
    {
        findings.report(Code::Deprecated, block.key_span(), || {
            Report::from("a turret with no \"turret turn\" is outdated; add `\"turret turn\" 4`, which the game assumes")
                .fix(add("\"turret turn\" 4").filter(|_| !is_stated(TurretTurn)))
        });
    }
}

fn check_timing(
    universe: &Universe,
    outfit: &Outfit,
    weapon: &Weapon,
    block: &Statement<'_>,
    findings: &mut Findings,
) {
    use WeaponKey::*;
    let is_projectile = outfit.mounting().is_some()
        && weapon.get(Velocity) > 0.0
        && weapon.get(AntiMissile) + weapon.get(TractorBeam) == 0.0;
    let is_stated = block
        .children()
        .any(|it| it.is(Lifetime) || it.is(RandomLifetime));
    if is_projectile
        && !is_stated
        && weapon.submunitions.is_empty()
        && weapon.lifetime(universe) == 0.0
    {
        findings.report(
            Code::IncompleteDefinition,
            block.key_span(),
            || "this weapon has no `lifetime`, so its shots go nowhere",
        );
    }
    let burst = block
        .children()
        .filter(|it| it.is(BurstReload))
        .filter_map(|it| it.argument(0))
        .last();
    if let Some(burst) = burst.filter(|it| it.number().is_some_and(|it| it > weapon.get(Reload))) {
        findings.report(Code::SlowBurst, burst.span, || {
            format!(
                "the game cuts this down to the `reload` of {}",
                weapon.get(Reload)
            )
        });
    }
}
