//! What a player of Fireflies sees and can do.

use parlor_sdk::view::{
    Align, Canvas, Color, Ellipse, Input, Node, PointerButton, PointerChange, Rectangle, View, column, countdown,
    overlay, row, text, wrap,
};
use parlor_sdk::{Frame, Screen, ScreenContext, Seat};

use crate::rules::{END, HEIGHT, Meadow, NET_RADIUS, Point, RECOVERY, START, Swing, WIDTH};
use crate::{Action, Fireflies, Message};

const NIGHT: Color = Color::rgb(0x070B1C);
const GRASS: Color = Color::rgb(0x0E3326);
const GLOW: Color = Color::rgb(0xE8FF7A);
const SEATS: [Color; 4] = [Color::rgb(0x6FD3FF), Color::rgb(0xFFB05C), Color::rgb(0xFF9BD2), Color::rgb(0xB9A5FF)];

type Context = ScreenContext<Fireflies>;

#[derive(Default)]
pub struct FirefliesScreen {
    confirmed: Meadow,
    winners: Option<Vec<Seat>>,
    pointer: Option<Point>,
}

impl Screen<Fireflies> for FirefliesScreen {
    fn open(_context: &Context) -> Self {
        Self::default()
    }

    fn message(&mut self, message: Message, _context: &mut Context) {
        match message {
            Message::Meadow(meadow) => self.confirmed = meadow,
            Message::Swing(swing) => self.confirmed.swing(swing),
            Message::Over { winners } => self.winners = Some(winners),
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) {
        let (Some(seat), Input::Pointer("meadow", x, y, change)) = (context.viewer(), input) else { return };
        // The player aimed at the picture in front of them, so the swing is stamped with that picture's time.
        let swing = Swing { seat, place: turned(Point { x, y }, context), at: context.shown_at() };
        self.pointer = Some(swing.place);
        let mut meadow = self.predicted(context);
        if change == PointerChange::Press(PointerButton::Primary) && meadow.check(swing).is_ok() {
            let before = meadow.score(seat);
            meadow.swing(swing);
            context.play(if meadow.score(seat) > before { "catch" } else { "swish" });
            context.act_at(swing.at, Action::Swing(swing.place));
        }
    }

    fn view(&self, context: &Context) -> Frame {
        let meadow = self.predicted(context);
        let size = turned(Point { x: WIDTH, y: HEIGHT }, context);
        let field = overlay([backdrop(size), fireflies(&meadow, size, context), self.nets(&meadow, size, context)]);
        let field = field.size(size.x, size.y).pointer("meadow", "The meadow");
        let page = column([scores(&meadow, context).height(60.0), field]);
        let view = View::new(size.x, size.y + 60.0, page).background(NIGHT);
        if self.winners.is_some() && context.now() >= END + RECOVERY { view.into() } else { Frame::animated(view) }
    }
}

impl FirefliesScreen {
    fn predicted(&self, context: &Context) -> Meadow {
        context.predict(&self.confirmed, |meadow, &Action::Swing(place), at| {
            let swing = Swing { seat: context.viewer().ok_or("A spectator has no net.")?, place, at };
            meadow.check(swing).map(|()| meadow.swing(swing))
        })
    }

    /// Everyone's swings as they fade, the viewer's own net, and any announcement.
    fn nets(&self, meadow: &Meadow, size: Point, context: &Context) -> Node {
        let (mut canvas, now) = (Canvas::new(size.x, size.y), context.now());
        for swing in meadow.swings.iter().flatten().filter(|swing| now < swing.at + RECOVERY) {
            let color = SEATS[swing.seat.index()].alpha(1.0 - now.since(swing.at) as f32 / RECOVERY as f32);
            let Point { x, y } = turned(swing.place, context);
            canvas.ellipse(Ellipse::circle(x, y, NET_RADIUS).fill(color.alpha(0.3)).stroke(3.0, color));
            let caught = meadow.fireflies.iter().filter(|firefly| firefly.caught == Some(*swing)).count();
            let nick = context.nick(swing.seat);
            let caption = if caught == 0 { nick.into() } else { format!("{nick} +{caught}") };
            canvas.text(x, y - NET_RADIUS - 12.0, text(caption).size(18.0).bold().center().color(color));
        }
        if let Some((seat, pointer)) = context.viewer().zip(self.pointer).filter(|_| now < END) {
            let Point { x, y } = turned(pointer, context);
            // The ring grows back as the net recovers.
            let readiness = 1.0 - meadow.ready_at(seat).since(now).min(RECOVERY) as f32 / RECOVERY as f32;
            let radius = NET_RADIUS * if now < START { 1.0 } else { readiness };
            canvas.ellipse(Ellipse::circle(x, y, radius).stroke(2.0, SEATS[seat.index()]));
        }
        if let Some(line) = self.announcement(context) {
            canvas.text(size.x / 2.0, size.y * 0.42, text(line).size(40.0).bold().center().color(Color::WHITE));
        }
        canvas.node()
    }

    fn announcement(&self, context: &Context) -> Option<String> {
        match self.winners.as_deref() {
            Some(&[winner]) if context.viewer() == Some(winner) => Some("You win".into()),
            Some(&[winner]) => Some(format!("{} wins", context.nick(winner))),
            Some(_) => Some("It's a tie".into()),
            None if context.now() >= START => None,
            None => Some(format!("Catch the fireflies in {}", START.since(context.now()).div_ceil(1_000))),
        }
    }
}

/// In an upright window the meadow stands on end, so that it fills a phone. This takes a point of the rules to the
/// picture, and one of the picture back.
fn turned(point: Point, context: &Context) -> Point {
    if context.aspect() < 1.0 { Point { x: point.y, y: point.x } } else { point }
}

fn backdrop(Point { x: width, y: height }: Point) -> Node {
    let mut canvas = Canvas::new(width, height);
    canvas.rectangle(Rectangle::new(0.0, 0.0, width, height).gradient(Color::rgb(0x101B45), Color::rgb(0x16414A)));
    canvas.ellipse(Ellipse::new(180.0, height + 30.0, 420.0, 150.0).fill(GRASS));
    canvas.ellipse(Ellipse::new(660.0, height + 50.0, 400.0, 140.0).fill(GRASS.mix(NIGHT, 0.4)));
    canvas.node()
}

fn fireflies(meadow: &Meadow, size: Point, context: &Context) -> Node {
    let (mut canvas, now) = (Canvas::new(size.x, size.y), context.now());
    for firefly in &meadow.fireflies {
        let Some(age) = firefly.age(now) else { continue };
        let (Point { x, y }, brightness) = (turned(firefly.place(now), context), (age.min(1.0 - age) * 12.0).min(1.0));
        let halo = Rectangle::new(x - 12.0, y - 12.0, 24.0, 24.0).radius(12.0).blur(22.0);
        canvas.rectangle(halo.fill(GLOW.alpha(0.55 * brightness)));
        canvas.ellipse(Ellipse::circle(x, y, 5.0).fill(GLOW.mix(Color::WHITE, 0.5).alpha(brightness)));
    }
    canvas.node().label("Fireflies")
}

fn scores(meadow: &Meadow, context: &Context) -> Node {
    let score = |seat: Seat| {
        text(format!("{}: {}", context.nick(seat), meadow.score(seat))).size(18.0).bold().color(SEATS[seat.index()])
    };
    let scores = wrap(Seat::all(meadow.swings.len()).map(|seat| score(seat).node().padding_xy(8.0, 0.0)));
    row([scores.grow(1.0), countdown(START, END, GLOW).width(160.0)]).padding_xy(12.0, 0.0).align(Align::Center)
}
