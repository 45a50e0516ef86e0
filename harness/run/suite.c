// Each part fixes the axis that it is about. The others are drawn from the case's number, so the
// suite mixes them without paying for their product, and is the same every time.
#include "harness/run/suite.h"

#include "harness/base/text.h"
#include "harness/data/distributions.h"
#include "harness/data/patterns.h"
#include "harness/data/random.h"
#include "harness/formats/key_types.h"
#include "harness/workloads/workload.h"

enum { MAX_VARIANTS = 64, MOST_OFFSET = 33 };

typedef struct {
  const Rung *rung;
  bool small;
  Op op;
  u32 width;  // of the keys
  Cases *cases;
} Suite;

static u64 draw(const Suite *suite, u64 axis, u64 bound) {
  return random_below(random_at(suite->cases->count, axis), bound);
}

// Some designs are quadratic on repeated or sorted keys, so their workloads set a limit.
static u64 limited(const Suite *suite, u64 count) {
  const Workload *workload = suite->rung->experiment->workload;
  u64 limit = suite->small && workload->small_limit ? workload->small_limit : workload->check_limit;
  return limit && count > 2 * limit ? limit + count % limit : count;
}

static bool is_first_op(const Suite *suite) {
  u32 ops = suite->rung->experiment->ops;
  return (ops & -ops) == BIT(suite->op);
}

static size_t count_names(const char *(*name)(size_t)) {
  size_t count = 0;
  while (name(count)) count++;
  return count;
}

static bool takes(const Suite *suite, KeyType type) {
  return key_bytes(type) == suite->width && suite->rung->experiment->types & BIT(type);
}

static KeyType any_type(const Suite *suite) {
  KeyType type = (KeyType)draw(suite, 0, WIDE_TYPES);
  while (!takes(suite, type)) type = (type + 1) % WIDE_TYPES;
  return type;
}

// The queries are the extreme keys and then, up to a limit, every key and its two neighbours.
static Case case_of_size(const Suite *suite, u64 n) {
  return (Case){
      .rung = suite->rung,
      .op = suite->op,
      .data = {.type = any_type(suite),
               .keys = distribution_name(draw(suite, 1, count_names(distribution_name))),
               .values = "random",
               .queries = "edges",
               .n = limited(suite, n),
               .batch = lesser(3 * n + 13, suite->small ? 71 : 3001),
               .seed = suite->cases->count},
      .settings = rung_settings(suite->rung, BIT(suite->op)),
      .offset = (u32)(draw(suite, 2, 2) * draw(suite, 3, MOST_OFFSET + 1)),
  };
}

static Status add_sizes(const Suite *suite) {
  static const u64 few[] = {0, 1, 2, 4, 17, 300};
  for (u64 i = 0; i < (suite->small ? COUNT_OF(few) : 301); i++) {
    Case c = case_of_size(suite, suite->small ? few[i] : i);
    // Repeats would hide an answer that is off by one, so half the sizes have none.
    if (draw(suite, 4, 2)) c.data.keys = "uniform";
    TRY(cases_add(suite->cases, &c));
  }
  return STATUS_OK;
}

// The fallbacks, each parameter's `check` values in turn, and the last of those all together.
static Status list_variants(const Case *c, Settings *variants, size_t *count) {
  Settings fallbacks = rung_settings(c->rung, case_ops(c));
  Settings together = fallbacks;
  variants[(*count)++] = fallbacks;
  for (u32 p = 0; p < fallbacks.count; p++) {
    const Param *param = fallbacks.param[p];
    Values values = {0};
    if (param->check) TRY(param_parse(param, param->check, &values));
    for (u32 i = 0; i < values.count && *count < MAX_VARIANTS - 1; i++) {
      variants[*count] = fallbacks;
      together.value[p] = variants[(*count)++].value[p] = values.value[i];
    }
  }
  if (fallbacks.count > 1) variants[(*count)++] = together;
  return STATUS_OK;
}

static Status add_variants(const Suite *suite, Case c) {
  Settings variants[MAX_VARIANTS];
  size_t count = 0;
  TRY(list_variants(&c, variants, &count));
  // The short suite gives later ops only the first and the last.
  size_t step = suite->small && !is_first_op(suite) && count > 1 ? count - 1 : 1;
  for (size_t i = 0; i < count; i += step) {
    c.settings = variants[i];
    TRY(cases_add(suite->cases, &c));
  }
  return STATUS_OK;
}

// Node widths are powers of two, so their powers, where a tree gains a level, are among these.
static Status add_powers_of_two(const Suite *suite) {
  if (suite->small) return add_variants(suite, case_of_size(suite, 1025));
  for (u32 bits = 2;
       bits <= (is_first_op(suite) ? 21 : 16) && limited(suite, 1U << bits) == 1U << bits; bits++) {
    for (u64 n = (1U << bits) - 1; n <= (1U << bits) + 1; n++) {
      Case c = case_of_size(suite, n);
      if (n % 2) c.data.keys = "uniform";
      TRY(add_variants(suite, c));
    }
  }
  return STATUS_OK;
}

static Status add_distributions(const Suite *suite) {
  size_t patterns = count_names(pattern_name);
  for (size_t d = 0; !suite->small && distribution_name(d); d++) {
    for (size_t i = 0; i < WIDE_TYPES + patterns; i++) {
      Case c = case_of_size(suite, 5000 + draw(suite, 4, 20000));
      c.data.keys = distribution_name(d);
      if (i < WIDE_TYPES) {
        c.data.type = (KeyType)i;
      } else {
        c.data.queries = pattern_name(i - WIDE_TYPES);
      }
      if (takes(suite, c.data.type)) TRY(cases_add(suite->cases, &c));
    }
  }
  return STATUS_OK;
}

static Status add_batches(const Suite *suite) {
  static const u64 batches[] = {0, 1, 515, 2, 3, 31, 32, 33, 127, 128, 129, 2047, 2049, 150001};
  for (size_t i = 0; i < (suite->small ? 3 : COUNT_OF(batches)); i++) {
    Case c = case_of_size(suite, 100 + draw(suite, 4, suite->small ? 100 : 100000));
    c.data.queries = "mixed";
    c.data.batch = limited(suite, batches[i]);
    // One case takes the timed path too, with its graphs and its batches laid end to end.
    c.timed = !suite->small && batches[i] == 33;
    TRY(cases_add(suite->cases, &c));
  }
  // A search may have other kernels for a batch that fills a GPU, and others again for many keys.
  Case full = case_of_size(suite, 600011);
  full.data.queries = "between";
  full.data.batch = limited(suite, 140009);
  if (!suite->small) TRY(cases_add(suite->cases, &full));
  // More queries than a GPU holds at once, so that its threads come round again.
  Case c = case_of_size(suite, 70001);
  c.data.batch = limited(suite, (1 << 20) + 77777);
  return suite->small || !is_first_op(suite) ? STATUS_OK : cases_add(suite->cases, &c);
}

static Status add_offsets(const Suite *suite) {
  for (u32 offset = 1; offset <= (suite->small ? 1 : MOST_OFFSET); offset++) {
    Case c = case_of_size(suite, 200 + draw(suite, 4, 800));
    c.offset = offset;
    TRY(cases_add(suite->cases, &c));
  }
  return STATUS_OK;
}

// A narrow type that the experiment takes, or else the case's own.
static KeyType narrow_type(const Suite *suite, KeyType type) {
  KeyType narrow = (KeyType)(WIDE_TYPES + draw(suite, 5, KEY_TYPES - WIDE_TYPES));
  return suite->rung->experiment->types & BIT(narrow) ? narrow : type;
}

// From no keys to long rows, and from no queries to enough for every kernel of a GPU's.
static Status add_rows(const Suite *suite) {
  static const struct {
    u64 rows, n, batch;
  } shapes[] = {
      {3, 17, 5},       {40, 9, 31},      {2, 0, 5},         {5, 17, 0},
      {3, 1, 1},        {7, 300, 71},     {5000, 16, 1},     {64, 5000, 1},
      {70001, 1, 1},    {70001, 35, 1},   {40000, 3, 2},     {3001, 64, 33},
      {101, 255, 1025}, {23, 4096, 4097}, {3, 20000, 30001}, {3, 70001, 25000},
  };
  if (!(suite->rung->experiment->row_ops & BIT(suite->op))) return STATUS_OK;
  for (size_t i = 0; i < (suite->small ? 2 : COUNT_OF(shapes)); i++) {
    Case c = case_of_size(suite, shapes[i].n);
    c.data.rows = shapes[i].rows;
    c.data.batch = shapes[i].batch;
    if (c.data.batch < 100 && draw(suite, 6, 4)) c.data.queries = "between";
    if (draw(suite, 4, 2)) c.data.keys = "uniform";
    if (suite->width == 4 && draw(suite, 7, 3) == 0) c.data.type = narrow_type(suite, c.data.type);
    TRY(add_variants(suite, c));
  }
  return STATUS_OK;
}

// Narrow keys may fill their type, so no pattern here needs a query that misses.
static Status add_narrow_types(const Suite *suite) {
  static const u64 sizes[] = {300, 0, 1, 17, 256, 5000, 65535, 65536, 200001};
  static const char *const patterns[] = {"edges", "uniform", "between", "zipf", "jitter", "sorted"};
  for (KeyType type = KEY_U8; type < KEY_TYPES && suite->op != OP_RANGE_SUM; type++) {
    if (suite->width != 4 || !(suite->rung->experiment->types & BIT(type))) continue;
    // A simulator takes seconds to fill the table of a 16-bit type.
    for (size_t i = 0; i < (suite->small ? key_bytes(type) == 1 : COUNT_OF(sizes)); i++) {
      Case c = case_of_size(suite, sizes[i]);
      c.data.type = type;
      c.data.queries = patterns[i ? draw(suite, 4, COUNT_OF(patterns)) : 0];
      TRY(i == 0 && !suite->small ? add_variants(suite, c) : cases_add(suite->cases, &c));
    }
  }
  return STATUS_OK;
}

static bool takes_any(Suite suite, u32 width) {
  suite.width = width;
  for (KeyType type = 0; type < WIDE_TYPES; type++) {
    if (takes(&suite, type)) return true;
  }
  return false;
}

// The short suite has the first op in both widths, and each later one in one of them, by turns.
static bool is_wanted(const Suite *suite) {
  u32 ops = suite->rung->experiment->ops;
  if (!(ops & BIT(suite->op)) || !takes_any(*suite, suite->width)) return false;
  if (!suite->small || is_first_op(suite)) return true;
  u32 turn = __builtin_parity(ops & (BIT(suite->op) - 1)) ? 8 : 4;
  return suite->width == turn || !takes_any(*suite, turn);
}

Status suite_cases(const Rung *rung, bool small, Cases *cases) {
  static Status (*const parts[])(const Suite *) = {
      add_sizes,   add_powers_of_two, add_distributions, add_batches,
      add_offsets, add_rows,          add_narrow_types};
  for (u32 i = 0; i < 2 * OPS; i++) {
    Suite suite = {rung, small, (Op)(i / 2), i % 2 ? 8 : 4, cases};
    for (size_t part = 0; is_wanted(&suite) && part < COUNT_OF(parts); part++)
      TRY(parts[part](&suite));
  }
  return STATUS_OK;
}
