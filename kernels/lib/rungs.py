"""Exact ordered search on PyTorch's CUDA tensors, by way of the librungs.so beside this file.

Work goes on PyTorch's current stream and memory comes from its allocator. Nothing waits for the
device unless it is asked to check the keys.
"""

from __future__ import annotations

import ctypes
import functools
import weakref
from pathlib import Path

import torch

__all__ = ["Index", "searchsorted"]

_TYPES = [torch.uint32, torch.uint64, torch.int32, torch.int64, torch.float32, torch.float64]
_RANKS_64, _SORTED, _UPPER = 2, 4, 8
_ERRORS = {1: ValueError, 2: ValueError, 3: MemoryError}


class _Array(ctypes.Structure):
    _fields_ = (
        ("memory", ctypes.c_void_p),
        ("offset", ctypes.c_size_t),
        ("bytes", ctypes.c_size_t),
    )


class _Table(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int),
        ("keys", _Array),
        ("values", _Array),
        ("flags", ctypes.c_uint),
    )


class _Batch(ctypes.Structure):
    _fields_ = (
        ("queue", ctypes.c_void_p),
        ("queries", _Array),
        ("scratch", _Array),
        ("flags", ctypes.c_uint),
    )


_library = ctypes.CDLL(str(Path(__file__).with_name("librungs.so.1")))
_library.rungs_message.restype = ctypes.c_char_p


def _call(name: str, *arguments: object) -> None:
    status = getattr(_library, name)(*arguments)
    if status:
        raise _ERRORS.get(status, RuntimeError)(_library.rungs_message().decode())


@functools.cache
def _open(ordinal: int) -> ctypes.c_void_p:
    device = ctypes.c_void_p()
    with torch.cuda.device(ordinal):
        _call("rungs_open_cuda", ctypes.byref(device))
    return device


def _allocate(sizer: str, keys: torch.Tensor, last: int) -> torch.Tensor:
    """Device memory of the size that one of the library's *_bytes functions gives."""
    function = getattr(_library, sizer)
    function.restype = ctypes.c_size_t
    size = function(
        _open(keys.device.index),
        _TYPES.index(keys.dtype),
        ctypes.c_size_t(keys.numel()),
        ctypes.c_size_t(last),
    )
    return torch.empty(size, dtype=torch.uint8, device=keys.device)


def _array(tensor: torch.Tensor | None) -> _Array:
    return _Array() if tensor is None else _Array(tensor.data_ptr(), 0, tensor.nbytes)


def _stream(tensor: torch.Tensor) -> ctypes.c_void_p:
    return ctypes.c_void_p(torch.cuda.current_stream(tensor.device).cuda_stream)


def _require_cuda(name: str, tensor: object) -> None:
    if not isinstance(tensor, torch.Tensor):
        raise TypeError(f"{name} must be a torch.Tensor, not {type(tensor).__name__}")
    if not tensor.is_cuda:
        raise ValueError(f"{name} is on {tensor.device}; only CUDA tensors are supported")
    if tensor.layout != torch.strided:
        raise ValueError(f"{name} has the layout {tensor.layout}; only dense tensors are supported")


def _require_column(name: str, tensor: torch.Tensor) -> None:
    _require_cuda(name, tensor)
    if tensor.dim() != 1:
        raise ValueError(f"{name} has {tensor.dim()} dimensions; only one is supported")
    if not tensor.is_contiguous():
        raise ValueError(f"{name} is not contiguous; pass {name}.contiguous()")


def _table(keys: torch.Tensor, values: torch.Tensor | None = None) -> _Table:
    _require_column("keys", keys)
    if keys.dtype not in _TYPES:
        raise TypeError(f"keys of {keys.dtype} are not supported; these are: {_TYPES}")
    if values is not None:
        _require_column("values", values)
        if (values.device, values.shape, values.itemsize) != (
            keys.device,
            keys.shape,
            keys.itemsize,
        ):
            raise ValueError("values must match keys in device, length and the size of an element")
    return _Table(_TYPES.index(keys.dtype), _array(keys), _array(values), 0)


def _queries_for(keys: torch.Tensor, queries: torch.Tensor) -> torch.Tensor:
    _require_cuda("queries", queries)
    if queries.dtype != keys.dtype:
        raise TypeError(f"queries are {queries.dtype} and keys {keys.dtype}; convert one of them")
    if queries.device != keys.device:
        raise ValueError(f"queries are on {queries.device} and keys on {keys.device}")
    return queries.contiguous()


def _ranks_for(keys: torch.Tensor, queries: torch.Tensor, out_int32: bool) -> torch.Tensor:
    if out_int32 and keys.numel() >= 2**31:
        raise ValueError(f"out_int32 cannot hold ranks among {keys.numel()} keys")
    return torch.empty(
        queries.shape, dtype=torch.int32 if out_int32 else torch.int64, device=keys.device
    )


def searchsorted(
    keys: torch.Tensor, queries: torch.Tensor, *, right: bool = False, out_int32: bool = False
) -> torch.Tensor:
    """torch.searchsorted for one-dimensional sorted keys. NaNs sort last, as in NumPy."""
    table = _table(keys)
    queries = _queries_for(keys, queries)
    ranks = _ranks_for(keys, queries, out_int32)
    scratch = _allocate("rungs_search_scratch_bytes", keys, queries.numel())
    flags = (_UPPER if right else 0) | (0 if out_int32 else _RANKS_64)
    batch = _Batch(_stream(keys), _array(queries), _array(scratch), flags)
    with torch.cuda.device(keys.device):
        _call(
            "rungs_search",
            _open(keys.device.index),
            ctypes.byref(table),
            ctypes.byref(batch),
            _array(ranks),
        )
    return ranks


class Index:
    """An index over sorted keys, which it does not copy: they must not change while it is used.

    With `check`, unsorted keys raise ValueError, at the price of reading them and waiting.
    """

    def __init__(
        self, keys: torch.Tensor, values: torch.Tensor | None = None, *, check: bool = False
    ) -> None:
        table = _table(keys, values)
        self._keys, self._values = keys, values
        self._memory = _allocate("rungs_index_bytes", keys, 0)
        self._handle = ctypes.c_void_p()
        start = (_open(keys.device.index), _stream(keys), ctypes.byref(table))
        with torch.cuda.device(keys.device):
            if check:
                _call("rungs_check_sorted", *start)
            _call("rungs_build", *start, _array(self._memory), ctypes.byref(self._handle))
        weakref.finalize(self, _library.rungs_free, self._handle)

    def __copy__(self) -> Index:
        """An index never changes, and its handle has one owner."""
        return self

    def _answer(self, name: str, queries: torch.Tensor, flags: int, *answers: torch.Tensor) -> None:
        scratch = _allocate("rungs_scratch_bytes", self._keys, queries.numel())
        batch = _Batch(_stream(queries), _array(queries), _array(scratch), flags)
        with torch.cuda.device(queries.device):
            _call(name, self._handle, ctypes.byref(batch), *map(_array, answers))

    def searchsorted(
        self,
        queries: torch.Tensor,
        *,
        right: bool = False,
        out_int32: bool = False,
        is_sorted: bool = False,
    ) -> torch.Tensor:
        """Each query's rank. `is_sorted` says that the queries rise, and may safely be wrong."""
        queries = _queries_for(self._keys, queries)
        ranks = _ranks_for(self._keys, queries, out_int32)
        flags = (_SORTED if is_sorted else 0) | (0 if out_int32 else _RANKS_64)
        self._answer("rungs_upper_bound" if right else "rungs_lower_bound", queries, flags, ranks)
        return ranks

    def find(self, queries: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The value of the first key equal to each query, or 0, and whether there is one."""
        if self._values is None:
            raise ValueError("find needs an Index that was given values")
        queries = _queries_for(self._keys, queries)
        values = torch.empty(queries.shape, dtype=self._values.dtype, device=queries.device)
        found = torch.empty(queries.shape, dtype=torch.bool, device=queries.device)
        self._answer("rungs_find", queries, 0, values, found)
        return values, found
