//! libpq's password file, whose lines are `host:port:database:user:password`.

use crate::parameters::{Parameters, is_exposed};

/// Its text, which is empty if there is none to use.
pub(crate) fn read(parameters: &Parameters) -> Result<String, String> {
    let default = if cfg!(windows) { "postgresql/pgpass.conf" } else { ".pgpass" };
    let Some(path) = parameters.file("passfile", default)? else { return Ok(String::new()) };
    let exposed = || Err("other users can read it; run `chmod 600` on it".into());
    let text = if is_exposed(&path) { exposed() } else { std::fs::read_to_string(&path).map_err(|it| it.to_string()) };
    // The server may want no password, so this is no reason to stop.
    Ok(text.unwrap_or_else(|cause: String| {
        tracing::warn!(path = %path.display(), cause, "the password file is not used");
        String::new()
    }))
}

/// That of the first line which fits the host, port, database and user.
pub(crate) fn find(text: &str, wanted: [&str; 4]) -> Option<String> {
    text.lines().filter(|line| !line.starts_with('#')).map(fields).find_map(|fields| {
        let fits = fields.iter().zip(wanted).all(|(field, wanted)| field == "*" || field == wanted);
        fields.into_iter().nth(wanted.len()).filter(|_| fits)
    })
}

fn fields(line: &str) -> Vec<String> {
    let mut fields = Vec::new();
    let mut field = String::new();
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match character {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(characters.next().unwrap_or(character)),
            _ => field.push(character),
        }
    }
    fields.push(field);
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_that_fits_gives_the_password() {
        let text = "#*:*:*:*:comment\n*:*\n\\:\\:1:5432:*:ann:a\\:b\\\\c\r\ndb:*:games:*:second\n*:*:*:ann:third";
        assert_eq!(find(text, ["::1", "5432", "games", "ann"]).as_deref(), Some("a:b\\c"));
        assert_eq!(find(text, ["db", "5432", "games", "ann"]).as_deref(), Some("second"));
        assert_eq!(find(text, ["db", "5432", "other", "bob"]), None);
    }
}
