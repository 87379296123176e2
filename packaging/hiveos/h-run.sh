#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=packaging/hiveos/h-manifest.conf
. ./h-manifest.conf

if ! ./hashlode --version; then
    echo "hashlode needs its libraries: apt-get install libcurl4 libjansson4 libmicrohttpd12" >&2
    exit 1
fi
# xargs splits the extra options at spaces and honours quotes, but expands and runs nothing.
words=$(xargs -r printf '%s\n' <"$CUSTOM_CONFIG_FILENAME.options")
mapfile -t options < <(printf %s "$words")
mkdir -p "$(dirname "$CUSTOM_LOG_BASENAME")"
exec ./hashlode --config "$CUSTOM_CONFIG_FILENAME" --http-bind "$HASHLODE_HTTP_PORT" \
    --log-file "$CUSTOM_LOG_BASENAME.log" "${options[@]}"
