//! The screen's loop and a replay's playback, with a runtime that answers only when the test says so.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use parlor_client_core::replay::{Playback, Reached, Replay};
use parlor_client_core::{Bindings, ScreenAnswer, ScreenCall, ScreenLoop, ScreenRuntime};
use parlor_model::views::{Gesture, Input, View};
use parlor_model::{Fault, FaultKind, Frame, MatchTime, News, ScreenReaction, Sound, Surroundings};
use serde_json::json;

use crate::wire::{HASH, MATCH, action};

const IN_VIEW: Option<f32> = Some(1.0);

/// Its screen always wants a frame. Each view is as wide as its time, and each event is an action and a sound.
#[derive(Clone, Default)]
struct Slow {
    calls: Rc<RefCell<Vec<ScreenCall>>>,
    answer: Rc<RefCell<Option<Result<ScreenAnswer, Fault>>>>,
}

impl ScreenRuntime for Slow {
    fn call(&mut self, call: ScreenCall) {
        self.calls.borrow_mut().push(call);
    }

    fn answer(&mut self) -> Option<Result<ScreenAnswer, Fault>> {
        self.answer.take()
    }
}

impl Slow {
    fn open(&self) -> Box<ScreenLoop> {
        Box::new(ScreenLoop::open(Surroundings::default(), Bindings::default(), |_| Ok(Box::new(self.clone()))))
    }

    fn finish(&self) {
        let ScreenCall { now, events, aspect, .. } = self.calls.borrow().last().expect("a call").clone();
        let actions = vec![action("a"); events.len()];
        let sounds = vec![Sound { asset: now.0.to_string(), volume: 1.0 }; events.len()];
        let view = View { width: now.0 as f32, height: 1.0, background: None, nodes: Vec::new() };
        let frame = aspect.map(|_| Ok(Frame { view, redraw_at: Some(now), idle_controls: Vec::new() }));
        let reaction = ScreenReaction { actions, sounds, ..ScreenReaction::default() };
        self.answer.replace(Some(Ok(ScreenAnswer { reaction, frame })));
    }

    /// The `now`, the `shown_at` and the number of events of each call.
    fn calls(&self) -> Vec<(u64, u64, usize)> {
        self.calls.borrow().iter().map(|call| (call.now.0, call.shown_at.0, call.events.len())).collect()
    }
}

fn show(screen: &mut ScreenLoop, now: u64) -> Option<f32> {
    screen.run(MatchTime(now), IN_VIEW).view.map(|view| view.width)
}

/// The view of the time 100 is on show, and the one of 116 is being drawn.
fn drawing() -> (Slow, Box<ScreenLoop>) {
    let runtime = Slow::default();
    let mut screen = runtime.open();
    assert_eq!(show(&mut screen, 100), None);
    runtime.finish();
    assert_eq!(show(&mut screen, 104), Some(100.0));
    assert_eq!(show(&mut screen, 116), None);
    (runtime, screen)
}

fn press() -> [Input; 1] {
    [Input { id: "drop".into(), gesture: Gesture::Pressed }]
}

#[test]
fn a_screen_that_always_wants_a_frame_gets_one_for_each_of_the_faces() {
    let (runtime, mut screen) = drawing();
    assert_eq!((screen.is_waiting(), screen.next_frame(), screen.next_wake()), (true, None, None));
    assert_eq!(show(&mut screen, 132), None);
    runtime.finish();
    assert_eq!(show(&mut screen, 135), Some(116.0));
    assert_eq!((screen.is_waiting(), screen.next_frame()), (false, Some(MatchTime(116))));
    assert_eq!(runtime.calls(), [(100, 100, 0), (116, 100, 0)]);
}

#[test]
fn a_press_during_a_call_keeps_its_time_and_the_view_that_was_on_show() {
    let (runtime, mut screen) = drawing();
    screen.input(press());
    assert_eq!(show(&mut screen, 118), None);
    screen.tell([News::Acknowledged(1)]);
    runtime.finish();
    assert_eq!(show(&mut screen, 140), Some(116.0));
    assert_eq!(runtime.calls()[2..], [(118, 100, 2)]);

    screen.input(press());
    runtime.finish();
    assert_eq!(screen.run(MatchTime(150), IN_VIEW).actions.len(), 2);
    assert_eq!(runtime.calls()[3..], [(150, 116, 1)]);
}

#[test]
fn a_view_that_comes_while_out_of_view_is_not_on_show_until_it_is_taken() {
    let (runtime, mut screen) = drawing();
    runtime.finish();
    assert!(screen.run(MatchTime(120), None).view.is_none());
    screen.input(press());
    assert_eq!(show(&mut screen, 130), Some(116.0));
    assert_eq!(runtime.calls()[2..], [(130, 100, 1)]);
}

#[test]
fn a_late_fault_ends_the_wait_and_is_reported_once() {
    let (runtime, mut screen) = drawing();
    let fault = Fault::new(FaultKind::Fuel, "it loops");
    runtime.answer.replace(Some(Err(fault.clone())));
    assert_eq!((show(&mut screen, 5000), screen.is_waiting()), (None, false));
    assert_eq!([screen.take_new_fault(), screen.take_new_fault()], [Some(fault), None]);
    assert_eq!(screen.next_frame(), None);
}

#[test]
fn a_playback_waits_for_each_answer_and_keeps_the_times_and_the_recent_sounds() {
    let reset = json!({"at": 0, "happening": {"reset": {"hash": HASH, "seq": 0, "catch_up": [], "pending": null}}});
    let moment = |at: u64| json!({"at": at, "happening": {"acknowledged": 1}});
    let timeline = json!([reset, moment(10), moment(4900), moment(4950), moment(6000)]);
    let record = json!({"id": MATCH, "game": "a", "title": "A", "players": [], "outcome": {"ranking": []},
        "ended_at": 0, "duration": 6000, "rated": false, "private": false, "reveals": false});
    let file = json!({"parlor_replay": 1, "match": record, "modules": [HASH], "options": {}, "rewind": 0,
        "content": {"one_viewer": {"seat": 0, "timeline": timeline}}});
    let replay = Replay::parse(file.to_string().as_bytes()).unwrap();
    let mut playback = Playback::new(Arc::new(replay), serde_json::from_str(&timeline.to_string()).unwrap());

    let runtime = Slow::default();
    let mut go = || match playback.go_to(MatchTime(5000), |_, _, _, _| Some(runtime.open()), || false) {
        Reached::There(_, sounds) => Some(sounds.into_iter().map(|sound| sound.asset).collect::<Vec<_>>()),
        Reached::NotYet | Reached::Absent => None,
    };
    for calls in 1..=4 {
        assert_eq!([go(), go()], [None, None]);
        assert_eq!(runtime.calls().len(), calls);
        runtime.finish();
    }
    assert_eq!(go().unwrap(), ["4900", "4950"]);
    assert_eq!(runtime.calls(), [(0, 0, 0), (10, 10, 1), (4900, 4900, 1), (4950, 4950, 1)]);
}
