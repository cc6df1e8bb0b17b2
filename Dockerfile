FROM rust:1.95-bookworm AS build
# Cargo features, such as `otlp`.
ARG FEATURES=""
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo run --locked --package areaway-notices > /THIRD-PARTY-NOTICES.txt \
    && cargo build --release --locked --package areaway-app --features "$FEATURES" \
    && cp target/release/areaway /areaway

FROM debian:bookworm-slim
# LibreOffice converts Word files, with fonts as wide as Word's, and Tesseract reads scans.
# The server runs without them. Add `tesseract-ocr-deu` and its kin for more languages.
ARG PROGRAMS="libreoffice-writer libreoffice-math fonts-liberation fonts-crosextra-carlito \
    fonts-crosextra-caladea fonts-dejavu-core tesseract-ocr"
# The certificates are the roots for TLS to the provider, the database, the bucket and the mail server.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates $PROGRAMS \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner=65532 --group=65532 --mode=700 /var/lib/areaway
COPY --from=build /areaway /usr/local/bin/areaway
COPY LICENSE-APACHE LICENSE-MIT /usr/share/doc/areaway/
COPY --from=build /THIRD-PARTY-NOTICES.txt /usr/share/doc/areaway/
COPY crates/reader/fonts/README.md crates/reader/fonts/LICENSE-* /usr/share/doc/areaway/fonts/

USER 65532:65532
WORKDIR /var/lib/areaway
ENV AREAWAY_LISTEN=0.0.0.0:3000 \
    AREAWAY_DATA_DIR=/var/lib/areaway \
    AREAWAY_LOG_FORMAT=json
EXPOSE 3000
ENTRYPOINT ["areaway"]
CMD ["serve"]
