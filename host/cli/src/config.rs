//! Makes a host's config from its file, its flags and the environment.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use parlor_connection::Address;
use parlor_model::saved_text;
use parlor_server::{Config, Secret};

use crate::arguments::Serve;

/// The flags win over the file, which wins over the defaults.
pub(crate) fn gather(flags: Serve) -> anyhow::Result<Config> {
    let mut config = match &flags.config {
        Some(path) => read(path).with_context(|| format!("cannot use the config file {}", path.display()))?,
        None => Config::default(),
    };
    config.listen = flags.listen.unwrap_or(config.listen);
    config.data = flags.data.unwrap_or(config.data);
    config.database = first_given(flags.database, config.database.map(|Secret(url)| url)).map(Secret);
    let public_url = first_given(flags.public_url, config.public_url);
    let address = public_url.map(|url| url.parse::<Address>()).transpose().context("cannot use the public URL")?;
    config.public_url = address.map(|address| address.socket_url());
    config.sentry_dsn = first_given(config.sentry_dsn, std::env::var("SENTRY_DSN").ok());
    Ok(config)
}

/// A blank value counts as none: deployment templates leave variables set and empty.
fn first_given(first: Option<String>, second: Option<String>) -> Option<String> {
    first.into_iter().chain(second).find(|value| !value.trim().is_empty())
}

fn read(path: &Path) -> anyhow::Result<Config> {
    let text = saved_text(&std::fs::read(path)?).context("it is not UTF-8; save it in that encoding")?;
    let mut config: Config = toml::from_str(&text).map_err(|error| without_secrets(&error, &text))?;
    // A service's working directory is rarely what its admin has in mind.
    let folder = path.parent().unwrap_or(Path::new(""));
    if toml::from_str::<toml::Table>(&text)?.contains_key("data") {
        ensure!(config.data != Path::new(""), "`data` is blank; name a folder, or leave the key out");
        config.data = folder.join(&config.data);
    }
    for path in [&mut config.code_cache, &mut config.tls_certificate, &mut config.tls_key, &mut config.backup_folder] {
        *path = path.take().filter(|path| !path.as_os_str().is_empty()).map(|path| folder.join(path));
    }
    config.acme_email = first_given(config.acme_email, None);
    Ok(config)
}

/// The parser quotes the line, which may be the password's, also under a misspelt key.
fn without_secrets(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let index = before.matches('\n').count();
    let line = text.lines().nth(index).unwrap_or_default().to_lowercase();
    if ["pas", "word"].iter().any(|part| line.contains(part)) {
        anyhow!("line {}: {}", index + 1, error.message())
    } else {
        anyhow!("{error}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_saved(bytes: &[u8]) -> anyhow::Result<Config> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        read(file.path())
    }

    #[test]
    fn a_misspelt_key_is_named_with_its_line() {
        let error = read_saved(b"name = 'x'\nmax_roms = 3").unwrap_err().to_string();
        assert!(error.contains("unknown field `max_roms`") && error.contains("line 2"), "{error}");
    }

    #[test]
    fn no_complaint_shows_the_password() {
        for (line, complaint) in [
            ("password = x4711", "line 2"),
            ("password = 4711", "needs quotes"),
            ("password = '4711", "line 2"),
            ("pasword = '4711'", "unknown field `pasword`"),
            ("password = ' '", "is blank"),
        ] {
            let error = format!("{:#}", read_saved(format!("name = 'x'\n{line}").as_bytes()).unwrap_err());
            assert!(error.contains(complaint) && !error.contains("4711"), "{error}");
        }
        assert!(!format!("{:?}", read_saved(b"password = '4711'").unwrap()).contains("4711"));
    }

    #[test]
    fn a_welcome_is_short_plain_text() {
        let read = |text: &str| read_saved(format!("welcome = \"{text}\"").as_bytes()).ok().map(|it| it.welcome);
        assert_eq!([read(" Hi\\r\\nall\\n"), read(" ")], [Some(Some("Hi\nall".into())), Some(None)]);
        assert_eq!([read(&"x".repeat(1001)), read(&"x\\n".repeat(11)), read("\\u001b")], [None, None, None]);
    }

    #[test]
    fn a_file_is_read_however_an_editor_saved_it() {
        let text = "\u{feff}# Mine\r\nname = 'Café'\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [text.as_bytes(), &utf16] {
            assert_eq!(read_saved(saved).unwrap(), Config { name: "Café".into(), ..Config::default() });
        }
    }

    #[test]
    fn a_relative_folder_is_beside_the_file() {
        assert_eq!(read_saved(b"data = 'state'").unwrap().data, std::env::temp_dir().join("state"));
        assert!(read_saved(b"data = ''").unwrap_err().to_string().contains("`data` is blank"));
    }

    #[test]
    fn a_blank_value_counts_as_none() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "database = 'postgres://db/a'\npublic_url = 'wss://a.test/ws'\ncode_cache = ''").unwrap();
        let (database, public_url) = (Some(String::new()), Some(" ".into()));
        let flags = Serve { listen: None, data: None, config: Some(file.path().into()), database, public_url };
        let config = gather(flags).unwrap();
        assert_eq!(config.database, Some(Secret("postgres://db/a".into())));
        assert_eq!((config.public_url.as_deref(), config.code_cache), (Some("wss://a.test/ws"), None));
    }

    #[test]
    fn the_manual_shows_every_key_with_its_default() {
        let page = include_str!("../../../docs/config.md");
        let sample = page.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
        assert_eq!(toml::from_str::<Config>(sample).unwrap(), Config::default());
        for key in serde_json::to_value(Config::default()).unwrap().as_object().unwrap().keys() {
            assert!(sample.contains(&format!("{key} = ")), "{key} is missing");
        }
    }
}
