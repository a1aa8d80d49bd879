//! All names, and keeping the host in step with them.
//!
//! Events are only noted, and have their effects in `flush`, once the render is over. By then a
//! name that changed hands has one claim again, whichever component's effect ran first.

use std::rc::Rc;

use implicit_clone::unsync::IString;

use super::{
    catalogue::{CALL_TOOL, Catalogue, LIST_TOOLS},
    listing::{Effect, Listing, Name, Ticket},
};
use crate::tool::{Descriptor, RegistrationError, ToolStatus};

/// `C` identifies a claim.
pub(crate) struct Registry<C> {
    /// Sorted. A map would add more to the download than it could save in time.
    names: Vec<Name<C>>,
    dirty: Vec<IString>,
    has_host: bool,
    /// The app's own cap on listed tools.
    cap: Option<usize>,
    catalogue: Option<Catalogue>,
    tickets: Ticket,
    awaited: usize,
    /// Counts the changes to the host's list, by anyone.
    list_changes: u32,
    /// Names to ask for again when that list changes.
    blocked: Vec<IString>,
    /// Counts the bursts in which we changed it.
    bursts: usize,
}

/// Where a call of a listed entry goes.
#[derive(Debug, PartialEq)]
pub(crate) enum Route<C> {
    Run(C),
    ListTools,
    CallTool,
    NotLive,
    /// The live tool is no longer what the entry says.
    Changed(Rc<Descriptor>),
}

impl<C> Default for Registry<C> {
    fn default() -> Self {
        Self {
            names: Vec::new(),
            dirty: Vec::new(),
            has_host: false,
            cap: None,
            catalogue: None,
            tickets: 0,
            awaited: 0,
            list_changes: 0,
            blocked: Vec::new(),
            bursts: 0,
        }
    }
}

impl<C: Clone + PartialEq> Registry<C> {
    fn find(&self, name: &str) -> Result<usize, usize> {
        self.names.binary_search_by(|entry| entry.name.as_str().cmp(name))
    }

    fn get(&self, name: &str) -> Option<&Name<C>> {
        self.names.get(self.find(name).ok()?)
    }

    /// The entry for `name`, which the next flush will look at.
    fn touch(&mut self, name: &IString) -> &mut Name<C> {
        let index = self.find(name).unwrap_or_else(|index| {
            let (name, claims) = (name.clone(), Vec::new());
            self.names
                .insert(index, Name { name, claims, listing: None, holds: 0, is_dirty: false });
            index
        });
        let entry = &mut self.names[index];
        if !std::mem::replace(&mut entry.is_dirty, true) {
            self.dirty.push(name.clone());
        }
        entry
    }

    fn touch_where(&mut self, condition: &mut dyn FnMut(&mut Name<C>) -> bool) {
        for entry in &mut self.names {
            if condition(entry) && !std::mem::replace(&mut entry.is_dirty, true) {
                self.dirty.push(entry.name.clone());
            }
        }
    }

    /// Makes a claim, or changes the definition of one that keeps its place.
    pub fn claim(&mut self, claim: C, descriptor: Rc<Descriptor>) {
        let claims = &mut self.touch(&descriptor.name).claims;
        match claims.iter_mut().find(|(other, _)| *other == claim) {
            Some((_, known)) => *known = descriptor,
            None => claims.push((claim, descriptor)),
        }
    }

    pub fn release(&mut self, claim: &C, name: &IString) {
        self.touch(name).claims.retain(|(other, _)| other != claim);
    }

    /// Starts afresh with no host, or with one that does or does not limit its list. The caller
    /// ends the registrations with the last one.
    pub fn set_host(&mut self, limits_list: Option<bool>) {
        self.touch_where(&mut |entry| {
            entry.listing = None;
            true
        });
        (self.has_host, self.awaited, self.bursts) = (limits_list.is_some(), 0, 0);
        self.catalogue = limits_list.filter(|&limits| limits).map(|_| Catalogue::new());
    }

    /// Treats any host as one that limits its list, and that to this many tools.
    pub fn set_cap(&mut self, cap: Option<usize>) {
        if std::mem::replace(&mut self.cap, cap) != cap {
            self.touch_where(&mut |_| true);
        }
    }

    pub fn answer(
        &mut self,
        name: &IString,
        ticket: Ticket,
        answer: Result<(), RegistrationError>,
    ) {
        let listing = self.touch(name).listing.as_mut();
        let Some(listing) = listing.filter(|listing| listing.ticket == ticket) else { return };
        let was_retry = matches!(listing.status, ToolStatus::Failed(_));
        let changed_nothing = was_retry && answer.is_err();
        listing.status = answer.map_or_else(ToolStatus::Failed, |()| ToolStatus::Registered);
        self.awaited -= usize::from(std::mem::take(&mut listing.is_awaited));
        if let Some(catalogue) = &mut self.catalogue {
            catalogue.changes = catalogue.changes.saturating_sub(changed_nothing.into());
        }
        if self.is_fixed() && name == CALL_TOOL {
            self.touch_where(&mut |_| true);
        }
    }

    /// How many registrations the host has yet to answer.
    pub fn awaited(&self) -> usize {
        self.awaited
    }

    /// Stops counting on those answers. They are still taken if they come.
    pub fn stop_awaiting(&mut self) {
        self.awaited = 0;
        self.names
            .iter_mut()
            .flat_map(|entry| &mut entry.listing)
            .for_each(|listing| listing.is_awaited = false);
    }

    /// The host's list has changed. Says whether a name that another script held may now be free.
    pub fn list_changed(&mut self) -> bool {
        self.list_changes += 1;
        let blocked = std::mem::take(&mut self.blocked);
        blocked.iter().for_each(|name| _ = self.touch(name));
        !blocked.is_empty()
    }

    pub fn has_blocked(&self) -> bool {
        !self.blocked.is_empty()
    }

    /// Keeps the listing of `name` as it is, until `let_go`.
    pub fn hold(&mut self, name: &str) {
        if let Ok(index) = self.find(name) {
            self.names[index].holds += 1;
        }
    }

    /// Whether a hold keeps the host from listing a tool as it now is.
    pub fn is_held_back(&self) -> bool {
        !self.is_fixed() && self.names.iter().any(|entry| entry.next() != entry.wanted())
    }

    /// Says whether that calls for a flush.
    pub fn let_go(&mut self, name: &IString) -> bool {
        let (Ok(index), is_fixed) = (self.find(name), self.is_fixed()) else { return false };
        let entry = &mut self.names[index];
        entry.holds = entry.holds.saturating_sub(1);
        let is_due = entry.holds == 0
            && !is_fixed
            && (entry.wanted() != entry.listed()
                || entry.listing.is_none()
                || !self.dirty.is_empty());
        if is_due {
            self.touch(name);
        }
        is_due
    }

    /// `overhead` tells the bytes that the host adds to each descriptor.
    pub fn flush(&mut self, overhead: &dyn Fn() -> usize) -> Vec<Effect<C>> {
        let mut effects = Vec::new();
        if self.dirty.is_empty() {
            return effects;
        }
        let in_step = !self.has_host || self.is_fixed() || self.relist(overhead, &mut effects);
        if !effects.is_empty() {
            self.bursts += 1;
            let listings = self.names.iter().flat_map(|entry| &entry.listing);
            self.awaited = listings.filter(|listing| listing.is_awaited).count();
        }
        let unlisted = match self.get(CALL_TOOL).and_then(|entry| entry.listing.as_ref()) {
            Some(gateway) if self.is_fixed() => gateway.status.clone(),
            _ if self.has_host => ToolStatus::Registering,
            _ => ToolStatus::Unsupported,
        };
        let is_fixed = self.is_fixed();
        for entry in self.names.iter_mut().filter(|entry| entry.is_dirty) {
            entry.is_dirty = !in_step;
            entry.report(is_fixed, &unlisted, &mut effects);
            if entry.listing.as_ref().is_some_and(Listing::is_blocked)
                && !is_fixed
                && !self.blocked.contains(&entry.name)
            {
                self.blocked.push(entry.name.clone());
            }
            if let (Some(listing), Some((owner, wanted))) =
                (&mut entry.listing, entry.claims.first())
                && listing.descriptor == *wanted
            {
                listing.owner = (!is_fixed).then(|| owner.clone());
            }
        }
        if in_step {
            self.dirty.clear();
            self.names.retain(|entry| {
                !entry.claims.is_empty() || entry.listing.is_some() || entry.holds > 0
            });
        }
        effects
    }

    /// Changes the host's list. Says whether it could, or must try again after a hold.
    fn relist(&mut self, overhead: &dyn Fn() -> usize, effects: &mut Vec<Effect<C>>) -> bool {
        let dirty: Vec<_> = self.dirty.iter().filter_map(|name| self.find(name).ok()).collect();
        if let Some(cap) = self.cap {
            let catalogue = self.catalogue.get_or_insert_with(Catalogue::new);
            catalogue.max_tools = catalogue.max_tools.min(cap);
        }
        if let Some(catalogue) = &mut self.catalogue {
            catalogue.overhead = overhead();
            let mut changes = false;
            for entry in dirty.iter().map(|&index| &self.names[index]) {
                entry.wanted().into_iter().for_each(|tool| catalogue.remember(tool));
                changes |= entry.next() != entry.listed();
            }
            let next: Vec<_> = self.names.iter().filter_map(Name::next).cloned().collect();
            if changes && !catalogue.can_change() || !catalogue.fits(&next) {
                return self.fix(effects);
            }
            catalogue.changes += usize::from(changes);
        }
        for index in dirty {
            let entry = &mut self.names[index];
            // Each retry is paid for as a change, and refunded if it is refused.
            let mut may_retry = || {
                self.catalogue.as_mut().is_none_or(|catalogue| {
                    catalogue.can_change().then(|| catalogue.changes += 1).is_some()
                })
            };
            if entry.next() != entry.listed() || entry.may_be_free(self.list_changes) && may_retry()
            {
                entry.relist(entry.next().cloned(), &mut self.tickets, self.list_changes, effects);
            }
        }
        true
    }

    fn fix(&mut self, effects: &mut Vec<Effect<C>>) -> bool {
        let held = self.names.iter().filter(|entry| entry.holds > 0);
        let staying = held.filter_map(Name::listed).cloned().collect();
        let Some(mut catalogue) = self.catalogue.take() else { return true };
        let list = catalogue.fix(staying, &|name| self.owner(name).is_some());
        catalogue.changes += usize::from(list.is_some());
        self.catalogue = Some(catalogue);
        let Some(list) = list else { return false };
        // Removals come first, so that the list is never over its limits on the way.
        self.touch_where(&mut |entry| {
            if entry.listed().is_some_and(|listed| !list.contains(listed)) {
                entry.relist(None, &mut 0, 0, effects);
            }
            entry.listing.iter_mut().for_each(|listing| listing.owner = None);
            true
        });
        let mut tickets = self.tickets;
        for tool in list {
            let entry = self.touch(&tool.name);
            if entry.listing.is_none() {
                entry.relist(Some(tool), &mut tickets, 0, effects);
            }
        }
        self.tickets = tickets;
        true
    }

    pub fn is_fixed(&self) -> bool {
        self.catalogue.as_ref().is_some_and(|catalogue| catalogue.is_fixed)
    }

    pub fn is_limited(&self) -> bool {
        self.catalogue.is_some()
    }

    /// No fewer than the changes that the host has seen.
    pub fn changes(&self) -> usize {
        self.catalogue.as_ref().map_or(self.bursts, |catalogue| catalogue.changes)
    }

    /// Whether the host lists the tool that owns `name` as it is, and will follow it.
    pub fn is_in_step(&self, name: &str) -> bool {
        let wanted = self.owner(name).map(|(_, descriptor)| descriptor);
        !self.is_fixed() && wanted.is_some() && wanted == self.listed(name)
    }

    pub fn owner(&self, name: &str) -> Option<&(C, Rc<Descriptor>)> {
        self.get(name)?.claims.first()
    }

    /// By name.
    pub fn owners(&self) -> impl Iterator<Item = &(C, Rc<Descriptor>)> {
        self.names.iter().filter_map(|entry| entry.claims.first())
    }

    /// What we have the host list under `name`.
    pub fn listed(&self, name: &str) -> Option<&Rc<Descriptor>> {
        let listing = self.get(name)?.listing.as_ref()?;
        (!matches!(listing.status, ToolStatus::Failed(_))).then_some(&listing.descriptor)
    }

    pub fn route(&self, name: &str) -> Route<C> {
        let entry = self.get(name);
        match (name, entry.and_then(|entry| entry.listing.as_ref().zip(entry.claims.first()))) {
            (LIST_TOOLS, _) if self.is_fixed() => Route::ListTools,
            (CALL_TOOL, _) if self.is_fixed() => Route::CallTool,
            (_, None) => Route::NotLive,
            (_, Some((listing, (owner, live)))) => {
                // While a listing is held, its own tool may be reworded, as it may between calls.
                let is_reworded = listing.owner.as_ref() == Some(owner)
                    && listing.descriptor.annotations == live.annotations;
                match is_reworded || listing.descriptor == *live {
                    true => Route::Run(owner.clone()),
                    false => Route::Changed(live.clone()),
                }
            }
        }
    }
}
