//! Playing the missions and events that lead to something.

use std::sync::Arc;

use skywright_analysis::story::Beat;
use skywright_schema::Kind;
use skywright_schema::condition::MissionState;

use super::{Assumption, Setup};
use crate::contract::draw_up;
use crate::plan::play_up_to;
use crate::{Origin, Prompt};

impl Setup {
    /// Plays the chain that `why` finds. A new pilot for whom there is none tries the other starts.
    pub(super) fn play_up_to(&mut self, target: Beat<'_>) {
        let snapshot = Arc::clone(&self.pilot.snapshot);
        // The search copies the pilot at every step.
        let journal = self.pilot.journal.take();
        let past = &self.pilot.past;
        let is_new = self.pilot.date == past.start_date && self.pilot.playtime == 0.0;
        let starts = (snapshot.index.story().beats())
            .filter(|it| is_new && it.kind() == Kind::Start && *it.name() != past.start_name)
            .filter_map(|it| self.restarted(it.name()));
        let played = (std::iter::once(self.clone()).chain(starts))
            .find_map(|setup| Some((play_up_to(&setup.pilot, target)?, setup)));
        if let Some(((pilot, steps), setup)) = played {
            *self = Self { pilot, ..setup };
            self.assumptions
                .extend(steps.into_iter().map(Assumption::Played));
            self.take_on_active();
        }
        self.pilot.journal = journal;
        // The story may have taken the only ship back.
        if let Some(variant) = (self.pilot.flagship().is_none())
            .then(|| self.first_ship())
            .flatten()
        {
            self.grant(Assumption::Flagship(variant));
        }
        self.hush();
    }

    fn restarted(&self, start: &Arc<str>) -> Option<Self> {
        let mut pilot = self.pilot.successor();
        pilot.begin(&Origin::Start(Arc::clone(start))).ok()?;
        if let Some(Prompt::Talk(mut talk)) = pilot.prompts.pop() {
            pilot.rush_through(&mut talk);
        }
        pilot.resume(false);
        let chosen = self.loan.as_ref().filter(|_| self.is_ship_chosen);
        let mut setup = Self::new(pilot, chosen.map(|it| &*it.1)).ok()?;
        (setup.assumptions).insert(0, Assumption::Start(Arc::clone(start)));
        Some(setup)
    }

    /// A chain only counts a mission as under way. This draws it up, so that it can go on and end.
    fn take_on_active(&mut self) {
        let snapshot = Arc::clone(&self.pilot.snapshot);
        let counted = self.assumptions.iter().filter_map(|it| match it {
            Assumption::Played(step) => snapshot.index.story().find(step.kind, &step.name),
            _ => None,
        });
        for mission in counted.filter_map(Beat::mission) {
            let (pilot, name) = (&mut self.pilot, mission.name());
            if pilot.value(&MissionState::Active.of(name)) <= Some(0)
                || pilot.missions().iter().any(|it| *it.name == *name)
            {
                continue;
            }
            let mut there = pilot.clone();
            there.dice = pilot.side_dice();
            if let Some(source) = pilot.nearest_source(&mission) {
                there.move_to(source);
            }
            if let Some(contract) = draw_up(&mut there, &mission) {
                pilot.take_on(contract, true);
            }
        }
    }
}
