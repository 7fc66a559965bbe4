# Both hooks run the tensorlift on the path, so that it sees the PyTorch that the project builds with.
# One process takes all the files: it runs its own parses in parallel, and writes each file once.
- id: tensorlift
  name: tensorlift check
  description: Fail on uses of legacy tensor APIs.
  entry: tensorlift check --force-exclude
  language: system
  files: &sources \.(c|cc|cpp|cxx|cu|cuh|h|hh|hpp|hxx|inl|inc|ipp|tpp|tcc|txx|icc|cuhpp|cuinc|cmake)$|(^|/)(setup\.py|CMakeLists\.txt)$
  require_serial: true
- id: tensorlift-fix
  name: tensorlift fix
  description: Rewrite uses of legacy tensor APIs.
  entry: tensorlift fix --force-exclude
  language: system
  files: *sources
  require_serial: true
