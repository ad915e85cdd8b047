//! Chains of views of one buffer, checked against a list of the elements that each should show.

use fastrand::Rng;
use weft::dialects::memref::{self, CollapseShape, ExpandShape, Slice, SubView, layout_of, ranked_type};
use weft::dialects::mixed::{Mixed, MixedList};
use weft::dialects::{arith, scf, vector};
use weft::prelude::*;

use super::printed_by;
use crate::support::{Pick, op_named, read};

/// Each element of the buffer holds its position. No pass can tell that `%zero` is 0.
const START: &str = "func.func @main(%x: i32) {
    %buffer = memref.alloca() : memref<4x2x6xindex>
    %flat = memref.collapse_shape %buffer [[0, 1, 2]] : memref<4x2x6xindex> into memref<48xindex>
    linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [\"parallel\"]} outs(%flat : memref<48xindex>) {
    ^bb0(%old: index):
      %i = linalg.index 0 : index
      linalg.yield %i : index
    }
    %c0 = arith.constant 0 : index
    %zero = memref.load %flat[%c0] : memref<48xindex>
    return
}";

struct View {
    rng: Rng,
    zero: Value,
    value: Value,
    shape: Vec<i64>,
    /// What it holds, in row-major order.
    elements: Vec<i64>,
}

/// Every point of `shape`, in row-major order.
fn points(shape: &[i64]) -> Vec<Vec<i64>> {
    let extend = |points: Vec<Vec<i64>>, &size: &i64| {
        points.iter().flat_map(|point| (0..size).map(move |index| [&point[..], &[index]].concat())).collect()
    };
    shape.iter().fold(vec![vec![]], extend)
}

impl View {
    fn at(&self, point: impl Iterator<Item = i64>) -> i64 {
        self.elements
            [point.zip(&self.shape).fold(0, |position, (index, size)| position * size + index) as usize]
    }

    /// `number` as a constant value, or as one that is known only at run time.
    fn dynamic(&mut self, rw: &mut Rewriter, number: i64) -> Mixed {
        let constant = arith::Constant::index(rw, number);
        if self.rng.bool() { constant.into() } else { Mixed::from(constant).plus(rw, self.zero.into()) }
    }

    fn disguised(&mut self, rw: &mut Rewriter, numbers: &[i64]) -> MixedList {
        numbers
            .iter()
            .map(|&number| if self.rng.usize(..3) == 0 { self.dynamic(rw, number) } else { number.into() })
            .collect()
    }

    fn slice(&mut self, rw: &mut Rewriter) {
        let (mut offsets, mut sizes, mut strides) = (Vec::new(), Vec::new(), Vec::new());
        for &size in &self.shape {
            let (first, stride) =
                if self.rng.bool() { (0, 1) } else { (self.rng.i64(0..size), self.rng.pick(&[1, 2, -1])) };
            let most = (0..).take_while(|step| (0..size).contains(&(first + step * stride))).count() as i64;
            offsets.push(first);
            sizes.push(self.rng.pick(&[most, most, most, 1]));
            strides.push(stride);
        }
        let origin = |point: Vec<i64>| {
            self.at((0..point.len()).map(|axis| offsets[axis] + point[axis] * strides[axis]))
        };
        self.elements = points(&sizes).into_iter().map(origin).collect();
        let [offsets, given, strides] = [&offsets, &sizes, &strides].map(|list| self.disguised(rw, list));
        let kept: Vec<usize> =
            (0..sizes.len()).filter(|&axis| given[axis] != Mixed::Static(1) || self.rng.bool()).collect();
        let slice = Slice { offsets, sizes: given, strides };
        let full = slice.subview_type(rw, ranked_type(rw, self.value));
        let ty = permuted(rw, full, &kept);
        self.shape = kept.iter().map(|&axis| sizes[axis]).collect();
        self.value = SubView::create(rw, self.value, &slice, ty).result(rw);
    }

    fn transpose(&mut self, rw: &mut Rewriter) {
        let mut order: Vec<usize> = (0..self.shape.len()).collect();
        self.rng.shuffle(&mut order);
        let shape: Vec<i64> = order.iter().map(|&axis| self.shape[axis]).collect();
        let origin = |point: Vec<i64>| {
            self.at((0..order.len()).map(|axis| point[order.iter().position(|&old| old == axis).unwrap()]))
        };
        (self.elements, self.shape) = (points(&shape).into_iter().map(origin).collect(), shape);
        let results = order.iter().map(|&axis| AffineExpr::Dimension(axis as u32)).collect();
        let map = AffineMapAttr::get(rw, AffineMap { results, ..AffineMap::identity(order.len() as u32) });
        let ty = permuted(rw, ranked_type(rw, self.value), &order);
        self.value = memref::Transpose::build(rw, self.value, map, ty).result(rw);
    }

    /// Casts to a type that knows other sizes, and perhaps nothing of the layout.
    fn cast(&mut self, rw: &mut Rewriter) {
        let shape: Vec<i64> = self.shape.iter().map(|&size| self.rng.pick(&[size, DYNAMIC])).collect();
        let old = ranked_type(rw, self.value);
        let unknown = StridedLayout { strides: shape.iter().map(|_| DYNAMIC).collect(), offset: DYNAMIC };
        let layout = if self.rng.usize(..3) == 0 {
            Some(unknown)
        } else {
            old.layout(rw).map(|_| layout_of(rw, self.value))
        };
        let ty = old.reshaped(rw, &shape, layout.as_ref());
        self.value = memref::Cast::build(rw, self.value, *ty).dest(rw);
    }

    /// A dimension, and the groups in which it stands for two.
    fn groups(&mut self, rank: usize) -> (usize, memref::Groups) {
        let axis = self.rng.usize(..rank);
        (
            axis,
            (0..rank)
                .map(|other| other + usize::from(other > axis)..other + 1 + usize::from(other >= axis))
                .collect(),
        )
    }

    fn expand(&mut self, rw: &mut Rewriter) {
        let (old, (axis, groups)) = (ranked_type(rw, self.value), self.groups(self.shape.len()));
        let (whole, mut known) = (self.shape[axis], old.shape(rw).to_vec());
        let factor = self.rng.pick(&(1..=whole).filter(|factor| whole % factor == 0).collect::<Vec<_>>());
        let parts = [factor, whole / factor];
        let unknown = self.rng.pick(&[[DYNAMIC, parts[1]], [parts[0], DYNAMIC], [DYNAMIC; 2]]);
        known.splice(axis..=axis, if known[axis] == DYNAMIC { unknown } else { parts });
        self.shape.splice(axis..=axis, parts);
        let pairs = self.shape.clone().into_iter().zip(&known);
        let sizes: MixedList = pairs
            .map(|(size, &known)| if known == DYNAMIC { self.dynamic(rw, size) } else { size.into() })
            .collect();
        let ty = ExpandShape::result_type(rw, old, &groups, &known);
        self.value = ExpandShape::create(rw, self.value, &groups, &sizes, *ty).result(rw);
    }

    /// Joins two dimensions, if their elements are evenly spaced.
    fn collapse(&mut self, rw: &mut Rewriter) {
        let (axis, groups) = self.groups(self.shape.len() - 1);
        let (size, inner) =
            (self.shape[axis] * self.shape[axis + 1], self.shape[axis + 2..].iter().product::<i64>());
        let line: Vec<i64> = (0..size).map(|index| self.elements[(index * inner) as usize]).collect();
        if let Some(ty) = CollapseShape::result_type(rw, ranked_type(rw, self.value), &groups)
            && line.windows(3).all(|three| three[1] - three[0] == three[2] - three[1])
        {
            self.shape.splice(axis..axis + 2, [size]);
            self.value = CollapseShape::create(rw, self.value, &groups, *ty).result(rw);
        }
    }
}

/// `ty` with only the dimensions in `order`.
fn permuted(cx: &Context, ty: MemRefType, order: &[usize]) -> Type {
    let (layout, pick) = (ty.strided_layout(cx).unwrap(), |list: &[i64]| {
        order.iter().map(|&axis| list[axis]).collect::<Shape>()
    });
    *ty.reshaped(cx, &pick(ty.shape(cx)), Some(&StridedLayout { strides: pick(&layout.strides), ..layout }))
}

fn print_elements(rw: &mut Rewriter, view: Value, point: &[Value]) {
    if point.len() == ranked_type(rw, view).rank(rw) {
        let element = memref::Load::build(rw, view, point).result(rw);
        vector::Print::build(rw, Some(element));
        return;
    }
    let [from, to, step] =
        [0.into(), memref::size_of(rw, view, point.len()), 1.into()].map(|bound| bound.materialize(rw));
    scf::For::create(rw, from, to, step, &[], |rw, index, _| {
        print_elements(rw, view, &[point, &[index]].concat());
        []
    });
}

/// A program, and what one run of it must print.
fn generate(seed: u64) -> (String, String) {
    let (mut ir, module) = read(START);
    let [buffer, load, end] =
        ["memref.alloca", "memref.load", "func.return"].map(|name| op_named(&ir, module, name));
    let [value, zero] = [buffer, load].map(|op| op.result_at(&ir, 0));
    let (mut rng, mut expected, mut rewriter) = (Rng::with_seed(seed), String::new(), ir.rewriter());
    let rw = rewriter.before(end);
    for _ in 0..8 {
        let mut view =
            View { rng: rng.fork(), zero, value, shape: vec![4, 2, 6], elements: (0..48).collect() };
        for _ in 0..rng.usize(1..7) {
            match (rng.usize(..8), view.shape.len()) {
                (0 | 1, 1..=4) => view.expand(rw),
                (2..=4, 2..) => view.collapse(rw),
                (5, 2..) => view.transpose(rw),
                (6, _) => view.cast(rw),
                _ => view.slice(rw),
            }
        }
        print_elements(rw, view.value, &[]);
        expected.extend(view.elements.iter().map(|element| format!("{element}\n")));
    }
    (module.display(&ir).to_string(), expected)
}

#[test]
fn a_chain_of_views_shows_the_right_elements() {
    for seed in 0..super::program_count() {
        let (source, expected) = generate(seed);
        for pipeline in ["", "canonicalize", "expand-strided-metadata,canonicalize"] {
            let printed = printed_by(&source, pipeline);
            assert!(
                printed.starts_with(&expected),
                "after '{pipeline}', program {seed} prints wrong elements:\n{source}"
            );
        }
    }
}
