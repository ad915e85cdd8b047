//! Reading TensorFlow's `NodeDef` message, which describes an op, from protobuf text.

use std::str::FromStr;

use super::error::{ensure, error};
use super::{DataType, Result};

/// The description of one op: what a kernel is built from.
///
/// Each accessor of an attribute gives `None` if it is missing, and an error if it is of another kind.
#[derive(Debug)]
pub struct NodeDef(Message);

#[derive(Debug, Default)]
struct Message(Vec<(String, Field)>);

#[derive(Debug)]
enum Field {
    /// A string, or the spelling of a number, flag or enumerator.
    Scalar(Vec<u8>),
    Message(Message),
}

impl NodeDef {
    /// Reads a message such as `name: "sum" op: "AddV2"`.
    pub fn parse(text: &[u8]) -> Result<Self> {
        let node = Self(Reader { rest: text }.message(None, 0)?);
        ensure!(!node.op().is_empty(), "the node_def has no field 'op'");
        Ok(node)
    }

    /// The kind of op, such as `AddV2`.
    pub fn op(&self) -> &str {
        self.0.text("op")
    }

    /// The name of this node of the graph.
    pub fn name(&self) -> &str {
        self.0.text("name")
    }

    /// The device that it was placed on; empty for none.
    pub fn device(&self) -> &str {
        self.0.text("device")
    }

    /// An attribute that is an integer.
    pub fn integer(&self, name: &str) -> Result<Option<i64>> {
        self.parsed(name, "i")
    }

    /// An attribute that is a floating-point number.
    pub fn float(&self, name: &str) -> Result<Option<f32>> {
        self.parsed(name, "f")
    }

    /// An attribute that is true or false.
    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, "b")
    }

    /// An attribute that is a string of text.
    pub fn string(&self, name: &str) -> Result<Option<String>> {
        self.parsed(name, "s")
    }

    /// An attribute that is an element type.
    pub fn data_type(&self, name: &str) -> Result<Option<DataType>> {
        self.parsed::<String>(name, "type")?.map(|name| DataType::from_proto_name(&name)).transpose()
    }

    /// An attribute that is a list of integers.
    pub fn integers(&self, name: &str) -> Result<Option<Vec<i64>>> {
        self.read(name, |value| value.messages("list").next()?.scalars("i").map(parse).collect())
    }

    /// An attribute that is a shape, with -1 for an unknown size. One of unknown rank reads as missing.
    pub fn shape(&self, name: &str) -> Result<Option<Vec<i64>>> {
        let sizes = self.read(name, |value| {
            let shape = value.messages("shape").next()?;
            let sizes = shape.messages("dim").map(|dim| dim.scalars("size").next().map_or(Some(0), parse));
            if shape.text("unknown_rank") == "true" {
                Some(None)
            } else {
                sizes.collect::<Option<_>>().map(Some)
            }
        });
        sizes.map(Option::flatten)
    }

    fn parsed<T: FromStr>(&self, name: &str, field: &str) -> Result<Option<T>> {
        self.read(name, |value| parse(value.scalars(field).next()?))
    }

    fn read<T>(&self, name: &str, read: impl FnOnce(&Message) -> Option<T>) -> Result<Option<T>> {
        let Some(entry) = self.0.messages("attr").find(|entry| entry.text("key") == name) else {
            return Ok(None);
        };
        let value = entry.messages("value").next().and_then(read);
        value.map(Some).ok_or_else(|| error!("the attribute '{name}' is of the wrong kind"))
    }
}

fn parse<T: FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

impl Message {
    fn scalars<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a [u8]> {
        self.0.iter().filter_map(move |(key, field)| match field {
            Field::Scalar(bytes) if key == name => Some(&bytes[..]),
            _ => None,
        })
    }

    fn messages<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Message> {
        self.0.iter().filter_map(move |(key, field)| match field {
            Field::Message(message) if key == name => Some(message),
            _ => None,
        })
    }

    fn text(&self, name: &str) -> &str {
        self.scalars(name).next().and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }
}

/// A reader of protobuf text that needs no schema.
struct Reader<'a> {
    rest: &'a [u8],
}

const MAX_DEPTH: usize = 100;

impl<'a> Reader<'a> {
    /// Reads fields up to `close`, or to the end of the text.
    fn message(&mut self, close: Option<u8>, depth: usize) -> Result<Message> {
        ensure!(depth < MAX_DEPTH, "the node_def is nested too deeply");
        let mut fields = Vec::new();
        while self.peek() != close {
            let name = String::from_utf8_lossy(self.word("a field's name")?).into_owned();
            self.eat(b':');
            if self.eat(b'[') {
                while !self.eat(b']') {
                    fields.push((name.clone(), self.field(depth)?));
                    self.eat(b',');
                }
            } else {
                fields.push((name, self.field(depth)?));
            }
            _ = self.eat(b',') || self.eat(b';');
        }
        self.rest.split_off_first();
        Ok(Message(fields))
    }

    fn field(&mut self, depth: usize) -> Result<Field> {
        if self.eat(b'{') {
            return self.message(Some(b'}'), depth + 1).map(Field::Message);
        } else if self.eat(b'<') {
            return self.message(Some(b'>'), depth + 1).map(Field::Message);
        } else if !matches!(self.peek(), Some(b'"' | b'\'')) {
            return Ok(Field::Scalar(self.word("a value")?.into()));
        }
        let mut bytes = Vec::new();
        while let Some(quote @ (b'"' | b'\'')) = self.peek() {
            self.next()?;
            while let byte = self.next()?
                && byte != quote
            {
                bytes.push(if byte == b'\\' { self.escaped()? } else { byte });
            }
        }
        Ok(Field::Scalar(bytes))
    }

    fn escaped(&mut self) -> Result<u8> {
        let (radix, most) = match self.rest.first() {
            Some(b'0'..=b'7') => (8, 3),
            _ => match self.next()? {
                b'x' => (16, 2),
                letter => {
                    let position = b"abtnvfr".iter().position(|&known| known == letter);
                    return Ok(position.map_or(letter, |position| 7 + position as u8));
                }
            },
        };
        let digits = self.rest.iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
        self.rest = &self.rest[digits.clone().count()..];
        Ok(digits.fold(0, |value, digit| value * radix + digit) as u8)
    }

    fn word(&mut self, expected: &str) -> Result<&'a [u8]> {
        self.peek();
        let length = self
            .rest
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"_+-.".contains(byte))
            .count();
        ensure!(length > 0, "the node_def is not protobuf text: expected {expected}");
        Ok(self.rest.split_off(..length).unwrap_or_default())
    }

    fn next(&mut self) -> Result<u8> {
        self.rest.split_off_first().copied().ok_or_else(|| error!("the node_def ends within a string"))
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.peek() == Some(byte) && self.rest.split_off_first().is_some()
    }

    /// The next byte that is not in white space or a comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            if !self.rest.starts_with(b"#") {
                return self.rest.first().copied();
            }
            self.rest = &self.rest[self.rest.iter().take_while(|&&byte| byte != b'\n').count()..];
        }
    }
}
