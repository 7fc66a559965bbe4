rules:
  - id: legacy-function
    python: [torch.autograd.Function, torch.autograd.function.Function]
    static_methods:
      forward: forward
      backward: backward
      apply: apply
      context: ctx
      # The backward method of an old function recorded no graph.
      decorator: torch.autograd.function.once_differentiable
      per_argument: needs_input_grad
      read_only: [requires_grad, metadata, next_functions, saved_tensors, saved_variables]
      subclasses: torch.autograd.function.InplaceFunction
      callers: [torch.autograd.gradcheck, torch.autograd.gradcheck.gradcheck]
      # A warning is shown only once for its place, however often it is reached.
      pure: [torch.nn.modules.utils._single, torch.nn.modules.utils._pair,
        torch.nn.modules.utils._triple, torch.autograd.Variable, torch.Size, torch.is_tensor,
        warnings.warn, .size, .dim, .numel, .contiguous, .detach, .view, .float, .double, .long,
        .int, .format]
      # As an argument of apply, such a tensor would make the result require a gradient.
      inputs: [torch.nn.Parameter, torch.nn.parameter.Parameter, .requires_grad_, requires_grad=]
    why: Calling an instance of an autograd function raises an error since PyTorch 1.5.
    advice: >-
      make forward and backward static methods that take ctx, give forward the constructor's
      arguments, return None from backward for each of those, and call the class's apply
    examples:
      - file: example.py
        before: |-
          from torch.autograd import Function

          class Scale(Function):
              def __init__(self, factor):
                  self.factor = factor

              def forward(self, x):
                  return x * self.factor

              def backward(self, grad):
                  return grad * self.factor

          def double(x):
              return Scale(2)(x)
        after: |-
          from torch.autograd import Function
          from torch.autograd.function import once_differentiable

          class Scale(Function):
              @staticmethod
              def forward(ctx, x, factor):
                  ctx.factor = factor

                  return x * ctx.factor

              @staticmethod
              @once_differentiable
              def backward(ctx, grad):
                  return grad * ctx.factor, None

          def double(x):
              return Scale.apply(x, 2)

  - id: mask-arithmetic
    python: torch.Tensor
    masks:
      tensors: [tensor, as_tensor, from_numpy, zeros, ones, empty, full, arange, linspace, eye, rand,
        randn, randint, zeros_like, ones_like, empty_like, full_like, rand_like, randn_like, cat,
        stack, abs, exp, log, sqrt, pow, sigmoid, tanh, softmax, clamp, sum, mean, norm, matmul, mm,
        bmm, where, gather, index_select, float, double, half, long, int, to, type_as, Tensor,
        FloatTensor, DoubleTensor, LongTensor, IntTensor, Variable]
      members: [cuda, is_cuda, requires_grad, contiguous, unsqueeze, numel, dim, permute, type_as,
        expand_as, view_as, masked_fill, masked_fill_, index_select, new_zeros, new_ones, new_empty,
        new_full, float, double, half, long]
      tests: [eq, ne, lt, le, gt, ge, isnan, isinf, isfinite, isclose, logical_and, logical_or,
        logical_not, logical_xor, bool]
      views: [view, view_as, reshape, flatten, squeeze, unsqueeze, expand, expand_as, repeat, t,
        transpose, permute, contiguous, clone, detach, data, cpu, cuda]
      consumers: [float, double, half, long, int, byte, bool, type_as, sum, nonzero, where, .where,
        .masked_fill, .masked_fill_, .masked_select, .masked_scatter, .masked_scatter_]
      lookalikes: [pandas, polars]
    why: Since PyTorch 1.2 a comparison gives bools and not bytes, and bools cannot be subtracted.
    advice: write ~mask to invert it, or convert it first, as in 1 - mask.float()
    examples:
      - file: example.py
        before: |-
          import torch

          def finite(x):
              return x[1 - torch.isinf(x)]
        after: |-
          import torch

          def finite(x):
              return x[~torch.isinf(x)]

  - id: dirty-not-returned
    python: torch.autograd.Function
    returned_arguments: mark_dirty
    why: PyTorch now raises an error unless forward returns each tensor that it marks as dirty.
    advice: >-
      return each of these from forward, and give backward a parameter for its gradient; for a buffer
      that needs none, also call mark_non_differentiable
    examples:
      - file: example.py
        before: |
          import torch
          class Count(torch.autograd.Function):
              @staticmethod
              def forward(ctx, x, calls):
                  ctx.mark_dirty(x, calls)
                  return x

  - id: integer-division
    python: torch.Tensor
    integer_division:
      integers: [LongTensor, IntTensor, ShortTensor, long, int, short]
      consumers: apply
    since: "1.7"
    why: Dividing integer tensors once gave integers, and now gives floating point.
    advice: >-
      the result is now a float tensor; if the function needs integers, write
      torch.div(a, b, rounding_mode="trunc"), or // where nothing is negative
    examples:
      - file: example.py
        before: |-
          import torch
          def pool(x, size, stride):
              return Pool.apply(x, torch.LongTensor(size) / torch.LongTensor(stride))
