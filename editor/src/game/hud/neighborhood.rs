//! The systems around the flagship's, as far as the pilot knows them.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Ui;
use glam::Vec2;
use skywright_campaign::{Pilot, system_name};
use skywright_playtest::Board;
use skywright_shaders::Color;
use skywright_universe::System;

use crate::game::widgets::has_changed;
use crate::graphics::{bounded, ink};
use crate::panes::map::government_color;
use crate::theme;

#[derive(Default)]
pub(super) struct Neighborhood(pub(super) BTreeMap<Arc<str>, Star>);

pub(super) struct Star {
    /// On the map, from the flagship's system.
    pub(super) offset: Vec2,
    pub(super) title: Option<String>,
    pub(super) color: Color,
    pub(super) links: Vec<Arc<str>>,
    pub(super) is_in_reach: bool,
    pub(super) has_mission: bool,
}

impl Neighborhood {
    /// Finding what the pilot has seen takes longer than a frame should, so it is done once a day.
    pub(super) fn kept(ui: &Ui, pilot: &Pilot) -> Arc<Self> {
        let id = ui.scope_id().with("neighborhood");
        let system = Arc::clone(&pilot.here().system);
        let is_stale = has_changed(ui, id, (system, pilot.date(), pilot.snapshot().revision));
        let kept = ui.data(|it| it.get_temp(id)).filter(|_| !is_stale);
        kept.unwrap_or_else(|| {
            let fresh = Arc::new(Self::of(pilot).unwrap_or_default());
            ui.data_mut(|it| it.insert_temp(id, Arc::clone(&fresh)));
            fresh
        })
    }

    fn of(pilot: &Pilot) -> Option<Self> {
        const RADIUS: f32 = 300.0;
        let (universe, here) = (pilot.universe(), pilot.system()?);
        let drives = pilot.flagship()?.drives(universe);
        let goals = Vec::from_iter(Board::accepted(pilot).flat_map(|it| it.systems(pilot)));
        let star = |name: &str| {
            let (id, system) = universe.find::<System>(name)?;
            let offset = bounded(system.position? - here.position?);
            let is_in_reach = here.links.contains(&id) || drives.jump(here, (id, system)).is_some();
            let is_explored = pilot.has_explored(name);
            let links = system.links.iter().filter(|_| is_explored);
            let color = match is_explored {
                true => government_color(universe, system.government),
                false => theme::DIM,
            };
            let star = Star {
                offset,
                title: pilot
                    .knows_name(name)
                    .then(|| system_name(pilot, name).to_owned()),
                color: ink(color),
                links: links.map(|&it| universe.name(it).into()).collect(),
                is_in_reach,
                has_mission: goals.contains(&name),
            };
            (is_in_reach || offset.length() < RADIUS).then(|| (name.into(), star))
        };
        Some(Self(
            pilot.seen_systems().into_iter().filter_map(star).collect(),
        ))
    }
}
