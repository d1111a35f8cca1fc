# Debian 12 or 13.
ARG BASE=debian:12-slim

FROM ${BASE} AS web
WORKDIR /source
COPY scripts/packages.txt scripts/
RUN apt-get update \
    && grep '^web ' scripts/packages.txt | cut -d' ' -f2- \
       | xargs apt-get install -y --no-install-recommends protobuf-compiler libprotobuf-dev
COPY . .
RUN scripts/build_web /web

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/packages.txt scripts/
RUN apt-get update \
    && grep '^build ' scripts/packages.txt | cut -d' ' -f2- \
       | xargs apt-get install -y --no-install-recommends dpkg-dev file
COPY . .
COPY --from=web /web build/release/share/lyceum/web
ARG CMAKE_OPTIONS
RUN --mount=type=cache,target=/root/.cache/ccache \
    cmake --preset release ${CMAKE_OPTIONS} \
    && bash -c 'source scripts/common.sh && build release --target lyceum lyceumd' \
    && cd build/release && cpack && mv lyceum_*.deb /lyceum.deb

FROM ${BASE}
# The package names the libraries that it needs.
COPY --from=build /lyceum.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/lyceum.deb ca-certificates curl \
    && rm -rf /tmp/lyceum.deb /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin lyceum \
    && install -d -o lyceum -g lyceum -m 700 /data \
    && install -d -o lyceum -g lyceum /secrets/metrics /secrets/grafana /secrets/postgres
COPY --chmod=755 deploy/make-secrets.sh /usr/local/bin/make-secrets
USER 10001:10001
ENV LYCEUM_DATA_DIR=/data LYCEUM_CACHE_DIR=/data/cache LYCEUM_HOST=0.0.0.0 LYCEUM_SERVER=127.0.0.1:50051
VOLUME /data
EXPOSE 50051 8050
HEALTHCHECK --interval=5s --timeout=3s --start-period=30s \
    CMD curl --fail --silent --insecure "http${LYCEUM_TLS_CERT:+s}://127.0.0.1:8050/healthz"
CMD ["lyceumd"]
