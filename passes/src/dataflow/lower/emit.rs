//! Shorthands for the ops that the lowering builds.

use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};

use weft_dialects::arith::{self, CmpIPredicate};
use weft_dialects::{async_, cf, func, llvm, scf};

use crate::prelude::*;
use crate::to_llvm::LlvmTypes;

/// `'name' at file:line:column`, for a message at run time.
pub(super) fn describe(ir: &Ir, op: Op) -> String {
    match op.location(ir).position(ir) {
        Some(at) => format!("'{}' at {}:{}:{}", op.name(ir), at.file, at.line, at.column),
        None => format!("'{}'", op.name(ir)),
    }
}

/// How a token or a message is kept in memory.
#[derive(Clone, Copy)]
pub(super) struct Storage {
    /// Its LLVM type; `None` for an event, which has no bytes.
    pub ty: Option<Type>,
    pub size: u64,
    pub alignment: u64,
}

impl Storage {
    pub const EVENT: Self = Self { ty: None, size: 0, alignment: 1 };
    /// What the runtime aligns a frame to.
    const MAX_ALIGNMENT: u64 = 16;

    /// The storage for a value of `ty`, which `op` handles.
    pub fn of(ir: &Ir, op: Op, ty: Type) -> Result<Self> {
        if ty == Type::NONE {
            return Ok(Self::EVENT);
        }
        let lowered = LlvmTypes::new(ir, 0).lower(ir, ty);
        let layout = lowered.and_then(|lowered| llvm::Layout::of(ir, lowered));
        let refuse =
            || op.error(ir, format_args!("handles {}, which cannot be kept in memory", ty.display(ir)));
        let layout = layout.ok_or_else(refuse)?;
        Ok(Self { ty: lowered, size: layout.size, alignment: layout.align.min(Self::MAX_ALIGNMENT) })
    }

    /// Reads a value of the LLVM type. An event reads as a meaningless `i1`.
    pub fn load(self, rw: &mut Rewriter, address: Value) -> Value {
        let Some(ty) = self.ty else { return arith::Constant::bool(rw, false) };
        let load = llvm::Load::build(rw, address, ty);
        load.set_alignment(rw, Some(self.alignment));
        load.res(rw)
    }

    pub fn store(self, rw: &mut Rewriter, value: Value, address: Value) {
        if let Some(ty) = self.ty {
            let value = rw.reinterpret(value, ty);
            llvm::Store::build(rw, value, address).set_alignment(rw, Some(self.alignment));
        }
    }
}

macro_rules! binary {
    ($($name:ident $op:ident)*) => {$(
        fn $name(&mut self, left: Value, right: Value) -> Value {
            let rw = self.rewriter();
            arith::$op::build(rw, left, right).result(rw)
        }
    )*};
}

pub(super) trait Emit<'a> {
    fn rewriter(&mut self) -> &mut Rewriter<'a>;

    binary!(add AddI sub SubI mul MulI div DivUI rem RemUI min MinUI max MaxUI and AndI or OrI xor XOrI);

    fn index(&mut self, number: i64) -> Value {
        arith::Constant::index(self.rewriter(), number)
    }

    fn i64(&mut self, number: i64) -> Value {
        arith::Constant::integer(self.rewriter(), Type::I64, number)
    }

    /// `number`, in the type of `like`.
    fn like(&mut self, like: Value, number: i64) -> Value {
        let rw = self.rewriter();
        arith::Constant::integer(rw, like.ty(rw), number)
    }

    fn compare(&mut self, predicate: CmpIPredicate, left: Value, right: Value) -> Value {
        let rw = self.rewriter();
        arith::CmpI::build(rw, predicate, left, right).result(rw)
    }

    fn compare_with(&mut self, predicate: CmpIPredicate, left: Value, right: i64) -> Value {
        let right = self.like(left, right);
        self.compare(predicate, left, right)
    }

    /// `value` as `ty`, where one of the two types lowers to the other.
    fn reinterpret(&mut self, value: Value, ty: Type) -> Value {
        let rw = self.rewriter();
        if value.ty(rw) == ty {
            value
        } else {
            UnrealizedConversionCast::build(rw, &[value], &[ty]).result_at(rw, 0)
        }
    }

    /// The op whose region is being built.
    fn owner(&mut self) -> Op {
        let rw = self.rewriter();
        rw.current_block().parent_op(rw).expect("the lowering builds inside ops")
    }

    /// Calls a function of the runtime, which takes one reference for each counted argument.
    fn call_runtime(&mut self, name: &str, arguments: &[Value], results: &[Type]) -> Op {
        let (near, rw) = (self.owner(), self.rewriter());
        let parameters: Types = arguments.iter().map(|argument| argument.ty(rw)).collect();
        let callee = func::Func::declare(rw, near, name, &parameters, results);
        *func::Call::build(rw, callee, arguments, results)
    }

    fn ask_runtime(&mut self, name: &str, arguments: &[Value], result: Type) -> Value {
        self.call_runtime(name, arguments, &[result]).result_at(self.rewriter(), 0)
    }

    /// Repeats the runtime's function `attempt` while it returns 0, awaiting in between the token that
    /// `wait` builds.
    fn retry(&mut self, attempt: &str, arguments: &[Value], wait: impl FnOnce(&mut Rewriter) -> Value) {
        let try_once = |rw: &mut Rewriter, _: &[Value]| {
            let status = rw.ask_runtime(attempt, arguments, Type::I32);
            (rw.compare_with(CmpIPredicate::Eq, status, 0), [])
        };
        scf::While::create(self.rewriter(), &[], &[], try_once, |rw, _| {
            let token = wait(rw);
            async_::Await::of(rw, token);
            []
        });
    }

    /// The address of constant data, which is shared with any equal data.
    fn constant_data(&mut self, ty: Type, value: Attribute, bytes: &[u8]) -> Value {
        let (near, rw) = (self.owner(), self.rewriter());
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let name = StringAttr::get(rw, &format!("weft_dataflow_{:016x}", hasher.finish()));
        rw.declare_symbol(near, name, Placement::End, |rw| {
            llvm::Global::build(rw, name, ty, llvm::Linkage::Private, true, Some(value))
        });
        llvm::AddressOf::symbol(rw, name)
    }

    /// The address of a C string.
    fn text(&mut self, text: &str) -> Value {
        let (rw, bytes) = (self.rewriter(), [text.as_bytes(), b"\0"].concat());
        let ty = llvm::ArrayType::get(rw, Type::I8, bytes.len() as u64);
        let value = StringAttr::get_bytes(rw, &bytes);
        self.constant_data(*ty, *value, &bytes)
    }

    /// Ends the program if `condition` holds, saying that `op` has the `problem`.
    fn fault_if(&mut self, condition: Value, op: Op, problem: impl Display) {
        scf::If::create_then(self.rewriter(), condition, |rw| {
            let message = rw.text(&format!("{} {problem}", describe(rw, op)));
            llvm::Call::external(rw, "weftFail", &[message], None);
        });
    }

    /// Turns an assertion into a fault, since no token of this dialect can carry an error.
    fn make_fatal(&mut self, assertion: cf::Assert) {
        let rw = self.rewriter().before(assertion);
        let has_failed = rw.compare_with(CmpIPredicate::Eq, assertion.operand(rw, 0), 0);
        let problem = format!("failed: {}", assertion.msg(rw).value(rw));
        rw.fault_if(has_failed, *assertion, problem);
        rw.erase_op(assertion);
    }

    /// Stack room for `count` of `element`, reserved once at the start of the function or task.
    fn scratch(&mut self, element: Type, count: usize) -> Value {
        let (near, rw) = (self.owner(), self.rewriter());
        let mut around = near.ancestors(rw);
        let scope = around.find(|op| op.is_isolated(rw) || op.is::<async_::Execute>(rw)).unwrap_or(near);
        drop(around);
        let entry = scope.region(rw, 0).entry(rw).expect("the op holds the block being built");
        rw.within(Point::Start(entry), |rw| {
            let (count, pointer) = (rw.i64(count.max(1) as i64), llvm::ptr(rw));
            llvm::Alloca::build(rw, count, element, pointer).res(rw)
        })
    }

    /// The address and length of an array that holds `indices`.
    fn index_array(&mut self, indices: &[Value]) -> [Value; 2] {
        let rw = self.rewriter();
        let array = rw.scratch(Type::I64, indices.len());
        for (position, &index) in indices.iter().enumerate() {
            let address = llvm::GEP::create(rw, array, Type::I64, [position as i32]).res(rw);
            let number = rw.reinterpret(index, Type::I64);
            llvm::Store::build(rw, number, address);
        }
        [array, rw.i64(indices.len() as i64)]
    }

    /// The coordinates of the point at `index` in row-major order. The first extent is not read.
    fn delinearize(&mut self, mut index: Value, extents: &[Value]) -> Values {
        let mut coordinates = Values::new();
        for &extent in extents.iter().skip(1).rev() {
            coordinates.push(self.rem(index, extent));
            index = self.div(index, extent);
        }
        coordinates.extend(extents.first().map(|_| index));
        coordinates.reverse();
        coordinates
    }

    /// Awaits `token` for the op `wait`, which a deadlock's report then names.
    fn wait_at(&mut self, wait: Op, token: Value) {
        let rw = self.rewriter();
        let description = rw.text(&format!("{} waits for a launch", describe(rw, wait)));
        rw.call_runtime("weftLaunchDescribeWait", &[token, description], &[]);
        async_::Await::of(rw, token);
    }

    /// A token that has completed.
    fn past_event(&mut self) -> Value {
        let rw = self.rewriter();
        let token = async_::RuntimeCreate::build(rw, *async_::TokenType::get(rw)).result(rw);
        async_::RuntimeSetAvailable::build(rw, token);
        token
    }
}

impl<'a> Emit<'a> for Rewriter<'a> {
    fn rewriter(&mut self) -> &mut Self {
        self
    }
}

/// A private function that stands in for a part of a thread or graph.
#[derive(Clone, Copy)]
pub(super) struct Helper {
    op: FunctionOp,
}

impl Helper {
    /// Defines `@<origin>_<suffix>` before `origin`. `body` gets the arguments and returns the results.
    /// If it `suspends`, the function is an `async.func` that returns a token and a value for each result.
    pub fn define(
        rw: &mut Rewriter,
        (origin, suffix): (Op, &str),
        suspends: bool,
        parameters: &[Type],
        results: &[Type],
        body: impl FnOnce(&mut Rewriter, &[Value]) -> Result<Values>,
    ) -> Result<Self> {
        let base = format!("{}_{suffix}", origin.symbol_name(rw).map_or("", |name| name.value(rw)));
        let module = origin.parent_op(rw).expect("threads and graphs are in modules");
        let name = module.fresh_symbol_name(rw, &base, &mut 1).value(rw).to_owned();
        rw.with_location(origin.location(rw)).within(Point::Before(origin), |rw| {
            let op = if suspends {
                let values = results.iter().map(|&result| *async_::ValueType::get(rw, result));
                let results: Types = [*async_::TokenType::get(rw)].into_iter().chain(values).collect();
                *async_::Func::define(rw, &name, parameters, &results)
            } else {
                *func::Func::define(rw, &name, parameters, results)
            };
            rw.set_attribute(op, "sym_visibility", StringAttr::get(rw, "private"));
            let arguments: Values = rw.current_block().arguments(rw).collect();
            let returned = body(rw, &arguments)?;
            match suspends {
                true => _ = async_::Return::build(rw, &returned),
                false => _ = func::Return::build(rw, &returned),
            }
            Ok(Self { op: op.cast(rw).expect("both kinds are functions") })
        })
    }

    pub fn suspends(self, ir: &Ir) -> bool {
        self.op.is::<async_::Func>(ir)
    }

    pub fn name(self, ir: &Ir) -> FlatSymbolRefAttr {
        FlatSymbolRefAttr::get(ir, self.op.symbol_name(ir).expect("a function has a name"))
    }

    /// Calls it, and returns the call's own results.
    pub fn start(self, rw: &mut Rewriter, arguments: &[Value]) -> Values {
        let (name, results) = (self.name(rw), self.op.return_types(rw));
        let call = match self.suspends(rw) {
            true => *async_::Call::build(rw, name, arguments, &results),
            false => *func::Call::build(rw, name, arguments, &results),
        };
        call.results(rw).collect()
    }

    /// Calls it and waits for its results.
    pub fn run(self, rw: &mut Rewriter, arguments: &[Value]) -> Values {
        let results = self.start(rw, arguments);
        match self.suspends(rw) {
            true => results.into_iter().filter_map(|result| async_::Await::of(rw, result)).collect(),
            false => results,
        }
    }
}
