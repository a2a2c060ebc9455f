//! Reads an SVG file's markup. It refuses all but shapes and gradients, and counts the work of following references.

use std::collections::HashMap;

use parlor_checks::excerpt;
use parlor_model::limits;
use resvg::usvg::roxmltree::{Attribute, Document, NS_XML_URI, Node, ParsingOptions};

use super::drawing::Steps;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const ALLOWED: &str = "svg g defs use symbol clipPath path rect circle ellipse line polyline polygon \
    linearGradient radialGradient stop title desc metadata";
/// The attributes whose numbers decide into how many curves a round shape is cut.
const SIZES: [&str; 7] = ["d", "r", "rx", "ry", "width", "height", "viewBox"];

/// A node weighs this many bytes more than its attributes.
const NODE_BYTES: f64 = 128.0;
/// The steps for a byte that is turned into shapes, which stand for its memory too, and for one that is only read.
const BUILDING: f64 = 200.0;
const READING: f64 = 10.0;

pub(super) fn read<'a>(file: &'a [u8], steps: &mut Steps) -> Result<Document<'a>, String> {
    let text = str::from_utf8(file).map_err(|_| "must be an SVG file in UTF-8")?;
    // A browser would act on these, where this parser passes over them.
    let declarations = [("<!ENTITY", "an entity"), ("<!ATTLIST", "attributes"), ("<?xml-stylesheet", "a style sheet")];
    if let Some((_, what)) = declarations.into_iter().find(|(start, _)| text.contains(start)) {
        return Err(format!("declares {what}, which a drawing may not"));
    }
    // The parser compares the attributes of a tag with each other, and the namespaces for each tag that has one.
    let pairs: f64 = text.split('<').map(|tag| (tag.matches('=').count() as f64).powi(2)).sum();
    let namespaces = text.matches("xmlns").count() as f64;
    let tags = text.matches('<').count() as f64;
    steps.spend(READING * (text.len() as f64 + pairs + tags * NODE_BYTES) + namespaces.powi(3), "its length")?;

    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| format!("is damaged: {:.200}", error.to_string()))?;
    if !document.root_element().has_tag_name((SVG, "svg")) {
        return Err(format!("must begin with <svg xmlns=\"{SVG}\">"));
    }
    let mut ids = HashMap::new();
    for element in document.descendants().filter(Node::is_element) {
        check(element)?;
        // Readers differ on which of two they take.
        for id in element.attributes().filter(|it| it.name() == "id").map(|it| it.value()) {
            ids.entry(id).or_insert_with(Vec::new).push(element);
        }
    }
    Expansion { ids, steps }.weigh(document.root_element(), 0, 0.0, false)?;
    Ok(document)
}

fn check(element: Node) -> Result<(), String> {
    let refuse = |what: &str| Err(format!("has {what}, and a drawing may have only shapes and gradients"));
    // An editor's own elements draw nothing.
    let is_foreign = element.tag_name().namespace().is_some_and(|namespace| namespace != SVG);
    match element.tag_name().name() {
        "script" => return refuse("a script"),
        "style" => return refuse("a style sheet in place of attributes"),
        name if is_foreign || ALLOWED.split(' ').any(|allowed| allowed == name) => {}
        "text" | "tspan" | "textPath" => return refuse("text"),
        "filter" => return refuse("a filter"),
        "image" => return refuse("an embedded image"),
        name => return refuse(&format!("the element <{}>", excerpt(name))),
    }
    for attribute in attributes(element) {
        let (name, value) = (attribute.name(), attribute.value());
        if name.starts_with("on") {
            return refuse("a script");
        } else if name == "filter" && value != "none" {
            return refuse("a filter");
        } else if links(attribute).any(|link| !link.starts_with('#')) {
            return refuse("a link to another file");
        } else if SIZES.contains(&name) && !numbers(value).all(|number| number <= f64::from(limits::VIEW_UNITS)) {
            return Err(format!("has a number in \"{name}\" that is larger than VIEW_UNITS allows"));
        } else if SIZES.contains(&name) && !element.has_tag_name("radialGradient") && can_grow(value) {
            return Err(format!("has a \"{name}\" of over 100%, or in the units of a font"));
        }
    }
    Ok(())
}

/// Whether a length is a multiple of another, which could be one too.
fn can_grow(length: &str) -> bool {
    length.contains("em") || length.contains("ex") || length.contains('%') && numbers(length).any(|it| it > 100.0)
}

/// Those that the renderer reads. It takes `style` from any namespace.
fn attributes<'a, 'input>(node: Node<'a, 'input>) -> impl Iterator<Item = Attribute<'a, 'input>> {
    node.attributes()
        .filter(|it| it.name() == "style" || matches!(it.namespace(), None | Some(SVG | XLINK | NS_XML_URI)))
}

/// What an attribute refers to, each as `#id` if it is in this file.
fn links<'a>(attribute: Attribute<'a, '_>) -> impl Iterator<Item = &'a str> {
    let value = attribute.value();
    let urls = value.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
    let links = urls.chain((attribute.name() == "href").then_some(value));
    links.map(|link| link.trim_matches(|it: char| it.is_ascii_whitespace() || it == '"' || it == '\''))
}

/// The magnitudes in a list, which needs no space before a sign or a second point.
fn numbers(mut text: &str) -> impl Iterator<Item = f64> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    std::iter::from_fn(move || {
        text = &text[text.find(|it: char| it.is_ascii_digit() || it == '.')?..];
        let mut end = digits(text);
        if text[end..].starts_with('.') {
            end += 1 + digits(&text[end + 1..]);
        }
        if let Some(exponent) = text[end..].strip_prefix(['e', 'E']) {
            let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            end = if digits(unsigned) > 0 { text.len() - unsigned.len() + digits(unsigned) } else { end };
        }
        let (number, rest) = text.split_at(end);
        text = rest;
        Some(number.parse().unwrap_or(0.0))
    })
}

/// The bytes that an attribute counts as. An arc grows until it spans its ends, and is cut into more curves as it does.
fn weight(attribute: Attribute) -> f64 {
    let value = attribute.value();
    let mut factor = 1.0;
    if attribute.name() == "d" && value.contains(['a', 'A']) {
        let sizes = numbers(value).filter(|&number| number > 1e-6);
        let (least, most) = sizes.fold((1.0, 1.0), |(least, most), it| (it.min(least), it.max(most)));
        factor = ((most * most / least).powf(1.0 / 6.0) / 4.0).max(1.0);
    }
    value.len() as f64 * factor
}

/// Goes through a document as if all that it refers to were written out.
struct Expansion<'a, 'input> {
    ids: HashMap<&'a str, Vec<Node<'a, 'input>>>,
    steps: &'a mut Steps,
}

impl<'a, 'input> Expansion<'a, 'input> {
    /// Returns the node's bytes. `inherited` are those of the attributes around it, which are read again for each node.
    fn weigh(&mut self, node: Node<'a, 'input>, depth: usize, inherited: f64, is_clip: bool) -> Result<f64, String> {
        if depth > limits::DRAWING_DEPTH {
            return Err("nests deeper than DRAWING_DEPTH allows, or refers to itself".into());
        }
        let cause = "its elements, counting each use";
        if !node.is_element() {
            return self.steps.spend(NODE_BYTES, cause).map(|()| 0.0);
        }
        let mut own: f64 = node.attributes().map(|it| 1.0 + weight(it)).sum();
        self.steps.spend(BUILDING * (NODE_BYTES + own) + READING * inherited, cause)?;
        if is_clip && node.has_tag_name("clipPath") {
            return Err("has a clip path within a clip path".into());
        }
        let is_clip = is_clip || node.has_tag_name("clipPath");
        for link in attributes(node).flat_map(links) {
            let id = link.strip_prefix('#').unwrap_or(link);
            let missing = || format!("refers to \"{}\", which it does not have", excerpt(link));
            // Where readers would end a name in different places, they could find what was not weighed.
            let is_plain = !id.contains(|it: char| it.is_whitespace() || "\"'()\\".contains(it));
            for target in self.ids.get(id).filter(|_| is_plain).ok_or_else(missing)?.clone() {
                own += self.weigh(target, depth + 1, inherited + own, is_clip)?;
            }
        }
        let children = node.children().map(|child| self.weigh(child, depth + 1, inherited + own, is_clip));
        Ok(NODE_BYTES + own + children.sum::<Result<f64, String>>()?)
    }
}
