//! Small pictures: the logo, people's initials and badges.

use egui::ecolor::Hsva;
use egui::{
    Align2, Color32, FontId, IconData, Pos2, Rect, Response, Role, Sense, Theme, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use parlor_client_core::badges::{Badge, Tone};
use parlor_client_core::words;
use parlor_model::Nick;
use parlor_view::{Palette, bold};
use parlor_words::say;

use super::Icon;

/// The logo is a die that shows three. These are shares of its side.
const PIPS: [Pos2; 3] = [pos2(0.29, 0.71), pos2(0.5, 0.5), pos2(0.71, 0.29)];
const PIP_RADIUS: f32 = 0.095;
const CORNER: f32 = 0.26;

pub(crate) fn logo(ui: &mut Ui, side: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    let palette = Palette::of(ui);
    ui.painter().rect_filled(rect, side * CORNER, palette.accent);
    for pip in PIPS {
        ui.painter().circle_filled(rect.min + pip.to_vec2() * side, side * PIP_RADIUS, palette.on_accent);
    }
}

pub(crate) fn window_icon() -> IconData {
    const SIDE: u32 = 64;
    let coverage = |inside: f32| (inside * SIDE as f32 + 0.5).clamp(0.0, 1.0);
    let core = Rect::from_min_max(pos2(CORNER, CORNER), pos2(1.0 - CORNER, 1.0 - CORNER));
    let pixel = |index: u32| {
        let at = pos2((index % SIDE) as f32 + 0.5, (index / SIDE) as f32 + 0.5) / SIDE as f32;
        let pip = PIPS.iter().map(|pip| coverage(PIP_RADIUS - pip.distance(at))).sum();
        let [red, green, blue, _] = Palette::LIGHT.accent.lerp_to_gamma(Color32::WHITE, pip).to_array();
        [red, green, blue, (coverage(CORNER - core.distance_to_pos(at)) * 255.0) as u8]
    };
    IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}

/// The same for a nick on every computer, and readable as text.
pub(crate) fn nick_color(ui: &Ui, nick: &Nick) -> Color32 {
    let (saturation, value) = if Palette::of(ui).theme == Theme::Dark { (0.68, 0.9) } else { (0.95, 0.17) };
    Hsva::new(words::hue(nick), saturation, value, 1.0).into()
}

pub(crate) fn avatar(ui: &mut Ui, nick: &Nick, bot: bool, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    let color = if bot { Palette::of(ui).muted } else { nick_color(ui, nick) };
    ui.painter().circle_filled(rect.center(), side / 2.0, color.gamma_multiply(0.18));
    if bot {
        super::icon::paint(ui, Icon::Bot, rect.shrink(side * 0.24), color);
    } else {
        let initial = words::initial(nick);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, initial, bold((side * 0.45).round()), color);
    }
    response
}

/// Rings the avatar of a player whose move it is.
pub(crate) fn mark_to_move(ui: &Ui, avatar: Response, nick: &Nick) {
    let label = say!("seat-to-move", nick);
    ui.painter().circle_stroke(avatar.rect.center(), avatar.rect.width() / 2.0, (2.5, Palette::of(ui).accent));
    avatar.widget_info(|| WidgetInfo::labeled(Role::Label, true, &label));
    avatar.on_hover_text(label);
}

pub(crate) fn badge(ui: &mut Ui, text: &str, color: Color32) -> Response {
    let galley = ui.painter().layout_no_wrap(text.into(), FontId::proportional(12.0), color);
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 16.0, 22.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    ui.painter().rect_filled(rect, 11.0, color.gamma_multiply(0.14));
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
    response
}

/// They read in their order, whichever way `ui` is laid out.
pub(crate) fn badges(ui: &mut Ui, badges: impl IntoIterator<Item = Badge>) {
    let palette = Palette::of(ui);
    let mut badges = Vec::from_iter(badges);
    if ui.layout().prefer_right_to_left() {
        badges.reverse();
    }
    for Badge { text, tone } in badges {
        let color = match tone {
            Tone::Plain => palette.text,
            Tone::Muted => palette.muted,
            Tone::Accent => palette.accent,
            Tone::Good => palette.good,
            Tone::Warning => palette.warning,
        };
        badge(ui, &text, color);
    }
}

/// Shows that work goes on. It takes few frames, which leaves the processor to that work.
pub(crate) fn pulse(ui: &mut Ui) {
    const STEP_SECONDS: f32 = 0.3;
    let (rect, _) = ui.allocate_exact_size(vec2(48.0, 16.0), Sense::hover());
    let (palette, step) = (Palette::of(ui), (ui.input(|input| input.time) / f64::from(STEP_SECONDS)) as u64);
    for dot in 0..3 {
        let color = if step % 3 == dot { palette.accent } else { palette.outline };
        ui.painter().circle_filled(rect.center() + vec2(16.0 * (dot as f32 - 1.0), 0.0), 4.5, color);
    }
    ui.request_repaint_after_secs(STEP_SECONDS);
}

/// A nick that can be pressed. Tells whether it was.
pub(crate) fn profile_link(ui: &mut Ui, nick: &Nick) -> bool {
    let label = egui::Label::new(super::strong(nick.as_str(), super::BODY).color(Palette::of(ui).text));
    let (position, galley, response) = label.sense(Sense::click()).truncate().layout_in_ui(ui);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), say!("people-profile", nick)));
    let underline = egui::Stroke::new(f32::from(u8::from(response.hovered())), Palette::of(ui).text);
    ui.painter().add(egui::epaint::TextShape::new(position, galley, Palette::of(ui).text).with_underline(underline));
    super::paint_focus(ui, &response, 2.0);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
