#!/usr/bin/env bash
# HiveOS sources this, with the manifest and the flight sheet in scope, before each start.

# The flight sheet may list several URLs, and often leaves the scheme out.
jq -n --arg algo "$CUSTOM_ALGO" --arg urls "$CUSTOM_URL" --arg user "$CUSTOM_TEMPLATE" --arg pass "${CUSTOM_PASS:-x}" '{
    algo: $algo,
    pools: [$urls | scan("\\S+") | {url: (if contains("://") then . else "stratum+tcp://" + . end), $user, $pass}]
}' >"$CUSTOM_CONFIG_FILENAME"
printf '%s\n' "$CUSTOM_USER_CONFIG" >"$CUSTOM_CONFIG_FILENAME.options"
