//! Code that a split build keeps in its second module. In any other build, all of this is nothing.
//!
//! - [`entry`] leads into the runtime. It may be used only once [`is_loaded`].
//! - [`shim`] leads to the code for one of the app's types or handlers. Whatever can reach a shim
//!   calls [`uses_shims`], and the shims go to the first module if that does.

pub(crate) use imp::{entry, is_loaded, load, shim, uses_shims};

#[cfg(not(webmcp_split))]
mod imp {
    #[inline(always)]
    pub fn entry<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    pub use entry as shim;

    #[inline(always)]
    pub fn uses_shims() {}

    #[inline(always)]
    pub fn is_loaded() -> bool {
        true
    }

    pub async fn load() -> bool {
        true
    }
}

/// `yew-webmcp-split` finds these functions and tables by their names, and ties each function to
/// its table in place of its caller.
#[cfg(webmcp_split)]
mod imp {
    use std::{
        hint::black_box,
        sync::atomic::{AtomicBool, Ordering::Relaxed},
    };

    use wasm_split_helpers::{SplitLoaderError, wasm_split};

    #[repr(C)]
    struct Table([u8; 20], [u32; 4_096]);

    static ENTRIES: Table = Table(*b"<webmcp_late_entry/>", [0; _]);
    static SHIMS: Table = Table(*b"<webmcp_late_shims/>", [0; _]);
    static IS_LOADED: AtomicBool = AtomicBool::new(false);

    macro_rules! door {
        ($door:ident, $marked:ident, $table:ident) => {
            pub fn $door<F: FnOnce() -> R, R>(work: F) -> R {
                fn $marked<F: FnOnce() -> R, R>(work: F) -> R {
                    // Keeps the optimiser from merging this with a like function that is not marked.
                    black_box(&$table);
                    work()
                }
                // Keeps it from calling the function directly.
                black_box($marked::<F, R> as fn(F) -> R)(work)
            }
        };
    }

    door!(entry, webmcp_late_entry, ENTRIES);
    door!(shim, webmcp_late_shims, SHIMS);

    pub fn uses_shims() {
        black_box(&SHIMS);
    }

    pub fn is_loaded() -> bool {
        IS_LOADED.load(Relaxed)
    }

    /// Fetches the second module, and says whether it is there.
    pub async fn load() -> bool {
        #[wasm_split(runtime, fallible)]
        fn anchor() -> Result<(), SplitLoaderError> {
            black_box((&ENTRIES, &SHIMS));
            IS_LOADED.store(true, Relaxed);
            Ok(())
        }
        anchor().await.is_ok()
    }
}
