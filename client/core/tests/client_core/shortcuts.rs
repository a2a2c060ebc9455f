//! Keys that only repeat a view's own buttons.

use parlor_client_core::{
    Bindings, GamepadButton, PadLayout, SavedBindings, ScreenAnswer, ScreenCall, ScreenLoop, ScreenRuntime,
};
use parlor_model::views::{self, Gestures, Node, View, Widget};
use parlor_model::{Control, Fault, Frame, MatchTime, ScreenReaction, Surroundings};

/// A screen whose first view has a button with this id, and whose later ones have none.
struct OneButton(Option<&'static str>);

impl ScreenRuntime for OneButton {
    fn call(&mut self, _: ScreenCall) {}

    fn answer(&mut self) -> Option<Result<ScreenAnswer, Fault>> {
        let control =
            |id: &str| views::Control { id: id.into(), enabled: true, selected: false, gestures: Gestures::CLICK };
        let nodes = vec![Node { control: self.0.take().map(control), ..Node::new(Widget::Button) }];
        let frame = Frame {
            view: View { width: 1.0, height: 1.0, background: None, nodes },
            redraw_at: None,
            idle_controls: Vec::new(),
        };
        Some(Ok(ScreenAnswer { reaction: ScreenReaction::default(), frame: Some(Ok(frame)) }))
    }
}

#[test]
fn they_get_no_pad_and_leave_a_gamepad_to_the_view() {
    for (other_key, button, has_pad) in
        [("KeyC", "undo", false), ("KeyC", "tile", true), ("Space", "undo", true), ("ArrowLeft", "undo", true)]
    {
        let controls = [("undo", "KeyU"), ("other", other_key)].map(|(id, key)| Control {
            id: id.into(),
            label: id.into(),
            keys: vec![key.into()],
        });
        let start = |_: &_| Ok(Box::new(OneButton(Some(button))) as _);
        let mut screen =
            ScreenLoop::open(Surroundings::default(), Bindings::new(&controls, &SavedBindings::new()), start);
        for aspect in [1.0, 2.0] {
            assert!(screen.run(MatchTime(0), Some(aspect)).view.is_some());
            screen.set_bindings(&Bindings::new(&controls, &[("undo".into(), vec!["KeyZ".into()])].into()));
            assert_eq!(PadLayout::of(screen.bindings()).is_empty(), !has_pad, "{other_key} with {button}");
            assert_eq!(GamepadButton::South.control(screen.bindings()).is_some(), has_pad);
        }
    }
}
