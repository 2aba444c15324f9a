//! What a mission asks of ships that cannot do it, or have it done to them.

use skywright_schema::tables::{BoardingKey, FleetKey, MissionKey, NpcKey};
use skywright_schema::{Kind, Statement, Symbol, attribute};
use skywright_universe::{Loadout, Ship};

use super::{Context, Subject};
use crate::findings::{Findings, quoted};
use crate::{Code, Mission, Role};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    for mission in subject.live_missions(|it| it.has_objectives, findings) {
        for npc in mission
            .all(&[MissionKey::Npc])
            .filter(|it| it.argument(0).is_some())
        {
            check_npc(context, &mission, npc, findings);
        }
    }
}

/// What keeps a ship from playing its part.
#[derive(Clone, Copy)]
enum Defect {
    NeverDisabled,
    Uncapturable,
    NoDrive,
}

impl Defect {
    fn reason(self) -> &'static str {
        match self {
            Self::NeverDisabled => "is `never disabled`",
            Self::Uncapturable => "is `uncapturable`",
            Self::NoDrive => "has no drive to leave its system with",
        }
    }

    /// Whether a ship could have it, which is known without putting that ship together.
    fn may_be_in(self, ship: &Ship) -> bool {
        match self {
            Self::NeverDisabled => ship.is_never_disabled,
            Self::Uncapturable => ship.is_uncapturable,
            Self::NoDrive => true,
        }
    }

    fn is_in(self, loadout: &Loadout) -> bool {
        match self {
            Self::NoDrive => cannot_jump(loadout),
            _ => self.may_be_in(&loadout.ship),
        }
    }
}

fn check_npc<'a>(
    context: &Context<'a>,
    mission: &Mission<'_>,
    npc: &Statement<'a>,
    findings: &mut Findings,
) {
    let culprit = |defect: Defect| {
        let is_unfit = |line: &Statement<'_>| {
            loadout(context, line, |it| defect.may_be_in(it)).is_some_and(|it| defect.is_in(&it))
        };
        let listed = npc.children().filter(is_unfit).find_map(|it| it.text(0));
        let in_fleet = || {
            npc.children()
                .find_map(|it| in_every_variant(context, &it, defect))
        };
        Some(format!(
            "{} {}",
            quoted(listed.or_else(in_fleet)?),
            defect.reason()
        ))
    };
    let may_be_carried = || {
        npc.children().any(|line| {
            let has_bays =
                || loadout(context, &line, |_| true).is_some_and(|it| !it.ship.bays.is_empty());
            line.is(NpcKey::Fleet)
                || line.is(NpcKey::OwnFleet)
                || line.argument(0).is_some() && has_bays()
        })
    };
    for objective in npc.arguments() {
        let unyielding = || culprit(Defect::NeverDisabled);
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
                culprit(Defect::Uncapturable).filter(|_| {
                    !context
                        .allows_capture
                        .get_or_init(|| is_capture_allowed(context))
                })
            }),
            "accompany" if leaves_its_system(context, mission, npc) => {
                culprit(Defect::NoDrive).filter(|_| !may_be_carried())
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

/// The ship of a line, unless that names one which is not wanted.
fn loadout(
    context: &Context<'_>,
    line: &Statement<'_>,
    is_wanted: impl Fn(&Ship) -> bool,
) -> Option<Loadout> {
    let universe = context.universe;
    let loadout = match line.key()? {
        NpcKey::OwnShip => Loadout::written_at(universe, line.node),
        NpcKey::Ship | NpcKey::NamedShip => {
            let (id, _) = universe
                .find::<Ship>(line.text(0)?)
                .filter(|it| is_wanted(it.1))?;
            Loadout::of(universe, id)?
        }
        _ => return None,
    };
    Some(loadout).filter(|it| it.ship.has_only_defined_outfits(universe))
}

/// A ship of a fleet that is unfit, if the fleet always comes with such a one.
fn in_every_variant<'a>(
    context: &Context<'a>,
    line: &Statement<'a>,
    defect: Defect,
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
        ship.filter(|it| defect.may_be_in(it.1))
            .and_then(|it| Loadout::of(context.universe, it.0))
            .is_some_and(|it| defect.is_in(&it))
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
