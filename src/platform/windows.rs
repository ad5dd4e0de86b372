//! What a shell does on Unix, and Windows leaves to each program: splitting a command, finding its program, and
//! expanding wildcards. It is compiled and tested on every system.

use std::{
    borrow::Cow,
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

/// Splits a line as a C program's arguments are split. Only double quotes group, and a backslash is plain unless it
/// comes before one. `None` if a quote is left open.
pub(super) fn split(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<String>, false);
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter.is_ascii_whitespace() && !is_quoted {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match letter {
            '\\' => {
                let count = 1 + std::iter::from_fn(|| letters.next_if_eq(&'\\')).count();
                word.push_str(&"\\".repeat(if letters.peek() == Some(&'"') { count / 2 } else { count }));
                word.extend(letters.next_if(|&next| next == '"' && count % 2 == 1));
            }
            '"' if is_quoted && letters.next_if_eq(&'"').is_some() => word.push('"'),
            '"' => is_quoted = !is_quoted,
            _ => word.push(letter),
        }
    }
    words.extend(word);
    (!is_quoted).then_some(words)
}

/// `word` as [`split`] and cmd read it.
pub(super) fn quote(word: &str) -> Cow<'_, str> {
    // PowerShell cuts an option such as `-Dfile.encoding` at the dot or colon.
    let marks = if word.starts_with('-') { "-_/\\+=" } else { "-_/\\+=.:" };
    if !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || marks.contains(letter)) {
        return word.into();
    }
    // A quote inside is doubled. After `\"`, both shells would take the rest to be outside the quotes.
    let backslashes = |part: &str| part.len() - part.trim_end_matches('\\').len();
    word.split('"').map(|part| format!("\"{part}{}\"", "\\".repeat(backslashes(part)))).collect()
}

/// `word` as PowerShell reads it. That acts on a few letters even inside quotes, and could run a part of a name.
/// cmd reads the same word or, if it has such a letter, a harmless wrong one.
pub(super) fn quote_for_powershell(word: &str) -> String {
    let escape = |letter| "$`“”„".contains(letter).then_some('`').into_iter().chain([letter]);
    quote(word).chars().flat_map(escape).collect()
}

/// The file that a command's first word names. As in cmd, it is looked for in `folder` and then, if it is a bare
/// name, on the `search_path`, and its extension may be left out.
pub(super) fn find_program(name: &Path, folder: &Path, search_path: &OsStr) -> Option<PathBuf> {
    let is_bare = name.parent() == Some(Path::new(""));
    let folders = [folder.to_owned()].into_iter().chain(std::env::split_paths(search_path).filter(|_| is_bare));
    let mut files = folders.flat_map(|folder| {
        let path = folder.join(name);
        // A file with no extension, such as `mvn` beside `mvn.cmd`, is for Unix.
        let as_named = path.extension().map(|_| path.clone());
        as_named.into_iter().chain(["exe", "com", "bat", "cmd"].map(|kind| path.with_added_extension(kind)))
    });
    std::path::absolute(files.find(|file| file.is_file())?).ok()
}

/// The arguments, with each that has `*` or `?` replaced by the files that it matches, if there are any. No name
/// on Windows has those letters. What comes after `--` is another program's, and stays as it is.
pub fn expand_wildcards(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let (mut arguments, mut expanded) = (arguments.into_iter().peekable(), Vec::new());
    while let Some(argument) = arguments.next_if(|argument| argument != "--") {
        let pattern = argument.to_str().filter(|word| word.contains(['*', '?']) && !word.starts_with('-'));
        let paths = pattern.map(matching).filter(|paths| !paths.is_empty());
        expanded.extend(paths.unwrap_or_else(|| vec![argument]));
    }
    expanded.into_iter().chain(arguments).collect()
}

fn matching(pattern: &str) -> Vec<OsString> {
    // As on Unix, `*` leaves out `.git` and the like.
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
    let paths = glob::glob_with(&pattern.replace('[', "[[]"), options).into_iter().flatten().flatten();
    // A name that begins with a dash would be read as an option.
    let plain = |path: PathBuf| Path::new(if path.to_string_lossy().starts_with('-') { "." } else { "" }).join(path);
    paths.map(|path| plain(path).into()).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn apostrophes_and_backslashes_are_plain() {
        let line = r#" py C:\Users\O'Neil\a.py  "\\server\my share\\" "" a"b c"d \"x\" "say ""hi""" "#;
        let words = ["py", r"C:\Users\O'Neil\a.py", r"\\server\my share\", "", "ab cd", "\"x\"", "say \"hi\""];
        assert_eq!(split(line).unwrap(), words);
        assert_eq!(split("py \"open"), None);
    }

    #[test]
    fn every_short_word_is_split_as_it_was_quoted() {
        let letters = ["", "a", " ", "\\", "\""];
        for number in 0..letters.len().pow(5) {
            let word: String = (0..5).map(|place| letters[number / letters.len().pow(place) % letters.len()]).collect();
            assert_eq!(split(&format!("{0} {0}", quote(&word))).unwrap(), [&*word; 2]);
        }
    }

    #[test]
    fn no_shell_runs_a_part_of_a_name() {
        let words = [r"D:\José\a.py", "O'Neil", "a&calc", "$(calc)", "a”;calc`", "-Da.b", "a\"&calc"];
        let quoted = r#"D:\José\a.py "O'Neil" "a&calc" "`$(calc)" "a`”;calc``" "-Da.b" "a""&calc""#;
        assert_eq!(words.map(quote_for_powershell).join(" "), quoted);
    }

    fn folder_with(names: &[&str]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for path in names.iter().map(|name| root.path().join(name)) {
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, "")).unwrap();
        }
        root
    }

    #[test]
    fn a_program_is_found_in_its_folder_before_the_search_path() {
        let root = folder_with(&["own/a.exe", "own/a.bat", "own/b/v1.2.exe", "tools/a.exe", "tools/b", "tools/b.cmd"]);
        let path = |name: &str| root.path().join(name);
        let find = |name: &str| find_program(name.as_ref(), &path("own"), path("tools").as_os_str());
        for (name, file) in [("a", "own/a.exe"), ("./a.exe", "own/a.exe"), ("a.bat", "own/a.bat")] {
            assert_eq!(find(name), Some(path(file)));
        }
        assert_eq!([find("b/v1.2"), find("b")], [Some(path("own/b/v1.2.exe")), Some(path("tools/b.cmd"))]);
        assert_eq!([find("./b"), find("c")], [None, None]);
    }

    #[test]
    fn wildcards_are_expanded_up_to_another_programs_command() {
        let root = folder_with(&["[1]/b.TXT", "[1]/a.txt", "[1]/.a.txt", "[1]/c.maz", "1/d.txt"]);
        let paths = |names: &[&str]| Vec::from_iter(names.iter().map(|name| root.path().join("[1]").join(name)));
        let (words, command) = (paths(&["*.txt", "?.maz", "*.png"]), [PathBuf::from("--"), paths(&["*"]).remove(0)]);
        let expanded = expand_wildcards(words.iter().chain(&command).map(OsString::from));
        let expected = [&paths(&["a.txt", "b.TXT", "c.maz", "*.png"])[..], &command].concat();
        assert_eq!(Vec::from_iter(expanded.iter().map(PathBuf::from)), expected);
    }
}
