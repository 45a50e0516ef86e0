// The README and the figures page, with their measured parts written from the published results.
// Such a part is what stands between <!--NAME--> and <!--/-->.
#import "data.typ": *

#let line(cells) = "| " + cells.join(" | ") + " |\n"
// The first `words` columns are set left.
#let table(header, rows, words: 1) = (
  "\n\n" + line(header) + "|---" * words + "|--:" * (header.len() - words) + "|\n" + rows.map(line).join() + "\n"
)
#let power(count) = "2^" + str(exponent(count))
#let linked(number) = "[" + number + "](../experiments/expt_" + number + "/README.md)"
#let gops(row) = short(row.gops)
#let types = ("u32", "u64")

#let parts = (:)
#parts.insert("device", rung("0910").device)
#parts.insert("commit", commit)
#parts.insert("h200 commit", h200-commit)
#parts.insert("driver", rung("0910").driver)

#parts.insert("headline", table(
  ("", "`thrust::lower_bound`", "Rungs `lower_bound`", "The same, packed", "Best hash table `find`", "Rungs `find`", "The same, packed"),
  types.map(type => (type.slice(1) + "-bit keys",) + (
    rung("0701", type: type), rung("0910", type: type), packed("lower_bound", type: type),
    best-table(type: type), finder("0910", type: type), packed("find", type: type),
  ).map(gops)),
))
#parts.insert("over hash", fixed(packed("find").gops / best-table().gops, 2))
#parts.insert("index share", percent(rung("0910").index_bytes / key-bytes(rung("0910")), decimals: 1))
#for type in types {
  let row = packed("lower_bound", type: type)
  parts.insert("scratch bytes " + type, fixed(row.scratch_bytes / row.batch, 1))
}
#parts.insert("packed bits", fixed(bits-per-key(packed("lower_bound")), 1))
#parts.insert("largest lost batch", power(largest-lost-batch))
#parts.insert("over thrust", fixed(packed("lower_bound").gops / rung("0701").gops, 0))

#let shapes = ("uniform", "lognormal", "zipf", "clustered", "adversarial")
#parts.insert("any keys", table(
  ("Keys, batch", "Thrust", ..shapes),
  (("u32", 28, 26), ("u64", 28, 26), ("u32", 24, 26), ("u32", 20, 26), ("u32", 28, 20)).map(((type, n, batch)) => {
    let on(experiment, keys) = gops(case("any_keys any_keys_u64", experiment, type: type, n: n, batch: batch, keys: keys))
    (type + " 2^" + str(n) + ", 2^" + str(batch), on("0701", "uniform"), ..shapes.map(keys => on("0910", keys)))
  }),
))

#parts.insert("other calls", table(
  ("Case", "Run", "Thrust", "Library", "Times Thrust"), words: 2,
  (
    ("64-bit ranks", "forms", (form: "index", ranks: 64)),
    ("One call, build included", "forms", (form: "one_call", ranks: 32)),
    ("One call, 64-bit ranks", "forms", (form: "one_call", ranks: 64)),
    ("`range_count` over 32 keys", "ranges", (op: "range_count")),
    ("`range_sum` over 32 keys", "ranges", (op: "range_sum")),
  ).map(((name, run, where)) => {
    let (thrust, ours) = ("0701", "0910").map(experiment => rate(run, experiment, ..where))
    (name, "`" + run + "`", short(thrust), short(ours), fixed(ours / thrust, 1))
  }),
))

#parts.insert("uneven", table(
  ("Keys", "Queries", "Type", "Count", "Thrust", "Library"), words: 3,
  cases("bursts stairs", experiment: "0910").map(row => (
    "`" + row.keys + "`", "`" + row.queries + "`", row.type, power(row.n),
    gops(case("bursts stairs", "0701", dataset: row.dataset)), gops(row),
  )),
))
#parts.insert("ordered", table(
  ("Queries", "Keys", "Thrust", linked("0705") + " CUB", "CUB, told", linked("0909"), linked("0911"), "Library", "Library, told"), words: 2,
  cases("sorted ordered", experiment: "0701").map(row => (
    "`" + row.queries + "`", row.type + " " + power(row.n),
    ..(("0701", "none"), ("0705", "none"), ("0705", "sorted"), ("0909", "none"), ("0911", "none"), ("0910", "none"), ("0910", "sorted")).map(
      ((experiment, hint)) => any-cases("sorted ordered", experiment: experiment, dataset: row.dataset, hint: hint).map(gops).join(default: ""),
    ),
  )),
))
#parts.insert("false hint", fixed(calc.max(..cases("false_hint", hint: "sorted").map(row => (
  row.seconds / case("false_hint", "0910", dataset: row.dataset, form: row.form, hint: "none").seconds
))), 2))
#parts.insert("small batch", {
  let us(experiment) = short(1e6 * case("grid", experiment, n: 28, batch: 10, queries: "hits", form: "one_call").seconds)
  us("0910") + " us, where Thrust takes " + us("0701")
})
#parts.insert("survey cases", str(survey("index").len()))
#parts.insert("index losses", str(losses("index").len()))
#parts.insert("index worst", fixed(survey("index").first().ratio, 2))
#parts.insert("one call worst", fixed(survey("one_call").first().ratio, 2))
#parts.insert("least over bisection", fixed(least-over-bisection, 2))
#parts.insert("losses", table(
  ("Form", "Keys", "Type", "Queries", "Count", "Batch", "Best peer", "Library over it"), words: 4,
  (losses("index") + losses("one_call")).map(row => (
    row.form.replace("_", " "), "`" + row.keys.split(".").first() + "`", row.type, "`" + row.queries + "`",
    if row.keys.contains(".") { fixed(row.n, 0) } else { power(row.n) }, power(row.batch), row.peer, fixed(row.ratio, 3),
  )),
))
#parts.insert("rodinia", table(
  ("Op", "Queries", "0903, us", "Library, us"),
  ("rodinia_find", "rodinia_range").map(run => {
    let row = case(run, "0903")
    ("`" + row.op + "`", fixed(row.batch, 0), ..(row, case(run, "0910")).map(row => short(1e6 * row.seconds)))
  }),
))

#let batches = (10, 14, 18, 22, 26)
#parts.insert("grid", table(
  ("Keys", ..batches.map(batch => "Batch 2^" + str(batch))),
  (batches + (28,)).map(n => ("2^" + str(n),) + batches.map(batch => (
    ("index", "one_call").map(form => fixed(calc.min(..grid-gains(form, n: n, batch: batch)), 2)).join(" / ")
  ))),
))
#parts.insert("huge", gops(case("huge", "0910")))

#parts.insert("packed", table(
  ("Keys", "Bits a key", "Build, ms", "`lower_bound`", "`find`", "`range_count`", "`range_sum`"),
  cases("packed", op: "lower_bound").map(row => (
    row.type + " " + power(row.n), fixed(bits-per-key(row), 1), ms(row.build_seconds),
    ..("lower_bound", "find", "range_count", "range_sum").map(op => gops(packed(op, type: row.type, n: exponent(row.n)))),
  )),
))
#parts.insert("packed keys", table(
  ("Keys", "Type", "Bits a key", "`lower_bound`", "Over uniform keys of that width"), words: 2,
  cases("packed_keys").map(row => (
    "`" + row.keys.split(".").first() + "`", row.type, fixed(bits-per-key(row), 1), gops(row),
    fixed(row.gops / packed("lower_bound", type: "u" + row.type.slice(1)).gops, 2),
  )),
))
#parts.insert("packed batches", table(
  ("Queries", "Batch", "Index over the array", "Packed index", "Ratio"),
  cases("packed_direct packed_queries", form: "packed").map(row => {
    let plain = case("packed_direct packed_queries", "0910", form: "index", dataset: row.dataset)
    ("`" + row.queries + "`", power(row.batch), gops(plain), gops(row), fixed(row.gops / plain.gops, 2))
  }),
))

#parts.insert("find", table(
  ("Keys", "Thrust", "Hash table", "Hash table, split", "Library"),
  cases("find", experiment: "0910").map(row => {
    let size = (type: row.type, n: exponent(row.n))
    (row.type + " " + power(row.n), ..(finder("0701", ..size), finder("0703", ..size), split-finder(..size), row).map(gops))
  }),
))
#let map-batches = (18, 20, 22, 24, 26)
#let winner(experiment, ..where) = quickest(cases("find_map", experiment: experiment, ..where))
#parts.insert("find map", table(
  ("Keys", ..map-batches.map(batch => "Batch 2^" + str(batch)), "MiB: hash table", "Array and index", "Packed"),
  (20, 22, 24, 26, 28).map(n => {
    let held(experiment, ..where) = case("find_map", experiment, n: n, batch: 26, ..where)
    let plain = held("0910", form: "index")
    ("2^" + str(n),) + map-batches.map(batch => {
      let (ours, theirs) = ("0910", "0703").map(experiment => winner(experiment, n: n, batch: batch))
      let ratio = fixed(ours.gops / theirs.gops, 2) + if ours.form == "packed" { " p" }
      if ours.gops > theirs.gops { "**" + ratio + "**" } else { ratio }
    }) + (
      held("0703", buckets: 0).index_bytes, plain.index_bytes + 2 * key-bytes(plain), held("0910", form: "packed").index_bytes,
    ).map(bytes => short(bytes / calc.pow(2, 20)))
  }),
))
#parts.insert("find map u64", table(
  ("Keys", ..(18, 22, 26).map(batch => "Batch 2^" + str(batch))),
  (20, 24, 28).map(n => ("2^" + str(n),) + (18, 22, 26).map(batch => fixed(
    over-table.find(row => row.type == "u64" and exponent(row.n) == n and exponent(row.batch) == batch).ratio, 2,
  ))),
))
#parts.insert("find worst", fixed(over-table.first().ratio, 2))
#parts.insert("find worst case", power(over-table.first().batch) + " queries on " + power(over-table.first().n) + " " + over-table.first().type + " keys")

#parts.insert("costs", table(
  ("Design", "Op", "Rate", "Arrays, MiB", "Index", "Scratch", "All", "Build, ms", "Repaid after, million queries"), words: 2,
  designs.map(row => (
    row.name, "`" + row.op + "`", gops(row), ..(row.array_bytes, row.index_bytes, row.scratch_bytes, row.all_bytes).map(mib),
    ..if row.repaid == none { ("", "") } else { (ms(row.build_seconds), short(row.repaid / 1e6)) },
  )),
))
#parts.insert("peers", table(
  ("Program", "Answers", ..types.map(type => (20, 24, 28).map(n => type + " 2^" + str(n))).join()), words: 2,
  yaml("peers.yml").map(peer => (peer.name, peer.answers, ..peer.rates.map(rate => if rate == none { "" } else { fixed(rate, 1) }))),
))

#parts.insert("passes", table(
  ("Case", "Kernel", "Time, us", "Share of the batch", "Share of the limit"), words: 2,
  for (op, form) in (("lower_bound", "index"), ("lower_bound", "packed"), ("find", "packed")) {
    passes(op, form).map(row => (
      "`" + op + "`, " + form, "`" + row.kernel + "`", fixed(1e6 * row.seconds, 0), percent(row.share), percent(copy-seconds / row.seconds),
    ))
  },
))
#parts.insert("energy", table(
  ("Design", "`lower_bound`, nJ", "`find`, nJ"),
  energies.map(((name, ..rows)) => (name, ..rows.map(row => if row == none { "" } else { short(row.joules_per_gop) }))),
))
#for name in ("jobs", "calls", "frameworks") {
  parts.insert("python " + name, table(
    ("Case", "In", "Type", "Keys", "Queries", "Its own, us", "Rungs, us", "Times as fast"), words: 3,
    python(name).map(row => (
      row.name, row.framework + " " + row.version.split("+").first(), short-type(row.dtype),
      fixed(int(row.keys), 0), fixed(int(row.queries), 0), short(row.theirs), short(row.ours), fixed(row.gain, 2),
    )),
  ))
}
#parts.insert("jobs mean", fixed(mean-gain(python("jobs")), 1))
#parts.insert("jobs least", fixed(least-gain(python("jobs")), 2))
#parts.insert("call time", fixed(python("calls").first().ours, 0) + " us, where PyTorch takes " + fixed(python("calls").first().theirs, 0))
#parts.insert("membership", table(
  ("Keys", "Form", "`lower_bound`", "`contains`", "`lower_bound_contains`"), words: 2,
  cases("membership", op: "contains").map(row => (
    power(row.n), row.form,
    ..("lower_bound", "contains", "lower_bound_contains").map(op => gops(case("membership", "0910", op: op, form: row.form, n: exponent(row.n)))),
  )),
))
#parts.insert("value widths", table(
  ("Keys", "32-bit values", "64-bit values"),
  types.map(type => (type, ..(32, 64).map(bits => gops(case("value_widths", "0910", type: type, value_bits: bits))))),
))
#parts.insert("map ranges", table(
  ("Op", "Keys", "Keys in a range", "Time, ms"), words: 2,
  cases("map_ranges").map(row => ("`" + row.op + "`", "`" + row.keys + "`", fixed(int(row.span), 0), ms(row.seconds))),
))
#parts.insert("map loops", table(
  ("Loop", "Batch", "Rate", "Slowest batch, ms", "Bytes a pair, allocated"),
  (
    ("Insert, then count ranges: 0704", case("map_loop", "0704")),
    ("Insert, then count ranges: the map", case("map_loop", "1003")),
    ("A sliding window, for 10 batches", case("map_window", "1003", batches: 10)),
    ("The same, for 1,000", case("map_window", "1003", batches: 1000)),
  ).map(((name, row)) => (name, power(row.batch), ..(row.gops, row.slowest_ms, row.allocated_per_pair).map(short))),
))
#parts.insert("h200 over hash", fixed(packed("find", card: h200).gops / split-finder(card: h200).gops, 2))

#parts.insert("updates", table(
  ("Op", "Keys", "Batch", linked("0704") + " sort and merge", linked("1003") + " the map", "Times 0704", "Slowest batch, ms: 0704", "1003"),
  words: 2,
  cases("updates update_batches", experiment: "1003").sorted(key: row => (row.op != "insert", row.type, row.batch)).map(row => {
    let merge = update("0704", row.op, exponent(row.batch), type: row.type)
    ("`" + row.op + "`", row.type, power(row.batch), ..(merge.gops, row.gops, row.gops / merge.gops, merge.slowest_ms, row.slowest_ms).map(short))
  }),
))
#parts.insert("bulk load", ms(case("map_load", "1003", memory: "device").build_seconds))
#parts.insert("arena load", ms(case("map_load", "1003", memory: "arena").build_seconds))

#parts.insert("orders", table(
  ("Batches", "Rate", "Slowest batch, ms", "Bytes a pair in use"),
  (
    ("Random inserts, u32", update("1003", "insert", 20)),
    ("Ascending", case("update_orders", "1003", order: "ascending")),
    ("Descending", case("update_orders", "1003", order: "descending")),
    ("Each a run of consecutive numbers", case("update_orders", "1003", order: "hot")),
    ("The same with u64 keys, where it all falls in one place", case("update_hot_leaf", "1003")),
    ("Inserts beside the keys of `bursts`", case("map_bursts", "1003", op: "insert")),
    ("Erases of the keys of `bursts`", case("map_bursts_hits", "1003", op: "erase")),
    ("Erasing every key, rebuilds included", case("erase_all", "1003")),
  ).map(((name, row)) => (name, gops(row), short(row.slowest_ms), if row.pairs > 0 { short(row.bytes_per_pair) } else { "" })),
))

#parts.insert("map queries", table(
  ("Op", "Keys", "Rate", "Bytes a pair in use", "Allocated"), words: 2,
  (cases("map_queries map_order map_queries_u64") + cases("map_bursts map_bursts_hits").filter(row => row.op not in ("insert", "erase"))).map(row => (
    "`" + row.op + "`" + if row.at("split", default: "") == "never" { " with no scratch" },
    row.type + if row.keys != "uniform" { ", " + power(row.n) + " of `" + row.keys + "`" },
    ..(row.gops, row.bytes_per_pair, row.allocated_per_pair).map(short),
  )),
))

#parts.insert("rows", table(
  ("Run", "Lengths", "Rows", "Keys a row", "Queries a row", "A thread a query, ms", "Library, ms", "Speed-up"), words: 2,
  for run in ("rays", "columns", "square", "splines", "top_p", "tiny", "long", "ragged").map(name => "rows_" + name) {
    cases(run, experiment: "0910").map(row => {
      let plain = case(run, "0701", lengths: row.lengths)
      (
        "`" + run + "`", row.lengths.replace("_", " "), ..(row.rows, row.n, row.batch).map(count => fixed(count, 0)),
        ms(plain.seconds), ms(row.seconds), fixed(plain.seconds / row.seconds, 2),
      )
    })
  },
))
#parts.insert("narrow", table(
  ("Type", "Thrust, ms", "With an index, ms", "In one call, ms"),
  cases("narrow", experiment: "0701").map(row => (
    row.type, ms(row.seconds), ..("index", "one_call").map(form => ms(case("narrow", "0910", type: row.type, form: form).seconds)),
  )),
))
#parts.insert("in kernel", table(
  ("Type", "Thrust", "A view"),
  cases("in_kernel", experiment: "0915").map(row => (row.type, gops(case("in_kernel", "0701", type: row.type)), gops(row))),
))

#parts.insert("resident", table(
  ("Experiment", ..(20, 24, 28).map(n => "u32 2^" + str(n))),
  cases("resident", n: 28).map(row => (
    linked(row.experiment) + " " + row.title, ..(20, 24, 28).map(n => gops(case("resident", row.experiment, n: n))),
  )),
))
#let sizes = cases("ladder", experiment: "0910").map(row => (type: row.type, n: exponent(row.n)))
#parts.insert("ladder", table(
  ("Experiment", ..sizes.map(size => size.type + " 2^" + str(size.n))),
  cases("ladder", type: "u32", n: 28).map(row => (
    linked(row.experiment) + " " + row.title, ..sizes.map(size => gops(rung(row.experiment, ..size))),
  )),
))
#parts.insert("indexes", table(
  ("Experiment", ..types.map(type => (type + " index", type + " build, ms")).join()),
  ("0902", "0903", "0904", "0910").map(number => (number,) + for type in types {
    let row = rung(number, type: type)
    (percent(row.index_bytes / key-bytes(row), decimals: 1), ms(row.build_seconds))
  }),
))

#let real-runs = "search_ipv4 real_keys like_real"
#parts.insert("real keys", table(
  ("Keys", "Type", "Count", "Thrust", "0904", "Library"), words: 2,
  cases(real-runs, experiment: "0910").map(row => (
    "`" + row.keys.split(".").first() + "`", row.type, fixed(row.n, 0),
    ..("0701", "0904", "0910").map(experiment => gops(case(real-runs, experiment, dataset: row.dataset))),
  )),
))
#parts.insert("opencl", table(cases("opencl").map(row => row.experiment), (cases("opencl").map(gops),), words: 0))

#parts.insert("h200", table(
  ("Keys", "Random read", "Thrust", "0906", "Library", "Packed", "Library `find`", "Packed `find`", "Hash table", "Hash table, split"),
  types.map(type => {
    let on = (type: type, card: h200)
    (type, if type == "u32" { short(read-rate(28, card: h200)) } else { "" }) + (
      ..("0701", "0906", "0910").map(experiment => rung(experiment, ..on)), packed("lower_bound", ..on),
      finder("0910", ..on), packed("find", ..on), finder("0703", ..on), split-finder(..on),
    ).map(gops)
  }),
))

#let copy = case("limits", "0700", op: "copy")
#parts.insert("copy bytes", fixed(copy.gb_per_s, 0))
#parts.insert("copy rate", gops(copy))
#let reads(line) = cases("limits", op: "read", line: line)
#parts.insert("limits", table(
  ("One random read of", ..reads(64).map(row => str(row.footprint_mib) + " MiB")),
  (32, 64, 128).map(line => (str(line) + " bytes", ..reads(line).map(gops))),
))

#parts.insert("cdf", table(
  ("Sample", "0803", "0804", "Ratio", "Mean error", "Worst error", "DKW bound"),
  (
    ..(15, 255, 4095, 65535, 1048575).map(size => ("cdf", size, "")),
    ("cdf_u64", 4095, ", u64"), ("cdf_ipv4", 4095, " of the IPv4 keys"),
  ).map(((run, size, remark)) => {
    let (sorted, row) = ("0803", "0804").map(experiment => case(run, experiment, sample: size))
    (
      fixed(size, 0) + remark, gops(sorted), gops(row), fixed(row.gops / sorted.gops, 2),
      ..(row.mean_error, row.max_error, row.dkw_bound).map(error => fixed(error, 4)),
    )
  }),
))

#parts.insert("placement", table(
  ("Case", "Place", "Locate", "Collisions", "Mean displacement", "Longest"),
  (
    ("2^26 keys", "place locate", (oversample: 64)),
    ("2^26 keys, oversample 1", "place locate", (oversample: 1)),
    ..for oversample in (64, 1) {
      (1.25, 2, 8).map(scale => (
        "Scale " + str(scale) + if oversample == 1 { ", oversample 1" }, "place_scale", (scale: scale, oversample: oversample),
      ))
    },
    ..for keys in ("lognormal", "clustered") {
      (255, 4095, 65535).map(size => (keys + ", sample " + fixed(size, 0), "place_sample", (keys: keys, sample: size)))
    },
    ("duplicates", "place_sample", (keys: "duplicates", sample: 4095)),
  ).map(((name, runs, where)) => {
    let row = case(runs, "0805", op: "place", ..where)
    (
      name, gops(row), any-cases(runs, op: "locate", ..where).map(gops).join(default: ""),
      percent(row.collisions), short(row.mean_displacement), fixed(row.max_displacement, 0),
    )
  }),
))

#parts.insert("trees", table(
  ("Case", "Insert", "Find", "Height"),
  (
    (linked("1001") + ", u32, swap at every level", "tree", "1001", (swap: "every_level")),
    ("1001, u32, read before swap", "forest", "1001", (type: "u32")),
    ("1001, u64", "forest", "1001", (type: "u64")),
    (linked("1002") + ", u32", "forest", "1002", (type: "u32")),
    ("1002, u64", "forest", "1002", (type: "u64")),
  ).map(((name, run, experiment, where)) => {
    let (insert, find) = ("insert", "find").map(op => case(run, experiment, op: op, ..where))
    (name, gops(insert), gops(find), fixed(insert.height, 0))
  }),
))
#parts.insert("drift", table(
  ("1002's sample is drawn from", "Shuffled inserts", "Height", "Sorted inserts", "Height"),
  (("All the keys", 1), ("The lowest 90%", 0.9), ("The lowest half", 0.5)).map(((name, covered)) => (name,) + for order in ("shuffled", "sorted") {
    let row = case("forest_drift", "1002", order: order, covered: covered)
    (gops(row), fixed(row.height, 0))
  }),
))

#let filled(page) = read("pages/" + page).replace(regex("(?s)<!--([a-z0-9 ]+)-->.*?<!--/-->"), found => (
  "<!--" + found.captures.first() + "-->" + parts.at(found.captures.first()) + "<!--/-->"
))
#asset("README.md", filled("README.md"))
#asset("docs/figures.md", filled("figures.md"))
#asset("docs/headline.svg", read("figures/headline.svg"))
#asset("docs/survey.svg", read("figures/survey.svg"))
