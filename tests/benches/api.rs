//! What the Rust API costs for each op, on a chain of constants and additions. `bench/api_peer.cpp` takes the
//! same steps in MLIR.

use std::time::Instant;

use weft::prelude::*;

const OPS: usize = 200_000;

fn measure<T>(name: &str, step: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = step();
    println!("{name:<6} {:7.1} ns/op", start.elapsed().as_nanos() as f64 / OPS as f64);
    result
}

fn count_additions(module: Module, ir: &Ir) -> usize {
    module.walk(ir).filter(|op| op.is::<arith::AddI>(ir)).count()
}

fn main() -> Result {
    let cx = Context::new([arith::DIALECT, func::DIALECT]);
    cx.set_threaded(false);
    let mut ir = Ir::new(&cx);
    let rw = &mut ir.rewriter();
    let module = Module::create(rw);
    measure("build", || {
        func::Func::define(rw, "f", &[], &[Type::I64]);
        let mut sum = arith::Constant::integer(rw, Type::I64, 1);
        for index in 0..OPS as i64 / 2 {
            let term = arith::Constant::integer(rw, Type::I64, index % 100 + 1);
            sum = arith::AddI::build(rw, sum, term).result(rw);
        }
        func::Return::build(rw, &[sum]);
    });
    assert_eq!(measure("walk", || count_additions(module, rw)), OPS / 2);
    measure("verify", || weft::verify(rw, module))?;
    let copy = measure("clone", || rw.after(module).clone_op(module, &mut Mapping::default()));
    measure("erase", || rw.erase_op(copy));
    assert_eq!(measure("fold", || Greedy::new().run(module, rw)), Stop::FixedPoint);
    assert_eq!(count_additions(module, rw), 0);
    Ok(())
}
