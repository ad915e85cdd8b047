//! Threads: sequential code that runs once for each point of a grid.

use weft::prelude::*;
use weft::signature::{SIGNATURE_PROPERTIES, Signature};

use super::types::holds_handle;
use super::{DomainKind, ThreadDomainAttr};

/// Defines a thread:
/// `dataflow.thread private @t domain(#dataflow.thread_domain<dense>)(%x: f32) ctrl (%c: none) iv (%i: index) { ... }`.
///
/// Its block takes the inputs, an event that has occurred, and one coordinate for each dimension.
#[op(name = "dataflow.thread", build(sym_name, function_type, domain), syntax, verify)]
#[traits(IsolatedFromAbove, Symbol, AutomaticAllocationScope, RecursiveMemoryEffects)]
#[traits(ImplicitTerminator<ThreadYield>)]
pub struct Thread {
    sym_name: SymbolName,
    function_type: TypeOf<FunctionType>,
    domain: ThreadDomainAttr,
    sym_visibility: Option<StringAttr>,
    arg_attrs: Option<ArrayAttr>,
    res_attrs: Option<ArrayAttr>,
    #[blocks(1)]
    body: Region,
}

impl Thread {
    /// Creates a dense thread of `rank` dimensions with an empty block, and moves the rewriter into it.
    pub fn define(rw: &mut Rewriter, name: StringAttr, inputs: &[Type], rank: usize) -> Self {
        let domain = ThreadDomainAttr::get(rw, DomainKind::Dense, None);
        let thread = Self::build(rw, name, FunctionType::get(rw, inputs, &[]), domain);
        rw.set_attribute(thread, "sym_visibility", StringAttr::get(rw, "private"));
        let entry =
            rw.append_block(thread.body(rw), &[inputs, &[Type::NONE], &vec![Type::INDEX; rank]].concat());
        rw.at(Point::End(entry));
        thread
    }

    /// The thread's one block.
    pub fn entry(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).expect("a thread has a block")
    }

    /// The arguments that a launch passes.
    pub fn inputs(self, ir: &Ir) -> Values {
        self.entry(ir).arguments(ir).take(self.input_count(ir)).collect()
    }

    /// The event that has occurred when the body starts.
    pub fn control(self, ir: &Ir) -> Value {
        self.entry(ir).argument(ir, self.input_count(ir))
    }

    /// The instance's point in the grid.
    pub fn coordinates(self, ir: &Ir) -> Values {
        self.entry(ir).arguments(ir).skip(self.input_count(ir) + 1).collect()
    }

    /// Whether its domain is a grid.
    pub fn is_dense(self, ir: &Ir) -> bool {
        self.domain(ir).domain_kind(ir) == DomainKind::Dense
    }

    fn input_count(self, ir: &Ir) -> usize {
        self.function_type(ir).inputs(ir).len()
    }
}

impl Syntax for Thread {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        parse_header(p, state)?;
        p.expect("domain")?;
        p.expect("(")?;
        let domain = p.attribute()?;
        state.set(p.context(), "domain", domain);
        p.expect(")")?;
        let mut signature = Signature::parse(p, state, false)?;
        let ty = FunctionType::get(p.context(), &signature.parameters, &signature.results);
        state.set(p.context(), "function_type", TypeAttr::get(p.context(), ty));
        if p.eat("ctrl") {
            p.expect("(")?;
            signature.arguments.push(p.argument()?);
            p.expect(")")?;
        }
        if p.eat("iv") {
            signature.arguments.extend(p.delimited("(", ")", |p| p.argument())?);
        }
        p.attr_dict_with_keyword(state)?;
        let body = p.region(&signature.arguments)?;
        p.ensure_terminator(body, ThreadYield::DEF);
        state.regions.push(body);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        p.put(" private ").symbol_name(self.sym_name(ir)).put(" domain(").put(*self.domain(ir)).put(")");
        Signature::new(self.function_type(ir).inputs(ir), &[]).print(p, ir, self, Some(self.entry(ir)));
        p.put(" ctrl (").argument(self.control(ir), None).put(")");
        let coordinates = self.coordinates(ir);
        if !coordinates.is_empty() {
            p.put(" iv (").separated(coordinates, |p, coordinate| _ = p.argument(coordinate, None)).put(")");
        }
        p.attr_dict_with_keyword(self, ir, &[&SIGNATURE_PROPERTIES[..], &["domain"]].concat());
        p.put(" ").region(self.body(ir), RegionStyle::DECLARED_ARGUMENTS);
    }
}

/// Reads the `private @name` of a thread or graph.
pub(super) fn parse_header(p: &mut dyn Parser, state: &mut OpState) -> Result {
    if p.eat("private") {
        state.set(p.context(), "sym_visibility", StringAttr::get(p.context(), "private"));
    }
    let name = p.symbol_name()?;
    state.set(p.context(), "sym_name", name);
    Ok(())
}

/// Checks what the definitions of threads and graphs have in common.
pub(super) fn verify_definition(op: Op, ir: &Ir, ty: FunctionType) -> Result {
    ensure!(op.parent_op(ir).is_some_and(|parent| parent.is::<Module>(ir)), "must be directly in a module");
    ensure!(op.visibility(ir) == "private", "must be private");
    verify_signature_attributes(op, ir, ty.inputs(ir), ty.results(ir))
}

impl Verify for Thread {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.function_type(ir);
        verify_definition(*self, ir, ty)?;
        ensure!(ty.results(ir).is_empty(), "cannot have results");
        let (inputs, mut arguments) = (ty.inputs(ir), self.entry(ir).argument_types(ir));
        ensure!(
            arguments.by_ref().take(inputs.len() + 1).eq(inputs.iter().copied().chain([Type::NONE])),
            "needs a block whose arguments start with its inputs and one 'none'"
        );
        ensure!(arguments.all(|ty| ty == Type::INDEX), "needs grid coordinates of type 'index'");
        if let Some(item) = self.domain(ir).work_item_arg(ir) {
            ensure!(self.coordinates(ir).is_empty(), "has a 'dynamic_work' domain, which has no coordinates");
            ensure!(item < inputs.len() as u64, "has no input #{item} to be its work item");
            ensure!(
                !inputs.iter().any(|&input| holds_handle(ir, input)),
                "has a 'dynamic_work' domain, so no input may hold a channel or a thread token"
            );
        }
        Ok(())
    }
}

/// Ends a thread's instance, once the events have occurred: `dataflow.thread.yield %done : none`.
#[op(name = "dataflow.thread.yield", traits(Pure, Terminator), verify)]
#[format("($completion_frontier^ `:` type($completion_frontier))? attr-dict")]
pub struct ThreadYield {
    completion_frontier: Variadic<Operand<NoneType>>,
}

impl Verify for ThreadYield {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.parent_op(ir).is_some_and(|parent| parent.is::<Thread>(ir)),
            "must be directly in a thread"
        );
        Ok(())
    }
}
