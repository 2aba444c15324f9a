//! Other missions that keep one from being offered on the same landing.

use skywright_analysis::story::{Beat, Gate};
use skywright_analysis::{Mission, Venue};
use skywright_schema::Kind;
use skywright_schema::tables::MissionKey;
use skywright_script::Goal;

use super::{Clause, Inquiry, Verdict};

/// Missions compete with those that the game makes at the same moment. Jobs and ships' do not.
fn field(mission: &Mission<'_>) -> Option<Venue> {
    match mission.venue() {
        venue if venue == Venue::Job || venue.is_a_ship() => None,
        venue if venue.is_in_space() => Some(venue),
        _ => Some(Venue::Landing),
    }
}

impl Inquiry<'_> {
    pub(super) fn rivalry(&self, beat: Beat<'_>) -> Vec<Clause> {
        let mission = &self.mission;
        let minor = mission
            .last(MissionKey::Minor)
            .filter(|_| field(mission).is_some());
        let minor = minor.map(|it| {
            self.clause(it.node, Verdict::Chance)
                .noting("it gives way to any other offer")
        });
        let yields = field(mission).is_some()
            && !mission.has(&[MissionKey::Priority, MissionKey::NonBlocking]);
        let rival = yields.then(|| self.strongest_priority(beat)).flatten();
        let rival = rival.map(|(verdict, name)| {
            let clause = self
                .clause(mission.node, verdict.opposite())
                .called("no `priority` mission here");
            clause.noting(format!("\"{name}\" goes first"))
        });
        minor.into_iter().chain(rival).collect()
    }

    /// The `priority` mission that is likeliest to be offered here and now, if any may be.
    fn strongest_priority(&self, own: Beat<'_>) -> Option<(Verdict, &str)> {
        /// Each takes a search of the map.
        const MOST_RIVALS: usize = 20;
        let may_hold = |leaf: &Goal| match leaf {
            Goal::Test(test) => test.is_chance() || test.values.allow(self.pilot.sum_of(test)),
            _ => true,
        };
        let is_open = |it: &Beat<'_>| {
            it.gate(Gate::Offer)
                .is_none_or(|it| it.holds(&mut &may_hold))
        };
        let beats = self.pilot.snapshot.index.story().beats();
        let others = beats
            .filter(|it| it.kind() == Kind::Mission && it.id() != own.id())
            .filter(is_open);
        let rivals = others.filter_map(|it| Some((it, Inquiry::new(self.pilot, it)?)));
        let first = rivals.filter(|(_, it)| {
            field(&it.mission) == field(&self.mission) && it.mission.has(&[MissionKey::Priority])
        });
        let verdicts = first
            .take(MOST_RIVALS)
            .map(|(beat, it)| (Verdict::of_all(&it.clauses(beat)), &**beat.name()));
        verdicts.filter(|it| it.0 != Verdict::False).max()
    }
}
