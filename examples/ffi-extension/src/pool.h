/* output[i] = log(sum(exp(input[i]))). Gives the number of rows. */
int soft_pool(THFloatTensor *input, THFloatTensor *output);
