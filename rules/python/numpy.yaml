# One of these anywhere in a package may keep the extension in it from loading. Each new name means
# the same in every release of NumPy.
rules:
  - id: numpy-${old}
    for_each:
      - {old: int, new: int}
      - {old: float, new: float}
      - {old: complex, new: complex}
      - {old: object, new: object}
      - {old: str, new: str}
      - {old: unicode, new: str}
    python: numpy.${old}
    replace: ${new}
    why: It was Python's own type, and NumPy 1.24 has removed the alias.
    examples:
      - file: example.py
        before: |-
          import numpy as np
          x = np.zeros(2, dtype=np.${old})
        after: |-
          import numpy as np
          x = np.zeros(2, dtype=${new})

  - id: numpy-${id}
    for_each:
      - {id: float64, old: float_, new: float64}
      - {id: complex128, old: complex_, new: complex128}
      - {id: string, old: string_, new: bytes_}
      - {id: unicode-scalar, old: unicode_, new: str_}
      - {id: inf, old: Inf, new: inf}
      - {id: infty, old: infty, new: inf}
      - {id: nan, old: NaN, new: nan}
      - {id: infinity, old: Infinity, new: inf}
      - {id: pinf, old: PINF, new: inf}
      - {id: nan-capitals, old: NAN, new: nan}
      - {id: bool8, old: bool8, new: bool_}
      - {id: int0, old: int0, new: intp}
      - {id: cfloat, old: cfloat, new: complex128}
      - {id: round, old: round_, new: round}
      - {id: mat, old: mat, new: asmatrix}
      - {id: product, old: product, new: prod}
      - {id: cumproduct, old: cumproduct, new: cumprod}
      - {id: alltrue, old: alltrue, new: all}
      - {id: sometrue, old: sometrue, new: any}
    python: numpy.${old}
    rename: numpy.${new}
    why: NumPy 2 has removed the alias.
    examples:
      - file: example.py
        before: |-
          import numpy as np
          name = np.${old}
        after: |-
          import numpy as np
          name = np.${new}

  - id: numpy-${name}
    for_each:
      - {module: lib, name: pad}
      - {module: lib.arraysetops, name: isin}
      - {module: lib.arraysetops, name: unique}
    python: numpy.${module}.${name}
    rename: numpy.${name}
    why: NumPy 2 has it only in its main module.
    examples:
      - file: example.py
        before: from numpy.${module} import ${name}
        after: from numpy import ${name}

  - id: numpy-${id}
    for_each:
      - {id: arraypad, module: arraypad}
      - {id: arraysetops, module: arraysetops}
      - {id: function-base, module: function_base}
      - {id: histograms, module: histograms}
      - {id: index-tricks, module: index_tricks}
      - {id: polynomial, module: polynomial}
      - {id: shape-base, module: shape_base}
      - {id: twodim-base, module: twodim_base}
      - {id: type-check, module: type_check}
      - {id: utils, module: utils}
    python: numpy.lib.${module}
    if_missing: true
    why: NumPy 2 has made the module private.
    advice: take the name from numpy itself
    examples:
      - file: example.py
        before: import numpy.lib.${module}
