# Operators that are gone. Few of their replacements take the same arguments.
rules:
  - id: ${id}
    for_each:
      - {id: refine-names, method: refine_names}
      - {id: rename, method: rename}
      - {id: align-to, method: align_to}
      - {id: align-as, method: align_as}
    method: at::Tensor::${method}
    removed: true
    why: PyTorch has removed it.
    advice: named tensors are gone; keep track of dimensions by index
    examples:
      - before: void f(at::Tensor x) { x.${method}(x); }

  - id: dimname
    type: at::Dimname
    removed: true
    why: PyTorch has removed it.
    advice: named tensors are gone; keep track of dimensions by index
    examples:
      - before: void f(at::Tensor x) { at::Dimname *name; }

  - id: cholesky
    function: at::cholesky
    removed: true
    rename: linalg_cholesky
    exact: true
    since: "1.13"
    why: It takes the same arguments under its new name.
    examples:
      - before: void f(at::Tensor x) { at::cholesky(x, true); }
        after: void f(at::Tensor x) { at::linalg_cholesky(x, true); }

  - id: matrix-rank
    function: at::matrix_rank
    rename: linalg_matrix_rank
    exact: true
    unsafe: true
    since: "1.10"
    why: A second argument may now be read as a tolerance.
    examples:
      - before: void f(at::Tensor x) { at::matrix_rank(x); }
        after: void f(at::Tensor x) { at::linalg_matrix_rank(x); }

  - id: ${id}
    for_each:
      - id: qr
        old: qr
        advice: 'use at::linalg_qr(a, some ? "reduced" : "complete")'
      - id: symeig
        old: symeig
        advice: use at::linalg_eigh(a, "U") or linalg_eigvalsh; the default triangle is now the lower
      - id: eig
        old: eig
        advice: use at::linalg_eig, whose results are complex and not pairs of reals
      - id: solve
        old: solve
        advice: use at::linalg_solve(a, b); the arguments swap, and it gives one tensor
      - id: gesv
        old: gesv
        advice: use at::linalg_solve(a, b); the arguments swap, and it gives one tensor
      - id: lstsq
        old: lstsq
        advice: use at::linalg_lstsq(a, b); the arguments swap, and the solution has no residual rows
      - id: gels
        old: gels
        advice: use at::linalg_lstsq(a, b); the arguments swap, and the solution has no residual rows
      - id: potrf
        old: potrf
        advice: use at::linalg_cholesky(a, true); the default triangle is now the lower
      - id: potrs
        old: potrs
        advice: use at::cholesky_solve(b, u, true)
      - id: potri
        old: potri
        advice: use at::cholesky_inverse(u, true)
      - id: trtrs
        old: trtrs
        advice: use at::linalg_solve_triangular(a, b, upper); the arguments swap
      - id: btrifact
        old: btrifact
        advice: use at::linalg_lu_factor
      - id: btrisolve
        old: btrisolve
        advice: use at::linalg_lu_solve(lu, pivots, b); the right-hand side comes last
      - id: pstrf
        old: pstrf
        advice: there is no replacement; factor without pivoting, with at::linalg_cholesky_ex
      - id: cudnn-convolution-backward-weight
        old: cudnn_convolution_backward_weight
        advice: use at::convolution_backward, with a mask that asks for the weight alone
      - id: thnn-conv2d-forward
        old: thnn_conv2d_forward
        advice: use at::convolution
    function: at::${old}
    removed: true
    why: PyTorch has removed it.
    advice: ${advice}
    examples:
      - before: void f(at::Tensor x) { at::${old}(x); }

  - id: ${old}
    for_each:
      - {old: rfft, new: "at::fft_rfftn, or fft_fftn for two-sided output"}
      - {old: irfft, new: at::fft_irfftn}
      - {old: fft, new: at::fft_fftn}
      - {old: ifft, new: at::fft_ifftn}
    function: at::${old}
    removed: true
    why: PyTorch has removed it.
    advice: >-
      use ${new}; the old second argument counts dimensions, and the new one is a signal length;
      normalized becomes "ortho", and view_as_real or view_as_complex restores the old layout
    examples:
      - before: void f(at::Tensor x) { at::${old}(x); }

  - id: ${old}-method
    for_each:
      - {old: cholesky}
      - {old: qr}
      - {old: symeig}
      - {old: eig}
      - {old: solve}
      - {old: lstsq}
      - {old: rfft}
      - {old: irfft}
      - {old: fft}
      - {old: ifft}
    method: at::Tensor::${old}
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/${old}` names
    examples:
      - before: void f(at::Tensor x) { x.${old}(); }

  - id: linalg-namespace
    namespace: torch::linalg
    removed: true
    why: PyTorch has removed it.
    advice: use the functions at::linalg_*, as in at::linalg_inv
    examples:
      - before: |
          #include <torch/types.h>
          void f(at::Tensor x) { torch::linalg::inv(x); }
