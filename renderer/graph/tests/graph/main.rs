//! The graph's compiler and executor, on random graphs and on each kind of misuse.

#![allow(clippy::unwrap_used)]

mod draws;
mod execution;
mod hazards;
mod lasting;
mod limits;
mod misuse;
mod parts;
mod random;
mod reuse;
mod volumes;
