//! The manifest, assets and cover, with their planted flaws.

use std::hint::black_box;

use crate::bindings::exports::parlor::game::about::*;
use crate::{Hostile, mischief, views};

/// `hostile_with` overwrites this in the built file.
static FLAW: [u8; 16] = *b"flaw goes here..";

fn flaw() -> Option<&'static str> {
    str::from_utf8(black_box(&FLAW)).ok().filter(|flaw| !flaw.ends_with('.')).map(str::trim)
}

impl Guest for Hostile {
    fn describe() -> Manifest {
        if flaw() == Some("EndlessManifest") {
            mischief::spin(u64::MAX);
        }
        let length = FieldKind::Integer(IntegerField { min: 1, max: 1_000_000, default: None });
        let jump = Control { id: "jump".into(), label: "Jump".into(), keys: vec!["Z".into()] };
        Manifest {
            id: flaw().map_or("hostile".into(), |flaw| format!("hostile-{}", flaw.to_ascii_lowercase())),
            version: "1.0.0".into(),
            title: flaw().map_or("Hostile".into(), |flaw| format!("Hostile {flaw}")),
            summary: "Misbehaves on request.".into(),
            how_to_play: "Say things, and end the match to win it.".into(),
            min_seats: if flaw() == Some("BadManifest") { 0 } else { 1 },
            max_seats: 4,
            start: StartRule::ByOwner,
            late_join: false,
            real_time: false,
            hold: 60,
            rewind: 400,
            reveals: flaw() != Some("Secretive"),
            options: vec![
                option("part", choice(mischief::PARTS)),
                option("how", choice(mischief::HOWS)),
                option("length", length),
            ],
            settings: Vec::new(),
            controls: Vec::from_iter((flaw() == Some("UnknownKey")).then_some(jump)),
            bot_levels: vec!["Plain".into()],
        }
    }

    fn assets() -> Vec<Asset> {
        let image = |name: String, bytes| Asset { name, kind: AssetKind::Image, bytes };
        let sound = |bytes| Asset { name: "drone".into(), kind: AssetKind::Sound, bytes };
        match flaw() {
            Some("HugeImage") => vec![image("poster".into(), png_header(60_000))],
            Some("ManyImages") => (0..100).map(|index| image(format!("poster-{index}"), png_header(4000))).collect(),
            Some("BadImage") => vec![image("poster".into(), b"GIF89a".into())],
            Some("TornImage") => vec![image("poster".into(), png_header(8))],
            Some("ManyAssets") => (0..1025).map(|index| Asset { name: index.to_string(), ..sound(wav(0)) }).collect(),
            Some("HugeSound") => vec![sound(wav(600))],
            Some("ClippedSound") => vec![sound(wav(1).split_last().map_or(Vec::new(), |(_, rest)| rest.into()))],
            _ => Vec::new(),
        }
    }

    fn cover() -> Option<View> {
        match flaw() {
            Some("CyclicCover") => Some(views::view(0, "cycle")),
            Some("BlankCover") => Some(views::view(0, "no_image")),
            _ => None,
        }
    }
}

fn option(key: &str, kind: FieldKind) -> RoomOption {
    let field = Field { key: key.into(), label: key.into(), help: String::new(), kind };
    RoomOption { field, secret: false, unrates: false }
}

fn choice(words: &str) -> FieldKind {
    FieldKind::Choice(words.split(' ').map(|word| Choice { value: word.into(), label: word.into() }).collect())
}

fn png_header(side: u32) -> Vec<u8> {
    let chunk = [b"IHDR".as_slice(), &side.to_be_bytes(), &side.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    [b"\x89PNG\r\n\x1a\n\0\0\0\x0d".as_slice(), &chunk, &crc32(&chunk).to_be_bytes()].concat()
}

fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    !bytes.iter().fold(u32::MAX, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}

/// Mono, with 8,000 samples of one byte a second.
fn wav(seconds: u32) -> Vec<u8> {
    let rate = 8000_u32.to_le_bytes();
    let samples = 8000 * seconds;
    let format = [b"fmt \x10\0\0\0\x01\0\x01\0".as_slice(), &rate, &rate, b"\x01\0\x08\0"].concat();
    let data = [b"data".as_slice(), &samples.to_le_bytes(), &vec![128; samples as usize]].concat();
    [b"RIFF".as_slice(), &(36 + samples).to_le_bytes(), b"WAVE", &format, &data].concat()
}
