//! The claims on each name, in order of arrival. The first that wants the name owns it.
//!
//! Changes are only noted here, and reach the host once the render is over. By then a name that
//! changed hands has one claim again, whichever component's effect ran first.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use implicit_clone::unsync::IString;

use super::{Claim, RegistrationError, ToolStatus, discovery, offer::Offer, settle};
use crate::devtools::{self, Event};

#[derive(Clone, Default)]
struct Name {
    name: IString,
    claims: Vec<Rc<Claim>>,
    offer: Option<Rc<Offer>>,
}

impl Name {
    fn owner(&self) -> Option<&Rc<Claim>> {
        self.claims.iter().find(|claim| claim.wants_name())
    }
}

thread_local! {
    /// Sorted. A map would add more to the download than it could save in time.
    static NAMES: RefCell<Vec<Name>> = const { RefCell::new(Vec::new()) };
    static SYNCS: Cell<u32> = const { Cell::new(0) };
    static CHANGED: RefCell<Vec<IString>> = const { RefCell::new(Vec::new()) };
}

fn find(names: &[Name], name: &str) -> Result<usize, usize> {
    names.binary_search_by(|entry| entry.name.as_str().cmp(name))
}

/// A copy, so that no borrow is held while listeners and the host run.
fn get(name: &str) -> Name {
    NAMES
        .with_borrow(|names| find(names, name).map(|index| names[index].clone()))
        .unwrap_or_default()
}

fn edit(name: &IString, change: &mut dyn FnMut(&mut Name)) {
    NAMES.with_borrow_mut(|names| {
        let index = find(names, name).unwrap_or_else(|index| {
            names.insert(index, Name { name: name.clone(), ..Name::default() });
            index
        });
        change(&mut names[index]);
        if names[index].claims.is_empty() && names[index].offer.is_none() {
            names.remove(index);
        }
    });
}

pub(super) fn join(name: &IString, claim: &Rc<Claim>) {
    edit(name, &mut |entry| entry.claims.push(claim.clone()));
    touch(name);
}

pub(super) fn leave(name: &IString, claim: &Rc<Claim>) {
    edit(name, &mut |entry| entry.claims.retain(|other| !Rc::ptr_eq(other, claim)));
    touch(name);
}

/// Has the name looked at again after the current render.
pub(super) fn touch(name: &IString) {
    CHANGED.with_borrow_mut(|changed| changed.push(name.clone()));
    settle::schedule();
}

pub(super) fn touch_all() {
    for entry in NAMES.with_borrow(Vec::clone) {
        touch(&entry.name);
    }
}

pub(super) fn is_empty() -> bool {
    NAMES.with_borrow(Vec::is_empty)
}

pub(crate) fn offer(name: &str) -> Option<Rc<Offer>> {
    NAMES.with_borrow(|names| names[find(names, name).ok()?].offer.clone())
}

pub(crate) fn owner(name: &str) -> Option<Rc<Claim>> {
    get(name).owner().cloned()
}

pub(crate) fn owners() -> Vec<Rc<Claim>> {
    NAMES.with_borrow(|names| names.iter().filter_map(Name::owner).cloned().collect())
}

pub(crate) fn claims() -> Vec<Rc<Claim>> {
    NAMES.with_borrow(|names| names.iter().flat_map(|name| name.claims.clone()).collect())
}

/// Counts the announcements, by whichever task.
pub(super) fn syncs() -> u32 {
    SYNCS.get()
}

/// Brings the host in step with every changed name.
pub(super) fn sync() {
    let changed = CHANGED.take();
    if changed.is_empty() {
        return;
    }
    for name in &changed {
        sync_name(name);
    }
    announce();
}

/// Tells those who wait, and observers, that statuses may have changed.
pub(super) fn announce() {
    SYNCS.set(SYNCS.get().wrapping_add(1));
    devtools::emit(&|| Event::ToolsChanged);
}

pub(super) fn sync_name(name: &IString) {
    let (entry, host) = (get(name), discovery::host());
    let owner = entry.owner();
    if !entry.offer.as_ref().is_some_and(|offer| offer.stands(owner, host.as_ref())) {
        if let Some(old) = &entry.offer {
            old.withdraw();
        }
        let offer = owner.zip(host.as_ref()).and_then(|(owner, host)| Offer::make(owner, host));
        edit(name, &mut |entry| entry.offer.clone_from(&offer));
    }
    let offer = offer(name);
    for claim in &entry.claims {
        let status = match (&offer, owner) {
            _ if !claim.wants_name() => claim.status.borrow().clone(),
            (_, Some(owner)) if !Rc::ptr_eq(claim, owner) => {
                ToolStatus::Failed(RegistrationError::DuplicateName)
            }
            (Some(offer), _) => offer.status_of(claim),
            (None, _) => ToolStatus::Unsupported,
        };
        claim.set_status(status);
    }
}
