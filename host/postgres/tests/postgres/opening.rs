//! Connecting, and what is said when that fails.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Command;

use parlor_postgres::Postgres;
use parlor_store::Error;
use parlor_test_support::database::{PASSWORD, Pooler, SHARED, Server, psql};

use crate::behaviour::fixture::Fixture;
use crate::{Backend, together};

fn refusal(url: &str) -> String {
    let text = Postgres::open(url).err().expect("a refusal").to_string();
    assert!(!text.contains(PASSWORD) && !text.contains("hunter2"), "{text}");
    text
}

#[test]
fn hosts_that_start_together_make_the_tables_once() {
    let url = SHARED.database();
    assert_eq!(together(6, |_| Postgres::open(&url).map(drop).map_err(|error| error.to_string())), vec![Ok(()); 6]);
    assert_eq!(psql(&url, "SELECT version FROM schema_version"), "2");
}

#[test]
fn what_is_wrong_is_named_and_the_password_is_not() {
    let url = SHARED.database();
    assert!(refusal(&url.replace(PASSWORD, "hunter2")).contains("password authentication failed"));
    assert!(refusal(&format!("{url}x")).contains("does not exist"));
    assert!(refusal(&format!("{url}?sslmode=require")).contains("server does not support TLS"));
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    assert!(refusal(&format!("postgres://ann:hunter2@{closed}/games")).starts_with("cannot reach"));

    psql(&url, "CREATE SCHEMA parlor; CREATE TABLE parlor.chairs ()");
    assert!(refusal(&url).contains("another program's"));
    psql(&url, "DROP TABLE chairs");
    Postgres::open(&url).unwrap();
    psql(&url, "UPDATE schema_version SET version = 99");
    let text = refusal(&url);
    assert!(text.contains("version 99") && text.contains("upgrade Parlor"), "{text}");
}

#[test]
fn a_reset_during_the_tls_handshake_is_an_outage() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://ann:hunter2@{}/games", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        // It agrees to the request for TLS, and closes with most of the hello unread.
        client.read_exact(&mut [0; 8]).unwrap();
        client.write_all(b"S").unwrap();
        client.read_exact(&mut [0; 1]).unwrap();
    });
    let error = Postgres::open(&url).err().unwrap();
    assert!(matches!(&error, Error::Unreachable { cause, .. } if cause.contains("TLS")), "{error}");
}

#[test]
fn a_server_that_takes_no_writes_is_an_outage() {
    let url = format!("{}?options=-c%20default_transaction_read_only%3Don", SHARED.database());
    let error = Postgres::open(&url).err().unwrap();
    assert!(matches!(&error, Error::Unreachable { cause, .. } if cause.contains("allow writes")), "{error}");
}

#[test]
fn a_pooler_works_in_session_mode_and_is_refused_in_the_others() {
    let url = SHARED.database();
    for settings in ["transaction", "statement", "transaction\nserver_round_robin = 1\nmin_pool_size = 3"] {
        let pooler = Pooler::start(&SHARED, &format!("pool_mode = {settings}"));
        let text = refusal(&SHARED.through(&url, pooler.address));
        assert!(text.contains("pool_mode = session"), "{settings}: {text}");
    }
    let pooler = Pooler::start(&SHARED, "pool_mode = session");
    let store = Fixture::on(Backend { url: SHARED.through(&url, pooler.address) });
    let mut room = store.found(1);
    store.keep(room.append(3));
    assert_eq!(store.restart().take(&mut room).tail, room.entries(0..3));
}

/// Returns the paths of a certificate for `localhost` and of its key.
fn certificate(server: &Server, name: &str, issuer: Option<&[String; 2]>) -> [String; 2] {
    let [certificate, key] =
        ["crt", "key"].map(|kind| server.save(&format!("{name}.{kind}"), b"").display().to_string());
    let mut openssl = Command::new("openssl");
    openssl.args(["req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-days", "2"]);
    openssl.args(["-subj", &format!("/CN={name}"), "-addext", "subjectAltName=DNS:localhost"]);
    if let Some([certificate, key]) = issuer {
        openssl.args(["-CA", certificate, "-CAkey", key, "-addext", "basicConstraints=CA:FALSE"]);
    }
    let made = openssl.args(["-out", &certificate, "-keyout", &key]).output().expect("openssl");
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    [certificate, key]
}

#[test]
fn tls_is_used_and_the_certificate_is_checked_as_far_as_the_url_says() {
    let server = Server::start();
    let (root, stranger) = (certificate(&server, "root", None), certificate(&server, "stranger", None));
    let [own, key] = certificate(&server, "server", Some(&root));
    let url = server.database();
    for (name, value) in [("ssl", "on"), ("ssl_cert_file", &own), ("ssl_key_file", &key)] {
        psql(&url, &format!("ALTER SYSTEM SET {name} = '{value}'"));
    }
    server.save("data/pg_hba.conf", b"hostssl all all 127.0.0.1/32 scram-sha-256\n");
    server.stop();
    server.resume();

    let named = url.replace("127.0.0.1", "localhost");
    let root = &root[0];
    let stranger = &stranger[0];
    for url in [
        url.clone(),
        format!("{url}?sslmode=require"),
        format!("{url}?sslmode=verify-ca&sslrootcert={root}"),
        format!("{named}?sslmode=verify-full&sslrootcert={root}"),
        format!("{named}?sslmode=verify-full&sslrootcert={own}"),
    ] {
        Postgres::open(&url).unwrap_or_else(|error| panic!("{url}: {error}"));
    }
    for (url, cause) in [
        (format!("{url}?sslmode=disable"), "no encryption"),
        (format!("{url}?sslmode=verify-full&sslrootcert={root}"), "not valid for name"),
        (format!("{named}?sslmode=verify-full"), "UnknownIssuer"),
        (format!("{named}?sslmode=require&sslrootcert={stranger}"), "UnknownIssuer"),
    ] {
        let text = refusal(&url);
        assert!(text.starts_with("cannot use") && text.contains(cause), "{url}: {text}");
    }
}
