//! Sound, through Web Audio. A browser keeps silent until the player has touched the page.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use parlor_client_core::StageSound;
use parlor_client_core::sound::{CHIME_RATE, VOICES, chime, gain};
use parlor_web_sandbox::Asset;
use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioContext, AudioContextState};

use crate::dom::{self, Interval};

/// A running device costs battery even when it plays nothing, so it rests after about this many milliseconds.
const IDLE: i32 = 30_000;
/// A device takes a moment to wake. Sounds that wait longer, in milliseconds, would be late.
const LONGEST_WAIT: f64 = 300.0;

pub type Sound = StageSound<Rc<Clip>>;

/// A sound of a game's, which is decoded when it is first played.
pub struct Clip {
    file: Asset,
    buffer: OnceCell<Option<AudioBuffer>>,
}

pub struct Speaker {
    device: Rc<Device>,
    _gestures: [EventListener; 3],
    _idling: Interval,
}

#[derive(Default)]
struct Device {
    /// None before the first gesture, and in a browser without sound.
    context: OnceCell<Option<AudioContext>>,
    chime: OnceCell<Option<AudioBuffer>>,
    /// When each playing sound ends, on the context's clock.
    voices: RefCell<Vec<f64>>,
    was_used: Cell<bool>,
    /// When it was first asked to play since it last ran.
    woken_at: Cell<Option<f64>>,
}

impl Clip {
    pub(crate) fn new(file: Asset) -> Self {
        Self { file, buffer: OnceCell::new() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.file.name
    }

    fn decode(&self, context: &AudioContext) -> Option<AudioBuffer> {
        let clip = self.file.clip().ok()?;
        buffer(context, clip.channels.into(), clip.sample_rate, &clip.samples).ok()
    }
}

impl Default for Speaker {
    fn default() -> Self {
        let device = Rc::<Device>::default();
        let gestures = ["pointerup", "touchend", "keydown"].map(|kind| {
            let device = device.clone();
            dom::listen(&dom::window(), kind, Box::new(move |_| device.unlock()))
        });
        let idle = device.clone();
        Self { device, _gestures: gestures, _idling: Interval::new(IDLE, Box::new(move || idle.rest_if_idle())) }
    }
}

impl Speaker {
    /// A sound that would be late is left out.
    pub fn play(&self, sounds: impl IntoIterator<Item = Sound>, volume: f64) {
        for Sound { clip, volume: own } in sounds {
            if let Some(context) = self.device.ready(volume)
                && let Some(buffer) = clip.buffer.get_or_init(|| clip.decode(context))
            {
                self.device.play(context, buffer, own * gain(volume)).ok();
            }
        }
    }

    pub fn chime(&self, volume: f64) {
        if let Some(context) = self.device.ready(volume)
            && let Some(buffer) =
                self.device.chime.get_or_init(|| buffer(context, 1, CHIME_RATE, &chime(js_sys::Math::sin)).ok())
        {
            self.device.play(context, buffer, gain(volume)).ok();
        }
    }
}

impl Device {
    fn unlock(&self) {
        self.was_used.set(true);
        if let Some(context) = self.context.get_or_init(|| AudioContext::new().ok())
            && context.state() != AudioContextState::Running
        {
            context.resume().ok();
        }
    }

    fn rest_if_idle(&self) {
        if let Some(Some(context)) = self.context.get()
            && !self.was_used.take()
            && self.voices.borrow().iter().all(|&end| end <= context.current_time())
        {
            self.woken_at.set(None);
            context.suspend().ok();
        }
    }

    /// The context, if one more sound can be heard in time.
    fn ready(&self, volume: f64) -> Option<&AudioContext> {
        let context = self.context.get()?.as_ref().filter(|_| volume > 0.0)?;
        self.unlock();
        let now = js_sys::Date::now();
        let is_running = context.state() == AudioContextState::Running;
        self.woken_at.set(self.woken_at.get().or(Some(now)).filter(|_| !is_running));
        let mut voices = self.voices.borrow_mut();
        voices.retain(|&end| end > context.current_time());
        (voices.len() < VOICES && self.woken_at.get().is_none_or(|at| now - at < LONGEST_WAIT)).then_some(context)
    }

    fn play(&self, context: &AudioContext, buffer: &AudioBuffer, amplitude: f32) -> Result<(), JsValue> {
        let (source, amplifier) = (context.create_buffer_source()?, context.create_gain()?);
        source.set_buffer(Some(buffer));
        amplifier.gain().set_value(amplitude);
        source.connect_with_audio_node(&amplifier)?.connect_with_audio_node(&context.destination())?;
        self.voices.borrow_mut().push(context.current_time() + buffer.duration());
        source.start()
    }
}

/// The samples of the channels take turns.
fn buffer(context: &AudioContext, channels: usize, rate: u32, samples: &[f32]) -> Result<AudioBuffer, JsValue> {
    let buffer = context.create_buffer(channels as u32, (samples.len() / channels) as u32, rate as f32)?;
    for channel in 0..channels {
        let own: Vec<f32> = samples.iter().skip(channel).step_by(channels).copied().collect();
        buffer.copy_to_channel(&own, channel as i32)?;
    }
    Ok(buffer)
}
