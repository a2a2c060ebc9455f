//! The cases that every client must lay out and paint alike. Together they have every widget, shape and style.

use parlor_sdk::MatchTime;
use parlor_sdk::view::*;

pub(crate) type Case = (&'static str, fn(MatchTime) -> Node);

pub(crate) const CASES: [Case; 15] = [
    ("Rows and columns", rows_and_columns),
    ("Alignment", alignment),
    ("Wraps", wraps),
    ("Overlays", overlays),
    ("Scrolling", scrolling),
    ("Text", texts),
    ("Widgets", widgets),
    ("A pale background", widgets),
    ("Stretched widgets", stretched_widgets),
    ("Boxes", boxes),
    ("Grids", grids),
    ("Shapes", |_| shapes(false)),
    ("The same shapes after a change", |_| shapes(true)),
    ("Text and images on a canvas", placed),
    ("Drawings, sprites and angles", drawn),
];

const RED: Color = Color::rgb(0xE5484D);
const BLUE: Color = Color::rgb(0x3E63DD);
const GOLD: Color = Color::rgb(0xFFC53D);
const ALIGNS: [Align; 4] = [Align::Start, Align::Center, Align::End, Align::Stretch];
const JUSTIFIES: [Justify; 4] = [Justify::Start, Justify::Center, Justify::End, Justify::SpaceBetween];
const LONG: &str = "Words that go on for far longer than one line of this view could ever hold, and then a few more.";

fn block(width: f32, height: f32, color: Color) -> Node {
    row([]).size(width, height).fill(color)
}

fn rows_and_columns(_: MatchTime) -> Node {
    let grown = |share, color| row([]).grow(share).fill(color);
    column([
        row([block(60.0, 20.0, RED), grown(1.0, BLUE), grown(2.0, GOLD)]).gap(10.0).padding_xy(10.0, 5.0),
        row([block(300.0, 20.0, RED).offset(3.0, 7.0), block(300.0, 20.0, BLUE)]),
        row([block(33.3, 21.7, GOLD), space(), block(40.0, 10.0, RED).grow(0.5)]),
        row([column([grown(1.0, RED), grown(3.0, BLUE)]).width(50.0).gap(4.0), grown(0.25, GOLD)]).grow(1.0),
        row([block(10.0, 10.0, RED)]).size(12.0, 12.0).padding(20.0).fill(BLUE),
    ])
    .gap(12.0)
}

fn alignment(_: MatchTime) -> Node {
    let cell = |align, justify, is_row: bool| {
        let children = [block(14.0, 10.0, RED), row([block(8.0, 8.0, GOLD)]).fill(BLUE)];
        if is_row { row(children) } else { column(children) }
            .align(align)
            .justify(justify)
            .size(44.0, 60.0)
            .fill(Color::RAISED)
    };
    let line =
        |align| row(JUSTIFIES.into_iter().flat_map(|justify| [true, false].map(|is_row| cell(align, justify, is_row))));
    column(ALIGNS.map(|align| line(align).gap(4.0))).gap(8.0).centered()
}

fn wraps(_: MatchTime) -> Node {
    let blocks = || (0..7).map(|index| block(50.0 + 9.0 * index as f32, 12.0 + 2.0 * index as f32, BLUE));
    column([
        wrap(blocks()).gap(6.0),
        wrap(blocks()).gap(4.0).centered().height(80.0).fill(Color::RAISED),
        wrap(blocks()).align(Align::End).justify(Justify::SpaceBetween).height(70.0),
        wrap([RED, GOLD, BLUE, RED].map(|color| block(100.0, 20.0, color))),
    ])
    .gap(10.0)
}

fn overlays(_: MatchTime) -> Node {
    let children =
        || [row([block(20.0, 12.0, BLUE)]).fill(Color::MUTED), block(10.0, 30.0, RED), row([]).width(6.0).fill(GOLD)];
    let cell = |align, justify| {
        overlay(children()).align(align).justify(justify).size(70.0, 50.0).padding(4.0).fill(Color::RAISED)
    };
    let too_large = overlay([block(60.0, 60.0, BLUE), row([block(50.0, 8.0, GOLD)])]).size(40.0, 40.0).centered();
    let lines = ALIGNS.map(|align| row(JUSTIFIES.map(|justify| cell(align, justify))).gap(6.0));
    let last = row([overlay(children()).padding(3.0).fill(Color::RAISED), too_large]).gap(40.0).align(Align::Start);
    column(lines).child(last).gap(8.0).padding(6.0)
}

fn scrolling(_: MatchTime) -> Node {
    let list = |count| scroll((0..count).map(|_| block(60.0, 30.0, BLUE))).gap(6.0).padding(5.0).fill(Color::RAISED);
    let lists = [
        list(20).grow(1.0),
        column([block(90.0, 20.0, GOLD), list(20)]),
        list(3).justify(Justify::Center).align(Align::Center).width(80.0),
        list(20).justify(Justify::End).align(Align::End).width(80.0).border(2.0, RED).radius(6.0),
    ];
    column([row(lists).gap(8.0), block(400.0, 50.0, RED)])
}

fn texts(_: MatchTime) -> Node {
    let fonts =
        [text("Regular"), text("Bold 123").bold(), text("Mono 0.5").monospace(), text("Large").size(30.0), text("")];
    column([
        row(fonts.map(Text::node)).gap(8.0),
        row([block(160.0, 90.0, BLUE), text(LONG).size(14.0).node()]).gap(6.0),
        text("Centred\nover two lines").center().color(Color::ACCENT).node(),
        text("To the right").right().color(Color::MUTED).node().padding(4.0).fill(Color::RAISED),
        text("In the middle of its height").color(GOLD).node().height(40.0).fill(Color::SURFACE),
        text(LONG).size(11.0).color(Color::GOOD).node().width(300.0),
    ])
    .gap(4.0)
}

fn widgets(now: MatchTime) -> Node {
    let with_children = button("rich", "Rich").children([image("drop", 20.0, 20.0), text("Rich").node()]).gap(6.0);
    let buttons = [button("plain", "Plain"), button("gold", "Gold").fill(GOLD).radius(18.0), with_children];
    let states = [button("off", "Off").enabled(false), button("on", "On").selected(true).size(70.0, 30.0)];
    column([
        row(buttons).children(states).gap(4.0).align(Align::Center),
        row([toggle("yes", "Yes", true), toggle("no", "No", false), toggle("never", "Never", false).enabled(false)])
            .gap(12.0),
        row([slider("low", "Low", 2.0, 0.0..=10.0, 1.0), slider("past", "Past", 12.0, 0.0..=10.0, 0.0)]).gap(12.0),
        row([text_input("empty", "Placeholder", "", 20), text_input("full", "Full", "Typed", 20)]).gap(12.0),
        row([meter(0.3, Color::GOOD), meter(0.7, RED).size(12.0, 50.0), meter(2.0, GOLD).radius(2.0).fill(BLUE)])
            .gap(12.0)
            .align(Align::End),
        countdown(now, now + 3_000_000, Color::BAD),
    ])
    .gap(10.0)
    .padding(8.0)
    .align(Align::Start)
}

fn stretched_widgets(_: MatchTime) -> Node {
    let all = [
        button("button", "Button").padding(2.0),
        toggle("toggle", "Toggle", true),
        slider("slider", "Slider", 5.0, 0.0..=10.0, 1.0),
        text_input("field", "Field", "Typed", 20),
        meter(0.5, GOLD),
        countdown(MatchTime(0), MatchTime(0), GOLD).height(44.0),
        image("drop", 90.0, 40.0).radius(12.0),
    ];
    column(all.map(|node| node.padding_xy(12.0, 3.0).fill(Color::RAISED))).gap(6.0).padding(10.0)
}

fn boxes(_: MatchTime) -> Node {
    let tile = |color| block(80.0, 70.0, color);
    wrap([
        tile(RED).radius(16.0),
        tile(BLUE).radius(200.0).border(6.0, GOLD),
        row([tile(RED)]).border(8.0, Color::WHITE.alpha(0.6)),
        tile(GOLD).opacity(0.4),
        row([tile(BLUE).opacity(0.5)]).opacity(0.5),
        tile(RED).offset(30.0, 20.0),
        tile(Color::ACCENT).clickable("chosen", "Chosen").selected(true).fill(Color::SURFACE),
        image("drop", 70.0, 70.0),
        image("drop", 16.0, 16.0),
    ])
    .children([Color::TEXT, Color::MUTED, Color::ACCENT, Color::GOOD, Color::BAD].map(|color| block(40.0, 40.0, color)))
    .gap(14.0)
    .padding(14.0)
}

fn board(pitch: f32) -> Grid {
    let looks = [
        Look::filled(RED),
        Look::filled(BLUE).bevel(1.0),
        Look::filled(GOLD).radius(pitch / 4.0).bevel(0.5),
        Look::default().border(2.0, Color::GOOD).radius(3.0),
        Look::filled(Color::RAISED).text(text("8").size(pitch * 0.6).bold()),
        Look::default().image("drop").radius(pitch / 3.0),
        Look::default(),
    ];
    let mut grid = Grid::new(5, 5, pitch, Look::default()).gap(pitch / 12.0);
    (0..25).for_each(|index| grid.set(index % 5, index / 5, &looks[index % looks.len()]));
    grid
}

fn grids(_: MatchTime) -> Node {
    let small =
        [board(13.3).node().padding(5.0).fill(Color::SURFACE), board(17.0).node().grow(1.0).fill(Color::SURFACE)];
    row([board(47.0).node(), column(small).gap(8.0).grow(1.0)]).gap(10.0).padding(10.0)
}

/// A client that paints only what has changed must miss nothing.
fn shapes(is_changed: bool) -> Node {
    let mut canvas = Canvas::new(380.0, 280.0);
    let tile = |column: f32, row: f32| Rectangle::new(15.0 + 92.0 * column, 15.0 + 70.0 * row, 70.0, 50.0);
    for rectangle in [
        tile(0.0, 0.0).fill(RED),
        tile(1.0, 0.0).fill(BLUE).radius(14.0).stroke(5.0, GOLD),
        tile(2.0, 0.0).gradient(GOLD, RED).radius(8.0),
        tile(3.0, 0.0).gradient(GOLD, Color::rgba(0)),
        tile(0.0, 1.0).fill(GOLD).blur(20.0),
        tile(1.0, 1.0).gradient(RED, BLUE.alpha(0.5)).blur(12.0).radius(6.0),
        tile(2.0, 1.0).stroke(3.0, Color::TEXT),
        tile(3.6, 1.0).fill(Color::GOOD),
    ]
    .into_iter()
    .skip(usize::from(is_changed))
    {
        canvas.rectangle(rectangle);
    }
    if is_changed {
        canvas.rectangle(tile(1.5, 0.5).fill(Color::WHITE.alpha(0.5)));
    }
    let shift = if is_changed { 20.0 } else { 0.0 };
    canvas.ellipse(Ellipse::circle(50.0, 185.0, 26.0).fill(BLUE).stroke(8.0, GOLD));
    canvas.ellipse(Ellipse::new(145.0 + shift, 185.0, 40.0, 18.0).fill(RED.alpha(0.7)).stroke(6.0, Color::TEXT));
    canvas.path(Path::polygon([(210.0, 210.0), (240.0, 155.0), (275.0, 205.0)]).fill(GOLD).stroke(5.0, RED));
    canvas.path(Path::line(
        [(290.0, 200.0), (315.0, 180.0), (340.0, 200.0 + shift / 4.0), (370.0, 185.0)],
        7.0,
        Color::ACCENT,
    ));
    let mut grid = board(10.0);
    grid.set(if is_changed { 3 } else { 1 }, 1, &Look::filled(Color::WHITE));
    canvas.grid(20.0, 225.0, grid);
    row([canvas.node().fill(Color::SURFACE)]).centered()
}

fn placed(_: MatchTime) -> Node {
    let mut canvas = Canvas::new(300.0, 300.0);
    canvas.text(200.0, 20.0, text("Starts here").size(20.0));
    canvas.text(200.0, 50.0, text("Centred").size(28.0).bold().center().color(GOLD));
    canvas.text(200.0, 90.0, text("Ends here\non two lines").right().monospace());
    canvas.rotated_text(320.0, 100.0, 0.6, text("Turned").size(24.0).center().color(Color::GOOD));
    canvas.sprite(Sprite::new("drop", 20.0, 150.0, 110.0, 110.0));
    canvas.sprite(Sprite::new("drop", 160.0, 160.0, 70.0, 50.0).rotate(0.8));
    canvas.sprite(Sprite::new("drop", 260.0, 160.0, 64.0, 64.0).tint(Color::ACCENT));
    canvas.sprite(Sprite::new("drop", 340.0, 170.0, 40.0, 40.0).tint(GOLD.alpha(0.5)));
    canvas.sprite(Sprite::new("drop", 200.0, 260.0, 9.0, 9.0));
    row([canvas.node().grow(1.0)])
}

fn drawn(_: MatchTime) -> Node {
    let mut canvas = Canvas::new(380.0, 110.0);
    let star = [(60.0, 5.0), (90.0, 105.0), (10.0, 40.0), (110.0, 40.0), (30.0, 105.0)];
    canvas.path(Path::polygon(star).fill(GOLD));
    let notched = [(130.0, 10.0), (170.0, 60.0), (210.0, 10.0), (210.0, 100.0), (130.0, 100.0)];
    canvas.path(Path::polygon(notched).fill(RED));
    canvas.sprite(Sprite::new("star", 230.0, 20.0, 70.0, 70.0).tint(BLUE));
    canvas.sprite(Sprite::new("blue", 320.0, 20.0, 40.0, 60.0).rotate(0.4));
    let card = |shows_front| two_sided(image("red", 40.0, 60.0), image("blue", 40.0, 60.0), shows_front);
    let images = [image("star", 64.0, 64.0), image("star", 64.0, 64.0).tint(RED), image("corner", 40.0, 40.0)];
    let turned = row([block(30.0, 20.0, RED), block(30.0, 20.0, BLUE)]).rotate(std::f32::consts::PI);
    column([
        canvas.node(),
        row(images).child(image("wide", 120.0, 60.0)).align(Align::Start).gap(10.0),
        row([card(true), card(false), turned]).gap(10.0).align(Align::Start),
    ])
    .gap(10.0)
    .padding(10.0)
}
