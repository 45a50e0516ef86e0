// The sections on the device's limits, the sample CDF and the ladder of static searches.
#import "data.typ": *
#import "look.typ": *
#import "diagrams.typ"

= What memory allows <limits>

#figure(
  plot("limits"), placement: top,
  caption: [The device's limits (0700): one random, aligned read for each query, by the size of the array that is read.],
) <limits-figure>

No search can beat a copy of its 32-bit queries to its answers, which runs at #short(rate("limits", "0700", op: "copy")) billion a second. Nor can one that reads memory at random
beat the rates of @limits-figure. Three things in it shape all that follows.

First, a random read of 64 bytes from 1~GiB runs at #short(read-rate(28)), and one of 32 bytes at #short(read-rate(28, line: 32)). We call those 64 bytes a _line_. A binary search
pays for a line and uses four bytes. Second, a read from 16~MiB, which the L2 cache holds, is #times(read-rate(22) / read-rate(28)) as quick as one from memory. So a lookup
can afford a few reads of L2 to save one of memory. Third, that advantage fades early: at 32~MiB the rate is down to #short(read-rate(23)), although the cache is
nominally 50~MB. An index that is to stay in cache has to be well under that size.

= A sample is a CDF <sample>

#wide(plot("cdf"))[
  The sample CDF. (a) and (b) are for samples drawn from #power(case("cdf", "0804", sample: 4095).n) keys, in sorted (0803) and Eytzinger order (0804). In (c) the sample has 4,095 keys, which are either drawn
  as they are or thinned from 64 times as many. To _locate_ is to look up a key that has been placed.
] <cdf-figure>

#let sampled(experiment, size) = case("cdf", experiment, sample: size)
#let placed(oversample) = case("place_scale", "0805", op: "place", scale: 2, oversample: oversample)

Before exact search, consider an estimate. A sorted random sample of $S$ keys models their cumulative distribution function (CDF): a query's rank in it, and its place
between its two neighbours, give its quantile. The sample fits in shared memory, where the cost is in instructions and bank conflicts. Stored breadth-first, in Eytzinger
order @khuong, a step is a load, a comparison and a shift; the probes of a warp spread over the banks; and the path spells the rank.
At $S = 4095$ that (0804) answers #short(sampled("0804", 4095).gops) billion queries a second, #times(sampled("0804", 4095).gops / sampled("0803", 4095).gops) an equally tuned
search of the sorted sample (0803). The lead is gone once the sample is far larger than shared memory (@cdf-figure\a).

The error falls only as $1 slash sqrt(S)$ (@cdf-figure\b). At that size the worst is #short(sampled("0804", 4095).max_error), where the Dvoretzky–Kiefer–Wolfowitz bound at 95% is
#short(sampled("0804", 4095).dkw_bound). That error is still #fixed(calc.round(sampled("0804", 4095).max_error * sampled("0804", 4095).n, digits: -3), 0) ranks.

Using the estimate shows what is wrong with it. 0805 stores each key in the first free slot at or after its predicted one, with no sort.
The gaps of a random sample vary as much as they are long, and each gets the same number of slots, so the long ones overflow.
With two slots for each of #power(placed(1).n) keys, a key lands #short(placed(1).mean_displacement) slots from its prediction on average. Thinning the sample from a larger one evens the gaps, cuts that to
#short(placed(64).mean_displacement), and makes placing #times(placed(64).gops / placed(1).gops) as quick (@cdf-figure\c). The lesson for sorted keys is to take the sample at exactly even
steps of rank, which costs nothing, and to store a correction for what interpolation gets wrong.

= The ladder

#wide(plot("ladder"))[
  Lower bounds by key count, for the main static rungs. The dashed grey line is one random read of 64 bytes from an array of the keys' size.
  PyTorch is timed from Python, on signed keys. The hash table, in the quickest of its forms, answers finds, which is more work than a rank.
] <ladder-figure>

#let step(name, row, wide) = (
  [#row.experiment #name], short(row.gops), if wide == none [--] else { short(wide.gops) }, percent(row.gops / read-rate(28)),
  if row.index_bytes == 0 [none] else if row.index_bytes < key-bytes(row) / 1000 [< 0.1%] else { percent(row.index_bytes / key-bytes(row), decimals: 1) },
)
#let laddered(names) = names.pairs().map(((number, name)) => step(name, rung(number), rung(number, type: "u64")))
#let resident(experiment, n) = case("resident", experiment, n: n)
#narrow(figures(([Rung], [32-bit], [64-bit], [Of limit], [Index]), (
  ..laddered((
    "0903": [B+tree, block a query], "0901": [binary search], "0705": [CUB], "0701": [Thrust], "0902": [Eytzinger order],
    "0702": [sort, then Thrust], "0904": [cache-line tree], "0907": [interpolation], "0905": [CDF-guided],
    "0908": [grouped batch], "0906": [split batch],
  )),
  step([resident buckets], resident("0912", 28), none), step([packed buckets], resident("0913", 28), none),
  ..laddered(("0910": [the library])),
  step([the library, packed], packed("lower_bound"), packed("lower_bound", type: "u64")),
)))[
  The ladder at #power(rung("0910").n) keys: rates for both widths, and for 32 bits the share of the limit on random reads and the index's size against the keys'.
  Each rung from 0902 builds on the last before it that is no baseline, but 0908 starts again from 0901, and the library adds much tuning. A packed index replaces the keys. A dash was not measured.
] <ladder-table>

@ladder-figure has the main rungs at every size, and @ladder-table the largest size, where the differences matter most.

== One bit for each read

A binary search (0901) reads memory once for each step below the few levels that stay in cache, and does #short(rung("0901").gops). Thrust's is
somewhat quicker. Eytzinger order over all the keys (0902) packs the first steps' keys into whole lines, so more of them stay in cache. It is
#times(rung("0902").gops / rung("0901").gops) as quick, for a second copy of the keys. But below the cache a read still buys one bit.

The B+tree of the Rodinia suite @rodinia goes to the other extreme, with a block of 256 threads for each query, which reads a whole node to make one decision. Our
version (0903) does #short(rung("0903", n: 12).gops) even on #power(rung("0903", n: 12).n) keys. Those fit in cache many times over, so memory is not what holds it back.

== A line for each read

If 64 bytes cost what four do, a read should choose among 16 keys. The cache-line tree (0904) is a static tree with no pointers, like the CSS-tree @rao.
The caller's array is its leaves, and each level above holds the last key of every line below. Four threads read a line together, 16 bytes each, and they do so for
all four of their queries before using any, which keeps four reads in flight. It is #times(rung("0904").gops / rung("0902").gops) as quick as 0902. Its lowest inner level,
though, is a sixteenth of the keys: 64~MiB here, which L2 cannot hold. So a lookup reads memory nearly twice.

== One read of memory <guide>

#diagram(diagrams.guide)[
  One group of the guide, with 4 lines of 3 keys for the real 16 of 16. A line's mark is its last key's place between the two samples, scaled to a byte. Only the shaded line is read from memory.
] <guide-diagram>

To read memory once, everything before that read has to fit in L2. The guide (0905) cuts the keys into _groups_ of 16 lines, and keeps the last key of each as a _sample_. Those are
the CDF at even steps of rank. Within a group, a query's distance from the sample below it, scaled to one byte, estimates its place. Plain interpolation (0907) turns that
into a line and often misses. The guide instead stores the same byte for the last key of each line, which is the line's _mark_, and counts the marks that are below the query's byte (@guide-diagram).

Scaling keeps order, so the query is certainly past those lines: the answer is exact for any keys. If its byte ties with a mark it may belong in a later line, and
searches forward in doubling steps. That costs the logarithm of a group at worst, however skewed the keys are.

A query finds its group through a cache-line tree of the samples. A group is a KiB of keys, and its sample and marks take 20 bytes. The library adds 16 more, which settle most ties.
Lines of keys are read with a hint to evict them first, which keeps the guide in L2.

The result is #short(rung("0905").gops), or #percent(rung("0905").gops / read-rate(28)) of the limit. With 64-bit keys the guide is
#fixed(rung("0905", type: "u64").index_bytes / calc.pow(2, 20), 0)~MiB and no longer stays in cache, and the rate is #short(rung("0905", type: "u64").gops).

== Less than one read <split>

#diagram(diagrams.split)[
  A split batch of two tiles and three buckets, shown as shades, on the keys 10, 20, … 90. Queries never leave their tile. One block answers all the runs of a shade, in place.
] <split-diagram>

One random read for each query is the hash table's bound too, so no better index can pass it. But this batch wants each line of keys
#fixed(rung("0906").batch / (rung("0906").n / 16), 0) times. If those queries come close together in time, only the first waits for memory. That is the idea of buffering
the accesses to an index @zhou. The plain way to use it is to sort the batch (0702), which reaches only #short(rung("0702").gops): the sort takes several passes,
and putting the answers back is a random write for each query. The split batch (0906) avoids both, in three kernels (@split-diagram).

+ *Group.* A block takes a _tile_ of neighbouring queries and groups it by bucket in shared memory. A _bucket_ is an equal stretch of the guide's groups, so it has as many keys as any other on any distribution.
  The tile is written out in one piece, with each query's old place in 16 bits. No pass has to count first, and no bucket can overflow.
+ *Search.* The queries of one bucket in one tile are a _run_. A block takes a bucket's runs in some neighbouring tiles, and copies that bucket's part of the guide to shared memory. Blocks start in order, so those that run together
  cover a stretch of keys that L2 holds. Each answer replaces its query.
+ *Restore.* A block reads a tile into shared memory, and writes it out in the queries' order.

All traffic to memory is now sequential or shared. With a bisection in each bucket (0908) the rate is only #short(rung("0908").gops). With the guide it is #short(rung("0906").gops), or
#times(rung("0906").gops / read-rate(28)) the limit on random reads, and the library's tuned kernels do #short(rung("0910").gops).
Splitting is a fixed cost for each query, so it loses where the keys are in cache already: on #power(rung("0906", n: 12).n) keys it does #short(rung("0906", n: 12).gops)
to the guide's #short(rung("0905", n: 12).gops).

== No random reads at all <packed>

#diagram(diagrams.bucket)[
  A packed bucket, and one of its strips with 6 distances for the real 15. The three stored rows are all that a block copies to shared memory.
] <bucket-diagram>

A split query still fetches its line from L2. A block that first streams its whole bucket into shared memory fetches nothing at random, and we call that bucket _resident_ (0912). On $2^24$ keys this raises the rate from
#short(rung("0906", n: 24).gops) to #short(resident("0912", 24).gops). But a bucket must fit. More keys need more buckets, each tile then has only a few queries in a run, and at $2^28$ keys the rate is #short(resident("0912", 28).gops).

Sorted neighbours share their leading bits, so more of them fit if those are left out (0913), which brings the rate back to #short(resident("0913", 28).gops). The library's _packed index_ cuts the keys into _strips_ of 16 (@bucket-diagram). It keeps the last of each whole,
and every other as its distance below that sample. The leading byte of a distance is the key's mark, and one read compares a query with all 15. The other bits are read only after a tie.
That takes #fixed(bits-per-key(packed("lower_bound")), 1) bits a key, replaces the array, and does #short(packed("lower_bound").gops). Uniform 64-bit keys take #fixed(bits-per-key(packed("lower_bound", type: "u64")), 1) bits, which do not fit in shared memory,
so packing them saves memory but no time: the rate is #short(packed("lower_bound", type: "u64").gops) against #short(rung("0910", type: "u64").gops).

== Queries that are nearly in order <window>

#diagram(diagrams.window)[
  A window. Only the tile's least and greatest query, in the darker shade, are searched among all the keys. The rest are searched among the keys between those two answers.
] <window-diagram>

#narrow(figures(
  ([Queries], [Thrust], [CUB], [CUB, told], [0911], [Library]),
  for type in ("u32", "u64") {
    ("sorted", "descending", "jitter").map(queries => (
      [#queries, #type.slice(1)-bit],
      ..(("0701", "none"), ("0705", "none"), ("0705", "sorted"), ("0911", "none"), ("0910", "none")).map(((experiment, hint)) => (
        if any-cases("sorted ordered", experiment: experiment, queries: queries, hint: hint) == () [--] else {
          short(rate("sorted ordered", experiment, queries: queries, n: 28, type: type, hint: hint))
        }
      )),
    ))
  },
))[
  Lower bounds of ordered queries on $2^28$ keys. With _jitter_ each query is up to 4,096 ranks out of place. "Told" is CUB's form for queries that are known to rise. The library is told nothing.
] <ordered-table>

A batch that comes in order needs no grouping. A tile's least and greatest query then fence in a short _window_ of keys, which a block streams through shared memory (0911, @window-diagram). The order inside the tile does not matter,
so this also serves batches that are reversed or only roughly sorted. Such queries suit binary search too, since neighbouring threads take the same path, and the lead is smaller (@ordered-table). With 64-bit keys the rung alone is behind Thrust, and only the library's tuned windows lead.
Where the keys or the queries are too few to split, the library looks for order only if it is told. With sorted queries on $2^20$ 32-bit keys it does #short(rate("sorted", "0910", type: "u32", n: 20, hint: "none")), or told #short(rate("sorted", "0910", type: "u32", n: 20, hint: "sorted")), where a rung for sorted batches alone (0909) does #short(rate("sorted", "0909", type: "u32", n: 20)).
With 64-bit keys there, CUB, when told, does #short(rate("sorted", "0705", type: "u64", n: 20, hint: "sorted")) to the library's #short(rate("sorted", "0910", type: "u64", n: 20, hint: "sorted")).

== Choosing a route <routes>

The library has four _routes_: a plain bisection, a direct search of the index, the split, and windows. The bisection needs no index. A scattered query ends it by interpolation if its last two steps each halved the range of the keys, as they do where keys are even.
The direct search has both the cache-line tree and the guide.
It prefers the tree, whose whole keys never tie, while the tree's lowest inner level fits in a third of L2. It takes the guide on more keys than that, and also where all the marks fit in shared memory and few of them tie.

The host picks a route from the counts of keys and queries and the device's cache. It cannot see the queries without waiting for the device,
so for a large batch it enqueues every route that might serve. A first kernel samples the queries, and the routes that it rules out leave at once. Every
route is exact on every batch, so a wrong guess costs only time. Packing is the caller's choice.
