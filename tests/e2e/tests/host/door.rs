//! A host with a password, its invitation links and its welcome message.

use parlor_protocol::Password;
use parlor_test_modules::RELAY;
use parlor_test_support::database::{SHARED, psql};
use parlor_test_support::{Client, HostProcess, Ran, Served, eventually, request, wait_until};
use serde_json::{Value, json};

use crate::several_hosts::two_hosts;
use crate::{pair, process, save};

const SECRET: &str = "öpen 4711";

/// The answer to a hello with these fields.
fn knock(mut client: Client, mut fields: Value) -> Value {
    (fields["type"], fields["protocol"]) = (json!("hello"), json!(1));
    client.send(fields);
    client.read().expect("an answer")
}

fn try_password(host: &HostProcess, nick: &str, password: &str) -> Value {
    knock(Client::connect(host.address), json!({"nick": nick, "password": password}))
}

fn reload(host: &HostProcess, config: &str) {
    let reloads = || host.log().matches("reload").count();
    let before = reloads();
    host.configure(config);
    host.signal("HUP");
    wait_until("it has reloaded", || reloads() > before);
}

#[test]
fn a_stranger_gets_nothing_and_a_member_needs_no_password() {
    let host = process("");
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    let [mut ann, mut bo] = pair(host.address, "relay", json!({}), false);
    ann.act(json!({"type": "end"}));
    let (id, hash) = (bo.expect("match_over")["match"].take(), bo.room["hash"].as_str().unwrap().to_owned());
    let nick = ann.welcome["nick"].as_str().unwrap().to_owned();
    let get = |path: &str, token| request(host.address, &format!("GET {path}"), token, b"");
    let page = format!("/room/{}", ann.code());
    assert!(get(&page, None).text().contains(&nick));
    reload(&host, &format!("password = '{SECRET}'\nwelcome = 'Club night is on <b>Friday'\nlog = 'debug'"));

    let mut stranger = Client::connect(host.address);
    for fields in [json!({"nick": nick}), json!({"nick": "Eve", "token": "a.b"}), json!({"password": "öpen"})] {
        assert_eq!(knock(Client::connect(host.address), fields)["code"], "password_needed");
    }
    for kind in ["watch_lobby", "history", "my_matches", "link_device", "devices"] {
        stranger.send(json!({"type": kind}));
        stranger.expect_error("hello_first");
    }
    assert_eq!(get(&page, None).text(), get("/room/ZZZZZZ", None).text());
    let replay = format!("/replays/{}.json", id.as_str().unwrap());
    let cover = parlor_model::BrowserFile::Cover.name(hash.parse().unwrap());
    let files = [format!("/modules/{hash}.wasm"), format!("/modules/{cover}"), format!("{replay}?viewer=0"), replay];
    for path in &files {
        assert_eq!([None, Some("a.b")].map(|token| get(path, token).status), [401; 2], "{path}");
        let answer = get(path, Some(ann.token()));
        assert_eq!(answer.status, 200, "{path}");
        assert!(answer.headers["cache-control"].to_str().unwrap().starts_with("private"), "{path}");
    }
    let screen = parlor_model::BrowserFile::Screen.name(hash.parse().unwrap());
    assert_eq!(get(&format!("/modules/{screen}"), None).status, 401);
    assert_eq!(request(host.address, &format!("OPTIONS {}", files[0]), None, b"").status, 204);

    let cy = try_password(&host, "Cy", &format!("{SECRET} "));
    assert_eq!(cy["message"], "Club night is on <b>Friday");
    bo.send(json!({"type": "link_device"}));
    let code = bo.expect("device_code")["code"].take();
    assert_eq!(knock(Client::connect(host.address), json!({"device_code": code}))["nick"], bo.welcome["nick"]);

    let watch = || host.command(&["watch", ann.code(), "--server", &host.address.to_string()]);
    assert!(Ran::of(&mut watch()).failure().contains("PARLOR_PASSWORD"));
    assert!(Ran::of(watch().env("PARLOR_PASSWORD", SECRET)).stderr.contains("The match is over"));

    for mistake in [format!("password = {SECRET}"), "password = ''".into()] {
        reload(&host, &mistake);
    }
    assert_eq!(try_password(&host, "Di", "")["code"], "password_needed");
    reload(&host, "password = 'another'");
    assert_eq!(try_password(&host, "Di", SECRET)["code"], "password_needed");
    assert_eq!(knock(Client::connect(host.address), json!({"token": cy["token"]}))["nick"], "Cy");
    host.admin(&["ban", "Cy"]).success();
    assert_eq!(get(&files[0], cy["token"].as_str()).status, 403);
    assert!(!host.log().contains("4711\"") && !host.log().contains("öpen"), "{}", host.log());
}

#[test]
fn someone_who_guesses_is_slowed_and_shuts_nobody_out() {
    let host = Served::start_with(&[], |config| {
        config.password = Some(Password(SECRET.into()));
        config.trusted_proxies = vec!["127.0.0.1".to_owned().try_into().unwrap()];
    });
    let from_school = |fields| knock(Client::connect_as(host.address, Some("192.0.2.1")), fields);
    let member = from_school(json!({"nick": "Ann", "password": SECRET}));
    let answers = std::iter::repeat_with(|| from_school(json!({"nick": "Eve", "password": "guess"}))["code"].take());
    let tries = answers.take(100).position(|code| code == "rate_limited").expect("a limit");
    assert!(tries >= 20, "{tries}");
    let key = host.admin("POST /admin/invitations", br#"{"label": "Class"}"#).json()["key"].take();
    for fields in [
        json!({"token": member["token"]}),
        json!({"nick": "Bo", "password": key}),
        json!({"nick": "Cy", "password": SECRET}),
    ] {
        assert_eq!(from_school(fields)["type"], "welcome");
    }
}

#[test]
fn a_member_who_has_never_played_is_remembered_for_a_year() {
    let host = Served::start_with(&[], |config| {
        (config.password, config.prune_every_seconds) = (Some(Password(SECRET.into())), 1);
    });
    let database = rusqlite::Connection::open(host.config.data.join("parlor.db")).unwrap();
    let away = "INSERT INTO players (nick, token_hash, held_until, kept_for) VALUES
                ('300 days', x'01', unixepoch() - 300 * 86400, 0), ('400 days', x'02', unixepoch() - 400 * 86400, 0)";
    database.execute(away, []).unwrap();
    let nicks = || database.query_one("SELECT group_concat(nick) FROM players", [], |row| row.get::<_, String>(0));
    assert_eq!(eventually("one is forgotten", || Some(nicks().unwrap()).filter(|it| !it.contains("400"))), "300 days");
}

#[test]
fn an_invitation_link_is_good_on_every_host_until_it_is_used_up_withdrawn_or_expired() {
    let database = SHARED.database();
    let [one, other] = two_hosts(&database);
    [&one, &other].into_iter().for_each(|host| reload(host, "password = 'sesame'"));
    let create = |flags: &[&str]| {
        let link = one.admin(&[&["invitation", "create"], flags].concat()).success();
        let (page, key) = link.trim().split_once("#invite=").expect("a link");
        (page.to_owned(), key.to_owned())
    };
    let (page, twice) = create(&["The twins", "--uses", "2", "--room", "abc234", "--address", "https://club.test"]);
    assert_eq!(page, "https://club.test/room/ABC234");
    let online = Client::connect(other.address).greet(json!({"nick": "Ann", "password": twice}));
    let ann = &online.welcome;
    // Neither a refused nick nor a member uses it up.
    assert_eq!(try_password(&one, "Ann", &twice)["code"], "nick_taken");
    assert_eq!(knock(Client::connect(one.address), json!({"token": ann["token"], "password": twice}))["nick"], "Ann");
    // Nor does one that another takes between the two steps of a hello.
    let rival =
        "CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.nick_key := NULL; RETURN NEW; END';
                 CREATE TRIGGER lose BEFORE INSERT ON players FOR EACH ROW EXECUTE FUNCTION lose()";
    psql(&database, rival);
    assert_eq!(try_password(&one, "Slow", &twice)["code"], "nick_taken");
    psql(&database, "DROP FUNCTION lose CASCADE");
    let answers = std::thread::scope(|scope| {
        let (tries, key) = ([(&one, "Bo"), (&other, "Cy"), (&one, "Di"), (&other, "Ed")], &twice);
        tries.map(|(host, nick)| scope.spawn(move || try_password(host, nick, key))).map(|it| it.join().unwrap())
    });
    assert_eq!(answers.iter().filter(|it| it["text"] == "that invitation has been used up").count(), 3);
    let module = format!("GET /modules/{}.wasm", parlor_model::ModuleHash::of(RELAY));
    assert_eq!(request(one.address, &module, ann["token"].as_str(), b"").status, 200);

    let (withdrawn, brief) = (create(&["Forum"]).1, create(&["Brief", "--for", "1s"]).1);
    other.admin(&["invitation", "withdraw", "2"]).success();
    let revision = || psql(&database, "SELECT revision FROM parlor.documents WHERE name = 'invitation-links'");
    let before = revision();
    assert_eq!(try_password(&one, "Flo", &withdrawn)["text"], "that invitation has been withdrawn");
    assert_eq!(revision(), before, "a stranger who is refused causes no write");
    let list = || other.admin(&["invitation", "list"]).success();
    let list = eventually("it has expired", || Some(list()).filter(|list| list.contains("expired")));
    assert!(list.contains("The twins  used up    2 of 2") && list.contains("withdrawn"), "{list}");
    let refusal = try_password(&other, "Flo", &brief);
    assert_eq!(json!([refusal["code"], refusal["text"]]), json!(["password_needed", "that invitation has expired"]));

    let stored = psql(&database, "SELECT json FROM parlor.documents");
    assert!(stored.contains("Forum") && [twice, withdrawn, brief].iter().all(|key| !stored.contains(key)));
    assert_eq!(psql(&database, "SELECT count(*) FROM parlor.audit WHERE action IN ('invite', 'withdraw')"), "4");
    for (flags, cause) in [(["x", "--uses", "0"], "at least one use"), (["x", "--for", "ever"], "has to expire")] {
        assert!(one.admin(&[&["invitation", "create"], &flags[..]].concat()).failure().contains(cause));
    }
    assert!(one.admin(&["invitation", "withdraw", "9"]).failure().contains("no invitation 9"));
}
