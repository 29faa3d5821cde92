//! Splits OBJ text into statements and words, and knows where each word stands.

use wits_core::{Error, ErrorKind};

/// A cursor in the text. It stops only at ASCII bytes, so always between characters.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    text: &'a str,
    position: usize,
    word_start: usize,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, position: 0, word_start: 0 }
    }

    /// The statement's next word. A comment ends the statement.
    #[inline]
    pub(super) fn next_word(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        self.word_start = self.position;
        self.skip_while(|byte| byte > b' ' && byte != b'#' && byte != b'\\');
        if self.position == self.word_start && self.peek() == Some(b'\\') {
            // A backslash that continues no line is a word, and an error wherever it matters.
            self.position += 1;
        }
        (self.position > self.word_start).then(|| &self.text[self.word_start..self.position])
    }

    /// The rest of the line. Names hold spaces, and 3ds Max numbers its materials with `#`.
    pub(super) fn name(&mut self) -> &'a str {
        self.skip_blanks();
        let start = self.position;
        self.skip_while(|byte| !is_line_end(byte));
        let name = &self.text[start..self.position];
        name.split_once(" # ").map_or(name, |(name, _comment)| name).trim_end()
    }

    /// Moves past what is left of the statement. Returns whether there is another.
    #[inline]
    pub(super) fn next_statement(&mut self) -> bool {
        while self.next_word().is_some() {}
        self.skip_while(|byte| !is_line_end(byte));
        self.skip_while(is_line_end);
        self.peek().is_some()
    }

    /// An error at the word that was read last.
    pub(super) fn fault(&self, message: impl Into<String>) -> Error {
        let before = self.text[..self.word_start].replace("\r\n", "\n");
        let line = before.bytes().filter(|&byte| is_line_end(byte)).count() + 1;
        let column =
            before.chars().rev().take_while(|symbol| !matches!(symbol, '\n' | '\r')).count() + 1;
        Error::new(ErrorKind::Parse, message).at(line as u32, column as u32)
    }

    #[inline]
    fn skip_blanks(&mut self) {
        self.skip_while(is_blank);
        while self.peek() == Some(b'\\') {
            let mut ahead = Self { position: self.position + 1, ..*self };
            ahead.skip_while(is_blank);
            self.position = match self.text.as_bytes()[ahead.position..] {
                [b'\r', b'\n', ..] => ahead.position + 2,
                [b'\r' | b'\n', ..] => ahead.position + 1,
                _ => return,
            };
            self.skip_while(is_blank);
        }
    }

    #[inline]
    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&skips) {
            self.position += 1;
        }
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.position).copied()
    }
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn is_blank(byte: u8) -> bool {
    byte <= b' ' && !is_line_end(byte)
}
