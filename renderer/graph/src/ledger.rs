//! Values on the CPU that change together with lasting resources: when a graph is submitted, and only then.

use std::any::Any;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::{Arc, Weak};

use crate::error::{Error, Result};
use crate::stored::unique_id;

type Erased = Arc<dyn Any + Send + Sync>;

/// The name under which each executor keeps one `T`, such as the step that a simulation's buffers have reached.
///
/// [`Executor::committed`](crate::Executor::committed) reads it, and [`Graph::commit`](crate::Graph::commit) writes
/// it. A graph that is dropped, or fails, leaves it as it was.
#[derive(Debug)]
pub struct Ledger<T> {
    title: Arc<Title>,
    /// Each graph that would write it holds a clone.
    writers: Arc<()>,
    kind: PhantomData<fn() -> T>,
}

#[derive(Debug)]
struct Title {
    id: u64,
    name: &'static str,
}

/// What one graph has to do with one ledger.
pub(crate) struct Claim {
    title: Arc<Title>,
    action: Action,
}

enum Action {
    RelyOn(Erased),
    Commit { value: Erased, _writer: Arc<()> },
}

/// The values of one executor.
#[derive(Default)]
pub(crate) struct Ledgers(HashMap<u64, (Weak<Title>, Erased)>);

impl<T: Any + Send + Sync> Ledger<T> {
    /// A ledger with no value yet. Its values are dropped after it is.
    pub fn new(name: &'static str) -> Self {
        Self { title: Arc::new(Title { id: unique_id(), name }), writers: Arc::default(), kind: PhantomData }
    }

    /// Whether a graph that would write it has been neither submitted nor dropped.
    pub fn is_pending(&self) -> bool {
        Arc::strong_count(&self.writers) > 1
    }

    pub(crate) fn relying_on(&self, value: Arc<T>) -> Claim {
        Claim { title: self.title.clone(), action: Action::RelyOn(value) }
    }

    pub(crate) fn committing(&self, value: T) -> Claim {
        let action = Action::Commit { value: Arc::new(value), _writer: self.writers.clone() };
        Claim { title: self.title.clone(), action }
    }
}

impl Ledgers {
    pub fn get<T: Any + Send + Sync>(&self, ledger: &Ledger<T>) -> Option<Arc<T>> {
        self.0.get(&ledger.title.id)?.1.clone().downcast().ok()
    }

    pub fn check(&self, claims: &[Claim]) -> Result<()> {
        let is_outdated = |claim: &&Claim| match &claim.action {
            Action::RelyOn(value) => !self.0.get(&claim.title.id).is_some_and(|(_, held)| Arc::ptr_eq(held, value)),
            Action::Commit { .. } => false,
        };
        claims.iter().find(is_outdated).map_or(Ok(()), |claim| Err(Error::Outdated(claim.title.name)))
    }

    pub fn commit(&mut self, claims: Vec<Claim>) {
        for Claim { title, action } in claims {
            if let Action::Commit { value, .. } = action {
                self.0.insert(title.id, (Arc::downgrade(&title), value));
            }
        }
        self.0.retain(|_, (title, _)| title.strong_count() > 0);
    }
}
