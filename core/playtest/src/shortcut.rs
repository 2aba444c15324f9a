//! Beginning in the middle.

use std::fmt;
use std::sync::Arc;

use skywright_analysis::{ConversationName, Venue};
use skywright_campaign::{Assumption, Offer, Pilot, Setup, ShortcutError};

use crate::{Board, BoardingView, Game, PlanetView, Saves, Screen, ShopKind, Space, Tab};

/// What is to be tried at once. Its parts can be combined, and take effect in this order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shortcut {
    /// A ship to fly.
    pub ship: Option<String>,
    /// An event to have just happened. With no other place, the pilot is at the first that it changes.
    pub event: Option<String>,
    /// A system to be flying in or, with a mission, to look for its source in first.
    pub system: Option<String>,
    /// Likewise, a planet to be on.
    pub planet: Option<String>,
    /// A mission to be offered.
    pub mission: Option<String>,
    /// With no mission, a conversation to be held.
    pub conversation: Option<ConversationName>,
    /// With neither, a fleet to meet.
    pub fleet: Option<String>,
}

/// Names the part that matters most.
impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conversation = self.conversation.as_ref().map(ToString::to_string);
        let parts = [
            ("mission", &self.mission),
            ("conversation", &conversation),
            ("fleet", &self.fleet),
            ("event", &self.event),
            ("planet", &self.planet),
            ("system", &self.system),
            ("ship", &self.ship),
        ];
        match parts.iter().find_map(|it| Some((it.0, it.1.as_ref()?))) {
            Some((kind, name)) => write!(out, "the {kind} \"{name}\""),
            None => write!(out, "the start"),
        }
    }
}

/// How a shortcut has begun.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outset {
    /// All that was taken for granted, in order.
    pub assumptions: Vec<Assumption>,
    /// The pilot on arriving, before any offer was shown.
    pub pilot: Pilot,
    /// The mission that has been offered, if one has.
    pub offer: Option<Offer>,
}

impl Game {
    /// Takes a game that has just begun to what is to be tried. An introduction gets its first answers.
    /// From here on the pilot is saved as [`Saves::SCRATCH`]. If it fails, nothing changes.
    pub fn take_shortcut(&mut self, shortcut: &Shortcut) -> Result<Outset, ShortcutError> {
        let outset = self.approach(shortcut)?;
        if let Some(offer) = outset.offer {
            self.present(offer);
        }
        Ok(outset)
    }

    /// The second half of a shortcut.
    pub(crate) fn present(&mut self, offer: Offer) {
        self.pilot.present_first(offer);
        self.collect();
    }

    /// All of a shortcut but the showing of its offer.
    pub(crate) fn approach(&mut self, shortcut: &Shortcut) -> Result<Outset, ShortcutError> {
        let mut pilot = self.pilot.clone();
        for screen in &self.screens {
            if let Screen::Talk(view) = screen {
                pilot.rush_through(&mut view.talk.clone());
            }
        }
        let mut setup = Setup::new(pilot, shortcut.ship.as_deref())?;
        let is_landed = travel(&mut setup, shortcut)?;
        let is_told = shortcut.mission.is_some() || shortcut.conversation.is_some();
        let fleet = shortcut.fleet.as_ref().filter(|_| !is_told);
        let offer = match (&shortcut.mission, &shortcut.conversation, fleet) {
            (Some(mission), ..) => Some(setup.approach(mission)?),
            (_, Some(conversation), _) => setup.converse(conversation)?,
            (.., Some(fleet)) => {
                setup.seek_fleet(
                    fleet,
                    shortcut.system.is_some() || shortcut.planet.is_some(),
                )?;
                None
            }
            _ => None,
        };
        let takes_off = !is_told && (!is_landed || fleet.is_some());
        if takes_off {
            setup.announce_flight();
        } else if !is_told {
            setup.open_port();
        }
        let arrived = setup.pilot().clone();
        let assumptions;
        (self.pilot, assumptions) = setup.finish();
        self.slot = Some(Saves::SCRATCH.into());
        self.screens.clear();
        self.space = None;
        self.saves.remove(Saves::SCRATCH);
        self.save();
        if takes_off {
            self.take_off();
        } else if self.pilot.here().planet.is_some() {
            self.open_venue(offer);
        } else {
            self.open_sky(offer);
        }
        if let Some(space) = &mut self.space {
            space.skip_rising();
            if let Some(fleet) = fleet {
                space.meet_fleet(fleet, &mut self.pilot);
            }
        }
        self.collect();
        Ok(Outset {
            assumptions,
            pilot: arrived,
            offer,
        })
    }

    /// Whether the pilot is one whom a shortcut has made.
    pub fn is_from_shortcut(&self) -> bool {
        self.slot.as_deref() == Some(Saves::SCRATCH)
    }

    /// Shows the planet, and the part of it where an offer is made.
    fn open_venue(&mut self, offer: Option<Offer>) {
        let (mut view, venue) = (PlanetView::new(&mut self.pilot), offer.map(|it| it.venue));
        if venue == Some(Venue::Spaceport) {
            (view.tab, view.news) = (Tab::Port, self.pilot.overhear());
        }
        self.screens.push(Screen::Planet(view));
        match venue {
            Some(Venue::Shipyard) => self.open_shop(ShopKind::Shipyard),
            Some(Venue::Outfitter) => self.open_shop(ShopKind::Outfitter),
            Some(Venue::Job | Venue::JobBoard) => self.screens.push(Screen::Board(Board {
                mission: offer
                    .filter(|it| it.venue == Venue::Job)
                    .map(|it| it.mission),
            })),
            _ => {}
        }
    }

    /// Puts a pilot who is in flight into space, beside the ship that makes an offer.
    fn open_sky(&mut self, offer: Option<Offer>) {
        let (universe, gallery) = (self.pilot.universe(), crate::gallery(self.pilot.snapshot()));
        let objects = self.pilot.system().into_iter().flat_map(|it| &it.objects);
        let planet = objects.filter_map(|it| it.planet).next();
        let planet: Option<Arc<str>> = planet.map(|it| universe.name(it).into());
        self.space = Space::launch(
            &mut self.pilot,
            planet.as_deref(),
            &gallery,
            Default::default(),
        );
        let Some(space) = &mut self.space else {
            return;
        };
        // A mission that could be offered on entering has been drawn, and would be so twice.
        if offer.is_none_or(|it| it.venue != Venue::Transition) {
            space.skip_arrival();
        }
        if let Some((host, venue)) = offer.and_then(|it| Some((it.host?, it.venue))) {
            space.lay_alongside(host, venue == Venue::Boarding, &mut self.pilot);
            self.screens.extend(
                (venue == Venue::Boarding).then(|| Screen::Boarding(BoardingView::new(host))),
            );
        }
    }
}

/// Lets the event happen, and goes to the place. Says whether the pilot is to stay on the ground.
fn travel(setup: &mut Setup, shortcut: &Shortcut) -> Result<bool, ShortcutError> {
    let changed = match &shortcut.event {
        Some(event) => setup.live_through(event)?,
        None => None,
    };
    let changed = changed.filter(|_| shortcut.system.is_none() && shortcut.planet.is_none());
    let system = (shortcut.system.as_deref()).or(changed.as_ref().map(|it| &*it.system));
    let planet =
        (shortcut.planet.as_deref()).or(changed.as_ref().and_then(|it| it.planet.as_deref()));
    system.map_or(Ok(()), |it| setup.go_to_system(it))?;
    planet.map_or(Ok(()), |it| setup.land_on(it))?;
    Ok(planet.is_some() || system.is_none() && shortcut.ship.is_none())
}
