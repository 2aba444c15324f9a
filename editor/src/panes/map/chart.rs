//! What the map shows of a snapshot, worked out once for each.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use egui::{Color32, Pos2, Rect};
use glam::DVec2;
use petgraph::algo::astar;
use petgraph::graph::DiGraph;
use skywright_schema::Kind;
use skywright_shaders::{Renderer, Texture};
use skywright_universe::{Galaxy, Government, Id, Sprite, System, Universe, Wormhole};
use skywright_workspace::Snapshot;

use super::outlook::Outlook;
use super::shading::Shade;
use crate::graphics::{bounded, fog_mask};
use crate::theme;

const CLEARING_RADIUS: f32 = 220.0;

pub(super) struct Chart {
    pub(super) revision: u64,
    pub(super) outlook: Outlook,
    /// In the order of their names.
    pub(super) stars: Vec<Star>,
    pub(super) links: Vec<Link>,
    /// The stars that each wormhole leads from and to.
    pub(super) wormholes: Vec<[usize; 2]>,
    /// Those that pass the filter, if there is one.
    pub(super) lit: Option<Vec<usize>>,
    pub(super) backdrops: Vec<(Pos2, Sprite)>,
    /// Clears the fog around the stars, and the part of the map that it covers.
    pub(super) fog_mask: Option<(Texture, Rect)>,
}

pub(super) struct Star {
    pub(super) name: Arc<str>,
    pub(super) position: Pos2,
    pub(super) government: String,
    pub(super) shade: Shade,
    pub(super) jump_range: f32,
    pub(super) has_planet: bool,
    pub(super) is_hidden: bool,
    /// Whether a plugin makes it, rather than only adding to it.
    pub(super) is_from_plugin: bool,
    /// Its names and those of its planets.
    search_terms: Vec<String>,
}

/// A link between two of [`Chart::stars`].
pub(super) struct Link {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) is_one_way: bool,
}

impl Chart {
    pub(super) fn new(snapshot: &Snapshot, outlook: &Outlook, renderer: &Renderer) -> Self {
        let universe = &outlook.universe(snapshot);
        let placed: Vec<_> = universe
            .all::<System>()
            .filter_map(|(id, system)| Some((id, system, system.position?)))
            .collect();
        let shades = outlook.shading.shades(
            snapshot,
            universe,
            &Vec::from_iter(placed.iter().map(|it| (it.0, it.1))),
        );
        let star = |(&(id, system, position), shade)| {
            let name = universe.name(id);
            let first = snapshot.index.roots(Kind::System, name).next();
            Star {
                is_from_plugin: first.is_some_and(|it| snapshot.files[it.0].is_plugin),
                ..Star::new(universe, name, system, position, shade)
            }
        };
        let stars: Vec<_> = placed.iter().zip(shades).map(star).collect();

        let numbers: HashMap<_, _> = placed.iter().map(|&(id, ..)| id).zip(0..).collect();
        let mut links = Vec::new();
        for (from, (id, system, _)) in placed.iter().enumerate() {
            for &to in system.links.iter().filter_map(|other| numbers.get(other)) {
                let (_, other, _): (_, &System, _) = placed[to];
                let is_one_way = !other.links.contains(id);
                if is_one_way || from < to {
                    links.push(Link {
                        from,
                        to,
                        is_one_way,
                    });
                }
            }
        }

        let passages = universe.all::<Wormhole>().flat_map(|it| &it.1.links);
        let wormholes =
            passages.filter_map(|(from, to)| Some([*numbers.get(from)?, *numbers.get(to)?]));
        let lit = outlook
            .lit(universe)
            .map(|names| BTreeSet::from_iter(names.into_iter().filter_map(|it| find(&stars, it))));
        let backdrops = universe
            .all::<Galaxy>()
            .filter_map(|(_, it)| Some((point(it.position), it.sprite.clone()?)));
        Self {
            revision: snapshot.revision,
            outlook: outlook.clone(),
            wormholes: wormholes.collect(),
            lit: lit.map(Vec::from_iter),
            fog_mask: fog_mask(
                &Vec::from_iter(stars.iter().map(|it| it.position)),
                CLEARING_RADIUS,
                renderer,
            ),
            backdrops: backdrops.collect(),
            stars,
            links,
        }
    }

    pub(super) fn star(&self, name: &str) -> Option<usize> {
        find(&self.stars, name)
    }

    /// The stars along a way of the fewest jumps, by links and wormholes.
    pub(super) fn route(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        let links = self.links.iter().flat_map(|it| {
            [(it.from, it.to)]
                .into_iter()
                .chain((!it.is_one_way).then_some((it.to, it.from)))
        });
        let ways = links
            .chain(self.wormholes.iter().map(|&[from, to]| (from, to)))
            .chain([(from, from), (to, to)]);
        let graph = DiGraph::<(), (), usize>::from_edges(ways);
        let (_, path) = astar(&graph, from.into(), |it| it.index() == to, |_| 1, |_| 0)?;
        Some(path.into_iter().map(|it| it.index()).collect())
    }

    /// The star that is nearest to a point, and how far it is.
    pub(super) fn nearest_star(&self, point: Pos2) -> Option<(usize, f32)> {
        let distances = self.stars.iter().map(|star| star.position.distance(point));
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The stars that `star` is joined to by short hops, linked or not. Galaxies lie far apart.
    pub(super) fn galaxy_of(&self, star: usize) -> Vec<Pos2> {
        const LONGEST_HOP: f32 = 1500.0;
        let mut others: Vec<_> = self.stars.iter().map(|star| star.position).collect();
        let mut galaxy = vec![others.swap_remove(star)];
        let mut done = 0;
        while let Some(&from) = galaxy.get(done) {
            galaxy.extend(
                others.extract_if(.., |other| other.distance_sq(from) <= LONGEST_HOP.powi(2)),
            );
            done += 1;
        }
        galaxy
    }
}

impl Star {
    fn new(
        universe: &Universe,
        name: &str,
        system: &System,
        position: DVec2,
        shade: Shade,
    ) -> Self {
        const USUAL_JUMP_RANGE: f64 = 100.0;
        let planets = system.objects.iter().filter_map(|object| object.planet);
        let names = [name].into_iter().chain(system.display_name.as_deref());
        Self {
            name: name.into(),
            position: point(position),
            government: system
                .government
                .map_or("No government", |id| universe.name(id))
                .to_owned(),
            shade,
            jump_range: system.jump_range.unwrap_or(USUAL_JUMP_RANGE) as f32,
            has_planet: planets.clone().next().is_some(),
            is_hidden: system.is_hidden || system.is_inaccessible,
            is_from_plugin: false,
            search_terms: names
                .chain(planets.map(|id| universe.name(id)))
                .map(str::to_owned)
                .collect(),
        }
    }

    /// The name that best matches lowercase `wanted`, and its rank: early in a short name is best.
    pub(super) fn best_match(&self, wanted: &str) -> Option<((usize, usize), &str)> {
        let ranked = self.search_terms.iter().filter_map(|term| {
            Some((
                (term.to_lowercase().find(wanted)?, term.len()),
                term.as_str(),
            ))
        });
        ranked.min()
    }
}

/// A government's colour, brightened if it would be lost against space.
pub(crate) fn government_color(universe: &Universe, government: Option<Id<Government>>) -> Color32 {
    const DARKEST: f32 = 0.36;
    let Some(color) = government.and_then(|id| universe.get(id)?.color(universe)) else {
        return theme::DIM;
    };
    let [red, green, blue] = color.rgb;
    let lift = (DARKEST - (0.3 * red + 0.6 * green + 0.1 * blue)).max(0.0);
    let [red, green, blue] = color
        .rgb
        .map(|channel| ((channel + lift) * 255.0).round() as u8);
    Color32::from_rgb(red, green, blue)
}

fn find(stars: &[Star], name: &str) -> Option<usize> {
    stars.binary_search_by(|it| (*it.name).cmp(name)).ok()
}

fn point(position: DVec2) -> Pos2 {
    bounded(position).to_array().into()
}
