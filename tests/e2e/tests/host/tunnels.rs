//! Ports at which a tunnel ends. The tests' own sockets stand for the tunnel's, since both come from loopback.

use std::io::Read;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use parlor_server::Visitors;
use parlor_test_support::{Client, Served, eventually, request, request_with};
use serde_json::json;

const NAMED: &str = "cf-connecting-ip";

/// As the desktop client has it, but with one connection for each address.
fn embedded() -> Served {
    Served::start_with(&[], |config| (config.local_only, config.connections_per_address) = (true, 1))
}

fn is_one_too_many(port: SocketAddr, headers: &[(&'static str, &str)]) -> bool {
    Client::connect_with(port, headers).expect_close()["code"] == "too_many_connections"
}

#[test]
fn visitors_whom_a_tunnel_names_have_each_their_own_limits_and_bans() {
    let host = embedded();
    let tunnel = host.serve_also(Visitors::NamedBy(NAMED));
    let port = tunnel.address();
    let mut troll = Client::connect_with(port, &[(NAMED, "192.0.2.1")]).greet(json!({"nick": "Troll"}));
    let _friend = Client::connect_with(port, &[(NAMED, "192.0.2.2")]).greet(json!({"nick": "Friend"}));
    assert!(is_one_too_many(port, &[(NAMED, "192.0.2.1"), ("x-forwarded-for", "192.0.2.3")]));
    assert!(is_one_too_many(port, &[(NAMED, "192.0.2.3, 192.0.2.1")]));

    host.admin("POST /admin/bans", br#"{"who": "Troll", "with_address": true}"#).json();
    assert_eq!(troll.expect_close()["code"], "banned");
    let status = |from| request_with(port, "GET /healthz", &[(NAMED, from)], &[]).status;
    assert_eq!(["192.0.2.1", "192.0.2.2"].map(status), [403, 200]);
}

#[test]
fn nothing_that_comes_through_a_tunnel_is_this_machine_or_the_admin() {
    for visitors in [Visitors::NamedBy(NAMED), Visitors::Unnamed] {
        let host = embedded();
        let tunnel = host.serve_also(visitors);
        let port = tunnel.address();
        let _first = Client::hello(port, "First");
        assert!(is_one_too_many(port, &[("host", "localhost")]));
        assert!(is_one_too_many(port, &[(NAMED, "127.0.0.1"), ("x-forwarded-for", "192.0.2.3")]));
        let _owners = ["Owner", "Her bot"].map(|nick| host.hello(nick));

        let token = std::fs::read_to_string(host.config.data.join("admin-token")).unwrap();
        for route in ["GET /metrics", "GET /admin/bans"] {
            let status = |address| request(address, route, Some(token.trim()), &[]).status;
            assert_eq!([host.address, port].map(status), [200, 403], "{route}");
        }
    }
}

#[test]
fn a_tunnel_of_bare_bytes_has_one_stranger_s_sockets_and_its_headers_count_for_nothing() {
    let host = embedded();
    let tunnel = host.serve_also(Visitors::Direct);
    let port = tunnel.address();
    let _direct = ["A", "B"].map(|nick| Client::hello(port, nick));
    tunnel.set_visitors(Visitors::Unnamed);
    let _first = Client::connect_with(port, &[(NAMED, "192.0.2.1")]).greet(json!({"nick": "First"}));
    assert!(is_one_too_many(port, &[(NAMED, "192.0.2.2"), ("x-forwarded-for", "192.0.2.2")]));

    let mut sockets = [(); 5].map(|()| TcpStream::connect(port).unwrap());
    // Those within the limit stay open for longer than this.
    sockets[4].set_read_timeout(Some(Duration::from_secs(15))).unwrap();
    assert_eq!(sockets[4].read(&mut [0]).unwrap(), 0);
    drop(tunnel);
    eventually("the port is closed", || TcpStream::connect(port).err());
}
