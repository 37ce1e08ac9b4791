//! Sound effects, made from the game's events.

// Without the feature, nothing takes the samples but their tests.
#![cfg_attr(not(feature = "sound"), allow(dead_code))]

mod cues;
#[cfg(feature = "sound")]
mod device;
mod mixer;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;

use cues::{Cue, cues};

use crate::engine::{Event, Sound};

/// Plays sounds without ever holding up the game. With no device it is silent.
pub(crate) struct Speaker {
    cues: SyncSender<(Cue, u8)>,
    /// Opening a device can take longer than the first frame may, so a thread does it. Its result is
    /// the device, which therefore lives as long as this handle.
    _device: JoinHandle<Box<dyn Send>>,
    /// From 0 to 100.
    pub volume: u8,
}

impl Speaker {
    pub fn new(volume: u8) -> Self {
        let (cues, heard) = mpsc::sync_channel(256);
        let open = move || -> Box<dyn Send> {
            #[cfg(feature = "sound")]
            let heard = device::open(heard).ok();
            Box::new(heard)
        };
        Self { cues, _device: std::thread::spawn(open), volume }
    }

    pub fn hear(&self, events: &[Event]) {
        events.iter().flat_map(|event| cues(&event.what)).for_each(|cue| self.send(cue));
    }

    pub fn play(&self, sound: Sound) {
        self.send(sound.into());
    }

    fn send(&self, cue: Cue) {
        if self.volume > 0 {
            self.cues.try_send((cue, self.volume)).ok();
        }
    }
}
