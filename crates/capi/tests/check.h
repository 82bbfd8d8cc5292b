/* What the clients share: an assertion, and ways to look into a module. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))

enum { OP_NAME = 5, OP_STRING = 7, OP_ENTRY_POINT = 15, OP_DECORATE = 71 };
enum { LOCATION = 30, BINDING = 33, DESCRIPTOR_SET = 34 };

/* The first operand of the instruction whose string, at word `at`, is `text`. Otherwise -1. */
static inline int find_text(const unsigned* words, size_t count, unsigned opcode, size_t at, const char* text) {
  for (size_t i = 5; i < count; i += words[i] >> 16)
    if ((words[i] & 0xFFFF) == opcode && strcmp((const char*)&words[i + at], text) == 0) return (int)words[i + 1];
  return -1;
}

/* The value of a decoration of the variable `name`. Otherwise -1. */
static inline int decoration(const unsigned* words, size_t count, const char* name, unsigned kind) {
  const int id = find_text(words, count, OP_NAME, 2, name);
  for (size_t i = 5; i < count; i += words[i] >> 16)
    if ((words[i] & 0xFFFF) == OP_DECORATE && (int)words[i + 1] == id && words[i + 2] == kind) return (int)words[i + 3];
  return -1;
}
