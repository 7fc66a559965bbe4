# Texture and surface references. An object has to reach each kernel as an argument, so no edit is
# local.
rules:
  - id: ${id}
    for_each:
      - {id: texture, type: texture, example: "texture<float, 2> image;"}
      - {id: texture-reference, type: textureReference, example: "textureReference *image;"}
    type: ${type}
    removed: true
    why: CUDA 12 has removed texture references.
    advice: use a texture object, made by cudaCreateTextureObject and passed to the kernel
    examples:
      - before: ${example}

  - id: bind-texture
    prefix: cudaBindTexture
    why: CUDA 12 has removed texture references.
    advice: use a texture object, made by cudaCreateTextureObject and passed to the kernel
    examples:
      - before: void f() { cudaBindTexture(0); }

  - id: ${id}
    for_each:
      - {id: surface, type: surface, example: "surface<void, 2> image;"}
      - {id: surface-reference, type: surfaceReference, example: "surfaceReference *image;"}
    type: ${type}
    removed: true
    why: CUDA 12 has removed surface references.
    advice: use a surface object, made by cudaCreateSurfaceObject and passed to the kernel
    examples:
      - before: ${example}

  - id: ${id}
    for_each:
      - {id: unbind-texture, old: cudaUnbindTexture, advice: call cudaDestroyTextureObject on a texture object}
      - {id: get-texture-reference, old: cudaGetTextureReference, advice: keep the handle that cudaCreateTextureObject gives}
      - {id: texture-alignment-offset, old: cudaGetTextureAlignmentOffset, advice: "use a texture object, which needs aligned memory and has no offset"}
      - {id: bind-surface, old: cudaBindSurfaceToArray, advice: "use a surface object, made by cudaCreateSurfaceObject and passed to the kernel"}
      - {id: get-surface-reference, old: cudaGetSurfaceReference, advice: keep the handle that cudaCreateSurfaceObject gives}
    function: ${old}
    removed: true
    why: CUDA 12 has removed texture and surface references.
    advice: ${advice}
    examples:
      - before: void f() { ${old}(0); }
