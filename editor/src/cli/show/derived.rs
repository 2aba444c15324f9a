//! What the game works out about an object, beyond what is written.

use skywright_schema::Kind;
use skywright_schema::tables::WeaponKey;
use skywright_universe::{FRAMES_PER_SECOND, Loadout, Outfit, Planet, Ship, System, Universe};

use skywright_assist::figures::{self, number};

pub(super) fn remarks(universe: &Universe, kind: Kind, name: &str) -> Vec<String> {
    let remarks = match kind {
        Kind::System => system(universe, name),
        Kind::Planet => planet(universe, name),
        Kind::Ship => ship(universe, name),
        Kind::Outfit => weapon(universe, name),
        _ => None,
    };
    remarks.unwrap_or_default()
}

fn list<T: AsRef<str>>(title: &str, items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    format!(
        "{title}: {}",
        if items.is_empty() {
            "none".into()
        } else {
            items.join(", ")
        }
    )
}

fn system(universe: &Universe, name: &str) -> Option<Vec<String>> {
    let (_, system) = universe.find::<System>(name)?;
    let objects = system.objects.iter().filter_map(|object| {
        let (sprite, refusal) = (&object.sprite.as_ref()?.name, object.refusal?);
        let reason = universe
            .landing_message(sprite)
            .map_or(refusal.to_string(), |it| format!("\"{it}\""));
        Some(format!(
            "no landing on {sprite} at {}: {reason}",
            number(object.distance)
        ))
    });
    let atlas = universe.atlas();
    let neighbors = [
        list("reached by hyperdrive", atlas.links(name)),
        list("reached by jump drive", atlas.neighbors(name)),
    ];
    Some(neighbors.into_iter().chain(objects).collect())
}

fn planet(universe: &Universe, name: &str) -> Option<Vec<String>> {
    let (id, planet) = universe.find::<Planet>(name)?;
    let homes = universe.homes(id);
    let owner = planet
        .government
        .or_else(|| universe.get(*homes.first()?)?.government);
    Some(vec![
        list("in", homes.iter().map(|&it| universe.name(it))),
        list("owned by", owner.map(|it| universe.name(it))),
        list("all attributes", &planet.attributes),
    ])
}

fn ship(universe: &Universe, name: &str) -> Option<Vec<String>> {
    let loadout = Loadout::of(universe, universe.find::<Ship>(name)?.0)?;
    let ship = &loadout.ship;
    let outfits = ship
        .outfits
        .iter()
        .map(|(&id, count)| format!("{count} {}", universe.name(id)));
    let weapons = ship
        .hardpoints
        .iter()
        .map(|it| it.outfit.map_or("empty", |id| universe.name(id)));
    let movement = figures::movement(&loadout.performance())
        .into_iter()
        .map(|(name, value)| format!("{}: {value}", name.to_lowercase()));
    let totals = loadout
        .totals
        .iter()
        .filter(|it| it.1 != 0.0)
        .map(|(name, value)| format!("total {name}: {}", value as f32));
    Some(
        [list("installed", outfits), list("hardpoints", weapons)]
            .into_iter()
            .chain(movement)
            .chain(totals)
            .collect(),
    )
}

fn weapon(universe: &Universe, name: &str) -> Option<Vec<String>> {
    let weapon = universe.find::<Outfit>(name)?.1.weapon.as_deref()?;
    let rate = FRAMES_PER_SECOND / weapon.get(WeaponKey::Reload);
    let damage = |key| number(weapon.damage(key, universe) * rate);
    Some(vec![
        format!("range: {}", number(weapon.range(universe))),
        format!("shots a second: {}", number(rate)),
        format!(
            "shield damage a second, with submunitions: {}",
            damage(WeaponKey::ShieldDamage)
        ),
        format!(
            "hull damage a second, with submunitions: {}",
            damage(WeaponKey::HullDamage)
        ),
    ])
}
