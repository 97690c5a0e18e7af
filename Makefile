CARGO ?= cargo
BOARDEDIT = target/release/boardedit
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

# Needs strace, Stockfish, pgn-extract and LibreOffice, and fails without them.
test-system:
	$(CARGO) test --locked --test suite -- --ignored

lint:
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --locked --no-deps --lib --document-private-items

# Needs python-chess and GNU time. SCALE=10 makes each job ten times the size; ONLY=perft picks one.
bench:
	$(CARGO) build --release --locked --example bare-save
	$(CARGO) bench --locked --bench ratios -- $(ONLY)

install:
	$(CARGO) install --locked --path .
