"""Compiles kernels with numba, to machine code that `native.py` can call without it."""

from collections.abc import Callable
from itertools import count
from pkgutil import resolve_name
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import codegen
from numba.extending import intrinsic

from pokertui.core.compiler.target import ENTRY, target_machine

F = TypeVar("F", bound=Callable[..., Any])

# No reference counts, since kernels allocate nothing; no exceptions; no entry points for Python.
OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_WORD = ir.IntType(64)
# Most loops here are a few hands long, and would spend their time choosing between unrolled copies.
binding.set_option("pokertui", "-unroll-runtime=false")


def kernel(function: F) -> F:
    """Compiled code. Other kernels call it as usual, and Python through a `Call`."""
    return cast(F, _typed_once(numba.njit(forceinline=False, **OPTIONS)(function)))


def unrolled(function: F) -> F:
    """A part that is copied into each caller, so that loops over a constant argument unroll."""
    return cast(F, _typed_once(numba.njit(forceinline=True, **OPTIONS)(function)))


def _typed_once(dispatcher: Any) -> Any:
    """numba would compile it again for each constant argument. LLVM folds those in far less time."""
    for_call = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, keywords: for_call(tuple(map(types.unliteral, args)), keywords)
    return dispatcher


def compiled(name: str, arguments: tuple[Any, ...]) -> bytes:
    """An object file whose entry calls this kernel, on arguments of the same types as these."""
    _skip_numbas_own_code()
    function, kind = resolve_name(name), numba.typeof(arguments)

    @intrinsic  # type: ignore[untyped-decorator]
    def unpacked(_: Any, words: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            places = count()
            return _read(context, builder, kind, lambda: builder.load(builder.gep(args[0], [_WORD(next(places))])))

        return kind(words), emit

    signature = (types.CPointer(types.int64),)
    entry = numba.njit(signature, **OPTIONS)(lambda words: function(*unpacked(words)))
    module, machine = binding.parse_assembly(entry.inspect_llvm(signature)), target_machine()
    for each in module.functions:
        if each.name == entry.overloads[signature].fndesc.llvm_func_name:
            each.name, each.linkage = ENTRY, "external"
        elif not each.is_declaration:
            each.linkage = "internal"
            # Apart, each kernel's loops have all the registers.
            if "pokertui" in each.name and b"alwaysinline" not in b" ".join(each.attributes):
                each.add_function_attribute("noinline")
    # Now that nothing else can call the parts, they lose the many fields of their arguments that they never read.
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _skip_numbas_own_code() -> None:
    """numba would optimise and assemble every part for its own use, which is half of the time and is never run.

    This leaves numba unable to run anything in this process. Should a later version rename these, it is only slower.
    """
    machine = target_machine()

    def tidy(_: Any, module: Any) -> None:
        """Just enough to keep a part small, as it is copied into each of its callers."""
        passes, module.data_layout = binding.create_new_module_pass_manager(), str(machine.target_data)
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_instruction_combine_pass()
        passes.run(module, binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(speed_level=0)))

    codegen.CPUCodeLibrary._optimize_functions = tidy
    codegen.CPUCodeLibrary._optimize_final_module = lambda library: None
    codegen.JITCodeLibrary._finalize_specific = lambda library: None
    codegen.JITCPUCodegen.set_env = lambda codegen, name, environment: None


def _read(context: Any, builder: Any, kind: Any, next_word: Callable[[], Any]) -> Any:
    """Emits the code that builds one argument from its words."""
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(builder, kind, [_read(context, builder, part, next_word) for part in kind])
    if not isinstance(kind, types.Array):
        return next_word()
    element = context.get_data_type(kind.dtype)
    data, shape = builder.inttoptr(next_word(), element.as_pointer()), [next_word() for _ in range(kind.ndim)]
    strides = [_WORD(context.get_abi_sizeof(element))]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array = context.make_array(kind)(context, builder)
    context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()
