//! Requests to a host's HTTP routes.

use std::net::SocketAddr;

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("{}: {}", self.status, self.text()))
    }
}

/// `route` is like `GET /healthz`.
pub fn request(host: SocketAddr, route: &str, token: Option<&str>, body: &[u8]) -> Answer {
    let bearer = token.map(|token| format!("Bearer {token}"));
    request_with(host, route, bearer.as_deref().map(|bearer| ("authorization", bearer)).as_slice(), body)
}

pub fn request_with(host: SocketAddr, route: &str, headers: &[(&str, &str)], body: &[u8]) -> Answer {
    let (method, path) = route.split_once(' ').expect("a method and a path");
    let mut request = ureq::http::Request::builder().method(method).uri(format!("http://{host}{path}"));
    for &(name, value) in headers {
        request = request.header(name, value);
    }
    let request = request.header("Content-Type", "application/json").body(body).expect("a valid request");
    let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
    let mut response = agent.run(request).expect("an answer");
    let body = response.body_mut().with_config().limit(u64::MAX).read_to_vec().expect("a whole body");
    Answer { status: response.status().as_u16(), headers: response.headers().clone(), body }
}
