//! One viewer's share of the window.

use egui::{Align, Align2, Button, FontId, Layout, Rect, RichText, StrokeKind, Ui, UiBuilder, Vec2, vec2};
use parlor_connection::Status;
use parlor_view::Palette;

use super::viewer::Viewer;

const GAP: f32 = 8.0;
const HEADER: f32 = 32.0;
/// The shape that the panes are arranged for.
const ASPECT: f32 = 4.0 / 3.0;
const ENLARGED_SHARE: f32 = 0.72;

/// Where each pane goes. An enlarged one has most of the room, and the others share the rest.
pub(super) fn arrange(room: Rect, count: usize, enlarged: Option<usize>) -> Vec<Rect> {
    let Some(index) = enlarged else { return tiles(room, count).collect() };
    let (large, rest) = room.split_left_right_at_fraction(ENLARGED_SHARE);
    let mut rects: Vec<_> = tiles(rest.with_min_x(rest.left() + GAP), count - 1).collect();
    rects.insert(index, large);
    rects
}

/// Rows of equal panes, with as many columns as make them largest.
fn tiles(room: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let size =
        move |columns: usize| (room.size() + Vec2::splat(GAP)) / vec2(columns as f32, count.div_ceil(columns) as f32);
    let width = |columns| size(columns).x.min((size(columns).y - HEADER) * ASPECT);
    let columns = (1..=count).max_by(|&one, &other| width(one).total_cmp(&width(other))).unwrap_or(1);
    (0..count).map(move |index| {
        let corner = room.min + vec2((index % columns) as f32, (index / columns) as f32) * size(columns);
        Rect::from_min_size(corner, size(columns) - Vec2::splat(GAP))
    })
}

/// Returns whether the user has chosen it, to give it the keyboard.
pub(super) fn show(ui: &mut Ui, rect: Rect, viewer: &mut Viewer, is_chosen: bool) -> bool {
    let palette = Palette::of(ui);
    let (header, screen) = rect.split_top_bottom_at_y(rect.top() + HEADER);
    ui.painter().rect_filled(header, 0, palette.surface);
    let builder = UiBuilder::new().id_salt(&viewer.name).max_rect(header.shrink2(vec2(6.0, 0.0)));
    let mut bar = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    bar.shrink_clip_rect(header);
    // A pane whose seat a browser has taken watches.
    let has_no_seat = viewer.name != viewer.nick && viewer.room.as_ref().is_some_and(|room| room.seat.is_none());
    let title = if has_no_seat { format!("{}, watching", viewer.nick) } else { viewer.name.clone() };
    let name = Button::selectable(is_chosen, RichText::new(title).font(parlor_view::bold(13.0)));
    let is_named = bar.add(name).on_hover_text("The chosen viewer gets the keys, and is the one you hear").clicked();
    bar.with_layout(Layout::right_to_left(Align::Center), |ui| connection(ui, viewer));

    let builder = UiBuilder::new().id_salt((&viewer.name, "screen")).max_rect(screen);
    let mut inside = ui.new_child(builder.accessibility_label(format!("Screen of {}", viewer.name)));
    if !viewer.show(&mut inside, is_chosen) {
        let font = FontId::proportional(14.0);
        ui.painter().text(screen.center(), Align2::CENTER_CENTER, "Not in a match", font, palette.muted);
    }
    let edge = if is_chosen { (2.0, palette.accent) } else { (1.0, palette.outline) };
    ui.painter().rect_stroke(rect, 2, edge, StrokeKind::Outside);
    // Not on the press, since choosing a pane may move it from under the pointer.
    is_named || ui.rect_contains_pointer(screen) && ui.input(|input| input.pointer.any_released())
}

/// Shows a viewer's connection, from right to left.
fn connection(ui: &mut Ui, viewer: &Viewer) {
    let palette = Palette::of(ui);
    let is_cut = viewer.line.is_cut();
    let is_online = viewer.status == Status::Online;
    let mut button = |is_enabled, verb: &str, tooltip: &str| {
        let response = ui.add_enabled(is_enabled, Button::new(verb)).on_hover_text(tooltip);
        response.accessible_name(format!("{verb} {}", viewer.name)).clicked()
    };
    if button(is_cut || is_online, if is_cut { "Restore" } else { "Drop" }, "Cuts the connection, or mends it") {
        viewer.line.set_cut(!is_cut);
    }
    if button(is_online, "Reload", "Starts the screen again from the catch-up") {
        viewer.reload();
    }
    let (state, color) = match &viewer.status {
        _ if is_cut => ("dropped".into(), palette.bad),
        Status::Online => (viewer.ping.map_or(String::new(), |ping| format!("{} ms", ping.as_millis())), palette.muted),
        Status::Connecting => ("connecting".into(), palette.muted),
        Status::Reconnecting { .. } => ("reconnecting".into(), palette.warning),
        Status::Ended(ending) => (ending.to_string(), palette.bad),
    };
    ui.add(egui::Label::new(RichText::new(state).color(color)).truncate());
}
