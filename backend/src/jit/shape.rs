//! The scalars that a value of an LLVM type consists of.

use std::sync::Arc;

use cranelift_codegen::ir::Value;
use weft_dialects::llvm::{self, Layout};
use weft_ir::prelude::{Context, Map, Result, Type, VectorType};

use super::layouts::{Layouts, scalar};
use super::scalar::{Address, Emitter, Scalar, Values};
use super::{constant, unsupported};

/// The most scalars in one value. Each takes a register or a stack slot.
const MOST_SCALARS: u64 = 1 << 16;

/// A scalar or a vector, and its place in the value that holds it.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub scalar: Scalar,
    pub count: usize,
    pub is_vector: bool,
    /// In bytes.
    offset: u32,
    /// The number of scalars before it.
    first: usize,
}

/// A type, taken apart.
#[derive(Default)]
pub(super) struct Shape {
    pub rows: Vec<Row>,
    pub scalars: Vec<Scalar>,
    pub size: u32,
    pub alignment: u32,
}

impl Shape {
    fn push(&mut self, row: Row) {
        self.rows.push(Row { first: self.scalars.len(), ..row });
        self.scalars.extend(std::iter::repeat_n(row.scalar, row.count));
    }

    /// Each row, with its part of `values`.
    pub fn split<'v>(&self, values: &'v [Value]) -> impl Iterator<Item = (&Row, &'v [Value])> {
        self.rows.iter().map(|row| (row, &values[row.first..][..row.count]))
    }

    /// The number of scalars that lie before the byte at `offset`.
    pub fn scalars_before(&self, offset: u64) -> usize {
        let next = self.rows.partition_point(|row| u64::from(row.offset) < offset);
        self.rows.get(next).map_or(self.scalars.len(), |row| row.first)
    }

    pub fn load(&self, e: &mut Emitter, address: Address) -> Values {
        self.rows.iter().flat_map(|row| e.load_row(row.scalar, row.count, address.plus(row.offset))).collect()
    }

    pub fn store(&self, e: &mut Emitter, values: &[Value], address: Address) {
        self.split(values)
            .for_each(|(row, values)| e.store_row(row.scalar, values, address.plus(row.offset)));
    }

    /// The scalars of the value that `bytes` hold, and the bits of each.
    pub fn decode(&self, bytes: &[u8]) -> impl Iterator<Item = (Scalar, u128)> {
        self.rows.iter().flat_map(move |row| {
            let (bytes, width) = (&bytes[row.offset as usize..], row.scalar.width() as usize);
            (0..row.count).map(move |lane| (row.scalar, constant::read_bits(bytes, lane * width, width)))
        })
    }
}

/// The shapes that one thread has worked out.
#[derive(Default)]
pub(super) struct Shapes {
    pub layouts: Layouts,
    known: Map<Type, Arc<Shape>>,
}

impl Shapes {
    pub fn get(&mut self, cx: &Context, ty: Type) -> Result<Arc<Shape>> {
        if let Some(known) = self.known.get(&ty) {
            return Ok(known.clone());
        }
        let shape = Arc::new(weft_ir::with_stack(|| self.take_apart(cx, ty))?);
        self.known.insert(ty, shape.clone());
        Ok(shape)
    }

    fn take_apart(&mut self, cx: &Context, ty: Type) -> Result<Shape> {
        if ty.is::<llvm::VoidType>(cx) || ty.is::<llvm::TokenType>(cx) {
            return Ok(Shape::default());
        }
        let Layout { size, align } = self.layouts.of(cx, ty)?;
        let too_large = || unsupported(format_args!("a value as large as {}", ty.display(cx)));
        if size > 16 * MOST_SCALARS {
            return Err(too_large());
        }
        let mut shape = Shape { size: size as u32, alignment: align as u32, ..Shape::default() };
        let count = match (ty.cast::<llvm::StructType>(cx), ty.cast::<llvm::ArrayType>(cx)) {
            _ if size == 0 => 0,
            (Some(structure), _) => structure.fields(cx).len() as u64,
            (_, Some(array)) => array.length(cx),
            _ => {
                let (scalar, count) =
                    (scalar(cx, ty.element_or_self(cx))?, ty.element_count(cx).unwrap_or(1));
                shape.push(Row {
                    scalar,
                    count: count as usize,
                    is_vector: ty.is::<VectorType>(cx),
                    offset: 0,
                    first: 0,
                });
                0
            }
        };
        for index in 0..count {
            let (member, offset) = self.layouts.member(cx, ty, index)?;
            self.get(cx, member)?
                .rows
                .iter()
                .for_each(|&row| shape.push(Row { offset: offset as u32 + row.offset, ..row }));
        }
        if shape.scalars.len() as u64 > MOST_SCALARS { Err(too_large()) } else { Ok(shape) }
    }
}
