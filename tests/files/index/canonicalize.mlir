// RUN: weft-opt %s --canonicalize

func.func @only_what_holds_for_32_and_64_bits_folds() -> (index, index, index, i1, index) {
  %large = index.constant 4294967298
  %three = index.constant 3
  %forty = index.constant 40
  %product = index.mul %large, %three
  %quotient = index.divu %large, %three
  %shifted = index.shl %three, %forty
  %is_less = index.cmp slt(%large, %three)
  %byte = arith.constant -1 : i8
  %extended = index.castu %byte : i8 to index
  return %product, %quotient, %shifted, %is_less, %extended : index, index, index, i1, index
}

func.func @bounds(%x: index) -> (i1, i1, index) {
  %three = index.constant 3
  %five = index.constant 5
  %at_least_five = index.maxs %x, %five
  %known = index.cmp ugt(%at_least_five, %three)
  %at_most_five = index.mins %x, %five
  %unknown = index.cmp ule(%at_most_five, %five)
  %merged = index.maxs %three, %at_least_five
  return %known, %unknown, %merged : i1, i1, index
}

// A difference may wrap, so its sign does not order its operands.
func.func @differences(%x: index, %y: index) -> (i1, i1) {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %equal = index.cmp eq(%difference, %zero)
  %positive = index.cmp ugt(%difference, %zero)
  return %equal, %positive : i1, i1
}
