//! What a web page does in place of files and arguments.

use std::sync::mpsc::{Receiver, channel};

use wasm_bindgen::{JsCast, JsValue};

/// The page's address without its `#` part, and that part if there is one.
pub fn address() -> (String, Option<String>) {
    let whole = web_sys::window().and_then(|window| window.location().href().ok()).unwrap_or_default();
    match whole.split_once('#') {
        Some((page, code)) => (page.into(), Some(code.to_owned()).filter(|code| !code.is_empty())),
        None => (whole, None),
    }
}

/// Shows the browser's file picker. The chosen file's name and bytes arrive on the channel.
pub fn pick_file() -> Receiver<(String, Vec<u8>)> {
    let (sender, receiver) = channel();
    wasm_bindgen_futures::spawn_local(async move {
        if let Some(file) = rfd::AsyncFileDialog::new().pick_file().await {
            // Nobody is waiting if another picker has been opened since.
            let _ = sender.send((file.file_name(), file.read().await));
        }
    });
    receiver
}

/// Hands `bytes` to the browser as a download.
pub fn download(name: &str, bytes: &[u8]) -> Result<(), String> {
    let attempt = || -> Result<(), JsValue> {
        let blob = web_sys::Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)))?;
        let document = web_sys::window().and_then(|window| window.document()).ok_or(JsValue::NULL)?;
        let link: web_sys::HtmlAnchorElement = document.create_element("a")?.unchecked_into();
        link.set_href(&web_sys::Url::create_object_url_with_blob(&blob)?);
        link.set_download(name);
        link.click();
        web_sys::Url::revoke_object_url(&link.href())
    };
    attempt().map_err(|_| format!("the browser would not download {name}"))
}

/// Names the tab. In a browser, a window's own title only becomes the canvas's description.
pub fn set_title(title: &str) {
    if let Some(document) = web_sys::window().and_then(|window| window.document()) {
        document.set_title(title);
    }
}
