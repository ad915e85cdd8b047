//! What the functions and calls of `func` and `async` have in common.

use std::ops::Range;

use weft::prelude::*;
use weft::signature::{parse_function, print_function};

use crate::family::impl_each;
use crate::{async_, func};

impl_each!(func::Func, async_::Func => {
    impl {
        /// Creates a public function with an empty entry block, and moves the rewriter into it.
        pub fn define(rw: &mut Rewriter, name: &str, parameters: &[Type], results: &[Type]) -> Self {
            let func = Self::build(rw, StringAttr::get(rw, name), FunctionType::get(rw, parameters, results));
            let entry = rw.append_block(func.body(rw), parameters);
            rw.at(Point::End(entry));
            func
        }

        pub(crate) fn verify_visibility(self, ir: &Ir) -> Result {
            let is_fit = !self.body(ir).is_empty(ir) || self.visibility(ir) != "public";
            ensure!(is_fit, "symbol declaration cannot have public visibility");
            Ok(())
        }
    }

    impl Function {
        fn parameter_types(self, ir: &Ir) -> Types {
            self.function_type(ir).inputs(ir).into()
        }

        fn return_types(self, ir: &Ir) -> Types {
            self.function_type(ir).results(ir).into()
        }
    }

    impl Syntax {
        fn parse(p: &mut dyn Parser, state: &mut OpState) -> Result {
            parse_function(p, state)
        }

        fn print(self, ir: &Ir, p: &mut Printer) {
            print_function(self, ir, p);
        }
    }
});

impl_each!(func::Call, async_::Call => {
    impl CallLike {
        fn target(self, ir: &Ir) -> Callee {
            Callee::Symbol(self.callee(ir).into())
        }

        fn argument_range(self, ir: &Ir) -> Range<usize> {
            0..self.operands(ir).len()
        }
    }
});
