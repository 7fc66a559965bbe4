"""From the headers of a C extension to the C file that makes it a Python module."""

from __future__ import annotations

import re

COMMENT_OR_DIRECTIVE = re.compile(
    r"/\*.*?\*/|//[^\n]*|^[ \t]*#(?:\\\r?\n|[^\n])*", re.DOTALL | re.MULTILINE
)
PROTOTYPE = re.compile(r"\s*(?!\s|typedef\b)([\w\s*]*[\s*])(\w+)\s*\((.*)\)\s*", re.DOTALL)
TYPEDEF = re.compile(r"\s*typedef\s+([\w\s*]*[\s*])(\w+)\s*")
WORD = re.compile(r"\w+|[*\[]")
TENSOR = re.compile(r"TH(Cuda)?(Byte|Char|Short|Int|Long|Half|Float|Double|)Tensor")


def kind_of(declaration: str, typedefs: dict[str, str]) -> str:
    """What <tensorlift/th/binding.h> calls the type of a parameter or a result."""
    expanded = " ".join(typedefs.get(word, word) for word in WORD.findall(declaration))
    words = WORD.findall(expanded)
    depth = words.count("*") + words.count("[")
    if depth == 0:
        return (
            "real" if {"float", "double"} & {*words} else "void" if "void" in words else "integer"
        )
    for word in words:
        if depth == 1 and (tensor := TENSOR.fullmatch(word)):
            return f"torch.{'cuda.' if tensor[1] else ''}{tensor[2] or 'Float'}Tensor"
    return "string" if depth == 1 and "char" in words else "pointer"


def field_of(kind: str) -> str:
    return kind if kind in ("integer", "real") else "pointer"


def generate(module: str, headers: str, with_cuda: bool) -> str:
    """The result is C++ too, since some builds set CC=g++."""
    typedefs: dict[str, str] = {}
    functions = {}
    for statement in re.split(r"[;{}]", COMMENT_OR_DIRECTIVE.sub(" ", headers)):
        if typedef := TYPEDEF.fullmatch(statement):
            typedefs[typedef[2]] = typedefs.get(typedef[1].strip(), typedef[1])
        elif prototype := PROTOTYPE.fullmatch(statement):
            parameters = [] if prototype[3].strip() in ("", "void") else prototype[3].split(",")
            functions[prototype[2]] = [kind_of(d, typedefs) for d in (prototype[1], *parameters)]

    lines = [f"#include <{'THC/THC' if with_cuda else 'TH/TH'}.h>", PRELUDE, headers]
    for name, (result, *kinds) in functions.items():
        values = (f"TENSORLIFT_ANY(v[{i}].{field_of(kind)})" for i, kind in enumerate(kinds, 1))
        store = {"void": "", "integer": "v->integer = ", "real": "v->real = "}.get(
            result, "v->pointer = (void *)"
        )
        lines.append(f"static void tensorlift_call_{name}(tensorlift_value *v) {{")
        lines.append(f"  {store}{name}({', '.join(values)});\n}}")
    lines.append("static const tensorlift_function tensorlift_functions[] = {")
    for name, kinds in functions.items():
        lines.append(f'  {{"{name}", "{" ".join(kinds)}", tensorlift_call_{name}}},')
    lines.append(f"""  {{0, 0, 0}}}};
TH_API __attribute__((visibility("default"))) void *PyInit_{module}(void);
void *PyInit_{module}(void) {{ return tensorlift_create_module("{module}", tensorlift_functions); }}
""")
    return "\n".join(lines)


PRELUDE = """#include <tensorlift/th/binding.h>
#include <stdbool.h>
#ifdef __cplusplus
template <typename From> struct tensorlift_any {
  From value;
  template <typename To> operator To() const { return (To)value; }
};
#define TENSORLIFT_ANY(value) tensorlift_any<__typeof__(value)>{value}
#else
#define TENSORLIFT_ANY(value) value
#endif
"""
