//! Keeps hosting, and with it mDNS and UPnP, to the networks on which the player asked for it.

use egui::Context;
use parlor_lan::{NetworkWatch, are_among};
use parlor_profile::Settings;
use parlor_words::say;

use crate::notices::Notices;

#[derive(Default)]
pub(crate) struct NetworkGuard {
    /// Only while it is needed, since an idle client does no work.
    watch: Option<NetworkWatch>,
    is_paused: bool,
}

impl NetworkGuard {
    /// Whether hosting is asked for, but on other networks than these.
    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Notes that the player asks to host where the computer is now. What they said of another router does not count.
    pub(crate) fn allow_here(&mut self, context: &Context, settings: &mut Settings) {
        let networks = self.networks(context);
        settings.upnp &= are_among(&networks, &mut settings.hosting_networks);
        settings.hosting_networks = networks;
    }

    /// `is_open` says whether hosting would let any network in.
    pub(crate) fn update(&mut self, context: &Context, is_open: bool, settings: &mut Settings, notices: &mut Notices) {
        self.watch.take_if(|_| !is_open);
        let is_paused = is_open && !are_among(&self.networks(context), &mut settings.hosting_networks);
        if is_paused && !self.is_paused {
            notices.warn(say!("hosting-paused-notice"));
        }
        self.is_paused = is_paused;
    }

    fn networks(&mut self, context: &Context) -> Vec<String> {
        let context = context.clone();
        self.watch.get_or_insert_with(|| NetworkWatch::start(move || context.request_repaint())).networks()
    }
}
