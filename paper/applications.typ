// The section on rows, ranges, lookups inside a kernel, and Rodinia's workload.
#import "data.typ": *
#import "look.typ": *

= Applications

These cases have the shapes and sizes of real jobs, with generated keys. We time the search alone, and not the program around it.

#let jobs = (
  ([Samples on rays], "rays", "equal"), ([Column quantiles], "columns", "equal"), ([Spline knots], "splines", "equal"),
  ([Top-p sampling], "top_p", "equal"), ([Ragged keys], "ragged", "ragged_keys"), ([Both ragged], "ragged", "ragged"),
)
#narrow({
  set table(inset: (x: 3pt))
  figures(([Job], [Rows], [Keys], [Queries], [µs], [Gain]), jobs.map(((name, run, lengths)) => {
    let (plain, row) = ("0701", "0910").map(experiment => case("rows_" + run, experiment, lengths: lengths))
    (name, ..(row.rows, row.n, row.batch).map(count => fixed(count, 0)), short(1e6 * row.seconds), times(plain.seconds / row.seconds))
  }))
})[
  Rows of 32-bit floats, with 64-bit ranks. Keys and queries are those of an average row. The gain is over a thread for each query that calls Thrust's scalar search on its row.
] <rows-table>

*Rows.* Many jobs search thousands of short arrays, each with its own queries, as `torch.searchsorted` does with two dimensions. No index repays its build there. Where rows have many queries, a block instead copies one or several of them to shared memory (0914).
Each block takes an equal share of the queries however unequal the rows are (@rows-table). Binning is the case of one short row. The library puts $10^8$ bytes into 256 bins in #ms(case("narrow", "0910", type: "u8", form: "one_call").seconds)~ms, where Thrust takes #ms(case("narrow", "0701", type: "u8").seconds).

#let view(experiment, type) = case("in_kernel", experiment, type: type)
*Inside a kernel.* A particle simulation that looks up an energy in the middle of its own kernel has no batch to split. The library gives it a small view of the guide, which one thread searches alone (0915). With #fixed(view("0915", "f64").batch / 1e6, 0) million lookups of
#fixed(view("0915", "f64").n, 0) doubles it does #short(view("0915", "f64").gops), where Thrust's batched search does #short(view("0701", "f64").gops). With 32-bit keys they do #short(view("0915", "u32").gops) and #short(view("0701", "u32").gops).

#let (python-jobs, calls) = (python("jobs"), python("calls"))
#let order-of(count) = $10^#fixed(calc.log(int(count)), 0)$
#narrow({
  set table(inset: (x: 2.5pt))
  figures(([Job], [Type], [Keys], [Batch], [PyTorch], [Rungs], [Gain]), python-jobs.map(row => (
    row.name, short-type(row.dtype), order-of(row.keys), order-of(row.queries), short(row.theirs), short(row.ours), times(row.gain),
  )))
})[
  Jobs from Python, in microseconds by wall clock, with 64-bit ranks. Each is one call, and no index is kept. Counts are of all rows, to the nearest power of ten.
  Weighted draws search a running sum of weights, which in the steep case fall by a power law. The first `isin` has sorted keys, and so skips a sort.
] <python-table>

*From Python.* The package stands in for `torch.searchsorted` and `torch.isin`. Over the #python-jobs.len() jobs of @python-table the geometric mean of its gain is #times(mean-gain(python-jobs)), and the least is #times(least-gain(python-jobs)).
That is for top-p sampling, whose batch is so small that the host takes longer than the device. The steep draws mostly fall among a few keys, which the library sees in a sample of the batch, and so it bisects them as PyTorch does.
A call so small that the host's work is most of it took #short(calls.first().ours)~µs, where PyTorch took #short(calls.first().theirs). The difference is the Python that lets `torch.compile` follow the call.

#let ranged(op) = [#short(rate("ranges", "0910", op: op)) for Thrust's #short(rate("ranges", "0701", op: op))]
*Ranges* are what a hash table cannot answer at all. Counting the keys in a range of 32 runs at #ranged("range_count"), and summing their values at #ranged("range_sum").

#let took(run, experiment) = short(1e6 * case(run, experiment).seconds)
*Rodinia's workload.* The B+tree benchmark of that suite @rodinia asks #fixed(case("rodinia_find", "0910").batch, 0) finds, and #fixed(case("rodinia_range", "0910").batch, 0) ranges of #fixed(int(case("rodinia_range", "0910").span), 0) keys, among a million consecutive keys. Our version of its tree (0903) takes
#took("rodinia_find", "0903") and #took("rodinia_range", "0903")~µs, and the library #took("rodinia_find", "0910") and #took("rodinia_range", "0910"). With batches so small, the gain is far below that of @ladder-table.
