# torch._six bridged Python 2 and 3. It lost names from PyTorch 1.6 on, and was removed in 2.0.
rules:
  - id: six
    python: torch._six
    drop_import: true
    why: The module is gone.
    advice: use Python's own names in place of those of torch._six
    examples:
      - file: example.py
        before: import torch._six
        after: import torch

  - id: six-${id}
    for_each:
      - {id: inf, old: inf, module: math, new: inf}
      - {id: nan, old: nan, module: math, new: nan}
      - {id: string-io, old: StringIO, module: io, new: StringIO}
    python: torch._six.${old}
    rename: ${module}.${new}
    why: The module is gone.
    examples:
      - file: example.py
        before: from torch._six import ${old}
        after: from ${module} import ${new}

  - id: six-${module}
    for_each:
      - {module: queue}
      - {module: builtins}
    python: torch._six.${module}
    rename: ${module}
    why: The module is gone.
    examples:
      - file: example.py
        before: from torch._six import ${module}
        after: import ${module}

  - id: six-container-abcs
    python: [torch._six.container_abcs, torch.nn.modules.utils.container_abcs,
      torch.utils.data.dataloader.container_abcs, torch.utils.data._utils.collate.container_abcs]
    rename: collections.abc
    import: collections.abc
    why: The module is gone.
    examples:
      - file: example.py
        before: from torch._six import container_abcs
        after: from collections import abc as container_abcs

  - id: six-${id}
    for_each:
      - {id: string-classes, old: string_classes, new: "(str, bytes)"}
      - {id: int-classes, old: int_classes, new: int}
    python:
      - torch._six.${old}
      - torch.utils.data.dataloader.${old}
      - torch.utils.data._utils.collate.${old}
    replace: ${new}
    why: The module is gone.
    examples:
      - file: example.py
        before: from torch._six import ${old}
        after: ${old} = ${new}

  - id: six-${id}
    for_each:
      - {id: py2, old: PY2, new: "False"}
      - {id: py3, old: PY3, new: "True"}
      - {id: imap, old: imap, new: map}
      - {id: exec, old: exec_, new: exec}
      - {id: file-not-found, old: FileNotFoundError, new: FileNotFoundError}
      - {id: istuple, old: istuple, new: "(lambda obj: isinstance(obj, tuple))"}
    python: torch._six.${old}
    replace: ${new}
    why: The module is gone.
    examples:
      - file: example.py
        before: from torch._six import ${old} as name
        after: name = ${new}

  - id: six-py37
    python: torch._six.PY37
    replace: (sys.version_info[:2] == (3, 7))
    import: sys
    why: The module is gone.
    examples:
      - file: example.py
        before: from torch._six import PY37
        after: |-
          import sys
          PY37 = (sys.version_info[:2] == (3, 7))

  - id: six-${id}
    for_each:
      - {id: with-metaclass, old: with_metaclass, advice: "write class C(Base, metaclass=Meta)"}
      - {id: raise-from, old: raise_from, advice: write raise error from cause}
      - {id: bind-method, old: bind_method, advice: "use types.MethodType(function, object)"}
      - {id: get-function, old: get_function_from_type, advice: "use getattr(cls, name, None)"}
    python: torch._six.${old}
    why: The module is gone.
    advice: ${advice}
    examples:
      - file: example.py
        before: from torch._six import ${old}
