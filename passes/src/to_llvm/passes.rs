//! The passes that lower one dialect, or several at once, to `llvm`.

use super::*;
use crate::prelude::*;

type AddPatterns = fn(Conversion<LlvmTypes>) -> Conversion<LlvmTypes>;

/// The patterns of each dialect, with default options.
const DIALECTS: &[(&str, AddPatterns)] = &[
    ("arith", arith_patterns),
    ("cf", cf_patterns),
    ("func", |conversion| func_patterns(conversion, false)),
    ("index", index_patterns),
    ("math", |conversion| math_patterns(conversion, true)),
    ("memref", |conversion| memref_patterns(conversion, Allocator::default())),
    ("ub", ub_patterns),
    ("vector", vector_patterns),
];

/// Adds the patterns of each bundled dialect whose name `picks` accepts.
pub fn dialect_patterns(
    conversion: Conversion<LlvmTypes>,
    picks: impl Fn(&str) -> bool,
) -> Conversion<LlvmTypes> {
    DIALECTS.iter().filter(|row| picks(row.0)).fold(conversion, |conversion, row| row.1(conversion))
}

/// Keeps a conversion between the runs of a pass, of which there is one for each function.
#[derive(Default)]
pub(super) struct Prepared(std::sync::OnceLock<Conversion<LlvmTypes>>);

impl Prepared {
    pub fn run(
        &self,
        root: Op,
        rw: &mut Rewriter,
        index_bitwidth: u32,
        add: impl Fn(Conversion<LlvmTypes>) -> Conversion<LlvmTypes>,
    ) -> Result {
        ensure!(index_bitwidth <= IntegerType::MAX_WIDTH, "cannot have an index of {index_bitwidth} bits");
        let types = LlvmTypes::new(rw, index_bitwidth);
        let conversion = self.0.get_or_init(|| add(types.conversion()));
        // A pass may be run again in another context, where an unusual width is another type.
        if conversion.types().index == types.index {
            conversion.run(root, rw)
        } else {
            add(types.conversion()).run(root, rw)
        }
    }
}

macro_rules! dialect_passes {
    ($($(#[$doc:meta])* $pass:ident $name:literal { $($options:tt)* } |$this:pat_param| $add:expr;)*) => {$(
        $(#[$doc])*
        #[pass(name = $name)]
        pub struct $pass {
            /// The width of `index` in bits; 0 stands for 64.
            pub index_bitwidth: u32,
            $($options)*
            #[skip]
            prepared: Prepared,
        }

        impl Pass for $pass {
            type Anchor = Op;

            fn run(&self, root: Op, rw: &mut Rewriter) -> Result {
                let $this = self;
                self.prepared.run(root, rw, self.index_bitwidth, $add)
            }
        }
    )*};
}

dialect_passes! {
    /// Lowers `arith` to `llvm`.
    ArithToLlvm "convert-arith-to-llvm" {} |_| arith_patterns;
    /// Lowers `index` to `llvm`.
    IndexToLlvm "convert-index-to-llvm" {} |_| index_patterns;
    /// Lowers the `math` ops that LLVM has intrinsics for.
    MathToLlvm "convert-math-to-llvm" {
        /// Lowers `log1p(x)` as `log(1 + x)`, which is inexact near zero.
        #[option(default = true)]
        pub approximate_log1p: bool,
    } |pass| |conversion| math_patterns(conversion, pass.approximate_log1p);
    /// Lowers `cf` to `llvm`.
    CfToLlvm "convert-cf-to-llvm" {} |_| cf_patterns;
    /// Lowers `memref` to `llvm`, but for the ops of `expand-strided-metadata` and `expand-realloc`.
    MemRefToLlvm "finalize-memref-to-llvm" {
        /// Allocates with `aligned_alloc` in place of `malloc`.
        pub use_aligned_alloc: bool,
        /// Allocates and frees with functions that the program defines, named `_mlir_memref_to_llvm_...`.
        pub use_generic_functions: bool,
    } |pass| |conversion| {
        let allocator = Allocator { is_aligned: pass.use_aligned_alloc, is_generic: pass.use_generic_functions };
        memref_patterns(conversion, allocator)
    };
    /// Lowers `vector.print` to calls of the runtime.
    VectorToLlvm "convert-vector-to-llvm" {} |_| vector_patterns;
    /// Lowers `ub` to `llvm`.
    UbToLlvm "convert-ub-to-llvm" {} |_| ub_patterns;
    /// Lowers `func` to `llvm`, and `cf` with it.
    FuncToLlvm "convert-func-to-llvm" {
        /// Passes a memref of static shape as only a pointer.
        pub use_bare_ptr_memref_call_conv: bool,
    } |pass| |conversion| {
        func_patterns(dialect_patterns(conversion, |name| name == "cf"), pass.use_bare_ptr_memref_call_conv)
    };
    /// Lowers every dialect that goes straight to `llvm`, at once.
    ConvertToLlvm "convert-to-llvm" {
        /// The only dialects to lower.
        pub filter_dialects: Vec<String>,
    } |pass| |conversion| {
        let picked = &pass.filter_dialects;
        dialect_patterns(conversion, |name| picked.is_empty() || picked.iter().any(|other| other == name))
    };
}
