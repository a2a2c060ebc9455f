//! The settings and tokens, in the browser's storage.

use std::mem;
use std::ops::{Deref, DerefMut};

use parlor_client_core::{KnownHosts, Notices, Settings};
use parlor_words::say;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sycamore::web::window;
use web_sys::Storage;

use super::page;

const SETTINGS: &str = "parlor.settings";
const TOKENS: &str = "parlor.tokens";
const DEPLOYMENTS: &str = "parlor.deployments";
const PAD: &str = "parlor.pad";
/// With a host's address after it, this holds the number of the tab that last asked for the seat there.
const TAB: &str = "parlor.tab ";

#[derive(Default)]
pub(crate) struct Profile {
    pub(crate) settings: Tracked<Settings>,
    pub(super) hosts: Tracked<KnownHosts>,
    /// Whether to show the on-screen pad, if the player has said.
    pub(crate) pad: Tracked<Option<bool>>,
    storage: Option<Storage>,
    /// What each key held when it was last read or written. Only a change is written, so tabs do not undo each other's.
    saved: [String; 4],
    /// Whether the browser has refused to store something.
    pub(super) has_complained: bool,
}

/// A value that notes when it may have changed.
#[derive(Default)]
pub(crate) struct Tracked<T> {
    value: T,
    is_touched: bool,
}

impl<T> Tracked<T> {
    /// None unless it has been borrowed for a change since the last call.
    fn touched(&mut self) -> Option<&T> {
        mem::take(&mut self.is_touched).then_some(&self.value)
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.is_touched = true;
        &mut self.value
    }
}

impl Profile {
    /// A shared screen's lasts as long as its tab, and is apart from the player's.
    pub(super) fn open(is_shared_screen: bool, notices: &mut Notices) -> Self {
        let storage = if is_shared_screen { window().session_storage() } else { window().local_storage() };
        let mut profile = Self { storage: storage.ok().flatten(), ..Self::default() };
        profile.load(notices);
        profile
    }

    pub(super) fn load(&mut self, notices: &mut Notices) {
        *self.settings = self.read(SETTINGS, notices);
        self.settings.mend().into_iter().for_each(|fault| notices.warn(fault));
        let (tokens, deployments) = (self.read(TOKENS, notices), self.read(DEPLOYMENTS, notices));
        *self.hosts = KnownHosts { tokens, deployments, ..KnownHosts::default() };
        // Here only Rename changes the nick, and that tells the host itself.
        self.hosts.nicks.insert(page::host_id(), String::new());
        *self.pad = self.read(PAD, notices);
        self.saved = self.touched_texts().map(Option::unwrap_or_default);
    }

    pub(super) fn save(&mut self, notices: &mut Notices) {
        let texts = [SETTINGS, TOKENS, DEPLOYMENTS, PAD].into_iter().zip(self.touched_texts());
        for ((key, text), saved) in texts.zip(&mut self.saved) {
            let Some(text) = text else { continue };
            let is_kept = *saved == text || self.storage.as_ref().is_some_and(|it| it.set_item(key, &text).is_ok());
            if !is_kept && !mem::replace(&mut self.has_complained, true) {
                notices.insist(say!("file-browser-keeps-nothing"));
            }
            *saved = text;
        }
    }

    pub(super) fn claim_seat(&self, address: &str, tab: u64) {
        _ = self.storage.as_ref().map(|storage| storage.set_item(&format!("{TAB}{address}"), &tab.to_string()));
    }

    pub(super) fn is_claimed_by_another(&self, address: &str, tab: u64) -> bool {
        self.get(&format!("{TAB}{address}")).is_some_and(|claimant| claimant != tab.to_string())
    }

    fn touched_texts(&mut self) -> [Option<String>; 4] {
        let (tokens, deployments) = self.hosts.touched().map(|it| (json(&it.tokens), json(&it.deployments))).unzip();
        [self.settings.touched().map(json), tokens, deployments, self.pad.touched().map(json)]
    }

    fn get(&self, key: &str) -> Option<String> {
        self.storage.as_ref()?.get_item(key).ok()?
    }

    fn read<T: DeserializeOwned + Default>(&self, key: &str, notices: &mut Notices) -> T {
        let Some((text, storage)) = self.get(key).zip(self.storage.as_ref()) else { return T::default() };
        serde_json::from_str(&text).unwrap_or_else(|error| {
            _ = storage.set_item(&format!("{key}.unreadable"), &text).and_then(|()| storage.remove_item(key));
            notices.insist(say!("file-browser-unreadable", key, cause = error));
            T::default()
        })
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a profile has only string keys")
}
