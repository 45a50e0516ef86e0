"""PyTorch's tensors. A plain call goes straight to the library, and any other to an operator."""

import numbers
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch._C import (
    _are_functorch_transforms_active,
    _is_torch_function_mode_enabled,
    _is_tracing,
    _len_torch_dispatch_stack,
)
from torch.compiler import is_dynamo_compiling

from rungs._framework import Imperative
from rungs._header import Array
from rungs._place import Place
from rungs._torch_places import place_on

# Few of PyTorch's kernels take these unsigned types, so their bits are moved as signed ones.
_SIGNED = {torch.uint16: torch.int16, torch.uint32: torch.int32, torch.uint64: torch.int64}
_FEWEST_WAITED_FOR = 1 << 20
_PLAIN_TYPES = (Tensor, torch.nn.Parameter)
_RECORDING_MODES = (torch._C._TorchDispatchModeKey.PROXY, torch._C._TorchDispatchModeKey.FAKE)


def _is_plain(first: Array, second: Array, third: Array = None) -> bool:
    """Whether the tensors have memory of their own, and nothing watches what is done to them."""
    return (
        not is_dynamo_compiling()
        and type(first) in _PLAIN_TYPES
        and type(second) in _PLAIN_TYPES
        and (third is None or type(third) in _PLAIN_TYPES)
        and not first.is_meta
        and not _is_torch_function_mode_enabled()
        and not _len_torch_dispatch_stack()
        and not _are_functorch_transforms_active()
        and not _is_tracing()
    )


def _holds(dtype: torch.dtype, number: Any) -> bool:
    """Whether torch.full takes the number as it is. A conversion would wrap it, or overflow."""
    limits = (
        torch.finfo(dtype) if dtype.is_floating_point or dtype.is_complex else torch.iinfo(dtype)
    )
    return bool(limits.min <= number <= limits.max)


def _may_wait(array: Tensor) -> bool:
    """Whether a wait for the device is far shorter than a sort. PyTorch's own isin waits too."""
    if len(array) < _FEWEST_WAITED_FOR or array.dtype in _SIGNED:
        return False
    return not (array.is_cuda and torch.cuda.is_current_stream_capturing())


def _operators() -> Any:
    import rungs.torch_ops  # noqa: F401

    return torch.ops.rungs


class Eager(Imperative):
    """The functions on real tensors, which are also the operators' kernels."""

    def searchsorted(
        self, keys: Array, queries: Array, right: bool, out_int32: bool, sorter: Array
    ) -> Array:
        place, ranks = place_on(keys.device, "keys"), None
        if place.search_tensors and sorter is None and keys.device == queries.device:
            keys, queries = self.promote(keys, queries)
            ranks = place.call(place.search_tensors, keys, queries, right, out_int32)
        if ranks is None:
            ranks = super().searchsorted(keys, queries, right, out_int32, sorter)
        return ranks

    def take(self, name: str, given: object, like: Array = None) -> Array:
        if isinstance(given, Tensor):
            if given.layout != torch.strided:
                raise ValueError(f"{name} has the layout {given.layout}, and must be dense")
            return given
        if isinstance(given, torch.fx.Proxy):
            return given
        if not isinstance(like, Tensor) or not isinstance(given, numbers.Real):
            raise TypeError(f"{name} must be a torch.Tensor, not {type(given).__name__}")
        # A number changes the dtype of a comparison only if it is of a higher kind.
        if isinstance(given, numbers.Integral):
            exact, dtype = torch.int64, torch.int64 if like.dtype == torch.bool else like.dtype
        else:
            exact = torch.float64
            dtype = like.dtype if like.is_floating_point() else torch.get_default_dtype()
        if _holds(dtype, given):
            return torch.full((), given, dtype=dtype, device=like.device)
        return torch.full((), given, dtype=exact, device=like.device).to(dtype)

    def place(self, array: Array, name: str = "keys") -> Place:
        return place_on(array.device, name)

    def dense(self, array: Array, dtype: str | None = None) -> Array:
        array = array.resolve_neg().contiguous()
        return array if dtype is None else array.to(getattr(torch, dtype))

    def promote(self, keys: Array, queries: Array) -> tuple[Array, Array]:
        if keys.dtype != queries.dtype:
            dtype = common_dtype(keys, queries)
            keys = keys if keys.dtype == dtype else keys.to(dtype=dtype)
            queries = queries if queries.dtype == dtype else queries.to(dtype=dtype)
        return keys.resolve_neg().contiguous(), queries.resolve_neg().contiguous()

    def gather(self, keys: Array, sorter: Array) -> Array:
        if keys.dtype in _SIGNED:
            return self.gather(keys.view(_SIGNED[keys.dtype]), sorter).view(keys.dtype)
        return keys.gather(-1, sorter.long())

    def sort(self, array: Array) -> Array:
        array = array.detach().flatten()
        if _may_wait(array):
            if (array[:-1] <= array[1:]).all():
                return array.contiguous()
            if not array.is_floating_point():
                distinct: Tensor = array.unique()  # which sorts no indices along with the keys
                return distinct
        if array.dtype in _SIGNED:
            signed = _SIGNED[array.dtype]
            top_bit = torch.iinfo(signed).min
            return (self.sort(array.view(signed) ^ top_bit) ^ top_bit).view(array.dtype)
        if array.dtype == torch.bool:
            return array.byte().sort().values.bool()
        if array.is_floating_point():  # a radix sort may put a NaN with a sign first
            array = torch.where(array == array, array, torch.nan)
        return array.sort().values

    def watch(self, array: Array) -> Callable[[], bool]:
        versioned = not array.is_inference()

        def state() -> object:
            return array.data_ptr(), versioned and array._version

        first = state()
        return lambda: state() != first

    def write(self, out: Array, answers: Array) -> Array:
        out = self.take("out", out)
        if out.dtype != answers.dtype:
            raise TypeError(f"out must be {answers.dtype} as the answers are, not {out.dtype}")
        if out.device != answers.device:
            raise ValueError(f"out must be on {answers.device} with the keys, not on {out.device}")
        if out.shape != answers.shape:
            out.resize_(answers.shape)
        return out.copy_(answers)


def common_dtype(keys: Tensor, queries: Tensor) -> torch.dtype:
    try:
        return torch.result_type(keys, queries)
    except RuntimeError as error:
        raise TypeError(
            f"queries are {queries.dtype} and keys {keys.dtype}; convert one of them"
        ) from error


eager = Eager()


class PyTorch(Eager):
    """The dispatcher costs as much as a small search, so only what needs it goes through it."""

    def search_at_once(self, keys: Array, queries: Array, right: bool, out_int32: bool) -> Array:
        # DLPack does not show a sign that is still to be applied.
        if not _is_plain(keys, queries) or keys.is_neg() or queries.is_neg():
            return None
        search = place_on(keys.device, "keys").search_tensors
        ranks = search(keys, queries, right, out_int32) if search else None
        if ranks is None and keys.layout == queries.layout == torch.strided:
            return eager.searchsorted(keys, queries, right, out_int32, None)
        return ranks

    def searchsorted(
        self, keys: Array, queries: Array, right: bool, out_int32: bool, sorter: Array
    ) -> Array:
        run = eager if _is_plain(keys, queries, sorter) else _operators()
        return run.searchsorted(keys, queries, right, out_int32, sorter)

    def searchsorted_ragged(self, *arguments: Any, **named: Any) -> Array:
        return _operators().searchsorted_ragged(*arguments, **named)

    def isin(self, elements: Array, test_elements: Array, invert: bool) -> Array:
        run = eager if _is_plain(elements, test_elements) else _operators()
        return run.isin(elements, test_elements, invert)

    def ask(self, structure: Any, question: str, flags: int, operands: Any, dtypes: Any) -> Any:
        if _is_plain(operands[0], operands[-1]):
            return eager.ask(structure, question, flags, operands, dtypes)
        ends = operands[1] if len(operands) > 1 else None
        name = structure._name
        return _operators().ask(operands[0], ends, name, question, flags, " ".join(dtypes))

    def untraced(self, function: Callable[..., Any]) -> Callable[..., Any]:
        if is_dynamo_compiling():
            disabled: Callable[..., Any] = torch.compiler.disable(function)
            return disabled
        if (
            _is_tracing()
            or _are_functorch_transforms_active()
            or any(torch._C._get_dispatch_mode(key) for key in _RECORDING_MODES)
        ):
            raise RuntimeError(f"{function.__qualname__} cannot be traced; call it beforehand")
        return function


framework = PyTorch()
