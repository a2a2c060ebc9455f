//! A state of any size, in the shapes that cost most for their length. `parlor-test-modules` documents it.

use parlor_sdk::manifest::Field;
use parlor_sdk::serde_json::Value;
use parlor_sdk::turns::{Scene, Secret, Turn, TurnBased};
use parlor_sdk::view::{Input, View, text};
use parlor_sdk::{Manifest, Outcome, Random, Refusal, Seat};
use serde::{Deserialize, Serialize};

/// What one number and one card take as JSON, with a comma.
const NUMBER_BYTES: usize = "0,".len();
const CARD_BYTES: usize = r#"{"suit":"a","rank":0},"#.len();
/// The most that an option or a move may ask for.
const MOST_BYTES: usize = 1 << 24;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bulky {
    shown: Vec<u32>,
    hidden: Secret<Vec<Card>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Card {
    suit: String,
    rank: u8,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename = "grow")]
pub struct Grow {
    hidden: usize,
}

#[derive(Deserialize)]
pub struct Sizes {
    shown: usize,
    hidden: usize,
}

fn cards(bytes: usize) -> Vec<Card> {
    vec![Card { suit: "a".into(), rank: 0 }; bytes / CARD_BYTES]
}

impl TurnBased for Bulky {
    type Move = Grow;
    type Options = Sizes;
    type Draft = ();

    const STATE_VERSION: u32 = 2;

    fn manifest() -> Manifest {
        let size = |key| Field::integer(key, key, 0..=MOST_BYTES as i64, Some(0));
        let manifest = Manifest::new("bulky", "1.0.0", "Bulky").seats(2, 8).started_by_owner().bot_levels(&["Idle"]);
        manifest.option(size("shown")).option(size("hidden"))
    }

    fn start(_: usize, Sizes { shown, hidden }: Sizes, _: &mut Turn) -> Self {
        Self { shown: vec![0; shown / NUMBER_BYTES], hidden: Secret::new(cards(hidden)) }
    }

    fn awaits(&self, _: Seat) -> bool {
        true
    }

    fn play(&mut self, _: Seat, Grow { hidden }: Grow, _: &mut Turn) -> Result<(), Refusal> {
        if hidden > MOST_BYTES {
            return Err("that is too much".into());
        }
        self.hidden.get_mut()?.extend(cards(hidden));
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn conceal(&mut self, _: Option<Seat>) {
        self.hidden.hide();
    }

    fn view(&self, (): &(), _: &Scene<Self>) -> View {
        View::new(200.0, 100.0, text(format!("{} numbers", self.shown.len())))
    }

    fn input(&self, _: Input, (): &mut (), _: &Scene<Self>) -> Option<Grow> {
        None
    }

    fn bot(&self, _: Seat, _: usize, _: &mut Random) -> Option<Grow> {
        Some(Grow { hidden: 0 })
    }

    fn migrate(_: u32, state: Value) -> Result<Value, Refusal> {
        Ok(state)
    }
}

parlor_sdk::export_game!(Bulky);
