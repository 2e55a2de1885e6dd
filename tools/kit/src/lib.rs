//! Exports a Meniscus frame for porting, and compares a port against it.
