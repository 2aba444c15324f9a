//! All that a mission or a planet asks of a pilot, as one tree.

use std::sync::Arc;

use skywright_analysis::{Mission, Venue};
use skywright_schema::condition::MissionState;
use skywright_schema::tables::{ActionKey, MissionKey};
use skywright_schema::{attribute, read};
use skywright_script::{Action, Deed, Dice, Goal, ShipGift, Values, is_chance};
use skywright_syntax::Node;
use skywright_universe::{Outfit, Planet, Proviso, Service, Universe};

use crate::contract::payment_of;
use crate::terms::draw_amount;
use crate::why::odds_if;
use crate::{Load, Pilot, derived};

#[derive(Clone, Debug)]
pub(super) enum Demand<'a> {
    All(Vec<Demand<'a>>),
    Any(Vec<Demand<'a>>),
    Leaf(Leaf<'a>),
}

#[derive(Clone, Debug)]
pub(super) struct Leaf<'a> {
    /// How it is written.
    pub(super) text: String,
    /// The conditions that it reads.
    pub(super) names: Vec<Arc<str>>,
    pub(super) check: Check<'a>,
}

#[derive(Clone, Debug)]
pub(super) enum Check<'a> {
    /// The sum of the conditions is among these.
    Sum(Values),
    /// A line holds, or does not.
    Line(Node<'a>, bool),
    Room(Load),
    /// The pilot has the ships that an action takes.
    Ships(ShipGift),
}

impl<'a> Demand<'a> {
    const MET: Self = Self::All(Vec::new());

    pub(super) fn of_mission(mission: &Mission<'a>, universe: &'a Universe) -> Self {
        use MissionKey::{OnAccept, OnDecline, OnDefer, OnOffer, ToAccept, ToFail, ToOffer};
        let mut parts = Vec::from_iter(Self::offers_left(mission));
        let sets = mission.all(&[ToOffer, ToAccept]);
        parts.extend(sets.map(|it| Self::of_set(it.node, true, Some(universe))));
        if mission.has(&[ToFail]) && mission.all(&[ToFail]).all(|it| it.node.has_children()) {
            let sets = mission.all(&[ToFail]);
            parts.push(Self::Any(Vec::from_iter(
                sets.map(|it| Self::of_set(it.node, false, Some(universe))),
            )));
        }
        let actions = mission.all(&[OnOffer, OnAccept, OnDecline, OnDefer]);
        parts.extend(actions.map(|it| Self::of_action(it.node, universe)));
        parts.push(Self::room_for(mission));
        Self::All(parts)
    }

    /// What keeps a mission from being drawn.
    pub(super) fn against(mission: &Mission<'a>) -> Self {
        let sets = mission.all(&[MissionKey::ToOffer]);
        Self::Any(Vec::from_iter(
            sets.map(|it| Self::of_set(it.node, false, None)),
        ))
    }

    /// What a planet asks of one who would land, and go to a venue there.
    pub(super) fn of_planet(planet: &'a Planet, venue: Venue) -> Self {
        let service = |it| planet.port.to_service.get(&it);
        let door = match venue {
            Venue::Spaceport => service(Service::Missions),
            Venue::Job | Venue::JobBoard => service(Service::Jobs),
            Venue::Shipyard => Some(&planet.to_access_shipyard),
            Venue::Outfitter => Some(&planet.to_access_outfitter),
            _ => None,
        };
        let port = venue.facility().map(|_| &planet.port.to_access);
        let provisos = [Some(&planet.to_know), Some(&planet.to_land), port, door];
        let sets = provisos.into_iter().flatten().flat_map(Proviso::blocks);
        let fittings = planet.requirements().map(|it| {
            let names = [format!("flagship attribute: {it}")];
            Self::sum(&format!("requires: {it}"), names, Values::SET)
        });
        let sets = sets.map(|it| Self::of_set(it, true, None));
        Self::All(sets.chain(fittings).collect())
    }

    /// What an action takes, or asks for.
    pub(super) fn of_action(action: Node<'a>, universe: &Universe) -> Self {
        let at_least = |count: i64| Values::within(count, i64::MAX);
        let outfit = |line: Node<'_>, name: &str, count: i64| {
            let (places, values) = match count {
                0 => (["all installed", "all cargo"], Values::exactly(0)),
                _ => (["flagship installed", "cargo"], at_least(count)),
            };
            let names = places.map(|it| format!("outfit ({it}): {name}"));
            // A map stands for the systems that it shows, and is never aboard.
            match universe.find::<Outfit>(name) {
                Some((_, it)) if it.attributes.get(attribute::MAP) > 0.0 => Self::MET,
                _ => Self::sum(line.text(), names, values),
            }
        };
        let mut parts = Vec::new();
        for (_, line) in read::<ActionKey>(action).filter(|it| it.0 == ActionKey::Require) {
            let count = line.number(1).map_or(1, |it| it as i64);
            parts.extend(line.text(0).map(|name| outfit(line.node, name, count)));
        }
        for (line, deed) in Action::parse_trigger(action).deeds {
            match deed {
                Deed::Outfit(name, count @ ..=0) => {
                    parts.push(outfit(line, &name, count.saturating_neg().max(1)));
                }
                Deed::Ship(gift) if gift.count < 0 => parts.push(Self::Leaf(Leaf {
                    text: line.text().to_owned(),
                    names: Vec::new(),
                    check: Check::Ships(gift),
                })),
                _ => {}
            }
        }
        if let price @ 1.. = payment_of(action).saturating_neg() {
            let text = format!("payment -{price}");
            parts.push(Self::sum(&text, ["credits".to_owned()], at_least(price)));
        }
        Self::All(parts)
    }

    pub(super) fn holds(&self, pilot: &Pilot) -> bool {
        self.holds_by(&mut |it| it.holds(pilot))
    }

    pub(super) fn holds_by(&self, judge: &mut impl FnMut(&Leaf<'a>) -> bool) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|it| it.holds_by(judge)),
            Self::Any(parts) => parts.iter().any(|it| it.holds_by(judge)),
            Self::Leaf(leaf) => judge(leaf),
        }
    }

    /// The parts that must each hold.
    pub(super) fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            Self::Any(parts) if parts.len() == 1 => parts[0].conjuncts(),
            _ => vec![self],
        }
    }

    pub(super) fn leaves(&self) -> Vec<&Leaf<'a>> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::leaves).collect(),
            Self::Leaf(leaf) => vec![leaf],
        }
    }

    /// The same, with some leaves taken as met.
    pub(super) fn without(&self, is_met: &impl Fn(&Leaf<'a>) -> bool) -> Self {
        let rest = |parts: &[Self]| parts.iter().map(|it| it.without(is_met)).collect();
        match self {
            Self::All(parts) => Self::All(rest(parts)),
            Self::Any(parts) => Self::Any(rest(parts)),
            Self::Leaf(leaf) if is_met(leaf) => Self::MET,
            Self::Leaf(_) => self.clone(),
        }
    }

    pub(super) fn reads(&self, is_meant: impl Fn(&str) -> bool) -> bool {
        self.leaves().iter().any(|it| it.reads(&is_meant))
    }

    fn sum(text: &str, names: impl IntoIterator<Item = String>, values: Values) -> Self {
        Self::Leaf(Leaf {
            text: text.to_owned(),
            names: names.into_iter().map(Arc::from).collect(),
            check: Check::Sum(values),
        })
    }

    fn offers_left(mission: &Mission<'_>) -> Option<Self> {
        let values = Values::within(i64::MIN, mission.most_offers()?.saturating_sub(1));
        let names = [MissionState::Offered.of(mission.name())];
        Some(Self::sum("repeat", names, values))
    }

    /// Room for the most that a few draws of its load come to.
    fn room_for(mission: &Mission<'_>) -> Self {
        const DRAWS: usize = 20;
        let (mut dice, mut lines) = (Dice::new(0), Vec::new());
        let keys = [(MissionKey::Cargo, 1), (MissionKey::Passengers, 0)];
        let [tons, people] = keys.map(|(key, first)| {
            let line = mission.last(key)?;
            lines.push(line.node.text());
            (0..DRAWS)
                .map(|_| draw_amount(line, first, &mut dice))
                .max()
        });
        Self::Leaf(Leaf {
            text: lines.join(", "),
            names: vec!["cargo space".into(), "passenger space".into()],
            check: Check::Room(Load {
                tons: tons.unwrap_or(0),
                people: people.unwrap_or(0),
            }),
        })
    }

    /// With a universe, `landing access` brings along what its planet asks for.
    fn of_set(set: Node<'a>, holds: bool, universe: Option<&'a Universe>) -> Self {
        let goal = Goal::parse(set);
        Self::of_goal(if holds { goal } else { goal.negated() }, set, universe)
    }

    fn of_goal(goal: Goal, set: Node<'a>, universe: Option<&'a Universe>) -> Self {
        let each = |parts: Vec<Goal>| {
            Vec::from_iter(parts.into_iter().map(|it| Self::of_goal(it, set, universe)))
        };
        match goal {
            Goal::All(parts) => Self::All(each(parts)),
            Goal::Any(parts) => Self::Any(each(parts)),
            Goal::Test(test) => {
                let first = test.names.first();
                let line = first.and_then(|it| set.tree().node_at(it.1.start()));
                let planet = first
                    .filter(|_| !test.values.allow(0))
                    .and_then(|it| universe?.find(it.0.strip_prefix("landing access: ")?));
                let names = test.names.iter().map(|it| it.0.to_string());
                let own = Self::sum(line.unwrap_or(set).text(), names, test.values);
                match planet {
                    Some((_, it)) => Self::All(vec![Self::of_planet(it, Venue::Landing), own]),
                    None => own,
                }
            }
            Goal::Opaque { line, holds, reads } => {
                let (line, names) = (set.tree().node(line), reads.into_iter());
                Self::Leaf(Leaf {
                    text: line.text().to_owned(),
                    names: names.flat_map(|it| it.names).map(|it| it.0).collect(),
                    check: Check::Line(line, holds),
                })
            }
        }
    }
}

impl Leaf<'_> {
    /// Whether it holds, on some roll of the dice.
    pub(super) fn holds(&self, pilot: &Pilot) -> bool {
        self.holds_if(pilot, None)
    }

    pub(super) fn reads(&self, is_meant: impl Fn(&str) -> bool) -> bool {
        self.names.iter().any(|it| is_meant(it))
    }

    /// The nearest value of a condition above its own, and the nearest below, with which it would hold.
    pub(super) fn suiting(&self, pilot: &Pilot, name: &str) -> Vec<i64> {
        let old = pilot.value(name).unwrap_or(0);
        let marks: Vec<i64> = match &self.check {
            Check::Sum(values) => {
                let (sum, spread) = self.range(pilot, Some((name, 0)));
                let edges = [values.least, values.most].map(|it| it.saturating_sub(sum));
                let lucky = edges.map(|it| it.saturating_sub(spread));
                [edges, lucky].concat()
            }
            Check::Line(line, _) => {
                let written = line.tokens().filter_map(|it| Some(it.number()? as i64));
                let others = self.names.iter().filter_map(|it| pilot.value(it));
                let strides = (0..48).flat_map(|it| [1_i64 << it, -(1_i64 << it)]);
                let strides = strides.map(|it| old.saturating_add(it));
                written.chain(others).chain(0..=12).chain(strides).collect()
            }
            Check::Room(_) | Check::Ships(_) => Vec::new(),
        };
        let near = |it: i64| [it.saturating_sub(1), it, it.saturating_add(1)];
        let mut values = Vec::from_iter(marks.into_iter().flat_map(near));
        // The ends of a range that has none are no values to give.
        values.retain(|it| it.unsigned_abs() < 1 << 60);
        values.sort_by_key(|it| (it.abs_diff(old), *it));
        values.dedup();
        let first = |side| {
            let mut values = values.iter().copied().filter(|it| it.cmp(&old) == side);
            values.find(|&it| self.holds_if(pilot, Some((name, it))))
        };
        let sides = [std::cmp::Ordering::Greater, std::cmp::Ordering::Less];
        let mut found = Vec::from_iter(sides.into_iter().filter_map(first));
        found.sort_by_key(|&it| (it < 0, it.abs_diff(old)));
        found
    }

    fn holds_if(&self, pilot: &Pilot, supposed: Option<(&str, i64)>) -> bool {
        match &self.check {
            Check::Sum(values) => {
                let (sum, spread) = self.range(pilot, supposed);
                let most = sum.saturating_add(spread);
                let tried = [sum, most, values.least.clamp(sum, most)];
                tried.into_iter().any(|it| values.allow(it))
            }
            &Check::Line(line, holds) => odds_if(pilot, line, supposed)
                .is_none_or(|it| if holds { it > 0 } else { it < 100 }),
            Check::Room(load) => {
                let room = pilot.free_room();
                room.tons >= load.tons && room.people >= load.people
            }
            Check::Ships(gift) => {
                pilot.ships_to_take(gift).len() as u64 == gift.count.unsigned_abs()
            }
        }
    }

    /// The sum of its conditions, and the most that the dice can add to that.
    fn range(&self, pilot: &Pilot, supposed: Option<(&str, i64)>) -> (i64, i64) {
        let (mut sum, mut spread) = (0_i64, 0_i64);
        for name in &self.names {
            if is_chance(name) {
                let sides = derived::sides(pilot, name).unwrap_or(1);
                spread = spread.saturating_add_unsigned(sides - 1);
            } else {
                let value = supposed.filter(|it| it.0 == &**name).map(|it| it.1);
                sum = sum.wrapping_add(value.or_else(|| pilot.value(name)).unwrap_or(0));
            }
        }
        (sum, spread)
    }
}
