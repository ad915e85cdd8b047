//! Graphs: actors that fire as tokens reach them.

use weft::prelude::*;
use weft::signature::{SIGNATURE_PROPERTIES, Signature};

use super::thread::{parse_header, verify_definition};
use super::types::{holds_handle, verify_token_type};

/// The three kinds of port, in the order that a graph lists them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ports<T> {
    /// Those that carry one token.
    pub values: T,
    /// Those that carry a channel's messages.
    pub streams: T,
    /// Those that bind a memref.
    pub memories: T,
}

impl<T> Ports<T> {
    /// Values, streams and memories, in that order.
    pub fn into_array(self) -> [T; 3] {
        [self.values, self.streams, self.memories]
    }
}

impl<'a, T> Ports<&'a [T]> {
    fn split(all: &'a [T], counts: &[i32]) -> Self {
        let (values, rest) = all.split_at(counts[0] as usize);
        let (streams, memories) = rest.split_at(counts[1] as usize);
        Self { values, streams, memories }
    }
}

/// Defines a graph: `dataflow.graph private @g(%start: none, %x: i32) -> i32 { ... }`.
///
/// Each value in it is a sequence of tokens, and the order of its ops means nothing.
#[op(
    name = "dataflow.graph",
    build(sym_name, function_type, input_segments, result_segments),
    syntax,
    verify
)]
#[traits(IsolatedFromAbove, Symbol, GraphRegions, PinsOps, RecursiveMemoryEffects)]
pub struct Graph {
    sym_name: SymbolName,
    function_type: TypeOf<FunctionType>,
    input_segments: DenseI32ArrayAttr,
    result_segments: DenseI32ArrayAttr,
    sym_visibility: Option<StringAttr>,
    arg_attrs: Option<ArrayAttr>,
    res_attrs: Option<ArrayAttr>,
    #[blocks(1)]
    body: Region,
}

impl Graph {
    /// Creates a graph with an empty block, and moves the rewriter into it.
    pub fn define(
        rw: &mut Rewriter,
        name: StringAttr,
        inputs: Ports<&[Type]>,
        results: Ports<&[Type]>,
    ) -> Self {
        let (inputs, results) = (inputs.into_array(), results.into_array());
        let segments =
            |ports: [&[Type]; 3]| DenseI32ArrayAttr::get(rw, &ports.map(|group| group.len() as i32));
        let (input_segments, result_segments) = (segments(inputs), segments(results));
        let ty = FunctionType::get(rw, &inputs.concat(), &results.concat());
        let graph = Self::build(rw, name, ty, input_segments, result_segments);
        rw.set_attribute(graph, "sym_visibility", StringAttr::get(rw, "private"));
        let entry = rw.append_block(graph.body(rw), &[&[Type::NONE], &inputs.concat()[..]].concat());
        rw.at(Point::End(entry));
        graph
    }

    /// The graph's one block.
    pub fn entry(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).expect("a graph has a block")
    }

    /// The event that starts an invocation.
    pub fn start(self, ir: &Ir) -> Value {
        self.entry(ir).argument(ir, 0)
    }

    /// The arguments that follow the start event.
    pub fn inputs(self, ir: &Ir) -> Ports<Values> {
        let arguments: Values = self.entry(ir).arguments(ir).skip(1).collect();
        let Ports { values, streams, memories } =
            Ports::split(&arguments, self.input_segments(ir).elements(ir));
        Ports { values: values.into(), streams: streams.into(), memories: memories.into() }
    }

    /// The types of the input ports.
    pub fn input_ports(self, ir: &Ir) -> Ports<&[Type]> {
        Ports::split(self.function_type(ir).inputs(ir), self.input_segments(ir).elements(ir))
    }

    /// The types of the result ports.
    pub fn result_ports(self, ir: &Ir) -> Ports<&[Type]> {
        Ports::split(self.function_type(ir).results(ir), self.result_segments(ir).elements(ir))
    }

    /// Adds a value input after the others, which the caller must have each launch pass.
    pub fn add_value_input(self, rw: &mut Rewriter, ty: Type) -> Value {
        let (signature, mut counts) = (self.function_type(rw), self.input_segments(rw).elements(rw).to_vec());
        let (position, mut inputs) = (counts[0] as usize, signature.inputs(rw).to_vec());
        inputs.insert(position, ty);
        counts[0] += 1;
        self.set_function_type(rw, FunctionType::get(rw, &inputs, signature.results(rw)));
        self.set_input_segments(rw, DenseI32ArrayAttr::get(rw, &counts));
        if let Some(mut attributes) = self.arg_attrs(rw).map(|list| list.elements(rw).to_vec()) {
            attributes.insert(position, *DictionaryAttr::get(rw, []));
            self.set_arg_attrs(rw, Some(ArrayAttr::get(rw, attributes)));
        }
        rw.insert_argument(self.entry(rw), 1 + position, ty)
    }

    /// The op that ends the block.
    pub fn exit(self, ir: &Ir) -> GraphReturn {
        self.entry(ir).last_op(ir).and_then(|last| last.cast(ir)).expect("a graph ends in a return")
    }
}

const SEGMENTS: [&str; 2] = ["input_segments", "result_segments"];

impl Syntax for Graph {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        parse_header(p, state)?;
        let start = p.offset();
        let signature = Signature::parse(p, state, false)?;
        let Some((&Type::NONE, inputs)) = signature.parameters.split_first() else {
            return Err(p.error_at(start, "a graph's first argument must be its start event, of type 'none'"));
        };
        if let Some(list) =
            state.get(p.context(), "arg_attrs").and_then(|list| list.cast::<ArrayAttr>(p.context()))
        {
            let cx = p.context();
            if list.elements(cx)[0] != *DictionaryAttr::get(cx, []) {
                return Err(p.error_at(start, "a graph's start event cannot have attributes"));
            }
            state.set(cx, "arg_attrs", ArrayAttr::get(cx, list.elements(cx)[1..].iter().copied()));
        }
        let ty = FunctionType::get(p.context(), inputs, &signature.results);
        state.set(p.context(), "function_type", TypeAttr::get(p.context(), ty));
        p.attr_dict_with_keyword(state)?;
        if SEGMENTS.iter().all(|name| state.get(p.context(), name).is_none()) {
            for (name, count) in SEGMENTS.into_iter().zip([inputs.len(), signature.results.len()]) {
                state.set(p.context(), name, DenseI32ArrayAttr::get(p.context(), &[count as i32, 0, 0]));
            }
        }
        state.regions.push(p.region(&signature.arguments)?);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let attributes = |list: Option<ArrayAttr>, index: usize| {
            let entry = list?.elements(ir).get(index)?.cast::<DictionaryAttr>(ir);
            entry.filter(|entry| !entry.entries(ir).is_empty())
        };
        p.put(" private ").symbol_name(self.sym_name(ir)).put("(").argument(self.start(ir), None);
        for (index, input) in self.entry(ir).arguments(ir).skip(1).enumerate() {
            p.put(", ").argument(input, attributes(self.arg_attrs(ir), index));
        }
        p.put(")");
        let results = self.function_type(ir).results(ir);
        let of_result = |index| attributes(self.res_attrs(ir), index);
        if (0..results.len()).all(|index| of_result(index).is_none()) {
            p.arrow_types(results.iter().copied());
        } else {
            let results = results.iter().enumerate();
            p.put(" -> (")
                .separated(results, |p, (index, ty)| _ = p.put(ty).optional_dictionary(of_result(index)));
            p.put(")");
        }
        p.attr_dict_with_keyword(self, ir, &SIGNATURE_PROPERTIES);
        p.put(" ").region(self.body(ir), RegionStyle::DECLARED_ARGUMENTS);
    }
}

impl Verify for Graph {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.function_type(ir);
        verify_definition(*self, ir, ty)?;
        let last = self.entry(ir).last_op(ir);
        ensure!(last.is_some_and(|last| last.is::<GraphReturn>(ir)), "must end in 'dataflow.graph.return'");
        verify_ports(ir, "input", ty.inputs(ir), self.input_segments(ir).elements(ir))?;
        verify_ports(ir, "result", ty.results(ir), self.result_segments(ir).elements(ir))?;
        ensure!(
            self.entry(ir)
                .argument_types(ir)
                .eq([Type::NONE].into_iter().chain(ty.inputs(ir).iter().copied())),
            "needs a block whose arguments are one 'none' and then its inputs"
        );
        Ok(())
    }
}

fn verify_ports(cx: &Context, side: &str, types: &[Type], counts: &[i32]) -> Result {
    let total: i64 = counts.iter().copied().map(i64::from).sum();
    ensure!(
        counts.len() == 3 && counts.iter().all(|&count| count >= 0) && total == types.len() as i64,
        "needs three counts in '{side}_segments' that are not negative and add up to {}",
        types.len()
    );
    let Ports { values, streams, memories } = Ports::split(types, counts);
    ensure!(
        !types.iter().any(|&ty| holds_handle(cx, ty)),
        "cannot have a channel or a thread token in a port"
    );
    ensure!(memories.iter().all(|ty| ty.is::<AnyMemRef>(cx)), "needs a memref for each memory {side}");
    ensure!(!values.contains(&Type::NONE), "cannot have a value {side} of type 'none'");
    values.iter().chain(streams).try_for_each(|&ty| verify_token_type(cx, ty, "value or stream port"))
}

/// Gives a graph's results, and the events on which it completes: `dataflow.graph.return %done, %v : none, i32`,
/// or `dataflow.graph.return values(%v : i32) streams() memories() complete(%done : none)`.
#[op(name = "dataflow.graph.return", traits(Pure, Terminator), syntax, verify)]
pub struct GraphReturn {
    values: Variadic<Operand>,
    streams: Variadic<Operand>,
    memories: Variadic<Operand>,
    complete: Variadic<Operand<NoneType>>,
}

const GROUPS: [&str; 4] = ["values", "streams", "memories", "complete"];

impl Syntax for GraphReturn {
    fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
        let mut sizes = [0; 4];
        if p.at(GROUPS[0]) {
            for (keyword, size) in GROUPS.into_iter().zip(&mut sizes) {
                p.expect(keyword)?;
                p.expect("(")?;
                let group = if p.at(")") { Values::new() } else { parse_typed_operands(p)? };
                p.expect(")")?;
                *size = group.len();
                state.operands.extend(group);
            }
        } else if p.peek() == TokenKind::Value {
            state.operands.extend(parse_typed_operands(p)?);
            state.operands.rotate_left(1);
            sizes = [state.operands.len() - 1, 0, 0, 1];
        }
        state.set_operand_segments(p.context(), sizes);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut Printer) {
        let print_typed = |p: &mut Printer, values: &[Value]| {
            p.list(values.iter().copied()).put(" : ").list(values.iter().map(|value| value.ty(ir)));
        };
        let groups = [self.values(ir), self.streams(ir), self.memories(ir), self.complete(ir)];
        if let [values, [], [], [done]] = groups.each_ref().map(|group| &group[..]) {
            print_typed(p.put(" "), &[&[*done], values].concat());
        } else {
            for (keyword, group) in GROUPS.into_iter().zip(&groups) {
                p.put(" ").put(keyword).put("(");
                if !group.is_empty() {
                    print_typed(p, group);
                }
                p.put(")");
            }
        }
        p.attr_dict(self, ir, &[]);
    }
}

fn parse_typed_operands(p: &mut dyn Parser) -> Result<Values> {
    let operands = p.operands()?;
    p.expect(":")?;
    let types = p.types()?;
    p.resolve_all(&operands, &types)
}

impl Verify for GraphReturn {
    fn verify(self, ir: &Ir) -> Result {
        let graph = self.parent_op(ir).and_then(|parent| parent.cast::<Graph>(ir));
        let graph = graph.ok_or_else(|| self.error(ir, "must be directly in a graph"))?;
        ensure!(!self.complete(ir).is_empty(), "needs at least one event to complete on");
        let ports = graph.result_ports(ir);
        verify_group(ir, "value", &self.values(ir), ports.values)?;
        verify_group(ir, "stream", &self.streams(ir), ports.streams)?;
        verify_group(ir, "memory operand", &self.memories(ir), ports.memories)
    }
}

/// Checks `values`, each a `what`, against the types of a graph's `ports`.
pub(super) fn verify_group(ir: &Ir, what: &str, values: &[Value], ports: &[Type]) -> Result {
    verify_types(ir, what, values.iter().map(|value| value.ty(ir)), "its graph", ports)
}
