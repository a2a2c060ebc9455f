use parlor_sdk::view::*;
use parlor_sdk::{Frame, MatchTime, Pending, Player, Presence, Screen, ScreenContext};

use crate::{Lanterns, Light, SIDE, Street};

type Context = ScreenContext<Lanterns>;

const THEME: [Color; 7] =
    [Color::TEXT, Color::MUTED, Color::SURFACE, Color::RAISED, Color::ACCENT, Color::GOOD, Color::BAD];

#[derive(Default)]
pub(crate) struct Window {
    street: Street,
    pub(crate) note: String,
    note_ends: Option<MatchTime>,
    dim: bool,
    glow: f64,
}

impl Screen<Lanterns> for Window {
    fn open(context: &Context) -> Self {
        Self { note: context.options().motto.clone().unwrap_or_default(), ..Self::default() }
    }

    fn message(&mut self, street: Street, context: &mut Context) {
        if !context.catching_up() && street.ends_at != self.street.ends_at {
            context.request_attention();
        }
        self.street = street;
    }

    fn input(&mut self, input: Input<'_>, context: &mut Context) {
        match input {
            Input::Pressed("middle") | Input::Dropped("match", "wick") => {
                context.act_at(context.shown_at(), Light { lantern: 4 });
                context.play("flare");
            }
            Input::Clicked("first") => context.act(Light { lantern: 0 }),
            Input::CellClicked(_, column, row) => {
                context.act(Light { lantern: row * SIDE + column });
                let volume = if context.settings().loud { 1.0 } else { 0.2 };
                context.play_at_volume("flare", volume);
            }
            Input::Toggled(_, on) => self.dim = on,
            Input::Slid(_, glow) => self.glow = glow,
            Input::Edited(_, note) | Input::Submitted(_, note) => self.note = note.into(),
            Input::Pointer(_, x, y, change) => match change {
                PointerChange::Press(PointerButton::Primary) => self.note = format!("{x}, {y}"),
                PointerChange::Release(PointerButton::Secondary | PointerButton::Middle) => self.note.clear(),
                PointerChange::Wheel(_, down) => self.dim = down > 0.0f32,
                PointerChange::Move | _ => {}
            },
            Input::Released(_) | _ => {}
        }
    }

    fn refused(&mut self, refused: Pending<Light>, reason: &str, context: &mut Context) {
        self.note = format!("{}: {reason}", refused.action.lantern);
        self.note_ends = Some(context.now() + 1_000);
    }

    fn advance(&mut self, context: &mut Context) {
        if self.note_ends.take_if(|ends| *ends <= context.now()).is_some() {
            self.note.clear();
        }
    }

    fn wake_at(&self, _: &Context) -> Option<MatchTime> {
        self.note_ends
    }

    fn view(&self, context: &Context) -> Frame {
        let street = context.predict(&self.street, |street, action, at| {
            street.light(context.viewer().ok_or("Spectators only look.")?, action.lantern, at)
        });
        let lit = street.lit_by.iter().flatten().count();
        let middle = format!("{} lights the middle", context.keys("middle").join(" or "));
        let page = column([
            row([text(format!("{lit} lit")).size(20.0).bold().center().into(), space(), text(middle).right().node()]),
            wrap(context.players().iter().map(name)).gap(4.0).justify(Justify::SpaceBetween).align(Align::End),
            overlay([sky().node().pointer("sky", "The sky"), image("dot", 8.0, 8.0).offset(2.0, 2.0).opacity(0.5)]),
            row([grid(&street).node().clickable("street", "The street").selected(self.dim)]).centered(),
            scroll([
                button("first", "Light the first").tooltip("Top left").enabled(street.lit_by[0].is_none()),
                toggle("dim", "Dim", self.dim),
                slider("glow", "Glow", self.glow, 0.0..=1.0, 0.25),
                text_input("note", "Note", &self.note, 40u32),
                row([]).size(20.0, 20.0).fill(THEME[3]).radius(4.0).draggable("match", "A match"),
                row([]).width(20.0).height(20.0).border(1.0, THEME[1]).drop_target("wick", "The wick"),
            ])
            .grow(1.0)
            .padding_xy(4.0, 2.0),
        ]);
        let page = page.child(meter(lit as f32 / 9.0, THEME[5]).label("Progress"));
        let page = page.children([countdown(MatchTime::ZERO, street.ends_at, THEME[4])]).padding(8.0);
        let view = View::new(480.0f32 * context.aspect().clamp(1.0, 2.0), 640.0, page).background(Color::rgb(0x101020));
        match street.ends_at.since(context.now()) {
            0 => view.into(),
            _ if context.pending().len() > 0 => Frame::animated(view),
            _ => Frame::until(view, Some(street.ends_at)),
        }
    }
}

fn name(Player { nick, bot, presence, .. }: &Player) -> Node {
    let color = match presence {
        Presence::Here => THEME[0],
        Presence::Away | Presence::Left | _ => THEME[6],
    };
    let name: Text = text(nick).color(color);
    if *bot { name.monospace() } else { name }.node()
}

fn grid(street: &Street) -> Grid {
    let mut grid = Grid::new(SIDE, SIDE, 30.0, Look::filled(THEME[2])).gap(2.0);
    for (lantern, seat) in street.lit_by.iter().enumerate().filter_map(|(lantern, by)| Some((lantern, (*by)?))) {
        let look = Look::default().image("dot").border(1.0, Color::WHITE).radius(4.0).bevel(0.5);
        grid.set(lantern % SIDE, lantern / SIDE, &look.text(text(seat.0.to_string())));
    }
    grid
}

pub(crate) fn sky() -> Canvas {
    let (mut sky, dusk) = (Canvas::new(320.0, 180.0), Color::rgba(0x402060FFu32).mix(Color::BLACK, 0.2).alpha(0.9));
    sky.rectangle(Rectangle::new(0.0, 0.0, 320.0, 180.0).gradient(Color::BLACK, dusk));
    sky.rectangle(Rectangle::new(10.0, 140.0, 40.0, 40.0).fill(dusk).stroke(1.0, Color::WHITE).radius(2.0).blur(1.0));
    sky.ellipse(Ellipse::circle(280.0, 30.0, 12.0).fill(Color::WHITE));
    sky.ellipse(Ellipse::new(200.0, 40.0, 30.0, 8.0).stroke(1.0, dusk));
    sky.path(Path::polygon([(10.0, 140.0), (30.0, 120.0), (50.0, 140.0)]).fill(dusk).stroke(1.0, Color::WHITE));
    sky.path(Path::line([(50.0, 140.0), (320.0, 130.0)], 1.0, Color::WHITE));
    sky.sprite(Sprite::new("dot", 100.0, 20.0, 4.0, 4.0).tint(Color::GOOD).rotate(0.8));
    sky.grid(300.0, 160.0, Grid::new(2, 2, 5.0, Look::filled(dusk)));
    sky.text(20.0, 60.0, text("Lanterns"));
    sky.rotated_text(20.0, 90.0, 0.1, text("at dusk"));
    sky
}
