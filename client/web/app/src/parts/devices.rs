//! The player's devices, and the codes that add one.

use parlor_client_core::{DeviceLine, DeviceLink, Devices};
use parlor_protocol::ClientMessage;
use parlor_words::say;
use web_time::Instant;

use super::sign_in;
use crate::client::{Client, Dialog, date};
use crate::widgets::*;

pub(crate) fn show() -> View {
    let line = |DeviceLine { text, removal }| {
        let remove = removal.map(|(question, request)| {
            let dialog = Dialog::Confirm(question, request);
            let button = Button::new(say!("device-remove")).named(say!(
                "device-remove-name",
                device = text.title,
                detail = text.detail
            ));
            button.does(move |client| client.dialog = Some(dialog.clone()))
        });
        row(two_lines(text), remove)
    };
    let lines = list(each(|client| Some(client.devices()?.lines(date())), line), say!("device-asking"));
    let progress = hint(text(|client| Some(client.devices()?.progress(Instant::now()))));
    let linking = live(|client| Some(client.device_link()), |link| link.map_or_else(link_button, offer));
    let advice = hint(text(|client| Some(client.devices()?.recovery_advice().into())));
    let made = |client: &Client| {
        let devices = client.devices()?;
        Some(devices.recovery_code.clone().zip(devices.recovery_file(&client.host()?.entrance)))
    };
    let recovery = live(made, |made| made.map_or_else(recovery_button, recovery_code));
    let other = (sign_in::button(""), hint(say!("sign-in-browser-help")));
    let codes = block("card codes", (block("", (linking, progress)), block("", (recovery, advice)), block("", other)));
    (heading(say!("devices")), lines, codes).into()
}

fn link_button() -> View {
    Button::new(say!("device-link")).icon(Icon::Plus).does(|client| {
        client.ask(|host, session| host.devices.iter_mut().for_each(|devices| devices.link(session, Instant::now())));
    })
}

fn offer(link: DeviceLink) -> View {
    let url = link.to_string();
    let about = block(
        "about",
        (tags::strong().class("device-code").children(link.code.clone()), hint(Devices::instructions(&link))),
    );
    block("invitation", (about, qr_code(&url), sharing(say!("device-link-name"), url, ())))
}

fn recovery_button() -> View {
    Button::new(say!("recovery-make")).does(|client| match client.devices().and_then(Devices::recovery_question) {
        Some(question) => client.dialog = Some(Dialog::Confirm(question, ClientMessage::MakeRecoveryCode)),
        None => client.send(ClientMessage::MakeRecoveryCode),
    })
}

fn recovery_code((code, (name, text)): (String, (&'static str, String))) -> View {
    let file = format!("data:text/plain,{}", String::from(js_sys::encode_uri_component(&text)));
    let save = tags::a()
        .class("button")
        .attr("href", file)
        .attr("download", name)
        .children((Icon::Download, say!("button-save")));
    block("recovery", (tags::strong().children(say!("recovery-yours")), sharing(say!("recovery-code"), code, save)))
}
