// The sections on the hash table, and on programs that were measured outside the repository.
#import "data.typ": *
#import "look.typ": *

= Against a hash table <hash>

#wide(plot("batches"))[
  Rates by batch size, on #power(rung("0910").n) keys. A ring marks a crossover, interpolated between the sizes that were measured.
  _In one call_, the library is given no index, and builds any that it wants inside the timed region.
] <batches-figure>

#let sizes = for type in ("u32", "u64") { (20, 24, 28).map(n => (type: type, n: n)) }
#narrow(figures(([Keys], [Thrust], [Hash], [Hash, split], [Library], [Ratio]), sizes.map(size => {
  let ours = best-finder(..size)
  (
    [$2^#size.n$, #size.type.slice(1)-bit], ..(finder("0701", ..size), finder("0703", ..size), split-finder(..size)).map(row => short(row.gops)),
    [#if ours.form == "packed" [† ]#short(ours.gops)], fixed(ours.gops / best-table(..size).gops, 2),
  )
})))[
  Finds. The library is in its quicker form, which † marks as the packed one. The last column is its rate over the better hash table's.
] <find-table>

A lower bound returns less than a find, so the fair comparison has both sides return a stored value (@find-table). Over an array the value is a second read,
and the library falls from #short(rung("0910").gops) to #short(finder("0910").gops). That is #times(finder("0910").gops / finder("0703").gops) the hash table as it is
commonly used, but with its batch split by hash the table does #short(split-finder().gops). The packed index streams each bucket's values through shared memory, and does #short(packed("find").gops).
With 64-bit keys a line holds half as many, fewer queries share it, and the library has #fixed(best-finder(type: "u64").gops / best-table(type: "u64").gops, 2) of the table's rate.

#let worst = over-table.first()
@batches-figure shows how much depends on the batch. With $2^20$ queries there is nothing to share. The table then reads memory once for a query, the library reads both a line of keys and a value, and
they do #short(finder("0703", batch: 20).gops) and #short(finder("0910", batch: 20).gops). Of the #over-table.len() combinations of key width, key count and batch size on which we ran both, the library wins
#over-table.filter(row => row.ratio > 1).len(), none with a batch under #power(calc.min(..over-table.filter(row => row.ratio > 1).map(row => row.batch))). Its worst is #fixed(worst.ratio, 2) of the table's rate, with #power(worst.batch) queries on #power(worst.n) keys of type #raw(worst.type).
On uniform keys there is no such condition against Thrust. Over #grid-gains("index").len() combinations of key count, batch size and query pattern, the library with an index is at least #times(calc.min(..grid-gains("index"))) as quick.

= Against other people's indexes <peers>

#let peers = yaml("peers.yml")
#let heading-row(body) = table.cell(colspan: sizes.len() + 2, emph(body))
#let measured(name, answers, at) = (name, answers, ..sizes.map(size => fixed(at(..size).gops, 1)))
#wide(figures(
  ([], [Returns], ..sizes.map(size => [$2^#size.n$, #size.type.slice(1)-bit])), words: 2,
  (
    heading-row[Measured outside the repository, on the same model of card],
    ..peers.map(peer => (peer.name, peer.answers, ..peer.rates.map(rate => if rate == none [--] else { fixed(rate, 1) }))),
    heading-row[From the stored results],
    measured([Thrust], [rank], rung.with("0701")), measured([CUB 3.5], [rank], rung.with("0705")),
    measured([The library, over the array], [rank], rung.with("0910")),
    measured([The library, in its quicker form], [value], best-finder),
    measured([Our hash table, in its quicker form], [value], best-table),
  ),
))[
  Other programs, for uniform keys and #power(rung("0910").batch) random hits. A reproduction repeats only the lower half. Thrust is in both, to show that the two methods agree.
] <peers-table>

#let outside(name) = peers.find(peer => peer.name.starts-with(name)).rates.at(sizes.position(size => size == (type: "u32", n: 28)))
Three research or vendor libraries are not part of the artifact's build. We measured them and PyTorch with separate programs, outside the repository, and @peers-table quotes those rates.
PyTorch's `searchsorted` runs at about the rate of Thrust and CUB. On $2^28$ 32-bit keys the static searches that come with FliX @flix find #fixed(outside("FliX"), 1) billion values a second, and MVGpuBTree @awad, which also allows
concurrent updates, finds #fixed(outside("MVGpuBTree"), 1). NVIDIA's own hash map, in cuCollections, does #fixed(outside("cuCollections"), 1) to our unsplit table's #short(finder("0703").gops), so the table that we compare with is not a weak one.
