"""Deepens the free lists in mypyc's C.

Its option `free_list_len` can only be 1, and an expression such as `a + b * t` needs more vectors than that at once.
"""

import re

_POOL_SIZE = 4096  # objects of one class: enough for the vectors that a tick of a thousand balls frees at once


def deepened(source: str) -> str:
    """It fails loudly if that C is no longer as expected."""
    classes = sorted(set(re.findall(r"(\w+)_free_instance == NULL", source)))
    take = r"if \((\w+)_free_instance != NULL\) \{\s+self = \1_free_instance;\s+\1_free_instance = NULL;"
    give = r"if \((\w+)_free_instance == NULL\) \{\s+\1_free_instance = self;"
    source = _replace(take, r"if (\1_pooled) { self = \1_pool[--\1_pooled];", source)
    source = _replace(give, rf"if (\1_pooled < {_POOL_SIZE}) {{ \1_pool[\1_pooled++] = self;", source)
    return "".join(f"static void *{name}_pool[{_POOL_SIZE}]; static int {name}_pooled;\n" for name in classes) + source


def _replace(pattern: str, replacement: str, source: str) -> str:
    changed, count = re.subn(pattern, replacement, source)
    if not count:
        raise ValueError(f"mypyc's C has nothing that matches {pattern}. DODGEBALL_UNPATCHED=free-lists does without")
    return changed
