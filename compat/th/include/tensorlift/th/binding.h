/* What the C file that the builder generates needs in order to be a Python module. */
#ifndef TENSORLIFT_TH_BINDING_H
#define TENSORLIFT_TH_BINDING_H

#ifdef __cplusplus
extern "C" {
#endif

/* An argument or a result. */
typedef union {
  long long integer;
  double real;
  void *pointer;
} tensorlift_value;

typedef struct {
  const char *name;
  /* The result's kind and then each parameter's, with spaces between: "void", "integer", "real",
   * "string", "pointer", or a tensor type as Python writes it, such as "torch.cuda.FloatTensor". */
  const char *kinds;
  /* Calls the function with values[1] and on, and puts its result in values[0]. */
  void (*call)(tensorlift_value *values);
} tensorlift_function;

/* The list ends with a null name. Gives a PyObject. */
void *tensorlift_create_module(const char *name, const tensorlift_function *functions);

#ifdef __cplusplus
}
#endif

#endif
