//! Finds a key that serde dropped without a word.
//!
//! When a type's own check fails inside a flattened `Option` or an untagged variant, serde goes on
//! with `None` or the next variant. A key was dropped if an unreadable value there changes nothing.

use crate::{
    Read,
    json::{Entry, Fault, Json, Kind, Path, Trace},
    text::quote,
};

/// `suspects` are the classes of faults that can lead to a loss.
pub(crate) fn find_loss(root: &Json, suspects: u8, bytes: usize, read: Read) -> Result<(), Fault> {
    let steps_left = 2_000_000 + 32 * bytes;
    Search { root, suspects, read, trail: Vec::new(), steps_left }.visit(root, &Path::Root)
}

struct Search<'a> {
    root: &'a Json<'a>,
    suspects: u8,
    read: Read<'a>,
    /// The indices that lead to the value at hand.
    trail: Vec<usize>,
    steps_left: usize,
}

impl Search<'_> {
    fn visit(&mut self, value: &Json, path: &Path) -> Result<(), Fault> {
        if self.steps_left == 0 {
            let message = "Is too much to check at once. Send it in smaller parts.".into();
            return Err(Fault { path: String::new(), message, kind: Kind::Own });
        }
        match value {
            Json::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.trail.push(index);
                    self.visit(item, &Path::Index(path, index))?;
                    self.trail.pop();
                }
            }
            Json::Object(entries) => {
                for (index, entry) in entries.iter().enumerate() {
                    self.trail.push(index);
                    if let Some(mut fault) = self.loss(entry) {
                        fault.path.insert_str(0, &path.pointer());
                        fault.message += if fault.message.ends_with('.') { "" } else { "." };
                        fault.message +=
                            &format!(" As it is, {} would be lost.", quote(&entry.key));
                        return Err(fault);
                    }
                    self.visit(&entry.value, &Path::Key(path, &entry.key))?;
                    self.trail.pop();
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The fault because of which the entry at the end of the trail is dropped.
    fn loss(&mut self, entry: &Entry) -> Option<Fault> {
        (!entry.value.is_null() && self.steps_left > 0).then_some(())?;
        // A tuple or an array cannot be cut, and serde knows none longer than 32.
        let mut traces =
            [1, 4, 32].into_iter().map(|longest| (longest, self.trace(longest, false)));
        let (longest, plain) = traces.find(|(_, trace)| trace.error.is_none())?;
        let suspect = plain.faults.iter().find(|fault| fault.kind.class() & self.suspects != 0)?;
        let unreadable = self.trace(longest, true);
        unreadable
            .ends_like(&plain)
            .then(|| plain.parts_from(&unreadable).unwrap_or(suspect).clone())
    }

    fn trace(&mut self, longest: usize, unreadable: bool) -> Trace {
        let mut excerpt = Excerpt { longest, unreadable, steps: 0 };
        let value = excerpt.of(self.root, Some(&self.trail));
        self.steps_left = self.steps_left.saturating_sub(excerpt.steps);
        Trace::of(&value, self.read)
    }
}

/// A copy in which long lists and maps keep one member, so that the search takes linear time.
struct Excerpt {
    longest: usize,
    unreadable: bool,
    steps: usize,
}

impl Excerpt {
    fn of<'a>(&mut self, value: &Json<'a>, trail: Option<&[usize]>) -> Json<'a> {
        self.steps += 1;
        let (next, rest) = trail.and_then(<[_]>::split_first).unzip();
        let next = next.copied();
        let kept = |length: usize, longest| match length > longest {
            true => next.unwrap_or(0)..next.unwrap_or(0) + 1,
            false => 0..length,
        };
        let trail_at = |index| rest.filter(|_| next == Some(index));
        match value {
            _ if self.unreadable && trail.is_some_and(<[_]>::is_empty) => Json::Unreadable,
            Json::List(items) => {
                let mut copy = Vec::new();
                for index in kept(items.len(), self.longest) {
                    copy.push(self.of(&items[index], trail_at(index)));
                }
                Json::List(copy)
            }
            Json::Object(entries) => {
                let (mut copy, mut last) = (Vec::new(), None);
                for index in kept(entries.len(), 64 * self.longest) {
                    let Entry { key, value, scalar_key, .. } = &entries[index];
                    let entry = Entry::new(key.clone(), self.of(value, trail_at(index)));
                    let entry = Entry { scalar_key: *scalar_key, ..entry };
                    // It goes last, so that failing there keeps no other fault from being counted.
                    if next == Some(index) { last = Some(entry) } else { copy.push(entry) }
                }
                copy.extend(last);
                Json::Object(copy)
            }
            _ => value.clone(),
        }
    }
}
