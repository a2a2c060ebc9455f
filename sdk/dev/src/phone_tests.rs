//! Whether the bundled games can be read and touched on a phone. Bots play, and the client's renderer lays the views out.

use std::path::Path;
use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Context, Pos2, RawInput, Rect, Vec2, vec2};
use parlor_model::views::{Shape, View, Widget};
use parlor_model::{MatchTime, Seat};
use parlor_view::{Assets, Renderer};

use crate::game::Game;
use crate::playout::{Choices, Display, Plan, Playout, parse_options};

/// What a view gets of a 360 by 640 phone: with no pad, above one, and on its side.
const UPRIGHT: Vec2 = vec2(360.0, 590.0);
const ABOVE_PAD: Vec2 = vec2(360.0, 420.0);
const SIDEWAYS: Vec2 = vec2(640.0, 310.0);
const BETWEEN_PADS: Vec2 = vec2(380.0, 310.0);
/// When the client shows a result with ratings under the view.
const ABOVE_RESULT: Vec2 = vec2(360.0, 444.0);
const SIDEWAYS_ABOVE_RESULT: Vec2 = vec2(640.0, 170.0);
const DENSITY: f32 = 3.0;
const END: u64 = 600_000;

/// The least that a game may draw, in CSS pixels.
struct Least {
    text: f32,
    target: f32,
}

struct Phone {
    game: Arc<Game>,
    context: Context,
    renderer: Renderer,
    least: Least,
}

impl Phone {
    fn new(module: &[u8], least: Least) -> Self {
        let game = Game::load(module, Path::new("a bundled game"), false).expect("the game loads");
        let renderer = Renderer::new(Arc::new(Assets::decode(&game.assets).expect("the assets are valid")));
        let context = Context::default();
        parlor_view::install(&context);
        context.enable_accesskit();
        Self { game, context, renderer, least }
    }

    /// Checks what a player and a spectator see at each time and size. Returns how many targets it measured.
    fn watch(&mut self, seats: u8, options: &str, times: &[u64], sizes: &[Vec2]) -> usize {
        let choices = Choices { seats: Some(seats), options: parse_options(options).ok() };
        let plan = Plan::plain(&self.game, 0, &choices).expect("the options are valid");
        let mut playout = Playout::start(Arc::clone(&self.game), plan).expect("the match starts");
        let mut targets = 0;
        for &time in times {
            playout.run_until(MatchTime(time)).expect("the match runs");
            for (viewer, &size) in sizes.iter().flat_map(|size| [(Some(Seat(0)), size), (None, size)]) {
                let view = playout
                    .view(viewer, Display { size: [size.x as u32, size.y as u32], touch: true })
                    .expect("the screen draws");
                let case = format!("for {viewer:?} of {seats} with {options} at {time} ms in {size:?}");
                targets += self.check(view, size, &case);
            }
        }
        targets
    }

    fn check(&mut self, view: View, size: Vec2, case: &str) -> usize {
        let scale = (size / vec2(view.width, view.height)).min_elem();
        for (content, units) in texts(&view) {
            assert!(units * scale > self.least.text - 0.01, "“{content}” is {} px high {case}", units * scale);
        }
        let scrolls = view.nodes.iter().any(|node| node.widget == Widget::Scroll);
        let controls: Vec<_> = view.nodes.iter().filter(|it| it.control.is_some()).map(|it| it.label.clone()).collect();
        self.renderer.set_view(view).expect("the view has its images");

        let window = Rect::from_min_size(Pos2::ZERO, size);
        let mut input = RawInput { screen_rect: Some(window), ..RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(DENSITY);
        let mut output = self.context.run_ui(input, |ui| _ = self.renderer.show(ui, window, MatchTime(0)));
        output.textures_delta.clear();
        let is_within = |inner: Rect, outer: Rect| {
            outer.expand2(vec2(1.0, if scrolls { f32::INFINITY } else { 1.0 })).contains_rect(inner)
        };
        for clipped in &output.shapes {
            if let egui::Shape::Text(text) = &clipped.shape {
                let is_whole = is_within(text.visual_bounding_rect(), clipped.clip_rect);
                assert!(is_whole || text.galley.text().is_empty(), "“{}” is cut off {case}", text.galley.text());
            }
        }
        let mut targets = 0;
        for (_, node) in output.platform_output.accesskit_update.expect("it was enabled").nodes {
            let Some(area) = node.bounds().filter(|_| node.role() != Role::Window) else { continue };
            let rect = Rect::from_x_y_ranges(area.x0 as f32..=area.x1 as f32, area.y0 as f32..=area.y1 as f32);
            let label = node.label().map(String::from);
            assert!(is_within(rect, window), "{label:?} at {rect:?} is outside the view {case}");
            // A tile that is only shown has the name of the one that is chosen.
            if controls.contains(&label) && node.role() != Role::Canvas {
                assert!(rect.size().min_elem() >= self.least.target, "{label:?} is {:?} {case}", rect.size());
                targets += 1;
            }
        }
        targets
    }
}

/// Each text with its size.
fn texts(view: &View) -> Vec<(&str, f32)> {
    let texts = view.nodes.iter().flat_map(|node| match &node.widget {
        Widget::Text(text) => vec![text],
        Widget::Canvas(shapes) => {
            shapes.iter().filter_map(|it| if let Shape::Text(it) = it { Some(&it.text) } else { None }).collect()
        }
        _ => Vec::new(),
    });
    texts.map(|text| (text.content.as_str(), text.size)).collect()
}

#[test]
fn tetris_fits_a_phone_in_every_mode_and_for_any_number_of_players() {
    let mut phone = Phone::new(parlor_games::TETRIS, Least { text: 12.0, target: 44.0 });
    let sizes = [ABOVE_PAD, BETWEEN_PADS, UPRIGHT, SIDEWAYS];
    for (seats, mode) in [(1, "sprint"), (2, "survival"), (3, "score_attack"), (16, "survival")] {
        let options = format!(r#"{{"mode":"{mode}","rules":"modern"}}"#);
        let times: &[u64] = if mode == "survival" { &[1_000, 12_000] } else { &[1_000, 12_000, END] };
        phone.watch(seats, &options, times, &sizes);
    }
    phone.watch(3, r#"{"mode":"sprint"}"#, &[END], &[SIDEWAYS_ABOVE_RESULT]);
}

#[test]
fn stacker_fits_a_phone() {
    let mut phone = Phone::new(parlor_games::STACKER, Least { text: 12.0, target: 44.0 });
    assert!(phone.watch(2, "{}", &[1_000, 6_000, END], &[UPRIGHT, ABOVE_RESULT, SIDEWAYS]) > 0);
}

#[test]
fn minefield_fits_a_phone_in_every_phase() {
    // The marks on tiles are the smallest text.
    let mut phone = Phone::new(parlor_games::MINEFIELD, Least { text: 11.0, target: 41.0 });
    assert!(phone.watch(2, "{}", &[100, 2_500, 6_000, END], &[UPRIGHT, SIDEWAYS]) > 2 * (34 + 21));
    assert!(phone.watch(2, "{}", &[END], &[ABOVE_RESULT]) > 0);
}
