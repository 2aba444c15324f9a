//! Sound: effects that are placed around the listener, and music.
//!
//! A frame only sends orders. The mixer runs on the device's thread, and files are decoded on others.

mod clips;
mod mixer;
mod music;
mod output;
mod placement;
mod voice;
mod volume;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::time::Duration;

use glam::DVec2;
use skywright_assets::SoundFile;
use skywright_workspace::Snapshot;

use self::clips::Clips;
use self::mixer::Order;
use self::music::Stream;
use self::placement::Placement;
use self::voice::Cue;
pub(crate) use self::volume::Volume;

/// Music stops unless [`Audio::attend`] is called about this often, so a hidden game is silent.
pub(crate) const ATTENTION_SPAN: Duration = Duration::from_secs(1);

/// The way to the speakers. With no device, everything is accepted and nothing is heard.
#[derive(Default)]
pub(crate) struct Audio {
    link: Link,
    clips: Clips,
    music: Option<SoundFile>,
    volume: Volume,
}

#[derive(Default)]
enum Link {
    /// The device is left alone until there is something to play.
    #[default]
    Unopened,
    Open(SyncSender<Order>),
    Lost,
}

impl Audio {
    /// Keeps the sound going, with this music if it has a file. Says whether any music plays.
    pub(crate) fn attend(
        &mut self,
        snapshot: &Arc<Snapshot>,
        volume: Volume,
        music: Option<&str>,
    ) -> bool {
        // One who has plugged a device in reaches for the volume next.
        if std::mem::replace(&mut self.volume, volume) != volume && self.is_lost() {
            (self.link, self.music) = (Link::Unopened, None);
        }
        let file = music.and_then(|it| snapshot.sounds.music_file(it));
        if file != self.music.as_ref() && self.open() {
            let stream = file.map(|it| {
                let (snapshot, path) = (Arc::clone(snapshot), Arc::clone(&it.path));
                Stream::spawn(move || snapshot.read(&path).ok())
            });
            if self.send(Order::Music(stream)) {
                self.music = file.cloned();
            }
        }
        self.send(Order::Attend(volume.gain())) && self.music.is_some()
    }

    /// Plays the sounds of one step, each with its offset from the listener. A sound that loops
    /// goes on for as long as every step has it.
    pub(crate) fn step<'a>(
        &mut self,
        snapshot: &Arc<Snapshot>,
        sounds: impl IntoIterator<Item = (&'a str, DVec2)>,
    ) {
        if self.is_lost() || self.volume.gain() == 0.0 {
            return;
        }
        let mut merged = BTreeMap::<_, Placement>::new();
        for (name, offset) in sounds {
            merged.entry(name).or_default().add(offset);
        }
        let cues = Vec::from_iter(merged.into_iter().filter_map(|(name, placement)| {
            Some(Cue {
                gains: placement.gains()?,
                clip: self.clips.get(snapshot, snapshot.sounds.file(name)?),
                is_loop: snapshot.sounds.is_loop(name),
            })
        }));
        if cues.is_empty() || self.open() {
            self.send(Order::Step(cues));
        }
    }

    /// Fades the loops and the music out, until they are next asked for.
    pub(crate) fn pause(&mut self) {
        self.send(Order::Pause);
    }

    /// Whether a device has been looked for in vain, or has gone away.
    pub(crate) fn is_lost(&self) -> bool {
        matches!(self.link, Link::Lost)
    }

    /// Says whether there may be a device.
    fn open(&mut self) -> bool {
        /// A device that falls this many orders behind misses some.
        const BACKLOG: usize = 256;
        if matches!(self.link, Link::Unopened) {
            let (orders, inbox) = mpsc::sync_channel(BACKLOG);
            // However the thread fails, it drops the inbox, which the next order finds out.
            let thread = std::thread::Builder::new().name("audio".to_owned());
            drop(thread.spawn(move || output::play(inbox)));
            self.link = Link::Open(orders);
            self.send(Order::Attend(self.volume.gain()));
        }
        !self.is_lost()
    }

    /// Never waits. Says whether the order is on its way.
    fn send(&mut self, order: Order) -> bool {
        let Link::Open(orders) = &self.link else {
            return false;
        };
        let outcome = orders.try_send(order);
        if matches!(outcome, Err(TrySendError::Disconnected(_))) {
            self.link = Link::Lost;
        }
        outcome.is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_hangs_or_goes_away_holds_nothing_up() {
        let (snapshot, (orders, inbox)) = (Arc::default(), mpsc::sync_channel(1));
        let mut audio = Audio {
            link: Link::Open(orders),
            ..Audio::default()
        };
        (0..5).for_each(|_| audio.step(&snapshot, [("no such sound", DVec2::ZERO)]));
        assert!(!audio.is_lost());
        drop(inbox);
        assert!(!audio.attend(&snapshot, Volume::default(), Some("no such music")));
        assert!(audio.is_lost());
    }
}
