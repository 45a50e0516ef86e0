// The section on other keys and queries, and on the cases that the library loses.
#import "data.typ": *
#import "look.typ": *

= The worst cases <worst>

#wide(plot("keys"))[
  Lower bounds on #power(rung("0910").n) generated keys (a, c), and on real keys (b), which are few enough to stay in cache unless they are derived from a file by scaling up its CDF (`like:`). Open markers are 64-bit keys.
] <keys-figure>

#let least-share(run) = {
  let rates = cases(run, experiment: "0910", n: 28, batch: 26).map(row => row.gops)
  percent(calc.min(..rates) / rate(run, "0910", n: 28, batch: 26, keys: "uniform"))
}
#let pattern(queries) = short(rate("grid", "0910", n: 28, batch: 26, queries: queries, form: "index"))
#let set-name(row) = raw(row.keys.split(".").first())
#let packed-sets = cases("packed_keys", type: "u32").sorted(key: row => row.gops)

*Skewed keys.* An index that interpolates invites the suspicion that it needs uniform keys. But samples and buckets are both placed by rank, so only the shape within a group of 256 keys
matters. We tried lognormal, Zipf and clustered keys, and a set built to crowd at one end of any straight line (@keys-figure\a). The slowest runs at #least-share("any_keys") of the
uniform rate, and #least-share("any_keys_u64") with 64 bits. Among query patterns (@keys-figure\c), misses run at #pattern("misses") and Zipf-popular keys at #pattern("zipf").

*Keys that crowd or repeat* within a group do cost, because lines then share a mark. The library's guide has a second byte for each line, which is read only after a tie. On `bursts`, which are runs of near-equal keys, it does
#short(rate("bursts", "0910", type: "u32", n: 28)) for the uniform keys' #short(rung("0910").gops), and with $2^20$ keys #short(rate("bursts", "0910", type: "u32", n: 20)) for #short(rung("0910", n: 20).gops).
Of #packed-sets.len() sets of 32-bit keys, the packed index is slowest on #set-name(packed-sets.first()), at #short(packed-sets.first().gops), and it takes at most #fixed(calc.max(..packed-sets.map(bits-per-key)), 1) bits a key.

#narrow(figures(([Set], [Keys], [Thrust], [0904], [Library], [Ratio]), real-sets.map(keys => {
  let row = case("search_ipv4 real_keys", "0910", keys: keys + ".txt.zst")
  let others = ("0701", "0904").map(experiment => real(experiment, keys))
  (set-name(row), fixed(row.n, 0), ..others.map(short), short(row.gops), fixed(row.gops / calc.max(..others), 2))
})))[Lower bounds on the real sets. The last column is the library's rate over the better of Thrust's and the cache-line tree's.] <real-table>

*Real keys* are uneven in just that way. But ours are so few that the library searches whole keys and reads no mark, so they do not test the guide. It leads the cache-line tree on the 32-bit sets, and is about level on the others (@real-table). Scaled up to $2^28$ keys along their own CDF they are smooth within a group, and the library does
#short(rate("like_real", "0910", type: "u32")) on the IPv4 ranges and #short(rate("like_real", "0910", type: "u64")) on the 64-bit MAC blocks.

#wide(plot("survey"))[
  The survey. Each point is one case, and shows the library's rate over that of the best alternative. Below the line, the library is the slower.
] <survey-figure>

#let indexed = survey("index")
#let middle(rows) = median(rows.map(row => row.ratio))
#let to-tree = losses("index").filter(row => row.peer == "0904").len()
#narrow(figures(([Keys], [Type], [Queries], [Count], [Batch], [Ratio]), words: 3, losses("index").map(row => (
  set-name(row), raw(row.type), raw(row.queries), power(row.n), power(row.batch), fixed(row.ratio, 3),
))))[
  The cases that an index loses in the survey. The artifact's manual defines each kind of keys and of queries.
] <hurt-table>

#let lowest = losses("index").first()
*A survey.* Chosen cases flatter their authors, so we also drew #indexed.len() in which every two values of these meet: the kind of keys, the pattern of queries, six key types, $2^8$ to $2^28$ keys, and $2^10$ to $2^26$ queries.
All are lower bounds over the array, and the seed was not one used in tuning.
With an index, the alternatives are Thrust, CUB and the cache-line tree, and a case is lost if the library has under 0.95 of the best one's rate and takes 1.5~µs longer.

The median ratio is #fixed(middle(indexed), 2), and #losses("index").len() cases are lost, #if to-tree == losses("index").len() [all] else [#to-tree] of them to the tree (@survey-figure, @hurt-table). The worst is #fixed(lowest.ratio, 2), for #power(lowest.batch) #raw(lowest.queries) queries on
#power(lowest.n) #set-name(lowest) keys of type #raw(lowest.type). Against Thrust and CUB alone the worst ratio is #fixed(least-over-bisection, 2). In one call with no index, the alternatives are Thrust and CUB and the bar is 0.9. The median is then #fixed(middle(survey("one_call")), 2),
the library loses #losses("one_call").len() of the cases, and the worst ratio is #fixed(survey("one_call").first().ratio, 2).
A sample misses some cases. We know of worse ones on $2^28$ keys, whose results are not stored: 0.79 with an index on heavily repeated keys, and 0.83 with none for a sorted batch on runs of 128 equal keys.
