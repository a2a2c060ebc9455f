//! Each language's plural rule for whole numbers, as the Unicode CLDR has it.

/// The category of each number below 200. A larger one has that of 100 and its last two digits.
pub(crate) fn categories(tag: &str) -> anyhow::Result<Vec<&'static str>> {
    let rule: fn(u32) -> &'static str = match tag {
        "de" | "en" | "es" => |number| if number == 1 { "one" } else { "other" },
        _ => anyhow::bail!("client/words/build/plurals.rs has no rule for the language {tag}"),
    };
    Ok((0..200).map(rule).collect())
}
