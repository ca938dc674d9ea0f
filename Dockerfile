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
 && install -d -o 65532 -g 0 -m 775 /out/data \
 && cp target/*/dist/tictactoe /out/

FROM scratch
# The binary, and /data for SQLite. Group 0 may write there too, as OpenShift's arbitrary users need.
COPY --from=build /out /
# For rediss://.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
USER 65532:65532
ENV TICTACTOE_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/tictactoe", "healthcheck"]
ENTRYPOINT ["/tictactoe"]
# Heroku refuses an image with no CMD. This one only marks the end of the flags, and so changes nothing.
CMD ["--"]
