// RUN: weft-opt %s --pass-pipeline="builtin.module(func.func(convert-cf-to-llvm))"

func.func @branches(%test: i1, %flag: si8, %i: index) {
  cf.cond_br %test weights([9, 1]), ^choose, ^exit(%i : index)
^choose:
  cf.switch %flag : si8, [default: ^choose, 3: ^exit(%i : index)]
^exit(%j: index):
  cf.assert %test, "it's bad"
  cf.assert %test, "worse"
  cf.br ^exit(%j : index)
}

// Both functions share one global for the message.
func.func @same_message(%test: i1) {
  cf.assert %test, "worse"
  return
}
