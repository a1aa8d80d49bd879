use super::*;

const TOOLS: [(&str, Overlap); 4] = [
    ("read", Overlap::Free),
    ("add", Overlap::Never),
    ("remove", Overlap::Never),
    ("form", Overlap::OutOfTurn),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Waiting,
    LetIn,
    Running,
    Aside,
    Returning,
    Ended,
}

/// Plays a random schedule, and checks the rules after each event.
fn play(seed: u64) {
    let (mut rng, mut queue) = (fastrand::Rng::with_seed(seed), Queue::default());
    let mut calls = Vec::<(usize, State)>::new();
    for step in 0..20_000 {
        let live: Vec<_> = (0..calls.len()).filter(|&call| calls[call].1 != State::Ended).collect();
        if step >= 150 && live.is_empty() {
            break;
        } else if step < 150 && (live.is_empty() || rng.u8(..3) == 0) {
            let tool = rng.usize(..TOOLS.len());
            queue.join(
                calls.len() as Number,
                TOOLS[tool].0.into(),
                TOOLS[tool].1,
                calls.len(),
                0.0,
            );
            calls.push((tool, State::Waiting));
        } else if let Some(call) = rng.choice(live) {
            let (number, state) = (call as Number, &mut calls[call].1);
            *state = match (*state, rng.u8(..8)) {
                (State::Waiting | State::Returning, _) if step >= 150 => *state,
                (_, 0) | (State::LetIn | State::Running, 1..4) => {
                    queue.leave(number);
                    State::Ended
                }
                (State::LetIn | State::Running, choice) => {
                    queue.run(number, 0.0);
                    if choice > 5 && queue.step_aside(number) {
                        State::Aside
                    } else {
                        State::Running
                    }
                }
                (State::Aside, _) => {
                    queue.step_back(number);
                    State::Returning
                }
                (state, _) => state,
            };
        }

        let any = |wanted: &dyn Fn(usize, State) -> bool| {
            calls.iter().any(|&(tool, state)| wanted(tool, state))
        };
        let is_starting = any(&|_, state| state == State::LetIn);
        let turn_is_taken =
            any(&|tool, state| TOOLS[tool].1 != Overlap::Free && state == State::Running);
        let may_go = |&(tool, state): &(usize, State)| match (state, TOOLS[tool].1) {
            (State::Waiting, Overlap::Free) => true,
            (State::Waiting, Overlap::Never) => {
                !turn_is_taken
                    && !any(&|other, state| {
                        other == tool && matches!(state, State::Aside | State::Returning)
                    })
            }
            (State::Waiting | State::Returning, _) => !turn_is_taken,
            _ => false,
        };
        let expected = calls.iter().position(may_go).filter(|_| !is_starting);
        assert_eq!(queue.admit(), expected, "seed {seed}, step {step}: {calls:?}");
        expected.into_iter().for_each(|call| calls[call].1 = State::LetIn);
    }
    assert!(calls.iter().all(|&(_, state)| state == State::Ended), "seed {seed}: {calls:?}");
    assert!(queue.free.is_empty() && queue.changing.is_empty() && queue.aside.is_empty());
    assert!(queue.turn.is_none() && queue.starting.is_none());
}

#[test]
fn the_earliest_call_that_may_go_is_let_in_and_every_call_ends() {
    (0..300).for_each(play);
}

#[test]
fn patience_is_counted_behind_one_running_call() {
    let mut queue = Queue::default();
    for (number, tool) in [(0, "add"), (1, "remove"), (2, "add")] {
        queue.join(number, tool.into(), Overlap::Never, number, 0.0);
    }
    assert_eq!((queue.admit(), queue.overdue(60_000.0)), (Some(0), vec![]), "it has not run yet");
    queue.run(0, 0.0);
    queue.leave(0);
    assert_eq!(queue.admit(), Some(1));
    queue.run(1, 9_000.0);
    assert_eq!(queue.overdue(18_999.0), []);
    assert_eq!(queue.overdue(19_000.0), [(2, "remove".into())]);
}

#[test]
fn a_call_behind_its_own_tool_is_told_so() {
    let mut queue = Queue::default();
    queue.join(0, "ask".into(), Overlap::Never, 0, 0.0);
    queue.admit();
    queue.run(0, 0.0);
    assert!(queue.step_aside(0));
    queue.join(1, "ask".into(), Overlap::Never, 1, 500.0);
    assert_eq!((queue.admit(), queue.overdue(10_500.0)), (None, vec![(1, "ask".into())]));
}
