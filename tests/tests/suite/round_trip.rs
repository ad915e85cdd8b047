//! Generated modules with odd names, strings and numbers come back the same from their text.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use weft::num_bigint::BigInt;
use weft::prelude::*;
use weft::{LocationKind, ReadOptions, read};

use crate::text::context;

/// The plan of an attribute, which becomes one once there is a context.
#[derive(Clone, Debug)]
enum Plan {
    Integer(u32, Signedness, Vec<u8>),
    Float(FloatKind, u128),
    String(Vec<u8>),
    Symbol(Vec<u8>, Vec<u8>),
    DenseIntegers(u32, Signedness, Vec<i64>),
    DenseFloats(FloatKind, Vec<u128>),
    Map(Vec<(u8, i64)>),
    Array(Vec<Plan>),
    Dictionary(Vec<(Vec<u8>, Plan)>),
    Encoded(Vec<i64>, Box<Plan>),
    Located(Vec<u8>, u32, Box<Plan>),
}

#[derive(Clone, Debug)]
struct OpPlan {
    name: Vec<u8>,
    attribute: (Vec<u8>, Plan),
    operands: Vec<Index>,
    results: usize,
    blocks: Vec<Vec<OpPlan>>,
}

fn name() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        vec(1u8.., 1..6),
        "[a-c0-2_.$\"\\\\ -]{1,4}".prop_map(String::into_bytes),
        Just(b"loc".into())
    ]
}

fn attribute_plan() -> impl Strategy<Value = Plan> {
    let width = || prop_oneof![0u32..10, 60u32..70, Just(200)];
    let signedness = || select(&[Signedness::Signless, Signedness::Signed, Signedness::Unsigned][..]);
    let (format, length) = (|| select(FloatKind::ALL), || prop_oneof![0usize..4, Just(101)]);
    let leaf = prop_oneof![
        (width(), signedness(), vec(any::<u8>(), 0..30)).prop_map(|(w, s, bytes)| Plan::Integer(w, s, bytes)),
        (format(), any::<u128>()).prop_map(|(format, bits)| Plan::Float(format, bits)),
        vec(any::<u8>(), 0..8).prop_map(Plan::String),
        (name(), name()).prop_map(|(root, nested)| Plan::Symbol(root, nested)),
        (width(), signedness(), length().prop_flat_map(|length| vec(any::<i64>(), length)))
            .prop_map(|(width, signedness, values)| Plan::DenseIntegers(width, signedness, values)),
        (format(), length().prop_flat_map(|length| vec(any::<u128>(), length)))
            .prop_map(|(format, values)| Plan::DenseFloats(format, values)),
        vec((0u8..4, 2i64..9), 0..5).prop_map(Plan::Map),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Plan::Array),
            vec((name(), inner.clone()), 0..3).prop_map(Plan::Dictionary),
            (vec(select(&[0, 1, 10, DYNAMIC][..]), 0..3), inner.clone())
                .prop_map(|(shape, encoding)| Plan::Encoded(shape, encoding.into())),
            (name(), any::<u32>(), inner).prop_map(|(file, line, data)| Plan::Located(
                file,
                line,
                data.into()
            )),
        ]
    })
}

fn op_plan() -> impl Strategy<Value = OpPlan> {
    let leaf = (name(), (name(), attribute_plan()), vec(any::<Index>(), 0..3), 0usize..3)
        .prop_map(|(name, attribute, operands, results)| OpPlan {
            name,
            attribute,
            operands,
            results,
            blocks: vec![],
        })
        .boxed();
    leaf.clone().prop_recursive(3, 12, 3, move |inner| {
        (leaf.clone(), vec(vec(inner, 1..3), 1..3)).prop_map(|(op, blocks)| OpPlan { blocks, ..op })
    })
}

fn float(cx: &Context, format: FloatKind, bits: u128) -> FloatAttr {
    FloatAttr::from_bits(cx, Type::float(cx, format), bits >> (128 - format.width()))
}

fn build_attribute(cx: &Context, plan: &Plan) -> Attribute {
    let string = |bytes: &[u8]| StringAttr::get_bytes(cx, bytes);
    let list_of = |element, length: usize| TensorType::get(cx, &[length as i64], element).into();
    match plan {
        Plan::Integer(width, signedness, bytes) => {
            let ty = IntegerType::get(cx, *width, *signedness).into();
            IntegerAttr::get_big(cx, ty, &BigInt::from_signed_bytes_le(bytes)).into()
        }
        Plan::Float(format, bits) => float(cx, *format, *bits).into(),
        Plan::String(bytes) => string(bytes).into(),
        Plan::Symbol(root, nested) => SymbolRefAttr::get(cx, string(root), &[string(nested)]).into(),
        Plan::DenseIntegers(width, signedness, values) => {
            let ty = IntegerType::get(cx, *width, *signedness).into();
            let elements = values.iter().map(|&value| IntegerAttr::get(cx, ty, value));
            DenseElementsAttr::get(cx, list_of(ty, values.len()), elements).into()
        }
        Plan::DenseFloats(format, values) => {
            let elements = values.iter().map(|&bits| float(cx, *format, bits));
            DenseElementsAttr::get(cx, list_of(Type::float(cx, *format), values.len()), elements).into()
        }
        Plan::Map(steps) => {
            let result = steps.iter().fold(AffineExpr::Dimension(0), |left, &(step, number)| match step {
                0 => left - AffineExpr::Constant(number),
                1 => left * AffineExpr::Constant(-number),
                2 => AffineExpr::binary(AffineOperator::CeilDiv, left, AffineExpr::Constant(number)),
                _ => AffineExpr::binary(AffineOperator::Mod, left, AffineExpr::Symbol(0)),
            });
            AffineMapAttr::get(cx, AffineMap { dimensions: 1, symbols: 1, results: vec![result] }).into()
        }
        Plan::Array(plans) => ArrayAttr::get(cx, plans.iter().map(|plan| build_attribute(cx, plan))).into(),
        Plan::Dictionary(plans) => DictionaryAttr::get(
            cx,
            plans.iter().map(|(name, plan)| (string(name), build_attribute(cx, plan))),
        )
        .into(),
        Plan::Encoded(shape, plan) => {
            let (shape, encoding) = (Some(shape[..].into()), Some(build_attribute(cx, plan)));
            TypeAttr::get(cx, Type::get(cx, TypeKind::Tensor { shape, element: Type::F16, encoding })).into()
        }
        Plan::Located(file, line, plan) => {
            let range = LocationKind::File { name: string(file), start: (*line, 1), end: (line / 2 * 2, 7) };
            Location::fused(cx, [Location::get(cx, range)], Some(build_attribute(cx, plan))).attribute(cx)
        }
    }
}

/// Builds the ops of `plans`, which may use what is `visible`.
fn build_ops(rw: &mut Rewriter, plans: &[OpPlan], mut visible: Vec<weft::Value>) {
    for plan in plans {
        let mut state = OpState::unregistered(StringAttr::get_bytes(rw, &[b"x.", &plan.name[..]].concat()));
        let attribute = build_attribute(rw, &plan.attribute.1);
        let ty = attribute.cast::<TypeAttr>(rw).map_or(Type::INDEX, |ty| ty.value(rw));
        state.attributes.push((StringAttr::get_bytes(rw, &plan.attribute.0), attribute));
        state.result_types.resize(plan.results, ty);
        state
            .operands
            .extend(plan.operands.iter().filter(|_| !visible.is_empty()).map(|pick| *pick.get(&visible)));
        let location = Location::from_attribute(rw, attribute).unwrap_or_default();
        let op = rw.with_location(location).create(&state);
        let region = rw.add_region(op);
        for ops in &plan.blocks {
            let block = rw.append_block(region, &[ty]);
            let inside = [&visible[..], &[block.argument(rw, 0)]].concat();
            rw.within(Point::End(block), |rw| build_ops(rw, ops, inside));
        }
        for (result, name) in
            op.results(rw).collect::<Vec<_>>().into_iter().zip([&plan.name, &plan.attribute.0])
        {
            rw.set_value_name(result, StringAttr::get_bytes(rw, name));
            visible.push(result);
        }
    }
}

/// What text cannot show: the interned attributes, types and locations, and which value each operand is.
fn structure(ir: &Ir, top: Op) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
    let ops: Vec<Op> = top.walk(ir).collect();
    let origin = |value: weft::Value| {
        let owner = value.defining_op(ir).or(value.block(ir).first_op(ir));
        (ops.iter().position(|&op| Some(op) == owner), value.defining_op(ir).is_some(), value.index(ir))
    };
    let describe = |op: &Op| {
        let (operands, results): (Vec<_>, Vec<_>) =
            (op.operands(ir).map(origin).collect(), op.result_types(ir).collect());
        (
            op.slots(ir).to_vec(),
            op.discardable_dictionary(ir),
            op.location(ir).attribute(ir),
            operands,
            results,
        )
    };
    ops.iter().map(describe).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn modules_survive_print_and_parse(plans in vec(op_plan(), 1..4), symbol in name()) {
        let cx = context();
        let mut ir = Ir::new(&cx);
        let mut rw = ir.rewriter();
        let module = Module::create(&mut rw);
        rw.set_attribute(module, "sym_name", StringAttr::get_bytes(&cx, &symbol));
        build_ops(&mut rw, &plans, Vec::new());
        for (generic, local_scope) in [(false, false), (true, false), (false, true)] {
            let options = PrintOptions { generic, local_scope, locations: true, ..PrintOptions::default() };
            let (text, mut copy) = (module.to_text(&ir, &options), Ir::new(&cx));
            let keeping = ReadOptions { keep_names: true, ..ReadOptions::default() };
            let again = read(&mut copy, "generated", text.clone().into(), &keeping).unwrap();
            prop_assert_eq!(structure(&copy, again), structure(&ir, module.into()));
            prop_assert_eq!(again.to_text(&copy, &options), text);
        }
    }

    #[test]
    fn floats_survive_bit_for_bit(format in select(FloatKind::ALL), patterns in vec(any::<u128>(), 20)) {
        let cx = context();
        for bits in patterns.into_iter().flat_map(|bits| [bits, bits >> 20, bits & 0xFFFF << 112]) {
            let number = Attribute::from(float(&cx, format, bits));
            prop_assert_eq!(weft::parse_attribute(&cx, &number.display(&cx).to_string()).unwrap(), number);
        }
    }

    #[test]
    fn short_decimals_round_as_the_standard_library_does(digits in 0u32..10_000_000, power in -9i32..10) {
        let text = format!("{}.{:06}e{power:+03}", digits / 1_000_000, digits % 1_000_000);
        prop_assert_eq!(FloatKind::F32.from_decimal(false, &text), Some(text.parse::<f32>().unwrap().to_bits().into()));
    }

    #[test]
    fn conversion_rounds_as_the_hardware_does(bits in any::<u64>(), exponent in 860u64..1160) {
        let value = f64::from_bits(bits & !(0x7FF << 52) | exponent << 52);
        let narrowed = FloatKind::F64.convert(value.to_bits().into(), FloatKind::F32);
        prop_assert_eq!(narrowed, u128::from((value as f32).to_bits()));
        prop_assert_eq!(FloatKind::F80.to_f64(FloatKind::F80.from_f64(value)), value);
    }
}
