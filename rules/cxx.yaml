# yaml-language-server: $schema=schema.json
# What C++20, which PyTorch now needs, has taken away. libstdc++ keeps most of what the standard
# removed, such as std::result_of, std::auto_ptr and std::random_shuffle, so those have no rule.
version: 1
pack: cxx
target: PyTorch
external: true
version_macros: []
prelude: |
  #include <c10/macros/Macros.h>
  #include <istream>
  #include <math.h>
  #include <memory>
  #include <string>

rules:
  - id: allocator-rebind
    error: (no member named|no template named) 'rebind' in '[^']*[aA]lloc|'rebind' following the 'template' keyword does not refer to a template
    spelling: std::allocator::rebind
    why: C++20 has removed the member.
    advice: write std::allocator_traits<A>::rebind_alloc<U> for A::rebind<U>::other
    examples:
      - before: |
          template <typename A> struct List { typename A::template rebind<char>::other bytes; };
          List<std::allocator<int>> list;

  - id: allocator-${id}
    for_each:
      - {id: pointer, names: "(const_)?pointer", new: "std::allocator_traits<A>::pointer or const_pointer"}
      - {id: reference, names: "(const_)?reference", new: "A::value_type & or const A::value_type &"}
    error: named '${names}' in 'std::allocator<
    spelling: std::allocator::${id}
    why: C++20 has removed the member.
    advice: write ${new}
    examples:
      - before: void f(std::allocator<int>::${id});

  - id: allocator-${id}
    for_each:
      - {id: construct, name: construct, new: "std::allocator_traits<A>::construct(a, p, ...)", arguments: "p, 1"}
      - {id: destroy, name: destroy, new: "std::allocator_traits<A>::destroy(a, p)", arguments: p}
      - {id: max-size, name: max_size, new: "std::allocator_traits<A>::max_size(a)", arguments: ""}
      - {id: address, name: address, new: "std::addressof(x)", arguments: "*p"}
    error: no member named '${name}' in 'std::allocator<
    spelling: std::allocator::${name}
    why: C++20 has removed the member.
    advice: call ${new}
    examples:
      - before: void f(std::allocator<int> a, int *p) { a.${name}(${arguments}); }

  - id: read-into-pointer
    error: invalid operands to binary expression \('[^']*(istream|ifstream|stringstream|fstream)[^)]*\)? and '(unsigned |signed )?char \*'
    spelling: ">> into a char *"
    why: C++20 has removed the operator, which could not know the size of the buffer.
    advice: read into a std::string, or into an array whose size is part of its type
    examples:
      - before: void f(std::istream &in, char *word) { in >> word; }

  - id: char8
    error: "'const char8_t ?(\\[[0-9]+\\]|\\*)'"
    spelling: a u8 literal as char
    why: In C++20 such a literal is made of char8_t.
    advice: drop the u8 if the file is UTF-8, or cast with reinterpret_cast<const char *>
    examples:
      - before: std::string name = u8"name";

  - id: lerp
    error: call to 'lerp' is ambiguous
    spelling: lerp
    why: C++20 has a std::lerp, which a using-directive or <math.h> puts beside the project's own.
    advice: qualify the call, or rename the project's function; std::lerp rounds differently
    examples:
      - before: |
          namespace geometry { float lerp(float a, float b, float t); }
          using namespace geometry;
          float middle = lerp(0.0F, 1.0F, 0.5F);
