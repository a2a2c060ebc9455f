//! A link as a QR code, for a phone's camera.

use std::sync::Arc;

use egui::{Color32, Id, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use parlor_client_core::QrCode;
use parlor_words::say;

/// Fills a square with this side. It is dark on white in either theme, since not every scanner reads the reverse.
pub fn qr_code(ui: &mut Ui, link: &str, side: f32) {
    let Some(code) = cached(ui, link) else { return };
    let (square, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, say!("qr-code")));
    // Modules of whole pixels are all alike, and have sharp edges.
    let scale = ui.pixels_per_point();
    let module = (side * scale / (code.size() + 2 * QrCode::MARGIN) as f32).floor().max(1.0) / scale;
    let corner = square.center() - Vec2::splat(module * code.size() as f32 / 2.0);
    let corner = (corner * scale).round() / scale;
    let mut mesh = Mesh::default();
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|&x| code.is_dark(x, y)) {
            let place = corner + vec2(x as f32, y as f32) * module;
            mesh.add_colored_rect(Rect::from_min_size(place, Vec2::splat(module)), Color32::BLACK);
        }
    }
    ui.painter().rect_filled(square, 6, Color32::WHITE);
    ui.painter().add(mesh);
}

/// A window shows one code at a time.
fn cached(ui: &Ui, link: &str) -> Option<Arc<QrCode>> {
    ui.data_mut(|data| {
        let last = data.get_temp_mut_or_default::<(String, Option<Arc<QrCode>>)>(Id::unique("qr code"));
        if last.0 != link {
            *last = (link.into(), QrCode::of(link).map(Arc::new));
        }
        last.1.clone()
    })
}
