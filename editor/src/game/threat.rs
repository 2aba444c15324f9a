//! Who is after the pilot, for the radar and the siren.

use skywright_campaign::Pilot;
use skywright_playtest::{Allegiance, Contact, Space};

pub(super) fn is_attacking(ship: Contact<'_>, space: &Space, pilot: &Pilot) -> bool {
    let victim = ship.target_ship().and_then(|it| space.contact(it));
    victim.is_some_and(|it| it.body.allegiance == Allegiance::Own)
        && !ship.is_disabled()
        && ship.is_hostile(pilot)
}

pub(super) fn is_under_attack(space: &Space, pilot: &Pilot) -> bool {
    space
        .others()
        .any(|it| it.is_targetable() && is_attacking(it, space, pilot))
}
