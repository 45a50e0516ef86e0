// The section on keys that change.
#import "data.typ": *
#import "look.typ": *

= Keys that change <updates>

#wide(plot("updates"))[
  Updates of a map of #power(update("1003", "insert", 20).n) keys by batch size, sorting included. From batches of $2^20$ a trial doubles or halves the map, so
  growth is in the rate. With smaller ones it stops after 256 batches, before the map is full. A ring marks a crossover.
] <updates-figure>

#let planted(experiment) = case("forest", experiment, op: "insert", type: "u32")
#let drifted(order, covered) = rate("forest_drift", "1002", order: order, covered: covered)
#let grown = case("map_queries", "1003", op: "find", split: "auto")
#let gain(op, batch) = times(update("1003", op, batch).gops / update("0704", op, batch).gops)

*From inside a kernel.* Where each thread inserts as it goes, there is no batch to sort. A lock-free binary search tree (1001), after the one in KMA @kma, links a node into an empty
child by compare-and-swap. Trying the swap at every level makes all threads fight over the root, and inserts #power(planted("1001").n) keys at #short(rate("tree", "1001", op: "insert", swap: "every_level")). Reading each link first raises that to
#short(rate("tree", "1001", op: "insert", swap: "when_empty")). The sample CDF of @sample can then replace the top of the tree, by picking one of many small trees (1002). The mean depth falls from
#short(planted("1001").mean_depth) to #short(planted("1002").mean_depth), inserts run at #short(planted("1002").gops), and sorted input no longer grows a chain. The sample is fixed, though. If it was drawn from only the lower half of the keys,
shuffled inserts fall to #short(drifted("shuffled", 0.5)), and sorted ones from #short(drifted("sorted", 1)) to #short(drifted("sorted", 0.5)).

*A batch at a time.* The baseline for batches is no tree at all: sort the batch and merge it into a sorted array (0704). That takes time in proportion to the map, but at streaming speed.
The library's map (1003) sorts the batch too, so that its keys meet each part of the map as one run and nothing needs a lock. It is a sorted array with gaps, in pages of 256 slots under a flat directory.
An insert shifts a few slots towards a gap, and an erase sets one bit.

With batches of $2^20$ the map inserts #short(update("1003", "insert", 20).gops) billion keys a second and erases #short(update("1003", "erase", 20).gops), which is #gain("insert", 20) and #gain("erase", 20) the merge
(@updates-figure). Ascending inserts run at #short(rate("update_orders", "1003", order: "ascending")), and 64-bit batches of consecutive numbers at #short(rate("update_hot_leaf", "1003")).
The slowest batch takes #short(update("1003", "insert", 20).slowest_ms)~ms against a mean of #ms(update("1003", "insert", 20).seconds). A merge costs less for each key as the batch grows, and the map's inserts are
#gain("insert", 24) the merge at $2^24$, and #gain("insert", 26) at $2^26$.

Once inserts have doubled it, the map is at its fullest, and has allocated #short(grown.allocated_per_pair) bytes for each 8-byte pair. Once erases have halved it that is #short(update("1003", "erase", 20).allocated_per_pair), and it is never over 20. The full map finds at #short(grown.gops) with a split batch, and #short(rate("map_queries", "1003", op: "find", split: "never")) without. The first is #percent(grown.gops / finder("0910").gops) of the rate of the static index on half as many keys.
The directory holds the count and the sum of the pairs before each page, so order is cheap. Ranks run at #short(rate("map_order", "1003", op: "lower_bound")) and successors at #short(rate("map_queries", "1003", op: "successor", split: "auto")).
Among $5 × 10^7$ 64-bit keys, a million ranges of a million keys each are counted in #ms(case("map_ranges", "1003", op: "range_count", keys: "uniform", span: 1000000).seconds)~ms. A loop that inserts a batch and then counts a batch of ranges, and so pays for keeping the counts,
is #times(rate("map_loop", "1003") / rate("map_loop", "0704")) as quick as with the merge.
For scale, MVGpuBTree @awad, measured outside the repository, inserts 0.74 and erases 1.4 at $2^28$ keys, in 13.5 bytes a pair. It takes its operations concurrently and unsorted, which is a harder task.
