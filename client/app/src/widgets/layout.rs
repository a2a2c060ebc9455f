//! The frames that pages, sections and forms are laid out in.

use egui::{Align, Frame, Label, Layout, Margin, RichText, ScrollArea, Sides, Ui, UiBuilder, vec2};
use parlor_view::Palette;

use super::{CONTROL, hairline, hint, strong};

const PAGE_MARGIN: f32 = 20.0;
/// In bytes: about two lines beside a control.
const SHORT_HELP: usize = 90;

/// A scrolling column of at most this width, in the middle of what is left of the window.
pub(crate) fn page(ui: &mut Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        ui.add_space(PAGE_MARGIN);
        ui.push_id(name, |ui| column(ui, width, PAGE_MARGIN, contents));
        ui.add_space(PAGE_MARGIN);
        follow_focus(ui);
    });
}

/// At most this wide, and in the middle.
pub(crate) fn column(ui: &mut Ui, width: f32, least_margin: f32, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    let margin = least_margin.max((room.width() - width) / 2.0).floor();
    ui.scope_builder(UiBuilder::new().max_rect(room.shrink2(vec2(margin, 0.0))), contents);
}

/// Scrolls to where Tab has gone.
pub(super) fn follow_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
    if let Some(focused) = focused.filter(|it| it.gained_focus() && it.layer_id == ui.layer_id())
        && ui.min_rect().contains_rect(focused.rect)
    {
        ui.scroll_to_rect(focused.rect.expand(PAGE_MARGIN), None);
    }
}

/// A page that only says one thing, a little above its middle.
pub(crate) fn notice_page(ui: &mut Ui, title: &str, text: &str, below: impl FnOnce(&mut Ui)) {
    let above = (ui.available_height() * 0.5 - 130.0).max(0.0).floor();
    page(ui, "notice", 420.0, |ui| {
        ui.add_space(above);
        ui.vertical_centered(|ui| {
            ui.add(Label::new(strong(title, 22.0)).wrap());
            if !text.is_empty() {
                ui.add(Label::new(RichText::new(text).color(Palette::of(ui).muted)).wrap());
            }
            ui.add_space(8.0);
            below(ui);
        });
    });
}

pub(crate) fn section(ui: &mut Ui, title: &str) {
    if ui.min_rect().height() > 0.0 {
        ui.add_space(14.0);
    }
    ui.add(Label::new(strong(title, 17.0)).truncate());
}

pub(crate) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = Palette::of(ui);
    let frame = Frame::new().fill(palette.surface).stroke(hairline(palette)).corner_radius(12).inner_margin(14);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    shown.inner
}

/// The frame of a strip along an edge of the window.
pub(crate) fn bar(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui).surface).inner_margin(Margin::symmetric(12, 8))
}

/// A card with a row for each item, or else with `empty`.
pub(crate) fn list<T>(ui: &mut Ui, items: impl IntoIterator<Item = T>, empty: &str, mut show: impl FnMut(&mut Ui, T)) {
    card(ui, |ui| {
        let mut count = 0;
        for item in items {
            if count > 0 {
                ui.add(egui::Separator::default().spacing(1.0));
            }
            show(ui, item);
            count += 1;
        }
        if count == 0 {
            hint(ui, empty);
        }
    });
}

/// The right side is laid out first, from the edge inwards, and the left gets what remains.
pub(crate) fn row<R>(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui) -> R) -> R {
    Sides::new().height(CONTROL + 2.0).shrink_left().truncate().show(ui, left, right).1
}

/// A label with its help, and a control in a column of its own. Long help goes under both.
pub(crate) fn form_row<R>(ui: &mut Ui, label: &str, help: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let (beside, below) = if help.len() > SHORT_HELP { ("", help) } else { (help, "") };
    let shown = ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let result = labelled(ui, label, beside, control);
        if !below.is_empty() {
            hint(ui, below);
        }
        result
    });
    shown.inner
}

fn labelled<R>(ui: &mut Ui, label: &str, help: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let width = ui.available_width();
    let control_width = (width * 0.5).min(280.0).floor();
    let shown = ui.horizontal_top(|ui| {
        let label_width = width - control_width - PAGE_MARGIN;
        let gap = PAGE_MARGIN - ui.spacing().item_spacing.x;
        ui.allocate_ui_with_layout(vec2(label_width, CONTROL), Layout::top_down(Align::Min), |ui| {
            ui.set_width(label_width);
            ui.spacing_mut().item_spacing.y = 1.0;
            if help.is_empty() {
                ui.add_space(7.0);
            }
            ui.add(Label::new(label).wrap());
            if !help.is_empty() {
                hint(ui, help);
            }
        });
        ui.add_space(gap);
        ui.allocate_ui_with_layout(vec2(control_width, CONTROL), Layout::left_to_right(Align::Center), control).inner
    });
    shown.inner
}
