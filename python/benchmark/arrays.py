"""The keys and queries that the benchmark searches. `scale` multiplies their counts."""

from collections.abc import Iterator

import torch
from torch import Tensor

Case = tuple[str, Tensor, Tensor]  # its name, keys and queries


def _scaled(count: float, scale: float) -> int:
    return max(2, round(count * scale))


def calls(scale: float, device: str) -> Iterator[Case]:
    """Batches so small that the host's work is most of a call."""
    keys = torch.rand(_scaled(1e6, scale), device=device).sort().values
    for power in range(6):
        queries = torch.rand(max(1, round(10**power * scale)), device=device)
        yield f"{len(queries):,} among {len(keys):,} keys", keys, queries
    one = torch.rand(1, device=device)
    yield "1 among 16 keys", keys[:16], one
    yield "1 by bucketize", keys, one
    yield "1 as a number", keys, one
    yield "1 of a narrower dtype", keys, one.half()
    yield "1 in each of 2 rows", keys.expand(2, -1).contiguous(), torch.rand(2, 1, device=device)


def sizes(scale: float, device: str) -> Iterator[Case]:
    """As in the paper's run `ladder`, but signed, since PyTorch searches no wide unsigned keys."""
    for limits in map(torch.iinfo, (torch.int32, torch.int64)):
        for power in range(12, 29, 4):
            n, dtype = _scaled(2**power, scale), getattr(torch, limits.dtype)
            keys = torch.randint(limits.min, limits.max, (n,), dtype=dtype, device=device)
            hits = keys[torch.randint(n, (_scaled(2**26, scale),), device=device)]
            yield f"{n:,} keys of {limits.bits} bits", keys.sort().values, hits


def jobs(scale: float, device: str) -> Iterator[Case]:
    """Searches that real programs make."""

    def many(count: float) -> int:
        return _scaled(count, scale)

    def uniform(*shape: int, dtype: torch.dtype = torch.float32) -> Tensor:
        return torch.rand(shape, dtype=dtype, device=device)

    def normal(*shape: int) -> Tensor:
        return torch.randn(shape, device=device)

    def integers(beyond: int, count: int) -> Tensor:
        return torch.randint(beyond, (count,), device=device)

    def distribution(weights: Tensor) -> Tensor:
        # A parallel sum may fall by a rounding, and two right answers could then differ.
        sums = weights.cumsum(-1).sort().values
        return sums / sums[..., -1:]

    levels = (torch.arange(256, device=device) + 0.5) / 256
    yield "Binning", normal(2**16).quantile(levels), normal(many(1e8))
    quantiles = normal(100, 2**12).quantile(levels, dim=1).T.contiguous()
    yield "Quantiles for each column", quantiles, normal(100, many(1e6))
    rays = many(65536)
    yield "Sampling along rays", distribution(uniform(rays, 64)), uniform(rays, 128)
    yield "Top-p sampling", distribution(normal(256, many(131072)).exp()), uniform(256, 1)

    n = many(1e7)
    keys = distribution(normal(n).exp())
    yield "Weighted draws", keys, uniform(n)
    yield "Weighted draws, fewer", keys, uniform(many(1e6))
    steep = torch.arange(1, n + 1, device=device) ** -1.1
    yield "Weighted draws, steep", distribution(steep), uniform(n)

    n = many(5e7)  # times in nanoseconds
    keys, queries = (integers(n * 10**5, n).sort().values for _ in range(2))
    yield "As-of join", keys, queries
    yield "As-of join, jittered", keys, queries + integers(2 * 10**6, n) - 10**6
    yield "As-of join, descending", keys, queries.flip(0)
    yield "As-of join, random", keys, queries[torch.randperm(n, device=device)]

    n = many(1e7)
    keys = ((uniform(n) >= 0.7) * (1 + integers(22, n))).cumsum(0)
    yield "Offsets to row ids", keys, torch.arange(int(keys[-1]), device=device)

    n = many(1e8)
    keys = integers(2**62, n).sort().values
    queries = torch.where(uniform(n) < 0.5, keys[integers(n, n)], integers(2**62, n))
    yield "Remapping ids", keys, queries
    yield "Remapping ids, fewer", keys, queries[: many(1e6)]
    yield "isin", keys, queries
    yield "isin, unsorted", keys[torch.randperm(n, device=device)], queries

    keys = (10 ** (12 * uniform(many(4e6), dtype=torch.float64))).sort().values
    draws = uniform(many(1.7e7), dtype=torch.float64)
    yield "Energy grid", keys, 10 ** (12 * draws)
    yield "Energy grid, linear queries", keys, 1e12 * draws
