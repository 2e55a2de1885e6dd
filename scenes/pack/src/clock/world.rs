//! Everything in a scene that steps change, at one moment.

use std::any::Any;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use glam::DAffine3;
use meniscus_gpu::Shape;
use meniscus_graph::Persistent;

use super::state::{State, decode, encode};
use crate::liquid::Liquid;

/// The typed state of every simulation, and the liquids that they all move in. A clone shares each state until it
/// changes it.
#[derive(Clone)]
pub struct World {
    states: Vec<Arc<dyn AnyState>>,
    liquids: Arc<[Arc<dyn Liquid>]>,
}

/// Finds one state in the world that it was added to, and in every later one.
pub struct Key<T>(usize, PhantomData<fn() -> T>);

/// How far each [instance](crate::Solid::instance) has moved since it was placed, if it has.
#[derive(Clone, Default)]
struct Placements(BTreeMap<usize, DAffine3>);

const PLACEMENTS: Key<Placements> = Key(0, PhantomData);

impl World {
    /// A world in which nothing has moved.
    pub fn new(liquids: &[Arc<dyn Liquid>]) -> Self {
        Self { states: vec![Arc::new(Placements::default())], liquids: liquids.into() }
    }

    /// Adds a state.
    pub fn add<T: State>(&mut self, state: T) -> Key<T> {
        self.states.push(Arc::new(state));
        Key(self.states.len() - 1, PhantomData)
    }

    /// A state.
    ///
    /// # Panics
    /// May do so if the key is from another scene.
    pub fn get<T: State>(&self, key: Key<T>) -> &T {
        (&*self.states[key.0] as &dyn Any).downcast_ref().expect("the key is from this scene")
    }

    /// A state, to change.
    ///
    /// # Panics
    /// As for [`Self::get`].
    pub fn get_mut<T: State>(&mut self, key: Key<T>) -> &mut T {
        (self.own(key.0) as &mut dyn Any).downcast_mut().expect("the key is from this scene")
    }

    /// Each state of one type, whichever pack added it.
    pub fn all<T: State>(&self) -> impl Iterator<Item = &T> {
        self.states.iter().filter_map(|state| (&**state as &dyn Any).downcast_ref())
    }

    /// The liquids of every pack.
    pub fn liquids(&self) -> &[Arc<dyn Liquid>] {
        &self.liquids
    }

    /// The transform that has carried the solids of an [instance](crate::Solid::instance) from where they were placed.
    pub fn placement(&self, instance: usize) -> Option<DAffine3> {
        self.get(PLACEMENTS).0.get(&instance).copied()
    }

    /// Moves the solids of an instance, which must have been marked [loose](crate::Solid::is_loose).
    pub fn place(&mut self, instance: usize, transform: DAffine3) {
        self.get_mut(PLACEMENTS).0.insert(instance, transform);
    }

    #[doc(hidden)]
    pub fn on_gpu(&self) -> Vec<Persistent<Shape>> {
        self.states.iter().flat_map(|state| state.on_gpu()).collect()
    }

    /// What states want read back, each with the state's number.
    #[doc(hidden)]
    pub fn reports(&self) -> Vec<(usize, Persistent<u64>)> {
        self.states.iter().enumerate().filter_map(|(number, state)| Some((number, state.report()?))).collect()
    }

    #[doc(hidden)]
    pub fn hear(&mut self, number: usize, report: &[u8]) {
        self.own(number).hear(report);
    }

    /// The memory of a checkpoint, on the CPU and the GPU together.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        let on_gpu = self.on_gpu().into_iter().map(|resource| resource.shape().bytes());
        self.states.iter().map(|state| state.bytes()).chain(on_gpu).sum()
    }

    #[doc(hidden)]
    pub fn save(&self) -> Option<Vec<Vec<u8>>> {
        self.states.iter().map(|state| state.save()).collect()
    }

    #[doc(hidden)]
    pub fn restored(mut self, saved: &[Vec<u8>]) -> Option<Self> {
        (saved.len() == self.states.len()).then_some(())?;
        saved.iter().enumerate().try_for_each(|(index, bytes)| self.own(index).restore(bytes))?;
        Some(self)
    }

    /// A state that no other world shares.
    fn own(&mut self, index: usize) -> &mut dyn AnyState {
        let state = &mut self.states[index];
        if Arc::strong_count(state) > 1 {
            *state = state.cloned();
        }
        Arc::get_mut(state).expect("nothing else holds it")
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl State for Placements {
    fn bytes(&self) -> u64 {
        (self.0.len() * size_of::<(usize, DAffine3)>()) as u64
    }

    fn save(&self) -> Option<Vec<u8>> {
        encode(&self.0)
    }

    fn restore(&mut self, saved: &[u8]) -> Option<()> {
        decode(saved).map(|placements| self.0 = placements)
    }
}

/// [`State`] as a trait object.
trait AnyState: Any + Send + Sync {
    fn cloned(&self) -> Arc<dyn AnyState>;
    fn on_gpu(&self) -> Vec<Persistent<Shape>>;
    fn report(&self) -> Option<Persistent<u64>>;
    fn hear(&mut self, report: &[u8]);
    fn bytes(&self) -> u64;
    fn save(&self) -> Option<Vec<u8>>;
    fn restore(&mut self, saved: &[u8]) -> Option<()>;
}

impl<T: State> AnyState for T {
    fn cloned(&self) -> Arc<dyn AnyState> {
        Arc::new(self.clone())
    }

    fn on_gpu(&self) -> Vec<Persistent<Shape>> {
        State::on_gpu(self)
    }

    fn report(&self) -> Option<Persistent<u64>> {
        State::report(self)
    }

    fn hear(&mut self, report: &[u8]) {
        State::hear(self, report);
    }

    fn bytes(&self) -> u64 {
        State::bytes(self)
    }

    fn save(&self) -> Option<Vec<u8>> {
        State::save(self)
    }

    fn restore(&mut self, saved: &[u8]) -> Option<()> {
        State::restore(self, saved)
    }
}
