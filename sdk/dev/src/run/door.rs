//! The link for a browser. Each match has a room of its own, so the link is a port that asks the workbench for a match
//! with a free seat, and then sends the browser on to its room.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc;

use anyhow::{Context as _, Result};
use axum::Router;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Redirect;
use axum::routing::get;
use egui::Context;
use parlor_connection::Invitation;
use parlor_lan::Reach;
use parlor_model::RoomCode;
use parlor_server::{ExtraPort, Host, Visitors};
use tokio::sync::oneshot;

use super::line::{Line, Network};

/// A browser that waits for its room, or for why there is none.
pub(super) type Knock = oneshot::Sender<Result<RoomCode, String>>;

pub(super) struct Door {
    pub link: String,
    /// Whether a phone on the same network can open the link.
    pub is_on_the_network: bool,
    pub knocks: mpsc::Receiver<Knock>,
    /// The browser has the same lag as the panes.
    _line: Line,
    _for_strangers: Option<ExtraPort>,
}

impl Door {
    pub(super) fn open(host: &Host, network: &Network, context: &Context, is_on_the_network: bool) -> Result<Self> {
        let ip = if is_on_the_network { address_on_the_network()? } else { Ipv4Addr::LOCALHOST.into() };
        let listener = network.runtime.block_on(tokio::net::TcpListener::bind((ip, 0)))?;
        let link = format!("http://{}/", listener.local_addr()?);
        // The line passes on bare bytes from loopback, as a tunnel does.
        let for_strangers = is_on_the_network.then(|| {
            let _in_runtime = network.runtime.enter();
            host.serve_also(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, Visitors::Unnamed)
        });
        let for_strangers = for_strangers.transpose()?;
        let line = network.line_between(ip, for_strangers.as_ref().map_or(host.address(), ExtraPort::address))?;
        let (sender, knocks) = mpsc::channel();
        let (context, address) = (context.clone(), line.address);
        let answer = move |headers| let_in(headers, sender.clone(), context.clone(), address);
        network.runtime.spawn(axum::serve(listener, Router::new().route("/", get(answer))).into_future());
        Ok(Self { link, is_on_the_network, knocks, _line: line, _for_strangers: for_strangers })
    }
}

async fn let_in(
    headers: HeaderMap,
    knocks: mpsc::Sender<Knock>,
    context: Context,
    host: SocketAddr,
) -> Result<Redirect, (StatusCode, String)> {
    let refusal = |cause: &str| (StatusCode::SERVICE_UNAVAILABLE, format!("there is no match to join: {cause}\n"));
    // A browser loads ahead what it expects to be typed, which must not end the running match.
    if headers.contains_key("sec-purpose") {
        return Err(refusal("nobody has opened the link yet"));
    }
    let (knock, answer) = oneshot::channel();
    // If the window is gone, so is the knock, which the answer then tells.
    _ = knocks.send(knock);
    context.request_repaint();
    let code = answer.await.map_err(|_| refusal("parlor-dev has closed"))?.map_err(|cause| refusal(&cause))?;
    Ok(Redirect::to(&Invitation { address: host.into(), room: Some(code), key: None }.to_string()))
}

fn address_on_the_network() -> Result<IpAddr> {
    let mut own = parlor_lan::addresses((Ipv4Addr::UNSPECIFIED, 0).into()).into_iter().map(|address| address.ip());
    own.find(|&ip| Reach::of(ip) == Reach::ThisNetwork)
        .context("--lan needs a local network, and this computer is on none")
}
