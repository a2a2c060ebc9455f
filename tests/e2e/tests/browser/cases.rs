//! The cases of the module `gallery` as the desktop client lays them out and paints them, for a browser to be held to.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use egui::Theme;
use parlor_model::views::{Gesture, Input, View};
use parlor_model::{MatchTime, ScreenEvent, Seat, Surroundings, Table};
use parlor_sandbox::Sandbox;
use parlor_view::{Assets, Camera, Renderer};
use serde_json::{Value, json};

/// A window and a phone: the room's size in points, the pixels to a point, and the theme.
const DISPLAYS: [([u32; 2], u32, Theme); 2] = [([800, 600], 1, Theme::Dark), ([350, 420], 2, Theme::Light)];

/// Writes `cases.json` and the pictures that it names.
pub(crate) fn write(folder: &Path) -> Result<()> {
    let module = Sandbox::new(None)?.load(parlor_test_modules::GALLERY)?;
    let assets = Arc::new(Assets::load(&module));
    let mut screen = module.screen(Some(Seat(0)), &Table::default(), &Surroundings::default())?;
    let mut views = Vec::new();
    loop {
        let view = screen.draw(1.0)?.view;
        let name = view.nodes[0].label.clone().context("a case has no name")?;
        if name.starts_with("Case: Too") {
            break;
        }
        views.push((name, view));
        let next = ScreenEvent::Input(Input { id: "next".into(), gesture: Gesture::Pressed });
        screen.update(MatchTime(0), MatchTime(0), &[next])?;
    }

    let mut displays = Vec::new();
    for (size, density, theme) in DISPLAYS {
        let mut camera = Camera::new(size.map(|side| side * density), density as f32, theme);
        let mut cases = Vec::new();
        for (number, (name, view)) in views.iter().enumerate() {
            let mut renderer = Renderer::new(assets.clone());
            renderer.set_view(view.clone())?;
            let picture = format!("case-{number}-{density}x.png");
            camera
                .shoot(Vec::new(), |ui| _ = renderer.show(ui, ui.max_rect(), MatchTime(0)))
                .save(folder.join(&picture))?;
            cases.push(json!({ "name": name, "picture": picture, "root": node(view, &renderer.boxes(), 0) }));
        }
        displays.push(json!({ "size": size, "density": density, "dark": theme == Theme::Dark, "cases": cases }));
    }
    Ok(fs::write(folder.join("cases.json"), Value::from(displays).to_string())?)
}

fn node(view: &View, boxes: &[egui::Rect], index: usize) -> Value {
    let children: Vec<_> = view.nodes[index].children.iter().map(|&child| node(view, boxes, child as usize)).collect();
    let rect = boxes[index];
    json!({ "box": [rect.left(), rect.top(), rect.width(), rect.height()], "children": children })
}
