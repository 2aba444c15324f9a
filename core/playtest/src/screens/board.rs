//! The map, and the jobs and missions beside it.

use std::sync::Arc;

use skywright_analysis::Venue;
use skywright_campaign::{Contract, Course, Pilot, Uuid};
use skywright_script::numeral;

use super::dialog::{Dialog, Purpose};
use super::{Fate, Screen};
use crate::{Game, Key, Stroke};

/// The map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapView {
    /// The system that is selected.
    pub system: Arc<str>,
    /// The mission on offer that it was opened to look at.
    pub mission: Option<Uuid>,
}

/// The jobs on the left and the missions on the right.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Board {
    /// The one of either that is selected.
    pub mission: Option<Uuid>,
}

impl Game {
    /// Selects a system on the map and sets a course for it, as a click does. `extends` goes on from the course so far.
    pub fn plot(&mut self, system: &str, extends: bool) {
        if let Some(Screen::Map(view)) = self.screens.last_mut() {
            view.system = system.into();
        }
        let so_far = if extends {
            self.pilot.course().systems.clone()
        } else {
            Vec::new()
        };
        let from = so_far.first().unwrap_or(&self.pilot.here().system);
        if let Some(way) = self.pilot.known_route(from, system) {
            self.set_course(Course {
                systems: [way, so_far].concat(),
                planet: None,
            });
        }
    }

    /// Whether the top screen was opened from an offer, which no other may interrupt.
    fn is_in_offer(&self) -> bool {
        self.screens
            .iter()
            .any(|it| matches!(it, Screen::Talk(_) | Screen::Dialog(_)))
    }
}

impl MapView {
    pub(super) fn new(pilot: &Pilot, mission: Option<Uuid>) -> Self {
        let goal = mission.and_then(|it| {
            pilot.home_of(&pilot.mission(it).filter(|it| it.is_visible)?.destination)
        });
        let usual = pilot
            .course()
            .systems
            .first()
            .unwrap_or(&pilot.here().system);
        Self {
            system: goal.map_or_else(|| Arc::clone(usual), Arc::from),
            mission,
        }
    }

    pub(super) fn attend(&self, game: &mut Game) -> Fate {
        game.help("map");
        Fate::Stays
    }

    pub(super) fn press(&mut self, game: &mut Game, stroke: Stroke) -> Fate {
        match stroke.key {
            Key::Char('d' | 'm') | Key::Escape => Fate::Closes,
            Key::Char('i') => {
                game.open(Screen::Board(Board::opened_for(&game.pilot)));
                Fate::Closes
            }
            Key::Erase => {
                game.set_course(Course::default());
                Fate::Stays
            }
            _ => Fate::Stays,
        }
    }
}

impl Board {
    /// The missions that are listed on the right.
    pub fn accepted(pilot: &Pilot) -> impl Iterator<Item = &Contract> {
        pilot.missions().iter().filter(|it| it.is_visible)
    }

    /// With the first mission selected that ends in this system, or else on the course.
    pub(super) fn opened_for(pilot: &Pilot) -> Self {
        let mut systems = [&pilot.here().system]
            .into_iter()
            .chain(pilot.course().systems.iter().rev());
        let ending_in = |system: &Arc<str>| {
            pilot
                .jobs()
                .iter()
                .chain(Self::accepted(pilot))
                .find(|it| pilot.home_of(&it.destination) == Some(system))
        };
        Self {
            mission: systems.find_map(ending_in).map(|it| it.id),
        }
    }

    pub(super) fn attend(&mut self, game: &mut Game) -> Fate {
        if game.pilot.must_launch() {
            return Fate::Closes;
        }
        _ = game.help("jobs") || !game.is_in_offer() && game.pilot.make_offer(Venue::JobBoard);
        Fate::Stays
    }

    pub(super) fn press(&mut self, game: &mut Game, stroke: Stroke) -> Fate {
        let pilot = &game.pilot;
        let lists = [
            Vec::from_iter(pilot.jobs().iter().map(|it| it.id)),
            Vec::from_iter(Self::accepted(pilot).map(|it| it.id)),
        ];
        let place = (0..2).find_map(|side| {
            Some((
                side,
                lists[side]
                    .iter()
                    .position(|&it| Some(it) == self.mission)?,
            ))
        });
        let selected = self.mission.and_then(|it| pilot.mission(it));
        match (stroke.key, place) {
            (Key::Char('d' | 'm') | Key::Escape, _) => return Fate::Closes,
            (Key::Char('p'), _) => {
                game.open(Screen::Map(MapView::new(&game.pilot, self.mission)));
                return Fate::Closes;
            }
            (Key::Down | Key::Up, None) => self.mission = lists.iter().flatten().next().copied(),
            (Key::Down, Some((side, row))) => {
                self.mission = Some(lists[side][(row + 1) % lists[side].len()])
            }
            (Key::Up, Some((side, row))) => {
                self.mission = Some(lists[side][(row + lists[side].len() - 1) % lists[side].len()])
            }
            (Key::Left, _) => self.mission = lists[0].first().copied().or(self.mission),
            (Key::Right, _) => self.mission = lists[1].first().copied().or(self.mission),
            (Key::Char('a'), Some((0, row)))
                if let Some(job) = selected.filter(|it| pilot.can_accept(it)) =>
            {
                let (id, sacrifice) = (job.id, pilot.sacrifice_for(job));
                let goods = (sacrifice.tons > 0)
                    .then(|| format!("sell {} of your goods", numeral::tons(sacrifice.tons)));
                let crew = (sacrifice.people > 0)
                    .then(|| format!("let {} of your crew go", sacrifice.people));
                if let Some(costs) = goods
                    .into_iter()
                    .chain(crew)
                    .reduce(|a, b| format!("{a} and {b}"))
                    .filter(|_| !stroke.control)
                {
                    let question =
                        format!("To make room for this job, you would {costs}. Take it?");
                    return game.open(Screen::Dialog(Dialog::ask(
                        question,
                        Purpose::AcceptJob(id),
                    )));
                }
                game.pilot.accept_job(id);
                let jobs = game.pilot.jobs();
                self.mission = Some(jobs.get(row).or(jobs.last()).map_or(id, |it| it.id));
            }
            (Key::Char('a'), Some((1, _)))
                if let Some(mission) = selected.filter(|_| stroke.shift) =>
            {
                let question = Dialog::ask(
                    format!("Give up \"{}\"?", mission.title),
                    Purpose::Abort(mission.id),
                );
                return game.open(Screen::Dialog(question));
            }
            _ => {}
        }
        Fate::Stays
    }
}
