//! The branch with any number of destinations.

use weft::prelude::*;

use super::canonical::*;
use crate::groups::Groups;

/// Goes to the block of the case that equals an integer:
/// `cf.switch %flag : i32, [default: ^other, 4: ^four(%x : f32)]`.
#[op(name = "cf.switch", traits(Pure, Terminator), implements(Branch), syntax, verify)]
#[canonicalize(drop_default_cases, take_constant_branch, skip_forwarding_blocks, refine_earlier_switch)]
pub struct Switch {
    flag: Operand<IntegerType>,
    default_operands: Variadic<Operand>,
    /// The operands of every case, in order.
    case_operands: Variadic<Operand>,
    case_values: Option<DenseElementsAttr>,
    /// How many operands each case has.
    case_operand_segments: DenseI32ArrayAttr,
    default_destination: Successor,
    case_destinations: Variadic<Successor>,
}

/// One case of a [`Switch`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The flag's value.
    pub value: IntegerAttr,
    /// Where control goes.
    pub destination: Block,
    /// What the destination receives.
    pub operands: Values,
}

impl Switch {
    /// Creates a switch that goes to `default`, with `default_operands`, unless one of `cases` holds.
    pub fn create(
        rw: &mut Rewriter,
        flag: Value,
        default: Block,
        default_operands: &[Value],
        cases: &[Case],
    ) -> Self {
        let mut state = OpState::new(Self::DEF);
        fill_state(rw, &mut state, (flag, flag.ty(rw)), (default, default_operands), cases);
        rw.create(&state).cast(rw).expect("the state is of a switch")
    }

    /// The cases, less the default.
    pub fn cases(self, ir: &Ir) -> Vec<Case> {
        let parts = self.values(ir).zip(self.successors(ir).skip(1)).zip(Groups::of_branch(ir, *self).all());
        let case = |((value, destination), range)| Case {
            value,
            destination,
            operands: self.operands_in(ir, range).collect(),
        };
        parts.map(case).collect()
    }

    /// The number of the successor that is taken if the flag is `flag`. The default is successor 0.
    pub fn successor_for(self, ir: &Ir, flag: IntegerAttr) -> usize {
        self.values(ir).position(|value| value == flag).map_or(0, |case| case + 1)
    }

    /// The value of each case.
    pub fn values(self, ir: &Ir) -> impl Iterator<Item = IntegerAttr> {
        self.case_values(ir)
            .into_iter()
            .flat_map(|values| values.elements(ir))
            .filter_map(|value| value.cast(ir))
    }
}

fn fill_state(
    cx: &Context,
    state: &mut OpState,
    flag: (Value, Type),
    default: (Block, &[Value]),
    cases: &[Case],
) {
    state.operands.push(flag.0);
    state.operands.extend(default.1.iter().chain(cases.iter().flat_map(|case| &case.operands)).copied());
    state.set_operand_segments(cx, [1, default.1.len(), state.operands.len() - 1 - default.1.len()]);
    state.successors.push(default.0);
    state.successors.extend(cases.iter().map(|case| case.destination));
    let sizes: Vec<i32> = cases.iter().map(|case| case.operands.len() as i32).collect();
    state.set(cx, "case_operand_segments", DenseI32ArrayAttr::get(cx, &sizes));
    if !cases.is_empty() {
        let ty = VectorType::get(cx, &[cases.len() as i64], flag.1);
        state.set(cx, "case_values", DenseElementsAttr::get(cx, *ty, cases.iter().map(|case| case.value)));
    }
}

impl Verify for Switch {
    fn verify(self, ir: &Ir) -> Result {
        let count = self.successors(ir).len() - 1;
        ensure!(
            Groups::of_branch(ir, *self).fit(count),
            "has 'case_operand_segments' that do not match its cases and their operands"
        );
        let ty = self.case_values(ir).map(|values| values.ty(ir));
        ensure!(
            ty.is_none_or(|ty| ty.element_or_self(ir) == self.flag(ir).ty(ir)),
            "needs case values of its flag's type, {}",
            self.flag(ir).ty(ir).display(ir)
        );
        let values = ty.and_then(|ty| ty.element_count(ir)).unwrap_or(0);
        ensure!(values == count as u64, "has {values} case values, but {count} case destinations");
        Ok(())
    }
}

impl Syntax for Switch {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let flag = p.operand()?;
        p.expect(":")?;
        let ty = *p.type_of_kind::<IntegerType>()?;
        let flag = p.resolve(flag, ty)?;
        [",", "[", "default"].into_iter().try_for_each(|text| p.expect(text))?;
        let (default, default_operands) = parse_destination(p)?;
        let mut cases = Vec::new();
        while p.eat(",") {
            if p.peek() != TokenKind::Integer && !p.at("-") {
                return Err(p.error("expected the integer of a case"));
            }
            let value = p.big_integer()?;
            let (destination, operands) = parse_destination(p)?;
            cases.push(Case { value: IntegerAttr::get_big(p.context(), ty, &value), destination, operands });
        }
        p.expect("]")?;
        fill_state(p.context(), state, (flag, ty), (default, &default_operands), &cases);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let flag = self.flag(ir);
        p.put(" ").put(flag).put(" : ").put(flag.ty(ir)).put(", [").newline().put("  default");
        print_destination(p, ir, self.default_destination(ir), &self.default_operands(ir));
        for case in self.cases(ir) {
            p.put(",").newline().put(format_args!("  {}", case.value.to_unsigned(ir)));
            print_destination(p, ir, case.destination, &case.operands);
        }
        if self.case_values(ir).is_some() {
            p.newline();
        }
        p.put("]").attr_dict(self, ir, &["case_values", "case_operand_segments"]);
    }
}

/// Reads `: ^block(%a, %b : i32, f32)`.
fn parse_destination(p: &mut dyn Parser) -> Result<(Block, Values)> {
    p.expect(":")?;
    let block = p.successor()?;
    if !p.eat("(") {
        return Ok((block, Values::new()));
    }
    let operands = p.operands()?;
    p.expect(":")?;
    let types = p.types()?;
    p.expect(")")?;
    Ok((block, p.resolve_all(&operands, &types)?))
}

fn print_destination(p: &mut Printer, ir: &Ir, block: Block, operands: &[Value]) {
    p.put(": ").put(block);
    if !operands.is_empty() {
        p.put("(").list(operands).put(" : ").list(operands.iter().map(|value| value.ty(ir))).put(")");
    }
}
