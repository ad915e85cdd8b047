// RUN: weft-opt %s --canonicalize --cse --inline

func.func @idle(%n: index) {
  %group = async.create_group %n : !async.group
  async.await_all %group
  %unused = async.execute {
    async.yield
  }
  return
}

func.func @groups_stay_apart(%n: index) -> (!async.group, !async.group) {
  %a = async.create_group %n : !async.group
  %b = async.create_group %n : !async.group
  return %a, %b : !async.group, !async.group
}

func.func private @check(%ok: i1) {
  cf.assert %ok, "this ends the program"
  return
}

// Inlined, the assertion would only fail the task.
func.func @call_stays_in_task(%ok: i1) -> !async.token {
  %t = async.execute {
    func.call @check(%ok) : (i1) -> ()
    async.yield
  }
  return %t : !async.token
}
