//! The game's own tests.

use super::*;
use crate::Kind;
use crate::argument::shared::*;
use crate::spec::table;

table! {
    /// Under `test`.
    TestKey {
        /// Whether it is run, and what is expected of it.
        Status ["status"]
            (Word(&["active", "partial", "broken", "known failure", "missing feature"]))
            .default("active"),
        /// What it checks.
        Description ["description"] (; Text).repeats().opaque().many(),
        /// The steps to play.
        Sequence ["sequence"] => TestStepKey,
    }
}

table! {
    /// Under a test's `sequence`.
    TestStepKey {
        /// Changes conditions.
        Apply ["apply"].block().many() => AssignmentKey,
        /// Fails the test unless these conditions hold.
        Assert ["assert"].block().many() => ConditionKey,
        /// Goes to the first label if the conditions hold, else to the second or on.
        Branch ["branch"] (Text; Text).block().many() => ConditionKey,
        /// Runs another test, then goes on.
        Call ["call"] (Name(Kind::Test)).many(),
        /// Prints text.
        Debug ["debug"] (Text).many(),
        /// Brings in a saved game or missions.
        Inject ["inject"] (Name(Kind::TestData)).many(),
        /// Presses keys or gives commands.
        Input ["input"].many() => InputKey,
        /// Names the next step.
        Label ["label"] (Text).many(),
        /// Sets the travel plan.
        Navigate ["navigate"].many() => NavigateKey,
    }
}

table! {
    /// Under a test's `input`.
    InputKey {
        /// Presses keys.
        Key ["key"] (Text).repeats().many() => ModifierKey,
        /// Moves or clicks the mouse.
        Pointer ["pointer"] => MouseKey,
        /// Gives flight commands.
        Command ["command"] (Word(&[
            "afterburner", "aim turret hold", "ammo", "back", "board", "cloak", "deploy",
            "fastforward", "fight", "fleet jump", "forward", "fullscreen", "gather", "hail", "hold",
            "hold fire", "info", "jump", "land", "left", "map", "menu", "mouse turning hold",
            "nearest", "nearest asteroid", "none", "primary", "right", "scan", "secondary",
            "select", "shift", "stop", "target", "wait",
        ])).repeats().many(),
    }
}

lists! {
    /// A key that is held meanwhile.
    ModifierKey (Word(&["shift", "alt", "control"])),
}

table! {
    /// Under a test's `pointer`.
    MouseKey {
        /// Where it is, across.
        X ["X"] (PIXELS),
        /// Where it is, down.
        Y ["Y"] (PIXELS),
        /// The buttons to click.
        Click ["click"] (Word(&["left", "right", "middle"])).repeats(),
    }
}

table! {
    /// Under a test's `navigate`.
    NavigateKey {
        /// A system on the way, the last one first.
        Travel ["travel"] (Name(Kind::System)).many(),
        /// The planet to land on at the end.
        TravelDestination ["travel destination"] (Name(Kind::Planet)),
    }
}

table! {
    /// Under `test-data`.
    TestDataKey {
        /// What it holds.
        Category ["category"] (Word(&["savegame", "mission"])),
        /// The saved game or the missions.
        Contents ["contents"].opaque(),
    }
}
