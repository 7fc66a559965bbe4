# Headers that other headers once brought in.
rules:
  - id: missing-${id}
    for_each:
      - {id: uint8, type: uint8_t}
      - {id: uint32, type: uint32_t}
      - {id: uint64, type: uint64_t}
      - {id: uintptr, type: std::uintptr_t}
    type: ${type}
    removed: true
    includes: cstdint
    why: From GCC 13 on, other standard headers no longer bring in <cstdint>.
    examples:
      - before: ${type} n;
        after: |
          #include <cstdint>
          ${type} n;

  - id: missing-${stream}
    for_each:
      - {stream: cout}
      - {stream: cerr}
    constant: std::${stream}
    removed: true
    includes: iostream
    why: Library headers, pybind11's among them, no longer bring in <iostream>.
    examples:
      - before: auto &out = std::${stream};
        after: |
          #include <iostream>
          auto &out = std::${stream};
