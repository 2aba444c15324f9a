//! Missions, their ships and their actions.

use super::*;
use crate::Argument::*;
use crate::Kind;
use crate::spec::table;

table! {
    /// Under `mission`.
    MissionKey {
        /// A state of its entry in the list of missions, and the colour for it.
        Color ["color"] (Text, NameAfterNumbers(Kind::Color)),
        /// Where it is offered.
        Source ["source"] (Name(Kind::Planet)) => FilterKey,
        /// Where it ends.
        Destination ["destination"] (Name(Kind::Planet)) => FilterKey,
        /// Other places where it may end.
        CompleteAt ["complete" "at"] => FilterKey,
        /// A planet to land on along the way.
        Stopover ["stopover"] (Name(Kind::Planet)) => FilterKey,
        /// A system to pass through.
        Waypoint ["waypoint"] (Name(Kind::System)) => FilterKey,
        /// A system to point out on the map.
        Mark ["mark"] (Name(Kind::System)),
        /// Where it grants leave to land.
        Clearance ["clearance"] (Text) => FilterKey,
        /// Ships that take part.
        Npc ["npc"] => NpcKey,
        /// Frames that must pass.
        Timer ["timer"] (Number, Number) => TimerKey,
        /// What happens on entering a system.
        OnEnter ["on" "enter"] (Name(Kind::System)) => ActionKey,
        /// What happens on landing.
        OnLand ["on" "land"] (Name(Kind::Planet)) => ActionKey,
        /// What happens at some other point in the mission.
        On ["on"] (Text) => ActionKey,
    }
}

table! {
    /// Under a mission's `npc`.
    NpcKey {
        /// Who owns the ships.
        Government ["government"] (Name(Kind::Government)),
        /// They start in the system where the mission ends.
        AtDestination ["system" "destination"],
        /// Where they start.
        System ["system"] (Name(Kind::System)) => FilterKey,
        /// The planet that they take off from.
        Planet ["planet"] (Name(Kind::Planet)),
        /// One ship, and its name.
        Ship ["ship"] (NameOrInline(Kind::Ship), Text) => ShipKey,
        /// A fleet, and how many times over.
        Fleet ["fleet"] (NameAfterNumbers(Kind::Fleet), Number) => FleetKey,
        /// What they carry.
        CargoSettings ["cargo settings"] => CargoKey,
        /// A phrase to show once their objective is met.
        DialogPhrase ["dialog" "phrase"] (Name(Kind::Phrase)),
        /// Text to show once their objective is met.
        Dialog ["dialog"] (Text) => DialogKey,
        /// A conversation to hold once their objective is met.
        Conversation ["conversation"] (NameOrInline(Kind::Conversation)) => ConversationKey,
        /// What happens when something is done to them.
        On ["on"] (Text) => ActionKey,
    }
}

table! {
    /// Under a mission's `timer`.
    TimerKey {
        /// When the timer runs.
        ActivationRequirements ["activation requirements"] => TimerRequirementKey,
        /// What happens when it stops or runs out.
        On ["on"] (Text) => ActionKey,
    }
}

table! {
    /// Under a timer's `"activation requirements"`.
    TimerRequirementKey {
        /// Where the pilot must be.
        System ["system"] (Name(Kind::System)) => FilterKey,
    }
}

table! {
    /// Under `on` in a mission, and `action` in a conversation.
    ActionKey {
        /// The systems in which this happens.
        System ["system"] => FilterKey,
        /// The planets on which this happens.
        Planet ["planet"] => FilterKey,
        /// Shows a phrase.
        DialogPhrase ["dialog" "phrase"] (Name(Kind::Phrase)),
        /// Shows text.
        Dialog ["dialog"] (Text) => DialogKey,
        /// Holds a conversation.
        Conversation ["conversation"] (NameOrInline(Kind::Conversation)) => ConversationKey,
        /// Gives outfits or, with a negative count, takes them.
        Outfit ["outfit"] (Name(Kind::Outfit), Number),
        /// Gives outfits.
        GiveOutfit ["give" "outfit"] (Name(Kind::Outfit), Number),
        /// Takes outfits.
        TakeOutfit ["take" "outfit"] (Name(Kind::Outfit), Number),
        /// Happens only if the pilot has the outfit.
        Require ["require"] (Name(Kind::Outfit), Number),
        /// Gives a ship, with a name.
        GiveShip ["give" "ship"] (Name(Kind::Ship), Text),
        /// Takes a ship.
        TakeShip ["take" "ship"] (Name(Kind::Ship), Text),
        /// Pays a sum, and more for each jump and ton.
        Payment ["payment"] (Number, Number),
        /// Makes an event happen after so many days.
        Event ["event"] (Name(Kind::Event), Number, Number),
        /// Fails this mission, or the one named.
        Fail ["fail"] (Name(Kind::Mission)),
        /// Points out a system on the map.
        Mark ["mark"] (Name(Kind::System), Name(Kind::Mission)),
        /// Stops pointing out a system.
        Unmark ["unmark"] (Name(Kind::System), Name(Kind::Mission)),
        /// Adds a line to the message log.
        Message ["message"] (NameOrInline(Kind::Message)) => MessageKey,
    }
}

table! {
    /// Under `dialog`.
    DialogKey {
        /// A phrase in place of a paragraph.
        Phrase ["phrase"] (NameOrInline(Kind::Phrase)) => PhraseKey,
    }
}
