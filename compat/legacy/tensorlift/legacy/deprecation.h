// How an old name announces itself. Each message ends with the rule that ports it, in brackets.
#pragma once

#define TENSORLIFT_PRAGMA(text) _Pragma(#text)

// TENSORLIFT_OLD_NAME marks a declaration, and TENSORLIFT_OLD_MACRO starts the body of a macro.
// The second is a pragma because GCC hides what a system header's macro does with a deprecated
// name.
#if defined(TENSORLIFT_LEGACY_ERRORS)
#define TENSORLIFT_OLD_MACRO(message) TENSORLIFT_PRAGMA(GCC error message)
#if __has_attribute(unavailable)
#define TENSORLIFT_OLD_NAME(message) __attribute__((unavailable(message)))
#else
#pragma GCC diagnostic error "-Wdeprecated-declarations"
#define TENSORLIFT_OLD_NAME(message) __attribute__((deprecated(message)))
#endif
#elif defined(TENSORLIFT_LEGACY_QUIET)
#define TENSORLIFT_OLD_MACRO(message)
#define TENSORLIFT_OLD_NAME(message)
#else
#define TENSORLIFT_OLD_MACRO(message) TENSORLIFT_PRAGMA(GCC warning message)
#define TENSORLIFT_OLD_NAME(message) __attribute__((deprecated(message)))
#endif
