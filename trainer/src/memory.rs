//! The machine's memory.

use sysinfo::System;

/// In bytes. Trying to allocate doesn't tell: a system that overcommits kills the process later.
pub fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.available_memory().min(container)).filter(|&bytes| bytes > 0)
}

/// glibc would keep the blocks that reading a text frees, which a model's tables are too large to
/// use again. Call it before threads are at work.
#[allow(unsafe_code)]
pub fn return_freed_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it changes one setting of the allocator, while no other thread is allocating.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}
