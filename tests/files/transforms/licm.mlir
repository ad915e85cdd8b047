// RUN: weft-opt %s --loop-invariant-code-motion --keep-names

func.func @f(%n: index, %d: index, %m: memref<?xindex>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %leaves_both = arith.muli %n, %d : index
      %leaves_one = arith.addi %leaves_both, %i : index
      %may_fault = arith.divui %leaves_one, %d : index
      %reads = memref.load %m[%n] : memref<?xindex>
      memref.store %reads, %m[%may_fault] : memref<?xindex>
    }
  }
  return
}
