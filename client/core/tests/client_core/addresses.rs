use parlor_client_core::{Address, Invitation, QrCode, Settings};

#[test]
fn addresses_are_read_as_people_paste_them() {
    for (pasted, url) in [
        ("example.org", "ws://example.org:7420/ws"),
        ("  Example.ORG:99/ \r\n", "ws://example.org:99/ws"),
        ("example.org:80", "ws://example.org/ws"),
        ("192.168.1.20：7000", "ws://192.168.1.20:7000/ws"),
        ("::1", "ws://[::1]:7420/ws"),
        ("[2001:db8::7]", "ws://[2001:db8::7]:7420/ws"),
        ("[2001:db8::7]:9", "ws://[2001:db8::7]:9/ws"),
        ("ws://example.org:9/ws", "ws://example.org:9/ws"),
        ("http://example.org", "ws://example.org/ws"),
        ("WSS://example.org/ws/", "wss://example.org/ws"),
        ("<https://example.org:8443/parlor/>.", "wss://example.org:8443/parlor/ws"),
        ("“bücher.example”", "ws://xn--bcher-kva.example:7420/ws"),
    ] {
        let address: Address = pasted.parse().unwrap();
        assert_eq!(address.socket_url(), url, "{pasted}");
        assert_eq!(address.to_string().parse(), Ok(address), "{pasted}");
    }
}

#[test]
fn an_invitation_holds_the_address_and_the_room() {
    for (pasted, printed) in [
        ("example.org/room/abc234", "http://example.org:7420/room/ABC234"),
        ("example.org:80/room/ABC234", "http://example.org/room/ABC234"),
        ("ws://example.org:9/ws#ABC234", "http://example.org:9/room/ABC234"),
        ("https://example.org/room/ABC234?utm_source=chat", "https://example.org/room/ABC234"),
        ("https://example.org/parlor/room/ABC-234/", "https://example.org/parlor/room/ABC234"),
        ("[::1]:9#abc234", "http://[::1]:9/room/ABC234"),
        ("example.org:9 abc 234", "http://example.org:9/room/ABC234"),
        ("https://example.org/parlor", "https://example.org/parlor/"),
    ] {
        let invitation: Invitation = pasted.parse().unwrap();
        assert_eq!(invitation.to_string(), printed);
        assert_eq!(printed.parse(), Ok(invitation));
    }
}

#[test]
fn a_bad_address_says_what_is_wrong() {
    for (pasted, cause) in [
        (" ", "type an address"),
        ("ftp://example.org", "not with ftp://"),
        ("example.org:70000", "from 1 to 65535"),
        ("example.org:", "from 1 to 65535"),
        ("come and play", "is not an address"),
        ("ann@example.org", "is not an address"),
        ("example.org:1:2", "is not an address"),
        ("example.org/room/ABC", "is not a room code"),
    ] {
        let error = pasted.parse::<Invitation>().unwrap_err().to_string();
        assert!(error.contains(cause), "{pasted}: {error}");
    }
}

#[test]
fn a_qr_code_has_its_corner_marks_and_refuses_too_much_text() {
    let code = QrCode::of("http://192.168.1.20:7420/room/ABC234").unwrap();
    assert_eq!(code.size(), 29);
    let row = |y| (0..8).map(|x| if code.is_dark(x, y) { '#' } else { '.' }).collect::<String>();
    assert_eq!([row(0), row(1), row(2), row(28)], ["#######.", "#.....#.", "#.###.#.", "#######."]);
    assert!(!code.is_dark(29, 0) && !code.is_dark(0, 29));
    assert!(QrCode::of(&"x".repeat(3000)).is_none());
}

#[test]
fn a_public_address_is_read_as_it_is_pasted_and_a_bare_name_has_the_open_port() {
    let mut settings = Settings::default();
    for (typed, meant) in [
        (" Games.example.org\n", Some("games.example.org:9000")),
        ("203.0.113.7:80", Some("203.0.113.7:80")),
        ("<https://example.org/parlor/room/ABC234>", Some("https://example.org/parlor")),
        (" ", None),
    ] {
        settings.set_public_address(typed).unwrap();
        assert!(settings.set_public_address("ftp://example.org").is_err());
        assert_eq!(settings.public_address(9000).map(|address| address.unwrap().to_string()).as_deref(), meant);
    }
}

#[test]
fn only_what_leads_to_this_computer_for_certain_is_loopback() {
    let is_loopback = |pasted: &str| pasted.parse::<Address>().unwrap().is_loopback();
    assert_eq!(["LocalHost", "127.3.0.1:9", "::1", "[::ffff:127.0.0.1]", "0.0.0.0"].map(is_loopback), [true; 5]);
    let others = ["localhost.example.org", "127.example.org", "http://example.org//localhost", "10.0.0.7"];
    assert_eq!(others.map(is_loopback), [false; 4]);
}

#[test]
fn an_invitations_key_is_read_from_its_fragment_and_never_shown_in_a_complaint() {
    for link in ["https://club.test/#invite=0af9", "http://club.test:7420/parlor/room/ABC234#invite=0af9"] {
        let invitation: Invitation = format!("<{link}>.").parse().unwrap();
        assert_eq!(invitation.to_string(), link);
        assert!(!format!("{invitation:?}").contains("0af9"));
    }
    assert!(!"a@b/#invite=0af9".parse::<Invitation>().unwrap_err().to_string().contains("0af9"));
}
