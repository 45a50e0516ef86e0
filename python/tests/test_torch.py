"""What is PyTorch's alone: its rules, its tracers and its streams. The oracle is CPU PyTorch."""

import copy
import io
import itertools
import sys

import dlpack_stand_in
import numpy as np
import pytest
import rungs
import rungs.torch_ops
import torch
from draws import draw, draw_sorted
from rungs import _native
from rungs._place import Place
from rungs._torch_places import place_on
from torch.fx.experimental.proxy_tensor import make_fx

REALS = [torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
REALS += [torch.float16, torch.bfloat16, torch.float32, torch.float64]


@pytest.fixture
def sample(torch_kit, rng):
    """Makes new keys and queries."""
    torch.compiler.reset()

    def make(key_shape=40, shape=25):
        keys = draw_sorted(rng, "float32", key_shape, nans=False)
        return torch_kit.put(keys), torch_kit.put(draw(rng, "float32", shape, nans=False))

    return make


def same(got, expected):
    torch.testing.assert_close(got, expected, rtol=0, atol=0, check_device=False)


def test_every_pair_of_dtypes_is_promoted_as_pytorch_does(torch_kit, rng):
    device = torch_kit.put(0).device
    for key_dtype, dtype in itertools.product(REALS, repeat=2):
        keys = torch.tensor(rng.uniform(0, 127, 200)).to(key_dtype).sort().values
        queries = torch.tensor(rng.uniform(0, 127, 50)).to(dtype)
        for given in (queries, queries[0]):
            ranks = rungs.searchsorted(keys.to(device), given.to(device))
            same(ranks, torch.searchsorted(keys, given))
            found = rungs.isin(given.to(device), keys.to(device))
            same(found, (given == keys.view(-1, *[1] * given.ndim)).any(0))
        for number in (float(keys[70]) + 1e-9, 60, 300, True):
            ranks = rungs.searchsorted(keys.to(device), number, side="right")
            same(ranks, torch.searchsorted(keys, number, side="right"))


def test_bfloat16_keeps_numpys_order(torch_kit):
    keys = torch_kit.put([-torch.inf, -0.0, 0.0, 2.0, torch.nan, -torch.nan]).bfloat16()
    assert rungs.searchsorted(keys, keys).tolist() == [0, 1, 1, 3, 4, 4]
    assert rungs.Index(keys, check=True).searchsorted(keys, "right").tolist() == [1, 3, 3, 4, 6, 6]


def test_out_is_resized_or_written_through_its_strides(sample):
    keys, queries = sample()
    expected = torch.bucketize(queries.cpu(), keys.cpu(), out_int32=True)
    for out in (keys.new_empty(0).int(), keys.new_empty(25, 2).int()[:, 1]):
        assert rungs.bucketize(queries, keys, out_int32=True, out=out) is out
        same(out, expected)
    out = keys.new_empty(0).bool()
    assert rungs.isin(queries, queries[:3], out=out) is out
    same(out, torch.isin(queries.cpu(), queries[:3].cpu()))


def test_each_answer_is_an_ordinary_tensor_of_its_own(sample):
    for shapes in [(40, ()), (40, (3, 1, 4)), (40, (2, 0)), ((2, 3, 9), (2, 3, 4))]:
        inputs = [sample(*shapes) for _ in range(3)]
        answers = [rungs.searchsorted(*pair) for pair in inputs]
        for ranks, (keys, queries) in zip(answers, inputs, strict=True):
            expected = torch.searchsorted(keys.cpu(), queries.cpu())
            same(ranks, expected)
            assert (ranks.stride(), ranks.device) == (expected.stride(), keys.device)
            assert ranks.resize_(999).shape == (999,)  # its storage is the allocator's own


@pytest.fixture(params=["this PyTorch's way", "capsules"])
def search_in_c(torch_kit, request):
    """The one call of tensors.c, for the left side. Keywords replace fields of the lender."""
    if "host" in torch_kit.name:
        pytest.skip("host memory is NumPy's to search")
    search = place_on(torch_kit.put(0).device, "keys").search_tensors
    (lender,) = search.args
    if request.param == "capsules":
        lender = lender._replace(exporter=torch._C._to_dlpack)

    def call(keys, queries, out_int32=False, **replaced):
        return search.func(lender._replace(**replaced), keys, queries, False, out_int32)

    call.lender = lender
    return call


def test_the_functions_and_the_operator_reach_c(sample, search_in_c, monkeypatch):
    (keys, queries), rows = sample(), sample((2, 9), (2, 4))
    monkeypatch.setattr(Place, "search", lambda *_: pytest.fail("Python made the search"))
    for pair in [(keys, queries), rows, (keys, queries.double()), (keys[::2], queries), (keys, 3)]:
        same(rungs.searchsorted(*pair), torch.searchsorted(*pair))
    same(rungs.bucketize(queries, keys), torch.bucketize(queries, keys))
    ranks = torch.ops.rungs.searchsorted(keys, queries, False, False, None)
    same(ranks, torch.searchsorted(keys, queries))


def test_c_searches_all_that_needs_no_conversion(torch_kit, search_in_c):
    base = torch_kit.put(np.arange(-12, 12))
    rows = base.view(4, 6)
    pairs = [(base[1:7], base[3:15]), (base, rows), (rows, rows[:, :1].clone()), (base, base[2])]
    pairs += [(base[:0], base), (base, rows[:0].T), (rows[:0], rows[:0]), (base, rows[:1].T)]
    pairs += [(base[12:].to(dtype), base.to(dtype)) for dtype in REALS]
    for keys, queries in pairs:
        same(search_in_c(keys, queries), torch.searchsorted(keys.cpu(), queries.cpu()))
    for dtype in ("uint16", "uint32", "uint64", "bool"):
        keys = np.array([0, 0, 1, -1]).astype(dtype)
        torch_kit.same(search_in_c(*[torch_kit.put(keys)] * 2), np.searchsorted(keys, keys))


def test_c_declines_the_rest(torch_kit, search_in_c):
    base = torch_kit.put(np.zeros(24, "float32"))
    rows = base.view(4, 6)
    odd = [base[::2], rows.T, base[:1].expand(5), base.int(), base.double(), base.to_sparse()]
    pairs = [(base, other) for other in (*odd, base.to("meta"))] + [(other, base) for other in odd]
    pairs += [(base[0], base), (rows, base), (rows, base.view(6, 4)), (rows, rows[None])]
    pairs += [(base.cfloat(), base.cfloat())]
    for keys, queries in pairs:
        assert search_in_c(keys, queries) is None


class Reached(Exception):
    """Ends a call of C at one of the lender's functions, before the library is called."""


def reach(*arguments):
    raise Reached(*arguments)


@pytest.mark.parametrize(
    ("key_device", "query_device", "current", "is_taken"),
    [
        ((2, 3), (2, 3), 3, True),
        ((2, 3), (2, 3), 0, False),
        ((2, 3), (2, 0), 3, False),
        ((2, 0), (1, 0), 0, False),
    ],
)
def test_c_needs_both_tensors_on_the_current_device(
    sample, search_in_c, key_device, query_device, current, is_taken
):
    """A device is DLPack's type, in which 1 is the CPU and 2 is CUDA, and an ordinal."""
    keys, queries = sample()

    def move(described, tensor):
        described.device_type, described.device_id = key_device if tensor is keys else query_device

    with dlpack_stand_in.amended(search_in_c.lender.exporter, move) as exporter:
        lender = search_in_c.lender._replace(
            exporter=exporter, current_device=lambda: current, stream=reach
        )
        if is_taken:
            with pytest.raises(Reached, match="^3$"):
                _native.search_tensors(lender, keys, queries, False, False)
        else:
            assert _native.search_tensors(lender, keys, queries, False, False) is None


def test_c_passes_on_a_failure_to_allocate(torch_kit, search_in_c):
    keys, queries = torch_kit.put(np.arange(2**18)), torch_kit.put(np.arange(2**21))
    for function in ("allocate", "scratch"):
        with pytest.raises(Reached):
            search_in_c(keys, queries, **{function: reach})


def test_32_bit_ranks_are_refused_among_too_many_keys(torch_kit):
    query = torch_kit.put(np.int8([0]))
    keys = query.new_empty(2**31)  # it is never touched, and so takes no host memory
    with pytest.raises(ValueError, match="out_int32 cannot hold"):
        rungs.searchsorted(keys, query, out_int32=True)


def test_c_keeps_no_reference(sample, search_in_c):
    keys, queries = sample()
    before = keys._use_count(), queries._use_count(), sys.getrefcount(keys)
    ranks, declined = search_in_c(keys, queries), search_in_c(keys, queries[::2])
    assert (keys._use_count(), queries._use_count(), sys.getrefcount(keys)) == before
    usual = torch.searchsorted(keys, queries)
    assert (ranks._use_count(), sys.getrefcount(ranks)) == (1, sys.getrefcount(usual))
    assert declined is None


def test_c_uses_the_current_stream_and_the_scratch(torch_kit, search_in_c, monkeypatch):
    library = torch_kit.stand_in or pytest.skip("only the stand-in shows what it was told")
    keys, queries = torch.arange(2**18), torch.arange(2**21) * 7919 % 2**18
    same(search_in_c(keys, queries), queries)
    assert library.scratch.any()
    monkeypatch.setattr(library, "queue", 0)
    with pytest.raises(ValueError, match="queue"):
        search_in_c(keys, queries)


def test_the_tensors_device_is_current_for_the_call_alone(
    torch_kit, sample, search_in_c, monkeypatch
):
    library = torch_kit.stand_in or pytest.skip("only the stand-in has two devices")
    keys, queries = sample()
    monkeypatch.setattr(library, "current_device", 1)
    assert search_in_c(keys, queries) is None
    same(rungs.searchsorted(keys, queries), torch.searchsorted(keys, queries))
    assert library.current_device == 1


def test_numbers_beyond_the_dtype_are_converted_as_pytorch_does(torch_kit):
    for dtype, numbers in [("int8", [-129, -128, 127, 300]), ("float16", [-1e9, 2.5, 1e9])]:
        keys = np.array([-100, 2, 3, 100], dtype)
        for number in numbers:
            expected = torch.searchsorted(torch.from_numpy(keys), number)
            same(rungs.searchsorted(torch_kit.put(keys), number), expected)


@pytest.mark.parametrize("last", [2.0**21, 0.5, np.nan])
def test_isin_among_many_that_are_sorted_or_all_but_the_last(torch_kit, last):
    tests = np.arange(2**20 + 1, dtype="float32")
    tests[-1] = last
    elements = np.float32([last, 7, 7.5, 2**20 - 1, 2**20])
    found = rungs.isin(torch_kit.put(elements), torch_kit.put(tests))
    torch_kit.same(found, np.isin(elements, tests))


@pytest.mark.parametrize("dtype", ["bool", "int8", "int64", "uint32"])
def test_isin_among_many_unsorted_integers_that_repeat(torch_kit, dtype):
    tests = (np.random.default_rng(1).integers(-40, 40, 2**20) * 3).astype(dtype)
    elements = np.arange(-128, 128).astype(dtype)
    found = rungs.isin(torch_kit.put(elements), torch_kit.put(tests))
    torch_kit.same(found, np.isin(elements, tests))


def test_a_tensor_whose_storage_was_freed_is_refused():
    keys = torch.arange(9.0)
    keys.untyped_storage().resize_(0)
    with pytest.raises(ValueError, match="no memory"):
        rungs.searchsorted(keys, torch.ones(2))


def test_parameters_gradients_lazy_signs_and_default_devices(sample):
    keys, queries = sample()
    expected = torch.searchsorted(keys.cpu(), queries.cpu())
    same(rungs.searchsorted(torch.nn.Parameter(keys), queries.clone().requires_grad_()), expected)
    same(rungs.searchsorted(keys, torch._neg_view(-queries)), expected)
    with torch.device(keys.device):
        same(rungs.searchsorted(keys, queries), expected)
        same(rungs.Index(torch.nn.Parameter(keys)).searchsorted(queries), expected)
    with torch.inference_mode():
        same(rungs.Index(keys.clone()).searchsorted(queries), expected)
    assert rungs.searchsorted(keys.to("meta"), queries.to("meta")).shape == queries.shape


def test_errors_name_the_argument(sample):
    keys, queries = sample()
    for text, call in {
        "keys must be a torch.Tensor, not list": lambda: rungs.searchsorted([1.0], queries),
        "queries must be a torch.Tensor, not str": lambda: rungs.searchsorted(keys, "1"),
        "queries has the layout": lambda: rungs.searchsorted(keys, queries.to_sparse()),
        "queries must be on": lambda: rungs.searchsorted(keys, queries.to("meta")),
        "must be on": lambda: rungs.searchsorted(keys[:1].expand(2**40), queries.to("meta")),
        "convert one": lambda: rungs.searchsorted(keys.view(torch.uint32), queries.long()),
    }.items():
        with pytest.raises((TypeError, ValueError), match=text):
            call()


def test_the_operators_pass_opcheck(sample):
    (keys, queries), (key_rows, rows) = sample(), sample((2, 3, 9), (2, 3, 4))
    ops, index = torch.ops.rungs, rungs.Index(keys, keys)
    offsets = torch.tensor([0, 0, 7, 9, 30, 40], device=keys.device)
    for operator, arguments in [
        (ops.searchsorted, (keys, rows.mT.requires_grad_(), True, True, None)),
        (ops.searchsorted, (key_rows, rows.double(), False, False, key_rows.argsort())),
        (ops.searchsorted_ragged, (keys, queries, offsets, None, False, False, True)),
        (ops.isin, (rows.mT, keys, True)),
        (ops.ask, (rows.mT, None, index._name, "find", 0, "float32 bool")),
    ]:
        assert set(torch.library.opcheck(operator.default, arguments).values()) == {"SUCCESS"}


class Model(torch.nn.Module):
    def __init__(self, library):
        super().__init__()
        self.library = library

    def forward(self, keys, queries):
        return (
            self.library.searchsorted(keys, queries * 2, side="right") + 1,
            self.library.bucketize(queries, keys, out_int32=True),
            self.library.searchsorted(keys, 30.5),
            self.library.isin(queries, keys, invert=True),
        )


def exported(model, inputs):
    lengths = [{0: torch.export.Dim(name)} for name in "nm"]
    saved = io.BytesIO()
    torch.export.save(torch.export.export(model, inputs, dynamic_shapes=lengths), saved)
    return torch.export.load(saved).module()


TRACERS = {
    "inductor": lambda model, _: torch.compile(model, fullgraph=True),
    "dynamic": lambda model, _: torch.compile(
        model, fullgraph=True, dynamic=True, backend="aot_eager"
    ),
    "export": exported,
    "strict export": lambda model, inputs: torch.export.export(model, inputs, strict=True).module(),
    "jit.trace": torch.jit.trace,
    "make_fx": lambda model, inputs: make_fx(model)(*inputs),
    "symbolic make_fx": lambda model, inputs: make_fx(model, tracing_mode="symbolic")(*inputs),
    "early make_fx": lambda model, inputs: make_fx(model, pre_dispatch=True)(*inputs),
}


@pytest.mark.parametrize("tracer", TRACERS)
def test_a_traced_model_answers_for_new_inputs(sample, tracer):
    traced = TRACERS[tracer](Model(rungs), sample())
    for shapes in [(), (70, 11) if tracer in ("dynamic", "export") else ()]:
        keys, queries = sample(*shapes)
        same(traced(keys, queries), Model(torch)(keys.cpu(), queries.cpu()))


def test_symbolic_trace(sample):
    traced = torch.fx.symbolic_trace(lambda keys, queries: rungs.bucketize(queries, keys))
    keys, queries = sample()
    same(traced(keys, queries), torch.bucketize(queries, keys))


class Lookup(torch.nn.Module):
    def __init__(self, keys):
        super().__init__()
        self.register_buffer("keys", keys)
        self.index = rungs.Index(self.keys, self.keys.clone())

    def forward(self, queries, ends):
        index = self.index
        return index.searchsorted(queries), *index.find(queries), index.range_count(queries, ends)


@pytest.mark.parametrize("tracer", sorted(TRACERS.keys() - {"export", "symbolic make_fx"}))
def test_a_traced_index_answers_for_new_inputs(sample, tracer):
    model = Lookup(sample()[0])
    traced = TRACERS[tracer](model, (sample()[1], sample()[1]))
    inputs = sample()[1], sample()[1]
    same(traced(*inputs), model(*inputs))


def test_a_graph_never_reads_a_map_that_has_changed(sample):
    keys, queries = sample()
    ordered = rungs.Map(keys[:5], keys[:5])

    def rank(queries):
        return ordered.searchsorted(queries)

    traced, compiled = make_fx(rank)(queries), torch.compile(rank, fullgraph=True, backend="eager")
    same(compiled(queries), traced(queries))
    ordered.insert(keys, keys)
    same(compiled(queries), torch.searchsorted(keys.unique(), queries))
    with pytest.raises(RuntimeError, match="trace it again"):
        traced(queries)


def test_making_or_changing_a_structure_stays_out_of_graphs(sample):
    def rank(keys, queries):
        ordered = rungs.Map(keys[:5], keys[:5])
        ordered.insert(keys, keys)
        return rungs.Index(ordered.export()[0]).searchsorted(queries)

    compiled = torch.compile(rank, backend="eager")
    for keys, queries in (sample(), sample()):
        same(compiled(keys, queries), torch.searchsorted(keys.unique(), queries))
    for tracer in ("make_fx", "jit.trace"):
        with pytest.raises(RuntimeError, match="cannot be traced"):
            TRACERS[tracer](rank, sample())


@pytest.mark.parametrize("dims", [(0, 0), (None, 0), (0, None), (1, 1)])
@pytest.mark.parametrize("shapes", [((9,), (2, 4)), ((9,), ()), ((2, 9), (2, 4))])
def test_vmap_is_a_loop(sample, dims, shapes):
    samples = [sample(*shapes) for _ in range(3)]
    samples = [
        [own[i] if dims[i] is not None else samples[0][i] for i in (0, 1)] for own in samples
    ]
    batch = [
        column[0] if dim is None else torch.stack(column, min(dim, column[0].ndim))
        for column, dim in zip(zip(*samples, strict=True), dims, strict=True)
    ]
    dims = tuple(dim and min(dim, len(shape)) for dim, shape in zip(dims, shapes, strict=True))

    def search(library, keys, queries):
        sorter = keys.flip(-1).argsort()
        return (
            library.searchsorted(keys, queries.double() + 1e-9, right=False),
            library.searchsorted(keys.flip(-1), queries, sorter=sorter),
            library.isin(queries, keys),
        )

    loop = [search(torch, keys.cpu(), queries.cpu()) for keys, queries in samples]
    mapped = torch.vmap(lambda *pair: search(rungs, *pair), dims)(*batch)
    same(mapped, tuple(map(torch.stack, zip(*loop, strict=True))))


def test_vmap_of_an_index(sample):
    keys, queries = sample(40, (3, 5))
    same(
        torch.vmap(rungs.Index(keys).searchsorted, 1)(queries), rungs.searchsorted(keys, queries.T)
    )


def test_an_index_whose_keys_have_changed_raises(sample):
    keys, queries = sample()
    original = Lookup(keys)
    for model in (copy.deepcopy(original), original):
        model(queries, queries)
        model.load_state_dict({"keys": sample()[0]})
        with pytest.raises(RuntimeError, match="keys have changed in place"):
            model(queries, queries)


def test_values_may_change_unless_they_are_summed(torch_kit):
    keys, values = torch_kit.put([1, 2]), torch_kit.put([10, 20])
    plain, summed = rungs.Index(keys, values), rungs.Index(keys, values, sums=True)
    values += 1
    assert plain.find(keys)[0].tolist() == [11, 21]
    with pytest.raises(RuntimeError, match="values have changed in place"):
        summed.range_sum(keys, keys)


def test_another_stream_gets_the_work_and_is_recorded(torch_kit, sample, monkeypatch):
    library = torch_kit.stand_in or pytest.skip("only the stand-in shows what it was told")
    keys, queries = sample()
    index, other = rungs.Index(keys), library.queues[1]
    monkeypatch.setattr(library, "queue", other)
    same(index.searchsorted(queries), torch.searchsorted(keys, queries))
    assert library.given_queue == other
    assert library.recorded[-2:] == [(keys.data_ptr(), other), (index._memory.data_ptr(), other)]
