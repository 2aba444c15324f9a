//! What the conditions that the game works out stand for.

/// By the whole name or, with its colon, by the prefix.
#[rustfmt::skip]
const MEANINGS: &[(&str, &str)] = &[
    ("armament deterrence", "How much the fleet's weapons put off raiders."),
    ("cargo attractiveness", "How much the fleet's holds tempt raiders."),
    ("cargo space", "The tons that the fleet can carry."),
    ("cargo space free", "The tons more that the fleet can carry."),
    ("combat rating", "Grows with each ship that the pilot disables."),
    ("credit score", "The bank's opinion of the pilot."),
    ("credits", "The pilot's money."),
    ("day", "The day of the month."),
    ("days since epoch", "The date, as one number."),
    ("days since start", "The days since the pilot began."),
    ("days since year start", "The days of this year that have gone."),
    ("days until year end", "The days of this year that are left."),
    ("enemy:", "1 if this government is hostile to the pilot."),
    ("first name:", "1 if this is the pilot's first name."),
    ("flagship attribute:", "This attribute of the flagship, in thousandths; `cost` is in credits."),
    ("flagship base attribute:", "This attribute of the flagship's bare hull, in thousandths; `cost` is in credits."),
    ("flagship bunks", "The flagship's bunks."),
    ("flagship crew", "The crew on the flagship."),
    ("flagship disabled", "1 if the flagship is disabled."),
    ("flagship landed", "1 if the flagship is on a planet."),
    ("flagship model:", "1 if the flagship is of this model."),
    ("flagship planet attribute:", "1 if the flagship is on a planet with this attribute."),
    ("flagship planet:", "1 if the flagship is on this planet."),
    ("flagship required crew", "The crew that the flagship needs."),
    ("flagship system:", "1 if the flagship is in this system."),
    ("hyperjumps to planet:", "The jumps from here to this planet by hyperdrive, or -1 with no route."),
    ("hyperjumps to system:", "The jumps from here to this system by hyperdrive, or -1 with no route."),
    ("installed plugin:", "1 if a plugin of this name is loaded."),
    ("last name:", "1 if this is the pilot's last name."),
    ("license:", "1 if the pilot holds this licence."),
    ("month", "The month, from 1 to 12."),
    ("name:", "1 if this is the pilot's whole name."),
    ("net worth", "The pilot's money and belongings, less debts."),
    ("outfit:", "How many of this outfit the pilot has at hand."),
    ("passenger space", "The passengers that the fleet can carry."),
    ("passenger space free", "The passengers more that the fleet can carry."),
    ("person destroyed:", "1 if this person is dead."),
    ("pirate attraction", "`cargo attractiveness` less `armament deterrence`."),
    ("previous planet:", "1 if the pilot last left this planet."),
    ("previous system:", "1 if the pilot last left this system."),
    ("random", "A number from 0 to 99, which is new each time that it is read."),
    ("reputation:", "What this government thinks of the pilot. Below 0, it is hostile."),
    ("roll:", "A number from 0 to one less than this number or condition, new each time."),
    ("salary:", "The credits a day that the pilot gets under this name."),
    ("ships (all):", "The pilot's ships of this category, wherever they are."),
    ("ships:", "The pilot's ships of this category that are here, and neither parked nor disabled."),
    ("total ships", "The pilot's ships that are here, and neither parked nor disabled."),
    ("total ships (all)", "The pilot's ships, wherever they are."),
    ("tribute:", "The credits a day that this planet pays the pilot."),
    ("visited planet:", "1 if the pilot has been on this planet."),
    ("visited system:", "1 if the pilot has been in this system."),
    ("weekday:", "1 if it is this day of the week, written in small letters."),
    ("year", "The year."),
];

pub(super) fn meaning(condition: &str) -> Option<&'static str> {
    let key = condition.split_inclusive(':').next()?;
    MEANINGS.iter().find(|it| it.0 == key).map(|it| it.1)
}

#[cfg(test)]
mod tests {
    use skywright_schema::condition::built_in;

    use super::*;

    #[test]
    fn each_meaning_is_found_for_a_condition_that_the_game_has() {
        for &(key, text) in MEANINGS {
            let name = key.replace(':', ": x");
            assert_eq!(
                (built_in(&name).is_some(), meaning(&name)),
                (true, Some(text)),
                "{name}"
            );
        }
    }
}
