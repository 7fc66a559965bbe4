version: 1
pack: p
rules:
  - id: a
    match: $t.kind<$T, int>()->f($a[0], -1, true) == ::p::g($rest...)
    where: {t: p::T}
    replace: "!p::h<$T>($a, {$rest...})"
  - id: b
    macro: FAIL($c, $m...)
    format: m
    replace: |
      CHECK($c, $m...)
