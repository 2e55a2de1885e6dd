//! What a stage's GLSL says of its functions, and of the members of its structs and blocks.

use std::collections::HashMap;

#[derive(Default)]
pub struct Comments {
    /// By name and number of parameters.
    functions: HashMap<(String, usize), Vec<String>>,
    /// By the type's name and the member's.
    members: HashMap<(String, String), String>,
}

impl Comments {
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a (String, String)>) -> Self {
        let (mut comments, mut above, mut block) = (Self::default(), Vec::new(), None);
        for line in sources.into_iter().flat_map(|(_, text)| text.lines()) {
            let (code, note) = line.split_once("//").map_or((line, None), |(code, note)| (code, Some(note.trim())));
            let code = code.trim_end();
            if code.is_empty() && !line.is_empty() {
                above.extend(note.map(String::from));
                continue;
            }
            let above = std::mem::take(&mut above);
            if code.starts_with('}') {
                block = None;
            } else if code.ends_with('{') && (code.starts_with("struct ") || code.starts_with("layout")) {
                block = code.rsplit(' ').nth(1);
            } else if let Some(block) = block {
                let name = code.split(['[', ';']).next().and_then(|declared| declared.rsplit(' ').next());
                let note = note.map(String::from).or((!above.is_empty()).then(|| above.join(" ")));
                comments.members.extend(name.map(|name| (block.into(), name.into())).zip(note));
            } else if let Some(function) = signature(code) {
                comments.functions.entry(function).or_insert(above);
            }
        }
        comments
    }

    pub fn of_function(&self, name: &str, parameters: usize) -> &[String] {
        self.functions.get(&(name.into(), parameters)).map_or(&[], Vec::as_slice)
    }

    pub fn of_member(&self, block: &str, member: &str) -> Option<&str> {
        self.members.get(&(block.into(), member.into())).map(String::as_str)
    }
}

/// Of a line that begins a function's definition.
fn signature(code: &str) -> Option<(String, usize)> {
    let (start, rest) = code.split_once('(').filter(|_| code.contains('{'))?;
    let (_, name) = start.split_once(' ').filter(|(result, name)| !result.is_empty() && !name.contains(' '))?;
    Some((name.into(), rest.split_once(')')?.0.split(',').filter(|parameter| !parameter.is_empty()).count()))
}
