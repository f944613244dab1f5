/* Changes one value of a JSON input. Nearly every change of its bytes would end in jansson. */
#include <jansson.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

enum { WORD_BYTES = 64, SMALL_NUMBERS = 16 };

/* A member of an object, or without a key an element of an array. */
struct slot {
    json_t *owner, *value;
    const char *key;
    size_t index;
};

struct draw {
    struct slot slot;
    unsigned *seed;
    int seen;
};

// NOLINTBEGIN(misc-no-recursion): jansson limits the depth
static void offer_slots(json_t *owner, struct draw *draw)
{
    void *member = json_object_iter(owner);
    for (size_t at = 0; member || at < json_array_size(owner); at++) {
        struct slot slot = {owner,
                            member ? json_object_iter_value(member) : json_array_get(owner, at),
                            json_object_iter_key(member), at};
        if (rand_r(draw->seed) % ++draw->seen == 0)
            draw->slot = slot;
        offer_slots(slot.value, draw);
        member = json_object_iter_next(owner, member);
    }
}
// NOLINTEND(misc-no-recursion)

static json_t *changed_word(const char *word)
{
    char bytes[WORD_BYTES] = "";
    size_t size = strnlen(word, sizeof bytes);
    size = LLVMFuzzerMutate(memcpy(bytes, word, size), size, sizeof bytes);
    return json_stringn(bytes, strnlen(bytes, size));
}

/* NULL to remove the value. */
static json_t *new_value(const json_t *old, struct slot other, int choice)
{
    json_int_t number = json_integer_value(old);
    switch (choice % 6) {
    case 0:
        return NULL;
    case 1:
        return json_deep_copy(other.value);
    case 2:
        return json_string(other.key);
    case 3:
        return json_integer(choice / 6 % SMALL_NUMBERS);
    default:
        if (json_is_string(old))
            return changed_word(json_string_value(old));
        LLVMFuzzerMutate((uint8_t *)&number, sizeof number, sizeof number);
        return json_integer(number);
    }
}

static void change(struct slot slot, struct slot other, unsigned *seed)
{
    json_t *value = new_value(slot.value, other, rand_r(seed));
    if (slot.key && json_is_string(value) && rand_r(seed) % 2) {
        json_object_set_new(slot.owner, json_string_value(value), json_deep_copy(slot.value));
        json_decref(value);
    } else if (slot.key && value) {
        json_object_set_new(slot.owner, slot.key, value);
    } else if (slot.key) {
        json_object_del(slot.owner, slot.key);
    } else if (value) {
        (rand_r(seed) % 2 ? json_array_set_new : json_array_insert_new)(slot.owner, slot.index,
                                                                        value);
    } else {
        json_array_remove(slot.owner, slot.index);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    json_t *input = json_loadb((const char *)bytes, size, 0, NULL);
    struct draw draws[2] = {{.seed = &seed}, {.seed = &seed}};
    offer_slots(input, &draws[0]);
    offer_slots(input, &draws[1]);
    size_t new_size = 0;
    if (draws[0].seen > 0) {
        change(draws[0].slot, draws[1].slot, &seed);
        new_size = json_dumpb(input, (char *)bytes, room, JSON_COMPACT);
    }
    json_decref(input);
    return new_size > 0 && new_size <= room ? new_size : LLVMFuzzerMutate(bytes, size, room);
}
