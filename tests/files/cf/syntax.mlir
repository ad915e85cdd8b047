// RUN: weft-opt %s --mlir-print-op-generic | weft-opt

func.func @branches(%flag: i8, %test: i1, %x: f32) {
  cf.assert %test, "a \"quoted\" reason"
  cf.cond_br %test weights([3, 1]), ^choose, ^exit(%x : f32)
^choose:
  cf.switch %flag : i8, [default: ^only, -1: ^exit(%x : f32), 7: ^choose] {note.kept}
^only:
  cf.switch %flag : i8, [default: ^exit(%x : f32)]
^exit(%y: f32):
  cf.br ^exit(%y : f32)
}
