//! Asking for memory ahead of its use.

/// Starts loading the cache line of an item, if there is one.
#[inline(always)]
pub(crate) fn prefetch<T>(item: Option<&T>) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    if let Some(item) = item {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: the build's target has SSE, and the instruction is only a hint.
        #[allow(unsafe_code, reason = "instruction-set dispatch")]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
        }
    }
    let _ = item;
}
