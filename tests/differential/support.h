// What the generated programs call. Each function prints enough to show a changed type or overload.
#pragma once

#include <cstdio>
#include <exception>
#include <map>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

inline int calls = 0;
inline int next() { return ++calls; }

inline void show(int value) { std::printf("int %d\n", value); }
inline void show(unsigned value) { std::printf("unsigned %u\n", value); }
inline void show(long value) { std::printf("long %ld\n", value); }
inline void show(unsigned long value) { std::printf("unsigned long %lu\n", value); }
inline void show(double value) { std::printf("double %.12g\n", value); }
inline void show(const char *text) { std::printf("text %s\n", text); }
inline void show(const std::string &text) { std::printf("string %s\n", text.c_str()); }

inline void showLong(long value) { show(value); }
inline void showReal(double value) { show(value); }
template <typename T>
void showSize(T value) {
  std::printf("%zu bytes, %g\n", sizeof value, static_cast<double>(value));
}
template <typename T>
void showCategory(T &&) {
  show(std::is_reference_v<T> ? "lvalue" : "rvalue");
}
template <typename T>
const T &same(const T &value) {
  return value;
}
template <typename Range>
void showAll(const Range &range) {
  for (auto element : range)
    showLong(element);
}

/// Prints the part of an error's message that is in brackets. The rest says where it was thrown.
template <typename Function>
void showError(Function function) {
  try {
    function();
  } catch (const std::exception &error) {
    std::string message = error.what();
    size_t begin = message.rfind("[["), end = message.rfind("]]");
    show(begin == std::string::npos ? "thrown" : message.substr(begin, end - begin));
  }
}

/// Runs a program in a process of its own, so that a sanitizer stops no other.
inline void run(int number, void (*program)()) {
  std::printf("== %d\n", number);
  std::fflush(stdout);
  int status = 0;
  if (fork() == 0) {
    program();
    show(calls);
    std::fflush(stdout);
    _exit(0);
  }
  if (wait(&status) < 0 || status != 0)
    std::puts("CRASHED");
}
