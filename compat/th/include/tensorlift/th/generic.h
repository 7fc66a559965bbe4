/* The names by which a generic file means its own element type. See generate.h. */
#ifndef TENSORLIFT_TH_GENERIC_H
#define TENSORLIFT_TH_GENERIC_H

/* Projects repeat some of these definitions, and a space would make theirs differ. */
/* clang-format off */
#define THTensor TH_CONCAT_3(TH,Real,Tensor)
#define THTensor_(NAME) TH_CONCAT_4(TH,Real,Tensor_,NAME)
#define THStorage TH_CONCAT_3(TH,Real,Storage)
#define THStorage_(NAME) TH_CONCAT_4(TH,Real,Storage_,NAME)
#define THBlas_(NAME) TH_CONCAT_4(TH,Real,Blas_,NAME)
#define THCTensor TH_CONCAT_3(TH,CReal,Tensor)
#define THCTensor_(NAME) TH_CONCAT_4(TH,CReal,Tensor_,NAME)
#define THCStorage TH_CONCAT_3(TH,CReal,Storage)
#define THCStorage_(NAME) TH_CONCAT_4(TH,CReal,Storage_,NAME)
/* clang-format on */

/* These expand their arguments first. */
#define TH_CONCAT_2(a, b) TENSORLIFT_TH_PASTE_2(a, b)
#define TH_CONCAT_3(a, b, c) TENSORLIFT_TH_PASTE_3(a, b, c)
#define TH_CONCAT_4(a, b, c, d) TENSORLIFT_TH_PASTE_4(a, b, c, d)
#define TH_CONCAT_STRING_2(a, b) TENSORLIFT_TH_QUOTE(a, b, , )
#define TH_CONCAT_STRING_3(a, b, c) TENSORLIFT_TH_QUOTE(a, b, c, )
#define TH_CONCAT_STRING_4(a, b, c, d) TENSORLIFT_TH_QUOTE(a, b, c, d)
#define TENSORLIFT_TH_PASTE_2(a, b) a##b
#define TENSORLIFT_TH_PASTE_3(a, b, c) a##b##c
#define TENSORLIFT_TH_PASTE_4(a, b, c, d) a##b##c##d
#define TENSORLIFT_TH_QUOTE(a, b, c, d) #a #b #c #d

/* THInf, for each type. */
#define TENSORLIFT_TH_MAX_Byte UCHAR_MAX
#define TENSORLIFT_TH_MAX_Char SCHAR_MAX
#define TENSORLIFT_TH_MAX_Short SHRT_MAX
#define TENSORLIFT_TH_MAX_Int INT_MAX
#define TENSORLIFT_TH_MAX_Long LONG_MAX
#define TENSORLIFT_TH_MAX_Half TH_float2half(INFINITY)
#define TENSORLIFT_TH_MAX_Float FLT_MAX
#define TENSORLIFT_TH_MAX_Double DBL_MAX

#endif
