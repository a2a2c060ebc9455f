//! The dialog in which a code makes this computer a player that already exists.

use egui::Ui;
use parlor_client_core::SignInForm;
use parlor_connection::Address;
use parlor_words::say;

use super::question::{Answer, confirm};
use crate::client::{Client, Place};
use crate::widgets::{self, Button};
use crate::words::sentence;

pub(crate) fn button(ui: &mut Ui, client: &mut Client, button: impl FnOnce(Button) -> Button) {
    if button(Button::new(say!("sign-in-title"))).clicked(ui) {
        client.identity.form = Some(SignInForm::default());
    }
}

/// Opens it with a link, which takes effect only on a yes.
pub(crate) fn open_link(client: &mut Client, typed: String) {
    let form = client.identity.form.insert(SignInForm::with(typed));
    form.linked_address().into_iter().for_each(|address| client.submit_code(address));
}

#[derive(Default)]
pub(crate) struct SignInDialog {
    /// The host's, as typed. It begins as that of the host where the player is.
    address: Option<String>,
}

impl SignInDialog {
    pub(crate) fn show(&mut self, ui: &Ui, client: &mut Client) {
        let is_waiting = client.identity.is_signing_in();
        let Some(form) = &mut client.identity.form else {
            self.address = None;
            return;
        };
        let typed = self.address.get_or_insert_with(|| match &client.place {
            Place::Remote(address) => address.to_string(),
            Place::OwnHost => String::new(),
        });
        if let Some(linked) = form.linked_address() {
            *typed = linked.to_string();
        }
        if let Some(question) = &form.question {
            match (confirm(ui, question), typed.parse()) {
                (Answer::NotYet, _) => return,
                (Answer::Yes, Ok(address)) => client.sign_in(address),
                _ => client.identity.form = None,
            }
            return ui.request_repaint();
        }
        let body = |ui: &mut Ui, is_submitted: &mut bool| *is_submitted = fields(ui, form, typed);
        let buttons = |ui: &mut Ui, is_submitted: &mut bool| {
            let label = if is_waiting { say!("sign-in-waiting") } else { say!("sign-in-submit") };
            *is_submitted |= ui.add_enabled(!is_waiting, Button::new(label).primary()).clicked();
        };
        let mut is_submitted = false;
        if widgets::dialog(ui, say!("sign-in-title"), 420.0, &mut is_submitted, body, buttons) {
            client.identity.form = None;
        } else if is_submitted && !is_waiting {
            match form.linked_address().map_or_else(|| typed.parse::<Address>(), Ok) {
                Ok(address) => client.submit_code(address),
                Err(error) => form.fault = sentence(error),
            }
            ui.request_repaint();
        }
    }
}

/// Tells whether Enter was pressed in one.
fn fields(ui: &mut Ui, form: &mut SignInForm, address: &mut String) -> bool {
    widgets::hint(ui, say!("sign-in-help"));
    let mut is_entered = false;
    for (name, text, hint) in
        [(say!("sign-in-code"), &mut form.typed, ""), (say!("sign-in-address"), address, "example.org")]
    {
        ui.label(name);
        let field = widgets::text_box(ui, name, text, hint, ui.available_width());
        if widgets::entered(&field) {
            field.request_focus();
            is_entered = true;
        }
    }
    if !form.fault.is_empty() {
        widgets::fault(ui, &form.fault);
    }
    is_entered
}
