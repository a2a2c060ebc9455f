//! The app's buttons.

use egui::{
    Color32, CursorIcon, FontId, Rect, Response, RichText, Role, Sense, TextStyle, TextWrapMode, Ui, Widget,
    WidgetInfo, WidgetText, pos2, vec2,
};
use parlor_view::{Palette, bold};

use super::{BODY, CONTROL, Icon, RADIUS, paint_focus};

const ICON: f32 = 16.0;
const GAP: f32 = 6.0;
const PADDING: f32 = 12.0;
const WIDEST_TEXT: f32 = 260.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Primary,
    Danger,
    Quiet,
    /// One of several, of which one is chosen.
    Option {
        role: Role,
        chosen: bool,
    },
}

#[must_use]
pub(crate) struct Button {
    text: String,
    name: Option<String>,
    icon: Option<Icon>,
    kind: Kind,
    width: f32,
}

impl Button {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), name: None, icon: None, kind: Kind::Plain, width: 0.0 }
    }

    /// Its name is its tooltip too.
    pub(crate) fn icon_only(icon: Icon, name: impl Into<String>) -> Self {
        Self::new("").icon(icon).named(name).quiet()
    }

    pub(crate) fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// The accessible name, for when the text alone does not say what the button acts on.
    pub(crate) fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub(crate) fn primary(self) -> Self {
        Self { kind: Kind::Primary, ..self }
    }

    pub(crate) fn danger(self) -> Self {
        Self { kind: Kind::Danger, ..self }
    }

    pub(crate) fn quiet(self) -> Self {
        Self { kind: Kind::Quiet, ..self }
    }

    pub(crate) fn option(self, role: Role, chosen: bool) -> Self {
        Self { kind: Kind::Option { role, chosen }, ..self }
    }

    pub(crate) fn min_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub(crate) fn clicked(self, ui: &mut Ui) -> bool {
        ui.add(self).clicked()
    }

    /// The fill and the ink.
    fn colors(&self, palette: &Palette, response: &Response) -> (Color32, Color32) {
        let (fill, ink) = match self.kind {
            Kind::Plain => (palette.raised, palette.text),
            Kind::Primary => (palette.accent, palette.on_accent),
            Kind::Danger => (palette.bad, palette.on_accent),
            Kind::Option { chosen: true, .. } => (palette.surface.lerp_to_gamma(palette.accent, 0.16), palette.accent),
            Kind::Quiet | Kind::Option { .. } if response.hovered() => return (palette.raised, palette.text),
            Kind::Quiet | Kind::Option { .. } => (Color32::TRANSPARENT, palette.muted),
        };
        let lit = u8::from(response.hovered()) + u8::from(response.is_pointer_button_down_on());
        (fill.lerp_to_gamma(palette.text, 0.1 * f32::from(lit)), ink)
    }
}

impl Widget for Button {
    fn ui(self, ui: &mut Ui) -> Response {
        let font = match self.kind {
            Kind::Primary | Kind::Danger | Kind::Option { role: Role::Tab, .. } => bold(BODY),
            _ => FontId::proportional(BODY),
        };
        let text = WidgetText::from(RichText::new(&self.text).font(font).color(Color32::PLACEHOLDER));
        let galley = text.into_galley(ui, Some(TextWrapMode::Truncate), WIDEST_TEXT, TextStyle::Button);
        let (content, padding) = match (self.icon, self.text.is_empty()) {
            (_, true) => (ICON, (CONTROL - ICON) / 2.0),
            (Some(_), false) => (ICON + GAP + galley.size().x, PADDING),
            (None, false) => (galley.size().x, PADDING),
        };
        let size = vec2(self.width.max(content + 2.0 * padding).floor(), CONTROL);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let name = self.name.as_ref().unwrap_or(&self.text);
        response.widget_info(|| match self.kind {
            Kind::Option { role, chosen } => WidgetInfo::selected(role, ui.is_enabled(), chosen, name),
            _ => WidgetInfo::labeled(Role::Button, ui.is_enabled(), name),
        });

        let (fill, ink) = self.colors(Palette::of(ui), &response);
        ui.painter().rect_filled(rect, RADIUS, fill);
        let left = rect.center().x - content / 2.0;
        if let Some(icon) = self.icon {
            super::icon::paint(
                ui,
                icon,
                Rect::from_min_size(pos2(left, rect.center().y - ICON / 2.0), vec2(ICON, ICON)),
                ink,
            );
        }
        ui.painter().galley(
            pos2(left + content - galley.size().x, rect.center().y - galley.size().y / 2.0),
            galley,
            ink,
        );
        paint_focus(ui, &response, RADIUS.into());
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if self.text.is_empty() { response.on_hover_text(name) } else { response }
    }
}
