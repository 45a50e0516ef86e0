// Every measured figure in the paper is read from the results in data/, through data.typ.
#import "data.typ": *
#import "look.typ": *

#let title = "Rungs: How Close Can Exact Ordered Search on a GPU Get to a Hash Table?"
#show: document-look.with(title)
#set page(columns: 2)
#set columns(gutter: 6mm)
#set heading(numbering: "1.1")
#set par(first-line-indent: 1em, spacing: 0.65em)
#show list: set block(spacing: 0.9em)
#show enum: set block(spacing: 0.9em)
#set place(clearance: 1.2em)
#show figure.where(kind: table): set figure.caption(position: top)

#let library = rung("0910")
#let hashed = finder("0703")

#place(top + center, scope: "parent", float: true, clearance: 2em)[
  #text(17pt, weight: "bold", title.replace(" on a GPU", "\non a GPU"))
  #v(0.4em)

  The paper of the Rungs artifact. Its measured figures are computed from the stored results, unless it says otherwise.
]

#let real-gains = real-sets.map(keys => real("0910", keys) / real("0701", keys))

#heading(numbering: none)[Abstract]

On a GPU a hash table answers a lookup with one random read of memory, and a binary search of a large array takes ten times as long. We ask how much of that gap
is the price of order, and cross it through small kernels that each add one idea. On an #library.device
with #power(library.n) keys of 32 bits, an index of #percent(rung("0905").index_bytes / key-bytes(library)) of the keys' size brings exact
lower bounds to #percent(rung("0905").gops / read-rate(28)) of the card's limit on random reads.
Splitting a large batch by key range passes that limit. Packing the keys into #fixed(bits-per-key(packed("lower_bound")), 0) bits each then lets every range be searched in shared memory,
and with tuning does #short(packed("lower_bound").gops) billion queries a second, which is #times(packed("lower_bound").gops / rung("0701").gops) Thrust. Returning stored values, it does #short(packed("find").gops)
where our best hash table does #short(best-table().gops), in #percent(design("Packed", "find").all_bytes / design("Hash table", "find").all_bytes) of the table's memory.

That is the best case. On those keys the table wins with up to #power(largest-lost-batch) queries in a batch.
It also wins with $2^28$ 64-bit keys, and whenever it fits in cache. At worst we have #fixed(over-table.first().ratio, 2) of its rate. On an H200 either may win.
On four small sets of real keys we are #times(calc.min(..real-gains)) to #times(calc.max(..real-gains)) as quick as Thrust. In a survey of #survey("index").len() mixed cases of lower bounds,
our index over an array has at least #fixed(least-over-bisection, 2) of Thrust's rate. But it loses to a static tree in #losses("index").len(), with #fixed(losses("index").first().ratio, 2) of its rate at worst. With no index we have #fixed(survey("one_call").first().ratio, 2) of Thrust's at worst, and keys made to hurt it have 0.83. Every answer of our harness was
checked on the CPU, and one command repeats its measurements and tests the claims on the reader's card.

= Introduction

#wide(plot("headline"))[
  The headline, for uniform keys and batches of #power(library.batch) random hits. A lower bound returns a rank, and a find returns a stored value. For finds, each side is in its quickest form.
  The lines of CUB and PyTorch lie almost on Thrust's.
] <headline-figure>

Joins, range filters, histograms and inverse sampling all search a sorted array for a large batch of queries. The usual tool on a GPU
is a binary search for each query, as in `thrust::lower_bound`. Where only equal keys matter, the usual advice is to give up order and
build a hash table, and our measurements agree with the reason: on #power(library.n) keys the table is
#times(hashed.gops / finder("0701").gops) as quick as Thrust. But it cannot say where an absent key would fall, or what lies between two keys, and it
takes #times(hashed.index_bytes / (2 * key-bytes(hashed))) the size of the keys and values.

So how close can exact ordered search get to the memory system's limits, and to a hash table? We answer by construction. Each
_rung_ is an experiment, known by four digits, that changes one thing in an earlier rung, so that the difference between two rates has one cause.
Rungs that lost are kept. We find that:

- One byte for each cache line of keys makes interpolation exact and bounds its worst case, in an index that stays in cache (@guide).
- Grouping a batch by key range, with no sort and no counting pass, lets its queries share reads (@split).
- Sorted keys pack well enough for each range to be searched in shared memory, which puts ordered search ahead of a hash table on the largest batches of 32-bit keys (@packed, @hash).
- The lead is conditional, and we map where it ends (@worst) and what it costs (@cost).

Most of these ideas are old, and @related says whose they are. What we add is their fit to a GPU's memory, and a measurement of each alone.
The top rungs are a small C library (0910), for CUDA and OpenCL from one source. @headline-figure has its rates.

#include "setup.typ"
#include "search.typ"
#include "passes.typ"
#include "rivals.typ"
#include "worst.typ"
#include "costs.typ"
#include "applications.typ"
#include "updates.typ"
#include "discussion.typ"

#{
  set text(size: 8.5pt)
  bibliography("references.yml", title: "References", style: "ieee")
}
