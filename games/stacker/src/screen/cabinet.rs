//! One player's machine: a marquee with their name and score, the board, and a lit case around both.

use parlor_sdk::view::{Align, Canvas, Color, Ellipse, Justify, Node, Rectangle, column, overlay, text};
use parlor_sdk::{MatchTime, Presence, Seat};

use super::board::{Board, Lamps, SMALLEST_TEXT};
use super::{Context, STACK, palette};
use crate::protocol::Standings;
use crate::rules::{COLUMNS, ROWS, START, TIME_LIMIT, Tower};

/// Room around the case for its glow. This and the next three are in lamps, so that a cabinet scales as a whole.
const GLOW: f32 = 0.7;
const SIDE: f32 = 1.1;
const MARQUEE: f32 = 3.0;
const FOOT: f32 = 1.1;
/// In units. The name and the score stop shrinking while they can still be read.
const LOWEST_MARQUEE: f32 = 40.0;
/// Milliseconds for the light to run from one bulb to the next.
const BULB_INTERVAL: u64 = 260;
/// With fewer milliseconds left than this, the timer turns red.
const HURRY: u64 = 3_000;
/// The most characters of a nick that fit on the marquee.
const NICK_LENGTH: usize = 14;

pub(super) fn width(pitch: f32) -> f32 {
    (f32::from(COLUMNS) + 2.0 * (GLOW + SIDE)) * pitch
}

/// The pitch of the largest cabinet that fits.
pub(super) fn pitch_within(room_across: f32, room_down: f32) -> f32 {
    let rows = f32::from(ROWS) + FOOT + 2.0 * GLOW;
    (room_across / width(1.0)).min(room_down / (rows + MARQUEE)).min((room_down - LOWEST_MARQUEE) / rows)
}

pub(super) struct Cabinet<'a> {
    pub(super) seat: Seat,
    pub(super) lamps: Lamps,
    /// The colour in which to show the other player's bar, if at all.
    pub(super) rival_color: Option<Color>,
    pub(super) standings: &'a Standings,
    pub(super) context: &'a Context,
}

impl Cabinet<'_> {
    pub(super) fn node(&self) -> Node {
        let Self { seat, lamps, standings, context, .. } = *self;
        let rival = standings.bar(seat.other()).zip(self.rival_color);
        let board = Board { tower: self.tower(), bar: standings.bar(seat), lamps, rival, now: context.now() };
        let glass = overlay([board.node()]).children(self.notice()).size(lamps.width(), lamps.height());
        let (x, y) = self.glass_corner();
        let (width, height) = self.size();
        overlay([self.case(), glass.label(self.description()).offset(x, y)]).align(Align::Start).size(width, height)
    }

    fn tower(&self) -> &Tower {
        self.standings.tower(self.seat)
    }

    fn marquee(&self) -> f32 {
        (MARQUEE * self.lamps.pitch).max(LOWEST_MARQUEE)
    }

    fn glass_corner(&self) -> (f32, f32) {
        ((GLOW + SIDE) * self.lamps.pitch, GLOW * self.lamps.pitch + self.marquee())
    }

    fn size(&self) -> (f32, f32) {
        (width(self.lamps.pitch), self.glass_corner().1 + self.lamps.height() + (FOOT + GLOW) * self.lamps.pitch)
    }

    fn case(&self) -> Node {
        let Lamps { pitch, color } = self.lamps;
        let ((width, height), (x, y), halo) = (self.size(), self.glass_corner(), GLOW * pitch);
        let mut canvas = Canvas::new(width, height);
        let case = Rectangle::new(halo, halo, width - 2.0 * halo, height - 2.0 * halo).radius(pitch * 0.7);
        canvas.rectangle(case.fill(color.alpha(0.45)).blur(halo * 1.6));
        canvas.rectangle(case.gradient(palette::CASE_TOP, palette::CASE_BOTTOM).stroke(pitch * 0.08, color));
        let rim = pitch * 0.15;
        let glass = Rectangle::new(x - rim, y - rim, self.lamps.width() + 2.0 * rim, self.lamps.height() + 2.0 * rim);
        canvas.rectangle(glass.radius(2.0 * rim).fill(palette::GLASS));
        let line = self.marquee() / MARQUEE;
        let size = (line * 0.62).max(SMALLEST_TEXT);
        // A screen cannot measure text, so this guesses at a letter's width.
        let name = self.name((self.lamps.width() / (size * 0.55)) as usize);
        canvas.text(width / 2.0, halo + line * 0.75, text(name).size(size).bold().center().color(color));
        let score = text(self.tower().score.to_string()).size(line * 1.45).bold().center().color(palette::TEXT);
        canvas.text(width / 2.0, halo + line * 1.95, score);
        self.bulbs(&mut canvas);
        self.timer(&mut canvas);
        canvas.node()
    }

    /// A bulb on each side of each row. Those that the tower has reached stay lit, and a light runs up the rest.
    fn bulbs(&self, canvas: &mut Canvas) {
        let (Lamps { pitch, color }, (x, y)) = (self.lamps, self.glass_corner());
        let beat = self.standings.bar(self.seat).map(|_| self.context.now().0 / BULB_INTERVAL);
        for row in 1..=ROWS {
            let reached = usize::from(row) <= self.tower().height();
            let chased = beat.is_some_and(|beat| beat % 4 == u64::from(row) % 4);
            let (radius, brightness) = if reached { (0.17, 1.0) } else { (0.11, if chased { 0.6 } else { 0.18 }) };
            for x in [x - pitch * 0.6, x + self.lamps.width() + pitch * 0.6] {
                let bulb = Ellipse::circle(x, y + self.lamps.top_of(f32::from(row) - 0.5), radius * pitch);
                canvas.ellipse(bulb.fill(palette::CASE_BOTTOM.mix(color, brightness)));
            }
        }
    }

    /// A strip under the glass, which shrinks until the bar stops by itself.
    fn timer(&self, canvas: &mut Canvas) {
        let Some(bar) = self.standings.bar(self.seat) else { return };
        let (Lamps { pitch, color }, (x, y)) = (self.lamps, self.glass_corner());
        let left = bar.deadline().since(self.context.now()).min(TIME_LIMIT);
        let strip =
            |width| Rectangle::new(x, y + self.lamps.height() + pitch * 0.45, width, pitch * 0.25).radius(pitch);
        canvas.rectangle(strip(self.lamps.width()).fill(palette::GLASS));
        let color = if left < HURRY { palette::BAD } else { color };
        canvas.rectangle(strip(self.lamps.width() * left as f32 / TIME_LIMIT as f32).fill(color));
    }

    /// In about `room` characters.
    fn name(&self, room: usize) -> String {
        let remark = match self.context.players().get(self.seat.index()).map(|player| player.presence) {
            Some(Presence::Away) => " (away)",
            // `Left` is also someone who has resigned and is still in the room. The banner says who gave up.
            _ => "",
        };
        let nick = self.context.nick(self.seat);
        let mut name: String = nick.chars().take(NICK_LENGTH.min(room.saturating_sub(remark.len()))).collect();
        if name.len() < nick.len() {
            name.push('…');
        }
        name + remark
    }

    /// A plate over the glass before the tower's game and after it.
    fn notice(&self) -> Option<Node> {
        let (headline, detail) = self.announcement()?;
        let Lamps { pitch, color } = self.lamps;
        // The countdown's one digit has room to be large.
        let size = if headline.len() == 1 { 2.6 } else { 1.3 };
        let ink = match self.standings.ending.and_then(|ending| ending.winner) {
            Some(winner) if winner == self.seat => palette::GOOD,
            Some(_) => palette::BAD,
            None => palette::TEXT,
        };
        let headline = text(headline).size((pitch * size).max(SMALLEST_TEXT)).bold().center().color(ink);
        let detail = text(detail).size((pitch * 0.6).max(13.0)).center().color(color);
        let plate = column([headline.node()]).children(self.lamps.has_room_for_words().then(|| detail.node()));
        let plate = plate.gap(pitch * 0.2).padding_xy(pitch * 0.2, pitch * 0.5).radius(pitch * 0.4);
        let plate = plate.fill(palette::GLASS.alpha(0.88)).border(2.0, color);
        // It keeps clear of the top of the tower, which is what the player wants to see.
        let place = if self.tower().height() > usize::from(ROWS / 2) { Justify::End } else { Justify::Start };
        Some(column([plate]).padding_xy(pitch * 0.5, pitch * 4.0).justify(place))
    }

    /// The headline and the detail of the notice.
    fn announcement(&self) -> Option<(String, String)> {
        let tower = self.tower();
        let own = self.context.viewer() == Some(self.seat);
        let reached = format!("{} of {ROWS} rows", tower.height());
        if let Some(ending) = self.standings.ending {
            let won = ending.winner.map(|winner| winner == self.seat);
            let headline = match (won, own) {
                (None, _) => "TIE",
                (Some(true), true) => "YOU WIN",
                (Some(true), false) => "WINNER",
                (Some(false), true) => "YOU LOSE",
                (Some(false), false) => "2ND PLACE",
            };
            let detail = match (ending.forfeit, won) {
                (true, Some(true)) => "by forfeit".into(),
                (true, _) => "gave the match up".into(),
                (false, _) => {
                    let [points, against] = [self.seat, self.seat.other()].map(|seat| ending.scores[seat.index()]);
                    format!("{points} points to {against}")
                }
            };
            Some((headline.into(), detail))
        } else if tower.is_finished() {
            Some((if tower.height() == usize::from(ROWS) { "THE TOP!" } else { "FINISHED" }.into(), reached))
        } else {
            let advice = match self.context.keys(STACK).first() {
                _ if !own => "Get ready".into(),
                Some(key) => format!("A tap or {key} stacks"),
                None => "A tap stacks".into(),
            };
            seconds_to_start(self.context.now()).map(|seconds| (seconds.to_string(), advice))
        }
    }

    /// The board in words. It leaves out the bar's column, which changes faster than anyone can listen.
    fn description(&self) -> String {
        let tower = self.tower();
        let nick = self.context.nick(self.seat);
        let state = match self.standings.bar(self.seat) {
            Some(bar) => format!("A bar of {} slides on row {}.", bar.width, bar.row),
            None => "Finished.".into(),
        };
        format!("Board of {nick}: {} of {ROWS} rows, {} points. {state}", tower.height(), tower.score)
    }
}

/// What the countdown shows, until it ends.
pub(super) fn seconds_to_start(now: MatchTime) -> Option<u64> {
    (now < START).then(|| START.since(now).div_ceil(1_000))
}
