//! The app's text boxes, switches, sliders and choices.

use egui::{
    Align, ComboBox, CursorIcon, Key, Layout, Margin, Response, RichText, Role, Sense, Slider, Stroke, TextStyle, Ui,
    WidgetInfo, lerp, pos2, vec2,
};
use parlor_view::Palette;

use super::{Button, CONTROL, RADIUS, paint_focus};

/// One line of text, on a card.
pub(crate) fn text_box(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let hint = faint(ui, hint);
    let field = |ui: &mut Ui| {
        let (id, font) = (ui.make_persistent_id(name), TextStyle::Body.resolve(ui.style()));
        let color = Palette::of(ui).text;
        parlor_view::text_field(ui, id, text, font, color, |edit| dressed(edit, hint))
    };
    ui.add_sized([width, CONTROL], field).accessible_name(name)
}

/// The same, with dots for what is typed.
pub(crate) fn password_box(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text).id(ui.make_persistent_id(name)).password(true);
    let field = dressed(field.text_color(Palette::of(ui).text), faint(ui, hint));
    ui.add_sized([width, CONTROL], field).accessible_name(name)
}

fn faint(ui: &Ui, hint: &str) -> RichText {
    RichText::new(hint).color(Palette::of(ui).muted.gamma_multiply(0.8))
}

fn dressed(field: egui::TextEdit<'_>, hint: RichText) -> egui::TextEdit<'_> {
    field.hint_text(hint).align(egui::Align2::LEFT_CENTER).margin(Margin::symmetric(10, 6))
}

/// Whether Enter was pressed in this text box.
pub(crate) fn entered(response: &Response) -> bool {
    response.lost_focus() && response.ctx.input(|input| input.key_pressed(Key::Enter))
}

pub(crate) fn switch(ui: &mut Ui, name: &str, on: &mut bool) -> Response {
    let (rect, mut response) = ui.allocate_exact_size(vec2(40.0, 22.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(Role::Switch, ui.is_enabled(), *on, name));
    let palette = Palette::of(ui);
    let radius = rect.height() / 2.0;
    let share = ui.animate_bool_responsive(response.id, *on);
    ui.painter().rect_filled(rect, radius, palette.outline.lerp_to_gamma(palette.accent, share));
    let knob = pos2(lerp(rect.left() + radius..=rect.right() - radius, share), rect.center().y);
    ui.painter().circle_filled(knob, radius - 3.0, palette.muted.lerp_to_gamma(palette.on_accent, share));
    paint_focus(ui, &response, radius);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Fills this width. The caller shows the value.
pub(crate) fn slider(ui: &mut Ui, name: &str, width: f32, slider: Slider<'_>) -> Response {
    let palette = Palette::of(ui);
    let shown = ui.scope(|ui| {
        ui.spacing_mut().slider_width = width;
        let visuals = ui.visuals_mut();
        visuals.selection.bg_fill = palette.accent;
        // egui fills the rail as it does the resting handle, so the handle is made of its edge.
        visuals.widgets.inactive.bg_fill = palette.outline;
        for state in [&mut visuals.widgets.inactive, &mut visuals.widgets.hovered, &mut visuals.widgets.active] {
            state.fg_stroke = Stroke::new(4.0, palette.accent);
        }
        ui.name_inputs(name, |ui| ui.add(slider.show_value(false)))
    });
    paint_focus(ui, &shown.inner, RADIUS.into());
    shown.inner
}

/// A few choices side by side. Tells whether another was chosen.
pub(crate) fn segments<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> bool {
    let mut changed = false;
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CONTROL),
        Layout::left_to_right(Align::Center).with_main_wrap(true),
        |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (choice, label) in choices {
                if Button::new(label).option(Role::RadioButton, choice == *value).clicked(ui) && choice != *value {
                    (*value, changed) = (choice, true);
                }
            }
        },
    );
    changed
}

/// Any number of choices, in a menu. Tells whether another was chosen.
pub(crate) fn drop_down<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> bool {
    let choices: Vec<(T, String)> = choices.into_iter().map(|(choice, label)| (choice, label.into())).collect();
    let shown = choices.iter().find(|(choice, _)| choice == value).map(|(_, label)| label.clone()).unwrap_or_default();
    let mut changed = false;
    ui.allocate_ui_with_layout(vec2(width, CONTROL), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().interact_size.y = CONTROL;
        let menu = ComboBox::from_id_salt(name).selected_text(shown).width(width).truncate().show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (choice, label) in choices {
                if ui.selectable_label(choice == *value, label).clicked() {
                    changed = choice != *value;
                    *value = choice;
                    ui.close();
                }
            }
        });
        menu.response.accessible_name(name);
    });
    changed
}
