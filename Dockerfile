FROM rust:1.95-slim-bookworm AS build
WORKDIR /build
# With an explicit target, the flag reaches the binary but not the build scripts and macros.
ENV RUSTFLAGS="-C target-feature=+crt-static"

# The dependencies get a layer of their own, which a change to the source leaves cached.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src && touch src/lib.rs \
 && cargo build --profile dist --locked --target host-tuple

COPY src src
COPY examples/web examples/web
RUN touch src/lib.rs \
 && cargo build --profile dist --locked --target host-tuple \
 && mkdir -p /out/data \
 && cp target/*/dist/tictactoe /out/

FROM scratch
COPY --from=build /out/tictactoe /tictactoe
# For rediss://.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
# For sqlite:/data/games.db.
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV TICTACTOE_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/tictactoe", "healthcheck"]
ENTRYPOINT ["/tictactoe"]
