// The sections on portability, weak cases, threats and related work, and the table of claims.
#import "data.typ": *
#import "look.typ": *

= Two back ends, two cards <cards>

#let kept(experiment) = percent(rate("opencl", experiment) / rung(experiment).gops)

#wide(plot("portability"))[
  The same kernels through CUDA and NVIDIA's OpenCL, and on two cards. The searches are of #power(rung("0910").n) keys.
] <portability-figure>

Our kernels are written in the C that both nvcc and OpenCL C 1.2 accept, so the tests run the real algorithms on a CPU. A few building blocks have a CUDA body, with shuffles and cache
hints, beside a plain one. @portability-figure\a shows what the plain ones cost on the same card. The sample CDF, which lives in shared memory, does #short(rate("opencl", "0804")) against #short(rate("cdf", "0804", sample: 4095)). The cache-line tree keeps #kept("0904") of its rate,
the split batch #kept("0906") and the library #kept("0910"). There one thread reads a whole line, and nothing tells the cache to keep the guide. We did not tune for OpenCL.

We also ran the headline's sweeps on an #rung("0910", card: h200).device, at commit #raw(h200-commit) and with nothing retuned (@portability-figure\b). That card makes #short(read-rate(28, card: h200)) random reads of memory
where the H100 makes #short(read-rate(28)), and its reads of L2 gain less, at #short(read-rate(22, card: h200)) for the H100’s #short(read-rate(22)). The hash table waits for memory, and gains with it.
The packed index is still #times(packed("lower_bound", card: h200).gops / rung("0701", card: h200).gops) Thrust, but one headline claim fails. The split batch of 0906 reaches only #percent(rung("0906", card: h200).gops / read-rate(28, card: h200)) of the limit on random reads, though the library still passes it.
The packed find does #short(packed("find", card: h200).gops), where the plain table does #short(finder("0703", card: h200).gops) and the split one
#short(split-finder(card: h200).gops). That lead is not safe, as H200s differ. On others, whose results are not stored, the split table did from 42.9 to 45.7, and one made random reads so much more slowly that 0906 passed its limit. Splitting trades reads of memory for reads of L2, so it pays less as memory catches up.

= Where each design loses

#figure(
  placement: top,
  caption: [Each design's weak case.],
  table(
    columns: (auto, 1fr),
    align: left,
    table.header[Design][Loses],
    rule,
    [Binary search], [Once the keys leave cache: #short(rung("0701", n: 12).gops) on $2^12$ keys, #short(rung("0701").gops) on $2^28$.],
    [Eytzinger], [Beyond shared memory. Within it, it does #short(rung("0902", n: 12).gops).],
    [Block a query], [Everywhere that we ran it.],
    [Sorted batch], [On small key sets, since the sort costs the same: #short(rung("0702", n: 12).gops) on $2^12$ keys.],
    [Cache-line tree], [When its lowest inner level overflows L2.],
    [Guide], [On keys that are uneven within a group, and when the guide overflows L2.],
    [Split batch], [With batches that are small or fall in few buckets, and on keys in cache. It needs scratch.],
    [Packed index], [To the array with small or sorted batches, and on keys too sparse to pack.],
    [Hash table], [On any question of order, in memory, and in build time.],
    [Lock-free trees], [On sorted input with one root; with a sampled root, when keys drift from the sample.],
    [The map], [To the static index on queries, and to sort and merge on inserts of $2^24$ or more.],
  ),
) <losses>

@losses collects the weak cases. If only equal keys matter, use a hash table when batches are small or it fits in cache. It is #times(finder("0703", batch: 20).gops / finder("0910", batch: 20).gops) as quick with $2^20$ queries on $2^28$ keys,
and #times(best-table(n: 20).gops / best-finder(n: 20).gops) with $2^26$ queries on $2^20$ keys. If order matters, or memory is short, or the keys are sorted already and will be queried only a few times, use an ordered index.

= Threats to validity

*One family of cards.* The kernels and the library's thresholds were tuned on the model of card that gives the headline. The thresholds scale with the cache and the number of multiprocessors, but the
ratios rest on how a card's L2 compares with its memory. On its nearest relative our lead over the split table is already smaller (@cards).

*Our own baselines.* Of the programs that the harness runs, only Thrust and CUB are other people's. The hash table, the merge, and the rungs after Rodinia and KMA are ours, the last two written from descriptions. We hold
the table to the measured limit on random reads, but a table with a higher load would be smaller, and could gain more from a split.

*Batches.* The headline needs tens of millions of queries at once, already on the device. We measure throughput and say nothing of latency. Copying the answers to the host took #ms(rung("0910").download_seconds)~ms, and the search #ms(rung("0910").seconds)~ms.

*Data.* The large key sets are generated. The real ones are small enough to stay in cache, and do not test the guide. The harness reads the files of SOSD @sosd, but we did not run its datasets.

*Explanations.* Where we say why a rung is quick or slow, we infer it from the rates of neighbouring rungs, the times of single kernels and the device's limits. This paper reports no hardware counters.

*Noise.* Trials share a process, so their spread understates that between runs. Ratios that set the library against the limits, the hash table or OpenCL may join two sweeps
of one reproduction. Between reproductions on different hosts, 99% of the unchanged rates that we compared were within 5%, and the worst differed by 14%. Build times are measured once.

= Related work <related>

*Trees without pointers* are old. Rao and Ross make each node a cache line @rao, and Schlegel et al. use vector instructions for $k$-ary search, which compares several keys in a step @schlegel. Our cache-line tree is both, with a few threads for the vector unit.
Khuong and Morin find Eytzinger order usually the quickest layout for large arrays on CPUs @khuong. Here it leads only in shared memory. On GPUs, Henneberg and Schuhknecht study $k$-ary search and reordered keys @henneberg. We have not run their index, and claim no win over it.

*Learned indexes* treat an index as a model of the keys' CDF @kraska, and SOSD compares many @sosd. Shift-Table adds a table that corrects the model's local errors @hadian. The guide is of that family: its model is a straight line between samples, and its marks are the correction.
It trains nothing, and its size is fixed in advance so that it stays in L2.

*Grouping queries* to share reads is the buffering of Zhou and Ross @zhou. Partitioning both sides of a join by radix can beat an unpartitioned hash join on GPUs @sioulas, and a split batch is such a join whose one side is partitioned already.
It cuts by rank instead, so that skewed keys give equal buckets, and groups within tiles, so that answers return to their order with no random writes.

*Windows* are close to Merge Path, which cuts two sorted arrays into pairs of stretches that can be merged apart @green. That balances the work exactly, and needs both arrays sorted. Our tiles do not balance it, and need no exact order.

*Packing* sorted integers by their shared leading bits is the idea of Elias–Fano coding, which takes at most $2 + ceil(log_2(U slash n))$ bits for each of $n$ keys below $U$ @pibiri. For our 32-bit keys that is
#fixed(2 + 32 - exponent(rung("0910").n), 0) bits, where we spend #fixed(bits-per-key(packed("lower_bound")), 1). The rest buys marks that lie on bytes, and one comparison for a whole strip.

*Maps that change.* The B-tree of Awad et al. takes concurrent operations and keeps versions @awad, which our map does not. FliX @flix lets each
bucket pull its own operations from a sorted batch, much as our map does. We have not run its updates.

= Conclusion

Ordered search can be brought down to one random read of memory for each query, which is what a hash table pays, by an index that is small enough to stay in cache. Past that point the gains come from the batch, and are
open to both. Order then helps, because sorted keys pack well enough to fit in shared memory. It also buys ranks, ranges, less memory and a quick build.

= Reproducing this paper

#wide(
  table(
    columns: (1fr,) + (auto,) * 3,
    align: (left,) + (right,) * 3,
    inset: (x: 6pt, y: 1.9pt),
    table.header[Claim][Ratio][Within][H100],
    rule,
    ..for claim in claims {
      ([#with-powers(claim.says)#if claim.tag == "headline" [ (headline)]], bound(claim), [#calc.round(100 * claim.tolerance)%], ratio(claim.published))
    },
  ),
)[The claims that a reproduction tests. One holds if its ratio misses the bound by no more than the share under "Within". The file `paper/claims.txt` gives the cases and the figures that make each ratio.] <claims>

```
./bazel build //paper
./bazel run //paper:reproduce
```

The first command makes this document from the stored results, with no GPU. The second makes the sweeps again on the local device, draws the reader's figures beside these, and reports
each of the #claims.len() claims of @claims as holding, failing or not testable there. With `--headline` it makes only the few minutes of sweeps that the headline claims need. Each stored case names the commit, the sources' hash, the dataset's checksum, the driver and the command that made it.
