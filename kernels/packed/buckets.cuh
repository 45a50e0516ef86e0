// Answers bounds, finds or CONTAINS_OPS in resident buckets of a packed index. A bucket is a run of
// pages. Its samples, marks and starts are always staged, and its remainders are if they fit.
#pragma once

#include "kernels/batch/op.h"
#include "kernels/blocks/stagger.h"
#include "kernels/packed/strips.cuh"
#include "kernels/resident/gather.cuh"
#include "kernels/resident/room.cuh"

typedef struct {
  u32 first;  // the rank of its first key
  u32 searched;
  Cells samples;
  SHARED const uint4 *marks;
  Remainders remainders;
} PackedBucket;

// Starts to stage a bucket. Remainders that stay in global memory are fetched into L2 instead, a
// part by each of its shares.
DEVICE PackedBucket stage_bucket(Dealt dealt, PackedBuckets buckets, Strips strips,
                                 SHARED uint4 *staged) {
  u32 most_pages = buckets.resident.keys / PAGE_KEYS;
  u32 page = dealt.bucket * most_pages;
  u32 pages = min(most_pages, buckets.packed.pages - page);
  u32 strip = page * PAGE_STRIPS;
  u32 start = strips.starts[page];
  u32 end = strips.starts[page + pages];

  SHARED uint4 *marks = staged + celled_bytes(most_pages * PAGE_STRIPS, KEY_BYTES) / sizeof(uint4);
  SHARED uint4 *starts = marks + most_pages * PAGE_STRIPS;
  SHARED uint4 *words = starts + most_pages / 4 + 2;
  SHARED u64 *flag = room_for_flag(staged, buckets.resident);
  bulk_packs(flag, staged + 1, (GLOBAL const uint4 *)(strips.samples + strip),
             pages * PAGE_STRIPS / PACK_KEYS);
  bulk_packs(flag, marks, strips.marks + strip, pages * PAGE_STRIPS);
  Remainders own = stored_remainders(strips, page);
  own.staged_starts =
      (SHARED u32 *)starts + stage_words(0, (SHARED u32 *)starts, own.starts, pages + 1);
  own.staged_words = (SHARED const Key *)words;
  own.first_start = same_for_all(start);
  u32 widths = same_for_all(end - start);
  own.has_staged_starts = true;
  own.is_staged = widths <= buckets.most_widths;
  GLOBAL const Key *stored = strips.remainders + (u64)start * WIDTH_KEYS;
  u32 part = widths * WIDTH_KEYS / dealt.shares;
  if (own.is_staged)
    bulk_packs(flag, words, (GLOBAL const uint4 *)stored, widths * WIDTH_KEYS / PACK_KEYS);
  if (!own.is_staged) prefetch_keys(stored + dealt.share * part, part);

  PackedBucket bucket;
  bucket.first = page * PAGE_KEYS;
  // The padding's samples would only stretch the cells, and cells_make writes the same.
  bucket.searched = min(pages * PAGE_STRIPS, buckets.packed.n / STRIP_KEYS - strip);
  bucket.marks = marks;
  bucket.remainders = own;
  return bucket;
}

// Completes the staging. Every thread of the block calls this.
DEVICE Cells sample_cells(PackedBucket bucket, ResidentLayout resident, SHARED uint4 *staged) {
  bulk_end(room_for_flag(staged, resident));
  return cells_make((SHARED Key *)staged, PACK_KEYS - 1, bucket.searched, false,
                    room_for_cells(staged, resident), resident.cell_bits);
}

DEVICE u32 search_strips(PackedBucket bucket, const bool is_staged, const Key query[PER_THREAD],
                         u32 rank[PER_THREAD]) {
  bucket.remainders.is_staged = is_staged;
  u32 hits = 0;
  FOR_EACH (i, PER_THREAD) {
    Key sample = bucket.samples.array[PACK_KEYS + rank[i]];
    hits |= (u32)rank_in_strip(bucket.remainders, sample, bucket.marks[rank[i]], query[i], rank + i)
            << i;
  }
  return hits;
}

// Gives ranks within the bucket, and returns a bit for each query that is a key or the padding.
DEVICE u32 search_bucket(PackedBucket bucket, const Key query[PER_THREAD], u32 rank[PER_THREAD]) {
  cells_search(bucket.samples, query, rank);
  // Each kind of memory gets code of its own.
  return bucket.remainders.is_staged ? search_strips(bucket, true, query, rank)
                                     : search_strips(bucket, false, query, rank);
}

// With `matches` it marks the hits, for CONTAINS_OPS.
DEVICE void rank_shares(Split split, Grouped grouped, PackedBuckets buckets,
                        GLOBAL const Key *memory, u32 upper, const bool matches,
                        SHARED uint4 *staged) {
  SHARED u32 *words = room_for_share(staged, buckets.resident);
  bulk_open(room_for_flag(staged, buckets.resident));
  FOR_DEALT (dealt, split, grouped, words) {
    PackedBucket bucket = stage_bucket(dealt, buckets, strips_in(memory, buckets.packed), staged);
    Walk walk = walk_dealt(split, grouped, dealt, words);
    bucket.samples = sample_cells(bucket, buckets.resident, staged);
    Key query[PER_THREAD];
    u32 place[PER_THREAD];
    while (walk_load(&walk, grouped, query, place)) {
      u32 rank[PER_THREAD];
      u32 hits = search_bucket(bucket, query, rank);
      FOR_EACH (i, PER_THREAD) {
        u32 own = query[i] < upper ? buckets.packed.n : bucket.first + rank[i];
        store_grouped_match(grouped, place[i], own,
                            matches && hits >> i & 1 && own < buckets.packed.n);
      }
    }
  }
}

KERNEL packed_bound(Split split, OUT(Key, scratch), IN(u32, gate), OUT(u32, answers),
                    PackedBuckets buckets, IN(Key, memory), u32 upper WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(uint4, staged);
  rank_shares(split, grouped_with(scratch, answers, split), buckets, memory, upper, false, staged);
}

KERNEL packed_contains(Split split, OUT(Key, scratch), IN(u32, gate), OUT(u32, answers),
                       PackedBuckets buckets, IN(Key, memory) WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(uint4, staged);
  rank_shares(split, grouped_with(scratch, answers, split), buckets, memory, 0, true, staged);
}

// The values overwrite the bucket, so a share that has more queries than its threads hold stages
// the bucket again for the rest.
KERNEL packed_find(Split split, OUT(Key, scratch), IN(u32, gate), OUT(u32, answers),
                   PackedBuckets buckets, IN(Key, memory), IN(Key, values),
                   u32 stagger_clocks WITH_SHARED) {
  if (is_shut(gate)) return;
  Grouped grouped = grouped_with(scratch, answers, split);
  USE_SHARED(uint4, staged);
  SHARED u32 *words = room_for_share(staged, buckets.resident);
  Strips strips = strips_in(memory, buckets.packed);
  stagger(stagger_clocks);
  bulk_open(room_for_flag(staged, buckets.resident));
  FOR_DEALT (dealt, split, grouped, words) {
    PackedBucket bucket = stage_bucket(dealt, buckets, strips, staged);
    Walk walk = walk_dealt(split, grouped, dealt, words);
    u32 count = min(buckets.resident.keys, buckets.packed.n - bucket.first);
    for (u32 done = 0; done < walk.rounds; done += HELD_ROUNDS) {
      if (done) {
        block_barrier();
        stage_bucket(dealt, buckets, strips, staged);
      }
      bucket.samples = sample_cells(bucket, buckets.resident, staged);
      Walk before = walk;
      Held held = {{0}, 0, 0};
      NO_UNROLL
      for (u32 round = 0; round < HELD_ROUNDS; round++) {
        Key query[PER_THREAD];
        u32 place[PER_THREAD];
        u32 rank[PER_THREAD] = {0};
        u32 hits = walk_load(&walk, grouped, query, place) ? search_bucket(bucket, query, rank) : 0;
        FOR_EACH (i, PER_THREAD) hits &= rank[i] < count ? ~0U : ~(1U << i);
        hold(&held, rank, hits);
      }
      gather_values(before, grouped, held, values + bucket.first, count, buckets.resident, staged);
    }
  }
}
