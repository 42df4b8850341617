# From the top of the repository:
#   docker build -f deploy/Dockerfile -t lightsout .
#   docker run -p 8080:8080 -v lightsout:/data lightsout
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/lightsout ./cmd/lightsout \
 && mkdir /out/data

FROM scratch
# The certificates are for an ACME authority, and for a Redis that is reached over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/lightsout /lightsout
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
# Nobody outside can reach the container's own address, so invitations must not name it.
ENV LIGHTSOUT_ADDR=:8080 LIGHTSOUT_DATA=/data LIGHTSOUT_LOG_FORMAT=json LIGHTSOUT_LOCAL_URL=none
EXPOSE 8080
ENTRYPOINT ["/lightsout"]
CMD ["serve"]
