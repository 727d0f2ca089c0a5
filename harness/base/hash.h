/* A 64-bit hash, and a set that finds the items of an array by it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

uint64_t hash_number(uint64_t seed, uint64_t number);
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);

typedef struct {
    struct IndexSlot *slots;
    size_t capacity;
    size_t count;
} Index;

#define INDEX_MISSING SIZE_MAX

/* Whether the item at `position` is the one that `wanted` describes. */
typedef bool IndexMatch(const void *wanted, size_t position);

size_t index_find(const Index *index, uint64_t hash, IndexMatch *matches, const void *wanted);
/* Starts to load the slot that a later index_find() will look at. */
void index_fetch_ahead(const Index *index, uint64_t hash);
void index_add(Index *index, uint64_t hash, size_t position);
void index_free(Index *index);
