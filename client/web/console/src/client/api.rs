//! Calls of the admin API.

use parlor_admin::{DAMAGE_HEADER, Done};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sycamore::web::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    AbortSignal, Blob, HtmlAnchorElement, Request, RequestCache, RequestInit, RequestRedirect, Response, Url,
};

use super::{Client, change, root};

/// It bounds a request for a list. A change, or a backup, may take much longer.
const LIST_TIMEOUT_MILLIS: u32 = 15_000;
const UNREACHABLE: &str = "the host does not answer";
const REFUSED: &str = "The host does not take that token.";

type Take = Box<dyn FnOnce(&mut Client, &str) -> serde_json::Result<()>>;
type Finish = Box<dyn FnOnce(&mut Client, Result<(), String>)>;

/// A request, and what to do with its answer. Unless [`Self::then`] says otherwise, that is a sentence to show.
pub(crate) struct Call {
    method: &'static str,
    /// What comes after `/admin/`.
    path: String,
    body: JsValue,
    take: Take,
    pub(super) keeps_dialog: bool,
}

impl Call {
    pub(crate) fn new(method: &'static str, path: impl Into<String>) -> Self {
        let take: Take =
            Box::new(|client, text| serde_json::from_str(text).map(|Done { text }| client.notices.tell(text)));
        Self { method, path: path.into(), body: JsValue::NULL, take, keeps_dialog: false }
    }

    pub(crate) fn get(path: impl Into<String>) -> Self {
        Self::new("GET", path)
    }

    pub(crate) fn post(path: &str, body: &impl Serialize) -> Self {
        Self { body: serde_json::to_string(body).expect("it has only string keys").into(), ..Self::new("POST", path) }
    }

    pub(crate) fn upload(path: String, file: &Blob) -> Self {
        Self { body: file.into(), ..Self::new("POST", path) }
    }

    pub(crate) fn then<T: DeserializeOwned>(self, take: impl FnOnce(&mut Client, T) + 'static) -> Self {
        Self { take: Box::new(|client, text| serde_json::from_str(text).map(|answer| take(client, answer))), ..self }
    }

    /// Tells the admin what has happened, in these words.
    pub(crate) fn told<T: DeserializeOwned>(self, words: impl FnOnce(T) -> String + 'static) -> Self {
        self.then(|client, answer| client.notices.tell(words(answer)))
    }

    pub(crate) fn keeping_dialog(self) -> Self {
        Self { keeps_dialog: true, ..self }
    }
}

pub(crate) fn escaped(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

enum Failure {
    WrongToken,
    Other(String),
}

impl From<JsValue> for Failure {
    fn from(_: JsValue) -> Self {
        Self::Other(UNREACHABLE.into())
    }
}

impl Client {
    pub(super) fn send(&mut self, call: Call, finish: impl FnOnce(&mut Self, Result<(), String>) + 'static) {
        self.send_boxed(call, Box::new(finish));
    }

    fn send_boxed(&mut self, Call { method, path, body, take, .. }: Call, finish: Finish) {
        let (Some(token), session) = (self.token.clone(), self.session) else { return };
        spawn_local(async move {
            let timeout = (method == "GET").then(|| AbortSignal::timeout_with_u32(LIST_TIMEOUT_MILLIS));
            let answer = async { text(&fetch(&token, method, &path, &body, timeout).await?).await }.await;
            change(move |client| {
                let result = match answer {
                    _ if client.session != session => return,
                    Ok(text) => {
                        take(client, &text).map_err(|_| "the host's answer cannot be read; reload the page".into())
                    }
                    Err(Failure::WrongToken) => return client.sign_out(Some(REFUSED.into())),
                    Err(Failure::Other(cause)) if cause == UNREACHABLE && method != "GET" => {
                        Err(format!("{cause}. It may still carry this out, so check before you repeat it"))
                    }
                    Err(Failure::Other(cause)) => Err(cause),
                };
                finish(client, result);
            });
        });
    }

    pub(crate) fn back_up(&mut self) {
        let Some(token) = self.token.clone() else { return };
        self.is_backing_up = true;
        spawn_local(async move {
            let saved = save_backup(&token).await;
            change(|client| {
                client.is_backing_up = false;
                match saved {
                    Ok(None) => client.notices.tell("The backup is checked, and among your downloads"),
                    Ok(Some(damaged)) => client.notices.insist(format!(
                        "These are damaged in the store, and so in the copy: {damaged}. Keep your earlier backups"
                    )),
                    Err(Failure::WrongToken) => client.sign_out(Some(REFUSED.into())),
                    Err(Failure::Other(cause)) => client.notices.insist(format!("There is no backup: {cause}")),
                }
            });
        });
    }
}

/// Gives an answer that is no refusal.
async fn fetch(
    token: &str,
    method: &str,
    path: &str,
    body: &JsValue,
    timeout: Option<AbortSignal>,
) -> Result<Response, Failure> {
    let options = RequestInit::new();
    options.set_method(method);
    options.set_body(body);
    options.set_signal(timeout.as_ref());
    options.set_cache(RequestCache::NoStore);
    // The token is for this address alone.
    options.set_redirect(RequestRedirect::Error);
    let request = Request::new_with_str_and_init(&format!("{}admin/{path}", root()), &options)?;
    request.headers().set("authorization", &format!("Bearer {token}"))?;
    request
        .headers()
        .set("content-type", if body.is_string() { "application/json" } else { "application/octet-stream" })?;
    let response = Response::from(JsFuture::from(window().fetch_with_request(&request)).await?);
    if response.ok() {
        return Ok(response);
    }
    let cause = text(&response).await?;
    let is_from_host = !cause.trim().is_empty() && !cause.trim_start().starts_with('<');
    Err(Failure::Other(match response.status() {
        401 => return Err(Failure::WrongToken),
        _ if is_from_host => cause.trim().chars().take(1000).collect(),
        403 | 404 => "a proxy in front of the host does not pass /admin on, which the console needs".into(),
        413 => "a proxy in front of the host takes no file so large".into(),
        502 | 504 => UNREACHABLE.into(),
        status => format!("the answer has the status {status}"),
    }))
}

async fn text(response: &Response) -> Result<String, Failure> {
    Ok(JsFuture::from(response.text()?).await?.as_string().unwrap_or_default())
}

/// A plain link could not carry the token. Gives what the host says is damaged in the file.
async fn save_backup(token: &str) -> Result<Option<String>, Failure> {
    let response = fetch(token, "GET", "backup", &JsValue::NULL, None).await?;
    let file = JsFuture::from(response.blob()?).await;
    let file = file.map_err(|_| Failure::Other("the download broke off, or is too large for this browser".into()))?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&Url::create_object_url_with_blob(&file.into())?);
    let time = String::from(js_sys::Date::new_0().to_iso_string()).replace('T', "-").replace(':', "");
    link.set_download(&format!("parlor-{time:.15}.db"));
    link.click();
    Url::revoke_object_url(&link.href())?;
    Ok(response.headers().get(DAMAGE_HEADER)?)
}
