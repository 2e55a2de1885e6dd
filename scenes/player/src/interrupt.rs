//! Ctrl-C ends a program at once, unless a draft of a file is on disk. Then it waits for the draft to be removed.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static MAY_END: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static WAS_ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Holds Ctrl-C back while it lives. A second Ctrl-C is not held.
pub struct Delay {
    might_end: bool,
}

impl Default for Delay {
    fn default() -> Self {
        Self { might_end: MAY_END.swap(false, SeqCst) }
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        MAY_END.store(self.might_end, SeqCst);
    }
}

/// Fails once a Ctrl-C has been held back.
pub fn check() -> io::Result<()> {
    if WAS_ASKED.load(SeqCst) { Err(io::Error::other("the program was interrupted")) } else { Ok(()) }
}

pub(crate) fn listen() -> io::Result<()> {
    [SIGINT, SIGTERM].into_iter().try_for_each(|signal| {
        flag::register_conditional_default(signal, MAY_END.clone())?;
        flag::register_conditional_default(signal, WAS_ASKED.clone())?;
        flag::register(signal, WAS_ASKED.clone()).map(drop)
    })
}
