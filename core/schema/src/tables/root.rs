//! What may stand at the left margin of a file.

use super::*;
use crate::Argument::*;
use crate::Kind;
use crate::spec::table;

table! {
    /// A line that is not indented under another.
    RootKey {
        /// Lists the categories of ships, outfits, bays or series.
        Category ["category"] (Text),
        /// A named colour: red, green, blue and alpha, from 0 to 1.
        Color ["color"] (Defines(Kind::Color), Number, Number, Number, Number),
        /// A conversation that missions and starts can share.
        Conversation ["conversation"] (Defines(Kind::Conversation)) => ConversationKey,
        /// Stops missions from ever being offered.
        DisableMissions ["disable" "mission"] (Names(Kind::Mission)) => MissionListKey,
        /// Stops events from ever happening.
        DisableEvents ["disable" "event"] (Names(Kind::Event)) => EventListKey,
        /// Stops persons from ever appearing.
        DisablePersons ["disable" "person"] (Names(Kind::Person)) => PersonListKey,
        /// Does nothing for any other kind of object.
        Disable ["disable"],
        /// A short-lived animation, such as an explosion.
        Effect ["effect"] (Defines(Kind::Effect)) => EffectKey,
        /// Changes to the universe that happen during play.
        Event ["event"] (Defines(Kind::Event)) => EventKey,
        /// A group of ships that appear together.
        Fleet ["fleet"] (Defines(Kind::Fleet)) => FleetKey,
        /// A pattern for ships to fly in.
        Formation ["formation"] (Defines(Kind::Formation)),
        /// A picture behind the map.
        Galaxy ["galaxy"] (Defines(Kind::Galaxy)) => GalaxyKey,
        /// Changes the default rules of play.
        Gamerules ["gamerules"],
        /// A set of rules that a new pilot can choose.
        GamerulesPreset ["gamerules preset"] (Text),
        /// A faction that owns ships, planets and systems.
        Government ["government"] (Defines(Kind::Government)) => GovernmentKey,
        /// Weather in space.
        Hazard ["hazard"] (Defines(Kind::Hazard)) => HazardKey,
        /// A help message.
        Help ["help"] (Text),
        /// The layout of one of the game's screens.
        Interface ["interface"] (Defines(Kind::Interface)) => InterfaceKey,
        /// Why one cannot land on objects with certain sprites.
        LandingMessage ["landing message"] (Text),
        /// A line for the message log.
        Message ["message"] (Defines(Kind::Message)) => MessageKey,
        /// How a kind of message is shown.
        MessageCategory ["message category"] (Defines(Kind::MessageCategory)) => MessageCategoryKey,
        /// An asteroid that can be broken for its contents.
        Minable ["minable"] (Defines(Kind::Minable)) => MinableKey,
        /// A job, or a step in a story.
        Mission ["mission"] (Defines(Kind::Mission)) => MissionKey,
        /// Something to overhear in a spaceport.
        News ["news"] (Defines(Kind::News)) => NewsKey,
        /// Something to install in a ship.
        Outfit ["outfit"] (Defines(Kind::Outfit)) => OutfitKey,
        /// A list of outfits for sale.
        Outfitter ["outfitter"] (Defines(Kind::Outfitter)) => OutfitterKey,
        /// Resets the object of the next root line before that line is read.
        Overwrite ["overwrite"],
        /// A unique ship that turns up at random.
        Person ["person"] (Defines(Kind::Person)) => PersonKey,
        /// Text that is put together at random.
        Phrase ["phrase"] (Defines(Kind::Phrase)) => PhraseKey,
        /// A place to land.
        Planet ["planet"] (Defines(Kind::Planet)) => PlanetKey,
        /// The names of the steps on a scale, such as combat ratings.
        Rating ["rating"] (Text),
        /// A model of ship or, with a second name, a variant of one.
        Ship ["ship"] (Defines(Kind::Ship), Defines(Kind::Ship)) => ShipKey,
        /// A list of ships for sale.
        Shipyard ["shipyard"] (Defines(Kind::Shipyard)) => ShipyardKey,
        /// The light and wind of stars with a certain sprite.
        Star ["star"] (Text),
        /// A way to begin a new game.
        Start ["start"] (Defines(Kind::Start)) => StartKey,
        /// Placeholders for use in any text.
        Substitutions ["substitutions"],
        /// A recolouring of sprites.
        Swizzle ["swizzle"] (Defines(Kind::Swizzle)),
        /// A star system.
        System ["system"] (Defines(Kind::System)) => SystemKey,
        /// A script that plays the game and checks the outcome.
        Test ["test"] (Defines(Kind::Test)) => TestKey,
        /// A saved game or missions for a test to use.
        TestData ["test-data"] (Defines(Kind::TestData)),
        /// A tooltip.
        Tip ["tip"] (Text),
        /// Commodities and their prices.
        Trade ["trade"],
        /// Where a planet that is a wormhole leads.
        Wormhole ["wormhole"] (Defines(Kind::Wormhole)) => WormholeKey,
    }
}

table! {
    /// Under `interface`.
    InterfaceKey {
        /// A fixed picture.
        Sprite ["sprite"] (Sprite) => InterfaceElementKey,
        /// Any other element.
        Element [] => InterfaceElementKey,
    }
}

table! {
    /// Under an element of an `interface`.
    InterfaceElementKey {
        /// The element's colour.
        Color ["color"] (Name(Kind::Color)),
    }
}

table! {
    /// Under `test`.
    TestKey {
        /// The steps to play.
        Sequence ["sequence"] => TestStepKey,
    }
}

table! {
    /// Under a test's `sequence`.
    TestStepKey {
        /// Runs another test, then goes on.
        Call ["call"] (Name(Kind::Test)),
        /// Brings in a saved game or missions.
        Inject ["inject"] (Name(Kind::TestData)),
    }
}
