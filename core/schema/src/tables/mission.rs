//! Missions, their ships and their timers.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Argument, Kind};

const LISTING: Argument = Word(&["unavailable", "unselected", "selected"]);

table! {
    /// Under `mission`.
    MissionKey {
        /// The name that players see.
        Name ["name"] (Prose).default("its own"),
        /// What the list of missions says of it.
        Description ["description"] (Prose),
        /// What the pilot is told when there is no room for it.
        Blocked ["blocked"] (Prose),
        /// Its identity in a saved game.
        Uuid ["uuid"] (Text),
        /// The last day to finish it on.
        DeadlineDate ["deadline"] (DAY, MONTH, YEAR).or_next(),
        /// The time to finish it in, and more for each jump.
        Deadline ["deadline"] (; DAYS, DAYS).default("0 2").many(),
        /// How jumps are counted for its deadline and its pay.
        DistanceCalculationSettings ["distance calculation settings"].block() => RouteKey,
        /// What it carries and how much; then the most, or the terms of a random draw.
        Cargo ["cargo"] (Prose, TONS; TONS, FRACTION) => OldCargoKey,
        /// How many it carries; then the most, or the terms of a random draw.
        Passengers ["passengers"] (COUNT; COUNT, FRACTION),
        /// The fine for being caught with its load, and what is then said.
        Illegal ["illegal"] (CREDITS; Prose),
        /// Being caught with its load fails it.
        Stealth ["stealth"],
        /// The pay to show in place of the real one.
        ApparentPayment ["apparent payment"] (CREDITS),
        /// It is not in the list of missions.
        Invisible ["invisible"],
        /// While it is on offer, missions without this mark are not.
        Priority ["priority"],
        /// It does not keep minor missions from being offered.
        NonBlocking ["non-blocking"],
        /// It is offered only if nothing else is.
        Minor ["minor"],
        /// Higher numbers are offered first.
        OfferPrecedence ["offer precedence"] (NUMBER).default("0"),
        /// Accepting it writes the autosave.
        Autosave ["autosave"],
        /// It is listed on the job board.
        Job ["job"],
        /// It is offered on landing.
        Landing ["landing"],
        /// It is offered on repairing a ship.
        Assisting ["assisting"],
        /// It is offered on boarding a ship.
        Boarding ["boarding"] => BoardingKey,
        /// It is offered on entering the shipyard.
        Shipyard ["shipyard"],
        /// It is offered on entering the outfitter.
        Outfitter ["outfitter"],
        /// It is offered on opening the job board.
        JobBoard ["job board"],
        /// It is offered once the pilot is flying in a system.
        Entering ["entering"],
        /// It is offered in the middle of a jump or a take-off.
        Transition ["transition"],
        /// How many times it can be offered; with no number, any.
        Repeat ["repeat"] (; COUNT).default("1"),
        /// Lets the pilot land at its stops, with what they say when hailed, and where else.
        Clearance ["clearance"] (; Prose) => FilterKey,
        /// Filters may pick planets that the pilot cannot land on.
        IgnoreClearance ["ignore" "clearance"],
        /// Its clearance does not open the planet's services.
        Infiltrating ["infiltrating"],
        /// It has failed, in a saved game.
        Failed ["failed"],
        /// It is offered only if these conditions hold.
        ToOffer ["to" "offer"].block().many() => ConditionKey,
        /// It can be accepted only if these hold.
        ToAccept ["to" "accept"].block().many() => ConditionKey,
        /// It can be completed only if these hold.
        ToComplete ["to" "complete"].block().many() => ConditionKey,
        /// It fails, or is not offered, if these hold.
        ToFail ["to" "fail"].block().many() => ConditionKey,
        /// The planet that offers it.
        Source ["source"] (Name(Kind::Planet)).or_next(),
        /// The places that offer it.
        SourceFilter ["source"].default("anywhere").many() => FilterKey,
        /// The planet where it ends.
        Destination ["destination"] (Name(Kind::Planet)).default("its source").or_next(),
        /// The places of which one is picked for it to end.
        DestinationFilter ["destination"].many() => FilterKey,
        /// Other places where it can end.
        CompleteAt ["complete" "at"].block() => FilterKey,
        /// A planet to land on along the way.
        Stopover ["stopover"] (Name(Kind::Planet); Word(&["visited"])).many().or_next(),
        /// The places of which one is picked to land on along the way.
        StopoverFilter ["stopover"].block().many() => FilterKey,
        /// A system to pass through.
        Waypoint ["waypoint"] (Name(Kind::System); Word(&["visited"])).many().or_next(),
        /// The systems of which one is picked to pass through.
        WaypointFilter ["waypoint"].block().many() => FilterKey,
        /// A system to point out on the map.
        Mark ["mark"] (Name(Kind::System); Word(&["unmarked"])).many(),
        /// Its colour in the list, as red, green and blue.
        Rgb ["color"] (LISTING, CHANNEL, CHANNEL, CHANNEL).many().or_next(),
        /// Its colour in the list.
        Color ["color"] (LISTING, Name(Kind::Color)).many(),
        /// Placeholders for its own texts.
        Substitutions ["substitutions"].block().many() => SubstitutionKey,
        /// Ships that belong to it, and what must be done to them.
        Npc ["npc"] (; Word(&[
            "accompany", "assist", "board", "capture", "disable", "evade", "kill", "provoke",
            "save", "scan cargo", "scan outfits",
        ])).repeats().many() => NpcKey,
        /// A time to wait, and the most that chance adds to it.
        Timer ["timer"] (FRAMES; FRAMES).many() => TimerKey,
        /// What happens on first entering this system or, with no name, any.
        OnEnter ["on" "enter"] (; Name(Kind::System)).many() => ActionKey,
        /// What happens on first landing on this planet or, with no name, any.
        OnLand ["on" "land"] (; Name(Kind::Planet)).many() => ActionKey,
        /// What happens as it is offered.
        OnOffer ["on" "offer"].merges() => ActionKey,
        /// What happens when it is accepted.
        OnAccept ["on" "accept"].merges() => ActionKey,
        /// What happens when it is declined.
        OnDecline ["on" "decline"].merges() => ActionKey,
        /// What happens when it is put off.
        OnDefer ["on" "defer"].merges() => ActionKey,
        /// What happens when it is completed.
        OnComplete ["on" "complete"].merges() => ActionKey,
        /// What happens when it fails.
        OnFail ["on" "fail"].merges() => ActionKey,
        /// What happens when the pilot gives it up.
        OnAbort ["on" "abort"].merges() => ActionKey,
        /// What happens on reaching its destination with something left to do.
        OnVisit ["on" "visit"].merges() => ActionKey,
        /// What happens at its last stopover.
        OnStopover ["on" "stopover"].merges() => ActionKey,
        /// What happens at its last waypoint.
        OnWaypoint ["on" "waypoint"].merges() => ActionKey,
        /// What happens each day.
        OnDaily ["on" "daily"].merges() => ActionKey,
        /// What happens when the flagship is disabled.
        OnDisabled ["on" "disabled"].merges() => ActionKey,
    }
}

table! {
    /// Under a mission's `cargo`. Both are outdated, and belong beside it.
    OldCargoKey {
        /// The fine for being caught with it, and what is then said.
        Illegal ["illegal"] (CREDITS; Prose),
        /// Being caught with it fails the mission.
        Stealth ["stealth"],
    }
}

table! {
    /// Under a mission's `boarding`.
    BoardingKey {
        /// The ship can be captured even if it is `uncapturable`.
        OverrideCapture ["override capture"],
    }
}

table! {
    /// Under `npc`.
    NpcKey {
        /// Who owns the ships.
        Government ["government"] (Name(Kind::Government)).default("the pilot"),
        /// How they behave.
        Personality ["personality"] (; TRAIT).repeats() => PersonalityKey,
        /// They start in the system of the mission's destination.
        AtDestination ["system" "destination"],
        /// The system that they start in.
        System ["system"] (Name(Kind::System)).default("the pilot's").or_next(),
        /// The systems of which one is picked for them to start in.
        SystemFilter ["system"].many() => FilterKey,
        /// The planet that they take off from.
        Planet ["planet"] (Name(Kind::Planet)),
        /// A ship of a defined model, and its name.
        NamedShip ["ship"] (Name(Kind::Ship), Prose).many().or_next(),
        /// A ship that is written out in full.
        OwnShip ["ship"] (Text).block().many().or_next() => ShipKey,
        /// A ship of a defined model.
        Ship ["ship"] (Name(Kind::Ship)).many(),
        /// A fleet that is written out, and how many times over.
        OwnFleet ["fleet"] (; COUNT).block().many().or_next() => FleetKey,
        /// A defined fleet, and how many times over.
        Fleet ["fleet"] (Name(Kind::Fleet); COUNT).default("1").many(),
        /// What they carry.
        CargoSettings ["cargo settings"].block() => CargoKey,
        /// A phrase to show once their objective is met.
        DialogPhrase ["dialog" "phrase"] (Name(Kind::Phrase)).many() => DialogKey,
        /// Text to show once their objective is met.
        Dialog ["dialog"] (Prose).or_block().many() => DialogKey,
        /// A conversation for then, written out.
        OwnConversation ["conversation"] (; Text).block().or_next() => ConversationKey,
        /// A conversation for then.
        Conversation ["conversation"] (Name(Kind::Conversation)),
        /// They appear once these conditions hold.
        ToSpawn ["to" "spawn"].block().many() => ConditionKey,
        /// They go once these hold.
        ToDespawn ["to" "despawn"].block().many() => ConditionKey,
        /// What happens once this has been done to them.
        On ["on"] (Word(&[
            "assist", "board", "capture", "destroy", "disable", "encounter", "kill", "provoke",
            "scan cargo", "scan outfits",
        ])).many() => ActionKey,
        /// The pilot must have left them behind.
        Evade ["evade"],
        /// They must be with the pilot at the end.
        Accompany ["accompany"],
        /// Their identity in a saved game.
        Uuid ["uuid"] (Text),
        /// What must be done to them, in a saved game.
        Succeed ["succeed"] (NUMBER),
        /// What must not, in a saved game.
        Fail ["fail"] (NUMBER),
    }
}

table! {
    /// Under `timer`.
    TimerKey {
        /// The mission can be completed before it runs out.
        Optional ["optional"],
        /// It keeps its count while it is not running.
        PauseWhenInactive ["pause when inactive"],
        /// When it runs.
        ActivationRequirements ["activation requirements"].block().merges() => TimerRequirementKey,
        /// What happens when it runs out, or first stops.
        On ["on"] (Word(&["timeup", "deactivation"])).many() => ActionKey,
        /// Its count, in a saved game.
        Elapsed ["elapsed"] (FRAMES),
        /// What it has done, in a saved game.
        TriggeredActions ["triggered actions"] => TextListKey,
    }
}

table! {
    /// Under `"activation requirements"`.
    TimerRequirementKey {
        /// The flagship is not steering, and is slower than this.
        Idle ["idle"] (; SPEED).default("5"),
        /// It is not firing.
        Peaceful ["peaceful"],
        /// It is cloaked.
        Cloaked ["cloaked"],
        /// It is not cloaked.
        Uncloaked ["uncloaked"],
        /// No escort is in its system.
        Solo ["solo"],
        /// It is in this system.
        System ["system"] (Name(Kind::System)).or_next(),
        /// It is in one of these systems.
        SystemFilter ["system"].block() => FilterKey,
    }
}
