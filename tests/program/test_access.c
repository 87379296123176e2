// Which hosts may use ccminer's API. No socket is opened.
#include "api/access.h"
#include "testing.h"

static enum permission permission_of(const struct access *access, const char *host)
{
    union endpoint peer;
    assert_true(endpoint_parse(&peer, host, 1, &(struct error){}));
    return access_check(access, &peer);
}

static void other_hosts_need_a_rule(void **)
{
    struct access access = {.allows_control = true};
    assert_int_equal(permission_of(&access, "127.0.0.1"), MAY_CONTROL);
    assert_int_equal(permission_of(&access, "::1"), MAY_CONTROL);
    assert_int_equal(permission_of(&access, "192.0.2.7"), MAY_NOT_CONNECT);
    assert_int_equal(permission_of(&access, "2001:db8::7"), MAY_NOT_CONNECT);
}

static void the_first_rule_that_fits_decides(void **)
{
    struct access access = {.allows_control = true};
    struct error error;
    assert_true(access_add_rule(&access, "W:192.0.2.7", &error) &&
                access_add_rule(&access, "R:192.0.2/25", &error) &&
                access_add_rule(&access, "2001:db8::/64", &error));
    assert_int_equal(permission_of(&access, "192.0.2.7"), MAY_CONTROL);
    assert_int_equal(permission_of(&access, "::ffff:192.0.2.127"), MAY_READ);
    assert_int_equal(permission_of(&access, "192.0.2.128"), MAY_NOT_CONNECT);
    assert_int_equal(permission_of(&access, "2001:db8::7"), MAY_CONTROL);
    assert_int_equal(permission_of(&access, "2001:db8:0:1::7"), MAY_NOT_CONNECT);
}

static void a_rule_alone_gives_no_control(void **)
{
    struct access access = {};
    assert_true(access_add_rule(&access, "W:0/0", &(struct error){}));
    assert_int_equal(permission_of(&access, "192.0.2.7"), MAY_READ);
}

static void bad_rules_are_refused(void **)
{
    const char *const RULES[] = {"192.0.2.0/33", "192.0.2.0/", "192.0.2.256", "rig", "/0"};
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++)
        assert_false(access_add_rule(&(struct access){}, RULES[i], &(struct error){}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_hosts_need_a_rule), cmocka_unit_test(the_first_rule_that_fits_decides),
        cmocka_unit_test(a_rule_alone_gives_no_control), cmocka_unit_test(bad_rules_are_refused)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
