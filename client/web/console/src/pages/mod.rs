//! Which page is open, and the frame around it.

mod bans;
mod games;
mod host;
mod install;
mod invitations;
mod overview;
mod players;
mod reports;
mod rooms;
mod sign_in;

use parlor_client_core::badges::Tone;
use sycamore::web::document;

use crate::client::{Client, PAGE};
use crate::parts::lists::title;
use crate::route::Route;
use crate::widgets::*;

pub(crate) fn app() -> View {
    install::take_drops();
    let inside = live(
        |client| Some(client.status.is_some()),
        |is_in| if is_in { (bar(), tabs(), live(|client| Some(client.route), page)).into() } else { sign_in::show() },
    );
    let outage = live(|client| client.status.as_ref().and(client.outage.clone()), |text| block("notice outage", text));
    let dialog =
        live(|client| client.dialog.clone(), |dialog| modal(dialog.clone(), dialog.title.into(), (dialog.content)()));
    (inside, notices(outage), dialog).into()
}

fn page(route: Route) -> View {
    document().set_title(&format!("{} · Parlor console", route.title()));
    let content = match route {
        Route::Overview => overview::show(),
        Route::Games => games::show(),
        Route::Players => players::show(),
        Route::Reports => reports::show(),
        Route::Rooms => rooms::show(),
        Route::Bans => bans::show(),
        Route::Invitations => invitations::show(),
        Route::Announcements => host::announcements(),
        Route::Audit => host::audit(),
        Route::Backup => host::backup(),
        Route::More => more(),
    };
    let fault = live(
        |client| client.lists.fault.clone().filter(|_| client.outage.is_none()),
        |fault| tags::p().class("card problem").attr("role", "alert").children(fault),
    );
    // A page without controls can be scrolled by keys too.
    tags::main().class("scrolls").attr("tabindex", "0").children(block("column", (fault, content))).into()
}

fn bar() -> View {
    let name = tags::bdi().children(text(|client| Some(client.status.as_ref()?.name.clone())));
    let failing = shown_if(
        |client| client.status.as_ref().and_then(|it| it.history.last()).is_some_and(|now| !now.store_healthy),
        || badge(Tone::Warning.badge("The store fails")),
    );
    let leave = Button::new("Sign out").icon(Icon::Leave).class("quiet shrinks").named("Sign out");
    let parts = (block("brand", (logo(), name)), failing, leave.does(|client| client.sign_out(None)));
    tags::header().class("bar").children(parts).into()
}

fn tabs() -> View {
    let tab = |route: Route, class: &'static str| -> View {
        let is_current = flag(move |client: &Client| {
            client.route == route || (route == Route::More && Route::OTHERS.contains(&client.route))
        });
        let reports = live(
            move |client| Some(client.lists.open_reports).filter(|&count| route == Route::Reports && count > 0),
            |count| {
                tags::span().class("count").children(if count > PAGE { format!("{PAGE}+") } else { count.to_string() })
            },
        );
        let tab = link(&route, (icon(route), route.title(), reports)).class(class);
        tab.attr("aria-current", move || is_current.get().then_some("page")).into()
    };
    let mut tabs = Vec::from(Route::TABS.map(|route| tab(route, "")));
    tabs.extend(Route::OTHERS.map(|route| tab(route, "for-desks")));
    tags::nav().children((tabs, tab(Route::More, "for-phones"))).into()
}

fn more() -> View {
    let entry = |route: Route| {
        let link = link(&route, (icon(route), route.title())).class("button quiet page-link");
        View::from(tags::li().class("row").children(link))
    };
    (title("More", ()), list(Vec::from(Route::OTHERS.map(entry)).into(), ())).into()
}

fn icon(route: Route) -> View {
    match route {
        Route::Overview => Icon::drawing("M3 12h4l3-7 4 14 3-7h4"),
        Route::Games => Icon::Games.into(),
        Route::Players => Icon::drawing("M12 4a4 4 0 100 8 4 4 0 000-8M5 21q1-5 7-5t7 5"),
        Route::Reports => Icon::Flag.into(),
        Route::Rooms => Icon::drawing("M6 21V3h12v18M3 21h18M14 12h.01"),
        Route::Bans => Icon::drawing("M12 3a9 9 0 100 18 9 9 0 000-18M6 6l12 12"),
        Route::Invitations => Icon::Link.into(),
        Route::Announcements => Icon::Chat.into(),
        Route::Audit => Icon::History.into(),
        Route::Backup => Icon::Download.into(),
        Route::More => Icon::Menu.into(),
    }
}
