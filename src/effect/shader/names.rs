//! Finds the names that a WGSL text declares, and renames them. WGSL has no namespaces.

/// A word, or any other character, that is outside comments and is not white space.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// In bytes.
    pub offset: usize,
}

pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}');
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || is_blank(c));
    let ends_line = |c: char| matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let (mut tokens, mut offset, mut open_comments) = (Vec::new(), 0, 0);
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        offset += if rest.starts_with("/*") {
            open_comments += 1;
            2
        } else if open_comments > 0 && rest.starts_with("*/") {
            open_comments -= 1;
            2
        } else if open_comments > 0 || is_blank(first) {
            first.len_utf8()
        } else if rest.starts_with("//") {
            rest.find(ends_line).unwrap_or(rest.len())
        } else {
            let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(1);
            tokens.push(Token { text: &rest[..length], offset });
            length
        };
    }
    tokens
}

/// Each token, after those before it, with the keyword of the declaration whose braces it stands in.
fn in_context<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = (usize, Option<&'a str>)> + 't {
    let (mut depth, mut keyword) = (0, "");
    tokens.iter().enumerate().map(move |(i, token)| {
        match token.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            "fn" | "struct" => keyword = token.text,
            _ => {}
        }
        (i, (depth > 0).then_some(keyword))
    })
}

/// The names of its functions, constants and types.
pub(super) fn declared<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let declares = |&(i, inside): &(usize, Option<_>)| {
        inside.is_none() && matches!(tokens[i].text, "fn" | "const" | "struct" | "alias")
    };
    in_context(tokens).filter(declares).filter_map(|(i, _)| tokens.get(i + 1).copied()).collect()
}

/// A local variable of a declared name is renamed too, which changes nothing.
pub(super) fn prefixed(text: &str, prefix: &str) -> String {
    let tokens = tokens(text);
    let (names, mut renamed, mut done) = (declared(&tokens), String::new(), 0);
    for (i, inside) in in_context(&tokens) {
        let beside = |step| i.checked_add_signed(step).and_then(|i| tokens.get(i)).map(|token| token.text);
        let is_member =
            matches!(beside(-1), Some("." | "@")) || (inside == Some("struct") && beside(1) == Some(":"));
        if !is_member && names.iter().any(|name| name.text == tokens[i].text) {
            renamed.extend([&text[done..tokens[i].offset], prefix]);
            done = tokens[i].offset;
        }
    }
    renamed + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_declared_names_are_renamed() {
        let text =
            "const x = 1.0; struct S { x: f32, s: array<f32, n> } /* fn a /* } */ x */ const n = 2; // x
            fn é(s: S) -> f32 { const k = 1e3; return s.x * x + k + é2; }";
        let right = "const u_x = 1.0; struct u_S { x: f32, s: array<f32, u_n> } /* fn a /* } */ x */ const u_n = 2; // x
            fn u_é(s: u_S) -> f32 { const k = 1e3; return s.x * u_x + k + é2; }";
        assert_eq!(prefixed(text, "u_"), right);
    }
}
