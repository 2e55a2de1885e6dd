//! Checks settings by Meniscus's own rules.

use meniscus_keys::schema::{Setting, to_value};
use meniscus_keys::{At, Problem};
use serde_json::Value;

/// A key, a particle or a file that cannot be used. It names the place and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

impl From<Problem> for Error {
    fn from(Problem { message, key, .. }: Problem) -> Self {
        Self(if key.is_empty() { message } else { format!("{}: {message}", key.join(".")) })
    }
}

/// Checks settings that a program has made, as if a file had them under `key`.
pub fn check<T: Setting>(key: &str, settings: &T) -> Result<(), Problem> {
    let mut value = to_value(settings);
    drop_unset(&mut value);
    T::kind().conform(&mut value).at(key)?;
    // JSON has no NaN, so one that was dropped above comes back as another value.
    let is_whole = T::deserialize(&value).is_ok_and(|read| to_value(&read) == to_value(settings));
    is_whole.then_some(()).ok_or_else(|| Problem::new("a number is not finite. Mend what made it")).at(key)
}

fn drop_unset(value: &mut Value) {
    match value {
        Value::Object(table) => table.retain(|_, value| {
            drop_unset(value);
            !value.is_null()
        }),
        Value::Array(items) => items.iter_mut().for_each(drop_unset),
        _ => {}
    }
}
