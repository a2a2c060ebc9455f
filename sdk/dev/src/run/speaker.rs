use std::cell::OnceCell;
use std::num::NonZero;

use parlor_view::Sound;
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

/// Opens the audio device at the first sound. Without one it is silent.
#[derive(Default)]
pub(super) struct Speaker(OnceCell<Option<MixerDeviceSink>>);

impl Speaker {
    pub(super) fn play(&self, Sound { clip, volume }: &Sound) {
        let sink = self.0.get_or_init(|| {
            let opened = DeviceSinkBuilder::open_default_sink();
            let mut sink = opened.inspect_err(|error| tracing::warn!("there will be no sound: {error}")).ok()?;
            sink.log_on_drop(false);
            Some(sink)
        });
        if let (Some(sink), Some(channels), Some(rate)) =
            (sink, NonZero::new(clip.channels), NonZero::new(clip.sample_rate))
        {
            sink.mixer().add(SamplesBuffer::new(channels, rate, clip.samples.clone()).amplify(*volume));
        }
    }
}
