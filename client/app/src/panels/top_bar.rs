//! The strip that is always in view: the pages, and the state of the connection.

use egui::{Color32, Frame, Label, Panel, RichText, Role, Sense, Ui, Vec2};
use parlor_connection::Status;
use parlor_view::Palette;
use parlor_words::say;

use super::sidebar::Sidebar;
use crate::client::{Client, Place};
use crate::pages::{Intent, Page};
use crate::widgets::{self, Button, Icon};

/// In a narrower window the bar leaves out the names of the app and the host.
const WIDE: f32 = 900.0;
/// In a lower window the bar gives its margins to a match.
const TALL: f32 = 640.0;

pub(crate) fn show(ui: &mut Ui, client: &Client, page: Page, sidebar: Option<&mut Sidebar>) -> Option<Intent> {
    let is_wide = ui.available_width() >= WIDE;
    let in_room = client.host.as_ref().is_some_and(|host| host.is_inside() && host.room.is_some());
    let mut intent = None;
    let shows_match = page == Page::Play && client.host.as_ref().is_some_and(|host| host.on_stage.is_some());
    let mut frame = widgets::bar(ui);
    if shows_match && ui.available_height() < TALL {
        frame.inner_margin = egui::Margin::symmetric(12, 0);
    }
    Panel::top("top").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_height(widgets::CONTROL);
            widgets::logo(ui, 26.0);
            if is_wide {
                ui.label(widgets::strong("Parlor", 18.0));
                ui.add_space(12.0);
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            let first = if in_room { say!("page-room") } else { say!("page-play") };
            let tabs = [Page::Play, Page::Join, Page::Host, Page::History, Page::Settings];
            for (tab, text) in tabs.into_iter().zip([
                first,
                say!("page-join"),
                say!("page-host"),
                say!("page-history"),
                say!("page-settings"),
            ]) {
                if Button::new(text).option(Role::Tab, tab == page).clicked(ui) {
                    intent = Some(Intent::Show(tab));
                }
                if tab == Page::Play && matches_tab(ui, client, page == Page::Matches) {
                    intent = Some(Intent::Show(Page::Matches));
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let leave = if is_wide {
                    Button::new(say!("bar-leave")).icon(Icon::LogOut).quiet()
                } else {
                    Button::icon_only(Icon::LogOut, "")
                };
                // From a correspondence room, the tabs are the way out.
                let keeps_seat = client.host.as_ref().is_some_and(|host| host.keeps_seat());
                if in_room && !keeps_seat && leave.named(say!("bar-leave-room")).clicked(ui) {
                    intent = Some(Intent::LeaveRoom);
                }
                if let Some(sidebar) = sidebar {
                    chat_button(ui, client, sidebar);
                }
                ui.add_space(8.0);
                connection(ui, client, is_wide);
            });
        });
    });
    banner(ui, client);
    intent
}

/// It is there for a player who has matches. Tells whether it was pressed.
fn matches_tab(ui: &mut Ui, client: &Client, is_chosen: bool) -> bool {
    let matches = client.host.as_ref().map(|host| &host.my_matches);
    let text = match matches.map_or(0, |matches| matches.waiting().count()) {
        0 => say!("page-your-move").into(),
        count => say!("page-your-move-count", count),
    };
    (is_chosen || matches.is_some_and(|it| !it.is_empty()))
        && Button::new(text).option(Role::Tab, is_chosen).clicked(ui)
}

fn chat_button(ui: &mut Ui, client: &Client, sidebar: &mut Sidebar) {
    let button = match client.host.as_ref().map_or(0, |host| host.unread_lines(&client.profile.settings)) {
        _ if sidebar.is_open(ui) => Button::icon_only(Icon::MessageSquare, say!("chat-hide")),
        0 => Button::icon_only(Icon::MessageSquare, say!("chat-show")),
        unread => Button::new(unread.to_string())
            .icon(Icon::MessageSquare)
            .primary()
            .named(say!("chat-show-unread", count = unread)),
    };
    if button.clicked(ui) {
        sidebar.toggle(ui);
    }
}

fn connection(ui: &mut Ui, client: &Client, is_wide: bool) {
    let palette = Palette::of(ui);
    let (color, text) = match client.host.as_ref().map(|host| (&host.status, host)) {
        None if client.own_host.failure().is_some() => (palette.bad, say!("bar-not-connected").into()),
        None | Some((Status::Connecting, _)) => (palette.muted, say!("bar-connecting").into()),
        Some((Status::Reconnecting { .. }, _)) => (palette.warning, say!("bar-reconnecting").into()),
        Some((Status::Ended(_), _)) => (palette.bad, say!("bar-not-connected").into()),
        Some((Status::Online, _)) if !client.is_in_company() => (palette.muted, say!("bar-offline").into()),
        Some((Status::Online, _)) if client.place == Place::OwnHost => (palette.good, say!("bar-hosting").into()),
        Some((Status::Online, host)) => {
            let millis = host.ping.unwrap_or_default().as_millis().max(1);
            let name = if is_wide { format!("{:.28} · ", host.host_name) } else { String::new() };
            (if millis < 200 { palette.good } else { palette.warning }, name + &say!("bar-ping", millis))
        }
    };
    ui.spacing_mut().item_spacing.x = 6.0;
    // Where the tabs leave it too little room, the dot has the words.
    let width = ui.painter().layout_no_wrap(text.clone(), egui::FontId::proportional(13.0), palette.muted).size().x;
    let has_room = is_wide || width + 14.0 <= ui.available_width();
    if has_room {
        ui.add(Label::new(RichText::new(&text).size(13.0).color(palette.muted)).truncate());
    }
    let (dot, response) = ui.allocate_exact_size(Vec2::splat(8.0), Sense::hover());
    if !has_room {
        response.widget_info(|| egui::WidgetInfo::labeled(Role::Label, true, &text));
        response.on_hover_text(text);
    }
    ui.painter().circle_filled(dot.center(), 4.0, color);
}

/// Says why nothing moves. It lies over the page, so that a match keeps its place and size.
fn banner(ui: &Ui, client: &Client) {
    let Some(text) = client.host.as_ref().and_then(|host| host.outage()) else { return };
    let palette = Palette::of(ui);
    let area =
        egui::Area::new(egui::Id::unique("banner")).anchor(egui::Align2::CENTER_TOP, [0.0, 58.0]).interactable(false);
    area.show(ui, |ui| {
        let frame = Frame::popup(ui.style()).fill(palette.warning).stroke((0.0, Color32::TRANSPARENT));
        frame.corner_radius(10).inner_margin([14, 8]).show(ui, |ui| {
            ui.set_max_width(ui.content_rect().width() - 80.0);
            ui.add(Label::new(widgets::strong(text, 14.0).color(palette.on_accent)).wrap());
        });
    });
}
