//! Connection parameters as libpq gathers them: from the URL, and what that leaves out from the environment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use percent_encoding::percent_decode_str;

const EXAMPLE: &str = "postgres://USER:PASSWORD@HOST:5432/DATABASE";

/// libpq's keywords, each with its environment variable if it has one.
const KEYWORDS: &[(&str, &str)] = &[
    ("application_name", "PGAPPNAME"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("client_encoding", ""),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("dbname", "PGDATABASE"),
    ("fallback_application_name", ""),
    ("gssdelegation", ""),
    ("gssencmode", "PGGSSENCMODE"),
    ("gsslib", ""),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("keepalives", ""),
    ("keepalives_count", ""),
    ("keepalives_idle", ""),
    ("keepalives_interval", ""),
    ("krbsrvname", ""),
    ("load_balance_hosts", ""),
    ("options", "PGOPTIONS"),
    ("passfile", "PGPASSFILE"),
    ("password", "PGPASSWORD"),
    ("port", "PGPORT"),
    ("replication", ""),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("requiressl", "PGREQUIRESSL"),
    ("service", "PGSERVICE"),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("sslcert", "PGSSLCERT"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcompression", ""),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslkey", "PGSSLKEY"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslpassword", ""),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslsni", "PGSSLSNI"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("tcp_user_timeout", ""),
    ("user", "PGUSER"),
];

/// No error of its methods quotes a value, since a mistyped URL can have its password anywhere.
pub(crate) struct Parameters {
    values: BTreeMap<&'static str, Vec<u8>>,
    /// The variables that values came from, by keyword.
    sources: BTreeMap<&'static str, &'static str>,
    home: Option<PathBuf>,
}

impl Parameters {
    pub(crate) fn gather(url: &str, variables: &dyn Fn(&str) -> Option<String>) -> Result<Self, String> {
        let variable = |name| variables(name).filter(|value| !value.is_empty());
        let home = variable(if cfg!(windows) { "APPDATA" } else { "HOME" }).map(PathBuf::from);
        let mut parameters = Self { values: BTreeMap::new(), sources: BTreeMap::new(), home };
        parameters.read_url(url).map_err(|cause| format!("{cause}it must look like {EXAMPLE}"))?;
        for &(keyword, name) in KEYWORDS.iter().filter(|(_, name)| !name.is_empty()) {
            if let Some(value) = variable(name).filter(|_| !parameters.values.contains_key(keyword)) {
                parameters.values.insert(keyword, value.into());
                parameters.sources.insert(keyword, name);
            }
        }
        Ok(parameters)
    }

    fn read_url(&mut self, url: &str) -> Result<(), String> {
        let (scheme, rest) = url.trim().trim_matches(['"', '\'']).split_once("://").unwrap_or_default();
        if !["postgres", "postgresql"].iter().any(|known| scheme.eq_ignore_ascii_case(known)) {
            return Err(String::new());
        }
        let (credentials, rest) = split_credentials(rest);
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (servers, dbname) = place.split_once('/').unwrap_or((place, ""));
        let (hosts, ports): (Vec<_>, Vec<_>) = servers.split(',').map(split_port).collect::<Result<_, _>>()?;
        let host = hosts.join(",");
        let port = ports.join(",");
        let parts = [("user", user), ("password", password), ("host", &host), ("port", &port), ("dbname", dbname)];
        for (keyword, value) in parts.into_iter().filter(|(_, value)| !value.is_empty()) {
            self.set(keyword, value)?;
        }
        query.split('&').filter(|pair| !pair.is_empty()).try_for_each(|pair| {
            match pair.split_once('=').ok_or("one of its parameters has no `=`; ")? {
                ("ssl", "true") | ("requiressl", "1") => self.set("sslmode", "require"),
                (keyword, value) => self.set(keyword, value),
            }
        })
    }

    fn set(&mut self, keyword: &str, encoded: &str) -> Result<(), String> {
        let keyword = percent_decode_str(keyword).decode_utf8_lossy();
        let known = KEYWORDS.iter().find(|(known, _)| *known == keyword);
        let (keyword, _) = known.ok_or_else(|| format!("PostgreSQL has no connection parameter `{keyword}`; "))?;
        self.values.insert(keyword, percent_decode_str(encoded).collect());
        Ok(())
    }

    /// An empty value stands for the default, whatever the environment says.
    pub(crate) fn bytes(&self, keyword: &str) -> Option<&[u8]> {
        self.values.get(keyword).map(Vec::as_slice).filter(|value| !value.is_empty())
    }

    pub(crate) fn text(&self, keyword: &str) -> Result<Option<&str>, String> {
        self.bytes(keyword).map(str::from_utf8).transpose().map_err(|_| format!("{} is not UTF-8", self.name(keyword)))
    }

    /// A list with commas, in which an empty item stands for the default. `kind` says what an item must be.
    pub(crate) fn list<T: FromStr>(&self, keyword: &str, kind: &str) -> Result<Vec<Option<T>>, String> {
        let items = self.text(keyword)?.into_iter().flat_map(|list| list.split(',')).map(str::trim);
        let items = items.map(|item| (!item.is_empty()).then(|| item.parse()).transpose());
        items.collect::<Result<_, _>>().map_err(|_| format!("{} must be {kind}", self.name(keyword)))
    }

    /// None also for zero or less, which ask for the default.
    pub(crate) fn positive(&self, keyword: &str) -> Result<Option<u32>, String> {
        let number = self.text(keyword)?.map(|text| text.trim().parse::<i32>()).transpose();
        let number = number.map_err(|_| format!("{} must be a whole number", self.name(keyword)))?;
        Ok(number.filter(|&number| number > 0).map(i32::unsigned_abs))
    }

    pub(crate) fn choice<T: Copy>(&self, keyword: &str, choices: &[(&str, T)]) -> Result<Option<T>, String> {
        let Some(given) = self.text(keyword)? else { return Ok(None) };
        let chosen = choices.iter().find(|(name, _)| *name == given).map(|&(_, choice)| Some(choice));
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        chosen.ok_or_else(|| format!("{} must be one of {} for Parlor", self.name(keyword), names.join(", ")))
    }

    /// The file that is named, or else the one at libpq's default place in the home folder, if that is there.
    pub(crate) fn file(&self, keyword: &str, default: &str) -> Result<Option<PathBuf>, String> {
        let default = if cfg!(windows) { default.trim_start_matches('.') } else { default };
        let found = || self.home.as_ref().map(|home| home.join(default)).filter(|path| path.exists());
        Ok(self.text(keyword)?.map(PathBuf::from).or_else(found))
    }

    /// Refuses a parameter that Parlor cannot honour, and must not pass over in silence.
    pub(crate) fn refuse(&self, keyword: &str, advice: &str) -> Result<(), String> {
        let refusal = || format!("{} is set, which Parlor does not support; {advice}", self.name(keyword));
        self.bytes(keyword).map_or(Ok(()), |_| Err(refusal()))
    }

    /// The parameter's name as the admin has given it.
    fn name(&self, keyword: &str) -> String {
        self.sources.get(keyword).map_or_else(|| keyword.into(), |variable| format!("the variable {variable}"))
    }
}

/// Splits at the last `@` outside a parameter's value. A pasted password may hold any character, and if it were taken
/// apart wrongly a piece of it would be shown as the host.
fn split_credentials(rest: &str) -> (&str, &str) {
    let is_in_value = |before: &str| {
        let pairs = before.split(['?', '&']).skip(1).filter_map(|pair| pair.split_once('='));
        before.contains('?') && pairs.last().is_some_and(|(key, _)| KEYWORDS.iter().any(|(known, _)| *known == key))
    };
    let at = rest.rmatch_indices('@').map(|(at, _)| at).find(|&at| !is_in_value(&rest[..at]));
    at.map_or(("", rest), |at| (&rest[..at], &rest[at + 1..]))
}

fn split_port(server: &str) -> Result<(&str, &str), String> {
    let Some(bracketed) = server.strip_prefix('[') else { return Ok(server.split_once(':').unwrap_or((server, ""))) };
    let split = bracketed.split_once("]:").or_else(|| Some((bracketed.strip_suffix(']')?, "")));
    split.ok_or_else(|| "an IPv6 address in it does not end with `]`; ".into())
}

/// Whether a file of secrets is open to other users. As for libpq, root's may be readable by its group.
pub(crate) fn is_exposed(path: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        path.metadata().is_ok_and(|file| file.mode() & if file.uid() == 0 { 0o037 } else { 0o077 } != 0)
    }
    #[cfg(not(unix))]
    {
        _ = path;
        false
    }
}

/// Cleans a message that may quote what an admin typed. From a database's URL on, the rest of each line goes.
pub fn without_passwords(text: &str) -> String {
    let cut = |line: &str| {
        let lower = line.to_ascii_lowercase();
        let url = lower.find("://").filter(|&at| lower[at..].contains('@') && !line.contains(EXAMPLE));
        let start = url.map(|at| at + "://".len()).or_else(|| Some(lower.find("password=")? + "password=".len()));
        start.map_or_else(|| line.into(), |start| format!("{}…", &line[..start]))
    };
    text.lines().map(cut).collect::<Vec<String>>().join("\n")
}
