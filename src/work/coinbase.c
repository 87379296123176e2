#include "work/coinbase.h"

#include <string.h>

enum { SCRIPT_MAX_BYTES = 100, ROLLED_BYTES = 4, OP_1 = 0x51, SPECIAL_COINBASE_VERSION = 3 | 5 << 16 };

void add_compact_size(struct bytes *bytes, uint64_t size)
{
    if (size >= 0xfd)
        bytes_add_number(bytes, size <= UINT16_MAX ? 0xfd : 0xfe, 1);
    bytes_add_number(bytes, size, size < 0xfd ? 1 : size <= UINT16_MAX ? 2 : 4);
}

static void add_with_size(struct bytes *bytes, const struct bytes *part)
{
    add_compact_size(bytes, part->length);
    bytes_add(bytes, part->data, part->length);
}

// Gathers the payments that a template demands, in each of the shapes that Dash and its forks use.
static json_t *mandatory_payments(json_t *template)
{
    static const char *const KEYS[] = {"masternode", "smartnode", "superblock", "founder"};
    json_t *payments = json_array();
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        json_t *listed = json_object_get(template, KEYS[i]);
        if (json_is_array(listed))
            json_array_extend(payments, listed);
        else if (json_object_size(listed) > 0)
            json_array_append(payments, listed);
    }
    if (text_of(template, "payee"))
        json_array_append_new(payments, json_pack("{ss sO?}", "payee", text_of(template, "payee"), "amount",
                                                  json_object_get(template, "payee_amount")));
    return payments;
}

static const char *script_of(const struct payout *payout, json_t *payment)
{
    const char *script = text_of(payment, "script"), *address = text_of(payment, "payee");
    return script || !address ? script : text_of(payout->scripts, address);
}

json_t *coinbase_unknown_address(const struct payout *payout, json_t *template)
{
    if (!text_of(payout->scripts, payout->address))
        return json_string(payout->address);
    json_t *payments = mandatory_payments(template), *payment, *unknown = nullptr;
    size_t index;
    json_array_foreach(payments, index, payment)
    {
        if (!unknown && !script_of(payout, payment))
            unknown = json_string(text_of(payment, "payee"));
    }
    json_decref(payments);
    return unknown;
}

static bool add_output(struct bytes *outputs, json_int_t amount, const char *script)
{
    bytes_add_number(outputs, (uint64_t)amount, 8);
    add_compact_size(outputs, script ? strlen(script) / 2 : 0);
    return bytes_add_hex(outputs, script);
}

// Takes the payments out of the reward.
static bool add_payments(struct bytes *outputs, json_int_t *reward, const struct payout *payout,
                         json_t *payments, struct error *error)
{
    for (size_t i = 0; i < json_array_size(payments); i++) {
        json_t *payment = json_array_get(payments, i), *amount = json_object_get(payment, "amount");
        json_int_t value = json_is_integer(amount) ? json_integer_value(amount) : -1;
        if (value < 0 || !add_output(outputs, value, script_of(payout, payment)))
            return failure(error, "mandatory payment %zu lacks an amount or a script", i + 1);
        if (value > *reward)
            return failure(error, "its mandatory payments exceed coinbasevalue");
        *reward -= value;
    }
    return true;
}

static bool add_outputs(struct bytes *coinbase, const struct payout *payout, json_t *template,
                        const struct bytes *commitment, struct error *error)
{
    json_t *value = json_object_get(template, "coinbasevalue");
    json_int_t reward = json_integer_value(value);
    if (!json_is_integer(value) || reward < 0)
        return failure(error, "it has no coinbasevalue");
    json_t *payments = mandatory_payments(template);
    struct bytes others = {};
    add_compact_size(coinbase, 1 + json_array_size(payments) + (commitment->length > 0));
    bool is_good = add_payments(&others, &reward, payout, payments, error) &&
                   (add_output(coinbase, reward, text_of(payout->scripts, payout->address)) ||
                    failure(error, "the script of --coinbase-addr is not hex"));
    bytes_add(coinbase, others.data, others.length);
    if (commitment->length > 0) {
        bytes_add_number(coinbase, 0, 8);
        add_with_size(coinbase, commitment);
    }
    bytes_free(&others);
    json_decref(payments);
    return is_good;
}

// As a script writes a number: an opcode up to 16, and then the fewest bytes that leave the sign bit clear.
static void add_height(struct bytes *script, uint64_t height)
{
    size_t width = 0;
    while (height << 1 >> 8 * width)
        width++;
    bool is_opcode = height >= 1 && height <= 16;
    bytes_add_number(script, is_opcode ? OP_1 + height - 1 : width, 1);
    bytes_add_number(script, height, is_opcode ? 0 : width);
}

static bool add_input(struct job *job, const struct payout *payout, json_t *template, struct error *error)
{
    struct bytes script = {}, *coinbase = &job->coinbase;
    const char *flags = text_of(json_object_get(template, "coinbaseaux"), "flags");
    add_height(&script, job->height);
    bool is_good = !flags || bytes_add_hex(&script, flags);
    bytes_add_number(&script, SOLO_TAG_BYTES + ROLLED_BYTES, 1);
    bytes_add(&script, payout->tag, SOLO_TAG_BYTES);
    bytes_extend(&script, ROLLED_BYTES);
    is_good &= script.length <= SCRIPT_MAX_BYTES;

    add_compact_size(coinbase, 1);
    bytes_extend(coinbase, HASH_BYTES); // it spends nothing
    bytes_add_number(coinbase, UINT32_MAX, 4);
    add_with_size(coinbase, &script);
    job->extranonce_bytes = ROLLED_BYTES;
    job->extranonce_offset = coinbase->length - ROLLED_BYTES;
    bytes_add_number(coinbase, UINT32_MAX, 4); // the sequence number
    bytes_free(&script);
    return is_good || failure(error, "its coinbase flags are not hex, or too long for a coinbase");
}

bool coinbase_build(struct job *job, const struct payout *payout, json_t *template,
                    const struct bytes *commitment, struct error *error)
{
    struct bytes *coinbase = &job->coinbase;
    const char *payload = text_of(template, "coinbase_payload");
    bytes_add_number(coinbase, payload ? SPECIAL_COINBASE_VERSION : 1, 4);
    if (!add_input(job, payout, template, error) ||
        !add_outputs(coinbase, payout, template, commitment, error))
        return false;
    job->witness_offset = commitment->length > 0 ? coinbase->length : 0;
    bytes_add_number(coinbase, 0, 4); // the lock time
    if (payload)
        add_compact_size(coinbase, strlen(payload) / 2);
    return !payload || bytes_add_hex(coinbase, payload) || failure(error, "its coinbase_payload is not hex");
}
