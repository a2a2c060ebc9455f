//! SVG images: what they look like, and what is refused before it costs anything.

use parlor_sandbox::{Asset, AssetKind, Decoded, Picture, decode, decode_all};

fn file(text: String, side: u32) -> Asset {
    Asset { name: "art".into(), kind: AssetKind::Drawing { width: side, height: side }, bytes: text.into() }
}

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{body}</svg>")
}

fn picture(text: String) -> Picture {
    match decode(&file(text, 20)).expect("it is drawn") {
        Decoded::Image(picture) => picture,
        _ => panic!("a drawing is an image"),
    }
}

fn pixel(picture: &Picture, x: usize, y: usize) -> [u8; 4] {
    picture.rgba.as_chunks().0[y * picture.size[0] + x]
}

fn refusal(text: String) -> String {
    let start = format!("{text:.200}");
    decode(&file(text, 2048)).err().unwrap_or_else(|| panic!("{start} was drawn")).cause
}

#[test]
fn shapes_gradients_uses_and_clips_are_drawn_at_the_size_that_is_asked_for() {
    let picture = picture(svg("<defs><rect id='half' width='50' height='50'/>
        <linearGradient id='blue'><stop stop-color='#00f'/><stop offset='1' stop-color='#00f'/></linearGradient>
        <clipPath id='corner'><use href='#half' x='50' y='50'/></clipPath></defs>
        <use href='#half' fill='#f00' opacity='.5'/>
        <path d='M0 0h100v100H0z' style=\"fill: url('#blue')\" clip-path='url(#corner)'/>"));
    assert_eq!(picture.size, [20, 20]);
    let pixels = [(5, 5), (15, 5), (15, 15)].map(|(x, y)| pixel(&picture, x, y));
    assert_eq!(pixels, [[255, 0, 0, 128], [0; 4], [0, 0, 255, 255]]);
}

#[test]
fn an_editors_file_of_another_shape_is_fitted_into_the_middle() {
    let text = "<?xml version='1.0'?><!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd'>
        <svg xmlns='http://www.w3.org/2000/svg' xmlns:e='urn:editor' width='40' height='20' e:version='1'>
        <title>A bar</title><e:guide/><!-- It is black. --><rect width='100%' height='100%'/></svg>";
    let picture = picture(text.into());
    assert_eq!([2, 10, 17].map(|y| pixel(&picture, 1, y)[3]), [0, 255, 0]);
}

#[test]
fn all_but_shapes_and_gradients_is_refused_by_name() {
    for (body, cause) in [
        ("<text>A</text>", "has text"),
        ("<filter id='f'/>", "has a filter"),
        ("<rect width='9' height='9' filter='blur(9)'/>", "has a filter"),
        ("<rect width='9' height='9' style='filter: blur(9px)'/>", "has a filter"),
        ("<script>1</script>", "has a script"),
        ("<g onload='1'/>", "has a script"),
        ("<image href='data:image/png;base64,AAAA'/>", "an embedded image"),
        ("<use href='other.svg#a'/>", "another file"),
        ("<g fill='url(other.svg#a)'/>", "another file"),
        ("<style>g { fill: red }</style>", "a style sheet"),
        ("<pattern/>", "<pattern>"),
        ("<foreignObject/>", "<foreignObject>"),
        ("<use href='#nothing'/>", "\"#nothing\", which it does not have"),
        ("<g>", "is damaged"),
    ] {
        let error = refusal(svg(body));
        assert!(error.starts_with("asset \"art\" ") && error.contains(cause), "{error}");
    }
    assert!(refusal("<svg/>".into()).contains("must begin with <svg xmlns="));
}

#[test]
fn a_small_file_that_would_take_long_is_refused() {
    let level = |n: usize| format!("<g id='a{}'>{}</g>", n + 1, format!("<use href='#a{n}'/>").repeat(10));
    let within = |open: &str, times: usize, inner: &str| open.repeat(times) + inner + &"</g>".repeat(times);
    let square = "<rect width='100' height='100'/>";
    let stops: String = (0..5000).map(|n| format!("<stop offset='.{n:04}' stop-color='#{n:06}'/>")).collect();
    let attributes: String = (0..60_000).map(|n| format!(" a{n}=''")).collect();
    for (body, cause) in [
        (format!("<defs><g id='a0'/>{}</defs>", (0..12).map(level).collect::<String>()), "counting each use"),
        ("<g id='a'><use href='#b'/></g><g id='b'><use href='#a'/></g>".into(), "refers to itself"),
        (within("<g>", 100_000, ""), "DRAWING_DEPTH"),
        (format!("<g{attributes}/>"), "its length"),
        ("<path d='M0 0H99' stroke='red' stroke-dasharray='.0002'/>".into(), "dashes"),
        (format!("<g opacity='.5'>{square}{square}</g>").repeat(2000), "DRAWING_STEPS"),
        (within("<g opacity='.5'>", 20, square), "IMAGE_PIXELS"),
        (square.repeat(2000), "its shapes"),
        (format!("<path d='M0 0{}'/>", " 99 98 0 1".repeat(50_000)), "its shapes"),
        (format!("<linearGradient id='g'>{stops}</linearGradient><g fill='url(#g)'>{square}</g>"), "its shapes"),
        ("<path d='M0 0A1e300 1e300 0 1 1 9 9'/>".into(), "VIEW_UNITS"),
        ("<path xml:d='M0 0A1e300 1e300 0 1 1 9 9'/>".into(), "VIEW_UNITS"),
        ("<clipPath id='a'/><clipPath xmlns:e='urn:e' e:style='clip-path:url(#a)'/>".into(), "within a clip path"),
        ("<path d='M0 0C9 0 0 9 9 9' stroke='red' stroke-width='1e30'/>".into(), "VIEW_UNITS"),
        ("<circle r='9' stroke='red' transform='scale(1e9)'/>".into(), "VIEW_UNITS"),
        ("<circle r='900000em' font-size='1e30'/>".into(), "units of a font"),
        ("<clipPath id='a'/><clipPath clip-path='url(#a)'/>".into(), "within a clip path"),
    ] {
        let error = refusal(svg(&body));
        assert!(error.contains(cause), "{error} for {body:.100}");
    }
    assert!(refusal(format!("<!DOCTYPE svg [<!ENTITY a 'b'>]>{}", svg("&a;"))).contains("an entity"));
    let defaults = "<!DOCTYPE svg [<!ATTLIST rect style CDATA 'filter:blur(999px)'>]>";
    assert!(refusal(format!("{defaults}{}", svg(""))).contains("declares attributes"));
    assert!(refusal(format!("<?xml-stylesheet href='#a'?>{}", svg(""))).contains("a style sheet"));
}

#[test]
fn a_games_drawings_share_one_limit() {
    // The squares are out of sight, so they count but take no time.
    let costly = file(svg(&"<rect x='200' width='100' height='100'/>".repeat(250)), 1000);
    let are_drawn: Vec<_> = decode_all(&[costly.clone(), costly]).map(|decoded| decoded.is_ok()).collect();
    assert_eq!(are_drawn, [true, false]);
}
