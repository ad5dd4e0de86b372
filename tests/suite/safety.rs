//! No command loses a file, leaves one behind, or passes escape codes on.

use std::fs;

use crate::{
    common::{assert_refused, legwork, stdout},
    mouse::{PUPPET, hosting::assert_gone},
};

#[test]
fn no_command_writes_over_its_input() {
    let folder = tempfile::tempdir().unwrap();
    legwork("generate --seed 1 --size 5x5 -o maze.png").current_dir(&folder).assert().success();
    let saved = fs::read(folder.path().join("maze.png")).unwrap();
    assert_refused(legwork("solve maze.png --picture ./maze.png").current_dir(&folder), 2, "also the input");
    let mut piped = std::process::Command::new(env!("CARGO_BIN_EXE_legwork"));
    piped.args(["solve", "-", "--picture", "maze.png"]).stdin(fs::File::open(folder.path().join("maze.png")).unwrap());
    assert_eq!(piped.current_dir(&folder).output().unwrap().status.code(), Some(2));
    drop(piped);
    #[cfg(feature = "game")]
    assert_refused(legwork("play maze.png --screenshot maze.png").current_dir(&folder), 2, "also the input");
    assert_eq!(fs::read(folder.path().join("maze.png")).unwrap(), saved);
    legwork("convert maze.png maze.png").current_dir(&folder).assert().success();
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.txt");
    fs::write(&path, "S.G").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_refused(legwork("generate --seed 1 -o").arg(&path), 1, "read-only");
    assert_eq!(fs::read_to_string(&path).unwrap(), "S.G");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file.txt"), folder.path().join("link.txt"));
    fs::write(&file, "old").and_then(|()| symlink(&file, &link)).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o700)).unwrap();
    legwork("generate --seed 1 -o").arg(&link).assert().success();
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().contains('S'));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_search_that_exits_while_its_helper_lives_has_finished() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("maze.txt"), "SG").unwrap();
    let mut solve = legwork("solve maze.txt --as bfs --");
    solve.arg(&*PUPPET).args(["fork:lock", "say:expand 0 0", "say:path 0 1"]).current_dir(&folder);
    assert!(stdout(&mut solve).ends_with("Yours is a right BFS on this maze.\n"));
    assert_gone(&folder.path().join("lock"));
}

#[cfg(unix)]
#[test]
fn escape_codes_never_reach_the_terminal() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "a\u{1b}]0;title\u{7}\u{9b}31m.txt");
    fs::write(folder.path().join(name), "..\n..").unwrap();
    for command in ["solve", "mouse", "mouse --format csv", "mouse --format json", "scen", "solve --algo", "kit java"] {
        let output = legwork(command).arg(name).env("CLICOLOR_FORCE", "1").current_dir(&folder).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("31m.txt") && !text.contains(['\u{1b}', '\u{7}', '\u{9b}']), "{command}: {text:?}");
    }
}

#[cfg(unix)]
mod signals {
    use std::{
        fs,
        process::{Command, Stdio},
    };

    use process_wrap::std::ChildWrapper;

    use crate::mouse::{PUPPET, hosting::eventually};

    const LEGWORK: &str = env!("CARGO_BIN_EXE_legwork");

    #[test]
    fn a_hang_up_that_nohup_ignores_loses_no_results() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("maze.txt"), "S.\n.G").unwrap();
        let solver = format!("'{}' hold:solver; until [ -e go ]; do sleep 0.05; done", PUPPET.display());
        let mut nohup = Command::new("nohup");
        nohup.args([LEGWORK, "mouse", "maze.txt", "--silence", "50", "--", "sh", "-c", &solver]);
        let legwork = nohup.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        eventually(|| folder.path().join("solver.held").exists());
        legwork.signal(1).unwrap();
        fs::write(folder.path().join("go"), "").unwrap();
        let output = legwork.wait_with_output().unwrap();
        assert!(output.status.success() && String::from_utf8(output.stdout).unwrap().contains("maze.txt"));
    }

    /// The compiler is a script that hangs, so that the temporary folder is sure to be there.
    #[test]
    fn a_termination_removes_temporary_folders() {
        use std::os::unix::fs::PermissionsExt;

        let (tools, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (javac, started) = (tools.path().join("javac"), tools.path().join("started"));
        fs::write(&javac, format!("#!/bin/sh\nexec '{}' 'hold:{}' hang", PUPPET.display(), started.display())).unwrap();
        fs::set_permissions(&javac, fs::Permissions::from_mode(0o755)).unwrap();
        let mut solve = Command::new(LEGWORK);
        solve.args(["solve", "--lab", "colby", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/labs/colby")]);
        let mut legwork = solve.env("PATH", tools.path()).env("TMPDIR", scratch.path()).spawn().unwrap();
        eventually(|| started.with_extension("held").exists());
        assert_eq!(fs::read_dir(&scratch).unwrap().count(), 1);
        legwork.signal(15).unwrap();
        assert_eq!((legwork.wait().unwrap().code(), fs::read_dir(&scratch).unwrap().count()), (Some(130), 0));
    }

    /// The signal comes when the hidden file is seen. If the write wins the race, its result must be whole.
    #[test]
    fn a_termination_during_a_write_leaves_no_hidden_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("in.txt"), format!("{}\n", ".".repeat(1000)).repeat(500)).unwrap();
        let names = || Vec::from_iter(fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()));
        let is_hidden = |name: &std::ffi::OsString| name.to_string_lossy().starts_with('.');
        let mut convert = Command::new(LEGWORK);
        let mut legwork =
            convert.args(["convert", "in.txt", "out.num"]).current_dir(&folder).stderr(Stdio::null()).spawn().unwrap();
        while legwork.try_wait().unwrap().is_none() {
            if names().iter().any(is_hidden) {
                legwork.signal(15).unwrap();
            }
        }
        assert!(!names().iter().any(is_hidden), "{:?}", names());
        assert!(matches!(legwork.wait().unwrap().code(), Some(0 | 130)));
    }
}
