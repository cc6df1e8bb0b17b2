use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) const MIB: u64 = 1024 * 1024;

/// What one file may cost. Start from `Limits::default()` and set fields.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Limits {
    /// Wall-clock time of one child, not counting its wait for a turn. Default 20 s.
    pub time: Duration,
    /// Heap of one child, enforced on Linux. Default 1,024.
    pub memory_mib: u64,
    /// Size of all parts of a DOCX once unpacked. Default 200.
    pub unpacked_mib: u64,
    /// Text of one file, which is all that the server itself has to hold. Default 16.
    pub text_mib: u64,
    /// Children running at once; further requests wait in order. Default 2.
    pub children: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(20),
            memory_mib: 1024,
            unpacked_mib: 200,
            text_mib: 16,
            children: 2,
        }
    }
}
