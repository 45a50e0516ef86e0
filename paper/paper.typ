// Every measured figure here is read from the results in data/.
#let cdf = json("cdf.json")
#let ladder = json("ladder.json")
#let fixed(number, digits) = {
  let parts = str(calc.round(number, digits: digits)).split(".")
  let decimals = parts.at(1, default: "")
  parts.at(0) + if digits > 0 { "." + decimals + "0" * (digits - decimals.len()) }
}
#let sampled = cdf.find(row => row.experiment == "0804" and row.params.starts-with("sample=4095;"))
#let rung(number, type, bits) = ladder.find(row => (
  row.experiment == number and row.type == type and row.n == calc.pow(2, bits)
))

#set document(title: "Rungs: ordered search on a GPU, one idea at a time")
#set page(paper: "a4", margin: 2cm)
#set text(size: 10pt)
#set par(justify: true)
#show figure.caption: set text(size: 9pt)

#align(center, text(16pt, weight: "bold")[Rungs: ordered search on a GPU, one idea at a time])

Each rung is one idea, checked against a CPU oracle on every answer and timed beside the one below it.
The figures are from one #sampled.device, for batches of $2^#int(calc.round(calc.log(sampled.batch, base: 2)))$
random keys that are already on the device. A rate is the median of up to 11 trials.

== A sample is a CDF

A sorted random sample of $S$ keys gives a query's quantile, by its rank in the sample and its place
between the two neighbours. Stored breadth-first, the sample is searched without branches, and the path
spells the rank. At $S = 4095$ that answers #fixed(sampled.gops, 0) billion queries a second,
#fixed(sampled.speedup, 2) times as many as an equally tuned binary search. The worst error is
#fixed(sampled.metrics.max_error, 4), where the Dvoretzky-Kiefer-Wolfowitz bound at 95% is
#fixed(sampled.metrics.dkw_bound, 4).

#figure(
  image("cdf.svg", width: 100%),
  caption: [The rate falls once the sample outgrows shared memory.],
)

== From a sample to exact search

Samples at even steps of rank, with a byte for each cache line between them, lead a query to the one
line that holds its answer. Splitting the batch by those samples lets queries share the line. At $2^28$
32-bit keys the library is #fixed(rung("0910", "u32", 28).speedup, 1) times as fast as Thrust.

#let columns = ("u32", "u64").map(type => (20, 24, 28).map(bits => (type, bits))).join()
#figure(
  table(
    columns: 7,
    align: (left,) + (right,) * 6,
    stroke: none,
    inset: (x: 5pt, y: 2.5pt),
    table.header([], ..columns.map(((type, bits)) => [#type, $2^#bits$])),
    table.hline(stroke: 0.5pt),
    ..ladder
      .dedup(key: row => row.experiment)
      .map(row => (
        [#row.experiment #row.title],
        ..columns.map(((type, bits)) => fixed(rung(row.experiment, type, bits).gops, 1)),
      ))
      .flatten(),
  ),
  caption: [Billions of lower bounds a second, by key type and count, on uniform keys.],
)
