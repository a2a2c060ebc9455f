//! Draws a game's cover.

use std::cell::RefCell;
use std::rc::Rc;

use parlor_client_core::Origin;
use parlor_model::{MatchTime, ModuleHash};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;

use crate::assets::Assets;
use crate::dom;
use crate::renderer::Renderer;

thread_local! {
    /// Those that are in the page.
    static COVERS: RefCell<Vec<Renderer>> = const { RefCell::new(Vec::new()) };
}

/// Lays the game's cover over `parent`, which must be positioned, once the host has sent it. It takes no input, so the
/// card around it can. A game without a cover, or with a faulty one, leaves `parent` as it is.
pub fn show_cover(parent: &HtmlElement, origin: &Origin, hash: ModuleHash) {
    let (parent, origin) = (parent.clone(), origin.clone());
    spawn_local(async move {
        let Ok(Some((view, assets))) = parlor_web_sandbox::cover(&origin, hash).await else { return };
        let Ok(assets) = Assets::load(assets).await else { return };
        let mut renderer = Renderer::new(dom::create("div", "view-cover"), Rc::new(refresh));
        renderer.set_assets(Rc::new(assets));
        if renderer.set_view(view).is_ok() {
            dom::set(&renderer.backdrop, "inert", "");
            dom::set(&renderer.backdrop, "aria-hidden", "true");
            parent.append_child(&renderer.backdrop).ok();
            COVERS.with_borrow_mut(|covers| covers.push(renderer));
            refresh();
        }
    });
}

/// A cover that leaves the page loses its size, and that is noticed like any other change.
fn refresh() {
    COVERS.with_borrow_mut(|covers| {
        covers.retain(|cover| cover.element.is_connected());
        for cover in covers {
            cover.room();
            cover.show(MatchTime(0));
        }
    });
}
