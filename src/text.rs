//! Numbers, lists and other people's text as people read them.

/// A number for people: thousands separated, and at most `decimals` decimals with no trailing zeros.
pub fn readable(value: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let mut out = String::from(if value < 0.0 { "-" } else { "" });
    for (place, digit) in whole.chars().enumerate() {
        if place > 0 && (whole.len() - place) % 3 == 0 {
            out.push(',');
        }
        out.push(digit);
    }
    match fraction.trim_end_matches('0') {
        "" => out,
        fraction => format!("{out}.{fraction}"),
    }
}

/// "1 step", or "1,200 steps".
pub fn count(amount: f64, noun: &str) -> String {
    format!("{} {noun}{}", readable(amount, 2), if amount == 1.0 { "" } else { "s" })
}

/// "DFS", "DFS and BFS", or "DFS, BFS and A*".
pub fn list(names: impl IntoIterator<Item = impl ToString>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// `text` with `�` for each control character but line ends and tabs. A terminal would obey them, and no font has them.
pub fn printable(text: impl ToString) -> String {
    let is_harmful = |letter: char| letter.is_control() && !"\n\t".contains(letter);
    text.to_string().replace("\r\n", "\n").replace(is_harmful, "\u{FFFD}")
}

/// The same, with spaces for line ends and tabs.
pub fn printable_line(text: impl ToString) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_trimmed() {
        let shown =
            [(0.0, 2), (999.996, 2), (1_234_567.5, 2), (-1200.0, 0)].map(|(value, decimals)| readable(value, decimals));
        assert_eq!(shown, ["0", "1,000", "1,234,567.5", "-1,200"]);
    }

    #[test]
    fn control_characters_are_marked() {
        let text = "é\u{1b}[2J\u{9b}\r\n\ta\rb";
        assert_eq!([printable(text), printable_line(text)], ["é�[2J�\n\ta�b", "é�[2J�  a�b"]);
    }
}
