//! Reads a pickle as data. A call is only recorded, with its arguments: nothing is imported or run.

use std::collections::HashMap;
use std::io::{BufRead, Read};

use crate::source::{exactly, take};
use crate::{Error, refuse};

const MAX_STEPS: usize = 10_000_000;

/// A position among a pickle's values. They refer to each other by it, so cycles do no harm.
pub(crate) type Id = usize;

#[derive(Debug)]
pub(crate) enum Value {
    Integer(i64),
    Float(f64),
    Text(String),
    /// A class or function, as `module.name`.
    Global(String),
    /// A list or tuple.
    Sequence(Vec<Id>),
    /// Keys and values in turn.
    Dictionary(Vec<Id>),
    Call {
        function: Id,
        arguments: Id,
    },
    /// Data that is stored beside the pickle.
    Persistent(Id),
    Other,
}

#[derive(Default)]
pub(crate) struct Pickle {
    values: Vec<Value>,
    stack: Vec<Id>,
    marks: Vec<usize>,
    memo: HashMap<u32, Id>,
}

impl std::ops::Index<Id> for Pickle {
    type Output = Value;

    fn index(&self, id: Id) -> &Value {
        &self.values[id]
    }
}

fn damaged() -> Error {
    Error::new("Its pickle is damaged: an instruction lacks its operands.")
}

impl Pickle {
    /// Reads up to the pickle's end, and gives it with its result.
    pub(crate) fn read(input: &mut dyn BufRead) -> Result<(Self, Id), Error> {
        let mut pickle = Self::default();
        for _ in 0..MAX_STEPS {
            match take(input)? {
                [b'.'] => return pickle.pop().map(|result| (pickle, result)),
                [code] => pickle.step(code, input)?,
            }
        }
        refuse!("Its pickle has over {MAX_STEPS} instructions. Save tensors, not Python lists.")
    }

    /// Its references to data that is stored beside it.
    pub(crate) fn persistent(&self) -> impl Iterator<Item = Id> {
        (0..self.values.len()).filter(|&id| matches!(self[id], Value::Persistent(_)))
    }

    /// The items of a list or tuple; none for anything else.
    pub(crate) fn items(&self, id: Id) -> &[Id] {
        if let Value::Sequence(items) = &self[id] { items } else { &[] }
    }

    /// A text, or the name of a class or function.
    pub(crate) fn text(&self, id: Id) -> Option<&str> {
        if let Value::Text(text) | Value::Global(text) = &self[id] { Some(text) } else { None }
    }

    pub(crate) fn count(&self, id: Id) -> Option<u64> {
        if let Value::Integer(count) = self[id] { count.try_into().ok() } else { None }
    }

    /// The instructions are those of protocols 2 to 5, under their names in Python's `pickletools`.
    fn step(&mut self, code: u8, input: &mut dyn BufRead) -> Result<(), Error> {
        let value = match code {
            0x80 => return sized(input, 1).map(drop), // PROTO
            0x95 => return sized(input, 8).map(drop), // FRAME
            b'N' => Value::Other,                     // NONE
            0x88 | 0x89 => Value::Integer((code == 0x88).into()), // NEWTRUE, NEWFALSE
            b'K' => Value::Integer(sized(input, 1)? as i64), // BININT1
            b'M' => Value::Integer(sized(input, 2)? as i64), // BININT2
            b'J' => Value::Integer(i32::from_le_bytes(take(input)?).into()), // BININT
            0x8a => long(&counted(input, 1)?),        // LONG1
            b'G' => Value::Float(f64::from_be_bytes(take(input)?)), // BINFLOAT
            0x8c | b'U' | b'C' => text(&counted(input, 1)?), // SHORT_BINUNICODE, -STRING, -BYTES
            b'X' | b'T' | b'B' => text(&counted(input, 4)?), // BINUNICODE, -STRING, -BYTES
            b'c' => Value::Global(format!("{}.{}", line(input)?, line(input)?)), // GLOBAL
            0x93 => self.global()?,                   // STACK_GLOBAL
            b')' | b']' | 0x8f => Value::Sequence(Vec::new()), // EMPTY_TUPLE, -LIST, -SET
            b'}' => Value::Dictionary(Vec::new()),    // EMPTY_DICT
            0x85..=0x87 => Value::Sequence(self.pop_many((code - 0x84).into())?), // TUPLE1 to 3
            b't' | 0x91 => Value::Sequence(self.pop_marked()?), // TUPLE, FROZENSET
            b'R' | 0x81 => self.call()?,              // REDUCE, NEWOBJ
            b'Q' => Value::Persistent(self.pop()?),   // BINPERSID
            _ => return self.rearrange(code, input),
        };
        self.stack.push(self.values.len());
        self.values.push(value);
        Ok(())
    }

    /// The instructions that make no new value.
    fn rearrange(&mut self, code: u8, input: &mut dyn BufRead) -> Result<(), Error> {
        match code {
            b'(' => self.marks.push(self.stack.len()), // MARK
            b'b' | b'0' => drop(self.pop_many(1)?),    // BUILD, whose state no tensor needs; POP
            b'a' => self.pop_many(1).and_then(|items| self.extend(items))?, // APPEND
            b's' => self.pop_many(2).and_then(|items| self.extend(items))?, // SETITEM
            b'e' | b'u' | 0x90 => self.pop_marked().and_then(|items| self.extend(items))?, // APPENDS, SETITEMS, ADDITEMS
            b'q' => self.remember(sized(input, 1)?)?,                                      // BINPUT
            b'r' => self.remember(sized(input, 4)?)?, // LONG_BINPUT
            0x94 => self.remember(self.memo.len() as u64)?, // MEMOIZE
            b'h' => self.recall(sized(input, 1)?)?,   // BINGET
            b'j' => self.recall(sized(input, 4)?)?,   // LONG_BINGET
            _ => refuse!(
                "Its pickle is damaged, or holds more than tensors: it has the instruction {code:#04x}."
            ),
        }
        Ok(())
    }

    fn top(&self) -> Result<Id, Error> {
        self.stack.last().copied().ok_or_else(damaged)
    }

    fn pop(&mut self) -> Result<Id, Error> {
        self.stack.pop().ok_or_else(damaged)
    }

    fn pop_many(&mut self, count: usize) -> Result<Vec<Id>, Error> {
        let start = self.stack.len().checked_sub(count).ok_or_else(damaged)?;
        Ok(self.stack.drain(start..).collect())
    }

    fn pop_marked(&mut self) -> Result<Vec<Id>, Error> {
        let count = self.marks.pop().and_then(|mark| self.stack.len().checked_sub(mark));
        self.pop_many(count.ok_or_else(damaged)?)
    }

    fn extend(&mut self, more: Vec<Id>) -> Result<(), Error> {
        let top = self.top()?;
        if let Value::Sequence(items) | Value::Dictionary(items) = &mut self.values[top] {
            items.extend(more);
        }
        Ok(())
    }

    fn remember(&mut self, key: u64) -> Result<(), Error> {
        self.memo.insert(key as u32, self.top()?);
        Ok(())
    }

    fn recall(&mut self, key: u64) -> Result<(), Error> {
        self.stack.push(*self.memo.get(&(key as u32)).ok_or_else(damaged)?);
        Ok(())
    }

    fn global(&mut self) -> Result<Value, Error> {
        let [name, module] = [self.pop()?, self.pop()?]
            .map(|id| self.text(id).filter(|text| text.len() <= MAX_NAME));
        let (module, name) = module.zip(name).ok_or_else(damaged)?;
        Ok(Value::Global(format!("{module}.{name}")))
    }

    fn call(&mut self) -> Result<Value, Error> {
        let (arguments, function) = (self.pop()?, self.pop()?);
        Ok(match self.text(function) {
            Some("collections.OrderedDict" | "collections.defaultdict") => {
                Value::Dictionary(Vec::new())
            }
            _ => Value::Call { function, arguments },
        })
    }
}

/// The longest name of a module, class or function.
const MAX_NAME: usize = 100;

/// An unsigned number of `bytes` bytes.
fn sized(input: &mut dyn BufRead, bytes: usize) -> Result<u64, Error> {
    let mut number = [0; 8];
    input.read_exact(&mut number[..bytes])?;
    Ok(u64::from_le_bytes(number))
}

/// As many bytes as the next `bytes` bytes say.
fn counted(input: &mut dyn BufRead, bytes: usize) -> Result<Vec<u8>, Error> {
    let count = sized(input, bytes)?;
    Ok(exactly(input, count)?)
}

fn line(input: &mut dyn BufRead) -> Result<String, Error> {
    let mut bytes = Vec::new();
    input.take(MAX_NAME as u64).read_until(b'\n', &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim_end().into())
}

fn text(bytes: &[u8]) -> Value {
    Value::Text(String::from_utf8_lossy(bytes).into())
}

/// An integer in two's complement.
fn long(bytes: &[u8]) -> Value {
    let sign = -i64::from(bytes.last().is_some_and(|&last| last >= 0x80));
    match bytes.len() {
        ..=8 => {
            Value::Integer(bytes.iter().rev().fold(sign, |sum, &byte| sum << 8 | i64::from(byte)))
        }
        _ => Value::Other,
    }
}
