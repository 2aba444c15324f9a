//! The system's audio device. `play` feeds it from a mixer until the orders end or the device fails.

#[cfg(not(target_os = "linux"))]
mod native;
#[cfg(target_os = "linux")]
mod pulse;

#[cfg(not(target_os = "linux"))]
pub(super) use self::native::play;
#[cfg(target_os = "linux")]
pub(super) use self::pulse::play;
