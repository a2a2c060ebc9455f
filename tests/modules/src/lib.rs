//! Modules for tests, as bytes.
//!
//! # `hostile`
//!
//! [`HOSTILE`] is a plain game for 1 to 4 seats, started by its owner, until it is told to misbehave.
//!
//! | Action | Effect |
//! |---|---|
//! | `{"type":"say",…}` | Echoed to everyone, with the sender's `seat` and the `count` of all says added. |
//! | `{"type":"end"}` | The sender wins, and the others tie. |
//! | `{"type":"misbehave","how":HOW}` | The referee misbehaves while it handles this action. |
//! | `{"type":"misbehave","part":PART,"how":HOW}` | From now on it is as if the room had these options. |
//! | anything else | Refused. |
//!
//! The start, the catch-up and a `misbehave` with a `part` send `{"type":"state","count":N,"part":PART,"how":HOW}`. The
//! screen shows "N said" and the buttons "Say" and "End". The bot says something every half second. With the room
//! option `length`, the say that brings the count to it wins.
//!
//! The room options `part` and `how` choose the misbehaviour: `{"part":"draw","how":"cycle"}`.
//!
//! | `part` | When |
//! |---|---|
//! | `check_options`, `start`, `snapshot`, `restore`, `catch_up` | In that call of the referee. |
//! | `say` | On every say. |
//! | `junk` | On an action that would be refused. |
//! | `wake` | On a wake-up, which it asks for a second after the start or the action. |
//! | `presence` | When a seat is away, back or has left. |
//! | `screen_open`, `screen_update`, `draw`, `bot_open`, `bot_update` | In that call. |
//!
//! | `how` | What | Parts |
//! |---|---|---|
//! | `loop`, `recurse`, `memory` | Without end. | all |
//! | `overflow` | Recurses with large frames, which fill the stack in its own memory. | all |
//! | `panic` | Logs an error that has "planted panic" in it, and traps. | all |
//! | `trap` | Traps without a word. | all |
//! | `slow` | Works, on more than half of an event's fuel. | all |
//! | `heavy` | Works, on a few times an event's fuel. | all |
//! | `log` | Works, and logs 1,000 lines with terminal escapes in them. | all |
//! | `log_loop` | Logs long lines without end. | all |
//! | `huge` | A message, snapshot, action or view that is past its limit. | all that answer |
//! | `gigantic` | A message, snapshot or action of 16 MiB. | the same, but `draw` |
//! | `invalid` | A message or action that is not JSON; a view with a NaN in it. | the same, but `snapshot` |
//! | `flood` | 1,000 messages or actions at once; in a catch-up, 10,001. | steps, updates and `catch_up` |
//! | `chatter` | 200 actions, and a wake-up at once. | updates |
//! | `wakes` | Asks to be woken at once, for ever. | steps and updates |
//! | `ranking` | Ends the match with a ranking that names a seat twice. | steps |
//! | `stranger` | Ends the match with a ranking of 60 seats. | steps |
//! | `decline` | Returns the error "planted refusal". | `check_options`, `start`, `restore` |
//! | `forget` | Loses the count. | `restore`, `catch_up` |
//! | `mutate` | Changes the count, in a call that should change nothing. | `snapshot`, `catch_up` |
//! | `cycle`, `deep`, `shapes`, `cells`, `text` | A view with a cycle, or too much of that. | `draw` |
//! | `aliases` | A view that names one long text thousands of times. | `draw` |
//! | `no_image` | A view that names an image that does not exist. | `draw` |
//!
//! What a module says about itself comes before any room, so [`hostile_with`] makes a file for each [`Flaw`].
//!
//! # `relay`
//!
//! Two seats, no bot; it starts when full. `{"type":"end"}` makes the sender win. Any other action goes to everyone as
//! `{"type":"relayed","version":1,"count":N,"seat":S,"action":{…}}`, and the catch-up is
//! `{"type":"state","version":1,"count":N}`. The screen shows "Relay 1", "N relayed" and the buttons "Send" and "End".
//! In every later version the 1 is a 2.
//!
//! # `podium`
//!
//! For 1 to 4 seats, started by its owner and never rated. Any action ends it, and its screen has a button for each.
//!
//! | Action | Result |
//! |---|---|
//! | `{"type":"sprint","millis":N}` | The sender has that time in the table "Sprint", and the others 1.5 s more. |
//! | `{"type":"teams"}` | The even seats beat the odd ones by 510 to -40. |
//! | `{"type":"shared","won":BOOL}` | All win or lose together. |
//!
//! # `rota`
//!
//! Two seats take turns to play `{"type":"go"}`, and the referee says whose move it is. `{"type":"end"}` makes the other
//! seat win. Everyone gets `{"type":"state","count":N,"last":ACTION,…}`. A bot takes a seat that is left, and the match is a
//! tie if that leaves too. The bot has three levels, and adds its `level` and the `cost` of its last call to each move.
//! With the option `bot_fails` it panics. The screen shows "N moves", "N bots" and the buttons "Go" and "End".
//! It can be played over days.
//!
//! # `marks`
//!
//! A turn game without an end. Two seats take turns to play `{"type":"mark","cell":N}` on nine cells.
//!
//! # `bulky`
//!
//! A turn-based game for 2 to 8 whose state is as large as the options `shown` and `hidden` say, in bytes of JSON. Any
//! seat can play `{"type":"grow","hidden":BYTES}` at any time. It is on state version 2, and migrates version 1 as it is.
//!
//! # `echo`
//!
//! One seat, for tests of a client. Its screen makes an action of each input, as in
//! `{"type":"Pressed(drop)","shown_at":T}`, and shows "N heard", two buttons and a text field. A message with `sound`
//! plays it (there is a `beep`) and asks for attention; one with `wake_at` makes it act `Woke` at that time.
//!
//! # `gallery`
//!
//! One seat, for tests of a renderer. Its screen shows one case, whose root has the label "Case: NAME", and N goes to the
//! next. The first takes every gesture, and makes an action of it as `echo` does. Those after it have every widget and
//! shape, and those whose names start with "Too" would cost too much to draw. K skips to the last four, which have
//! motion, drags by cell, and the other notes.

pub mod nested;

macro_rules! module {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".component.wasm"))
    };
}

pub static BULKY: &[u8] = module!("bulky");

pub static ECHO: &[u8] = module!("echo");

pub static GALLERY: &[u8] = module!("gallery");

pub static HOSTILE: &[u8] = module!("hostile");

pub static MARKS: &[u8] = module!("marks");

pub static PODIUM: &[u8] = module!("podium");

pub static ROTA: &[u8] = module!("rota");

/// Version 1.0.0.
pub static RELAY: &[u8] = module!("relay");
/// Version 2.0.0, whose snapshot has another shape. It restores that of [`RELAY`], but not the other way round.
pub static RELAY_SECOND: &[u8] = module!("relay-second");
/// Version 2.0.1. It declines the snapshots of [`RELAY`] and [`RELAY_SECOND`], and plays its own matches well.
pub static RELAY_CANNOT_RESTORE: &[u8] = module!("relay-cannot-restore");
/// Version 2.0.2. It restores as [`RELAY_SECOND`] does, and then panics on every action.
pub static RELAY_TRAPS: &[u8] = module!("relay-traps");
/// Version 2.0.3. It restores as [`RELAY_SECOND`] does, and then counts every action twice.
pub static RELAY_COUNTS_TWICE: &[u8] = module!("relay-counts-twice");

/// Something wrong in what a module says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A small PNG file that declares 60,000 by 60,000 pixels.
    HugeImage,
    /// Images that are each within the limit, and together are not.
    ManyImages,
    /// An image that is no PNG file.
    BadImage,
    /// A PNG file that ends after its header.
    TornImage,
    /// 1,025 short sounds.
    ManyAssets,
    /// A WAV file of ten minutes.
    HugeSound,
    /// A WAV file with a valid header, and without its last sample.
    ClippedSound,
    CyclicCover,
    /// A cover that names an image that does not exist.
    BlankCover,
    /// A control whose key has no such name.
    UnknownKey,
    /// No flaw at all, but an id of its own.
    Harmless,
    /// No flaw either, but its replays do not reveal.
    Secretive,
    /// A manifest for no seats.
    BadManifest,
    /// It never returns its manifest.
    EndlessManifest,
}

/// [`HOSTILE`] with a flaw. Its id is `hostile-` and the flaw's name in lower case, as in `hostile-hugeimage`.
pub fn hostile_with(flaw: Flaw) -> Vec<u8> {
    // The guest reads its flaw from this text in its data, which spares a build for each.
    const BLANK: &[u8] = b"flaw goes here..";
    let start = HOSTILE.windows(BLANK.len()).position(|bytes| bytes == BLANK).expect("the guest has the blank");
    let name = format!("{:1$}", format!("{flaw:?}"), BLANK.len());
    [&HOSTILE[..start], name.as_bytes(), &HOSTILE[start + BLANK.len()..]].concat()
}
