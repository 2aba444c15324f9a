//! What missions and conversations can make happen.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Argument, Kind};

/// A conversation's `action` can do all that a trigger can, but for the keys given here.
macro_rules! actions {
    (#[doc = $doc:literal] $name:ident { $($more:tt)* }) => {
        table! {
            #[doc = $doc]
            $name {
                $($more)*
                /// Gives so many of an outfit, or takes them if the number is negative.
                Outfit ["outfit"] (Name(Kind::Outfit); NUMBER).default("1").many(),
                /// Gives a ship, and its name.
                GiveShip ["give" "ship"] (Name(Kind::Ship); Prose).many() => GiftKey,
                /// Takes a ship, and its name.
                TakeShip ["take" "ship"] (Name(Kind::Ship); Prose).many() => GiftKey,
                /// Pays a sum, and another for each jump and each ton or tenth of a passenger.
                Payment ["payment"] (; CREDITS, CREDITS).default("0 150").many(),
                /// Fines the pilot.
                Fine ["fine"] (Argument::at_least("credits", 1.0)).many(),
                /// Puts the pilot in debt.
                Debt ["debt"] (Argument::at_least("credits", 0.0)).many() => DebtKey,
                /// Makes an event happen after a wait, or after one between two.
                Event ["event"] (Name(Kind::Event); DAYS, DAYS).default("1").many(),
                /// Fails that mission or, with no name, this one.
                Fail ["fail"] (; Name(Kind::Mission)).many(),
                /// Points out a system, for this mission or another.
                Mark ["mark"] (Name(Kind::System); Name(Kind::Mission)).many(),
                /// Stops pointing it out.
                Unmark ["unmark"] (Name(Kind::System); Name(Kind::Mission)).many(),
                /// Puts a picture in the logbook.
                LogScene ["log" "scene"] (SPRITE).many() => LogKey,
                /// Writes in the logbook: text, or a category, a heading and text.
                Log ["log"] (Prose).repeats().or_block().many() => LogKey,
                /// Takes a category out of the logbook, or one heading.
                RemoveLog ["remove" "log"] (Text; Text).many(),
                /// Goes back to the music of the place.
                AmbientMusic ["music" "<ambient>"],
                /// Plays a track.
                Music ["music"] (MUSIC),
                /// Stops the music.
                Mute ["mute"],
                /// Sends a defined message.
                Message ["message"] (Name(Kind::Message)).many().or_next(),
                /// Sends a message that is written out.
                OwnMessage ["message"].block().many() => MessageKey,
                /// Changes a condition.
                Assignment [] (Text).assigns().repeats().many(),
            }
        }
    };
}

actions! {
    /// Under a trigger, such as `on offer`.
    ActionKey {
        /// Shows a phrase.
        DialogPhrase ["dialog" "phrase"] (Name(Kind::Phrase)).many() => DialogKey,
        /// Shows text.
        Dialog ["dialog"] (Prose).or_block().many() => DialogKey,
        /// Holds a conversation that is written out.
        OwnConversation ["conversation"] (; Text).block().or_next() => ConversationKey,
        /// Holds a defined conversation.
        Conversation ["conversation"] (Name(Kind::Conversation)),
        /// It happens only if the pilot has so many of an outfit or, with 0, none.
        Require ["require"] (Name(Kind::Outfit); COUNT).default("1").many(),
        /// It happens only in these systems.
        System ["system"].block().many() => FilterKey,
        /// It happens only on these planets.
        Planet ["planet"].block().many() => FilterKey,
        /// It happens even once the mission has failed.
        CanTriggerAfterFailure ["can trigger after failure"],
        /// It has happened, in a saved game.
        Triggered ["triggered"],
    }
}

actions! {
    /// Under a conversation's `action`.
    DeedKey {}
}

table! {
    /// Under `dialog`.
    DialogKey {
        /// A paragraph from a defined phrase.
        Phrase ["phrase"] (Name(Kind::Phrase)).many().or_next() => DisplayKey,
        /// A paragraph from a phrase that is written out.
        OwnPhrase ["phrase"].block().many() => PhraseKey,
        /// A paragraph.
        Paragraph [] (Prose).many() => DisplayKey,
    }
}

table! {
    /// Under `log`.
    LogKey {
        /// A picture.
        Scene ["scene"] (SPRITE).many(),
        /// One or more paragraphs.
        Paragraph [] (Prose).repeats().many(),
    }
}

table! {
    /// Under `give ship` and `take ship`.
    GiftKey {
        /// A name by which a later action can take back this very ship.
        Id ["id"] (Text),
        /// How many.
        Count ["count"] (WEIGHT).default("1"),
        /// A ship is taken even if it is parked, disabled or elsewhere.
        Unconstrained ["unconstrained"],
        /// The outfits of its model are taken with it.
        WithOutfits ["with outfits"],
        /// It must still have them.
        RequireOutfits ["require outfits"],
    }
}

table! {
    /// Under `debt`.
    DebtKey {
        /// The time to pay it off in.
        Term ["term"] (DAYS).default("365"),
        /// The interest for a day.
        Interest ["interest"] (FRACTION).default("by the credit score"),
    }
}
