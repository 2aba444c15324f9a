//! Conversations, events, phrases, news, messages and starts.

use super::*;
use crate::Argument::*;
use crate::Kind;
use crate::spec::table;

table! {
    /// Under `conversation`.
    ConversationKey {
        /// Shows a picture.
        Scene ["scene"] (Sprite),
        /// Names this point, for `goto` and `branch`.
        Label ["label"] (Text),
        /// Lets the player pick one of the lines under it.
        Choice ["choice"],
        /// Asks for the pilot's name.
        Name ["name"],
        /// Where to go if the conditions under it hold, and where if not.
        Branch ["branch"] (Text, Text),
        /// Goes on at a label.
        Goto ["goto"] (Text),
        /// Changes conditions, credits, outfits and the like.
        Action ["action"] => ActionKey,
        /// The old spelling of `action`.
        Apply ["apply"] => ActionKey,
        /// A paragraph of text.
        Paragraph [],
    }
}

table! {
    /// Under a paragraph or an option of a conversation.
    ParagraphKey {
        /// Goes on at a label.
        Goto ["goto"] (Text),
        /// The conditions under which it is shown.
        ToDisplay ["to" "display"],
        /// The conditions under which the option can be picked.
        ToActivate ["to" "activate"],
        /// Ends the conversation, as `accept` or `decline` does.
        Ending [] (Text),
    }
}

table! {
    /// Under `event`.
    EventKey {
        /// The day, month and year on which it happens by itself.
        Date ["date"] (Number, Number, Number),
        /// Marks a system as visited.
        Visit ["visit"] (Name(Kind::System)),
        /// Marks a system as not visited.
        Unvisit ["unvisit"] (Name(Kind::System)),
        /// Marks a planet as visited.
        VisitPlanet ["visit planet"] (Name(Kind::Planet)),
        /// Marks a planet as not visited.
        UnvisitPlanet ["unvisit planet"] (Name(Kind::Planet)),
        /// Links two systems both ways.
        Link ["link"] (Name(Kind::System), Name(Kind::System)),
        /// Cuts the link between two systems.
        Unlink ["unlink"] (Name(Kind::System), Name(Kind::System)),
        /// Changes a fleet.
        Fleet ["fleet"] (Changes(Kind::Fleet)) => FleetKey,
        /// Changes a picture behind the map.
        Galaxy ["galaxy"] (Changes(Kind::Galaxy)) => GalaxyKey,
        /// Changes a government.
        Government ["government"] (Changes(Kind::Government)) => GovernmentKey,
        /// Changes a piece of news.
        News ["news"] (Changes(Kind::News)) => NewsKey,
        /// Changes a list of outfits for sale.
        Outfitter ["outfitter"] (Changes(Kind::Outfitter)) => OutfitterKey,
        /// Changes a planet.
        Planet ["planet"] (Changes(Kind::Planet)) => PlanetKey,
        /// Changes a list of ships for sale.
        Shipyard ["shipyard"] (Changes(Kind::Shipyard)) => ShipyardKey,
        /// Changes a system.
        System ["system"] (Changes(Kind::System)) => SystemKey,
        /// Changes a wormhole.
        Wormhole ["wormhole"] (Changes(Kind::Wormhole)) => WormholeKey,
    }
}

table! {
    /// Under `phrase`.
    PhraseKey {
        /// Goes on with one of the phrases under it.
        Phrase ["phrase"] => SubphraseKey,
    }
}

table! {
    /// Under a `phrase` within a phrase.
    SubphraseKey {
        /// A phrase, and its weight.
        Phrase [] (Name(Kind::Phrase), Number),
    }
}

table! {
    /// Under `news`.
    NewsKey, after Add | Remove {
        /// Where it is heard.
        Location ["location"] => FilterKey,
        /// Who says it.
        Name ["name"] => PhraseKey,
        /// What they say.
        Message ["message"] => PhraseKey,
        /// How they may look.
        Portrait ["portrait"] (Sprites) => SpriteListKey,
    }
}

table! {
    /// Under `message`.
    MessageKey {
        /// The phrase that gives its text.
        Phrase ["phrase"] (Name(Kind::Phrase)),
        /// How it is shown.
        Category ["category"] (Name(Kind::MessageCategory)),
    }
}

table! {
    /// Under `"message category"`.
    MessageCategoryKey {
        /// Its colour in flight.
        MainColor ["main color"] (NameAfterNumbers(Kind::Color)),
        /// Its colour in the log.
        LogColor ["log color"] (NameAfterNumbers(Kind::Color)),
    }
}

table! {
    /// Under `start`.
    StartKey, after Add | Remove {
        /// Its picture in the list of starts.
        Thumbnail ["thumbnail"] (Sprite),
        /// The system in which the pilot begins.
        System ["system"] (Name(Kind::System)),
        /// The planet on which the pilot begins.
        Planet ["planet"] (Name(Kind::Planet)),
        /// The opening conversation.
        Conversation ["conversation"] (NameOrInline(Kind::Conversation)) => ConversationKey,
        /// A ship that the pilot begins with.
        Ship ["ship"] (NameOrInline(Kind::Ship), Text) => ShipKey,
    }
}
