//! Work on several cores. A browser has one, and does the same work in turn.

use std::{num::NonZeroUsize, time::Duration};

const HAS_THREADS: bool = cfg!(not(target_arch = "wasm32"));

/// How long a job works before it gives way. In a browser a frame may be waiting.
pub const SLICE: Duration = Duration::from_millis(if HAS_THREADS { 20 } else { 2 });

/// All the cores but one, which is left for the window. It is one at least.
pub fn spare_cores() -> NonZeroUsize {
    spare_of(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
}

fn spare_of(cores: NonZeroUsize) -> NonZeroUsize {
    NonZeroUsize::new(cores.get() - 1).unwrap_or(NonZeroUsize::MIN)
}

/// Does `work` on each item, on as many cores as there are items.
pub fn in_parallel<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
    use rayon::prelude::*;

    if HAS_THREADS { items.par_iter_mut().with_max_len(1).for_each(work) } else { items.iter_mut().for_each(work) }
}

/// Calls `work` until it says that there is no more, and does not wait for that.
pub(super) fn in_background(mut work: Box<dyn FnMut() -> bool + Send>) {
    #[cfg(not(target_arch = "wasm32"))]
    std::thread::spawn(move || while work() {});
    #[cfg(target_arch = "wasm32")]
    wasm_bindgen_futures::spawn_local(async move {
        loop {
            super::browser::give_way().await;
            let began = super::Instant::now();
            while began.elapsed() < SLICE {
                if !work() {
                    return;
                }
            }
        }
    });
}

/// A value that another thread is working out.
pub struct Pending<T>(Box<dyn FnOnce() -> T + Send>);

impl<T: Send + 'static> Pending<T> {
    /// Starts `work`.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        if !HAS_THREADS {
            return Self(Box::new(work));
        }
        let thread = std::thread::spawn(work);
        Self(Box::new(|| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    }

    /// Waits for the value.
    pub fn wait(self) -> T {
        self.0()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_core_is_left_unless_it_is_the_only_one() {
        assert_eq!([1, 2, 3, 16].map(|cores| spare_of(cores.try_into().unwrap()).get()), [1, 1, 2, 15]);
    }
}
