//! What a web page does in place of files and arguments.

use std::sync::mpsc::{Receiver, channel};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = copyText)]
    async fn copy_text(text: String) -> JsValue;
    #[wasm_bindgen(js_name = listen)]
    fn listen_to_page(wake: JsValue, on_drop: JsValue);
    /// Takes the `?` and `#` parts off the page's address, so that a reload does not open that link again.
    #[wasm_bindgen(js_name = forgetLink)]
    pub fn forget_link();
    /// Hands `bytes` to the browser as a download. A page cannot know whether the file was saved.
    pub fn download(name: &str, bytes: &[u8]);
    /// Whether the browser runs on a Mac, an iPhone or an iPad.
    #[wasm_bindgen(js_name = isApple)]
    pub fn is_apple() -> bool;
    /// Whether the device is mainly used by touch.
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;
    /// The canvas's WebGL 2 context.
    pub fn graphics() -> web_sys::WebGl2RenderingContext;
    /// Gives the canvas this many pixels.
    pub fn resize(width: u32, height: u32);
    /// Waits until the browser has had a chance to draw and to take input.
    #[wasm_bindgen(js_name = giveWay)]
    pub async fn give_way();
    #[wasm_bindgen(js_name = editText)]
    async fn edit_in_page(name: String, text: String, is_multiline: bool) -> JsValue;
}

#[wasm_bindgen(raw_module = "./screen-reader.js")]
extern "C" {
    /// Gives a screen reader the counters to read when asked, and the news to read at once.
    pub fn say(counters: &str, news: &str);
    /// Whether the user has shown that they need [`describe`].
    #[wasm_bindgen(js_name = wantsControls)]
    pub fn wants_controls() -> bool;
    /// Lists the game's controls in the page, from JSON.
    pub fn describe(controls: &str);
    /// The controls that a screen reader has used since the last call, as JSON.
    #[wasm_bindgen(js_name = takeUsed)]
    pub fn take_used() -> String;
}

/// Puts `text` on the clipboard. Whether that worked arrives on the channel.
pub fn copy(text: &str) -> Receiver<bool> {
    let ((sender, receiver), text) = (channel(), text.to_owned());
    wasm_bindgen_futures::spawn_local(async move { _ = sender.send(copy_text(text).await.is_truthy()) });
    receiver
}

/// Has the user edit `text` in a field of the page, which can raise a phone's keyboard. The new text arrives on the
/// channel, or `None` if they cancel.
pub fn edit_text(name: String, text: String, is_multiline: bool) -> Receiver<Option<String>> {
    let (sender, receiver) = channel();
    wasm_bindgen_futures::spawn_local(async move {
        _ = sender.send(edit_in_page(name, text, is_multiline).await.as_string());
    });
    receiver
}

/// The name and bytes of each file that is dropped on the page. `wake` is called after anything in the page that the
/// game should answer, such as a drop or a paste, since none of it makes the game draw a frame.
pub fn dropped_files(wake: impl Fn() + 'static) -> Receiver<(String, Vec<u8>)> {
    let (sender, receiver) = channel();
    let on_drop = Closure::<dyn Fn(String, Vec<u8>)>::new(move |name, bytes| _ = sender.send((name, bytes)));
    listen_to_page(Closure::<dyn Fn()>::new(wake).into_js_value(), on_drop.into_js_value());
    receiver
}

fn whole_address() -> String {
    web_sys::window().and_then(|window| window.location().href().ok()).unwrap_or_default()
}

/// The page's address, without its `?` and `#` parts.
pub fn page() -> String {
    whole_address().split(['?', '#']).next().unwrap_or_default().into()
}

/// The whole address, if anything follows a `#` in it.
pub fn link() -> Option<String> {
    Some(whole_address()).filter(|address| address.split_once('#').is_some_and(|(_, code)| !code.is_empty()))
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

/// Names the tab. In a browser, a window's own title only becomes the canvas's description.
pub fn set_title(title: &str) {
    if let Some(document) = web_sys::window().and_then(|window| window.document()) {
        document.set_title(title);
    }
}
