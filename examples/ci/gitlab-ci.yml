# For an image that has tensorlift and the project's PyTorch on its path.
tensorlift:
  variables:
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
  cache:
    key: tensorlift
    paths: [.cache/tensorlift]
    when: always
  script:
    - tensorlift check --baseline tensorlift.baseline
