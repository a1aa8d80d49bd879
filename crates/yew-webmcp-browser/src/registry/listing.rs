//! One name: the claims on it, and its registration with the host.

use std::rc::Rc;

use implicit_clone::unsync::IString;

use crate::tool::{Descriptor, RegistrationError, ToolStatus};

const NAME_TAKEN: ToolStatus = ToolStatus::Failed(RegistrationError::DuplicateName);

/// Tells one registration with the host from another. Later ones are greater.
pub(crate) type Ticket = u32;

#[derive(Debug, PartialEq)]
pub(crate) enum Effect<C> {
    Register(Ticket, Rc<Descriptor>),
    Abort(Ticket),
    Status(C, ToolStatus),
}

pub(super) struct Name<C> {
    pub name: IString,
    /// In order of arrival. The first owns the name.
    pub claims: Vec<(C, Rc<Descriptor>)>,
    pub listing: Option<Listing<C>>,
    /// Calls whose results the host would lose if the listing went.
    pub holds: usize,
    pub is_dirty: bool,
}

pub(super) struct Listing<C> {
    pub ticket: Ticket,
    pub descriptor: Rc<Descriptor>,
    /// The claim that it was last in step with.
    pub owner: Option<C>,
    pub status: ToolStatus,
    pub is_awaited: bool,
    /// How often the host's list had changed when this was asked for.
    pub list_changes: u32,
}

impl<C> Listing<C> {
    /// Whether another script holds the name.
    pub fn is_blocked(&self) -> bool {
        self.status == NAME_TAKEN && !self.is_awaited
    }
}

impl<C: Clone> Name<C> {
    pub fn wanted(&self) -> Option<&Rc<Descriptor>> {
        self.claims.first().map(|(_, descriptor)| descriptor)
    }

    pub fn listed(&self) -> Option<&Rc<Descriptor>> {
        self.listing.as_ref().map(|listing| &listing.descriptor)
    }

    /// What the host should list after the next change.
    pub fn next(&self) -> Option<&Rc<Descriptor>> {
        if self.holds > 0 { self.listed() } else { self.wanted() }
    }

    pub fn may_be_free(&self, list_changes: u32) -> bool {
        self.listing
            .as_ref()
            .is_some_and(|listing| listing.is_blocked() && listing.list_changes != list_changes)
    }

    /// Replaces the listing.
    pub fn relist(
        &mut self,
        descriptor: Option<Rc<Descriptor>>,
        tickets: &mut Ticket,
        list_changes: u32,
        effects: &mut Vec<Effect<C>>,
    ) {
        let old = self.listing.take();
        effects.extend(old.as_ref().map(|old| Effect::Abort(old.ticket)));
        let Some(descriptor) = descriptor else { return };
        // Asking again for a name that another script holds is not news.
        let is_retry =
            old.is_some_and(|old| old.status == NAME_TAKEN && old.descriptor == descriptor);
        *tickets += 1;
        effects.push(Effect::Register(*tickets, descriptor.clone()));
        self.listing = Some(Listing {
            ticket: *tickets,
            descriptor,
            owner: None,
            status: if is_retry { NAME_TAKEN } else { ToolStatus::Registering },
            is_awaited: true,
            list_changes,
        });
    }

    /// Tells each claim where it stands. `unlisted` is for an owner that the host does not list.
    pub fn report(&self, is_fixed: bool, unlisted: &ToolStatus, effects: &mut Vec<Effect<C>>) {
        for (index, (claim, descriptor)) in self.claims.iter().enumerate() {
            let status = match &self.listing {
                _ if index > 0 => NAME_TAKEN,
                Some(listing) if is_fixed && listing.is_blocked() => unlisted.clone(),
                Some(listing) if listing.descriptor == *descriptor => listing.status.clone(),
                _ => unlisted.clone(),
            };
            effects.push(Effect::Status(claim.clone(), status));
        }
    }
}
