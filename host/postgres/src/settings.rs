//! The database's URL.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::tls::{self, Check};

const EXAMPLE: &str = "postgres://USER:PASSWORD@HOST:5432/DATABASE";
/// A link that has been dead for this long is given up.
const PATIENCE: Duration = Duration::from_secs(5);

/// It prints without the password.
pub(crate) struct Settings {
    pub(crate) config: Config,
    pub(crate) tls: MakeRustlsConnect,
}

impl Settings {
    /// No error quotes the URL.
    pub(crate) fn parse(url: &str) -> Result<Self, String> {
        let url = url.trim().trim_matches(['"', '\'']);
        let (scheme, rest) = url.split_once("://").unwrap_or_default();
        if !["postgres", "postgresql"].iter().any(|known| scheme.eq_ignore_ascii_case(known)) {
            return Err(format!("it must look like {EXAMPLE}"));
        }
        // A pasted password may hold any character. Taken apart wrongly, a piece of it would be shown as the host.
        let (credentials, rest) = split_credentials(rest);
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut query: Vec<&str> = query.split('&').filter(|pair| !pair.is_empty()).collect();
        let mut take =
            |key: &str| Some(decode(&query.extract_if(.., |pair| pair.starts_with(key)).last()?[key.len()..]));
        let (mode, roots) = (take("sslmode="), take("sslrootcert="));
        let mut config: Config = format!("postgres://{place}?{}", query.join("&").replace('@', "%40"))
            .parse()
            .map_err(|error| format!("{}; it must look like {EXAMPLE}", crate::connection::causes(&error)))?;
        if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
            return Err(format!("it names no host; it must look like {EXAMPLE}"));
        }
        if let Some(credentials) = credentials {
            let (user, password) = credentials.split_once(':').map_or((credentials, None), |(u, p)| (u, Some(p)));
            config.user(decode(user));
            password.map(|password| config.password(percent_decode_str(password).collect::<Vec<u8>>()));
        }
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        let check = set_tls(&mut config, mode.as_deref(), roots.as_deref())?;
        let roots = roots.filter(|roots| roots != "system").map(PathBuf::from);
        set_defaults(&mut config);
        Ok(Self { config, tls: tls::connector(check, roots.as_deref())? })
    }
}

/// At the last `@` that is not in a parameter's value.
fn split_credentials(rest: &str) -> (Option<&str>, &str) {
    let is_parameter = |before: &str| {
        let (_, query) = before.rsplit_once('?').unwrap_or_default();
        ["user=", "password=", "sslrootcert=", "application_name="].iter().any(|key| query.contains(key))
    };
    match rest.rmatch_indices('@').map(|(at, _)| at).find(|&at| !is_parameter(&rest[..at])) {
        Some(at) => (Some(&rest[..at]), &rest[at + 1..]),
        None => (None, rest),
    }
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

/// The modes mean what they do to `psql`.
fn set_tls(config: &mut Config, mode: Option<&str>, roots: Option<&str>) -> Result<Check, String> {
    let (has_roots, is_system) = (roots.is_some(), roots == Some("system"));
    let mode = mode.or(is_system.then_some("verify-full"));
    // Anyone can get a certificate that the system trusts, for a name of their own.
    if (is_system && mode != Some("verify-full")) || (!has_roots && mode == Some("verify-ca")) {
        return Err(
            "the system's roots prove nothing without sslmode=verify-full; set that, or sslrootcert=FILE".into()
        );
    }
    let (use_of_tls, check) = match mode {
        Some("disable") => (SslMode::Disable, Check::Nothing),
        None | Some("allow" | "prefer") => (SslMode::Prefer, if has_roots { Check::Issuer } else { Check::Nothing }),
        Some("require") => (SslMode::Require, if has_roots { Check::Issuer } else { Check::Nothing }),
        Some("verify-ca") => (SslMode::Require, Check::Issuer),
        Some("verify-full") => (SslMode::Require, Check::IssuerAndName),
        Some(_) => return Err("sslmode must be disable, prefer, require, verify-ca or verify-full".into()),
    };
    config.ssl_mode(use_of_tls);
    Ok(check)
}

fn set_defaults(config: &mut Config) {
    if config.get_application_name().is_none() {
        config.application_name("parlor-host");
    }
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(PATIENCE);
    }
    if config.get_tcp_user_timeout().is_none() {
        config.tcp_user_timeout(PATIENCE).keepalives_idle(PATIENCE).keepalives_interval(PATIENCE / 5);
    }
    // Of several servers, the primary.
    config.target_session_attrs(TargetSessionAttrs::ReadWrite);
}

impl fmt::Display for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let config = &self.config;
        let host = match config.get_hosts().first() {
            Some(Host::Tcp(name)) => name.clone(),
            #[cfg(unix)]
            Some(Host::Unix(path)) => path.display().to_string(),
            None => config.get_hostaddrs().first().map(ToString::to_string).unwrap_or_default(),
        };
        let (name, port) = (config.get_dbname().or(config.get_user()), config.get_ports().first().unwrap_or(&5432));
        write!(formatter, "the PostgreSQL database {:?} at {host}:{port}", name.unwrap_or_default())
    }
}

/// For a message that may quote what an admin typed. From a database's URL on, the rest of each line goes.
pub fn without_passwords(text: &str) -> String {
    let cut = |line: &str| {
        let lower = line.to_ascii_lowercase();
        let url = lower.find("://").filter(|&at| lower[at..].contains('@') && !line.contains(EXAMPLE));
        let start = url.map(|at| at + "://".len()).or_else(|| Some(lower.find("password=")? + "password=".len()));
        start.map_or_else(|| line.into(), |start| format!("{}…", &line[..start]))
    };
    text.lines().map(cut).collect::<Vec<String>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_may_be_pasted_as_it_is_or_encoded() {
        for (url, password) in [
            (" 'postgresql://ann:p@s/s?w#rd:@db:6000/games' ", "p@s/s?w#rd:"),
            ("POSTGRES://ann:p%40ss@db:6000/games?sslmode=verify-full", "p@ss"),
            ("postgres://db:6000/games?user=ann&password=p@ss", "p@ss"),
        ] {
            let settings = Settings::parse(url).unwrap();
            assert_eq!(settings.config.get_password(), Some(password.as_bytes()), "{url}");
            assert_eq!(settings.config.get_user(), Some("ann"));
            assert_eq!(settings.to_string(), r#"the PostgreSQL database "games" at db:6000"#);
        }
    }

    #[test]
    fn a_refusal_names_its_cause_and_not_the_password() {
        for (url, cause) in [
            ("mysql://ann:hunter2@db/games", "must look like"),
            ("host=db password=hunter2", "must look like"),
            ("postgres://ann:hunter2@db:port/games", "port"),
            ("postgres://ann:hunter2/games", "port"),
            ("postgres://ann:hunter2@/games", "no host"),
            ("postgres://ann:hunter2@db/games?sslmode=yes", "sslmode must be"),
            ("postgres://ann:hunter2@db/games?sslmode=verify-ca", "without sslmode=verify-full"),
            ("postgres://ann:hunter2@db/games?sslmode=require&sslrootcert=system", "without sslmode=verify-full"),
            ("postgres://ann:hunter2@db/games?colour=red", "colour"),
            ("postgres://ann:hunter2@db/games?sslrootcert=/missing.pem", "/missing.pem"),
        ] {
            let refusal = Settings::parse(url).err().expect(url);
            assert!(refusal.contains(cause) && !refusal.contains("hunter2"), "{url}: {refusal}");
            assert_eq!(without_passwords(&refusal), refusal);
        }
    }

    #[test]
    fn the_systems_roots_bring_the_full_check() {
        let mut config = Config::new();
        assert_eq!(set_tls(&mut config, None, Some("system")), Ok(Check::IssuerAndName));
        assert_eq!(config.get_ssl_mode(), SslMode::Require);
    }

    #[test]
    fn a_quoted_url_loses_its_password() {
        let text = "at line 1\n1 | database = postgres://ann:a b@db/games\nhost=db PASSWORD=x\nsee http://db/help";
        assert_eq!(
            without_passwords(text),
            "at line 1\n1 | database = postgres://…\nhost=db PASSWORD=…\nsee http://db/help"
        );
    }
}
