//! Files, threads, processes and the wall clock: everything that differs in a browser.

#[cfg(target_arch = "wasm32")]
pub mod browser;
#[cfg(not(target_arch = "wasm32"))]
pub mod files;
#[cfg(not(target_arch = "wasm32"))]
pub mod interrupt;
#[cfg(not(target_arch = "wasm32"))]
pub mod process;
#[cfg(not(target_arch = "wasm32"))]
pub mod stopwatch;
mod storage;
mod store;
#[cfg(not(target_arch = "wasm32"))]
pub mod supervised;
mod task;
mod threads;
#[cfg(not(target_arch = "wasm32"))]
mod usage;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod windows;

pub use store::{Store, Stored};
pub use task::{Task, take_job_failures};
pub use threads::{Pending, SLICE, in_parallel, spare_cores};
pub use web_time::Instant;

/// A fresh seed, short enough to read out and type again.
pub fn random_seed() -> u64 {
    #[cfg(not(target_arch = "wasm32"))]
    let share: f64 = rand::random();
    #[cfg(target_arch = "wasm32")]
    let share = js_sys::Math::random();
    (share * 1e9) as u64
}

/// Whether this is a Mac, an iPhone or an iPad, whose shortcuts use Cmd in place of Ctrl.
pub fn is_apple() -> bool {
    #[cfg(not(target_arch = "wasm32"))]
    return cfg!(target_vendor = "apple");
    #[cfg(target_arch = "wasm32")]
    browser::is_apple()
}
