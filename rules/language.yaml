# yaml-language-server: $schema=schema.json
# What today's compilers refuse or compile into a crash, whatever names the code uses.
version: 1
pack: language
target: PyTorch
external: true
version_macros: []
prelude: "// Each example stands alone."

rules:
  - id: missing-include
    declared_in: std
    why: One standard header no longer brings in another, and neither do PyTorch's and CUDA's.
    examples:
      - before: std::unique_ptr<int> p;
        after: |
          #include <memory>
          std::unique_ptr<int> p;

  - id: missing-return
    construct: missing-return
    message: this function has no return statement, and crashes when g++ optimises it
    why: From GCC 8 on, the end of a function that has to return a value counts as unreachable.
    advice: make it void, or return a value
    examples:
      - before: int clear(float *p) { *p = 0; }

  - id: dynamic-exception-spec
    construct: dynamic-exception-spec
    message: g++ refuses a list of exceptions
    why: C++17 has removed it.
    advice: delete the list; other exceptions then pass, where they ended the program
    examples:
      - before: void f() throw(int);

  - id: bool-increment
    construct: bool-increment
    message: g++ refuses to increment a bool
    why: C++17 has removed it.
    advice: assign true
    examples:
      - before: void f(bool &seen) { ++seen; }

  - id: template-id-constructor
    construct: template-id-constructor
    message: g++ refuses template arguments in the name of a constructor or destructor
    why: C++20 has removed this way to declare one.
    examples:
      - before: template <typename T> struct Box { Box<T>(); ~Box<T>(); };
        after: template <typename T> struct Box { Box(); ~Box(); };

  - id: redefinition
    construct: redefinition
    message: a library now defines this name itself
    why: >-
      Code filled gaps that have since been closed, such as atomicAdd for double before sm_60, and lerp
      before C++20. A clashing lerp becomes own_lerp, unless it is also a member or qualified.
    advice: delete the project's own if the library's does the same, and otherwise rename it
    examples:
      - before: |
          #include <cstdlib>
          static int rand() { return 4; }
