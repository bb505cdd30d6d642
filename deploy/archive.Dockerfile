# An archive for Linux has this as its Dockerfile. It makes the same image as the repository's, from the binary beside it.
# It runs nothing, so any machine can build it for any CPU.
FROM alpine:3 AS system

FROM scratch
COPY --from=system /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --chown=0:0 --chmod=755 gomoku-bot /gomoku-bot
# An empty folder, which gives a new volume its owner.
COPY --from=system --chown=65532:65532 /srv /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/gomoku-bot"]
