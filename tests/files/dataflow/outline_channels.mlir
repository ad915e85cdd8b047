// RUN: weft-run %s --check-leaks
// RUN: weft-opt %s --convert-scf-to-dataflow --dataflow-check | weft-run --check-leaks --threads=4
// RUN: weft-opt %s --convert-scf-to-dataflow --dataflow-view -o /dev/null 2>&1

// Writes each square to memory before it announces its place, for the odd numbers only.
dataflow.thread private @produce domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<index>, %m: memref<9xindex>) ctrl (%c: none) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c0 to %c9 step %c1 {
    %is_odd = arith.index_castui %i : index to i1
    scf.if %is_odd {
      %square = arith.muli %i, %i : index
      memref.store %square, %m[%i] : memref<9xindex>
      dataflow.channel.send %ch, %i : !dataflow.channel<index>
    }
  }
}

// Adds up squares until the sum passes 30, and then takes one more message itself: 35, 7.
dataflow.thread private @consume domain(#dataflow.thread_domain<dense>)(%ch: !dataflow.channel<index>, %m: memref<9xindex>) ctrl (%c: none) {
  %c0 = arith.constant 0 : index
  %c30 = arith.constant 30 : index
  %total = scf.while (%sum = %c0) : (index) -> index {
    %is_short = arith.cmpi ule, %sum, %c30 : index
    scf.condition(%is_short) %sum : index
  } do {
  ^bb0(%sum: index):
    %i = dataflow.channel.receive %ch : !dataflow.channel<index>
    %square = memref.load %m[%i] : memref<9xindex>
    %next = arith.addi %sum, %square : index
    scf.yield %next : index
  }
  %last = dataflow.channel.receive %ch : !dataflow.channel<index>
  vector.print %total : index
  vector.print %last : index
}

func.func @main() {
  %m = memref.alloca() : memref<9xindex>
  %ch = dataflow.channel.create : !dataflow.channel<index>
  %a = dataflow.thread.launch @consume(%ch, %m) : (!dataflow.channel<index>, memref<9xindex>) -> !dataflow.thread_token
  %b = dataflow.thread.launch @produce(%ch, %m) : (!dataflow.channel<index>, memref<9xindex>) -> !dataflow.thread_token
  return
}
