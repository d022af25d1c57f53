ARG BUILDER=golang:1.26

FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /gridwright ./cmd/server

# The service reads no file and calls no one, so the image needs nothing beside it.
FROM scratch
COPY --from=build /gridwright /gridwright
# A number, so that Kubernetes can check runAsNonRoot.
USER 65532:65532
ENV GRIDWRIGHT_ADDR=:8080
EXPOSE 8080
ENTRYPOINT ["/gridwright"]
