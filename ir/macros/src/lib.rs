//! Weft's macros, which declare ops, types, attributes, interfaces and passes.
//!
//! Each turns a declaration into a table and thin accessors; shared code in `weft-ir` does the work.
//! The output names the library as `::weft`.

mod common;
mod enumeration;
mod format;
mod interface;
mod item;
mod op;
mod pass;

use proc_macro::TokenStream;

fn expand<T: syn::parse::Parse>(
    arguments: TokenStream,
    input: TokenStream,
    generate: impl FnOnce(proc_macro2::TokenStream, T) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    let output = syn::parse(input).and_then(|input| generate(arguments.into(), input));
    output.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Declares an op. The struct becomes a `Copy` view that derefs to `Op`, with an accessor for each
/// field, a `build` function, and the table `DEF` for its dialect's list.
///
/// ```
/// # use weft::prelude::*;
/// /// Subtraction, optionally modulo a constant.
/// #[op(name = "ring.sub", traits(Pure, SameOperandsAndResultType), fold)]
/// #[format("$lhs `,` $rhs (`mod` $modulus^)? attr-dict `:` type($result)")]
/// pub struct Sub {
///     lhs: Operand<SignlessInteger>,
///     rhs: Operand<SignlessInteger>,
///     modulus: Option<IntegerAttr>,
///     result: OpResult<SignlessInteger>,
/// }
///
/// impl Fold for Sub {
///     fn fold(self, ir: &Ir) -> Option<Folded> {
///         self.rhs(ir).is_zero(ir).then(|| self.lhs(ir).into()).filter(|_| self.modulus(ir).is_none())
///     }
/// }
/// # assert_eq!(Sub::DEF.name, "ring.sub");
/// ```
///
/// # Arguments
///
/// The lists may also stand as attributes of their own, as in `#[traits(Pure)]`.
///
/// | Argument | Meaning |
/// |---|---|
/// | `name = "d.op"` | The op's name |
/// | `traits(A, B)` | Its traits |
/// | `implements(A, B)` | The interfaces that it implements |
/// | `effects(read, write)` | Memory effects on no particular operand; also `allocate` and `free` |
/// | `canonicalize(f, g)` | Its canonical patterns: `fn(Self, &mut Rewriter) -> Option<Rewritten>` |
/// | `build(a, b)` | The fields that `build` takes, in order; the rest stay empty or at their default |
/// | `default_dialect = "d"` | The prefix that ops directly inside it may leave out |
/// | `fold`, `verify`, `verify_regions`, `syntax`, `names` | It implements `Fold`, `Verify`, `VerifyRegions`, `Syntax`, `NameResults` |
///
/// # Fields
///
/// | Type | Accessor returns | `build` takes |
/// |---|---|---|
/// | `Operand<C>` | `Value` | `Value` |
/// | `OpResult<C>` | `Value` | `Type`, unless it follows from the rest |
/// | `Region` | `Region` | nothing; it starts empty |
/// | `Successor` | `Block` | `Block` |
/// | `Option<Operand<C>>`, `Option<OpResult<C>>` | `Option<Value>` | an `Option` |
/// | `Variadic<...>` | a list | a slice; for regions, a count |
/// | `bool` | whether the flag is set | nothing |
/// | any other `Property`, or an `Option` of one | its value | its value, unless it has a default |
///
/// Properties and operands of varying size also get `set_<field>`, and the operands `<field>_range`.
/// With several fields of varying size, the op keeps `operandSegmentSizes` or `resultSegmentSizes`.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[name = "camelCase"]` | The property's name in the text |
/// | `#[default(value)]` | The property always exists, with this value unless set. `cx` is in scope |
/// | `#[fallback(value)]` | The property may be missing, and then reads as this value |
/// | `#[type_of(x)]`, `#[type_of(x, f)]` | The type is that of field `x`, or `f(cx, that type)` |
/// | `#[fixed]` | The result has its constraint's one type, for an op with no format |
/// | `#[named("cst")]` | The result's printed name |
/// | `#[blocks(1)]`, `#[blocks(0..=1)]` | How many blocks the region has |
/// | `#[read]`, `#[write]`, `#[allocate]`, `#[free]` | A memory effect on the operand or result |
///
/// # Format
///
/// It is MLIR's: `` `literal` ``, `$field`, `type(...)`, `functional-type(..., ...)`, `qualified(...)`,
/// `attr-dict`, `attr-dict-with-keyword`, `operands`, `results`, `regions`, `successors`,
/// `(... $anchor^ ...)?`, `(...) : (...)?` and `oilist(... | ...)`.
///
/// `custom<SizeList>($a, type($a), ref($b))` calls two functions that must be in scope.
/// `parse_size_list(p, b)` takes the `ref` arguments (a property as an `Option`) and returns the
/// others as a tuple: `Unresolved` for
/// an operand, and otherwise what the accessor returns. `print_size_list(p, ir, a, a_type, b)` takes all.
#[proc_macro_attribute]
pub fn op(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(arguments, input, op::expand)
}

/// Declares a type. The struct becomes a `Copy` view that derefs to `Type`, with an accessor for each
/// field, a `get` function and the table `DEF`. It serves as a constraint, too.
///
/// ```
/// # use weft::prelude::*;
/// #[type_def(name = "async.value")]
/// #[format("`<` $payload `>`")]
/// pub struct ValueType {
///     payload: Type,
/// }
/// ```
///
/// The arguments are `name`, `implements(...)`, `alias = "stem"`, and `verify` and `syntax` for
/// `VerifyItem` and `ItemSyntax`. A field is any `Parameter`, and may have `#[name = "..."]` and
/// `#[default(value)]`. A format has literals, `$field`, `qualified(...)`, `params`, `struct(...)`
/// and optional groups.
#[proc_macro_attribute]
pub fn type_def(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(arguments, input, |arguments, input| item::expand(arguments, input, true))
}

/// Declares an attribute, as [`macro@type_def`] declares a type. It serves as an op's field, too.
///
/// A `Type` field marked `#[self_type]` is the attribute's own type, written after it as `: type`.
#[proc_macro_attribute]
pub fn attribute_def(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(arguments, input, |arguments, input| item::expand(arguments, input, false))
}

/// Declares an enumeration, for use as a field of an op, type, attribute or pass.
///
/// ```
/// # use weft::prelude::*;
/// #[enumeration(attribute = "arith.overflow", flags = ", ")]
/// pub enum Overflow { None = 0, Nsw = 1, Nuw = 2 }
///
/// assert!((Overflow::NSW | Overflow::NUW).contains(Overflow::NSW));
/// ```
///
/// A case is spelled in snake case unless it has `#[name = "..."]`. The value is stored as an `i64`
/// attribute; or another width, with `storage = I32`; or, with `attribute`, as `#dialect.name<case>`,
/// whose `DEF` goes in the dialect's list; adding `bare` makes that `#dialect<name case>`, and just `case`
/// in a format. With `flags`, which gives the separator, the enum becomes a
/// set with a constant for each case (`Overflow::NSW`), `|`, `&` and `contains`.
#[proc_macro_attribute]
pub fn enumeration(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(arguments, input, enumeration::expand)
}

/// Declares an interface: a trait that ops implement, and a view that any op can be cast to.
///
/// ```
/// # use weft::prelude::*;
/// #[interface(CostlyOp, verify = check_cost)]
/// pub trait Costly {
///     fn cost(self, ir: &Ir) -> u64;
/// }
///
/// fn check_cost(op: CostlyOp, ir: &Ir) -> Result {
///     ensure!(op.cost(ir) > 0, "cannot be free");
///     Ok(())
/// }
/// ```
///
/// Each method takes `self` and has no type parameters. `on = Type` or `on = Attribute` makes it an
/// interface of types or attributes.
#[proc_macro_attribute]
pub fn interface(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(arguments, input, interface::expand)
}

/// Declares a pass: `#[pass(name = "my-pass")]`. It implements `Default`, and doc comments become `--help`.
///
/// Each field is an option, named in kebab case. `#[option(default = value, name = "...")]` adjusts
/// one, and `#[skip]` marks a field that is none.
#[proc_macro_attribute]
pub fn pass(arguments: TokenStream, input: TokenStream) -> TokenStream {
    expand(arguments, input, pass::expand)
}
