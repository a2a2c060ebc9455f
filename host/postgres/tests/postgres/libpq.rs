//! Each URL, with its variables and files, is given to `psql` and to Parlor. Both must connect, or neither.

use std::process::Command;

use parlor_postgres::Postgres;
use parlor_test_support::database::{PASSWORD, Server, client, psql};

type Variables<'a> = &'a [(&'a str, &'a str)];

/// `refusal` is what Parlor must say if neither connects.
#[track_caller]
fn agree(url: &str, variables: Variables, refusal: Option<&str>) {
    // Without a home folder psql would look in the developer's.
    let variables = [&[("HOME", "/nonexistent")], variables].concat();
    let mut psql = client("psql", url);
    let theirs = psql.env_clear().envs(variables.clone()).args(["-Xwc", "SELECT"]).output().expect("psql");
    assert_eq!(theirs.status.success(), refusal.is_none(), "{url}: {}", String::from_utf8_lossy(&theirs.stderr));
    let variable = |name: &str| variables.iter().rfind(|(key, _)| *key == name).map(|&(_, value)| value.into());
    match (Postgres::open_in(url, &variable).map_err(|error| error.to_string()), refusal) {
        (Ok(_), None) => {}
        (Err(said), Some(cause)) if said.contains(cause) && !said.contains(PASSWORD) => {}
        (ours, _) => panic!("{url} with {variables:?}: {:?}", ours.err()),
    }
}

fn restart_with(server: &Server, settings: &[(&str, &str)], rules: &str) {
    let url = server.database();
    settings.iter().for_each(|(name, value)| _ = psql(&url, &format!("ALTER SYSTEM SET {name} = '{value}'")));
    server.save("data/pg_hba.conf", format!("host postgres all 127.0.0.1/32 trust\n{rules}\n").as_bytes());
    server.stop();
    server.resume();
}

fn folder(server: &Server) -> String {
    server.path("").display().to_string().trim_end_matches('/').into()
}

#[test]
fn urls_variables_and_the_password_file_lead_to_the_same_server() {
    let server = Server::start();
    let url = server.database();
    let folder = folder(&server);
    let port = server.port.to_string();
    let rules = "local all all scram-sha-256\nhost all all 127.0.0.1/32 scram-sha-256";
    restart_with(&server, &[("unix_socket_directories", &folder)], rules);
    let login = format!("postgresql://parlor:{PASSWORD}@");
    for url in [
        format!("{login}127.0.0.1/test0?port={port}"),
        format!("{login}/test0?hostaddr=127.0.0.1&port={port}"),
        format!("{login}unknown.invalid:{port}/test0?hostaddr=127.0.0.1"),
        format!("{login}/test0?host={folder}&port={port}&sslmode=require"),
        format!("{login}{}:{port}/test0", folder.replace('/', "%2F")),
        format!("{login}{}%2Fdata,127.0.0.1:{port}/test0?target_session_attrs=primary", folder.replace('/', "%2F")),
        format!("postgres://?dbname=test0&host=localhost&port={port}&user=parlor&password={PASSWORD}"),
        format!("{url}?gssencmode=disable&client_encoding=UTF8&keepalives_count=3&connect_timeout=0&sslsni=0"),
    ] {
        agree(&url, &[], None);
    }
    let place = [("PGHOST", &*folder), ("PGPORT", &port), ("PGUSER", "parlor")];
    agree("postgresql:///test0", &[&place[..], &[("PGPASSWORD", PASSWORD)]].concat(), None);
    agree("postgresql://", &[&place[..], &[("PGPASSWORD", PASSWORD), ("PGDATABASE", "test0")]].concat(), None);
    agree("postgresql:///test0", &place, Some("password missing"));
    server.save(".pgpass", format!("*:1:*:*:wrong\n{folder}:{port}:test0:parlor:{PASSWORD}\n").as_bytes());
    agree("postgresql:///test0", &[&place[..], &[("HOME", &folder)]].concat(), None);

    for variable in [("PGSSLMODE", "require"), ("PGREQUIRESSL", "1")] {
        agree(&url, &[variable], Some("server does not support TLS"));
        agree(&format!("{url}?sslmode=prefer"), &[variable], None);
    }
    agree(&format!("{url}?ssl=true"), &[], Some("server does not support TLS"));
    agree(&url, &[("PGCHANNELBINDING", "require")], Some("channel binding"));
    agree(&url, &[("PGOPTIONS", "-c colour=red")], Some("colour"));
    agree(&url, &[("PGSERVICE", "games")], Some("PGSERVICE"));
}

/// Makes `name.crt` and `name.key` as PostgreSQL's manual does. Without an issuer it is a root, and with one of version 1.
fn certificate(server: &Server, name: &str, common_name: &str, issuer: Option<&str>, days: &str) {
    ["crt", "key"].iter().for_each(|kind| _ = server.save(&format!("{name}.{kind}"), b""));
    let request = format!("req -new -nodes -subj /CN={common_name} -keyout {name}.key");
    let steps = match issuer {
        None => vec![format!("{request} -x509 -days {days} -out {name}.crt")],
        Some(issuer) => vec![
            format!("{request} -out {name}.csr"),
            format!("x509 -req -in {name}.csr -days {days} -CA {issuer}.crt -CAkey {issuer}.key -out {name}.crt"),
        ],
    };
    for step in steps {
        let made =
            Command::new("openssl").args(step.split(' ')).current_dir(server.path("")).output().expect("openssl");
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    }
}

#[test]
fn a_key_that_only_psql_can_use_is_refused_and_not_answered_in_the_clear() {
    let server = Server::start();
    let url = server.database();
    certificate(&server, "server", "localhost", None, "2");
    let request = "req -x509 -nodes -subj /CN=localhost -keyout server.key -out server.crt \
                   -newkey ec -pkeyopt ec_paramgen_curve:secp521r1";
    let made = Command::new("openssl").args(request.split(' ')).current_dir(server.path("")).output().unwrap();
    assert!(made.status.success(), "{made:?}");
    let settings = [("ssl", "on"), ("ssl_cert_file", "../server.crt"), ("ssl_key_file", "../server.key")];
    restart_with(&server, &settings, "host all all 127.0.0.1/32 scram-sha-256");
    let refusal = Postgres::open_in(&url, &|_| None).err().expect("a refusal").to_string();
    assert!(refusal.contains("P-384") && refusal.contains("sslmode=disable"), "{refusal}");
    agree(&format!("{url}?sslmode=disable"), &[], None);
}

#[test]
fn the_certificates_of_the_manuals_recipes_are_judged_alike() {
    let server = Server::start();
    let [by_address, only_clear, by_certificate] = [(); 3].map(|()| server.database());
    let url = by_address.replace("127.0.0.1", "localhost");
    let folder = folder(&server);
    for (name, common_name, issuer) in [
        ("root", "root", None),
        ("impostor", "root", None),
        ("alone", "localhost", None),
        ("server", "localhost", Some("root")),
        ("client", "parlor", Some("root")),
    ] {
        certificate(&server, name, common_name, issuer, "2");
    }
    certificate(&server, "expired", "localhost", Some("root"), "-1");
    let serve = |name: &str| {
        let [own, key, root] =
            [&format!("{name}.crt"), &format!("{name}.key"), "root.crt"].map(|it| format!("../{it}"));
        let settings = [("ssl", "on"), ("ssl_cert_file", &own), ("ssl_key_file", &key), ("ssl_ca_file", &root)];
        let rules = "hostnossl test1 all 127.0.0.1/32 scram-sha-256\nhostssl test1 all 127.0.0.1/32 reject
                     hostssl test2 all 127.0.0.1/32 cert\nhostssl all all 127.0.0.1/32 scram-sha-256";
        restart_with(&server, &settings, rules);
    };
    let trusting = |url: &str, mode: &str, root: &str| format!("{url}?sslmode={mode}&sslrootcert={folder}/{root}.crt");

    serve("server");
    for query in ["", "?sslmode=allow", "?sslmode=require&channel_binding=require", "?ssl_max_protocol_version=TLSv1.2"]
    {
        agree(&format!("{url}{query}"), &[], None);
    }
    agree(&format!("{url}?sslmode=require"), &[("PGHOSTADDR", "127.0.0.1")], None);
    agree(&only_clear, &[], None);
    agree(&only_clear, &[("PGSSLMODE", "require")], Some("pg_hba.conf"));
    agree(&trusting(&url, "verify-full", "root"), &[], None);
    agree(&trusting(&by_address, "verify-ca", "root"), &[], None);
    agree(&trusting(&by_address, "verify-full", "root"), &[], Some("NotValidForName"));
    agree(&trusting(&url, "require", "impostor"), &[], Some("invalid peer certificate"));

    // In the home folder, a root is checked against without being named.
    std::fs::create_dir(server.path(".postgresql")).unwrap();
    std::fs::copy(server.path("impostor.crt"), server.path(".postgresql/root.crt")).unwrap();
    agree(&url, &[("HOME", &folder), ("PGSSLMODE", "require")], Some("invalid peer certificate"));

    let with_key = |key: &str| format!("{by_certificate}?sslcert={folder}/client.crt&sslkey={folder}/{key}.key");
    agree(&with_key("client"), &[], None);
    agree(&with_key("server"), &[], Some("not the key of sslcert"));
    agree(&by_certificate, &[], Some("requires a valid client certificate"));

    serve("alone");
    agree(&trusting(&url, "verify-full", "alone"), &[], None);
    agree(&trusting(&url, "verify-full", "root"), &[], Some("invalid peer certificate"));
    serve("expired");
    agree(&url, &[], None);
    agree(&trusting(&url, "verify-ca", "root"), &[], Some("invalid peer certificate"));
}
