# Utilities that the standard library has taken over. `since` is the PyTorch that requires the C++
# standard with the new name, and whose own functions no longer take the old type.
rules:
  - id: guts-make-unique
    function: c10::guts::make_unique
    removed: true
    rename: std::make_unique
    includes: memory
    since: "1.6"
    why: PyTorch has removed its copy.
    examples:
      - before: auto p = c10::guts::make_unique<int>(1);
        after: |
          #include <memory>
          auto p = std::make_unique<int>(1);

  - id: guts-void-t
    type: c10::guts::void_t
    removed: true
    rename: std::void_t
    includes: type_traits
    since: "2.1"
    why: PyTorch has removed its copy.
    examples:
      - before: using V = c10::guts::void_t<int>;
        after: |
          #include <type_traits>
          using V = std::void_t<int>;

  - id: guts-conjunction
    type: c10::guts::conjunction
    removed: true
    rename: std::conjunction
    includes: type_traits
    since: "2.1"
    why: PyTorch has removed its copy.
    examples:
      - before: using C = c10::guts::conjunction<>;
        after: |
          #include <type_traits>
          using C = std::conjunction<>;

  - id: guts-apply
    function: c10::guts::apply
    removed: true
    rename: std::apply
    includes: tuple
    since: "2.1"
    why: PyTorch has removed its copy.
    examples:
      - before: void f() { c10::guts::apply([] {}, std::tuple<>()); }
        after: |
          #include <tuple>
          void f() { std::apply([] {}, std::tuple<>()); }

  - id: guts-to-string
    function: c10::guts::to_string
    rename: c10::str
    unsafe: true
    why: >-
      Unlike std::to_string, c10::str takes any printable type; but it writes floating-point numbers
      with fewer digits.
    examples:
      - before: auto s = c10::guts::to_string(1);
        after: auto s = c10::str(1);

  - id: guts-if-constexpr
    function: c10::guts::if_constexpr
    why: PyTorch has removed it.
    advice: use if constexpr; a return in the lambda then leaves the enclosing function
    examples:
      - before: void f() { c10::guts::if_constexpr<true>([] {}); }

  - id: variant
    type: c10::variant
    removed: true
    rename: std::variant
    includes: variant
    since: "2.2"
    why: PyTorch has removed its copy.
    examples:
      - before: c10::variant<int, float> v;
        after: |
          #include <variant>
          std::variant<int, float> v;

  - id: value-or-else
    function: c10::value_or_else
    why: It is deprecated.
    advice: "write o ? *o : f(); value_or(f()) would always call f"
    examples:
      - before: int f(std::optional<int> o) { return c10::value_or_else(o, [] { return 1; }); }
