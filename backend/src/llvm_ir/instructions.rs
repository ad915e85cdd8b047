//! The instruction that each op becomes.

use weft_dialects::llvm::*;
use weft_ir::declare::{OpDef, Property};
use weft_ir::prelude::*;

use super::types::is_float_like;
use super::writer::{Spelling, Typed, Writer, stored};

/// How an op is written.
#[derive(Clone, Copy)]
enum Form {
    /// As a line, whose result and metadata are written around what the function writes.
    Instruction(fn(&mut Writer, Op)),
    Intrinsic(&'static Intrinsic),
    /// As a record of debug info.
    Record,
    Nothing,
}

/// The form of each kind of op, by the address of its declaration.
pub(super) struct Instructions(Map<usize, Form>);

macro_rules! forms {
    ($($($view:ident)* => |$w:ident, $ir:pat_param, $op:ident| $body:expr;)*) => {
        [$($((address($view::DEF), Form::Instruction(|$w, op| {
            let ($ir, $op) = ($w.ir, op.cast::<$view>($w.ir).expect("the table is by kind"));
            $body;
        })),)*)*]
    };
}

fn address(def: &OpDef) -> usize {
    std::ptr::from_ref(def).addr()
}

impl Instructions {
    pub fn new() -> Self {
        let instructions = forms! {
            Add Sub Mul UDiv SDiv URem SRem And Or XOr Shl LShr AShr FAdd FSub FMul FDiv FRem
                => |w, _, op| w.opcode(*op).put(" ").operand_pair(*op);
            ICmp FCmp => |w, ir, op| w.opcode(*op).put(" ").put(keyword(op.predicate(ir))).put(" ").operand_pair(*op);
            FNeg Select Freeze ExtractElement InsertElement Resume => |w, _, op| w.plain(*op);
            ExtractValue InsertValue
                => |w, ir, op| w.plain(*op).put(", ").list(op.position(ir).elements(ir).iter().copied());
            ShuffleVector => |w, _, op| w.shuffle(op);
            VaArg => |w, ir, op| w.plain(*op).put(", ").put(op.res(ir).ty(ir));
            GEP => |w, _, op| w.opcode(*op).put(" ").element_address(op);
            Alloca => |w, ir, op| {
                w.put("alloca ").put_if(op.inalloca(ir), "inalloca ").put(op.elem_type(ir));
                w.put(", ").put(Typed(op.array_size(ir))).alignment(", ", op.alignment(ir));
                w.address_space(", ", address_space(ir, op.res(ir).ty(ir)).unwrap_or(0))
            };
            Load => |w, ir, op| {
                w.access("load ", op.ordering(ir), op.is_volatile(ir)).put(op.res(ir).ty(ir)).put(", ");
                w.put(Typed(op.addr(ir))).ordering(op.syncscope(ir), op.ordering(ir)).alignment(", ", op.alignment(ir))
            };
            Store => |w, ir, op| {
                w.access("store ", op.ordering(ir), op.is_volatile(ir)).list(op.operands(ir).map(Typed));
                w.ordering(op.syncscope(ir), op.ordering(ir)).alignment(", ", op.alignment(ir))
            };
            AtomicRMW => |w, ir, op| {
                w.put("atomicrmw ").put_if(op.is_volatile(ir), "volatile ").put(keyword(op.bin_op(ir))).put(" ");
                w.list(op.operands(ir).map(Typed)).ordering(op.syncscope(ir), op.ordering(ir));
                w.alignment(", ", op.alignment(ir))
            };
            AtomicCmpXchg => |w, ir, op| {
                w.put("cmpxchg ").put_if(op.weak(ir), "weak ").put_if(op.is_volatile(ir), "volatile ");
                w.list(op.operands(ir).map(Typed)).ordering(op.syncscope(ir), op.success_ordering(ir));
                w.ordering(None, op.failure_ordering(ir)).alignment(", ", op.alignment(ir))
            };
            Fence => |w, ir, op| w.put("fence").ordering(op.syncscope(ir), op.ordering(ir));
            Return => |w, ir, op| w.put("ret ").put_if(op.arg(ir).is_none(), "void").list(op.arg(ir).map(Typed));
            Unreachable => |w, _, op| w.opcode(*op);
            Br => |w, _, op| w.put("br ").edge(*op, 0);
            CondBr => |w, ir, op| w.put("br ").put(Typed(op.condition(ir))).put(", ").edge(*op, 0).put(", ").edge(*op, 1);
            Switch => |w, _, op| w.switch(op);
            IndirectBr => |w, ir, op| {
                w.put("indirectbr ").put(Typed(op.addr(ir))).put(", [");
                w.separated(0..op.successors(ir).len(), |w, successor| _ = w.edge(*op, successor)).put("]")
            };
            Landingpad => |w, ir, op| {
                w.put("landingpad ").put(op.res(ir).ty(ir)).put_if(op.cleanup(ir), "\n          cleanup");
                for clause in op.operands(ir) {
                    w.put("\n          ").put(Landingpad::clause_keyword(ir, clause.ty(ir))).put(" ").put(Typed(clause));
                }
            };
            Call => |w, _, op| w.call(op);
            Invoke => |w, _, op| w.invoke(op);
            CallIntrinsic => |w, _, op| w.call_intrinsic(op);
            InlineAsm => |w, _, op| w.inline_asm(op);
        };
        let cast = Form::Instruction(|w, op| _ = w.opcode(op).put(" ").conversion(op));
        let casts = CASTS.iter().map(|def| (address(def), cast));
        let intrinsics =
            Intrinsic::all().map(|intrinsic| (address(intrinsic.def), Form::Intrinsic(intrinsic)));
        let records = [DbgDeclare::DEF, DbgValue::DEF, DbgLabel::DEF].map(|def| (address(def), Form::Record));
        let tag = (address(BlockTag::DEF), Form::Nothing);
        Self(instructions.into_iter().chain(casts).chain(intrinsics).chain(records).chain([tag]).collect())
    }
}

/// LLVM's word for a case, which MLIR may have kept from being a keyword of C++.
fn keyword(case: impl Enumeration) -> &'static str {
    case.name().trim_start_matches('_')
}

/// The operand of `op`, if `op` casts it to the type that it has.
pub(super) fn cast_to_itself(ir: &Ir, op: Op) -> Option<Value> {
    let operand = op.operands(ir).next().filter(|_| op.operands(ir).len() == 1)?;
    let is_cast = || CASTS.iter().any(|&def| std::ptr::eq(def, op.def(ir)));
    (operand.ty(ir) == op.result_at(ir, 0).ty(ir) && is_cast()).then_some(operand)
}

/// Whether the instruction for an op that has a result has one too.
pub(super) fn gives_value(ir: &Ir, op: Op) -> bool {
    !op.is::<CoroEnd>(ir) && !op.result_at(ir, 0).ty(ir).is::<VoidType>(ir)
}

impl Writer<'_> {
    pub(super) fn instruction(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        let number = match op.results(ir).next().and_then(|result| self.values.get(result)) {
            Some(Spelling::Constant(_) | Spelling::Same(_)) => return self,
            Some(&Spelling::Number(number)) => Some(number),
            None => None,
        };
        let start = |w: &mut Self| match number {
            Some(number) => _ = w.put("  %").put(number).put(" = "),
            None => _ = w.put("  "),
        };
        match self.shared.instructions.0.get(&address(op.def(ir))) {
            Some(Form::Instruction(write)) => {
                start(self);
                write(self, op);
            }
            Some(Form::Intrinsic(intrinsic)) => {
                start(self);
                self.intrinsic(op, intrinsic);
            }
            Some(Form::Record) => return self.debug_record(op),
            Some(Form::Nothing) => return self,
            None => return self.unsupported(),
        }
        self.attachments(op).put("\n")
    }

    /// Writes the name of `op`'s instruction, and its flags.
    pub(super) fn opcode(&mut self, op: Op) -> &mut Self {
        self.put(&op.def(self.ir).name["llvm.".len()..]).flags(op)
    }

    /// Writes the flags of `op`, each after a space.
    pub(super) fn flags(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        for (name, value) in stored(ir, op) {
            match name {
                "isExact" => self.put(" exact"),
                "isDisjoint" => self.put(" disjoint"),
                "nonNeg" => self.put(" nneg"),
                "overflowFlags" if let Some(flags) = OverflowClause::decode(ir, value) => self
                    .put_if(flags.contains(Overflow::NUW), " nuw")
                    .put_if(flags.contains(Overflow::NSW), " nsw"),
                "noWrapFlags" if let Some(flags) = NoWrap::decode(ir, value) => {
                    let is_inbounds = flags.contains(NoWrap::INBOUNDS_FLAG);
                    self.put_if(is_inbounds, " inbounds")
                        .put_if(!is_inbounds && flags.contains(NoWrap::NUSW), " nusw");
                    self.put_if(flags.contains(NoWrap::NUW), " nuw")
                }
                "fastmathFlags"
                    if op.is::<FCmp>(ir) || op.result_types(ir).any(|ty| is_float_like(ir, ty)) =>
                {
                    self.fastmath(Fastmath::decode(ir, value).unwrap_or_default())
                }
                _ => continue,
            };
        }
        self
    }

    fn fastmath(&mut self, flags: Fastmath) -> &mut Self {
        if flags == Fastmath::FAST {
            return self.put(" fast");
        }
        let set = Fastmath::TABLE
            .cases
            .iter()
            .filter(|case| case.1.is_power_of_two() && flags.bits() & case.1 != 0);
        set.fold(self, |w, case| w.put(" ").put(case.0))
    }

    /// Writes the opcode, then each operand with its type.
    fn plain(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        self.opcode(op).put(" ").list(op.operands(ir).map(Typed))
    }

    fn operand_pair(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        self.put(Typed(op.operand(ir, 0))).put(", ").put(op.operand(ir, 1))
    }

    pub(super) fn conversion(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        self.put(Typed(op.operand(ir, 0))).put(" to ").put(op.result_at(ir, 0).ty(ir))
    }

    pub(super) fn element_address(&mut self, address: GEP) -> &mut Self {
        let ir = self.ir;
        self.put(address.elem_type(ir)).put(", ").put(Typed(address.base(ir)));
        address.indices(ir).fold(self, |w, index| match index {
            GepIndex::Constant(index) => w.put(", i32 ").put(index),
            GepIndex::Dynamic(index) => w.put(", ").put(Typed(index)),
        })
    }

    fn shuffle(&mut self, shuffle: ShuffleVector) {
        let ir = self.ir;
        let mask = shuffle.mask(ir).elements(ir);
        self.plain(*shuffle).put(", ").put(shuffle.res(ir).ty(ir).with_element(ir, Type::I32));
        if mask.iter().all(|&index| index == 0) {
            self.put(" zeroinitializer");
            return;
        }
        let lane = |w: &mut Self, &index: &i32| {
            _ = if index < 0 { w.put("i32 poison") } else { w.put("i32 ").put(index) }
        };
        self.put(" <").separated(mask, lane).put(">");
    }

    fn switch(&mut self, switch: Switch) {
        let ir = self.ir;
        let ty = switch.value(ir).ty(ir);
        self.put("switch ").put(Typed(switch.value(ir))).put(", ").edge(*switch, 0).put(" [\n");
        for (index, value) in switch.cases(ir).enumerate() {
            self.put("    ").put(ty).put(" ").constant(&super::constants::Constant::Attribute(*value), ty);
            self.put(", ").edge(*switch, index + 1).put("\n");
        }
        self.put("  ]");
    }

    fn access(&mut self, opcode: &str, ordering: AtomicOrdering, is_volatile: bool) -> &mut Self {
        self.put(opcode)
            .put_if(ordering != AtomicOrdering::NotAtomic, "atomic ")
            .put_if(is_volatile, "volatile ")
    }

    fn ordering(&mut self, scope: Option<StringAttr>, ordering: AtomicOrdering) -> &mut Self {
        if let Some(scope) = scope {
            self.put(" syncscope(").put(scope).put(")");
        }
        if ordering == AtomicOrdering::NotAtomic { self } else { self.put(" ").put(ordering.name()) }
    }

    /// Writes `align n` after `lead`. With none, LLVM takes the type's alignment on the real target.
    pub(super) fn alignment(&mut self, lead: &str, bytes: Option<u64>) -> &mut Self {
        match bytes {
            None | Some(0) => self,
            Some(bytes) if bytes.is_power_of_two() => self.put(lead).put("align ").put(bytes),
            Some(_) => self.fail("needs an alignment that is a power of 2"),
        }
    }
}
