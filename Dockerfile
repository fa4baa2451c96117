FROM rust:1.95-slim-trixie AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked && strip target/release/astrogator

# SQLite, the font and the TLS roots are compiled in, so the program needs only the C library.
FROM debian:trixie-slim
RUN useradd --system --uid 10001 astrogator && install --directory --owner astrogator --mode 700 /data
COPY --from=build /source/target/release/astrogator /usr/local/bin/
COPY LICENSE LICENSE-FONT /usr/share/doc/astrogator/
USER 10001
ENV DATABASE_URL=sqlite:///data/astrogator.db
VOLUME /data
ENTRYPOINT ["astrogator"]
CMD ["serve"]
