#!/usr/bin/env bash
# HiveOS's agent sources this, and reads khs and stats.
# shellcheck disable=SC2034

# shellcheck source=packaging/hiveos/h-manifest.conf
. "$(dirname "${BASH_SOURCE[0]}")/h-manifest.conf"

khs=0
stats=null
if hashlode_summary=$(curl -fs --max-time 5 --noproxy '*' "http://127.0.0.1:$HASHLODE_HTTP_PORT/api/v1/summary"); then
    khs=$(jq '.hashes_per_second / 1000' <<<"$hashlode_summary")
    stats=$(jq -c '{
        hs: [.devices[].hashes_per_second / 1000], hs_units: "khs",
        temp: [.devices[] | .celsius // 0], fan: [.devices[] | .fan_percent // 0], bus_numbers: [.devices[].pci_bus],
        uptime: (.uptime_seconds | floor), ar: [.shares.accepted, .shares.rejected], algo: .algorithm, ver: .version
    }' <<<"$hashlode_summary")
fi
