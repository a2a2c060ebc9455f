//! The sandboxed frame that holds a module's worker. Removing it is the one quick way to stop a worker that loops.

use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlIFrameElement, MessageChannel, MessageEvent, MessagePort};

/// Our part of the worker's script. The braces keep its names apart from those of the module's part, which follows.
const SCRIPT: &str =
    concat!("\"use strict\";{\n", include_str!("../worker/answers.js"), include_str!("../worker/calls.js"), "}\n");

pub(crate) struct Frame {
    element: HtmlIFrameElement,
    /// To the worker, and to the frame, which speaks only if the worker has broken.
    ports: [MessagePort; 2],
    _listeners: [EventListener; 3],
}

impl Frame {
    /// `script` is the module's, as bytes. `hear` gets every message, of whatever kind.
    pub(crate) fn open(script: JsValue, hear: Rc<dyn Fn(JsValue)>) -> Result<Self, JsValue> {
        let document = web_sys::window().and_then(|window| window.document()).ok_or("there is no document")?;
        let root = document.document_element().ok_or("the document is empty")?;
        let element: HtmlIFrameElement = document.create_element("iframe")?.unchecked_into();
        element.set_attribute("sandbox", "allow-scripts")?;
        element.set_hidden(true);
        element.set_src(&(root.get_attribute("data-files").unwrap_or_default() + "frame.html"));

        let [calls, errors] = [MessageChannel::new()?, MessageChannel::new()?];
        let far_ports = Array::of2(&calls.port2(), &errors.port2());
        let frame = element.clone();
        let on_load = EventListener::once(&element, "load", move |_| {
            // A frame with no origin can only be addressed as any. If this fails, the watchdog reports the silence.
            let scripts = Array::of2(&SCRIPT.into(), &script);
            _ = frame.content_window().map(|window| window.post_message_with_transfer(&scripts, "*", &far_ports));
        });
        let ports = [calls.port1(), errors.port1()];
        let [on_reply, on_error] = ports.each_ref().map(|port| {
            let hear = hear.clone();
            port.start();
            EventListener::new(port, "message", move |event| hear(event.unchecked_ref::<MessageEvent>().data()))
        });
        // The app owns the body, and may replace all that is in it.
        root.append_child(&element)?;
        Ok(Self { element, ports, _listeners: [on_load, on_reply, on_error] })
    }

    /// A message waits in the channel until the worker has started.
    pub(crate) fn send(&self, message: &JsValue) -> Result<(), JsValue> {
        self.ports[0].post_message(message)
    }
}

impl Drop for Frame {
    fn drop(&mut self) {
        self.ports.iter().for_each(MessagePort::close);
        self.element.remove();
    }
}
