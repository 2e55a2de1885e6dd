//! Why a graph cannot be compiled or run.

use meniscus_gpu::ShaderError;

/// A result whose error is an [`enum@Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a graph cannot be compiled or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A pass was declared wrongly.
    #[error("the pass `{pass}` {misuse}")]
    Misuse {
        /// The pass's name.
        pass: String,
        /// What it did.
        misuse: Misuse,
    },
    /// A pass's shader does not compile.
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// A graph relied on a value of the [`Ledger`](crate::Ledger) with this name, which the executor does not hold.
    #[error("this graph follows a state of {0} that the executor has left, or never had. Declare it again")]
    Outdated(&'static str),
    /// The executor's [`stop`](crate::Executor::stop) was raised.
    #[error("the work was stopped")]
    Stopped,
    /// The device failed.
    #[error(transparent)]
    Gpu(#[from] meniscus_gpu::Error),
}

/// A mistake in declaring a pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant means")]
pub enum Misuse {
    #[error("reads `{0}` before any pass has written it. Write or zero it first")]
    Unwritten(String),
    #[error("uses a handle to `{resource}` from before `{writer}` wrote it. Use the handle that the write updated")]
    Stale { resource: String, writer: String },
    #[error("uses a handle to `{0}` whose write was never given to a pass")]
    Dangling(String),
    #[error("binds `{0}` to a resource of another graph. Handles last for one frame; use a `Persistent`")]
    Foreign(String),
    #[error("uses `{0}` in two ways that cannot be combined. Read from a copy")]
    Conflict(String),
    #[error("binds nothing to `{0}`, which its shader uses")]
    Unbound(String),
    #[error("binds `{resource}` to `{slot}`, which takes {expected}")]
    Mismatch { resource: String, slot: String, expected: &'static str },
    #[error("has a wrong uniform: {0}")]
    Uniform(String),
    #[error("needs `{0}` and `{1}` to have the same size and samples")]
    Shapes(String, String),
    #[error("goes past the end of `{0}`")]
    Overflow(String),
    #[error("uses the image `{resource}`, which cannot be made: {reason}")]
    Image { resource: String, reason: String },
    #[error("has no download for a ticket of another graph. Take each from its own graph's outcome")]
    ForeignTicket,
    #[error("needs {0}")]
    Needs(&'static str),
}
