export PATH := $(CURDIR)/.tools/bin:$(PATH)

# Everything is built as a release is, so that each package is compiled once for the checks, the tests and the archives.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
export CGO_ENABLED ?= $(if $(findstring -race,$(GOFLAGS)),1,0)

GOLANGCI_VERSION := 2.12.2
GOLANGCI := $(CURDIR)/.tools/golangci-lint-$(GOLANGCI_VERSION)/bin/golangci-lint
NODE_MODULES := web/node_modules/.package-lock.json
GO_MODULES := . cmd/peerbench
BINARY := $(CURDIR)/.tools/lightsout
FUZZTIME ?= 2m

# A Go test is slow if its file's build line names the tag `slow`, and a browser test if it lies in web/e2e/slow.
SLOW := -tags slow

.PHONY: help test test-go test-web test-slow test-slow-go test-slow-web test-race tools all-tools binary
.PHONY: lint types fuzz bench chaos soak scale neighbours cluster dist fixtures

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 15

test: test-go test-web ## Install what the quick tests need, and run them

test-slow: test-slow-go test-race test-slow-web ## The same for the tests that are slow and seldom break

tools:
	@.ci/install-tools redis-server chromium

all-tools:
	@.ci/install-tools

# Go links it again only if a source has changed.
binary:
	go build -buildvcs=false -o $(BINARY) ./cmd/lightsout

test-go test-web test-slow-go test-slow-web test-race: export LIGHTSOUT_TEST_BINARY := $(BINARY)

# Some tests run the binary, which Go's cache of results cannot see into. Most wait more than they compute.
GO_TEST := -count 1 -p 2 -parallel 6

test-go: tools binary ## Run the quick Go tests
	go test $(GO_TEST) ./...

test-web: tools binary $(NODE_MODULES) ## Run the browser client's quick tests, in Chromium
	cd web && npm test

# The packages whose goroutines share memory. The suites in server/internal/test drive other processes, where the race
# detector would see nothing.
RACED := ./server $(addprefix ./server/internal/,compete/match edge/... identity limits play/... socket store/...)

test-slow-go: all-tools binary ## Run the slow Go tests, and the benchmark's tests
	.ci/test-slow-only "$(GO_TEST)" ./...
	go -C cmd/peerbench test $(GO_TEST) ./...

# The race detector needs a C compiler. SQLite's own code has no goroutines, and would take most of the time.
test-race: tools binary ## Run the server's quick tests under the race detector
	CGO_ENABLED=1 go test -race -gcflags='github.com/ncruces/go-sqlite3-wasm/...=-race=false -d=checkptr=0' $(GO_TEST) $(RACED)

test-slow-web: all-tools binary $(NODE_MODULES) ## Run the browser client's slow tests, in Chromium, Firefox and WebKit
	cd web && npm run test:slow

# On a fresh machine these compile every dependency, which goes faster with less collecting.
lint types: export GOGC := 400

lint: $(GOLANGCI) $(NODE_MODULES) ## Run golangci-lint and Biome
	@set -e; for module in $(GO_MODULES); do (cd $$module && $(GOLANGCI) run); done
	cd web && npm run lint

types: $(NODE_MODULES) ## Run go vet and tsc
	@set -e; for module in $(GO_MODULES); do go -C $$module vet $(SLOW) ./...; done
	cd web && npm run types

# Left alone, the fuzzer spends most of its time shortening inputs that are merely new.
fuzz: ## Run every fuzz target for FUZZTIME
	@set -e; grep -roE --include='*_test.go' '^func Fuzz[A-Za-z0-9]+' cmd protocol room server | \
	while IFS=': ' read -r file _ target; do \
		echo "$$target"; go test $(SLOW) "./$$(dirname $$file)" -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x; \
	done

bench: tools $(NODE_MODULES) ## Measure against the peers; BENCH passes flags
	cd cmd/peerbench && go run . $(BENCH)

chaos: all-tools ## Run the long fault test; SEED picks another schedule
	go test $(SLOW) ./server/internal/test/chaos -count 1 -v -timeout 30m -parallel 4 -long -seed $(or $(SEED),1)

soak: ## Play for 20 minutes, and check that memory, goroutines, files and the store level off
	go test $(SLOW) ./server/internal/test/endurance -count 1 -v -timeout 30m -parallel 2 -run TestSoak -soak 20m

scale: tools ## Measure start-up, joining and leaderboards on a usual store and one ten times as large
	go test $(SLOW) ./server/internal/test/endurance -count 1 -v -timeout 30m -run TestScale -scale

neighbours: tools ## Measure what a crowded room or a greedy address costs the others
	go test $(SLOW) ./server/internal/test/endurance -count 1 -run '^$$' -bench Beside -benchtime 1x

cluster: binary ## Run Redis and two nodes on this machine, until Ctrl-C
	@.ci/install-tools redis-server
	@exec deploy/cluster.sh $(BINARY)

dist: ## Build archives for Linux, macOS and Windows, with checksums, in dist/
	go run ./cmd/internal/dist

$(NODE_MODULES): web/package-lock.json
	@command -v npm >/dev/null || { echo "npm is missing: install Node.js 20 or later" >&2; exit 1; }
	cd web && npm ci --no-audit --no-fund

# Building it takes minutes, so conda-forge's build comes first.
$(GOLANGCI):
	command -v micromamba >/dev/null && micromamba create -q -y -p $(@D:/bin=) -c conda-forge golangci-lint=$(GOLANGCI_VERSION) >/dev/null || \
		GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)

fixtures: tools ## Record what a new format version promises: make fixtures NAME=v2
	@test -n "$(NAME)" || { echo "name the fixtures, as in: make fixtures NAME=v2" >&2; exit 2; }
	go test $(SLOW) ./server/internal/test/promises -count 1 -run TestThisRelease -record $(NAME)
