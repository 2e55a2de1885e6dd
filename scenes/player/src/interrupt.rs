//! Ctrl-C, a hang-up or a request to terminate ends a program at once, and leaves no draft of a file behind.

use std::ffi::c_int;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use meniscus_pack::drafts;
use signal_hook::{consts, flag, low_level};

const SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
    #[cfg(windows)]
    consts::SIGBREAK,
];
/// A signal handler may only set a flag, and Windows has no way to wait for one.
const POLL: Duration = Duration::from_millis(20);
const INTERRUPTED: &str = "the program was interrupted";

static DELAYS: AtomicUsize = AtomicUsize::new(0);
static WAS_ASKED: AtomicBool = AtomicBool::new(false);

/// Holds Ctrl-C back while it lives. A second Ctrl-C is not held.
pub struct Delay(());

impl Default for Delay {
    fn default() -> Self {
        DELAYS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        DELAYS.fetch_sub(1, SeqCst);
    }
}

/// Fails once a Ctrl-C has been held back.
pub fn check() -> io::Result<()> {
    if WAS_ASKED.load(SeqCst) { Err(io::Error::other(INTERRUPTED)) } else { Ok(()) }
}

pub(crate) fn listen() -> io::Result<()> {
    let caught = Arc::new(AtomicUsize::new(0));
    let latest = caught.clone();
    std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(POLL);
            match latest.swap(0, SeqCst) {
                0 => {}
                _ if DELAYS.load(SeqCst) > 0 && !WAS_ASKED.swap(true, SeqCst) => {}
                signal => drafts::abandon(|drafts| end(signal as c_int, drafts > 0)),
            }
        }
    })?;
    let mut heeded = SIGNALS.iter().filter(|signal| !is_ignored(**signal));
    heeded.try_for_each(|&signal| flag::register_usize(signal, caught.clone(), signal as usize).map(drop))
}

fn end(signal: c_int, was_writing: bool) {
    // After a hang-up there is no terminal to write to.
    let _ = if was_writing {
        writeln!(io::stderr(), "error: {INTERRUPTED}")
    } else {
        low_level::emulate_default_handler(signal)
    };
    low_level::exit(1);
}

/// Whether the program was started with the signal ignored, as `nohup` starts a long render.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe interface reads a signal's action")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
