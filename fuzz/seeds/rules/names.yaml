version: 1
pack: p
external: true
message_macros: ["P_*"]
helpers: {h: "int h();"}
rules:
  - {id: a, method: p::T::a, args: 0, rename: b<int>, append: .v(), used: {object_of: [for]}}
  - {id: b, type: p::T, rename: U, rename_declaration: true, template_args: [_, int]}
  - {id: c, constant: p::c, used: {argument_of: p::f, parameter: m}, advice: no, since: "1.2"}
  - {id: d, header: p/a.h, rename: [p/b.h], last: true}
  - {id: e, prefix: Old, advice: no, examples: [{before: x, file: a.cu}]}
  - {id: f, build: cxx-standard}
  - {id: g, namespace: p, rename: q, rename_declaration: true, helper: h, includes: a.h}
