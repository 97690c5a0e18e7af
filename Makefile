CARGO ?= cargo
BOARDEDIT = target/release/boardedit
RELEASED = target/tmp/1.0
DEMO = target/demo/board.csv

.PHONY: build demo test test-system lint bench install

build:
	$(CARGO) build --release --locked

demo: build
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
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --locked --no-deps --lib --document-private-items

# Needs python-chess, pgn-extract, GNU time and the git history.
# SCALE=10 makes each job ten times the size; ONLY=perft picks one.
bench: $(RELEASED)/target/release/boardedit
	$(CARGO) build --release --locked --examples
	$(CARGO) bench --locked --bench ratios -- $(ONLY)

$(RELEASED)/target/release/boardedit:
	mkdir -p $(RELEASED)
	git archive e23eb92 | tar -x -C $(RELEASED)
	cd $(RELEASED) && $(CARGO) build --release --locked --target-dir target

install:
	$(CARGO) install --locked --path .
