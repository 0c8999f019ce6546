"""Four changes to mypyc's C that its options do not offer. Each fails loudly if that C is no longer as expected."""

import re

_POOL_SIZE = 4096  # objects of one class: enough for the vectors that a tick of a thousand balls frees at once

# Python.h declares `_Py_Dealloc` and calls it from its macros, so the name is replaced before that is included.
_BEFORE = """
#define _Py_Dealloc dealloc_object
struct _object;
static void dealloc_object(struct _object *object);
"""
_AFTER = """
#undef _Py_Dealloc
PyAPI_FUNC(void) _Py_Dealloc(PyObject *);
__attribute__((noinline)) static void dealloc_object(PyObject *object) {
    if (Py_TYPE(object) == CPyType_vector___Vec3) vector___Vec3_dealloc((void *)object);
    else _Py_Dealloc(object);
}
"""

# A compiled class keeps its fields in a struct, and its `tp_traverse` visits each reference that the struct holds.
_COPY_STRUCT = """
static int add_reference(PyObject *field, void *type) {
    if (field != type) Py_INCREF(field);
    return 0;
}
static PyObject *copy_struct(PyObject *original) {
    PyTypeObject *type = Py_TYPE(original);
    PyObject *clone = type->tp_alloc(type, 0);
    if (!clone) return NULL;
    memcpy(clone + 1, original + 1, type->tp_basicsize - sizeof(PyObject));
    type->tp_traverse(clone, add_reference, type);
    return clone;
}
static int is_plain_struct(PyTypeObject *type) {
    return type->tp_traverse && !type->tp_dictoffset && !type->tp_weaklistoffset;
}
"""


def tuned(source: str) -> str:
    return _free_vectors_directly(_deepen_free_lists(_shrink_cold_code(_copy_states_whole(source))))


def _copy_states_whole(source: str) -> str:
    """The state is copied on every tick, and looking up a thousand fields by name is slow."""
    return _replace(
        r"^(PyObject \*CPyDef_state_schema____shallow_copy\(PyObject \*(\w+)\) \{)",
        _COPY_STRUCT + r"\1 if (is_plain_struct(Py_TYPE(\2))) return copy_struct(\2);",
        source,
    )


def _deepen_free_lists(source: str) -> str:
    """`free_list_len` can only be 1, and an expression such as `a + b * t` needs more objects than that at once."""
    classes = sorted(set(re.findall(r"(\w+)_free_instance == NULL", source)))
    take = r"if \((\w+)_free_instance != NULL\) \{\s+self = \1_free_instance;\s+\1_free_instance = NULL;"
    give = r"if \((\w+)_free_instance == NULL\) \{\s+\1_free_instance = self;"
    source = _replace(take, r"if (\1_pooled) { self = \1_pool[--\1_pooled];", source)
    source = _replace(give, rf"if (\1_pooled < {_POOL_SIZE}) {{ \1_pool[\1_pooled++] = self;", source)
    return "".join(f"static void *{name}_pool[{_POOL_SIZE}]; static int {name}_pooled;\n" for name in classes) + source


def _free_vectors_directly(source: str) -> str:
    """Most objects that are freed are vectors, and the way through the interpreter costs more than their arithmetic."""
    return _BEFORE + source + _AFTER


def _shrink_cold_code(source: str) -> str:
    """Modules' top levels, and the wrappers that interpreted code calls through, are a third of the code."""
    return _replace(
        r"^((char CPyDef_\w+___top_level__|PyObject \*CPyPy_\w+)\(.*\) \{)",
        r"__attribute__((cold, minsize)) \1",
        source,
    )


def _replace(pattern: str, replacement: str, source: str) -> str:
    changed, count = re.subn(pattern, replacement, source, flags=re.MULTILINE)
    if not count:
        raise ValueError(f"mypyc's C has nothing that matches {pattern}")
    return changed
