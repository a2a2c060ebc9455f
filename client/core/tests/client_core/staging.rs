//! What the screen's loop does for `staging`: conditions, idle controls, and texts that count down.

use std::cell::RefCell;
use std::rc::Rc;

use parlor_client_core::{Bindings, ScreenAnswer, ScreenCall, ScreenLoop, ScreenRuntime};
use parlor_model::views::{Align, Color, Font, Node, Note, Text, View, Widget};
use parlor_model::{Conditions, Fault, Frame, MatchTime, ScreenEvent, ScreenReaction, Surroundings};

const END: u64 = 4_000_000;

/// It answers at once, with a still view of one text that counts down to `END`.
#[derive(Clone, Default)]
struct Still(Rc<RefCell<Vec<ScreenCall>>>);

impl ScreenRuntime for Still {
    fn call(&mut self, call: ScreenCall) {
        self.0.borrow_mut().push(call);
    }

    fn answer(&mut self) -> Option<Result<ScreenAnswer, Fault>> {
        let text =
            Text { content: "?".into(), size: 9.0, font: Font::Regular, color: Color::Rgba(0), align: Align::Start };
        let note = Some(Box::new(Note { counts_down_to: Some(END), ..Note::default() }));
        let nodes = vec![Node { note, ..Node::new(Widget::Text(text)) }];
        let view = View { width: 9.0, height: 9.0, background: None, nodes };
        let frame = Frame { view, redraw_at: None, idle_controls: vec!["hold".into()] };
        Some(Ok(ScreenAnswer { reaction: ScreenReaction::default(), frame: Some(Ok(frame)) }))
    }
}

impl Still {
    fn open(&self) -> ScreenLoop {
        ScreenLoop::open(Surroundings::default(), Bindings::default(), |_| Ok(Box::new(self.clone())))
    }

    /// The conditions that it has been told since this was last asked.
    fn told(&self) -> Vec<Conditions> {
        let events = self.0.take().into_iter().flat_map(|call| call.events);
        events
            .filter_map(|it| if let ScreenEvent::Surroundings(it) = it { Some(it.conditions) } else { None })
            .collect()
    }
}

fn reading(screen: &mut ScreenLoop, now: u64) -> Option<String> {
    match screen.run(MatchTime(now), Some(1.0)).view?.nodes.remove(0).widget {
        Widget::Text(text) => Some(text.content),
        _ => None,
    }
}

#[test]
fn a_clock_changes_at_its_own_times_without_a_call_of_the_screen() {
    let runtime = Still::default();
    let mut screen = runtime.open();
    for (left, shown, next) in [
        (3_899_999, "1:04:59", Some(3_898_999)),
        (299_400, "4:59", Some(298_999)),
        (10_000, "0:10", Some(9_999)),
        (9_450, "9.4", Some(9_399)),
        (99, "0.0", None),
    ] {
        assert_eq!(reading(&mut screen, END - left).as_deref(), Some(shown));
        assert_eq!(screen.next_frame().map(|time| END - time.0), next);
        assert_eq!(reading(&mut screen, END - left), None, "in a pause");
    }
    assert_eq!((runtime.0.borrow().len(), screen.idle_controls()), (1, &["hold".to_owned()][..]));
}

#[test]
fn conditions_are_told_when_they_change_and_a_resize_when_it_has_settled() {
    let runtime = Still::default();
    let mut screen = runtime.open();
    screen.conditions = Conditions { language: "pt-BR".into(), touch: true, rated: true, width: 800.0, height: 600.0 };
    reading(&mut screen, END);
    assert_eq!(runtime.told(), [screen.conditions.clone()]);

    screen.set_surroundings(Surroundings::default());
    for width in 800..820 {
        screen.conditions.width = width as f32;
        reading(&mut screen, END);
    }
    assert_eq!(runtime.told(), []);
    for _ in 0..10 {
        if screen.next_frame().is_some() {
            reading(&mut screen, END);
        }
    }
    assert_eq!((runtime.told(), screen.next_frame()), (vec![screen.conditions.clone()], None));

    screen.conditions.rated = false;
    reading(&mut screen, END);
    assert_eq!(runtime.told(), [screen.conditions.clone()]);
}
