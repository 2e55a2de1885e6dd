//! The graph's compiler and executor, on random graphs and on each kind of misuse.

#![allow(clippy::unwrap_used)]

mod execution;
mod hazards;
mod misuse;
mod random;
mod volumes;
