//! What the connection parameters mean. Each works as it does for libpq, or is refused by name.

use std::fmt;
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;

use parking_lot::Mutex;
use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, Host, SslNegotiation, TargetSessionAttrs};

use crate::parameters::Parameters;
use crate::password_file;
use crate::tls::Tls;

/// The default for connecting, and for TCP to give up a dead link. libpq's is to wait for ever, or for hours.
const NETWORK_TIMEOUT: Duration = Duration::from_secs(5);
const DEFAULT_PORT: u16 = 5432;

/// It prints without the password.
pub(crate) struct Settings {
    /// There is at least one.
    pub(crate) servers: Vec<Server>,
    pub(crate) tls: Tls,
    pub(crate) connect_timeout: Duration,
    /// The index of the server that last took a connection, and its address.
    pub(crate) last_reached: Mutex<(usize, Option<IpAddr>)>,
}

pub(crate) struct Server {
    /// It has one host and one port.
    pub(crate) config: Config,
    /// Given, and not to be looked up.
    pub(crate) address: Option<IpAddr>,
}

impl Settings {
    /// No error quotes the URL.
    pub(crate) fn parse(url: &str, variables: &dyn Fn(&str) -> Option<String>) -> Result<Self, String> {
        let parameters = Parameters::gather(url, variables)?;
        parameters.refuse("service", "give the service's parameters in the URL")?;
        parameters.refuse("requirepeer", "keep the socket in a folder that only the server can write to")?;
        parameters.refuse("require_auth", "channel_binding=require insists on SCRAM over TLS")?;
        parameters.choice("gssencmode", &["disable", "prefer"].map(|mode| (mode, ())))?;
        parameters.choice("replication", &["false", "off", "no", "0"].map(|no| (no, ())))?;
        parameters.choice("target_session_attrs", &["any", "read-write", "primary"].map(|kind| (kind, ())))?;
        let tls = Tls::new(&parameters)?;
        let servers = servers(&parameters, &shared_config(&parameters)?, &tls)?;
        let seconds = parameters.positive("connect_timeout")?;
        let connect_timeout = seconds.map_or(NETWORK_TIMEOUT, |seconds| Duration::from_secs(seconds.max(2).into()));
        Ok(Self { servers, tls, connect_timeout, last_reached: Mutex::default() })
    }
}

/// What is the same for every server.
fn shared_config(parameters: &Parameters) -> Result<Config, String> {
    let mut config = Config::new();
    let own_name =
        || whoami::username().map_err(|error| format!("it names no user, and this one has no name: {error}"));
    let user = parameters.text("user")?.map_or_else(own_name, |user| Ok(user.into()))?;
    config.dbname(parameters.text("dbname")?.unwrap_or(&user)).user(user);
    if let Some(options) = parameters.text("options")? {
        config.options(options);
    }
    let name = parameters.text("application_name")?.or(parameters.text("fallback_application_name")?);
    config.application_name(name.unwrap_or("parlor-host"));

    use ChannelBinding::{Disable, Prefer, Require};
    let binding =
        parameters.choice("channel_binding", &[("disable", Disable), ("prefer", Prefer), ("require", Require)])?;
    config.channel_binding(binding.unwrap_or(Prefer));
    let negotiations = [("postgres", SslNegotiation::Postgres), ("direct", SslNegotiation::Direct)];
    config.ssl_negotiation(parameters.choice("sslnegotiation", &negotiations)?.unwrap_or(SslNegotiation::Postgres));

    let time = |keyword, unit: Duration| Ok::<_, String>(parameters.positive(keyword)?.map(|count| unit * count));
    let second = Duration::from_secs(1);
    config.tcp_user_timeout(time("tcp_user_timeout", second / 1000)?.unwrap_or(NETWORK_TIMEOUT));
    config.keepalives(parameters.bytes("keepalives").is_none() || parameters.positive("keepalives")?.is_some());
    config.keepalives_idle(time("keepalives_idle", second)?.unwrap_or(NETWORK_TIMEOUT));
    config.keepalives_interval(time("keepalives_interval", second)?.unwrap_or(second));
    if let Some(count) = parameters.positive("keepalives_count")? {
        config.keepalives_retries(count);
    }
    // Of several servers only the primary will do, so their order does not matter either.
    config.target_session_attrs(TargetSessionAttrs::ReadWrite);
    Ok(config)
}

fn servers(parameters: &Parameters, shared: &Config, tls: &Tls) -> Result<Vec<Server>, String> {
    let hosts: Vec<Option<String>> = parameters.list("host", "a name")?;
    let addresses: Vec<Option<IpAddr>> = parameters.list("hostaddr", "an IP address")?;
    let ports: Vec<Option<u16>> = parameters.list("port", "a number up to 65535")?;
    let count = hosts.len().max(addresses.len()).max(1);
    if ![hosts.len(), addresses.len()].iter().all(|length| [0, count].contains(length))
        || ![0, 1, count].contains(&ports.len())
    {
        return Err("host, hostaddr and port must list the same number of servers".into());
    }
    let given_password = parameters.bytes("password");
    let passwords = if given_password.is_some() { String::new() } else { password_file::read(parameters)? };
    let server = |index: usize| {
        let address = addresses.get(index).copied().flatten();
        let port = ports.get(index).or(ports.first()).copied().flatten().unwrap_or(DEFAULT_PORT);
        let host = match (hosts.get(index).cloned().flatten(), address) {
            (Some(host), _) if host.starts_with('@') => return Err("Parlor cannot use an abstract socket as the host"),
            (Some(host), Some(address)) if host.starts_with('/') => address.to_string(),
            (Some(host), _) => host,
            (None, Some(_)) if tls.checks_name() => return Err("sslmode=verify-full needs a host beside hostaddr"),
            (None, Some(address)) => address.to_string(),
            (None, None) => default_host().into(),
        };
        let listed_as = if host == default_host() { "localhost" } else { &host };
        let dbname = shared.get_dbname().unwrap_or_default();
        let user = shared.get_user().unwrap_or_default();
        let listed_password = password_file::find(&passwords, [listed_as, &port.to_string(), dbname, user]);
        let mut config = shared.clone();
        config.host(host).port(port);
        if let Some(password) = given_password.or(listed_password.as_ref().map(String::as_bytes)) {
            config.password(password);
        }
        Ok(Server { config, address })
    };
    Ok((0..count).map(server).collect::<Result<_, _>>()?)
}

/// libpq's is compiled in. Linux distributions choose the first folder, and PostgreSQL's own builds the second.
fn default_host() -> &'static str {
    let folders = ["/var/run/postgresql", "/tmp"];
    folders.into_iter().find(|folder| cfg!(unix) && Path::new(folder).is_dir()).unwrap_or("localhost")
}

impl fmt::Display for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |Server { config, .. }: &Server| match &config.get_hosts()[0] {
            Host::Tcp(name) => format!("{name}:{}", config.get_ports()[0]),
            #[cfg(unix)]
            Host::Unix(path) => format!("{}:{}", path.display(), config.get_ports()[0]),
        };
        let places: Vec<_> = self.servers.iter().map(place).collect();
        let name = self.servers[0].config.get_dbname().unwrap_or_default();
        write!(formatter, "the PostgreSQL database {name:?} at {}", places.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use tokio_postgres::config::SslMode;

    use super::*;
    use crate::without_passwords;

    fn parse(url: &str, variables: &[(&str, &str)]) -> Result<Settings, String> {
        Settings::parse(url, &|name| variables.iter().find(|(key, _)| *key == name).map(|&(_, value)| value.into()))
    }

    #[test]
    fn a_password_may_be_pasted_as_it_is_or_encoded() {
        for (url, password) in [
            (" 'postgresql://ann:p@s/s?w#rd:@db:6000/games' ", "p@s/s?w#rd:"),
            ("POSTGRES://ann:p%40ss@db:6000/games?sslmode=verify-full", "p@ss"),
            ("postgres://db:6000/games?user=ann&password=p@ss", "p@ss"),
            ("postgres://ann:p@ss@db:6000/games?application_name=a@b", "p@ss"),
        ] {
            let settings = parse(url, &[]).unwrap();
            assert_eq!(settings.servers[0].config.get_password(), Some(password.as_bytes()), "{url}");
            assert_eq!(settings.servers[0].config.get_user(), Some("ann"));
            assert_eq!(settings.to_string(), r#"the PostgreSQL database "games" at db:6000"#);
        }
    }

    #[test]
    fn a_parameter_overrides_the_rest_of_the_url_and_that_the_environment() {
        let variables = [("PGHOST", "env"), ("PGPORT", "7"), ("PGDATABASE", "games")];
        for (url, places) in [
            ("postgres://", "env:7"),
            ("postgres://db", "db:7"),
            ("postgres://:8", "env:8"),
            ("postgres://db:8/other?port=9&host=two&dbname=games", "two:9"),
            ("postgres://[::1]:8,db,[::2]/games", "::1:8, db:5432, ::2:5432"),
            ("postgres://%2Frun%2Fdb/games?port=", "/run/db:5432"),
            ("postgres:///games?host=", &format!("{}:7", default_host())),
        ] {
            let expected = format!(r#"the PostgreSQL database "games" at {places}"#);
            assert_eq!(parse(url, &variables).unwrap().to_string(), expected, "{url}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause_and_not_the_password() {
        for (url, cause) in [
            ("mysql://ann:hunter2@db/games", "must look like"),
            ("host=db password=hunter2", "must look like"),
            ("postgres://ann:hunter2@db:port/games", "port"),
            ("postgres://ann:hunter2/games", "port"),
            ("postgres://ann:hunter2@[::1/games", "IPv6"),
            ("postgres://ann:hunter2@a,b/games?port=1,2,3", "same number"),
            ("postgres://ann:hunter2@/games?hostaddr=db", "hostaddr must be"),
            ("postgres://ann:hunter2@/games?hostaddr=::1&sslmode=verify-full", "needs a host"),
            ("postgres://ann:hunter2@db/games?sslmode=yes", "sslmode must be"),
            ("postgres://ann:hunter2@db/games?sslmode=verify-ca", "without sslmode=verify-full"),
            ("postgres://ann:hunter2@db/games?sslmode=require&sslrootcert=system", "without sslmode=verify-full"),
            ("postgres://ann:hunter2@db/games?colour=red", "colour"),
            ("postgres://ann:hunter2@db/games?sslrootcert=/missing.pem", "/missing.pem"),
            ("postgres://ann:hunter2@db/games?sslmode=verify-full&sslcrl=list.pem", "revoked"),
            ("postgres://ann:hunter2@db/games?gssencmode=require", "gssencmode"),
            ("postgres://ann:hunter2@db/games?target_session_attrs=standby", "target_session_attrs"),
        ] {
            let refusal = parse(url, &[]).err().expect(url);
            assert!(refusal.contains(cause) && !refusal.contains("hunter2"), "{url}: {refusal}");
            assert_eq!(without_passwords(&refusal), refusal);
        }
        for variable in ["PGSERVICE", "PGREQUIREPEER", "PGREQUIREAUTH", "PGSSLMODE", "PGCONNECT_TIMEOUT"] {
            assert!(parse("postgres://db", &[(variable, "x")]).err().expect(variable).contains(variable));
        }
    }

    #[test]
    fn the_systems_roots_bring_the_full_check() {
        let tls = parse("postgres://db?sslrootcert=system", &[]).unwrap().tls;
        assert!(tls.checks_certificate() && tls.checks_name());
        assert_eq!(tls.modes, (SslMode::Require, None));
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
