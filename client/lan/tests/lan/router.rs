//! Against a stand-in for a router, on loopback.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::{get, post};
use parlor_lan::{Forwarding, PortMapping, RouterError, Schedule};
use tokio::net::{TcpListener, UdpSocket};
use tokio::runtime::Runtime;

const WAIT_TIMEOUT: Duration = Duration::from_secs(60);
const ACTION_FAILED: u16 = 501;
const DEVICE: &str = "<root><device><serviceList><service>\
    <serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType>\
    <SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL></service></serviceList></device></root>";

struct StandIn {
    search_at: SocketAddr,
    /// Each request that adds or deletes a mapping.
    orders: mpsc::Receiver<String>,
    /// While it is set, every request fails.
    is_down: Arc<AtomicBool>,
    _runtime: Runtime,
}

fn actions() -> String {
    let arguments: String = ["NewExternalPort", "NewInternalClient", "NewInternalPort", "NewLeaseDuration"]
        .map(|name| format!("<argument><name>{name}</name><direction>in</direction></argument>"))
        .concat();
    let action = |name| format!("<action><name>{name}</name><argumentList>{arguments}</argumentList></action>");
    format!("<scpd><actionList>{}</actionList></scpd>", ["AddPortMapping", "DeletePortMapping"].map(action).concat())
}

fn soap(status: StatusCode, body: String) -> (StatusCode, String) {
    (status, format!("<Envelope><Body>{body}</Body></Envelope>"))
}

/// A router with this outer address. It answers a request for a lease that ends with the error, if there is one.
fn stand_in(outside: &'static str, lease_error: Option<u16>) -> StandIn {
    let (order, orders) = mpsc::channel();
    let is_down = Arc::new(AtomicBool::new(false));
    let down = Arc::clone(&is_down);
    let control = move |request: String| async move {
        let names = ["GetExternalIPAddress", "AddPortMapping", "DeletePortMapping"];
        let name = names.into_iter().find(|name| request.contains(name)).expect("a known action");
        let error = lease_error.filter(|_| name == "AddPortMapping" && !request.contains("<NewLeaseDuration>0<"));
        if let Some(code) = error.or(down.load(Ordering::Relaxed).then_some(ACTION_FAILED)) {
            let error = format!("<errorCode>{code}</errorCode><errorDescription>no</errorDescription>");
            let fault = format!("<Fault><detail><UPnPError>{error}</UPnPError></detail></Fault>");
            return soap(StatusCode::INTERNAL_SERVER_ERROR, fault);
        } else if name != "GetExternalIPAddress" {
            order.send(request).expect("a running test");
        }
        let address = format!("<NewExternalIPAddress>{outside}</NewExternalIPAddress>");
        soap(StatusCode::OK, format!("<{name}Response>{address}</{name}Response>"))
    };
    let pages =
        Router::new().route("/", get(DEVICE)).route("/actions", get(actions())).route("/control", post(control));

    let runtime = Runtime::new().expect("a runtime");
    let web = runtime.block_on(TcpListener::bind("127.0.0.1:0")).expect("a free port");
    let searches = runtime.block_on(UdpSocket::bind("127.0.0.1:0")).expect("a free port");
    let answer = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{}/\r\n\r\n", web.local_addr().expect("an address"));
    let search_at = searches.local_addr().expect("an address");
    runtime.spawn(axum::serve(web, pages).into_future());
    runtime.spawn(async move {
        while let Ok((_, searcher)) = searches.recv_from(&mut [0; 1500]).await {
            searches.send_to(answer.as_bytes(), searcher).await.ok();
        }
    });
    StandIn { search_at, orders, is_down, _runtime: runtime }
}

fn ask(router: &StandIn) -> PortMapping {
    let (wake, woken) = mpsc::channel();
    let mapping =
        PortMapping::request(router.search_at, 7420, Schedule::default(), move || wake.send(()).unwrap_or(()));
    woken.recv_timeout(WAIT_TIMEOUT).expect("an answer");
    mapping
}

#[test]
fn the_port_is_forwarded_to_this_computer_and_closed_afterwards() {
    const ONLY_PERMANENT_LEASES: u16 = 725;
    for (lease_error, lease) in [(None, 3600), (Some(ONLY_PERMANENT_LEASES), 0)] {
        let router = stand_in("203.0.113.7", lease_error);
        let mapping = ask(&router);
        assert_eq!(mapping.state(), Forwarding::Open("203.0.113.7:7420".parse().unwrap()));
        let added = router.orders.try_recv().unwrap();
        for part in ["<NewInternalClient>127.0.0.1<", "<NewInternalPort>7420<", &format!("<NewLeaseDuration>{lease}<")]
        {
            assert!(added.contains(part), "{added}");
        }
        drop(mapping);
        assert!(router.orders.recv_timeout(WAIT_TIMEOUT).unwrap().contains("DeletePortMapping"));
    }
}

#[test]
fn a_router_that_cannot_help_says_why() {
    const CONFLICT: u16 = 718;
    assert_eq!(ask(&stand_in("203.0.113.7", Some(CONFLICT))).state(), Forwarding::Failed(RouterError::PortTaken(7420)));
    let inner = RouterError::NotOutermost("100.64.0.9".parse().unwrap());
    assert_eq!(ask(&stand_in("100.64.0.9", None)).state(), Forwarding::Failed(inner));
}

#[test]
fn it_goes_on_asking_after_a_failed_renewal() {
    let router = stand_in("203.0.113.7", None);
    let schedule = Schedule { after_success: Duration::from_millis(30), after_failure: Duration::from_millis(5) };
    let (wake, woken) = mpsc::channel();
    let mapping = PortMapping::request(router.search_at, 7420, schedule, move || wake.send(()).unwrap_or(()));
    for is_down in [false, true, false, true, false] {
        router.is_down.store(is_down, Ordering::Relaxed);
        while matches!(mapping.state(), Forwarding::Open(_)) == is_down {
            woken.recv_timeout(WAIT_TIMEOUT).unwrap();
        }
    }
    drop(mapping);
    while !router.orders.recv_timeout(WAIT_TIMEOUT).unwrap().contains("DeletePortMapping") {}
}
