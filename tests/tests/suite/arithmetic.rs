//! Folding an op gives what running it gives, and both agree with Rust where Rust has the op.

use std::fmt::Write;

use fastrand::Rng;
use weft::jit::{Scalar, Signature};
use weft::prelude::*;

use crate::support::{Pick, read, run_passes};

/// An op on `%a` and perhaps `%b`, both of type `from`.
struct Case {
    op: String,
    from: String,
    to: String,
}

/// A case for each of `ops` at each of `types`, from a text in which `OP` and `TY` stand for them.
fn cases(text: &str, ops: &str, types: &str, result: &str) -> Vec<Case> {
    let case = |op: &str, ty: &str| Case {
        op: text.replace("OP", op).replace("TY", ty),
        from: ty.into(),
        to: result.replace("TY", ty).replace("OP", op),
    };
    ops.split(' ').flat_map(|op| types.split(' ').map(move |ty| case(op, ty))).collect()
}

fn width(ty: &str) -> u32 {
    FloatKind::from_name(ty).map_or_else(|| ty[1..].parse().unwrap_or(64), FloatKind::width)
}

/// A function that takes and gives the bits of the case's numbers in `i128`s.
fn function(index: usize, Case { op, from, to }: &Case) -> String {
    let cast = |name: &str, source: &str, from: &str, to: &str| {
        let kind = match width(from).cmp(&width(to)) {
            _ if from == "index" || to == "index" => "index_castui",
            std::cmp::Ordering::Less => "extui",
            std::cmp::Ordering::Equal => "bitcast",
            std::cmp::Ordering::Greater => "trunci",
        };
        format!("{name} = arith.{kind} {source} : {from} to {to}\n")
    };
    let (narrow, result) = (format!("i{}", width(from)), format!("i{}", width(to)));
    [
        format!("func.func @op{index}(%x: i128, %y: i128) -> i128 {{\n"),
        cast("%xn", "%x", "i128", &narrow) + &cast("%a", "%xn", &narrow, from),
        cast("%yn", "%y", "i128", &narrow) + &cast("%b", "%yn", &narrow, from),
        format!("%r = {op}\n"),
        cast("%rn", "%r", to, &result) + &cast("%bits", "%rn", &result, "i128"),
        "return %bits : i128\n}\n".into(),
    ]
    .concat()
}

fn sample(rng: &mut Rng, ty: &str) -> u128 {
    let (noise, top) = (rng.u128(..), 1 << (width(ty) - 1));
    let bits = match FloatKind::from_name(ty) {
        Some(format) if rng.usize(..3) > 0 => {
            let near = noise as i16 as f64 / 256.0;
            format.from_f64(rng.pick(&[
                0.0,
                -0.0,
                1.0,
                -2.5,
                0.5,
                f64::INFINITY,
                f64::NAN,
                near,
                near,
                near / 64.0,
            ]))
        }
        Some(_) => noise,
        None => rng.pick(&[0, 1, 2, !0, !2, top, top - 1, noise % 7, noise % 64, noise, noise]),
    };
    bits & (top | (top - 1))
}

fn compile(cases: &[Case]) -> impl FnMut(usize, [u128; 2]) -> u128 + use<> {
    let (mut ir, module) =
        read(&cases.iter().enumerate().map(|(index, case)| function(index, case)).collect::<String>());
    let mut jit = Jit::builder().threads(1).compile(&mut ir, module).unwrap();
    let signature =
        Signature { parameters: vec![Scalar::Integer(128); 2], results: vec![Scalar::Integer(128)] };
    move |index, operands| jit.call_scalars(&format!("op{index}"), &signature, operands.into()).unwrap()[0]
}

/// What each of `calls` folds to.
fn fold(cases: &[Case], calls: &[(usize, [u128; 2])]) -> Vec<Option<u128>> {
    let mut source: String = cases.iter().enumerate().map(|(index, case)| function(index, case)).collect();
    for (number, (index, [x, y])) in calls.iter().enumerate() {
        writeln!(source, "func.func @call{number}() -> i128 {{").unwrap();
        writeln!(source, "%x = arith.constant {x} : i128\n%y = arith.constant {y} : i128").unwrap();
        writeln!(source, "%r = call @op{index}(%x, %y) : (i128, i128) -> i128\nreturn %r : i128\n}}")
            .unwrap();
    }
    let (mut ir, module) = read(&source);
    run_passes(&mut ir, module, "inline");
    let returns = module.find_all::<func::Return>(&ir).split_off(cases.len());
    returns.iter().map(|op| op.operand(&ir, 0).splat_integer(&ir)?.to_unsigned(&ir).try_into().ok()).collect()
}

fn are_same(ty: &str, a: u128, b: u128) -> bool {
    a == b
        || FloatKind::from_name(ty)
            .is_some_and(|format| [a, b].iter().all(|&bits| format.to_f64(bits).is_nan()))
}

/// Only what folds is run, since the rest may be undefined. Each case must fold for some operands.
fn assert_folds_as_it_runs(cases: impl IntoIterator<Item = Vec<Case>>) {
    let (cases, mut rng) = (cases.into_iter().flatten().collect::<Vec<_>>(), Rng::with_seed(1));
    let inrngs = (0..cases.len()).flat_map(|index| [index; 16]);
    let calls: Vec<_> =
        inrngs.map(|index| (index, [(); 2].map(|()| sample(&mut rng, &cases[index].from)))).collect();
    let (mut run, mut unfolded) = (compile(&cases), cases.iter().map(|case| &case.op).collect::<Set<_>>());
    for (&(index, operands), folded) in calls.iter().zip(fold(&cases, &calls)) {
        let Some(folded) = folded else { continue };
        let (Case { op, to, .. }, ran) = (&cases[index], run(index, operands));
        assert!(
            are_same(to, folded, ran),
            "`{op}` of {operands:#x?} folds to {folded:#x}, but gives {ran:#x}"
        );
        unfolded.remove(op);
    }
    assert_eq!(unfolded, Set::default());
}

#[test]
fn integer_ops_fold_as_they_run() {
    let binary = "addi subi muli divui divsi ceildivui ceildivsi floordivsi andi ori xori shli shrui shrsi maxsi minui remui";
    let types = "i3 i32 i64 i100";
    assert_folds_as_it_runs([
        cases("arith.OP %a, %b : TY", binary, types, "TY"),
        cases("arith.cmpi OP, %a, %b : TY", "eq sle sgt ult", types, "i1"),
        cases("math.OP %a : TY", "absi ctlz cttz ctpop", types, "TY"),
        cases("math.OP %a, %b : TY", "ipowi", types, "TY"),
        cases(
            "index.OP %a, %b",
            "add mul divs ceildivs ceildivu floordivs remu maxs shl shrs",
            "index",
            "index",
        ),
        cases("arith.OP %a : TY to f32", "sitofp uitofp", types, "f32"),
    ]);
}

#[test]
fn float_ops_fold_as_they_run() {
    let types = "f4E2M1FN f8E4M3FN f8E5M2FNUZ bf16 f16 tf32 f32 f64";
    assert_folds_as_it_runs([
        cases("arith.OP %a, %b : TY", "addf subf mulf divf remf maximumf minimumf", types, "TY"),
        cases("arith.cmpf OP, %a, %b : TY", "oge une", types, "i1"),
        cases("math.OP %a : TY", "absf ceil round roundeven", types, "TY"),
        cases("math.OP %a : TY", "isfinite isinf isnan isnormal", types, "i1"),
        cases("math.OP %a : TY", "sqrt rsqrt exp expm1 log1p tan", "f32 f64", "TY"),
        cases("arith.OP %a : TY to i40", "fptosi fptoui", types, "i40"),
    ]);
}

#[test]
fn casts_of_small_formats_round_to_nearest_even() {
    let formats =
        FloatKind::ALL.iter().filter(|format| format.width() <= 8 && **format != FloatKind::F8E8M0FNU);
    for &format in formats {
        let name = format.name();
        let cases = [
            cases("arith.extf %a : TY to OP", "f32", name, "OP"),
            cases("arith.truncf %a : TY to OP", name, "f32 f64", "OP"),
        ];
        let mut run = compile(&cases.into_iter().flatten().collect::<Vec<_>>());
        for bits in 0..1 << format.width() {
            assert!(
                are_same("f32", run(0, [bits, 0]), format.convert(bits, FloatKind::F32)),
                "{bits:#x} : {name}"
            );
            // Half way to the next number, and just either side of that.
            let (this, next) = (format.to_f64(bits), format.to_f64((bits + 1) % (1 << format.width())));
            let middle =
                if next.abs() > this.abs() && next.is_finite() { this.midpoint(next) } else { this * 1.25 };
            for (index, wide) in [(1, FloatKind::F32), (2, FloatKind::F64)] {
                for number in [0, 1, 2].map(|step| (wide.from_f64(middle) + step).saturating_sub(1)) {
                    let (ran, nearest) = (run(index, [number, 0]), wide.convert(number, format));
                    assert!(
                        are_same(name, ran, nearest),
                        "{number:#x} to {name} gives {ran:#x}, not {nearest:#x}"
                    );
                }
            }
        }
    }
}

#[test]
fn rounded_divisions_are_right_at_the_ends_of_the_range() {
    let ops = "ceildivs floordivs";
    let cases =
        [cases("index.OP %a, %b", ops, "index", "TY"), cases("arith.OPi %a, %b : TY", ops, "i64", "TY")];
    let mut run = compile(&cases.into_iter().flatten().collect::<Vec<_>>());
    let numbers = [i64::MIN, i64::MIN + 1, -7, -2, -1, 1, 2, 7, i64::MAX];
    for (a, b) in
        numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))).filter(|&pair| pair != (i64::MIN, -1))
    {
        let floor = |a: i128, b: i128| (a * b.signum()).div_euclid(b.abs());
        for (index, expected) in
            [-floor(-i128::from(a), b.into()), floor(a.into(), b.into())].repeat(2).into_iter().enumerate()
        {
            assert_eq!(
                run(index, [a as u128, b as u128]) as i64,
                expected as i64,
                "case {index} of {a} and {b}"
            );
        }
    }
}
