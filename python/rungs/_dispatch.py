"""Finds the framework of some arguments, and imports only that one."""

from typing import Any


def _package_of(first: object, second: object) -> str:
    for argument in (first, second):
        for base in type(argument).__mro__:
            if base.__module__ in ("torch", "torch.fx.proxy"):
                return "torch"
            if base.__module__ == "cupy":
                return "cupy"
            if base.__module__.startswith("jax"):
                return "jax"
    return "numpy"


def framework_of(first: object, second: object = None) -> Any:
    """That of the first argument which is PyTorch's, CuPy's or JAX's, or else NumPy's."""
    # Walking the classes of a plain tensor would add 2% to a small search.
    package = "torch" if type(first).__module__ == "torch" else _package_of(first, second)
    framework: Any
    if package == "torch":
        from rungs._torch import framework
    elif package == "cupy":
        from rungs._cupy import framework
    elif package == "jax":
        from rungs._jax import framework
    else:
        from rungs._numpy import framework
    return framework
