// The section on the task, the machine and the method.
#import "data.typ": *
#import "look.typ": *

#let library = rung("0910")
#let every = published.map(loaded).join()
#let clocks(name) = {
  let read = every.map(row => row.at(name)).filter(mhz => mhz != none)
  (calc.min(..read), calc.max(..read)).dedup().map(mhz => fixed(mhz, 0)).join(" to ") + "\u{a0}MHz"
}
#let spreads = every.map(row => row.spread).sorted()
#let throttled = every.filter(row => row.throttled_trials > 0)
#let version(tool) = library.compilers.match(regex(tool + " ([0-9.]+)")).captures.first()

= Set-up <setup>

*The task.* There are $n$ sorted keys on the device, and a batch of queries in any order. A _lower bound_ is the number of keys below a
query, which is also called its _rank_. A _find_ is the value stored with the first equal key, or a flag that there is none. No key is reserved, keys may repeat, and
answers must be in the order of the queries. A _case_ is one experiment on one set of keys and queries, and a _sweep_ is a named list of cases, which the artifact's commands call a run.

*The machine.* The card is an #library.device, with 50~MB of L2 cache and up to 227~KiB of shared memory for a block of threads. Its driver is
#loaded("opencl").first().driver.split("driver ").last() (#library.driver), and the compilers are nvcc #version("nvcc") and gcc #version("gcc"). The clocks are read after every trial.
Over all #fixed(every.len(), 0) cases the cores ran at #clocks("sm_mhz") and the memory at #clocks("memory_mhz"). A trial that the card throttles is repeated, up to five times in a case, and
#if throttled.len() == 0 [no case] else [#throttled.len() cases] kept such a trial. Every stored result of this card is from commit #raw(commit).

*The data.* Unless we say otherwise, keys are uniform and 32 bits wide, $n$ is #power(library.n), and the batch is #power(library.batch) _hits_, which are keys drawn at random. A value is as wide as its key.
@worst varies all of these, with twelve generators of keys, eleven patterns of queries and four real sets: the starts of IPv4 ranges, Unicode's code points, the blocks of MAC addresses, and the transitions of time zones.

*What is timed.* The clock runs from queries in device memory to answers in device memory. Any sorting, splitting or clearing in between
counts. Building the index does not, and is reported beside it (@cost); nor do transfers from the host. Times come from the device's events, inside a CUDA
graph for the baselines too. Before a large batch the cache is flushed, and small batches take turns among many different ones.

*Rates and spread.* A rate is in billions a second, from the median of up to #library.trials.len() trials. Bars in the figures span the trials' interquartile range, and the markers hide most of them.
That range is #percent(median(spreads), decimals: 1) of the median in a typical case, at most #percent(calc.max(..cases("ladder").map(row => row.spread)), decimals: 1) in the sweep of @ladder-figure,
and #percent(spreads.last()) in the worst case of all.

*What is checked.* The answers that the timed trials leave, in a buffer that held wrong ones beforehand, are compared one by one with those of a
plain C program that shares no search code with any kernel. A case with one wrong answer has no rate.

*Baselines.* Thrust (0701) and the `DeviceFind` of CUB 3.5 (0705) run with no waits or allocations in the timed region. The hash table (0703) is our own: open addressing
at half load, over slots of 32 bytes that one read fetches. It runs at #percent(finder("0703").gops / read-rate(28)) of the limit on random reads, so no table that
reads memory once for each query can be much quicker. We also give it our own best idea, the split batch (@split).
