//! Why a scene cannot be played.

use std::path::PathBuf;

use meniscus_pack::Problem;

/// A result whose error is an [`enum@Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a scene cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A scene, a file or an argument is wrong. The message says where, and the remedy.
    #[error("{0}")]
    Input(String),
    /// A frame cannot be planned or run.
    #[error(transparent)]
    Graph(#[from] meniscus_graph::Error),
    /// A result cannot be saved.
    #[error("{} cannot be written: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// Something else about this machine is in the way.
    #[error("{0}")]
    System(String),
}

impl Error {
    /// 2 for bad input, and 1 for any other failure.
    pub fn exit_code(&self) -> u8 {
        use meniscus_gpu::Error::{Limit, UnknownDevice};
        use meniscus_graph::Error::{Gpu, Misuse, Shader};
        match self {
            Self::Input(_) | Self::Graph(Shader(_) | Misuse { .. } | Gpu(Limit { .. } | UnknownDevice { .. })) => 2,
            _ => 1,
        }
    }
}

impl From<meniscus_gpu::Error> for Error {
    fn from(error: meniscus_gpu::Error) -> Self {
        Self::Graph(error.into())
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Input(problem.message)
    }
}
