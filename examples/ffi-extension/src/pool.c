#include <TH/TH.h>

static float pool_row(THFloatTensor *row) {
  const float *x = THFloatTensor_data(row);
  float *terms = malloc(row->size[0] * sizeof(float));
  float sum = 0;
  for (long i = 0; i < row->size[0]; i++)
    terms[i] = exp(x[i]);
  for (long i = 0; i < row->size[0]; i++)
    sum += terms[i];
  free(terms);
  return log(sum);
}

int soft_pool(THFloatTensor *input, THFloatTensor *output) {
  THArgCheck(input->nDimension == 2, 1, "expected a matrix, got %d dimensions", input->nDimension);
  input = THFloatTensor_newContiguous(input);
  const int rows = THFloatTensor_size(input, 0);
  THFloatTensor_resize1d(output, rows);

  THFloatTensor *row = THFloatTensor_new();
  for (int i = 0; i < rows; i++) {
    THFloatTensor_select(row, input, 0, i);
    THFloatTensor_set1d(output, i, pool_row(row));
  }

  THFloatTensor_free(row);
  THFloatTensor_free(input);
  return rows;
}
