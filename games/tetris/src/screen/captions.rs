//! What the cat says. A number picks among the lines, so that they vary and yet every viewer reads the same.

use crate::rules::Clear;

fn pick(lines: &[&'static str], number: u32) -> &'static str {
    lines[number as usize % lines.len()]
}

/// A plain single line is not worth a word.
pub(super) fn clear(clear: Clear, number: u32) -> Option<&'static str> {
    let lines: &[_] = match clear {
        Clear { all_clear: true, .. } => &["I EATED EVRYTHING", "BOWL IZ EMPTY. REFILL PLZ"],
        Clear { t_spin: true, .. } => &["CATZ IZ LIQUID", "I TWISTS, DEREFORE I FITS"],
        Clear { back_to_back: true, .. } => &["SECOND DINNER!", "AGEN! AGEN!"],
        Clear { lines: 4, .. } => &["FOAR LINEZ, WUN BITE", "BEHOLD MAH LONG BOI", "DAT WUZ A BIG FISH"],
        Clear { combo: 5.., .. } => &["I HAS TEH ZOOMIEZ", "CANT STOP. 2 TASTY"],
        Clear { combo: 2.., .. } => &["COMBO IZ CRUNCHY", "MOAR! MOAR!", "NOM AFTR NOM"],
        Clear { lines: 2.., .. } => &["I PUSHD IT OFF TEH TABLE", "I BRINGED U A PREZENT", "SPESHUL DELIVRY"],
        _ => return None,
    };
    Some(pick(lines, number))
}

pub(super) fn attacked(rows: u32, number: u32) -> &'static str {
    let lines: &[_] = match rows {
        4.. => &["HALP! ITZ RAININ BRIX", "DIS IZ WORSE DAN BATH"],
        _ => &["HOO THREW DAT?", "I DID NOT ORDR DIS", "HISSSS"],
    };
    pick(lines, number)
}

pub(super) fn rival_out(number: u32) -> &'static str {
    pick(&["WUN LESS KITTEH", "MOAR SOFA 4 ME", "BAI BAI, FLUFFBALL"], number)
}

pub(super) fn defeat(number: u32) -> &'static str {
    pick(&["I MEANT 2 DO DAT", "ONLY 8 LIVEZ LEFT", "TEH BOX WUZ 2 SMOL"], number)
}

pub(super) fn victory(number: u32) -> &'static str {
    pick(&["ALL TEH BOXEZ IZ MINE", "I IZ TOP CAT. BRING FISH"], number)
}

pub(super) const FINISHED: &str = "ALL DUN. NAP TIEM";
pub(super) const TIE: &str = "WE SHAREZ TEH SUNBEAM";

/// The plain name of a clear.
pub(super) fn name(clear: Clear) -> &'static str {
    ["SINGLE", "DOUBLE", "TRIPLE", "QUAD"][clear.lines as usize - 1]
}
