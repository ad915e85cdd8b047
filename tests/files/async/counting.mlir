// RUN: weft-opt %s --async-runtime-ref-counting --verify-ref-counts --async-runtime-ref-counting-opt --verify-ref-counts

func.func private @make() -> !async.token
func.func private @take(!async.token, !async.token)

// The last use hands over the value's own reference, and the repeat needs one more.
func.func @passed_twice(%t: !async.token) {
  call @take(%t, %t) : (!async.token, !async.token) -> ()
  return
}

// The choice gets its reference before either operand is dropped.
func.func @selected(%c: i1, %a: !async.token, %b: !async.token) -> !async.token {
  %t = arith.select %c, %a, %b : !async.token
  return %t : !async.token
}

// Each edge gets what it alone needs.
func.func @edges(%n: i32, %a: !async.token, %b: !async.token) {
  cf.switch %n : i32, [default: ^join(%a : !async.token), 0: ^join(%b : !async.token), 1: ^leave]
^join(%t: !async.token):
  call @take(%t, %b) : (!async.token, !async.token) -> ()
  cf.br ^leave
^leave:
  return
}

// A region borrows what it uses from outside, and owns what it carries.
func.func @carried(%n: index, %outer: !async.token) -> !async.token {
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c1 to %n step %c1 iter_args(%previous = %outer) -> !async.token {
    func.call @take(%previous, %outer) : (!async.token, !async.token) -> ()
    %next = func.call @make() : () -> !async.token
    scf.yield %next : !async.token
  }
  return %last : !async.token
}

// A value owns its payload, and lends it to a load.
func.func @boxed(%t: !async.token, %box: !async.value<!async.token>) -> !async.token {
  async.runtime.store %t, %box : !async.value<!async.token>
  %again = async.runtime.load %box : !async.value<!async.token>
  return %again : !async.token
}

// The early exits share their drops.
func.func @early_exits(%a: !async.token, %b: !async.token, %c: !async.token) {
  %a_failed = async.runtime.is_error %a : !async.token
  cf.cond_br %a_failed, ^leave, ^second
^second:
  %b_failed = async.runtime.is_error %b : !async.token
  cf.cond_br %b_failed, ^leave, ^third
^third:
  async.runtime.await %c : !async.token
  cf.br ^leave
^leave:
  return
}
