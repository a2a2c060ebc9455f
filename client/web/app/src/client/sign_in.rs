//! Coming into a closed host, becoming another player by a code, and offering one.

use parlor_client_core::{DeviceLink, Devices, Invitation, SignInForm};
use sycamore::web::window;
use web_time::Instant;

use super::navigation::replace_address;
use super::{Client, Dialog, page};

impl Client {
    pub(crate) fn devices(&self) -> Option<&Devices> {
        self.host()?.devices.as_ref()
    }

    /// What signs another device in, while its code works.
    pub(crate) fn device_link(&self) -> Option<DeviceLink> {
        self.devices()?.offer(&self.host()?.entrance, Instant::now())
    }

    pub(crate) fn open_sign_in(&mut self) {
        self.identity.form = Some(SignInForm::default());
        self.dialog = Some(Dialog::SignIn);
    }

    /// Takes a code out of the address bar and the tab's history, and asks about it.
    pub(super) fn take_device_link(&mut self) {
        let fragment = window().location().hash().unwrap_or_default();
        let link = page::root() + &fragment;
        if DeviceLink::parse(&link).is_some() {
            replace_address(&self.route);
            self.identity.form = Some(SignInForm::with(link));
            self.dialog = Some(Dialog::SignIn);
            self.submit_code();
        }
    }

    /// The same for an invitation link's key, which needs no question.
    pub(super) fn take_invitation_key(&mut self) {
        if let Some(key) = Invitation::key_in(&window().location().hash().unwrap_or_default()) {
            replace_address(&self.route);
            self.identity.use_password(&page::address().to_string(), key);
            self.connection.take_if(|connection| !connection.host.is_inside());
        }
    }

    pub(crate) fn submit_password(&mut self, typed: &str) {
        if self.identity.submit_password(&page::address().to_string(), typed) {
            self.reconnect();
        }
    }

    /// Has the form read. It goes ahead unless that leaves a fault or a question.
    pub(crate) fn submit_code(&mut self) {
        if !self.identity.is_signing_in() && self.read_form() {
            self.sign_in();
        }
    }

    fn read_form(&mut self) -> bool {
        let address = page::address();
        let has_token = self.profile.hosts.tokens.values().any(|token| token.host_id() == page::host_id());
        let host = self.connection.as_ref().map(|it| &it.host);
        self.identity.form.as_mut().is_some_and(|form| form.read(&address, host, has_token))
    }

    pub(crate) fn sign_in(&mut self) {
        self.identity.sign_in(&page::address().to_string());
        self.reconnect();
    }

    /// The form and its dialog close together.
    pub(super) fn settle_sign_in(&mut self) {
        self.identity.form.take_if(|_| self.dialog != Some(Dialog::SignIn));
        self.dialog.take_if(|dialog| *dialog == Dialog::SignIn && self.identity.form.is_none());
        // A link asks before the host has said who this device is now.
        if self.identity.form.as_ref().is_some_and(|form| form.question.is_some()) {
            self.read_form();
        }
    }
}
