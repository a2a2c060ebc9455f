//! One language's Fluent files, and the table that is made of them. `src/table.rs` describes a table.
//!
//! Only the part of Fluent that the clients need is taken: text, placeholders, references to plain messages, and one
//! choice by a number in each message.

use std::collections::BTreeMap;

use anyhow::{Context, bail, ensure};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use fluent_syntax::parser::parse;
use fluent_syntax::unicode::unescape_unicode_to_string;

use crate::plurals;

pub(crate) const SEPARATOR: char = '\u{1e}';
/// A placeholder is the character with its number, and the ninth would be a tab.
const MOST_PLACEHOLDERS: usize = 8;

/// Each message's id, with the names of its placeholders.
pub(crate) type Ids = Vec<(String, Vec<String>)>;

pub(crate) struct Catalogue {
    tag: String,
    messages: BTreeMap<String, Pattern<String>>,
}

/// A message as far as it has been read.
#[derive(Default)]
struct Draft {
    /// In the order of their first use.
    placeholders: Vec<String>,
    selector: Option<char>,
    /// The whole text for each key, with the default last.
    variants: Vec<(String, String)>,
}

impl Catalogue {
    pub(crate) fn new(tag: &str) -> Self {
        Self { tag: tag.into(), messages: BTreeMap::new() }
    }

    /// Takes one file's text.
    pub(crate) fn add(&mut self, source: &str) -> anyhow::Result<()> {
        let resource = parse(source.to_owned()).map_err(|(_, errors)| {
            let line = source.bytes().take(errors[0].pos.start).filter(|&byte| byte == b'\n').count() + 1;
            anyhow::anyhow!("line {line} is not Fluent: {}", errors[0])
        })?;
        for entry in resource.body {
            match entry {
                Entry::Message(message) => {
                    let id = message.id.name;
                    let value = message.value.filter(|_| message.attributes.is_empty());
                    let value = value.with_context(|| format!("{id} has attributes, which Parlor does not support"))?;
                    ensure!(self.messages.insert(id.clone(), value).is_none(), "{id} is there twice");
                }
                Entry::Term(term) => bail!("-{} is a term, which Parlor does not support", term.id.name),
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn ids(&self) -> anyhow::Result<Ids> {
        self.messages.keys().map(|id| Ok((id.clone(), self.draft(id, &[])?.placeholders))).collect()
    }

    /// It must have just the messages of `english`.
    pub(crate) fn table(&self, english: &Ids) -> anyhow::Result<String> {
        if let Some(id) = self.messages.keys().find(|&id| english.iter().all(|(known, _)| known != id)) {
            bail!("{} has the message {id}, which English has not", self.tag);
        }
        let mut lines = vec![self.tag.clone(), plurals::categories(&self.tag)?.join(" ")];
        for (id, placeholders) in english {
            lines.push(self.compile(id, placeholders)?);
        }
        Ok(lines.join(&SEPARATOR.to_string()))
    }

    /// A message's line of the table. It must use just these placeholders.
    pub(crate) fn compile(&self, id: &str, placeholders: &[String]) -> anyhow::Result<String> {
        let (tag, draft) = (&self.tag, self.draft(id, placeholders)?);
        if let Some(name) = draft.placeholders.get(placeholders.len()) {
            bail!("{id} in {tag} has the placeholder ${name}, which the English has not");
        }
        let line = match draft.selector {
            None => String::from_iter(draft.variants.into_iter().map(|(_, text)| text)),
            Some(mark) => draft.variants.iter().fold(mark.into(), |line, (key, text)| format!("{line}\t{key} {text}")),
        };
        // A number that only chooses among the English forms may make no difference in another language.
        let is_lost = |&(name, mark): &(&String, char)| name != "count" && !line.contains(mark);
        match placeholders.iter().zip('\u{1}'..).find(is_lost) {
            Some((name, _)) => bail!("{id} in {tag} lacks the placeholder ${name}"),
            None => Ok(line),
        }
    }

    fn draft(&self, id: &str, placeholders: &[String]) -> anyhow::Result<Draft> {
        let pattern = self.messages.get(id).with_context(|| format!("{} lacks the message {id}", self.tag))?;
        let mut draft = Draft { placeholders: placeholders.into(), selector: None, variants: vec![Default::default()] };
        for element in &pattern.elements {
            self.append(&mut draft, element).with_context(|| format!("{id} in {} cannot be used", self.tag))?;
        }
        Ok(draft)
    }

    fn append(&self, draft: &mut Draft, element: &PatternElement<String>) -> anyhow::Result<()> {
        let PatternElement::Placeable { expression: Expression::Select { selector, variants } } = element else {
            let text = self.plain(draft, element)?;
            draft.variants.iter_mut().for_each(|(_, whole)| whole.push_str(&text));
            return Ok(());
        };
        let (InlineExpression::VariableReference { id }, None) = (selector, draft.selector) else {
            bail!("a message can make one choice, by a placeholder");
        };
        draft.selector = Some(draft.mark(&id.name)?);
        let (_, start) = draft.variants.remove(0);
        let categories = plurals::categories(&self.tag)?;
        let mut variants = Vec::from_iter(variants);
        // As in Fluent, the first that fits counts, and the default stands in where none does.
        variants.extend(variants.clone().into_iter().rev().skip(1).find(|variant| variant.default));
        for variant in variants {
            let key = match &variant.key {
                VariantKey::NumberLiteral { value } => value,
                VariantKey::Identifier { name } if categories.contains(&name.as_str()) => name,
                VariantKey::Identifier { name } => bail!("[{name}] is not one of the language's plural categories"),
            };
            let parts = variant.value.elements.iter().map(|element| self.plain(draft, element));
            let text = start.clone() + &parts.collect::<anyhow::Result<String>>()?;
            draft.variants.push((key.clone(), text));
        }
        Ok(())
    }

    fn plain(&self, draft: &mut Draft, element: &PatternElement<String>) -> anyhow::Result<String> {
        let text = match element {
            PatternElement::TextElement { value } => value.clone(),
            PatternElement::Placeable { expression: Expression::Inline(inline) } => match inline {
                InlineExpression::VariableReference { id } => return Ok(draft.mark(&id.name)?.into()),
                InlineExpression::StringLiteral { value } => unescape_unicode_to_string(value).into(),
                InlineExpression::MessageReference { id, attribute: None } => {
                    match self.messages.get(&id.name).map(|pattern| &pattern.elements[..]) {
                        Some([PatternElement::TextElement { value }]) => value.clone(),
                        _ => bail!("it refers to {}, which is not a message of plain text", id.name),
                    }
                }
                _ => bail!("Parlor does not support functions, terms or attributes"),
            },
            PatternElement::Placeable { .. } => bail!("a message can make one choice, by a placeholder"),
        };
        ensure!(text.chars().all(|it| it == '\n' || !it.is_control()), "it has a tab or another control character");
        Ok(text)
    }
}

impl Draft {
    fn mark(&mut self, name: &str) -> anyhow::Result<char> {
        if self.placeholders.iter().all(|known| known != name) {
            self.placeholders.push(name.into());
        }
        let marks = self.placeholders.iter().zip('\u{1}'..).take(MOST_PLACEHOLDERS);
        let mark = marks.filter(|(known, _)| *known == name).map(|(_, mark)| mark).next();
        mark.with_context(|| format!("a message can have at most {MOST_PLACEHOLDERS} placeholders"))
    }
}
