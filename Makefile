CARGO ?= cargo
BOARDEDIT = target/debug/boardedit
RELEASES = target/tmp/1.0/target/release/boardedit target/tmp/1.2/target/release/boardedit
COMMIT_1.0 = e23eb92
COMMIT_1.2 = 8a83acf
DEMO = target/demo/board.csv
SECONDS = 600

TARGET = $(shell rustc --print host-tuple)
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
ARCHIVE = boardedit-$(VERSION)-$(TARGET)
# It runs on any Linux, and starts sooner with nothing to load or to relocate.
STATIC = $(if $(findstring linux,$(TARGET)),-C target-feature=+crt-static -C relocation-model=static)
# With --target, the flags spare the procedural macros, which cannot be static.
BUILD_STATIC = RUSTFLAGS="$(STATIC) -C strip=symbols" $(CARGO) build --release --locked --target $(TARGET)
ABOUT = $(or $(shell command -v cargo-about),target/tools/bin/cargo-about)
SHA256 = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)
EXE = $(if $(findstring windows,$(TARGET)),.exe)

.PHONY: build demo test test-system lint bench fuzz static dist install

build:
	$(CARGO) build --release --locked

# A debug build is ready soonest, and `make test` reuses its dependencies.
demo:
	$(CARGO) build --locked
	@rm -rf $(dir $(DEMO)) && mkdir -p $(dir $(DEMO))
	cp samples/start.csv $(DEMO)
	$(BOARDEDIT) $(DEMO) e2 e4
	cat $(DEMO)
	$(BOARDEDIT) $(DEMO) show

test:
	$(CARGO) test --locked

# Needs the programs that .ci/run installs, and fails without them.
test-system:
	$(CARGO) test --locked --test suite -- --ignored

lint:
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets -- -D warnings
	$(CARGO) clippy --locked --no-default-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --locked --no-deps --lib --document-private-items

# Needs python-chess, pgn-extract, GNU time and the git history.
# SCALE=10 makes each job ten times the size; ONLY=perft picks one.
bench: static $(RELEASES)
	$(BUILD_STATIC) --example bare-save
	$(CARGO) build --release --locked --examples
	STATIC_BUILD=target/$(TARGET)/release $(CARGO) bench --locked --bench ratios -- $(ONLY)

target/tmp/%/target/release/boardedit:
	mkdir -p target/tmp/$*
	git archive $(COMMIT_$*) | tar -x -C target/tmp/$*
	cd target/tmp/$* && $(CARGO) build --release --locked --target-dir target

# Needs a C++ compiler. SECONDS is for each target; ONLY=pgn picks one.
fuzz:
	CARGO="$(CARGO)" tests/fuzz/run $(SECONDS) $(ONLY)

static:
	$(BUILD_STATIC)

# Only its matching of licence texts is worth optimising.
target/tools/bin/cargo-about:
	@echo "THIRD-PARTY is made by cargo-about, which is not on the PATH. Building it in target/tools."
	$(CARGO) install --locked --debug --features cli --root target/tools \
		--config profile.dev.debug=false --config profile.dev.package.spdx.opt-level=2 cargo-about@0.9.3

dist: static $(ABOUT)
	rm -rf target/dist
	mkdir -p target/dist/$(ARCHIVE)/completions
	cp target/$(TARGET)/release/boardedit$(EXE) target/dist
	cp target/dist/boardedit$(EXE) LICENSE target/dist/$(ARCHIVE)
	$(CARGO) fetch --locked
	.ci/third-party $(ABOUT) $(TARGET) '$(subst $(CARGO) build,cargo build,$(BUILD_STATIC))' > target/dist/$(ARCHIVE)/THIRD-PARTY
# Whoever gets a static glibc must be able to relink, and that takes the source.
	$(CARGO) package --locked --no-verify --allow-dirty
	cp target/package/boardedit-$(VERSION).crate target/dist/$(ARCHIVE)/source.tar.gz
	cd target/dist/$(ARCHIVE) && ./boardedit man > boardedit.1 \
		&& ./boardedit completions bash > completions/boardedit.bash \
		&& ./boardedit completions zsh > completions/_boardedit \
		&& ./boardedit completions fish > completions/boardedit.fish
	cd target/dist && tar -czf $(ARCHIVE).tar.gz $(ARCHIVE) && rm -r $(ARCHIVE) \
		&& $(SHA256) $(ARCHIVE).tar.gz > $(ARCHIVE).tar.gz.sha256

install:
	$(CARGO) install --locked --path .
