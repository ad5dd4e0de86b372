//! The one line that shows progress, on standard error and on a terminal only. It leaves nothing behind.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, WeakProgressBar};

/// A command that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);
/// The clock keeps going through one long step.
const TICK: Duration = Duration::from_millis(200);
/// Half of standard output's buffer.
const SHORT_LINE: usize = 512;

/// When the command's first stage began.
static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
static NEWEST: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

fn newest() -> MutexGuard<'static, Option<WeakProgressBar>> {
    NEWEST.lock().unwrap_or_else(PoisonError::into_inner)
}

fn running(newest: &Option<WeakProgressBar>) -> Option<ProgressBar> {
    newest.as_ref()?.upgrade().filter(|bar| !bar.is_finished())
}

/// A bar for a stage with `length` steps. Dropping it ends it.
pub(super) fn progress(length: u64) -> ProgressBar {
    show(Some(length), "{wide_bar} {percent}% {msg} {elapsed}")
}

/// The same for a stage of unknown length.
pub(super) fn spinner(doing: &'static str) -> ProgressBar {
    show(None, "{spinner} {msg} {elapsed}").with_message(doing)
}

fn show(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template").tick_chars("-\\|/ ");
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear).with_elapsed(BEGAN.elapsed());
    if io::stderr().is_terminal() {
        let own = newest().insert(bar.downgrade()).clone();
        std::thread::spawn(move || {
            std::thread::sleep(PATIENCE.saturating_sub(BEGAN.elapsed()));
            // Nothing is printed meanwhile.
            let _printing = newest();
            if let Some(bar) = running(&Some(own)) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(TICK);
            }
        });
    }
    bar
}

/// Does `work` under a spinner.
pub(super) fn while_showing<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let _spinner = spinner(doing);
    work()
}

/// The same for work that may read `file`. Someone who is typing it in is left in peace.
pub(super) fn while_reading<T>(doing: &'static str, file: Option<&Path>, work: impl FnOnce() -> T) -> T {
    if file == Some(Path::new("-")) && io::stdin().is_terminal() { work() } else { while_showing(doing, work) }
}

/// Takes the bar off the terminal while whole lines are printed.
pub(super) fn without_bar<T>(print: impl FnOnce() -> T) -> T {
    let newest = newest();
    match running(&newest) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Standard output, which the bar makes way for.
pub(super) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout();
        if !out.is_terminal() {
            return out.write(bytes);
        }
        // Standard output holds back the start of a line, but only a short one. The bar would wipe out a long one.
        let lines = bytes.iter().rposition(|&byte| byte == b'\n').map(|end| &bytes[..=end]);
        if let Some(bar) = running(&newest()).filter(|_| lines.is_none() && bytes.len() > SHORT_LINE) {
            bar.finish_and_clear();
        }
        let piece = lines.unwrap_or(bytes);
        without_bar(|| out.write_all(piece)).map(|()| piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
