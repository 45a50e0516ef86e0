// The published results, as typeset.sh lays them out, and the figures that are taken from them.
#import "numbers.typ": *

#let loaded(run) = json("runs/" + run + ".json").map(row => (
  row + row.metrics + row.params.split(";").filter(param => param != "").map(param => param.split("=")).to-dict()
))

// The cases of some runs with those columns and parameters, if there are any. As with `rungs show --where`,
// a case that lacks a parameter stays, and a name that no case has is an error. `n` and `batch` are
// given as powers of two.
#let any-cases(runs, ..where) = {
  let rows = runs.split(" ").map(loaded).join()
  for name in where.named().keys() {
    assert(rows.any(row => name in row), message: "no case of " + runs + " has a column, parameter or metric called " + name)
  }
  let meets(row, name, value) = {
    let wanted = if name in ("n", "batch") { calc.pow(2, value) } else { value }
    name not in row or str(row.at(name)) == str(wanted)
  }
  rows.filter(row => where.named().pairs().all(pair => meets(row, ..pair)))
}

#let cases(runs, ..where) = {
  let found = any-cases(runs, ..where)
  assert(found.len() > 0, message: "no case of " + runs + " has " + repr(where.named()))
  found
}

#let case(runs, experiment, ..where) = {
  let found = cases(runs, experiment: experiment, ..where)
  assert(found.len() == 1, message: repr((found.len(), "cases of", runs, experiment, where)))
  assert(found.first().verified == "yes", message: repr(("unverified", runs, experiment, where)))
  found.first()
}

#let published = read("runs.txt").split()
#let commit = loaded("ladder").first().commit.slice(0, 7)
#let claims = json("claims.json")
#for claim in claims {
  assert(claim.verdict == "holds", message: "the published results do not test the claim " + claim.claim + ": " + claim.reason)
  let is-met = if claim.relation == "at most" { claim.published <= claim.stated } else { claim.published >= claim.stated }
  assert(is-met, message: "the published results need the tolerance of the claim " + claim.claim + ", with " + str(claim.published))
}

#let rate(runs, experiment, ..where) = case(runs, experiment, ..where).gops
// With `card: h200`, these give the second card's results.
#let h200 = "h200/"
#let h200-commit = loaded(h200 + "ladder").first().commit.slice(0, 7)
#let rung(experiment, type: "u32", n: 28, card: "") = case(card + "ladder", experiment, type: type, n: n)
#let finder(experiment, type: "u32", n: 28, batch: 26, buckets: 0, card: "") = case(
  card + "find " + card + "find_small_batch", experiment, type: type, n: n, batch: batch, buckets: buckets,
)
#let quickest(rows) = rows.sorted(key: row => row.gops).last()
// The best of the hash table's split forms.
#let split-finder(..where) = quickest((512, 1024, 2048).map(buckets => finder("0703", buckets: buckets, ..where)))
#let packed(op, type: "u32", n: 28, card: "") = case(card + "packed", "0910", op: op, type: type, n: n)
#let best-table(..where) = quickest((finder("0703", ..where), split-finder(..where)))
#let best-finder(type: "u32", n: 28) = quickest(
  any-cases("find packed", experiment: "0910", op: "find", type: type, n: n),
)
// The library's rate over the hash table's, each in its quickest form, for every dataset that both have finds on.
#let over-table = {
  let rows = cases("find find_small_batch find_map find_half find_map_u64 packed", op: "find")
  let best(experiment, row) = quickest(rows.filter(other => other.experiment == experiment and other.dataset == row.dataset))
  rows.filter(row => row.experiment == "0703").dedup(key: row => row.dataset).map(row => (
    row + (ratio: best("0910", row).gops / best("0703", row).gops)
  )).sorted(key: row => row.ratio)
}
#let largest-lost-batch = calc.max(
  ..over-table.filter(row => row.type == "u32" and row.n == rung("0910").n and row.ratio < 1).map(row => row.batch),
)
#let bits-per-key(row) = 8 * row.index_bytes / row.n
#let update(experiment, op, batch, type: "u32") = case(
  "updates update_batches", experiment, op: op, type: type, batch: batch,
)
#let read-rate(n, line: 64, card: "") = rate(card + "limits", "0700", op: "read", n: n, line: line)
#let real-sets = ("ipv4_ranges", "code_points", "mac_blocks", "time_zones")
#let real(experiment, keys) = rate("search_ipv4 real_keys", experiment, keys: keys + ".txt.zst")
#let key-bytes(row) = row.n * int(row.type.slice(1)) / 8

// Each design's case on the most 32-bit keys, with the arrays of keys and values that it needs beside its index.
#let designs = (
  ("Thrust", rung("0701"), 1), ("Library", rung("0910"), 1), ("Packed", packed("lower_bound"), 0),
  ("Thrust", finder("0701"), 2), ("Hash table", finder("0703"), 0), ("Hash, split", split-finder(), 0),
  ("Library", finder("0910"), 2), ("Packed", packed("find"), 0),
).map(((name, row, arrays)) => {
  let thrust = if row.op == "find" { finder("0701") } else { rung("0701") }
  let array-bytes = arrays * key-bytes(row)
  row + (
    name: name, array_bytes: array-bytes, all_bytes: array-bytes + row.index_bytes + row.scratch_bytes,
    // The queries that save as much time over Thrust as the build takes.
    repaid: if row.experiment != "0701" { row.build_seconds * 1e9 / (1 / thrust.gops - 1 / row.gops) },
  )
})
#let design(name, op) = designs.find(row => row.name == name and row.op == op)

// The library's rate over Thrust's, for each case of `grid` in that form.
#let grid-gains(form, ..where) = {
  let thrust = cases("grid", experiment: "0701").map(row => (row.dataset, row.gops)).to-dict()
  cases("grid", experiment: "0910", form: form, ..where).map(row => row.gops / thrust.at(row.dataset))
}

// The survey's points: each is the library's case in a form, with the best of the peers on its data.
#let survey(form, with-tree: true) = {
  let peers = ("0701", "0705") + if form == "index" and with-tree { ("0904",) }
  let best = (:)
  for row in cases("survey").filter(row => row.experiment in peers) {
    if row.dataset not in best or row.seconds < best.at(row.dataset).seconds { best.insert(row.dataset, row) }
  }
  cases("survey", experiment: "0910", form: form).map(row => {
    let peer = best.at(row.dataset)
    let ratio = peer.seconds / row.seconds
    let loses = ratio < if form == "index" { 0.95 } else { 0.9 } and row.seconds - peer.seconds > 1.5e-6
    row + (ratio: ratio, peer: peer.experiment, loses: loses)
  }).sorted(key: row => row.ratio)
}
#let losses(form) = survey(form).filter(row => row.loses)
// With an index, the library's least rate over the better of Thrust's and CUB's.
#let least-over-bisection = survey("index", with-tree: false).first().ratio

#let median(numbers) = numbers.sorted().at(calc.quo(numbers.len(), 2))

// The library's case in the run `passes`, and its three long kernels in order.
#let explained(op, form) = case("passes", "0910", op: op, form: form)
#let passes(op, form) = json("passes.json").filter(row => (
  row.experiment == "0910" and row.op == op and row.set_form == form and row.share > 0.05
))
// A pass reads every query and writes something for it, so it can at best take as long as a copy.
#let copy-seconds = 1e-9 * rung("0910").batch / rate("limits", "0700", op: "copy")
// The designs whose energy was read. A joule for 10^9 queries is a nanojoule for each.
#let energies = (
  ("Thrust", case("passes", "0701", op: "lower_bound"), case("passes", "0701", op: "find")),
  ("Cache-line tree", case("passes", "0904", op: "lower_bound"), case("passes", "0904", op: "find")),
  ("Library", explained("lower_bound", "index"), explained("find", "index")),
  ("Packed", explained("lower_bound", "packed"), explained("find", "packed")),
  ("Hash table", none, case("passes_hash", "0703", buckets: 0)),
  ("Hash table, split", none, case("passes_hash", "0703", buckets: 1024)),
)

// The rows of one of the Python benchmark's tables, in microseconds.
#let python-rows = csv("python.csv", row-type: dictionary)
#for row in python-rows {
  assert(row.device == rung("0910").device, message: "python.csv is from " + row.device)
  assert(row.dirty == "no" and float(row.scale) == 1, message: "python.csv is not a full run from a clean commit")
}
#let python(table) = python-rows.filter(row => row.table == table).map(row => {
  let (theirs, ours) = (row.their_seconds, row.our_seconds).map(seconds => 1e6 * float(seconds))
  row + (theirs: theirs, ours: ours, gain: theirs / ours)
})
#let short-type(dtype) = dtype.replace("float", "f").replace("int", "i")
#let mean-gain(rows) = calc.exp(rows.map(row => calc.ln(row.gain)).sum() / rows.len())
#let least-gain(rows) = calc.min(..rows.map(row => row.gain))
