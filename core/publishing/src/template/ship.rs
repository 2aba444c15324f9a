//! What the ship template takes from the game.

use minijinja::context;
use minijinja::value::Value;
use skywright_authoring::{hull_lines, outfit_lines};
use skywright_schema::attribute;
use skywright_universe::{Loadout, Planet, Universe, WeaponKind};

use super::home::Home;
use super::{NewPluginError, Result, verbatim};

/// As many as its sprite shows.
const GUN_PORTS: u32 = 2;

pub(super) fn facts(home: &Home<'_>, name: &str) -> Result<Value> {
    let universe = home.universe;
    let mut offers = home
        .ports()
        .filter_map(|port| Some((port, model_sold_on(port.planet, universe)?)));
    let (market, (model_name, model)) = offers.next().ok_or(NewPluginError::Unfit(
        "shipyard that sells a new pilot a ship with a hyperdrive",
    ))?;
    let lines = |lines: Vec<String>| Value::from_iter(lines.into_iter().map(verbatim));
    let explosions = model.ship.explosions.iter();
    let explosions = explosions.map(|it| (universe.name(it.0), it.1.to_string()));
    Ok(context! {
        ship => name,
        title => verbatim(name.to_owned()),
        market => market.name,
        model => model_name,
        hull => lines(hull_lines(&model.ship)?),
        outfits => lines(outfit_lines(&model, GUN_PORTS, universe)?),
        explosions => Value::from_iter(explosions),
    })
}

/// The cheapest ship there that can leave the system, and one with guns if there is any.
fn model_sold_on<'a>(planet: &Planet, universe: &'a Universe) -> Option<(&'a str, Loadout)> {
    let shipyards = planet.shipyards.iter().filter_map(|&it| universe.get(it));
    let ships = shipyards.flat_map(|it| &it.stock);
    let models = ships.filter_map(|&it| Some((universe.name(it), Loadout::of(universe, it)?)));
    let travels = |model: &Loadout| {
        model.performance().forward_acceleration() > 0.0
            && model.totals.get(attribute::HYPERDRIVE) > 0.0
    };
    models.filter(|it| travels(&it.1)).min_by_key(|(_, model)| {
        let mut outfits = model.ship.outfits.keys().filter_map(|&it| universe.get(it));
        let is_armed = outfits.any(|it| it.mounting() == Some(WeaponKind::Gun));
        (!is_armed, model.totals.get(attribute::COST) as i64)
    })
}
