//! What may stand at the left margin of a file.

use super::*;
use crate::Kind;
use crate::argument::shared::*;
use crate::spec::table;

table! {
    /// A line that is not indented under another.
    RootKey {
        /// The shelves of a shipyard.
        ShipCategories ["category" "ship"] => ShipCategoryKey,
        /// The shelves of an outfitter.
        OutfitCategories ["category" "outfit"] => OutfitCategoryKey,
        /// The categories of ship that bays can hold.
        BayTypes ["category" "bay type"] => BayTypeKey,
        /// The groups that a shelf is sorted into.
        Series ["category" "series"] => SeriesKey,
        /// A named colour: red, green, blue and opacity.
        Color ["color"] (Defines(Kind::Color), CHANNEL, CHANNEL, CHANNEL; CHANNEL).default("1"),
        /// A conversation that missions and starts can share.
        Conversation ["conversation"] (Defines(Kind::Conversation)).block() => ConversationKey,
        /// Stops missions from ever being offered.
        DisableMissions ["disable" "mission"] (Name(Kind::Mission)).repeats().or_block()
            => MissionListKey,
        /// Stops events from ever happening.
        DisableEvents ["disable" "event"] (Name(Kind::Event)).repeats().or_block() => EventListKey,
        /// Stops persons from ever appearing.
        DisablePersons ["disable" "person"] (Name(Kind::Person)).repeats().or_block()
            => PersonListKey,
        /// A short-lived animation, such as an explosion.
        Effect ["effect"] (Defines(Kind::Effect)).merges() => EffectKey,
        /// Changes to the universe that happen during play.
        Event ["event"] (Defines(Kind::Event)).merges() => EventKey,
        /// A group of ships that appear together.
        Fleet ["fleet"] (Defines(Kind::Fleet)).merges() => FleetKey,
        /// A pattern for ships to fly in.
        Formation ["formation"] (Defines(Kind::Formation)).once() => FormationKey,
        /// A picture behind the map.
        Galaxy ["galaxy"] (Defines(Kind::Galaxy)).merges() => GalaxyKey,
        /// Changes the default rules of play.
        Gamerules ["gamerules"].block().renamed("\"gamerules preset\" Default") => GameruleKey,
        /// A set of rules that a new pilot can choose.
        GamerulesPreset ["gamerules preset"] (Defines(Kind::GamerulesPreset)).block().merges()
            => GameruleKey,
        /// A faction that owns ships, planets and systems.
        Government ["government"] (Defines(Kind::Government)).merges() => GovernmentKey,
        /// Weather in space.
        Hazard ["hazard"] (Defines(Kind::Hazard)).merges() => HazardKey,
        /// A help message, a paragraph to a line.
        Help ["help"] (Defines(Kind::Help)) => TextListKey,
        /// The layout of one of the game's screens, and the corner that it is measured from.
        Interface ["interface"] (Defines(Kind::Interface); ALIGNMENT).repeats() => InterfaceKey,
        /// Why one cannot land on objects with the sprites listed under it.
        LandingMessage ["landing message"] (Defines(Kind::LandingMessage)).merges() => TextListKey,
        /// A line for the message log.
        Message ["message"] (Defines(Kind::Message)).merges() => MessageKey,
        /// How a kind of message is shown.
        MessageCategory ["message category"] (Defines(Kind::MessageCategory)).merges()
            => MessageCategoryKey,
        /// An asteroid that can be broken for its contents.
        Minable ["minable"] (Defines(Kind::Minable)).merges() => MinableKey,
        /// A job, or a step in a story.
        Mission ["mission"] (Defines(Kind::Mission)).once() => MissionKey,
        /// Something to overhear in a spaceport.
        News ["news"] (Defines(Kind::News)).merges() => NewsKey,
        /// Something to install in a ship.
        Outfit ["outfit"] (Defines(Kind::Outfit)).merges() => OutfitKey,
        /// A list of outfits for sale.
        Outfitter ["outfitter"] (Defines(Kind::Outfitter)).merges() => OutfitterKey,
        /// Resets the object of the next root line before that line is read.
        Overwrite ["overwrite"],
        /// A unique ship that turns up at random.
        Person ["person"] (Defines(Kind::Person)).merges() => PersonKey,
        /// Text that is put together at random. Each definition is one more alternative.
        Phrase ["phrase"] (Defines(Kind::Phrase)).block().many() => PhraseKey,
        /// A place to land.
        Planet ["planet"] (Defines(Kind::Planet)).merges() => PlanetKey,
        /// The names of the steps on a scale, such as combat ratings.
        Rating ["rating"] (Defines(Kind::Rating)) => TextListKey,
        /// A variant: a ship that takes from its base all that it does not say itself.
        Variant ["ship"] (Name(Kind::Ship), Defines(Kind::Ship)).merges().or_next() => ShipKey,
        /// A model of ship.
        Ship ["ship"] (Defines(Kind::Ship)).merges() => ShipKey,
        /// A list of ships for sale.
        Shipyard ["shipyard"] (Defines(Kind::Shipyard)).merges() => ShipyardKey,
        /// The light and wind of the stars that have this sprite.
        Star ["star"] (Defines(Kind::Star)).merges() => StarKey,
        /// A way to begin a new game. One with a name can be changed by other plugins.
        Start ["start"] (; Defines(Kind::Start)).block().merges() => StartKey,
        /// Placeholders for use in any text.
        Substitutions ["substitutions"].block() => SubstitutionKey,
        /// A recolouring of sprites.
        Swizzle ["swizzle"] (Defines(Kind::Swizzle)).merges() => SwizzleKey,
        /// A star system.
        System ["system"] (Defines(Kind::System)).merges() => SystemKey,
        /// A script that plays the game and checks the outcome.
        Test ["test"] (Defines(Kind::Test)).once() => TestKey,
        /// A saved game or missions for a test to use.
        TestData ["test-data"] (Defines(Kind::TestData)) => TestDataKey,
        /// A tooltip, a paragraph to a line.
        Tip ["tip"] (Defines(Kind::Tip)) => TextListKey,
        /// Commodities and their prices.
        Trade ["trade"] => TradeKey,
        /// Where a planet that is a wormhole leads.
        Wormhole ["wormhole"] (Defines(Kind::Wormhole)).merges() => WormholeKey,
    }
}

table! {
    /// The left margin of a plugin's `plugin.txt`.
    ManifestKey {
        /// The name that players and other plugins know it by.
        Name ["name"] (Text).default("the name of its folder"),
        /// A paragraph about it.
        About ["about"] (Text).many(),
        /// Its version.
        Version ["version"] (Text),
        /// Who made it.
        Authors ["authors"].many() => TextListKey,
        /// Words to find it by.
        Tags ["tags"].many() => TextListKey,
        /// What it needs, and what it cannot stand.
        Dependencies ["dependencies"].merges() => DependencyKey,
    }
}

table! {
    /// Under `dependencies`.
    DependencyKey {
        /// The version of the game that it was made for.
        GameVersion ["game version"] (Text),
        /// Plugins that it does not work without.
        Requires ["requires"].many() => TextListKey,
        /// Plugins that it makes use of if they are there.
        Optional ["optional"].many() => TextListKey,
        /// Plugins that it does not work with.
        Conflicts ["conflicts"].many() => TextListKey,
    }
}
