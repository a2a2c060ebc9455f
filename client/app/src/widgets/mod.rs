//! The app's own widgets and type, in the palette that it shares with games.

mod button;
mod dialog;
mod icon;
mod inputs;
mod layout;
mod marks;

use egui::{Context, CornerRadius, FontId, Label, Margin, Response, RichText, Stroke, TextStyle, Theme, Ui, vec2};
use parlor_view::{Palette, bold};

pub(crate) use self::button::Button;
pub(crate) use self::dialog::{dialog, is_dialog_open};
pub(crate) use self::icon::Icon;
pub(crate) use self::inputs::{drop_down, entered, password_box, segments, slider, switch, text_box};
pub(crate) use self::layout::{bar, card, column, form_row, list, notice_page, page, row, section};
pub(crate) use self::marks::{avatar, badge, badges, logo, mark_to_move, nick_color, profile_link, pulse, window_icon};

/// The height of a button, and of whatever stands beside one.
pub(crate) const CONTROL: f32 = 32.0;
const BODY: f32 = 14.0;
const RADIUS: u8 = 8;

pub(crate) fn install(context: &Context) {
    parlor_view::install(context);
    icon::install(context);
    // The scale is a setting, which the same keys change.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    for theme in [Theme::Dark, Theme::Light] {
        let palette = Palette::of_theme(theme);
        context.style_mut_of(theme, |style| {
            style.text_styles.extend([
                (TextStyle::Small, FontId::proportional(12.5)),
                (TextStyle::Body, FontId::proportional(BODY)),
                (TextStyle::Button, FontId::proportional(BODY)),
                (TextStyle::Heading, bold(22.0)),
            ]);
            style.interaction.selectable_labels = false;
            style.spacing.item_spacing = vec2(8.0, 8.0);
            style.spacing.button_padding = vec2(10.0, 7.0);
            style.spacing.menu_margin = Margin::same(6);
            style.visuals.handle_shape = egui::style::HandleShape::Circle;
            style.spacing.slider_rail_height = 6.0;
            style.visuals.menu_corner_radius = CornerRadius::same(RADIUS);
            style.visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
            // A blinking cursor would keep an idle window drawing.
            style.visuals.text_cursor.blink = false;
            style.visuals.widgets.noninteractive.bg_stroke = hairline(palette);
        });
    }
}

/// The faint edge of a card or a panel.
pub(crate) fn hairline(palette: &Palette) -> Stroke {
    Stroke::new(1.0, palette.surface.lerp_to_gamma(palette.outline, 0.55))
}

pub(crate) fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(bold(size))
}

/// Text that matters less. It wraps.
pub(crate) fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).size(13.0).color(Palette::of(ui).muted)).wrap())
}

/// What is wrong with what was typed or tried.
pub(crate) fn fault(ui: &mut Ui, text: impl std::fmt::Display) -> Response {
    ui.add(Label::new(RichText::new(crate::words::sentence(text)).size(13.0).color(Palette::of(ui).bad)).wrap())
}

/// A line, and a quieter one under it. Each is cut to fit, with the whole in a tooltip.
pub(crate) fn two_lines(ui: &mut Ui, first: impl Into<String>, second: impl Into<String>) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(Label::new(strong(first, BODY)).truncate());
        ui.add(Label::new(RichText::new(second).small().color(Palette::of(ui).muted)).truncate());
    });
}

/// For a button that another takes the place of. The rest of a double click must not press that one too.
pub(crate) fn is_first_click(button: &Response) -> bool {
    button.clicked() && !button.double_clicked() && !button.triple_clicked()
}

fn paint_focus(ui: &Ui, response: &Response, radius: f32) {
    if response.has_focus() {
        let stroke = Stroke::new(2.0, Palette::of(ui).text);
        ui.painter().rect_stroke(response.rect.expand(1.0), radius + 1.0, stroke, egui::StrokeKind::Outside);
    }
}

/// Asks for the frames that a display of minutes needs.
pub(crate) fn keep_minutes_ticking(ui: &Ui) {
    ui.request_repaint_after_secs(15.0);
}

/// Asks for the frames that a display of seconds needs.
pub(crate) fn keep_ticking(ui: &Ui) {
    ui.request_repaint_after_secs(0.2);
}
