/* Allocation that ends the program when memory runs out, and growing arrays. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define ARRAY(Type)      \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define PUSH(array, ...)                                                               \
    do {                                                                               \
        (array)->items = make_room((array)->items, (array)->count, &(array)->capacity, \
                                   sizeof(__typeof__(*(array)->items)));               \
        (array)->items[(array)->count] = (__VA_ARGS__);                                \
        (array)->count++;                                                              \
    } while (0)

#define EACH(item, array)                                    \
    for (__typeof__(*(array)->items) *item = (array)->items; \
         (array)->count && item < (array)->items + (array)->count; item++)

#define SORT(array, compare)                                                                     \
    do {                                                                                         \
        if ((array)->count)                                                                      \
            qsort((array)->items, (array)->count, sizeof(__typeof__(*(array)->items)), compare); \
    } while (0)

/* -1, 0 or 1, for qsort. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

void *allocated(void *memory) __attribute__((returns_nonnull));

/* Zeroed. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

void *resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
void *make_room(void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));
