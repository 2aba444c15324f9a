//! Ships that are overfull, badly armed, or unable to fly.

use skywright_schema::tables::{HullKey, RootKey, ShipKey, StartKey};
use skywright_schema::{Kind, Statement, Symbol, attribute};
use skywright_syntax::Span;
use skywright_universe::{Definition, Loadout, Misfit, Outfit, Ship, Universe};

use super::{Context, Subject, outfit};
use crate::Code;
use crate::findings::{Findings, quoted};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    let universe = context.universe;
    for (definition, root) in subject.roots(Kind::Ship) {
        check_hull_blast(&root, findings);
        if root.is(RootKey::Ship) {
            outfit::check_plural(context, subject, definition, &root, findings);
        }
        let found = universe
            .find::<Ship>(&definition.name)
            .filter(|_| context.is_last_checked(subject, definition));
        let Some(loadout) = found.and_then(|(id, _)| Loadout::of(universe, id)) else {
            continue;
        };
        if !check_lineage(context, definition, &root, findings) {
            let is_owned = context.is_sold(Kind::Ship, &definition.name);
            report(
                context,
                &root,
                definition.name_span,
                &loadout,
                is_owned,
                findings,
            );
        }
    }
    for line in subject.lines(&subject.file.outline.ships) {
        let Some(name) = line.argument(0) else {
            continue;
        };
        let loadout = Loadout::written_at(universe, line.node);
        if line.node.has_children() {
            check_hull_blast(&line, findings);
            report(
                context,
                &line,
                name.span,
                &loadout,
                line.key::<StartKey>().is_some(),
                findings,
            );
        }
        let person = subject
            .file
            .owner_of(name.span)
            .filter(|it| it.kind == Kind::Person);
        if let Some(person) = person.filter(|_| !loadout.ship.has_only_defined_outfits(universe)) {
            findings.report(Code::IncompleteDefinition, name.span, || {
                format!("the person {} never appears, since this ship carries an outfit that is not defined", quoted(&person.name))
            });
        }
    }
    check_carriers(context, subject, findings);
}

/// A hull that states its mounts and has a blast looks to the game like a turret that cannot turn.
fn check_hull_blast(ship: &Statement<'_>, findings: &mut Findings) {
    let mut lines = ship.node.descendants();
    if !lines.any(|it| it.first().text == attribute::TURRET_MOUNTS) {
        return;
    }
    for hull in ship.children().filter(|it| it.is(ShipKey::Attributes)) {
        let mounts = hull.children().find(|it| {
            it.node.first().text == attribute::TURRET_MOUNTS && it.number(1) != Some(0.0)
        });
        if let Some(mounts) = mounts.filter(|_| hull.children().any(|it| it.is(HullKey::Weapon))) {
            findings.report(Code::Deprecated, mounts.node.span(), || {
                "the game counts a hull's mounts from its `turret` lines, and warns of this one; delete it"
            });
        }
    }
}

/// Says whether the ship cannot be judged further, for want of a base.
fn check_lineage(
    context: &Context<'_>,
    definition: &Definition,
    root: &Statement<'_>,
    findings: &mut Findings,
) -> bool {
    /// Real chains of variants have two or three links.
    const LONGEST_CHAIN: usize = 100;
    let universe = context.universe;
    let base_of = |&name: &&str| {
        Some(universe.name(universe.find::<Ship>(name)?.1.base?)).filter(|&base| base != name)
    };
    let name = &*definition.name;
    let Some(base) = base_of(&name) else {
        return false;
    };
    let mut bases = std::iter::successors(Some(base), base_of);
    let is_circular = bases.by_ref().take(LONGEST_CHAIN).any(|it| it == name);
    let place = root.argument(0).map_or(definition.name_span, |it| it.span);
    if !is_circular && bases.next().is_some() {
        findings.report(Code::PastLimit, place, || {
            format!("this is past the limit of {LONGEST_CHAIN} variants of variants, or they go round in a circle; base it on the model")
        });
        return true;
    }
    let message = if is_circular {
        "these variants are based on each other, so none has a hull; base one on a model".to_owned()
    } else if base_of(&base).is_some() && base > name {
        format!(
            "the game finishes ships in the order of their names, so this gets nothing that {} inherits; base it on the model",
            quoted(base)
        )
    } else {
        return universe.find::<Ship>(base).is_none();
    };
    findings.report(Code::BrokenVariant, place, || message);
    true
}

/// What is wrong with a ship, and the outfit or attribute to blame.
#[derive(PartialEq)]
struct Fault<'a> {
    code: Code,
    message: String,
    culprit: Option<&'a str>,
}

fn report(
    context: &Context<'_>,
    root: &Statement<'_>,
    name: Span,
    loadout: &Loadout,
    is_owned: bool,
    findings: &mut Findings,
) {
    let universe = context.universe;
    let mut faults = faults(universe, loadout);
    // Only the pilot's ships need bunks for their crew.
    faults.retain(|it| it.code != Code::CannotFly || is_owned);
    let is_known = loadout.ship.has_only_defined_outfits(universe);
    if faults.is_empty() && is_known && is_owned {
        faults.extend(flight_fault(context, loadout).map(|message| Fault {
            code: Code::CannotFly,
            message,
            culprit: None,
        }));
    }
    let base = loadout
        .ship
        .base
        .filter(|&base| Some(universe.name(base)) != root.text(1) && !faults.is_empty());
    let inherited = base
        .and_then(|base| Loadout::of(universe, base))
        .map(|it| self::faults(universe, &it))
        .unwrap_or_default();
    if findings.has_garbled(root.node.subtree_span()) {
        return;
    }
    for Fault {
        code,
        mut message,
        culprit,
    } in faults.into_iter().filter(|it| !inherited.contains(it))
    {
        let mut tokens = root.node.descendants().flat_map(|line| line.tokens());
        let mut span = tokens
            .find(|it| Some(it.text) == culprit)
            .map_or(name, |it| it.span);
        let own_hull = root
            .children()
            .find(|it| it.is(ShipKey::Attributes))
            .filter(|_| base.is_some());
        if let Some(block) = own_hull.filter(|_| loadout.totals.get(attribute::DRAG) <= 0.0) {
            message = "a variant's own `attributes` take the place of all those of its base; write `add attributes`".into();
            span = block.key_span();
            return findings.report(Code::BrokenVariant, span, || message);
        }
        findings.report(code, span, || message);
    }
}

fn faults<'a>(universe: &'a Universe, loadout: &Loadout) -> Vec<Fault<'a>> {
    let mut faults = Vec::new();
    let mut add = |code, message, culprit| {
        faults.push(Fault {
            code,
            message,
            culprit,
        })
    };
    if loadout.totals.get(attribute::DRAG) <= 0.0 {
        add(
            Code::IncompleteDefinition,
            "this ship has no drag, so the game gives it 100; add `drag` to its attributes".into(),
            None,
        );
    }
    for room in [
        attribute::OUTFIT_SPACE,
        attribute::WEAPON_CAPACITY,
        attribute::ENGINE_CAPACITY,
        attribute::CARGO_SPACE,
    ] {
        let excess = -loadout.totals.get(room);
        if excess > 0.0 {
            add(
                Code::OverfullShip,
                format!(
                    "this ship's outfits take {} more {room} than it has",
                    excess as f32
                ),
                None,
            );
        }
    }
    for &(id, misfit) in loadout
        .misfits
        .iter()
        .filter(|it| universe.get(it.0).is_some())
    {
        let name = quoted(universe.name(id));
        let message = match misfit {
            Misfit::NotCarried => format!("hardpoints name more of {name} than `outfits` lists"),
            Misfit::NotAWeapon => format!("a hardpoint names {name}, which is no weapon"),
            Misfit::WrongMount => format!(
                "{name} is on the wrong kind of hardpoint; guns need a `gun`, and turrets a `turret`"
            ),
            Misfit::Unmountable => format!(
                "the weapon {name} takes neither \"gun ports\" nor \"turret mounts\", so it cannot be mounted"
            ),
            Misfit::NoRoom(count) => format!(
                "{count} of {name} have no free hardpoint; carry fewer, or add a `gun` or `turret`"
            ),
        };
        add(Code::UnmountedWeapon, message, Some(universe.name(id)));
    }
    if loadout.required_crew() > loadout.totals.get(attribute::BUNKS).max(1.0) {
        let (crew, bunks) = (
            loadout.required_crew(),
            loadout.totals.get(attribute::BUNKS),
        );
        add(
            Code::CannotFly,
            format!("this ship needs a crew of {crew}, but has {bunks} bunks"),
            None,
        );
    }
    faults.dedup();
    faults
}

/// Why a pilot who buys the ship cannot take off or leave. Other ships may be meant to stay put.
fn flight_fault(context: &Context<'_>, loadout: &Loadout) -> Option<String> {
    use attribute::*;
    let get = |name| loadout.totals.get(name);
    let category = loadout.ship.hull.category.as_deref();
    let energy = get(ENERGY_GENERATION) - get(ENERGY_CONSUMPTION)
        + get(FUEL_ENERGY)
        + get(SOLAR_COLLECTION)
        + get(ENERGY_CAPACITY);
    let drives = loadout
        .parts(context.universe)
        .flat_map(|(part, _)| [HYPERDRIVE_FUEL, JUMP_DRIVE_FUEL].map(|it| part.attributes.get(it)));
    let jump_fuel = drives
        .filter(|&it| it > 0.0)
        .reduce(f64::min)
        .unwrap_or(0.0);
    let is_carried = category.is_some_and(|it| context.index.is_defined(Symbol::BayType, it));
    let lack = match () {
        () if category.is_none() => {
            return Some("this ship has no `category`, so no shipyard lists it".into());
        }
        () if loadout.ship.sprite.is_none() => "a `sprite`",
        // A bare hull is sold to be fitted out.
        () if loadout.ship.outfits.is_empty() => return None,
        () if get(BUNKS) < 1.0 && loadout.required_crew() > 0.0 => "a bunk",
        () if energy <= 0.0 => "energy",
        () if [THRUST, REVERSE_THRUST, AFTERBURNER_THRUST]
            .iter()
            .all(|it| get(it) == 0.0) =>
        {
            "a thruster"
        }
        () if get(TURN) == 0.0 => "steering",
        () if loadout.idle_heat() >= loadout.maximum_heat() => {
            "the cooling to stay below overheating"
        }
        () if !is_carried && get(FUEL_CAPACITY) < jump_fuel => "the fuel for one jump",
        () => return None,
    };
    Some(format!(
        "a pilot cannot fly this ship as it comes: it lacks {lack}"
    ))
}

/// A change to an outfit of the game's can overfill the game's own ships.
fn check_carriers<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    let universe = context.universe;
    let is_trusted = |kind, name: &str| {
        context
            .index
            .roots(kind, name)
            .next()
            .is_some_and(|it| !context.subject(it.0).file.is_checked())
    };
    for (definition, root) in subject
        .roots(Kind::Outfit)
        .filter(|(it, _)| is_trusted(it.kind, &it.name))
    {
        let Some((outfit, _)) = universe.find::<Outfit>(&definition.name) else {
            continue;
        };
        let carriers = universe
            .all::<Ship>()
            .filter(|(_, ship)| ship.outfits.contains_key(&outfit));
        let untouched = carriers.filter(|(id, _)| {
            context
                .index
                .roots(Kind::Ship, universe.name(*id))
                .all(|it| !context.subject(it.0).file.is_checked())
        });
        let is_to_blame = |fault: &Fault<'_>| match fault.code {
            Code::OverfullShip => root.children().any(|line| {
                line.spec.words.is_empty() && fault.message.contains(line.node.first().text)
            }),
            _ => fault.culprit == Some(&definition.name),
        };
        let mut broken = untouched.filter_map(|(id, _)| {
            Some((
                id,
                faults(universe, &Loadout::of(universe, id)?)
                    .into_iter()
                    .find(is_to_blame)?,
            ))
        });
        if let Some((id, fault)) = broken.next() {
            findings.report(fault.code, definition.name_span, || {
                format!(
                    "this change breaks {} of the ships that carry it, such as {}: {}",
                    broken.count() + 1,
                    quoted(universe.name(id)),
                    fault.message
                )
            });
        }
    }
}
