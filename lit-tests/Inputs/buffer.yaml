version: 1
pack: buffer
rules:
  - {id: block, type: "acme::Block", rename: Buffer}
  - {id: index, type: "acme::OldIndex", rename: Index}
