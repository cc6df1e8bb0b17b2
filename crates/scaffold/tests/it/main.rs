//! What is written, skipped and refused. `cargo xtask check-scaffolding` builds and runs it.

mod linking;
mod openapi;
