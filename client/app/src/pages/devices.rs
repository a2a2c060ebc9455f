//! The part of Settings that has the player's devices on the host where they are.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Instant, UNIX_EPOCH};

use egui::{Context, Label, Ui};
use parlor_client_core::{DeviceLine, DeviceLink, Devices};
use parlor_protocol::ClientMessage;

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
            Some(false) => _ = widgets::hint(ui, "This host runs Parlor 1.0.0, in which a player has only one device."),
            None => _ = widgets::hint(ui, "Your devices are shown while you are connected to a host."),
        }
        widgets::card(ui, |ui| {
            let text =
                |ui: &mut Ui| widgets::two_lines(ui, "Sign in with a code", "Be the player that you are elsewhere.");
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
            Some(Ok(Some(path))) => client.notices.tell(format!("Saved as {}", path.display())),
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
        widgets::section(ui, &format!("Your devices at {}", host.host_name));
        widgets::list(ui, devices.lines(date), "Asking the host…", |ui, DeviceLine { text, removal }| {
            let remove = Button::new("Remove").named(format!("Remove {} ({})", text.title, text.detail));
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
                None => "No other device can reach this computer. Open it to them on the Host page.".into(),
            };
            if let Some(link) = offer {
                show_offer(ui, &link, progress);
                return false;
            }
            let button = Button::new("Link a device").icon(Icon::Plus);
            described(ui, progress, |ui| ui.add_enabled(reachable.is_some(), button).clicked())
        });
        widgets::card(ui, |ui| {
            let address = reachable.as_ref().unwrap_or(&host.entrance);
            if let Some((code, file)) = devices.recovery_code.as_ref().zip(devices.recovery_file(address)) {
                ui.add(Label::new(widgets::strong(code, 17.0)).selectable(true).wrap());
                widgets::hint(ui, devices.recovery_advice());
                ui.horizontal(|ui| {
                    if Button::new("Copy the code").icon(Icon::Copy).clicked(ui) {
                        ui.copy_text(code.clone());
                        client.notices.tell("The code is copied");
                    }
                    if Button::new("Save the code…").icon(Icon::Download).clicked(ui) {
                        self.saving = Some(save(ui, file));
                    }
                });
            } else if described(ui, devices.recovery_advice(), |ui| Button::new("Make a recovery code").clicked(ui)) {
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
            widgets::hint(ui, format!("{} The host is {}.", Devices::instructions(link), link.address));
            if Button::new("Copy the link").icon(Icon::Copy).clicked(ui) {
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
        write().map_err(|error| format!("cannot write to {}: {error}", path.display()))?;
        Ok(Some(path))
    })
}
