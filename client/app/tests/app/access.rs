//! Every page, for those with a small window, a keyboard alone or a screen reader.

use std::collections::BTreeSet;

use egui::{Key, Rect};
use egui_kittest::kittest::{NodeT, Queryable};
use parlor_test_modules::RELAY;

use crate::window::{Computer, Window, label};

const LONG_NICK: &str = "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW";

/// The name and place of each control that can be used now, and of the one with the focus.
fn controls(window: &Window) -> (Vec<(String, Rect)>, Option<String>) {
    let harness = window.harness();
    let inputs = harness.root().children_recursive().filter(|node| {
        egui::accessibility::is_input(node.accesskit_node().role()) && !node.accesskit_node().is_disabled()
    });
    let inputs: Vec<_> = inputs.collect();
    let named = |node| label(node).filter(|name| !name.is_empty()).unwrap_or_else(|| panic!("no name: {node:?}"));
    (
        inputs.iter().map(|node| (named(node), node.rect())).collect(),
        inputs.iter().find(|it| it.is_focused()).map(named),
    )
}

/// Every control has a name, and Tab brings it wholly into view.
#[track_caller]
fn inspect(window: &Window, landmark: &str) {
    window.sees(landmark);
    // A notice may also go by itself at any moment.
    while window.harness().query_all_by_label("Dismiss").next().inspect(|button| button.click_accesskit()).is_some() {
        window.step();
        window.step();
    }
    let mut unseen: BTreeSet<String> = controls(window).0.into_iter().map(|(name, _)| name).collect();
    for _ in 0..2 * unseen.len() + 20 {
        window.press(Key::Tab);
        let Some(focused) = controls(window).1.filter(|name| unseen.contains(name)) else { continue };
        window.until(&format!("{focused:?} to come into view"), |window| {
            let screen = Rect::from_min_size(egui::Pos2::ZERO, window.harness().ctx.content_rect().size());
            controls(window).0.iter().any(|(name, rect)| *name == focused && screen.expand(1.0).contains_rect(*rect))
        });
        unseen.remove(&focused);
        if unseen.is_empty() {
            return;
        }
    }
    panic!("by {landmark:?}, Tab never reached {unseen:?}");
}

#[test]
fn every_control_is_named_and_reached_by_keyboard_in_the_smallest_window() {
    let computer = Computer::new();
    let module = computer.file("relay.wasm", RELAY).display().to_string();
    let window = computer.start(&["--size", "640x460", &module]);
    inspect(&window, "Continue");
    window.fill("Nick", LONG_NICK);
    window.click("Continue");
    inspect(&window, "How to play: Relay");
    for (tab, landmark) in
        [("Join", "Connect"), ("Host", "Start hosting"), ("History", "Only mine"), ("Settings", "Volume")]
    {
        window.click(tab);
        inspect(&window, landmark);
    }
    window.click("Tetris");
    inspect(&window, "Keys");
    window.start_hosting();
    window.click("Host");
    inspect(&window, "Stop hosting");
    window.click("Play");
    window.make_room("Tetris");
    window.click("Add a bot");
    inspect(&window, "Remove Bot 1");
    window.click("Show the chat");
    inspect(&window, "Chat message");
}

#[test]
fn a_4k_window_is_scaled_up_and_cuts_nothing_off() {
    let computer = Computer::new();
    let window = computer.start(&["--size", "3840x2160", "--nick", "Ann"]);
    window.until("a larger scale", |window| window.harness().ctx.zoom_factor() >= 2.0);
    inspect(&window, "How to play: Tetris");
    window.click("Settings");
    inspect(&window, "Volume");
}

#[test]
fn a_still_lobby_asks_for_no_frames() {
    let computer = Computer::new();
    let window = computer.start(&["--nick", "Ann"]);
    window.start_hosting();
    window.sees("Online · 1");
    window.until("stillness", |window| !window.harness().ctx.has_requested_repaint());
}
