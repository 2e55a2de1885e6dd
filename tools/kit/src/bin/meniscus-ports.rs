//! Writes the generated files of the engine ports in this checkout.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let ports = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ports");
    for (path, text) in meniscus_kit::ports::generate(&ports)? {
        std::fs::write(&path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    Ok(())
}
