//! A host that speaks TLS by itself.

use std::fs;

use parlor_test_modules::RELAY;
use parlor_test_support::certificates::{Pebble, self_signed};
use parlor_test_support::{Client, HostProcess, Ran, wait_until};
use serde_json::json;

use crate::{process, save};

const OWN: &str = "tls_certificate = 'fullchain.pem'\ntls_key = 'privkey.pem'";

/// Whether an admin's command gets through to `https://localhost`, trusting only this file.
fn is_trusted(host: &HostProcess, roots: &std::path::Path) -> bool {
    let url = format!("https://localhost:{}", host.address.port());
    let mut list = host.command(&["room", "list", "--data", "data", "--server", &url]);
    Ran::of(list.env("SSL_CERT_FILE", roots).env_remove("SSL_CERT_DIR")).succeeded
}

#[test]
fn a_match_goes_on_over_tls_while_the_certificate_is_replaced() {
    let mut host = process("");
    self_signed(&host.path(""));
    let (chain, first) = (host.path("fullchain.pem"), host.path("first.pem"));
    fs::copy(&chain, &first).unwrap();
    // As an editor on Windows saves it.
    fs::write(&chain, format!("\u{feff}{}", fs::read_to_string(&chain).unwrap().replace('\n', "\r\n"))).unwrap();
    host.configure(OWN);
    host.restart();
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    let [mut ann, mut bob] =
        ["Ann", "Bob"].map(|nick| Client::over_tls(host.address, &first).greet(json!({"nick": nick})));
    bob.enter("join_room", &ann.create("relay", json!({})));
    ann.expect("match_started");

    fs::write(&chain, "half of a renewal").unwrap();
    host.configure(&format!("{OWN}\nname = 'Other'"));
    host.signal("HUP");
    wait_until("it has refused", || host.log().contains("cannot reload the config"));
    assert_eq!(Client::hello(host.address, "Cy").welcome["name"], "Parlor");
    assert!(host.admin(&["invitation", "create", "Dee"]).success().starts_with("https://127.0.0.1:"));
    wait_until("it has said why", || host.log().contains("fullchain.pem holds no certificate"));
    assert!(is_trusted(&host, &first));

    self_signed(&host.path(""));
    wait_until("it has noticed by itself", || host.log().contains("serving the new certificate"));
    assert!(is_trusted(&host, &chain) && !is_trusted(&host, &first));
    ann.act(json!({"type": "wave"}));
    ann.settle();
    assert!(bob.until(|message| message["n"].is_u64())["message"].is_object());
}

#[test]
fn a_start_names_what_is_wrong_with_the_certificate() {
    let mut host = process("");
    host.kill();
    fs::create_dir(host.path("other")).unwrap();
    [host.path(""), host.path("other")].iter().for_each(|folder| self_signed(folder));
    for (config, cause) in [
        ("tls_key = 'privkey.pem'", "go together"),
        (&format!("{OWN}\nacme_domain = 'club.test'"), "give either"),
        (&OWN.replace("privkey", "missing"), "cannot read"),
        (&OWN.replace("privkey", "fullchain"), "no unencrypted private key"),
        (&OWN.replace("privkey", "other/privkey"), "is not the key of"),
    ] {
        host.configure(config);
        let arguments = ["serve", "--listen", "127.0.0.1:0", "--data", "data", "--config", "parlor.toml"];
        let said = Ran::of(&mut host.command(&arguments)).failure();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_certificate_is_got_kept_and_renewed() {
    let mut host = process("");
    let certify = |host: &mut HostProcess, seconds| {
        let pebble = Pebble::start(host.address.port(), seconds);
        host.variables = vec![("SSL_CERT_FILE", pebble.roots())];
        host.configure(&format!("acme_domain = 'localhost'\nacme_directory = '{}'", pebble.directory));
        host.restart();
        pebble
    };
    let issued = |host: &HostProcess| host.log().matches("serving a new certificate").count();
    let short_lived = certify(&mut host, 3);
    wait_until("it has renewed", || issued(&host) >= 2);
    drop(short_lived);

    let pebble = certify(&mut host, 86_400);
    wait_until("it is served", || is_trusted(&host, &pebble.roots()));
    let roots = host.path("roots.pem");
    fs::copy(pebble.roots(), &roots).unwrap();
    drop(pebble);
    host.variables = vec![("SSL_CERT_FILE", roots.clone())];
    host.restart();
    wait_until("it is served without the authority", || is_trusted(&host, &roots));
}
