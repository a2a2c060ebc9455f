//! The part of Settings that has the player's devices on the host where they are.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Instant, UNIX_EPOCH};

use egui::{Context, Label, Ui};
use parlor_client_core::{DeviceLine, DeviceLink, Devices};
use parlor_protocol::ClientMessage;
use parlor_words::say;

use crate::client::Client;
use crate::parts::question::{Answer, confirm};
use crate::parts::sign_in;
use crate::task::{Task, finished};
use crate::widgets::{self, Button, Icon};
use crate::words::Confirmation;

const QR_SIDE: f32 = 148.0;

#[derive(Default)]
pub(super) struct DevicesPage {
    /// The request is sent on a yes.
    question: Option<(Confirmation, ClientMessage)>,
    saving: Option<Task<Option<PathBuf>>>,
}

impl DevicesPage {
    pub(super) fn show(&mut self, ui: &mut Ui, client: &mut Client) {
        match client.host.as_ref().filter(|host| host.is_inside()).map(|host| host.devices.is_some()) {
            Some(true) => self.of_host(ui, client),
            Some(false) => _ = widgets::hint(ui, crate::words::sentence(say!("device-only-one"))),
            None => _ = widgets::hint(ui, say!("device-not-connected")),
        }
        widgets::card(ui, |ui| {
            let text = |ui: &mut Ui| widgets::two_lines(ui, say!("sign-in-with-code"), say!("sign-in-with-code-help"));
            widgets::row(ui, text, |ui| sign_in::button(ui, client, |button| button));
        });
        if let Some((question, request)) = self.question.take() {
            match confirm(ui, &question) {
                Answer::NotYet => self.question = Some((question, request)),
                Answer::Yes => client.host.iter().for_each(|host| host.send(request.clone())),
                Answer::No => {}
            }
        }
        match finished(&mut self.saving) {
            Some(Ok(Some(path))) => client.notices.tell(say!("saved-as", path = path.display())),
            Some(Err(error)) => client.notices.warn(error),
            Some(Ok(None)) | None => {}
        }
    }

    fn of_host(&mut self, ui: &mut Ui, client: &mut Client) {
        let reachable = client.address_for_friends();
        let Some(host) = &mut client.host else { return };
        host.want_devices();
        let Some(devices) = &host.devices else { return };
        let date = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        widgets::section(ui, &say!("devices-at", host = host.host_name));
        widgets::list(ui, devices.lines(date), say!("device-asking"), |ui, DeviceLine { text, removal }| {
            let remove = Button::new(say!("device-remove")).named(say!(
                "device-remove-name",
                device = text.title,
                detail = text.detail
            ));
            if widgets::row(
                ui,
                |ui| widgets::two_lines(ui, text.title, text.detail),
                |ui| removal.is_some() && remove.clicked(ui),
            ) {
                self.question = removal;
            }
        });
        let links = widgets::card(ui, |ui| {
            let now = Instant::now();
            let offer = reachable.as_ref().and_then(|address| devices.offer(address, now));
            let progress = match reachable {
                Some(_) => devices.progress(now),
                None => say!("device-unreachable").into(),
            };
            if let Some(link) = offer {
                show_offer(ui, &link, progress);
                return false;
            }
            let button = Button::new(say!("device-link")).icon(Icon::Plus);
            described(ui, progress, |ui| ui.add_enabled(reachable.is_some(), button).clicked())
        });
        widgets::card(ui, |ui| {
            let address = reachable.as_ref().unwrap_or(&host.entrance);
            if let Some((code, file)) = devices.recovery_code.as_ref().zip(devices.recovery_file(address)) {
                ui.add(Label::new(widgets::strong(code, 17.0)).selectable(true).wrap());
                widgets::hint(ui, devices.recovery_advice());
                ui.horizontal(|ui| {
                    if Button::new(say!("share-copy-code")).icon(Icon::Copy).clicked(ui) {
                        ui.copy_text(code.clone());
                        client.notices.tell(say!("share-code-copied"));
                    }
                    if Button::new(say!("recovery-save")).icon(Icon::Download).clicked(ui) {
                        self.saving = Some(save(ui, file));
                    }
                });
            } else if described(ui, devices.recovery_advice(), |ui| Button::new(say!("recovery-make")).clicked(ui)) {
                match devices.recovery_question() {
                    Some(question) => self.question = Some((question, ClientMessage::MakeRecoveryCode)),
                    None => host.send(ClientMessage::MakeRecoveryCode),
                }
            }
        });
        if links {
            host.link_device();
        }
    }
}

fn described(ui: &mut Ui, text: impl Into<String>, button: impl FnOnce(&mut Ui) -> bool) -> bool {
    widgets::row(ui, |ui| _ = widgets::hint(ui, text), button)
}

fn show_offer(ui: &mut Ui, link: &DeviceLink, progress: String) {
    widgets::keep_ticking(ui);
    ui.horizontal_top(|ui| {
        parlor_view::qr_code(ui, &link.to_string(), QR_SIDE);
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.add(Label::new(widgets::strong(&link.code, 28.0)).selectable(true).wrap());
            ui.add(Label::new(progress).wrap());
            widgets::hint(
                ui,
                crate::words::sentences(&[Devices::instructions(link), &say!("device-host", address = link.address)]),
            );
            if Button::new(say!("share-copy-link")).icon(Icon::Copy).clicked(ui) {
                ui.copy_text(link.to_string());
            }
        });
    });
}

/// Asks where. The file is made as a temporary one, which only its owner can read.
fn save(context: &Context, (name, text): (&str, String)) -> Task<Option<PathBuf>> {
    let dialog = rfd::FileDialog::new().set_file_name(name);
    Task::spawn(context, move || {
        let Some(path) = dialog.save_file() else { return Ok(None) };
        let write = || -> std::io::Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
            file.write_all(text.as_bytes())?;
            file.persist(&path)?;
            Ok(())
        };
        write().map_err(|error| say!("file-write-failed", path = path.display(), cause = error))?;
        Ok(Some(path))
    })
}
