//! Tables and counts, as the commands print them.

use std::io::{self, Write};

use parlor_model::printable;
use unicode_width::UnicodeWidthStr;

pub(crate) fn write_table<const N: usize>(
    out: &mut impl Write,
    heads: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<[String; N]> =
        [heads.map(Into::into)].into_iter().chain(rows.map(|row| row.map(|cell| printable(&cell)))).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    for row in rows {
        // The formatter's own padding counts characters, and a terminal gives some of them two columns or none.
        let padded = |(cell, width): (&String, usize)| format!("{cell}{}", " ".repeat(width - cell.width()));
        let cells: Vec<String> = row.iter().zip(widths).map(padded).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

/// Gives "1 match" or "2 matches".
pub(crate) fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_beside_wide_and_combining_characters() {
        let mut out = Vec::new();
        let rows = ["アカギ", "Zoe\u{308}"].map(|nick| [nick.into(), "1".into()]);
        write_table(&mut out, ["NICK", "SEAT"], rows.into_iter()).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "NICK    SEAT\nアカギ  1\nZoe\u{308}     1\n");
    }
}
