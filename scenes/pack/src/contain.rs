//! A guard round libraries that panic on some of the input that users bring.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, UnwindSafe, catch_unwind, set_hook, take_hook};
use std::path::Path;
use std::sync::Once;

use crate::{Problem, Result};

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// The result of `work`, or `None` if it panics. That panic prints nothing, and all others print as before.
pub fn contain<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = take_hook();
        set_hook(Box::new(move |panic| {
            if !IS_CONTAINED.get() {
                report(panic);
            }
        }));
    });
    let was_contained = IS_CONTAINED.replace(true);
    let result = catch_unwind(work).ok();
    IS_CONTAINED.set(was_contained);
    result
}

/// Reads a user's file. A panic, as in a library that parses it, becomes a problem that names the file.
pub fn guarded<T>(path: &Path, read: impl FnOnce() -> Result<T>) -> Result<T> {
    let unreadable = || Err(Problem::in_file(path, "it is damaged, or of a form that is not read. Save it again"));
    contain(AssertUnwindSafe(read)).unwrap_or_else(unreadable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_while_reading_names_the_file() {
        let problem = guarded::<()>(Path::new("odd.obj"), || panic!("out of range")).unwrap_err();
        assert!(problem.message.starts_with("odd.obj: it is damaged"));
    }
}
