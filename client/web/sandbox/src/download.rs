//! Fetches a file from a host, up to a size.

use js_sys::Uint8Array;
use parlor_client_core::{DownloadError, Fetch};
use parlor_model::BrowserFile;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Headers, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCredentials, RequestInit, RequestRedirect,
    Response,
};

use crate::describe;

/// No more than this is read of the reason for a refusal.
const REASON_BYTES: u64 = 4096;

pub struct Download {
    pub bytes: Vec<u8>,
    pub headers: Headers,
}

/// Reading stops when it is dropped.
struct Reader(ReadableStreamDefaultReader);

/// `progress` hears of the bytes so far, and of the total if the host has told it.
pub async fn download(fetch: &Fetch, progress: impl Fn(u64, Option<u64>)) -> Result<Download, DownloadError> {
    get(fetch, &progress).await
}

async fn get(fetch: &Fetch, progress: &dyn Fn(u64, Option<u64>)) -> Result<Download, DownloadError> {
    let response = request(fetch).await.map_err(broken)?;
    if !response.ok() {
        let reason = read(&response, REASON_BYTES, &|_| ()).await.unwrap_or_default();
        return Err(DownloadError::refused(response.status(), &response.status_text(), &reason));
    }
    let headers = response.headers();
    let header = |name| headers.get(name).ok().flatten();
    // The browser unpacks a compressed file as it comes, so its length on the wire says nothing.
    let on_wire = || header("content-length").filter(|_| header("content-encoding").is_none());
    let total = header(BrowserFile::LENGTH_HEADER).or_else(on_wire).and_then(|length| length.parse().ok());
    let bytes = read(&response, fetch.most_bytes, &|bytes| progress(bytes, total)).await?;
    Ok(Download { bytes, headers })
}

async fn request(fetch: &Fetch) -> Result<Response, JsValue> {
    let options = RequestInit::new();
    options.set_redirect(RequestRedirect::Error);
    options.set_credentials(RequestCredentials::SameOrigin);
    if let Some(token) = &fetch.token {
        let headers = Headers::new()?;
        headers.set("authorization", &format!("Bearer {}", token.0))?;
        options.set_headers(&headers);
    }
    let window = web_sys::window().ok_or("there is no window")?;
    Ok(JsFuture::from(window.fetch_with_str_and_init(&fetch.url, &options)).await?.unchecked_into())
}

async fn read(response: &Response, most_bytes: u64, progress: &dyn Fn(u64)) -> Result<Vec<u8>, DownloadError> {
    let mut bytes = Vec::new();
    let Some(body) = response.body() else { return Ok(bytes) };
    let reader = Reader(body.get_reader().unchecked_into());
    loop {
        let next: ReadableStreamReadResult = JsFuture::from(reader.0.read()).await.map_err(broken)?.unchecked_into();
        let Ok(chunk) = next.get_value().dyn_into::<Uint8Array>() else { return Ok(bytes) };
        if bytes.len() as u64 + u64::from(chunk.length()) > most_bytes {
            return Err(DownloadError::TooLarge(most_bytes));
        }
        bytes.extend(chunk.to_vec());
        progress(bytes.len() as u64);
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // A stream that has broken refuses this, and an unheard refusal would be logged as an error.
        let cancelled = JsFuture::from(self.0.cancel());
        wasm_bindgen_futures::spawn_local(async { _ = cancelled.await });
    }
}

fn broken(error: JsValue) -> DownloadError {
    DownloadError::Transfer(describe(&error))
}
