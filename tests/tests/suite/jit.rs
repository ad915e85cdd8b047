//! The JIT through its Rust API.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

use weft::jit::JitBuilder;
use weft::prelude::*;

fn compile(builder: JitBuilder, source: &str) -> Result<Jit> {
    let mut ir = Ir::new(&Context::new(dialects::all()));
    let module = weft::parse(&mut ir, source)?;
    builder.compile(&mut ir, module)
}

fn error_of<T>(result: Result<T>) -> (u32, String) {
    let error = result.err().expect("an error");
    (error.position().map_or(0, |position| position.line), error.message().into())
}

const DIVIDE: &str = "func.func @divide(%a: i32, %b: i32) -> (i32, f64, i1) {
    %quotient = arith.divsi %a, %b : i32
    %real = arith.sitofp %quotient : i32 to f64
    %is_less = arith.cmpi slt, %a, %b : i32
    return %quotient, %real, %is_less : i32, f64, i1
}";

#[test]
fn a_call_is_checked_against_the_signature() -> Result {
    let mut jit = compile(Jit::builder(), DIVIDE)?;
    assert_eq!(jit.call::<(i32, f64, bool)>("divide", (-7, 2))?, (-3, -3.0, true));
    let message = "'divide' is (i32, i32) -> (i32, f64, i1), but was called as (i64, i32) -> (i32)";
    assert_eq!(error_of(jit.call::<i32>("divide", (1i64, 2))), (1, message.into()));
    assert!(error_of(jit.call::<()>("devide", ())).1.contains("no function called 'devide'"));
    Ok(())
}

#[test]
fn a_trap_is_a_located_error_and_the_module_runs_on() -> Result {
    let mut jit = compile(Jit::builder(), DIVIDE)?;
    let mut divide = |a: i32, b: i32| jit.call::<(i32, f64, bool)>("divide", (a, b));
    assert_eq!(error_of(divide(1, 0)), (2, "division by zero".into()));
    assert_eq!(error_of(divide(i32::MIN, -1)), (2, "signed division overflowed".into()));
    assert_eq!(divide(6, 3)?.0, 2);
    Ok(())
}

#[test]
fn a_failed_assertion_in_any_task_reaches_the_host() -> Result {
    let source = r#"func.func @check(%holds: i1) {
        cf.assert %holds, "it must hold"
        return
    }
    func.func @in_task(%holds: i1) {
        %token = async.execute {
            func.call @check(%holds) : (i1) -> ()
            async.yield
        }
        async.await %token : !async.token
        return
    }"#;
    let mut jit = compile(Jit::builder().threads(2).capture_output(), source)?;
    for name in ["check", "in_task"] {
        jit.call::<()>(name, true)?;
        assert_eq!(jit.live_objects(), 0);
        assert_eq!(error_of(jit.call::<()>(name, false)), (2, "assertion failed: it must hold".into()));
    }
    Ok(())
}

const CALLS_HOST: &str = "func.func private @host(i8, f32, i128) -> (i128, f32, i64)
func.func @guest(%a: i8, %b: f32, %c: i128) -> (i128, f32, i64) {
    %0:3 = call @host(%a, %b, %c) : (i8, f32, i128) -> (i128, f32, i64)
    return %0#0, %0#1, %0#2 : i128, f32, i64
}";

#[test]
fn compiled_code_calls_closures() -> Result {
    let calls = Arc::new(AtomicI64::new(0));
    let host =
        move |a: i8, b: f32, c: i128| (c * i128::from(a), b / 2.0, calls.fetch_add(1, Ordering::Relaxed));
    let mut jit = compile(Jit::builder().function("host", host), CALLS_HOST)?;
    for count in 0..2i64 {
        assert_eq!(
            jit.call::<(i128, f32, i64)>("guest", (-2i8, 3f32, 1i128 << 100))?,
            (-2 << 100, 1.5, count)
        );
    }
    Ok(())
}

#[test]
fn a_host_function_must_exist_and_match() {
    let (line, message) = error_of(compile(Jit::builder(), CALLS_HOST));
    assert!(line == 3 && message.contains("needs 'host'"), "{message}");
    let (line, message) = error_of(compile(Jit::builder().function("host", || 1i32), CALLS_HOST));
    assert!(line == 1 && message.ends_with("the host's function is () -> (i32)"), "{message}");
}

#[test]
fn a_panic_in_a_host_function_is_an_error() -> Result {
    let host =
        |_: i8, _: f32, _: i128| -> (i128, f32, i64) { std::panic::resume_unwind(Box::new("no luck")) };
    let mut jit = compile(Jit::builder().function("host", host), CALLS_HOST)?;
    let (_, message) = error_of(jit.call::<(i128, f32, i64)>("guest", (0i8, 0f32, 0i128)));
    assert_eq!(message, "the host function 'host' panicked: no luck");
    Ok(())
}

#[test]
fn slices_are_memrefs_and_output_can_be_captured() -> Result {
    let source = "func.func @swap_in(%from: memref<?xi32>, %to: memref<?xi32>, %at: index) {
        %value = memref.load %from[%at] : memref<?xi32>
        memref.store %value, %to[%at] : memref<?xi32>
        vector.print %value : i32
        return
    }";
    let (mut jit, mut to) = (compile(Jit::builder().capture_output(), source)?, [0; 3]);
    jit.call::<()>("swap_in", (&[4, 5, 6][..], &mut to[..], 1usize))?;
    assert_eq!((to, jit.take_output()), ([0, 5, 0], b"5\n".to_vec()));
    Ok(())
}

#[test]
fn destructors_run_once_when_the_module_is_dropped() -> Result {
    let source = "llvm.func @note()
        llvm.func @last() { llvm.call @note() : () -> () llvm.return }
        llvm.mlir.global_dtors dtors = [@last], priorities = [0 : i32], data = [#llvm.zero]";
    let notes = Arc::new(Mutex::new(0));
    let shared = notes.clone();
    let jit = compile(Jit::builder().function("note", move || *shared.lock().unwrap() += 1), source)?;
    assert_eq!(*notes.lock().unwrap(), 0);
    drop(jit);
    assert_eq!(*notes.lock().unwrap(), 1);
    Ok(())
}

#[test]
fn what_cranelift_lacks_points_to_clang() {
    for body in [
        r#"llvm.inline_asm "nop", "" : () -> ()"#,
        "%0 = llvm.mlir.constant(1 : i256) : i256",
        "%0 = llvm.mlir.zero : vector<[4]xf32>",
        "%0 = llvm.intr.sin(%x) : (f128) -> f128",
    ] {
        let error =
            compile(Jit::builder(), &format!("llvm.func @f(%x: f128) {{\n{body}\nllvm.return }}")).err();
        let error = error.expect("an error");
        assert_eq!(error.position().map(|position| position.line), Some(2), "{error}");
        assert!(error.notes().iter().any(|note| note.message().contains("clang")), "{error}");
    }
}

/// Integers of one width, by the rules of arithmetic.
struct Model(u32);

impl Model {
    fn wrap(&self, bits: u128) -> u128 {
        bits << (128 - self.0) >> (128 - self.0)
    }

    fn signed(&self, bits: u128) -> i128 {
        (bits << (128 - self.0)) as i128 >> (128 - self.0)
    }

    /// The result, unless it is undefined.
    fn apply(&self, name: &str, a: u128, b: u128) -> Option<u128> {
        let (x, y, most) = (self.signed(a), self.signed(b), self.wrap(u128::MAX));
        let (least_signed, most_signed) = (self.signed(1 << (self.0 - 1)), (most >> 1) as i128);
        let shift = (b < self.0.into()).then_some(b as u32);
        Some(self.wrap(match name {
            "sub" => a.wrapping_sub(b),
            "mul" => a.wrapping_mul(b),
            "udiv" => a.checked_div(b)?,
            "sdiv" => x.checked_div(y).filter(|&quotient| quotient <= most_signed)? as u128,
            "srem" => x.checked_rem(y)? as u128,
            "shl" => a << shift?,
            "ashr" => (x >> shift?) as u128,
            "intr.smin" => x.min(y) as u128,
            "intr.umax" => a.max(b),
            "intr.uadd.sat" => a.saturating_add(b).min(most),
            _ => x.saturating_sub(y).clamp(least_signed, most_signed) as u128,
        }))
    }
}

#[test]
fn integers_of_any_width_agree_with_a_model() -> Result {
    let names = [
        "sub",
        "mul",
        "udiv",
        "sdiv",
        "srem",
        "shl",
        "ashr",
        "intr.smin",
        "intr.umax",
        "intr.uadd.sat",
        "intr.ssub.sat",
    ];
    for width in [1, 5, 8, 24, 33, 64, 65, 128] {
        let function = |name| {
            format!(
                r#"llvm.func @"{name}"(%a: i{width}, %b: i{width}) -> i{width} {{
                %0 = "llvm.{name}"(%a, %b) : (i{width}, i{width}) -> i{width}
                llvm.return %0 : i{width} }}"#
            )
        };
        let (mut jit, model) = (compile(Jit::builder(), &names.map(function).concat())?, Model(width));
        let samples = [0, 1, 3, u128::MAX, 1 << (width - 1), (1 << (width - 1)) - 1, u128::MAX / 7]
            .map(|bits| model.wrap(bits));
        for (name, a, b) in
            names.iter().flat_map(|name| samples.iter().flat_map(move |&a| samples.map(|b| (name, a, b))))
        {
            if let Some(expected) = model.apply(name, a, b) {
                let actual = jit.call_scalars(name, &jit.signature(name)?, vec![a, b])?;
                assert_eq!(actual, [expected], "{name} of {a:#x} and {b:#x} in i{width}");
            }
        }
    }
    Ok(())
}

#[test]
fn sixteen_bit_floats_convert_as_the_software_formats_do() -> Result {
    for format in [FloatKind::F16, FloatKind::BF16] {
        let ty = format.name();
        let source = format!(
            "func.func @widen(%x: {ty}) -> f32 {{ %0 = arith.extf %x : {ty} to f32 return %0 : f32 }}
            func.func @narrow(%x: f32) -> {ty} {{ %0 = arith.truncf %x : f32 to {ty} return %0 : {ty} }}"
        );
        let mut jit = compile(Jit::builder(), &source)?;
        let mut call =
            |name, bits| jit.call_scalars(name, &jit.signature(name)?, vec![bits]).map(|results| results[0]);
        let numbers = (0..1 << 16).step_by(61).chain([1, 0x3ff, 0x7bff, 0x7c00, 0x7f7f, 0x8000]);
        for bits in numbers.filter(|&bits| !format.to_f64(bits).is_nan()) {
            assert_eq!(f32::from_bits(call("widen", bits)? as u32), format.to_f64(bits) as f32);
            // The tie with the next number, and the values on either side of it.
            let tie = ((format.to_f64(bits) + format.to_f64(bits + 1)) / 2.0) as f32;
            for value in [tie.next_down(), tie, tie.next_up(), 65519.0, 65520.0]
                .into_iter()
                .filter(|value| !value.is_nan())
            {
                assert_eq!(
                    call("narrow", value.to_bits().into())?,
                    format.from_f64(value.into()),
                    "{value:e} to {ty}"
                );
            }
        }
    }
    Ok(())
}
