//! What the platform is told about the game, and the choices that come back from its forms.

use parlor_sdk::manifest::{Field, Manifest};
use serde::Deserialize;

use crate::bot::LEVELS;
use crate::controls::CONTROLS;
use crate::rules::{Mode, Rules, SEEDS};

#[derive(Deserialize)]
pub struct Options {
    /// A match that began on the first version has none.
    #[serde(default)]
    pub(crate) mode: Mode,
    pub(crate) rules: Rules,
    pub(crate) seed: Option<u32>,
    pub(crate) steady: bool,
}

/// Times are in milliseconds.
#[derive(Clone, Copy, Deserialize)]
pub struct Settings {
    pub(crate) shift_delay: u64,
    pub(crate) shift_repeat: u64,
    pub(crate) soft_drop: u64,
    pub(crate) ghost: bool,
    pub(crate) shake: bool,
    #[serde(default)]
    pub(crate) layout: Layout,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Layout {
    #[default]
    Automatic,
    Full,
    Compact,
}

const LAYOUTS: [(&str, &str); 3] = [("automatic", "By the window's size"), ("full", "Full"), ("compact", "Compact")];

const MODES: [(&str, &str); 3] =
    [("survival", "Survival"), ("sprint", "Sprint: 40 lines"), ("score_attack", "Score attack: 2 minutes")];

const HOW_TO_PLAY: &str = "\
Move and turn the falling pieces to fill whole rows, which then vanish. You are out when the stack reaches the top. \
The room's mode says what you play for.

Sprint: clear 40 lines as fast as you can. Score attack: score all that you can in two minutes. Play either alone, or \
race others on the same pieces, with no attacks.

Survival: the last cat standing wins; alone, you play for score. Players sit in a ring. Clearing two, three or four rows at once sends one, two or three penalty rows to your starboard \
neighbour, on the right. Clearing with several pieces in a row is a combo, and sends more.

Penalties from your larboard neighbour wait in the bar beside your board. Your own attacks cancel them first. They \
land when you lock a piece that clears nothing.

Modern rules add hold, five next pieces and a bag of all seven shapes, and reward T-spins, back-to-back clears and \
emptying the board.";

pub(crate) fn manifest() -> Manifest {
    let seeds = i64::from(*SEEDS.start())..=i64::from(*SEEDS.end());
    let manifest = Manifest::new("tetris", env!("CARGO_PKG_VERSION"), "Tetris")
        .summary("Bury your neighbour and be teh last cat standing, or race the clock.")
        .how_to_play(HOW_TO_PLAY)
        .seats(1, 16)
        .started_by_owner()
        .real_time()
        .reveals_in_replays()
        .hold_seconds(30)
        .rewind_millis(600)
        // One thumb steers and the other turns. The hard drop cannot be taken back, so it is far from the steering.
        .pad(&[&["left", "right"], &["down"]], &[&["hold", "flip"], &["unspin", "spin"], &["drop"]])
        .bot_levels(&LEVELS.map(|level| level.name))
        .option(Field::choice("mode", "Mode", &MODES).help("Sprint and score attack are solo, or a race."))
        .option(
            Field::choice("rules", "Rules", &[("classic", "Classic"), ("modern", "Modern")])
                .help("Modern adds the 7-bag, hold, five next pieces, T-spins, back-to-back and all-clear."),
        )
        .folded_option(Field::integer("seed", "Seed", seeds, None).help("Fixes the order of the pieces.").unrates())
        .folded_option(Field::toggle("steady", "Steady speed", false).help("Pieces never fall faster.").unrates())
        .setting(
            Field::integer("shift_delay", "Auto-shift delay (ms)", 0..=500, Some(167))
                .help("DAS: how long you hold left or right before the piece slides."),
        )
        .setting(
            Field::integer("shift_repeat", "Auto-shift repeat (ms)", 0..=200, Some(33))
                .help("ARR: the time for each cell of a slide. 0 goes straight to the wall."),
        )
        .setting(
            Field::integer("soft_drop", "Soft drop (ms)", 0..=200, Some(25))
                .help("The time for each cell of a soft drop. 0 goes straight to the floor."),
        )
        .setting(Field::toggle("ghost", "Ghost piece", true).help("Outlines where the piece will land."))
        .setting(Field::toggle("shake", "Board shake", true).help("The board jolts at drops and penalties."))
        .setting(
            Field::choice("layout", "Layout", &LAYOUTS)
                .help("The compact one has a larger well and larger print, for a small screen."),
        );
    CONTROLS.iter().fold(manifest, |manifest, control| manifest.control(control.id, control.label, control.keys))
}
