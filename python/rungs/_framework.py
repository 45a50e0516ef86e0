"""What the package needs of a framework, and the functions on arrays whose memory it can reach."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from rungs._checks import check_offsets, check_sorter, check_sorter_range, count_rows, rank_dtype
from rungs._header import Array, name_of, type_of
from rungs._place import Place, bound_flags


class Framework(ABC):
    is_mutable = True  # whether an array can be written in place

    @abstractmethod
    def take(self, name: str, given: object, like: Array = None) -> Array:
        """An argument as an array. A number becomes one that suits `like`."""

    @abstractmethod
    def place(self, array: Array, name: str = "keys") -> Place: ...

    @abstractmethod
    def dense(self, array: Array, dtype: str | None = None) -> Array:
        """A contiguous array, which is a copy only if it has to be."""

    @abstractmethod
    def searchsorted(
        self, keys: Array, queries: Array, right: bool, out_int32: bool, sorter: Array
    ) -> Array: ...

    @abstractmethod
    def searchsorted_ragged(
        self,
        keys: Array,
        queries: Array,
        key_offsets: Array,
        query_offsets: Array,
        right: bool,
        out_int32: bool,
        check: bool,
    ) -> Array: ...

    @abstractmethod
    def isin(self, elements: Array, test_elements: Array, invert: bool) -> Array: ...

    def search_at_once(self, keys: Array, queries: Array, right: bool, out_int32: bool) -> Array:
        """The ranks if both arguments are plain arrays already, and otherwise None."""
        return None

    def has_int32_ranks(self, keys: int) -> bool:
        """Whether ranks among so many keys have 32 bits even when that is not asked for."""
        return False

    def watch(self, array: Array) -> Callable[[], bool]:
        """A function that says whether the array has changed since, if the framework can tell."""
        return lambda: False

    def untraced(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, kept out of any graph that is being recorded."""
        return function

    def ask(self, structure: Any, question: str, flags: int, operands: Any, dtypes: Any) -> Any:
        """Puts a query to an index or a map."""
        return structure._answer(question, flags, operands, dtypes)

    def write(self, out: Array, answers: Array) -> Array:
        raise TypeError("out is only for PyTorch's tensors")

    def require_place(self, place: Place, name: str, array: Array) -> None:
        if array is not None and self.place(array, name) is not place:
            raise ValueError(f"{name} must be on {place} with the keys, not on {array.device}")


class Imperative(Framework):
    """The functions, for a framework that lends its pointers, its stream and its allocator."""

    @abstractmethod
    def promote(self, keys: Array, queries: Array) -> tuple[Array, Array]:
        """Both as contiguous arrays of the dtype in which the framework compares them."""

    @abstractmethod
    def gather(self, keys: Array, sorter: Array) -> Array:
        """Each row of keys, in the order that its row of `sorter` gives."""

    @abstractmethod
    def sort(self, array: Array) -> Array:
        """All the elements in one row, in the library's order. Repeats may be left out."""

    def searchsorted(
        self, keys: Array, queries: Array, right: bool, out_int32: bool, sorter: Array
    ) -> Array:
        place = self.place(keys)
        self.require_place(place, "queries", queries)
        key_shape, shape = keys.shape, queries.shape
        rows = count_rows(key_shape, shape)
        if sorter is not None:
            self.require_place(place, "sorter", sorter)
            check_sorter(keys, sorter)
            if place.ordinal is None:  # on a GPU, it would have to wait
                check_sorter_range(self.dense(sorter, "int64"))
            keys = self.gather(keys, sorter)
        keys, queries = self.promote(keys, queries)
        length = key_shape[-1]
        dtype = rank_dtype(length, out_int32)
        wanted = place.search_scratch_bytes(keys.dtype, rows, rows * length, math.prod(shape))
        ranks = place.empty_like(queries, dtype)
        place.search(keys, queries, place.scratch(wanted), bound_flags(right, dtype), ranks)
        return ranks

    def searchsorted_ragged(
        self,
        keys: Array,
        queries: Array,
        key_offsets: Array,
        query_offsets: Array,
        right: bool,
        out_int32: bool,
        check: bool,
    ) -> Array:
        place = self.place(keys)
        self.require_place(place, "queries", queries)
        self.require_place(place, "key_offsets", key_offsets)
        self.require_place(place, "query_offsets", query_offsets)
        check_offsets(key_offsets, query_offsets)
        keys, queries = self.promote(keys, queries)
        offsets = [o if o is None else self.dense(o, "int64") for o in (key_offsets, query_offsets)]
        dtype = rank_dtype(math.prod(keys.shape), out_int32)
        ranks = place.empty_like(queries, dtype)
        place.search_ragged(keys, queries, offsets, bound_flags(right, dtype), check, ranks)
        return ranks

    def isin(self, elements: Array, test_elements: Array, invert: bool) -> Array:
        place = self.place(test_elements, "test_elements")
        self.require_place(place, "elements", elements)
        keys, queries = self.promote(test_elements, elements)
        type_of(keys.dtype, "elements")
        found = place.contains(self.sort(keys), queries)
        if "float" in name_of(queries.dtype):
            found &= queries == queries  # the library finds a NaN, and no framework's isin does
        if invert:
            found ^= True
        return found
