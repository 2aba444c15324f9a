//! What a mission asks of ships that cannot do it, or have it done to them.

use skywright_schema::tables::{BoardingKey, FleetKey, MissionKey, NpcKey};
use skywright_schema::{Kind, Statement, Symbol, attribute};
use skywright_universe::{Loadout, Ship};

use super::{Context, Subject};
use crate::findings::{Findings, quoted};
use crate::{Code, Mission, Role};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    for mission in subject.live_missions(MissionKey::Npc, findings) {
        for npc in mission
            .all(&[MissionKey::Npc])
            .filter(|it| it.argument(0).is_some())
        {
            check_npc(context, &mission, npc, findings);
        }
    }
}

fn check_npc<'a>(
    context: &Context<'a>,
    mission: &Mission<'_>,
    npc: &Statement<'a>,
    findings: &mut Findings,
) {
    let ships = || {
        npc.children()
            .filter_map(|line| Some((line.text(0)?, loadout(context, &line)?)))
    };
    for objective in npc.arguments() {
        let culprit = |is_unfit: fn(&Loadout) -> bool, reason: &str| {
            let in_fleet = || {
                npc.children()
                    .find_map(|it| in_every_variant(context, &it, is_unfit))
            };
            let name = ships()
                .find(|(_, it)| is_unfit(it))
                .map(|it| it.0)
                .or_else(in_fleet)?;
            Some(format!("{} {reason}", quoted(name)))
        };
        let unyielding = || culprit(|it| it.ship.is_never_disabled, "is `never disabled`");
        let is_derelict = || {
            npc.children()
                .filter(|it| it.is(NpcKey::Personality))
                .flat_map(|it| it.items())
                .any(|it| it.text == "derelict")
        };
        let reason = match objective.text {
            // Any ship can be disabled, since that also counts as it is destroyed.
            "board" if !is_derelict() => unyielding(),
            "capture" => (!is_derelict()).then(unyielding).flatten().or_else(|| {
                culprit(|it| it.ship.is_uncapturable, "is `uncapturable`").filter(|_| {
                    !context
                        .allows_capture
                        .get_or_init(|| is_capture_allowed(context))
                })
            }),
            "accompany" if leaves_its_system(context, mission, npc) => {
                let has_bays = ships().any(|(_, it)| !it.ship.bays.is_empty())
                    || npc
                        .children()
                        .any(|it| it.is(NpcKey::Fleet) || it.is(NpcKey::OwnFleet));
                culprit(cannot_jump, "has no drive to leave its system with").filter(|_| !has_bays)
            }
            _ => None,
        };
        if let Some(reason) = reason {
            findings.report(Code::ImpossibleObjective, objective.span, || {
                format!("no pilot can {} these ships: {reason}", objective.text)
            });
        }
    }
}

fn loadout(context: &Context<'_>, line: &Statement<'_>) -> Option<Loadout> {
    let universe = context.universe;
    let loadout = match line.key()? {
        NpcKey::OwnShip => Loadout::written_at(universe, line.node),
        NpcKey::Ship | NpcKey::NamedShip => {
            Loadout::of(universe, universe.find::<Ship>(line.text(0)?)?.0)?
        }
        _ => return None,
    };
    Some(loadout).filter(|it| it.ship.has_only_defined_outfits(universe))
}

/// A ship of a fleet that is unfit, if the fleet always comes with such a one.
fn in_every_variant<'a>(
    context: &Context<'a>,
    line: &Statement<'a>,
    is_unfit: fn(&Loadout) -> bool,
) -> Option<&'a str> {
    let is_changed = |name| {
        context
            .index
            .has(Symbol::Object(Kind::Fleet), name, Role::Introduces)
    };
    let lines: Vec<_> = match line.key()? {
        NpcKey::OwnFleet => line.children().collect(),
        NpcKey::Fleet => {
            let name = line.text(0).filter(|&it| !is_changed(it))?;
            context
                .history(Kind::Fleet, name)
                .into_iter()
                .flat_map(|it| it.1.children())
                .collect()
        }
        _ => return None,
    };
    let is_culprit = |name: &&str| {
        let ship = context.universe.find::<Ship>(name);
        ship.and_then(|it| Loadout::of(context.universe, it.0))
            .is_some_and(|it| is_unfit(&it))
    };
    let variants = lines
        .iter()
        .filter(|it| it.is(FleetKey::Variant) && !it.removes());
    let mut culprits = variants.map(|it| {
        it.node
            .children()
            .map(|it| it.first().text)
            .find(is_culprit)
    });
    culprits.next()?.filter(|_| culprits.all(|it| it.is_some()))
}

fn cannot_jump(loadout: &Loadout) -> bool {
    [
        attribute::HYPERDRIVE,
        attribute::SCRAM_DRIVE,
        attribute::JUMP_DRIVE,
    ]
    .iter()
    .all(|it| loadout.totals.get(it) == 0.0)
}

/// Whether the ships start where the mission does, and it surely ends in another system.
fn leaves_its_system(context: &Context<'_>, mission: &Mission<'_>, npc: &Statement<'_>) -> bool {
    use NpcKey::{AtDestination, System, SystemFilter, ToDespawn};
    let is_moved = npc.children().any(|it| {
        matches!(
            it.key(),
            Some(AtDestination | System | SystemFilter | ToDespawn)
        )
    });
    let home = |key| context.atlas().homes(mission.last(key)?.text(0)?).next();
    let is_far = mission
        .legs()
        .last()
        .is_some_and(|it| it.filter().least_distance() > 0);
    !is_moved
        && (is_far
            || home(MissionKey::Source)
                .zip(home(MissionKey::Destination))
                .is_some_and(|(a, b)| a != b))
}

/// Whether a mission of the same plugins lets boarded ships be captured all the same.
fn is_capture_allowed(context: &Context<'_>) -> bool {
    let beats = context
        .story()
        .beats()
        .filter(|it| it.location().file.is_checked());
    beats.filter_map(|it| it.mission()).any(|mission| {
        mission
            .all(&[MissionKey::Boarding])
            .flat_map(|it| it.children())
            .any(|it| it.is(BoardingKey::OverrideCapture))
    })
}
