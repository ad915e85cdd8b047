// RUN: weft-opt %s --canonicalize --allow-unregistered-dialect

func.func @constant_tests(%x: i32) -> i32 {
  %true = arith.constant true
  %four = arith.constant 4 : i32
  cf.assert %true, "never fails"
  cf.cond_br %true, ^choose, ^exit(%four : i32)
^choose:
  cf.switch %four : i32, [default: ^exit(%four : i32), 4: ^exit(%x : i32)]
^exit(%y: i32):
  return %y : i32
}

func.func @forwarding_chain(%test: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %test, ^first(%a, %b : i32, i32), ^second(%a : i32)
^first(%p: i32, %q: i32):
  cf.br ^second(%q : i32)
^second(%r: i32):
  cf.br ^exit(%r : i32)
^exit(%s: i32):
  return %s : i32
}

func.func @forwarding_cycle(%test: i1) {
  cf.cond_br %test, ^ping, ^pong
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

func.func @repeated_tests(%test: i1, %flag: i32) {
  cf.cond_br %test, ^again, ^switch
^again:
  "use.it"(%test) : (i1) -> ()
  cf.cond_br %test, ^exit, ^never
^switch:
  cf.switch %flag : i32, [default: ^rest, 1: ^exit]
^rest:
  "use.rest"() : () -> ()
  cf.switch %flag : i32, [default: ^exit, 1: ^never, 2: ^two, 3: ^exit]
^two:
  "use.two"() : () -> ()
  cf.switch %flag : i32, [default: ^never, 2: ^exit]
^never:
  "use.never"() : () -> ()
  return
^exit:
  return
}

func.func @unreachable_side(%test: i1) {
  cf.cond_br %test, ^trap, ^exit
^trap:
  ub.unreachable
^exit:
  return
}
