//! Processes on macOS and Windows.

use std::{collections::HashMap, time::Duration};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use super::Process;

fn system(wanted: ProcessRefreshKind) -> System {
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    system
}

pub(super) fn processes() -> HashMap<u32, Process> {
    let system = system(ProcessRefreshKind::nothing().with_cpu().with_memory());
    // Windows keeps the number of a parent that has gone, and soon gives that number to a new process.
    let parent = |process: &sysinfo::Process| {
        system.process(process.parent()?).filter(|parent| parent.start_time() <= process.start_time())
    };
    let process = |process: &sysinfo::Process| Process {
        parent: parent(process).map_or(0, |parent| parent.pid().as_u32()),
        working: Duration::from_millis(process.accumulated_cpu_time()),
        bytes: process.memory(),
    };
    system.processes().iter().map(|(id, one)| (id.as_u32(), process(one))).collect()
}

/// These systems do not say whether a thread waits for a core.
pub(super) fn is_held_up(_: u32) -> bool {
    false
}

/// Kills each process that has inherited the environment entry `tag`.
pub fn kill_tagged(tag: &str) {
    let system = system(ProcessRefreshKind::nothing().with_environ(UpdateKind::Always));
    let tagged = system.processes().values().filter(|process| process.environ().iter().any(|entry| entry == tag));
    tagged.for_each(|process| _ = process.kill());
}
