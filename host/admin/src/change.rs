//! The report of an install or a rollback, in the words that the command line and the console both use.

use std::collections::BTreeMap;

use parlor_model::printable;

use crate::Change;

const NAMED_ROOMS: usize = 10;

impl Change {
    /// `name` stands for the version.
    pub fn summary(&self, name: &str) -> Vec<String> {
        let mut lines = Vec::new();
        if self.mended {
            let verb = if self.dry_run { "would be" } else { "is" };
            lines.push(format!("The stored copy of {name} was damaged, and {verb} mended."));
        }
        let matches = |count| format!("{count} {}", if count == 1 { "match" } else { "matches" });
        let moved = matches(self.moved);
        let stayed = self.stayed.len();
        match (self.unchanged, self.dry_run) {
            (true, _) if self.mended => {}
            (true, _) => lines.push(format!("{name} is already active. Nothing changed.")),
            (false, true) => lines.extend([
                format!("Dry run: {name} would become active."),
                format!("{moved} would move, and {stayed} would stay."),
            ]),
            (false, false) => {
                lines.extend([format!("{name} is now active."), format!("{moved} moved, and {stayed} stayed.")]);
            }
        }
        if self.elsewhere > 0 {
            let fate = match self.dry_run {
                true => "which a dry run tries only there",
                false => "and follow by themselves. The list of versions shows how far they are",
            };
            lines.push(format!("That is on this host. Others have {} of this game, {fate}.", matches(self.elsewhere)));
        }
        lines
    }

    /// A line for each reason, with the first of its rooms.
    pub fn why_stayed(&self) -> Vec<String> {
        let mut by_reason = BTreeMap::<&str, Vec<&str>>::new();
        self.stayed.iter().for_each(|stayed| by_reason.entry(&stayed.reason).or_default().push(stayed.room.as_str()));
        let line = |(reason, mut rooms): (&str, Vec<&str>)| {
            let more = rooms.drain(NAMED_ROOMS.min(rooms.len())..).count();
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            format!("{}{more}: {}", rooms.join(", "), printable(reason))
        };
        by_reason.into_iter().map(line).collect()
    }
}
