#include "base/hash.h"

#include "base/memory.h"

#include <string.h>

struct IndexSlot {
    uint32_t hash;
    uint32_t position_plus_one;
};

uint64_t hash_number(uint64_t seed, uint64_t number)
{
    uint64_t mixed = (seed + 0x9e3779b97f4a7c15U) * 0xbf58476d1ce4e5b9U ^ number;
    mixed = (mixed ^ mixed >> 32) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 29;
}

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    uint64_t word = 0;
    seed = hash_number(seed, size);
    for (; size >= sizeof word; at += sizeof word, size -= sizeof word) {
        memcpy(&word, at, sizeof word);
        seed = hash_number(seed, word);
    }
    for (word = 0; size; size--)
        word = word << 8 | *at++;
    return hash_number(seed, word);
}

uint64_t hash_text(uint64_t seed, const char *text)
{
    return hash_bytes(seed, text, strlen(text));
}

size_t index_find(const Index *index, uint64_t hash, IndexMatch *matches, const void *wanted)
{
    if (!index->count)
        return INDEX_MISSING;
    const size_t mask = index->capacity - 1;
    for (size_t at = hash & mask; index->slots[at].position_plus_one; at = (at + 1) & mask) {
        const struct IndexSlot slot = index->slots[at];
        if (slot.hash == (uint32_t)hash && matches(wanted, slot.position_plus_one - 1))
            return slot.position_plus_one - 1;
    }
    return INDEX_MISSING;
}

void index_fetch_ahead(const Index *index, uint64_t hash)
{
    if (index->count)
        __builtin_prefetch(&index->slots[hash & (index->capacity - 1)]);
}

static void place(Index *index, struct IndexSlot slot)
{
    const size_t mask = index->capacity - 1;
    size_t at = slot.hash & mask;
    while (index->slots[at].position_plus_one)
        at = (at + 1) & mask;
    index->slots[at] = slot;
}

void index_add(Index *index, uint64_t hash, size_t position)
{
    if (2 * index->count >= index->capacity) {
        const Index old = *index;
        index->capacity = old.capacity ? 4 * old.capacity : 64;
        index->slots = allocate(index->capacity, sizeof *index->slots);
        for (size_t at = 0; at < old.capacity; at++)
            if (old.slots[at].position_plus_one)
                place(index, old.slots[at]);
        free(old.slots);
    }
    place(index, (struct IndexSlot){(uint32_t)hash, (uint32_t)position + 1});
    index->count++;
}

void index_free(Index *index)
{
    free(index->slots);
    *index = (Index){0};
}
