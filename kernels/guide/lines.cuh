// Finishes a search from the line that the guide chose: one read, and a gallop after a tie.
#pragma once

#include "kernels/blocks/gallop.h"
#include "kernels/blocks/key_limit.h"
#include "kernels/blocks/load_near.h"
#include "kernels/blocks/team.h"
#include "kernels/guide/layout.h"

enum {
  LINE_KEYS = LINE_BYTES / KEY_BYTES,
  LINE_PACKS = LINE_BYTES / 16,
  TEAM = TEAM_FOR(LINE_BYTES),
  // A tally is a byte: how many keys of a line are below a query, plus EQUAL for each thread of
  // the team that saw the query itself.
  EQUAL = 32,
};

typedef struct {
  GLOBAL const Key *keys;
  u32 count;
  u32 head;  // the keys before line 0
  u32 kind;
  bool crowded;  // the neighbours of a line will soon be wanted too
} Lines;

// How a caller uses the lines. These are constants, so each use is compiled apart.
enum {
  READ_ONCE = 1,  // no other query will want them soon, so they should not push the guide out of L2
  SEE_EQUAL = 2,
  READ_NEAR = 4,     // see load_near.h
  FLOAT_BOUNDS = 8,  // the keys may be out of order, and a rank's neighbours must bracket its query
  READ_TOGETHER = 16,  // see after_reads
};

// Left to itself, nvcc takes four instructions for the first of these and three for the second.
#ifdef __CUDACC__
DEVICE const uint4 *line_after(const uint4 *first, u32 lines) {
  asm("mad.wide.u32 %0, %1, %2, %0;" : "+l"(first) : "r"(lines), "n"(+LINE_BYTES));
  __builtin_assume(__isGlobal(first));
  return first;
}
DEVICE u32 add_if(bool wanted, u32 sum, u32 amount) {
  asm("{.reg .pred p; setp.ne.u32 p, %1, 0; @p add.u32 %0, %0, %2;}"
      : "+r"(sum)
      : "r"((u32)wanted), "r"(amount));
  return sum;
}
#else
#define line_after(first, lines) ((first) + (u64)(lines) * LINE_PACKS)
#define add_if(wanted, sum, amount) ((sum) + ((wanted) ? (amount) : 0))
#endif

// A team reads the lines of all its members, a part of each line to a thread.
DEVICE void team_read(Lines in, u32 own_line, const int use, Pack pack[LINE_PACKS]) {
  GLOBAL const uint4 *first = (GLOBAL const uint4 *)(in.keys + in.head) + thread_id() % TEAM;
  FOR_EACH (j, LINE_PACKS) {
    GLOBAL const uint4 *part = line_after(first, team_get(own_line, j, TEAM)) + j / TEAM;
    pack[j].bits = use & READ_ONCE ? LOAD_ONCE(part) : load_near(part, use & READ_NEAR);
  }
}

// The query, but not until all those reads are done. When registers are short, ptxas otherwise
// waits for each read before it starts the next.
DEVICE Key after_reads(const Pack pack[LINE_PACKS], Key query) {
  u32 none = hidden_zero();
  FOR_EACH (j, LINE_PACKS) none &= pack[j].bits.x;
  return query ^ none;
}

DEVICE u32 team_tally(Pack pack[LINE_PACKS], Key own_query, const int use) {
  u32 tallies = 0;
  FOR_EACH (j, LINE_PACKS) {
    Key query = team_get(own_query, j, TEAM);
    u32 one = 1U << j % TEAM * 8;
    bool equal = false;
    FOR_EACH (k, PACK_KEYS) {
      tallies = add_if(pack[j].key[k] < query, tallies, one);
      equal |= pack[j].key[k] == query;
    }
    if (use & SEE_EQUAL) tallies = add_if(equal, tallies, EQUAL * one);
  }
  return team_sum(tallies, TEAM) >> thread_id() % TEAM * 8 & 0xff;
}

// The place of the line's first float that is not below the query. If they rise, it is the tally.
DEVICE u32 team_first(Pack pack[LINE_PACKS], Key own_query) {
  // Each member's line has a bit for each key, and the members take turns to have the words.
  enum { WORDS = (TEAM * LINE_KEYS + 31) / 32 };
  Key own_limit = limit_of(own_query, KIND_FLOAT);
  u32 words[WORDS] = {0};
  FOR_EACH (j, LINE_PACKS) {
    Key limit = team_get(own_limit, j, TEAM);
    FOR_EACH (k, PACK_KEYS) {
      const int bit = j % TEAM / WORDS * LINE_KEYS + j / TEAM * PACK_KEYS + k;
      bool under = is_under_limit(pack[j].key[k], limit, KIND_FLOAT);
      words[j % WORDS] = add_if(under, words[j % WORDS], 1U << bit);
    }
  }
  u32 member = thread_id() % TEAM;
  FOR_EACH (w, WORDS) words[w] <<= member * PACK_KEYS;
  u32 below = team_totals(words, WORDS, TEAM) >> member / WORDS * LINE_KEYS;
  return trailing_zeros(~below | 1U << LINE_KEYS);
}

// What is known of a thread's queries, as a bit for each.
typedef struct {
  u32 doubts;      // its bound may lie before its line
  u32 unfinished;  // its bound may lie after the rank that its line gave
  u32 hits;        // it is a key, if the use is SEE_EQUAL
} Findings;

// Turns the line of the thread's query `i` into a rank in that line.
DEVICE void search_line(Lines in, const int use, const int i, const Key query[PER_THREAD],
                        u32 rank[PER_THREAD], Findings *found) {
  Pack pack[LINE_PACKS];
  team_read(in, rank[i], use, pack);
  Key own = use & READ_TOGETHER ? after_reads(pack, query[i]) : query[i];
  FOR_EACH (j, use & FLOAT_BOUNDS ? 0 : LINE_PACKS) {
    FOR_EACH (k, PACK_KEYS) pack[j].key[k] = ordered(pack[j].key[k], in.kind);
  }
  u32 tally = use & FLOAT_BOUNDS ? team_first(pack, own) : team_tally(pack, own, use);
  rank[i] = rank[i] * LINE_KEYS + tally % EQUAL;
  // Before line 0 are the keys of the head, which no line holds.
  if (tally % EQUAL == LINE_KEYS || rank[i] == 0) found->unfinished |= 1U << i;
  if (tally >= EQUAL) found->hits |= 1U << i;
  rank[i] += rank[i] ? in.head : 0;
}

// The same, where the kind of key is not known until the kernel runs.
DEVICE void search_any_line(Lines in, const int use, const int i, const Key query[PER_THREAD],
                            u32 rank[PER_THREAD], Findings *found) {
  if (in.kind == KIND_UNSIGNED) {
    search_line(in, use, i, query, rank, found);
  } else if (!(use & SEE_EQUAL) && in.kind == KIND_FLOAT) {
    search_line(in, use | FLOAT_BOUNDS, i, query, rank, found);
  } else {
    in.kind = use & SEE_EQUAL ? in.kind : (u32)KIND_SIGNED;
    search_line(in, use, i, query, rank, found);
  }
}

// Whether a rank is 0, or within a line of the last key.
DEVICE bool is_any_at_an_end(Lines in, const u32 rank[PER_THREAD]) {
  bool any = false;
  FOR_EACH (i, PER_THREAD) any |= rank[i] - 1 >= in.count - LINE_KEYS;
  return any;
}

// Turns those ranks into lower bounds, and returns the hits.
DEVICE u32 finish_lines(Lines in, const int use, Findings found, const Key query[PER_THREAD],
                        u32 rank[PER_THREAD]) {
  u32 doubts = found.doubts;
  u32 unfinished = found.unfinished;
  u32 hits = found.hits;
  // A doubt stands only where no key of the line is below the query.
  if (doubts) {
    FOR_EACH (i, PER_THREAD) doubts &= (rank[i] - in.head) % LINE_KEYS ? ~(1U << i) : ~0U;
    doubts &= ~unfinished;
    unfinished |= doubts;
  }
  // Much of a batch can lie at or beyond an end, and gallops for those would take twice as long.
  if (unfinished && !(use & SEE_EQUAL) && is_any_at_an_end(in, rank)) {
    Key first = ordered(in.keys[0], in.kind);
    Key last = ordered(in.keys[in.count - 1], in.kind);
    FOR_EACH (i, PER_THREAD) {
      if (query[i] > first && query[i] <= last) continue;
      rank[i] = query[i] > first ? in.count : 0;
      unfinished &= ~(1U << i);
    }
  }
  // Few queries are left, so each thread takes its next one, whichever that is.
  for (; unfinished; unfinished &= unfinished - 1) {
    u32 next = trailing_zeros(unfinished);
    Key sought = query[0];
    u32 bound = rank[0];
    FOR_EACH (i, PER_THREAD) {
      if ((u32)i == next) sought = query[i], bound = rank[i];
    }
    if (doubts >> next & 1) {
      u32 guess = bound;
      bound = gallop_back(in.keys, in.kind, guess, sought);
      if (bound == guess) continue;
    }
    bound = gallop_on(in.keys, in.count, in.kind, bound, sought);
    if (use & SEE_EQUAL && bound < in.count && ordered(in.keys[bound], in.kind) == sought) {
      hits |= 1U << next;
    }
    FOR_EACH (i, PER_THREAD) rank[i] = (u32)i == next ? bound : rank[i];
  }
  return hits;
}

DEVICE u32 search_lines(Lines in, const int use, u32 doubts, const Key query[PER_THREAD],
                        u32 rank[PER_THREAD]) {
  Findings found = {doubts, 0, 0};
  FOR_EACH (i, PER_THREAD) search_line(in, use, i, query, rank, &found);
  return finish_lines(in, use, found, query, rank);
}

// Turns each query's line into its lower bound. With SEE_EQUAL, returns a bit for each query that
// is a key. `doubts` has a bit for each whose bound may lie before its line. Every thread of a
// tile's group makes the call.
DEVICE u32 lines_to_ranks(Lines in, const int use, u32 doubts, const Key query[PER_THREAD],
                          u32 rank[PER_THREAD]) {
  // Bounds get code of their own for each kind of key, and finds for unsigned ones.
  Lines plain = {in.keys, in.count, in.head, KIND_UNSIGNED, in.crowded};
  if (!(use & SEE_EQUAL) && in.kind == KIND_FLOAT) {
    plain.kind = KIND_FLOAT;
    return search_lines(plain, use | FLOAT_BOUNDS, doubts, query, rank);
  }
  if (in.kind != KIND_UNSIGNED) {
    plain.kind = use & SEE_EQUAL ? in.kind : KIND_SIGNED;
    return search_lines(plain, use, doubts, query, rank);
  }
  if (in.crowded) return search_lines(plain, use | READ_NEAR, doubts, query, rank);
  return search_lines(plain, use, doubts, query, rank);
}
