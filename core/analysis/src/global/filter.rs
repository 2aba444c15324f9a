//! Location filters that match nowhere.

use skywright_schema::tables::{
    ActionKey, FilterKey, GovernmentKey, MissionKey, NpcKey, PersonKey, TimerRequirementKey,
};
use skywright_schema::{Statement, Symbol};
use skywright_universe::{Atlas, Filter};

use super::{Context, Subject};
use crate::findings::{Findings, Report, quoted};
use crate::outline::Brief;
use crate::{Code, Role};

/// What a filter must find.
#[derive(Clone, Copy)]
enum Need {
    System,
    Planet,
    /// A planet that has this attribute, with the name of what it stands for.
    Facility(&'static str, &'static str),
}

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    for line in subject.lines(&subject.file.outline.filters) {
        let span = line.node.subtree_span();
        let is_known = |it: &crate::Mention| {
            it.symbol == Symbol::Condition
                || context
                    .index
                    .has_any(it.key, &[Role::Defines, Role::Introduces])
        };
        if let Some(need) = need(subject, &line).filter(|_| {
            !findings.has_garbled(span) && subject.file.mentions_in(span).iter().all(is_known)
        }) && !check_attributes(context, &line, findings)
        {
            check_matches(context, &line, need, findings);
        }
    }
}

fn need(subject: Subject<'_>, line: &Statement<'_>) -> Option<Need> {
    if line.is(MissionKey::Source) || line.is(MissionKey::SourceFilter) {
        return source_need(subject.file.outline.brief(line.node.parent()?.id())?);
    }
    let is_for_systems = line.is(MissionKey::WaypointFilter)
        || line.is(NpcKey::SystemFilter)
        || line.is(PersonKey::System)
        || line.is(ActionKey::System)
        || line.is(TimerRequirementKey::SystemFilter)
        || line.is(GovernmentKey::Enforces);
    // Restrictions that match nowhere are how they are lifted.
    (!line.removes() && !line.is(GovernmentKey::TravelRestrictions)).then_some(if is_for_systems {
        Need::System
    } else {
        Need::Planet
    })
}

/// None, if the mission is offered by ships or is put aside.
fn source_need(mission: &Brief) -> Option<Need> {
    let venue = mission.venue;
    Some(match venue.facility() {
        _ if mission.is_put_aside() || venue.is_a_ship() => return None,
        Some((attribute, facility)) => Need::Facility(attribute, facility),
        None if venue.is_in_space() => Need::System,
        None => Need::Planet,
    })
}

/// Reports attributes that no place has and that are near one that some place has. Says whether it did.
fn check_attributes(
    context: &Context<'_>,
    filter: &Statement<'_>,
    findings: &mut Findings,
) -> bool {
    let (mut pending, mut is_faulty) = (vec![*filter], false);
    while let Some(line) = pending.pop() {
        pending.extend(line.children().filter(|it| it.key::<FilterKey>().is_some()));
        let is_unknown = |name: &str| {
            !context.atlas().has_attribute(name) && !context.foreseen().has_attribute(name)
        };
        for word in line
            .items()
            .take_while(|_| line.is(FilterKey::Attributes))
            .filter(|it| is_unknown(it.text))
        {
            if let Some(near) = context.nearest_attribute(word.text) {
                is_faulty = true;
                findings.report(Code::UnknownAttribute, word.span, || {
                    Report::from(format!(
                        "no planet or system has the attribute {}",
                        quoted(word.text)
                    ))
                    .or_maybe(word, Some(near))
                });
            }
        }
    }
    is_faulty
}

fn check_matches(context: &Context<'_>, line: &Statement<'_>, need: Need, findings: &mut Findings) {
    let named = line.text(0).filter(|_| line.is(MissionKey::Source));
    let filter = named.map_or_else(|| Filter::parse(line.node), Filter::for_planet);
    let ever = |need| {
        let finds = |atlas: &Atlas| match need {
            Need::System => filter.matches(atlas).systems().next().is_some(),
            Need::Planet => filter.matches(atlas).planets().next().is_some(),
            Need::Facility(attribute, _) => filter
                .clone()
                .requiring(attribute)
                .matches(atlas)
                .planets()
                .next()
                .is_some(),
        };
        finds(context.atlas()) || finds(context.foreseen())
    };
    let message = match need {
        _ if ever(need) => return,
        Need::Facility(_, facility) if ever(Need::Planet) => {
            format!("this source never has {facility}, so the mission is never offered; pick another, or use `landing`")
        }
        // That a planet is in no system is said at the planet.
        _ if named.is_some() => return,
        Need::System => "no system passes this filter, before or after any event".to_owned(),
        _ => "no planet passes this filter, before or after any event; each line must hold, of the planet itself".to_owned(),
    };
    findings.report(Code::EmptyFilter, line.node.span(), || message);
}
