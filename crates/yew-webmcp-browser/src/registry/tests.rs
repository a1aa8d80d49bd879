//! Random visits, against a model of a host.

use std::{collections::BTreeMap, rc::Rc};

use super::{CALL_TOOL, Effect, Registry, Route, Ticket, catalogue::LIST_TOOLS};
use crate::tool::{Annotations, Descriptor, RegistrationError, ToolStatus};

const OVERHEAD: usize = 80;

#[derive(Default)]
struct Visit {
    registry: Registry<u32>,
    /// Oldest first.
    claims: Vec<(u32, Rc<Descriptor>)>,
    statuses: BTreeMap<u32, ToolStatus>,
    holds: Vec<Rc<Descriptor>>,
    /// What the host lists for us.
    listed: Vec<(Ticket, Rc<Descriptor>)>,
    /// A name that the page's own script holds.
    script: Option<String>,
    answers: Vec<(Ticket, Rc<Descriptor>, bool)>,
    /// As a host would count them that looked at every chance.
    changes: usize,
    most_tools: usize,
    most_bytes: usize,
}

fn descriptor(name: &str, version: u8, bytes: usize) -> Rc<Descriptor> {
    Rc::new(Descriptor {
        name: name.to_owned().into(),
        json: format!("{name} {version} {}", "x".repeat(bytes)),
        annotations: Annotations::default(),
        exposed_to: Vec::new(),
    })
}

impl Visit {
    fn flush(&mut self) {
        let before = self.listed.clone();
        for effect in self.registry.flush(&|| OVERHEAD) {
            match effect {
                Effect::Register(ticket, tool) => {
                    assert!(self.listed.iter().all(|(_, other)| other.name != tool.name));
                    let is_free = self.script.as_deref() != Some(&tool.name);
                    self.listed.extend(is_free.then(|| (ticket, tool.clone())));
                    self.answers.push((ticket, tool, is_free));
                }
                Effect::Abort(ticket) => self.listed.retain(|(other, _)| *other != ticket),
                Effect::Status(claim, status) => drop(self.statuses.insert(claim, status)),
            }
        }
        self.changes += usize::from(self.listed != before);
        self.most_tools = self.most_tools.max(self.listed.len());
        let bytes = self.listed.iter().map(|(_, tool)| tool.json.len() + OVERHEAD).sum();
        self.most_bytes = self.most_bytes.max(bytes);
        for held in &self.holds {
            assert!(self.listed.iter().any(|(_, tool)| Rc::ptr_eq(tool, held)), "a held tool went");
        }
    }

    fn answer(&mut self, index: usize) {
        let (ticket, tool, accepted) = self.answers.remove(index);
        let answer = accepted.ok_or(RegistrationError::DuplicateName);
        self.registry.answer(&tool.name, ticket, answer);
    }

    fn let_go(&mut self) {
        if self.holds.pop().is_some_and(|tool| self.registry.let_go(&tool.name)) {
            self.flush();
        }
    }

    fn step(&mut self, rng: &mut fastrand::Rng, names: u32, bytes: usize) {
        let index = rng.usize(..self.claims.len().max(1));
        match rng.u8(..9) {
            0..3 => {
                for _ in 0..rng.u32(1..=names.div_ceil(4)) {
                    let name = match rng.u32(..names * 20) {
                        0 => CALL_TOOL.into(),
                        number => format!("t{}", number % names),
                    };
                    let (claim, tool) = (rng.u32(..), descriptor(&name, rng.u8(..2), bytes));
                    self.registry.claim(claim, tool.clone());
                    self.claims.push((claim, tool));
                }
            }
            3 | 4 if !self.claims.is_empty() => {
                let (claim, tool) = self.claims.remove(index);
                self.registry.release(&claim, &tool.name);
            }
            5 if !self.claims.is_empty() => {
                let (claim, tool) = &mut self.claims[index];
                *tool = descriptor(&tool.name, rng.u8(..), bytes);
                self.registry.claim(*claim, tool.clone());
            }
            6 => {
                if let Some((_, tool)) = rng.choice(&self.listed) {
                    self.registry.hold(&tool.name);
                    self.holds.push(tool.clone());
                }
            }
            7 => {
                let is_free = self.listed.iter().all(|(_, tool)| tool.name != "t0");
                self.script = (is_free && self.script.is_none()).then(|| "t0".into());
                self.registry.list_changed();
            }
            _ => self.let_go(),
        }
        if rng.bool() {
            self.flush();
        }
        while !self.answers.is_empty() && rng.u8(..8) > 0 {
            self.answer(rng.usize(..self.answers.len()));
        }
    }

    fn settle(&mut self) {
        self.flush();
        while !self.holds.is_empty() {
            self.let_go();
        }
        while !self.answers.is_empty() {
            while !self.answers.is_empty() {
                self.answer(0);
            }
            self.flush();
        }
        assert_eq!(self.registry.awaited(), 0);
    }

    fn owner(&self, name: &str) -> Option<&(u32, Rc<Descriptor>)> {
        self.claims.iter().find(|(_, tool)| tool.name == name)
    }

    /// No entry leads to a tool other than the one that it describes.
    fn check_routes(&self) {
        for (_, listed) in &self.listed {
            let expected = match (listed.name.as_str(), self.owner(&listed.name)) {
                (LIST_TOOLS, _) if self.registry.is_fixed() => Route::ListTools,
                (CALL_TOOL, _) if self.registry.is_fixed() => Route::CallTool,
                (_, Some((claim, live))) if live == listed => Route::Run(*claim),
                (_, Some((_, live))) => Route::Changed(live.clone()),
                (_, None) => Route::NotLive,
            };
            assert_eq!(self.registry.route(&listed.name), expected);
        }
    }
}

#[test]
fn a_host_without_limits_ends_up_with_the_first_claim_on_each_name() {
    for seed in 0..200 {
        let (mut rng, mut visit) = (fastrand::Rng::with_seed(seed), Visit::default());
        visit.registry.set_host(Some(false));
        for _ in 0..10 {
            (0..rng.u8(..12)).for_each(|_| visit.step(&mut rng, 6, 10));
            visit.settle();
            visit.check_routes();
            for (claim, tool) in &visit.claims {
                let owns = visit.owner(&tool.name).is_some_and(|(owner, _)| owner == claim)
                    && visit.script.as_deref() != Some(&tool.name);
                let taken = ToolStatus::Failed(RegistrationError::DuplicateName);
                assert_eq!(
                    visit.statuses[claim],
                    if owns { ToolStatus::Registered } else { taken },
                    "seed {seed}"
                );
                assert!(
                    !owns || visit.listed.iter().any(|(_, listed)| listed == tool),
                    "seed {seed}"
                );
            }
            assert!(
                visit.listed.iter().all(|(_, tool)| visit.registry.is_in_step(&tool.name)),
                "seed {seed}"
            );
        }
        for (claim, tool) in std::mem::take(&mut visit.claims) {
            visit.registry.release(&claim, &tool.name);
        }
        visit.settle();
        assert!(visit.listed.is_empty() && visit.registry.owners().next().is_none(), "seed {seed}");
    }
}

#[test]
fn however_long_the_visit_a_limited_host_sees_at_most_ten_changes() {
    let mut fixed = 0;
    for seed in 0..240 {
        let (mut rng, mut visit) = (fastrand::Rng::with_seed(seed), Visit::default());
        let (names, bytes) = [(6, 10), (200, 10), (40, 9_000)][seed as usize % 3];
        let cap = [None, None, Some(30), Some(2)][seed as usize % 4];
        visit.registry.set_host(Some(cap.is_none()));
        visit.registry.set_cap(cap);
        for _ in 0..12 {
            (0..rng.u8(..12)).for_each(|_| visit.step(&mut rng, names, bytes));
            visit.settle();
            visit.check_routes();
        }
        assert!(visit.changes <= 10, "seed {seed}: {} changes", visit.changes);
        assert!(
            visit.most_tools <= cap.unwrap_or(100) && visit.most_bytes <= 65_536,
            "seed {seed}"
        );
        if !visit.registry.is_fixed() {
            continue;
        }
        fixed += 1;
        for name in [LIST_TOOLS, CALL_TOOL] {
            assert!(visit.listed.iter().any(|(_, tool)| tool.name == name), "seed {seed}");
        }
        for (claim, tool) in visit.registry.owners() {
            assert_eq!(visit.owner(&tool.name).map(|(owner, _)| owner), Some(claim));
            assert_eq!(visit.statuses[claim], ToolStatus::Registered, "seed {seed}: {}", tool.name);
        }
    }
    assert!(fixed > 230, "only {fixed} visits were long enough");
}

#[test]
fn the_fixed_list_has_live_tools_first_and_then_those_seen_before() {
    let mut visit = Visit::default();
    visit.registry.set_host(Some(false));
    visit.registry.set_cap(Some(5));
    for (claim, name) in (0..9).zip("abcdefghi".chars().map(String::from)) {
        assert!(!visit.registry.is_fixed());
        if let Some((claim, tool)) = visit.claims.pop() {
            visit.registry.release(&claim, &tool.name);
        }
        visit.claims.push((claim, descriptor(&name, 0, 10)));
        visit.registry.claim(claim, visit.claims[0].1.clone());
        visit.settle();
    }
    let names: Vec<_> = visit.listed.iter().map(|(_, tool)| tool.name.as_str()).collect();
    assert_eq!(names, [LIST_TOOLS, CALL_TOOL, "i", "a", "b"]);
}
