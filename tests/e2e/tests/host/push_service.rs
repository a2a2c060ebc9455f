//! A push service on loopback, with its browsers. It checks each request as RFC 8030, 8291 and 8292 have it.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use jwt_compact::alg::Es256;
use jwt_compact::{AlgorithmExt, UntrustedToken};
use parking_lot::Mutex;
use parlor_server::PushStandIn;
use parlor_test_support::{Client, eventually};
use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};
use web_push_native::p256::SecretKey;
use web_push_native::p256::ecdsa::VerifyingKey;
use web_push_native::p256::elliptic_curve::sec1::ToEncodedPoint;

/// In place of an answer: the service says nothing until the host hangs up.
pub(crate) const SILENCE: &str = "";

#[derive(Clone, Debug)]
pub(crate) struct Received {
    pub(crate) headers: BTreeMap<String, String>,
    pub(crate) contact: String,
    pub(crate) alert: Value,
}

#[derive(Default)]
struct Browser {
    auth: [u8; 16],
    /// The key that it subscribed with.
    host_key: String,
    /// The status and headers of the next answers. After them it is 201.
    answers: VecDeque<String>,
    received: Vec<Received>,
}

#[derive(Default)]
struct State {
    browsers: BTreeMap<String, Browser>,
    faults: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct PushService {
    pub(crate) stand_in: PushStandIn,
    state: Arc<Mutex<State>>,
}

fn browser_key(auth: [u8; 16]) -> SecretKey {
    SecretKey::from_slice(&[auth, auth].concat()).expect("a key")
}

impl PushService {
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without CMake or NASM")]
    pub(crate) fn start() -> Self {
        let made = rcgen::generate_simple_self_signed(vec!["localhost".to_owned()]).expect("a certificate");
        let key = PrivateKeyDer::Pkcs8(made.key_pair.serialize_der().into());
        let tls = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let tls = tls.with_safe_default_protocol_versions().expect("TLS").with_no_client_auth();
        let tls = Arc::new(tls.with_single_cert(vec![made.cert.der().clone()], key).expect("a fitting key"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a port");
        let stand_in = PushStandIn {
            addresses: vec![listener.local_addr().expect("an address")],
            certificate: made.cert.der().to_vec(),
            pause: Duration::from_millis(20),
            seconds_ahead: Arc::<AtomicU64>::default(),
        };
        let service = Self { stand_in, state: Arc::default() };
        let serving = service.clone();
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (service, tls) = (serving.clone(), ServerConnection::new(tls.clone()).expect("TLS"));
                std::thread::spawn(move || {
                    if let Err(fault) = service.serve(StreamOwned::new(tls, socket)) {
                        service.state.lock().faults.push(format!("{fault:#}"));
                    }
                });
            }
        });
        service
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.stand_in.addresses[0]
    }

    pub(crate) fn origin(&self) -> String {
        format!("https://localhost:{}", self.address().port())
    }

    pub(crate) fn pass_seconds(&self, seconds: u64) {
        self.stand_in.seconds_ahead.fetch_add(seconds, Ordering::Relaxed);
    }

    /// Makes a browser of this name, and the request that subscribes it.
    pub(crate) fn subscription(&self, client: &Client, name: &str) -> Value {
        let mut state = self.state.lock();
        let auth = [state.browsers.len() as u8 + 1; 16];
        let host_key = client.welcome["push_key"].as_str().unwrap_or_default().into();
        state.browsers.insert(name.into(), Browser { auth, host_key, ..Browser::default() });
        let p256dh = BASE64.encode(browser_key(auth).public_key().to_encoded_point(false));
        let endpoint = format!("{}/{name}", self.origin());
        json!({"type": "subscribe_push", "endpoint": endpoint, "p256dh": p256dh, "auth": BASE64.encode(auth)})
    }

    pub(crate) fn subscribe(&self, client: &mut Client, name: &str) {
        client.send(self.subscription(client, name));
        let is_subscribed = |device: &Value| device["current"] == true && device["push"] == true;
        client.until(|message| message["devices"].as_array().is_some_and(|all| all.iter().any(is_subscribed)));
    }

    pub(crate) fn answer(&self, name: &str, answer: &str) {
        self.state.lock().browsers.get_mut(name).expect("a browser").answers.push_back(answer.into());
    }

    /// All that has come for a browser, however it was answered.
    #[track_caller]
    pub(crate) fn received(&self, name: &str) -> Vec<Received> {
        let state = self.state.lock();
        assert_eq!(state.faults, [""; 0]);
        state.browsers[name].received.clone()
    }

    #[track_caller]
    pub(crate) fn titles(&self, name: &str) -> Vec<String> {
        self.received(name).iter().map(|it| it.alert["title"].as_str().expect("a title").into()).collect()
    }

    /// Waits for a browser's push of this number, which counts from 1.
    #[track_caller]
    pub(crate) fn expect(&self, name: &str, number: usize) -> Received {
        eventually(&format!("push {number} for {name}"), || self.received(name).get(number - 1).cloned())
    }

    fn serve(&self, stream: StreamOwned<ServerConnection, TcpStream>) -> Result<()> {
        let mut stream = BufReader::new(stream);
        let head = Vec::from_iter((&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
        let name = head.first().and_then(|line| line.strip_prefix("POST /")?.strip_suffix(" HTTP/1.1"));
        let name = name.context("it is no POST")?;
        let headers = head.iter().filter_map(|line| line.split_once(": "));
        let headers = BTreeMap::from_iter(headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())));
        let mut body = vec![0; headers.get("content-length").context("it has no length")?.parse()?];
        stream.read_exact(&mut body)?;
        let answer = {
            let mut state = self.state.lock();
            let browser = state.browsers.get_mut(name).context("no browser has that endpoint")?;
            let received = self.check(browser, headers, body)?;
            browser.received.push(received);
            browser.answers.pop_front().unwrap_or("201 Created".into())
        };
        // The host may hang up at any point of a bad answer.
        if answer != SILENCE {
            _ = write!(stream.get_mut(), "HTTP/1.1 {answer}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n");
            _ = stream.get_mut().flush();
        }
        _ = stream.read(&mut [0]);
        Ok(())
    }

    fn check(&self, browser: &Browser, headers: BTreeMap<String, String>, body: Vec<u8>) -> Result<Received> {
        let header = |name: &str| headers.get(name).with_context(|| format!("it has no {name}"));
        let vapid = header("authorization")?.strip_prefix("vapid t=").and_then(|rest| rest.split_once(", k="));
        let (token, key) = vapid.context("it is not signed")?;
        ensure!(key == browser.host_key && BASE64.decode(key)?.len() == 65);
        let key = VerifyingKey::from_sec1_bytes(&BASE64.decode(key)?).ok().context("the key is no point")?;
        let token = UntrustedToken::new(token).ok().context("it is no token")?;
        let token = Es256.validator::<Value>(&key).validate(&token).ok().context("the signature is wrong")?;
        let date = UNIX_EPOCH.elapsed()?.as_secs() + self.stand_in.seconds_ahead.load(Ordering::Relaxed);
        let expiry = token.claims().expiration.context("the token never expires")?.timestamp().cast_unsigned();
        ensure!(date < expiry && expiry <= date + 86_400 && token.claims().custom["aud"] == self.origin());

        let topic = header("topic")?;
        ensure!(topic.len() <= 32 && BASE64.decode(topic).is_ok() && header("ttl")?.parse::<u32>().is_ok());
        let record_size = u32::from_be_bytes(body[16..20].try_into()?) as usize;
        ensure!(header("content-encoding")? == "aes128gcm" && body.len() <= 4096 && record_size > body.len() - 86);
        let text = web_push_native::decrypt(body, &browser_key(browser.auth), &browser.auth.into())?;
        let contact = token.claims().custom["sub"].as_str().context("it names no contact")?.into();
        Ok(Received { contact, alert: serde_json::from_slice(&text)?, headers })
    }
}
