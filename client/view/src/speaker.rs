//! Sound, or silence where there is no device.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use parlor_client_core::sound::{CHIME_RATE, VOICES, chime, gain};
use rodio::buffer::SamplesBuffer;
use rodio::cpal::ErrorKind;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

use crate::{Clip, Sound};

/// An open device costs CPU even when it plays nothing.
const IDLE: Duration = Duration::from_secs(30);
/// How soon a missing device is looked for again.
const RETRY: Duration = Duration::from_secs(10);
/// How soon a failed device is closed. Until then ALSA tries it again without a pause.
const CHECK: Duration = Duration::from_millis(500);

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
    /// Set when it is unplugged, or its sound server has ended.
    lost: Arc<AtomicBool>,
    /// When each playing sound ends.
    voices: Vec<Instant>,
    /// When the last one does.
    quiet_from: Instant,
}

fn serve(sounds: &Receiver<Sound>) {
    let mut device: Option<Device> = None;
    loop {
        let next = if device.is_some() { sounds.recv_timeout(CHECK) } else { sounds.recv().map_err(Into::into) };
        device.take_if(|device| device.lost.load(Ordering::Relaxed) || device.quiet_from.elapsed() > IDLE);
        let sound = match next {
            Ok(sound) => sound,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        device = device.or_else(Device::open);
        if let Some(device) = &mut device {
            device.play(&sound);
        } else {
            thread::sleep(RETRY);
            sounds.try_iter().for_each(drop);
        }
    }
}

impl Device {
    fn open() -> Option<Self> {
        let lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&lost);
        let on_error = move |error: rodio::cpal::Error| {
            let plays_on =
                matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied);
            flag.fetch_or(!plays_on, Ordering::Relaxed);
        };
        let builder = DeviceSinkBuilder::from_default_device();
        let sink = builder.and_then(|builder| builder.with_error_callback(on_error).open_sink_or_fallback());
        let mut sink = sink.inspect_err(|error| tracing::info!("there will be no sound: {error}")).ok()?;
        sink.log_on_drop(false);
        Some(Self { sink, lost, voices: Vec::new(), quiet_from: Instant::now() })
    }

    fn play(&mut self, Sound { clip, volume }: &Sound) {
        let now = Instant::now();
        self.voices.retain(|&end| end > now);
        if let (Some(channels), Some(rate)) = (NonZero::new(clip.channels), NonZero::new(clip.sample_rate))
            && self.voices.len() < VOICES
        {
            let source = SamplesBuffer::new(channels, rate, clip.samples.clone());
            let end = now + source.total_duration().unwrap_or_default();
            self.voices.push(end);
            self.quiet_from = self.quiet_from.max(end);
            self.sink.mixer().add(source.amplify(*volume));
        }
    }
}
