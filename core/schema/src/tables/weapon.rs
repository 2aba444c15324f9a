//! Weapons.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Argument, Kind};

const POINTS: Argument = Argument::amount("points");
const SHARE: Argument = Argument::amount("share of the ship's maximum");
const TURN: Argument = Argument::amount("degrees a frame");

table! {
    /// Under `weapon`. A number that is not given is zero, unless a default is stated.
    WeaponKey {
        /// How the projectile looks.
        Sprite ["sprite"] (SPRITE) => SpriteKey,
        /// How the weapon looks on a ship.
        HardpointSprite ["hardpoint sprite"] (SPRITE) => SpriteKey,
        /// Where shots leave it: how far forward, or sideways and forward.
        HardpointOffset ["hardpoint offset"] (PIXELS; PIXELS),
        /// The picture beside its count of ammunition.
        Icon ["icon"] (SPRITE),
        /// What is heard as it fires.
        Sound ["sound"] (SOUND),
        /// What is heard when it has nothing to fire.
        EmptySound ["empty sound"] (SOUND),
        /// What a shot uses up, and how many.
        Ammo ["ammo"] (Name(Kind::Outfit); COUNT).default("1"),
        /// What the projectile splits into, and how many.
        Submunition ["submunition"] (Name(Kind::Outfit); COUNT).default("1").many()
            => SubmunitionKey,
        /// An effect at the muzzle, and how many.
        FireEffect ["fire effect"] (Name(Kind::Effect); COUNT).default("1").many(),
        /// An effect along the projectile's way, and how many.
        LiveEffect ["live effect"] (Name(Kind::Effect); COUNT).default("1").many(),
        /// An effect where the projectile hits, and how many.
        HitEffect ["hit effect"] (Name(Kind::Effect); COUNT).default("1").many(),
        /// An effect on the ships that it harms, and how many.
        TargetEffect ["target effect"] (Name(Kind::Effect); COUNT).default("1").many(),
        /// An effect where the projectile runs out, and how many.
        DieEffect ["die effect"] (Name(Kind::Effect); COUNT).default("1").many(),
        /// Several of these fire in turn, as is usual for guns.
        Stream ["stream"],
        /// Several of these fire together, as is usual for missiles.
        Cluster ["cluster"],
        /// Its blast spares the ship that fired it, and its friends.
        Safe ["safe"],
        /// It passes through all but its target.
        Phasing ["phasing"],
        /// Its blast is as strong at the rim as in the middle.
        NoDamageScaling ["no damage scaling"],
        /// It fires straight, and does not converge.
        Parallel ["parallel"],
        /// Its force moves all ships alike, whatever their mass.
        Gravitational ["gravitational"],
        /// It explodes when its lifetime is over.
        Fused ["fused"],
        /// It passes through ships.
        NoShipCollisions ["no ship collisions"],
        /// It passes through asteroids.
        NoAsteroidCollisions ["no asteroid collisions"],
        /// It passes through minables.
        NoMinableCollisions ["no minable collisions"],
        /// An alarm sounds when an enemy fires it.
        TriggersNukeAlert ["triggers nuke alert"],
        /// A hit deals its own damage alone.
        ExcludeSubmunitionDamage ["exclude submunition damage"],
        /// It steers toward its target. A number after it is outdated.
        Homing ["homing"] (; NUMBER) => HomingKey,
        /// The most that a shot strays by.
        Inaccuracy ["inaccuracy"] (DEGREES) => SpreadKey,
        /// How long the projectile lasts.
        Lifetime ["lifetime"] (FRAMES),
        /// The most that chance adds to that.
        RandomLifetime ["random lifetime"] (FRAMES),
        /// How long it takes to fade at the end.
        FadeOut ["fade out"] (FRAMES),
        /// The time between shots.
        Reload ["reload"] (FRAMES).default("1"),
        /// The time between the shots of a burst.
        BurstReload ["burst reload"] (FRAMES).default("1"),
        /// The shots in a burst.
        BurstCount ["burst count"] (COUNT).default("1"),
        /// How well it stands up to anti-missile fire.
        MissileStrength ["missile strength"] (AMOUNT),
        /// How well it shoots down missiles.
        AntiMissile ["anti-missile"] (AMOUNT),
        /// How hard it pulls flotsam.
        TractorBeam ["tractor beam"] (AMOUNT),
        /// How many things it hits before it is spent; 0 for no limit.
        PenetrationCount ["penetration count"] (COUNT).default("1"),
        /// How fast the projectile starts.
        Velocity ["velocity"] (SPEED),
        /// The most that chance adds to that.
        RandomVelocity ["random velocity"] (SPEED),
        /// Speed that it gains in a frame.
        Acceleration ["acceleration"] (NUMBER),
        /// The share of its speed that it loses in a frame.
        Drag ["drag"] (NUMBER),
        /// How fast the projectile turns.
        Turn ["turn"] (TURN),
        /// How fast the turret turns.
        TurretTurn ["turret turn"] (TURN),
        /// How wide the turret can swing.
        Arc ["arc"] (DEGREES).default("360"),
        /// The chance of keeping a lock on any target.
        Tracking ["tracking"] (FRACTION),
        /// The same, better against large ships.
        OpticalTracking ["optical tracking"] (FRACTION),
        /// The same, better against hot ships.
        InfraredTracking ["infrared tracking"] (FRACTION),
        /// The same, worse against jamming.
        RadarTracking ["radar tracking"] (FRACTION),
        /// How near its target it splits into submunitions.
        SplitRange ["split range"] (LENGTH),
        /// How near an enemy it explodes.
        TriggerRadius ["trigger radius"] (LENGTH),
        /// How far its explosion harms.
        BlastRadius ["blast radius"] (LENGTH),
        /// The distance that other pilots keep when firing it.
        SafeRangeOverride ["safe range override"] (LENGTH),
        /// The range to show and to aim by.
        RangeOverride ["range override"] (LENGTH),
        /// The speed to aim by.
        VelocityOverride ["velocity override"] (SPEED),
        /// Where its damage starts to change with distance, and where it stops.
        DamageDropoff ["damage dropoff"] (LENGTH; LENGTH),
        /// Multiplies its damage at the far end of that.
        DropoffModifier ["dropoff modifier"] (FACTOR),
        /// The share of its damage that passes shields.
        Piercing ["piercing"] (AMOUNT),
        /// Makes minables drop more.
        Prospecting ["prospecting"] (NUMBER),
        /// How hard a hit pushes.
        HitForce ["hit force"] (NUMBER),
        /// The recoil of a shot.
        FiringForce ["firing force"] (NUMBER),
        /// The cost of a shot in energy.
        FiringEnergy ["firing energy"] (POINTS),
        /// The cost of a shot in fuel.
        FiringFuel ["firing fuel"] (POINTS),
        /// The cost of a shot in heat.
        FiringHeat ["firing heat"] (POINTS),
        /// The cost of a shot in hull.
        FiringHull ["firing hull"] (POINTS),
        /// The cost of a shot in shields.
        FiringShields ["firing shields"] (POINTS),
        /// The ionization that a shot causes in its own ship.
        FiringIon ["firing ion"] (POINTS),
        /// The scrambling that a shot causes in its own ship.
        FiringScramble ["firing scramble"] (POINTS),
        /// The slowing that a shot causes in its own ship.
        FiringSlowing ["firing slowing"] (POINTS),
        /// The disruption that a shot causes in its own ship.
        FiringDisruption ["firing disruption"] (POINTS),
        /// The discharge that a shot causes in its own ship.
        FiringDischarge ["firing discharge"] (POINTS),
        /// The corrosion that a shot causes in its own ship.
        FiringCorrosion ["firing corrosion"] (POINTS),
        /// The leakage that a shot causes in its own ship.
        FiringLeak ["firing leak"] (POINTS),
        /// The burning that a shot causes in its own ship.
        FiringBurn ["firing burn"] (POINTS),
        /// The cost of a shot in energy, by the size of the ship.
        RelativeFiringEnergy ["relative firing energy"] (SHARE),
        /// The cost of a shot in fuel, by the size of the ship.
        RelativeFiringFuel ["relative firing fuel"] (SHARE),
        /// The cost of a shot in heat, by the size of the ship.
        RelativeFiringHeat ["relative firing heat"] (SHARE),
        /// The cost of a shot in hull, by the size of the ship.
        RelativeFiringHull ["relative firing hull"] (SHARE),
        /// The cost of a shot in shields, by the size of the ship.
        RelativeFiringShields ["relative firing shields"] (SHARE),
        /// Shields that a hit takes.
        ShieldDamage ["shield damage"] (POINTS),
        /// Hull that a hit takes.
        HullDamage ["hull damage"] (POINTS),
        /// Hull that a hit takes from a disabled ship.
        DisabledDamage ["disabled damage"] (POINTS).default("its hull damage"),
        /// Hull that a hit takes from a minable.
        MinableDamage ["minable damage"] (POINTS).default("its hull damage"),
        /// Fuel that a hit takes.
        FuelDamage ["fuel damage"] (POINTS),
        /// Heat that a hit adds.
        HeatDamage ["heat damage"] (POINTS),
        /// Energy that a hit takes.
        EnergyDamage ["energy damage"] (POINTS),
        /// Shields that a hit takes, by the size of the target.
        RelativeShieldDamage ["relative shield damage"] (SHARE),
        /// Hull that a hit takes, by the size of the target.
        RelativeHullDamage ["relative hull damage"] (SHARE),
        /// Hull that a hit takes from a disabled ship, by the size of the target.
        RelativeDisabledDamage ["relative disabled damage"] (SHARE),
        /// Hull that a hit takes from a minable, by the size of the target.
        RelativeMinableDamage ["relative minable damage"] (SHARE),
        /// Fuel that a hit takes, by the size of the target.
        RelativeFuelDamage ["relative fuel damage"] (SHARE),
        /// Heat that a hit adds, by the size of the target.
        RelativeHeatDamage ["relative heat damage"] (SHARE),
        /// Energy that a hit takes, by the size of the target.
        RelativeEnergyDamage ["relative energy damage"] (SHARE),
        /// A fading effect that drains energy.
        IonDamage ["ion damage"] (POINTS),
        /// A fading effect that jams weapons.
        ScramblingDamage ["scrambling damage"] (POINTS),
        /// A fading effect that lets damage through shields.
        DisruptionDamage ["disruption damage"] (POINTS),
        /// A fading effect that slows the ship.
        SlowingDamage ["slowing damage"] (POINTS),
        /// A fading effect that drains shields.
        DischargeDamage ["discharge damage"] (POINTS),
        /// A fading effect that eats the hull.
        CorrosionDamage ["corrosion damage"] (POINTS),
        /// A fading effect that drains fuel.
        LeakDamage ["leak damage"] (POINTS),
        /// A fading effect that adds heat.
        BurnDamage ["burn damage"] (POINTS),
    }
}

lists! {
    /// How shots are spread over the angle.
    SpreadKey (Word(&["inverted", "triangular", "uniform", "narrow", "medium", "wide"])).repeats(),
}

table! {
    /// Under `homing`.
    HomingKey {
        /// It loses a target that is behind it.
        Blindspot ["blindspot"],
        /// It stops accelerating to turn tighter.
        ThrottleControl ["throttle control"],
        /// It aims where the target will be.
        Leading ["leading"],
    }
}

table! {
    /// Under `submunition`.
    SubmunitionKey {
        /// Turns it from its parent's course.
        Facing ["facing"] (DEGREES).default("0"),
        /// Where it appears, from its parent.
        Offset ["offset"] (PIXELS, PIXELS).default("0 0"),
        /// The ends of its parent that release it.
        SpawnOn ["spawn on"] (Word(&["natural", "anti-missile", "explosion", "collision"]))
            .repeats().default("natural"),
    }
}
