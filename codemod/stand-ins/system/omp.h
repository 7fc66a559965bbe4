// Stands in for the OpenMP runtime's header, which belongs to a compiler that may not be Clang.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct omp_lock_t {
  void *opaque;
} omp_lock_t;

int omp_get_max_threads(void);
int omp_get_num_procs(void);
int omp_get_num_threads(void);
int omp_get_thread_num(void);
int omp_in_parallel(void);
double omp_get_wtime(void);
void omp_set_dynamic(int);
void omp_set_nested(int);
void omp_set_num_threads(int);
void omp_init_lock(omp_lock_t *);
void omp_destroy_lock(omp_lock_t *);
void omp_set_lock(omp_lock_t *);
void omp_unset_lock(omp_lock_t *);

#ifdef __cplusplus
}
#endif
