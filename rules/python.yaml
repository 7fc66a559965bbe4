# yaml-language-server: $schema=schema.json
version: 1
pack: python
target: PyTorch
external: true

parts:
  - python/autograd.yaml
  - python/builder.yaml
  - python/six.yaml
  - python/removed.yaml
  - python/numpy.yaml
