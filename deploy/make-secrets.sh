#!/bin/sh
# make-secrets password NAME: draws a password for /secrets/NAME, unless there is one.
# make-secrets metrics:       copies the metrics token, so that Prometheus never sees /data.
# Each folder is a volume that only those who need it mount, under whatever user they run as.
set -eu
umask 022

if [ "$1" = metrics ]; then
  install -m 644 /data/metrics.token /secrets/metrics/token
  exit
fi

folder=/secrets/$2
if [ ! -s "$folder/password" ]; then
  od -An -N24 -tx1 /dev/urandom | tr -d ' \n' >"$folder/password.new"
  mv "$folder/password.new" "$folder/password"
fi
if [ "$2" = postgres ]; then
  umask 077
  echo "*:*:*:*:$(cat "$folder/password")" >"$folder/pgpass"
fi
