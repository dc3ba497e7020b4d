#include "trade_off.h"

#include <stdio.h>

#include "crossover.h"
#include "tools/support/kernels.h"

enum { CHOICES = KEYING_OPTIONS + 2, KEYS = 8, MESSAGE_BLOCKS = 256 };
enum work { NEW_AND_FREE, CBC, ECB, WORKS };

struct choice {
    const char *name;
    unsigned flags;
    size_t key_length;
    moray_key *key;
    struct samples cycles[WORKS];
};

static uint8_t key_bytes[KEYS][MORAY_MAX_KEY_BYTES];
static uint8_t iv[MORAY_BLOCK_SIZE];
static _Alignas(64) uint8_t message[MESSAGE_BLOCKS * MORAY_BLOCK_SIZE];

static void new_and_free(const void *argument) {
    const struct choice *choice = argument;
    for (size_t index = 0; index < KEYS; index++) {
        moray_key *key = NULL;
        moray_key_new(&key, MORAY_TWOFISH, key_bytes[index], choice->key_length, choice->flags);
        moray_key_free(key);
    }
}

static void cbc(const void *argument) {
    const struct choice *choice = argument;
    moray_cbc_encrypt(choice->key, iv, message, message, sizeof message);
}

static void ecb(const void *argument) {
    const struct choice *choice = argument;
    moray_ecb_encrypt(choice->key, message, message, sizeof message);
}

static void sample(struct choice *choice, const struct timer *timer) {
    static work_fn *const works[WORKS] = {new_and_free, cbc, ecb};
    for (enum work work = NEW_AND_FREE; work < WORKS; work++) {
        works[work](choice);
        fill_randomly(key_bytes[0], sizeof key_bytes);
        const double cycles = timer_cycles_of(timer, works[work], choice);
        samples_add(&choice->cycles[work], cycles / (work == NEW_AND_FREE ? KEYS : MESSAGE_BLOCKS));
    }
}

static double least(const struct choice *choice, enum work work) {
    return samples_statistic(&choice->cycles[work], MINIMUM);
}

static void find_best(const struct choice *choices, size_t count, enum work work, size_t *from) {
    struct cost costs[CHOICES];
    for (size_t index = 0; index < count; index++) {
        const struct choice *choice = &choices[index];
        costs[index] = (struct cost){least(choice, NEW_AND_FREE), least(choice, work),
                                     moray_widest(&choice->key->ladder)->batch, least(choice, CBC)};
    }
    find_crossovers(costs, from, count);
}

static void print_choices(const struct choice *choices, size_t count) {
    size_t from[WORKS][CHOICES];
    find_best(choices, count, CBC, from[CBC]);
    find_best(choices, count, ECB, from[ECB]);
    printf("\n%3zu-bit key %9s %9s %19s %19s\n", 8 * choices->key_length, "key", "new and",
           "CBC encryption", "ECB encryption");
    printf("%-11s %9s %9s %9s %9s %9s %9s  %s\n", "", "bytes", "free", "a block", "best from",
           "a block", "best from", "kernel");
    for (size_t index = 0; index < count; index++) {
        const struct choice *choice = &choices[index];
        printf("%-11s %9zu %9.0f", choice->name, key_memory(choice->key),
               least(choice, NEW_AND_FREE));
        for (enum work work = CBC; work < WORKS; work++) {
            printf(" %9.0f", least(choice, work));
            if (from[work][index]) {
                printf(" %9zu", from[work][index] * MORAY_BLOCK_SIZE);
            } else {
                printf(" %9s", "never");
            }
        }
        printf("  %s%s\n", moray_key_kernel(choice->key),
               moray_key_is_constant_time(choice->key) ? "" : " (leaks)");
    }
}

const char *show_trade_off(struct trust *trust, unsigned rounds, unsigned flags) {
    static const struct keying_option without_option[2] = {{0, "default"},
                                                           {MORAY_VARIABLE_TIME, "variable"}};
    static struct choice choices[KEY_LENGTHS * CHOICES];
    size_t first[KEY_LENGTHS + 1] = {0};  // of each key length's choices
    size_t count = 0;
    const char *left_out = NULL;
    for (size_t length = 0; length < KEY_LENGTHS; length++) {
        for (size_t index = 0; index < CHOICES; index++) {
            struct choice *choice = &choices[count];
            const struct keying_option option =
                index < 2 ? without_option[index] : keying_options[index - 2];
            choice->name = option.name;
            choice->flags = flags | option.flag;
            choice->key_length = key_length(length);
            const moray_status status = moray_key_new(&choice->key, MORAY_TWOFISH, key_bytes[0],
                                                      choice->key_length, choice->flags);
            if (status == MORAY_OK) {
                count++;
            } else if (status != MORAY_ERROR_KEYING_NOT_CONSTANT_TIME &&
                       status != MORAY_ERROR_TWO_TIMINGS) {
                left_out = moray_status_message(status);
            }
        }
        first[length + 1] = count;
    }

    const struct timer timer = timer_here(true);
    for (unsigned round = 0; round < rounds; round++) {
        trust_time_chains(trust, &timer);
        for (size_t index = 0; index < count; index++) {
            sample(&choices[index], &timer);
        }
    }

    trust_print(trust);
    printf(
        "\nTwofish, in core cycles (minimum). 'best from' is the length in bytes from which an\n"
        "option is the cheapest way to make a key, encrypt one message and free the key.\n");
    for (size_t length = 0; length < KEY_LENGTHS; length++) {
        print_choices(&choices[first[length]], first[length + 1] - first[length]);
    }
    for (size_t index = 0; index < count; index++) {
        for (enum work work = NEW_AND_FREE; work < WORKS; work++) {
            trust_count_figure(trust, &choices[index].cycles[work]);
        }
        moray_key_free(choices[index].key);
    }
    return left_out;
}
