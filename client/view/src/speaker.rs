//! Sound, or silence where there is no device.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use parlor_client_core::sound::{CHIME_RATE, VOICES, chime, gain};
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

use crate::{Clip, Sound};

/// An open device costs CPU even when it plays nothing.
const IDLE: Duration = Duration::from_secs(30);
/// How soon a missing device is looked for again.
const RETRY: Duration = Duration::from_secs(10);

static CHIME: LazyLock<Arc<Clip>> =
    LazyLock::new(|| Arc::new(Clip { channels: 1, sample_rate: CHIME_RATE, samples: chime(f64::sin) }));

/// Opening a device can block, so all of it happens on a thread.
pub struct Speaker(Option<SyncSender<Sound>>);

impl Speaker {
    pub fn new(on: bool) -> Self {
        Self(on.then(|| {
            let (sender, sounds) = mpsc::sync_channel(VOICES);
            thread::spawn(move || serve(&sounds));
            sender
        }))
    }

    /// A sound that would be late is left out.
    pub fn play(&self, sounds: impl IntoIterator<Item = Sound>, volume: f64) {
        let Some(sender) = self.0.as_ref().filter(|_| volume > 0.0) else { return };
        for sound in sounds {
            sender.try_send(Sound { volume: sound.volume * gain(volume), ..sound }).ok();
        }
    }

    pub fn chime(&self, volume: f64) {
        self.play([Sound { clip: CHIME.clone(), volume: 1.0 }], volume);
    }
}

struct Device {
    sink: MixerDeviceSink,
    /// Set when it is unplugged.
    lost: Arc<AtomicBool>,
    /// When each playing sound ends.
    voices: Vec<Instant>,
}

fn serve(sounds: &Receiver<Sound>) {
    while let Ok(first) = sounds.recv() {
        let Some(mut device) = Device::open() else {
            thread::sleep(RETRY);
            sounds.try_iter().for_each(drop);
            continue;
        };
        device.play(&first);
        while !device.lost.load(Ordering::Relaxed)
            && let Ok(sound) = sounds.recv_timeout(device.busy_for() + IDLE)
        {
            device.play(&sound);
        }
    }
}

impl Device {
    fn open() -> Option<Self> {
        let lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&lost);
        let on_error = move |error: rodio::cpal::Error| {
            flag.fetch_or(error.kind() == rodio::cpal::ErrorKind::DeviceNotAvailable, Ordering::Relaxed);
        };
        let builder = DeviceSinkBuilder::from_default_device();
        let sink = builder.and_then(|builder| builder.with_error_callback(on_error).open_sink_or_fallback());
        let mut sink = sink.inspect_err(|error| tracing::info!("there will be no sound: {error}")).ok()?;
        sink.log_on_drop(false);
        Some(Self { sink, lost, voices: Vec::new() })
    }

    fn busy_for(&self) -> Duration {
        self.voices.iter().max().map_or(Duration::ZERO, |end| end.saturating_duration_since(Instant::now()))
    }

    fn play(&mut self, Sound { clip, volume }: &Sound) {
        let now = Instant::now();
        self.voices.retain(|&end| end > now);
        if let (Some(channels), Some(rate)) = (NonZero::new(clip.channels), NonZero::new(clip.sample_rate))
            && self.voices.len() < VOICES
        {
            let source = SamplesBuffer::new(channels, rate, clip.samples.clone());
            self.voices.push(now + source.total_duration().unwrap_or_default());
            self.sink.mixer().add(source.amplify(*volume));
        }
    }
}
