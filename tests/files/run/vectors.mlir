// Vectors and aggregates as values: across calls, branches and memory, and under masks.
// RUN: weft-run %s

!v = vector<4xi32>
!record = !llvm.struct<(i1, !v, array<3 x f64>, f16, vector<3xi5>)>
llvm.mlir.global internal constant @format("%d %d %d %d\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32

llvm.func @show(%v: !v) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %zero = llvm.mlir.constant(0 : i8) : i8
  %one = llvm.mlir.constant(1 : i8) : i8
  %two = llvm.mlir.constant(2 : i8) : i8
  %three = llvm.add %one, %two : i8
  %a = llvm.extractelement %v[%zero : i8] : !v
  %b = llvm.extractelement %v[%one : i8] : !v
  %c = llvm.extractelement %v[%two : i8] : !v
  %d = llvm.extractelement %v[%three : i8] : !v
  %0 = llvm.call @printf(%format, %a, %b, %c, %d) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, i32, i32) -> i32
  llvm.return
}

llvm.func @pick(%which: i8, %a: !record, %b: !record) -> !record {
  llvm.switch %which : i8, ^done(%a : !record) [ -1: ^done(%b : !record) ]
^done(%result: !record):
  llvm.return %result : !record
}

llvm.func @main() {
  %a = llvm.mlir.constant(dense<[1, -2, 3, -4]> : !v) : !v
  %b = llvm.mlir.constant(dense<10> : !v) : !v
  %zero = llvm.mlir.zero : !v
  %mixed = llvm.shufflevector %a, %b [3, 4, 1, 0] : !v
  llvm.call @show(%mixed) : (!v) -> ()
  %mask = llvm.icmp "sgt" %a, %zero : !v
  %chosen = llvm.select %mask, %b, %a : vector<4xi1>, !v
  llvm.call @show(%chosen) : (!v) -> ()

  %empty = llvm.mlir.zero : !record
  %full = llvm.insertvalue %a, %empty[1] : !record
  %minus_one = llvm.mlir.constant(-1 : i8) : i8
  %picked = llvm.call @pick(%minus_one, %empty, %full) : (i8, !record, !record) -> !record
  %inner = llvm.extractvalue %picked[1] : !record
  llvm.call @show(%inner) : (!v) -> ()

  %sum = "llvm.intr.vector.reduce.add"(%a) : (!v) -> i32
  %bits = llvm.bitcast %mask : vector<4xi1> to i4
  %wide = llvm.zext %bits : i4 to i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.add %one, %one : i32
  %with_sum = llvm.insertelement %sum, %zero[%one : i32] : !v
  %with_bits = llvm.insertelement %wide, %with_sum[%two : i32] : !v
  llvm.call @show(%with_bits) : (!v) -> ()

  %memory = llvm.alloca %one x !v : (i32) -> !llvm.ptr
  llvm.store %b, %memory : !v, !llvm.ptr
  llvm.intr.masked.store %a, %memory, %mask {alignment = 4 : i32} : !v, vector<4xi1> into !llvm.ptr
  %stored = llvm.load %memory : !llvm.ptr -> !v
  llvm.call @show(%stored) : (!v) -> ()
  %expanded = "llvm.intr.masked.expandload"(%memory, %mask, %zero) : (!llvm.ptr, vector<4xi1>, !v) -> !v
  llvm.call @show(%expanded) : (!v) -> ()
  %backward = llvm.mlir.constant(dense<[3, 2, 1, 0]> : !v) : !v
  %pointers = llvm.getelementptr %memory[%backward] : (!llvm.ptr, !v) -> vector<4x!llvm.ptr>, i32
  %gathered = llvm.intr.masked.gather %pointers, %mask, %a {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, !v) -> !v
  llvm.call @show(%gathered) : (!v) -> ()

  %turned = llvm.intr.matrix.transpose %a {rows = 2 : i32, columns = 2 : i32} : !v into !v
  %product = llvm.intr.matrix.multiply %turned, %mixed {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (!v, !v) -> !v
  llvm.call @show(%product) : (!v) -> ()
  llvm.return
}
