// The section on each pass's time, and on energy.
#import "data.typ": *
#import "look.typ": *

= Where the time goes <passes>

#let shown = (([Bound, array], "lower_bound", "index"), ([Bound, packed], "lower_bound", "packed"), ([Find, packed], "find", "packed"))
#narrow(figures(([Case], [Group], [Search], [Restore]), shown.map(((name, op, form)) => (
  name, ..passes(op, form).map(row => [#fixed(1e6 * row.seconds, 0) (#percent(copy-seconds / row.seconds))]),
))))[
  The three passes of a split batch, in microseconds. In brackets is each one's share of the limit, which is the rate of copying the queries to the answers.
] <passes-table>

#let (group, search, restore) = passes("lower_bound", "packed")
#let plain = passes("lower_bound", "index").at(1)
@passes-table times each kernel of the headline cases. Each pass reads every query and writes something for it, so none can beat a copy, which takes #fixed(1e6 * copy-seconds, 0)~µs.
Grouping and restoring also move a query's 16-bit place, and reach #percent(copy-seconds / group.seconds) and #percent(copy-seconds / restore.seconds) of that limit. The search is what packing changes: it falls from #fixed(1e6 * plain.seconds, 0) to #fixed(1e6 * search.seconds, 0)~µs,
although it also streams the whole index. Even a search that took no time would leave #percent(1 - search.share) of the batch.

#narrow(figures(([Design], [Lower bound], [Find]), energies.map(((name, ..rows)) => (
  name, ..rows.map(row => if row == none [--] else { short(row.joules_per_gop) }),
))))[Nanojoules for one lookup, by the card's own counter, while batches run without a pause.] <energy-table>

#let joules(name) = energies.find(row => row.first() == name).last().joules_per_gop
A packed find takes #percent(joules("Packed") / joules("Thrust")) of Thrust's energy, and #percent(joules("Packed") / joules("Hash table")) of the hash table's (@energy-table).
These readings have differed by over 40% between reproductions, so they show no lead over the table.
