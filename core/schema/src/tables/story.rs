//! Conversations, events, phrases, news and messages.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Kind, Symbol};

table! {
    /// Under `conversation`.
    ConversationKey {
        /// Shows a picture.
        Scene ["scene"] (SPRITE).many(),
        /// Names the next step, for a `goto` or `branch`.
        Label ["label"] (Text).many(),
        /// Lets the player pick one of the answers under it.
        Choice ["choice"].many() => AnswerKey,
        /// Asks for the pilot's name.
        Name ["name"].many(),
        /// Goes to the first label or ending if the conditions hold, else to the second or on.
        Branch ["branch"] (; Text, Text).many() => ConditionKey,
        /// Goes to a label.
        Goto ["goto"] (Text).many(),
        /// Makes things happen.
        Action ["action"].many() => DeedKey,
        /// Makes things happen.
        Apply ["apply"].renamed("action").many() => DeedKey,
        /// A paragraph.
        Paragraph [] (Prose).many() => ParagraphKey,
    }
}

table! {
    /// Under `choice`.
    AnswerKey {
        /// Something that the player can say or do.
        Answer [] (Prose).many() => ParagraphKey,
    }
}

table! {
    /// Under a paragraph or an answer.
    ParagraphKey {
        /// Goes to a label afterward.
        Goto ["goto"] (Text),
        /// It is shown only if these conditions hold.
        ToDisplay ["to" "display"].block() => ConditionKey,
        /// An answer can be picked only if these hold.
        ToActivate ["to" "activate"].block() => ConditionKey,
        /// Ends the conversation, as `accept`, `decline`, `defer` and the others do.
        Ending [] (Text),
    }
}

table! {
    /// Under `event`.
    EventKey {
        /// The day on which it happens by itself.
        Date ["date"] (DAY, MONTH, YEAR),
        /// Marks a system as visited.
        Visit ["visit"] (Name(Kind::System)).many(),
        /// Marks a system as not visited.
        Unvisit ["unvisit"] (Name(Kind::System)).many(),
        /// Marks a planet as visited.
        VisitPlanet ["visit planet"] (Name(Kind::Planet)).many(),
        /// Marks a planet as not visited.
        UnvisitPlanet ["unvisit planet"] (Name(Kind::Planet)).many(),
        /// Saved games keep its changes, and not only its name.
        SaveRawChanges ["save raw changes"],
        /// Links two systems, both ways.
        Link ["link"] (Name(Kind::System), Name(Kind::System)).many(),
        /// Cuts the link between two systems, both ways.
        Unlink ["unlink"] (Name(Kind::System), Name(Kind::System)).many(),
        /// Changes a fleet.
        Fleet ["fleet"] (Changes(Kind::Fleet)).many() => FleetKey,
        /// Changes a galaxy.
        Galaxy ["galaxy"] (Changes(Kind::Galaxy)).many() => GalaxyKey,
        /// Changes a government.
        Government ["government"] (Changes(Kind::Government)).many() => GovernmentKey,
        /// Changes a piece of news.
        News ["news"] (Changes(Kind::News)).many() => NewsKey,
        /// Changes a list of outfits for sale.
        Outfitter ["outfitter"] (Changes(Kind::Outfitter)).many() => OutfitterKey,
        /// Changes a planet.
        Planet ["planet"] (Changes(Kind::Planet)).many() => PlanetKey,
        /// Changes a list of ships for sale.
        Shipyard ["shipyard"] (Changes(Kind::Shipyard)).many() => ShipyardKey,
        /// Changes a system.
        System ["system"] (Changes(Kind::System)).many() => SystemKey,
        /// Changes a wormhole.
        Wormhole ["wormhole"] (Changes(Kind::Wormhole)).many() => WormholeKey,
        /// Changes placeholders.
        Substitutions ["substitutions"].block().many() => SubstitutionKey,
        /// Changes a condition.
        Assignment [] (Text).assigns().repeats().many(),
    }
}

table! {
    /// Under `substitutions`.
    SubstitutionKey {
        /// A placeholder in angle brackets and its text, over any conditions for it.
        Substitution [] (Declares(Symbol::Placeholder), Prose).many() => ConditionKey,
    }
}

table! {
    /// Under `phrase`. The parts are joined in order.
    PhraseKey {
        /// One of these texts.
        Word ["word"].block().many() => WordKey,
        /// One of these phrases.
        Phrase ["phrase"].block().many() => SubphraseKey,
        /// Replaces text in what has been put together so far.
        Replace ["replace"].block().many() => ReplacementKey,
    }
}

lists! {
    /// Text, and how often it is picked.
    WordKey (Prose; WEIGHT),
    /// A phrase, and how often it is picked.
    SubphraseKey (Name(Kind::Phrase); WEIGHT),
    /// The text to find, and what takes its place.
    ReplacementKey (Text; Text),
}

table! {
    /// Under `news`.
    NewsKey, after Add | Remove {
        /// Where it can be heard.
        Location ["location"].default("nowhere").many() => FilterKey,
        /// A phrase for who says it.
        Name ["name"].block().many() => PhraseKey,
        /// A phrase for what is said.
        Message ["message"].block().many() => PhraseKey,
        /// Pictures of the speaker, of which one is shown.
        Portrait ["portrait"] (SPRITE).repeats().or_block().list() => SpriteListKey,
        /// It is heard only if these conditions hold.
        ToShow ["to" "show"].block().many() => ConditionKey,
    }
}

table! {
    /// Under `message`.
    MessageKey {
        /// What it says.
        Text ["text"] (Prose),
        /// A phrase for what it says.
        Phrase ["phrase"] (Name(Kind::Phrase)),
        /// How it is shown.
        Category ["category"] (Name(Kind::MessageCategory)).default("normal"),
    }
}

table! {
    /// Under `"message category"`.
    MessageCategoryKey {
        /// Its colour in flight, as red, green and blue.
        MainRgb ["main color"] (CHANNEL, CHANNEL, CHANNEL; CHANNEL).or_next(),
        /// Its colour in flight.
        MainColor ["main color"] (Name(Kind::Color)),
        /// Its colour in the log, as red, green and blue.
        LogRgb ["log color"] (CHANNEL, CHANNEL, CHANNEL; CHANNEL).or_next(),
        /// Its colour in the log.
        LogColor ["log color"] (Name(Kind::Color)),
        /// Which of two equal messages stays on screen.
        MainDuplicates ["main duplicates"] (Word(&["keep new", "keep old", "keep both"]))
            .default("keep new"),
        /// Which of two equal messages stays in the log.
        LogDuplicates ["log duplicates"] (Word(&["keep old", "keep both"])).default("keep old"),
        /// The log lists it among the important ones.
        Important ["important"] (; Flag),
        /// It is not shown in flight.
        LogOnly ["log only"] (; Flag),
    }
}
